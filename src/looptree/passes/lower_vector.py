"""Expands `vector.mask`, `vector.contract` and `vector.scan` into simpler vector ops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, product

from looptree.diagnostics import error
from looptree.dialects import arith, vector
from looptree.dialects.vector_compound import Contract, Mask, Scan
from looptree.ir import Builder, DenseArrayAttr, FlagsAttr, FloatType, Op, Rewriter, Value, VectorType, i64
from looptree.ir.fields import SEGMENTS
from looptree.ir.types import bit_width, element_of, shape_of, shaped_like
from looptree.passes.combiners import COMBINERS, neutral

_rewriter = Rewriter()
_MOST_STEPS = 4096


def lower_vector(root: Op) -> None:
    for op in list(root.walk()):
        if isinstance(op, Mask):
            _rewriter.replace(op, _unmasked(Builder(op), op))
        elif isinstance(op, Contract) and not isinstance(op.parent_op, Mask):
            _rewriter.replace(op, [_contracted(Builder(op), op, None)])
        elif isinstance(op, Scan):
            _rewriter.replace(op, _scanned(Builder(op), op))


def _combiner(kind: FlagsAttr, value: Value) -> type[Op]:
    word, suffix = kind.flags[0], "f" if isinstance(element_of(value.type), FloatType) else "i"
    return COMBINERS.get(word) or COMBINERS.get(word + suffix) or COMBINERS[word.removesuffix("i")]


def _unmasked(b: Builder, op: Mask) -> Sequence[Value]:
    inner, mask, results = op.body.ops[0], op.mask, op.body.terminator.operands
    if isinstance(inner, Contract):
        return [_contracted(b, inner, mask)]
    if isinstance(inner, vector.TransferRead | vector.TransferWrite) and inner.mask is None:
        sizes = inner.attributes[SEGMENTS]
        assert isinstance(sizes, DenseArrayAttr)
        _rewriter.set_attribute(inner, SEGMENTS, DenseArrayAttr(sizes.element, (*sizes.values[:-1], 1)))
        _rewriter.set_operands(inner, (*inner.operands, mask))
    elif isinstance(inner, vector.Reduction | vector.MultiReduction):
        idle = neutral(b, _combiner(inner.kind, inner.source), inner.source.type)
        _rewriter.set_operands(inner, (arith.select(b, mask, inner.source, idle), *inner.operands[1:]))
    elif isinstance(inner, vector.Gather):
        both = b.value(arith.AndI, (inner.mask, mask))
        _rewriter.set_operands(inner, (*inner.operands[:-2], both, inner.pass_thru))
    elif not (inner.is_terminator or isinstance(inner, vector.OuterProduct)):
        raise error(f"a masked `{inner.name}` cannot be lowered", inner.span, help="use `arith.select` on its operands")
    if not inner.is_terminator:
        b.move(inner)
    otherwise = op.pass_thru or (inner.start if isinstance(inner, vector.OuterProduct) else None)
    return results if otherwise is None else [arith.select(b, mask, results[0], otherwise)]


def _contracted(b: Builder, op: Contract, mask: Value | None) -> Value:
    """One multiplication in the result's shape for each point of the reduced loops."""
    sizes, (*of_factors, kept), total = op.sizes, op.loops, op.start
    reduced = [loop for loop in sorted(sizes) if loop not in kept]
    points = list(islice(product(*(range(sizes[loop]) for loop in reduced)), _MOST_STEPS + 1))
    if len(points) > _MOST_STEPS:
        raise error(f"a `vector.contract` may sum at most {_MOST_STEPS} products", op.span, help="tile it first")

    def slices(value: Value, loops: Sequence[int]) -> list[Value]:
        """For each point, what `value` holds there, in the result's shape."""
        leading, trailing = ([loop for loop in group if loop in loops] for group in (reduced, kept))
        missing = [loop for loop in kept if loop not in loops]
        value, element, parts = _transposed(b, value, loops, leading + trailing), element_of(value.type), []
        for point in points:
            position = DenseArrayAttr(i64, tuple(point[reduced.index(loop)] for loop in leading))
            type_ = VectorType(tuple(sizes[loop] for loop in trailing), element) if trailing else element
            part = b.value(vector.Extract, (value,), type_, {"static_position": position}) if leading else value
            if missing:
                wide = VectorType(tuple(sizes[loop] for loop in missing + trailing), element)
                part = _transposed(b, b.value(vector.Broadcast, (part,), wide), missing + trailing, kept)
            parts.append(part)
        return parts

    factors = [slices(_widened(b, x, total), loops) for x, loops in zip(op.operands[:2], of_factors, strict=True)]
    masks = slices(mask, sorted(sizes)) if mask else []
    multiply, combine = _combiner(FlagsAttr("vector.kind", ("mul",)), total), _combiner(op.kind, total)
    for step, pair in enumerate(zip(*factors, strict=True)):
        combined = b.value(combine, (total, b.value(multiply, pair)))
        total = arith.select(b, masks[step], combined, total) if masks else combined
    return total


def _scanned(b: Builder, op: Scan) -> Sequence[Value]:
    shape, axis = shape_of(op.source.type) or (), op.reduction_dim.value
    plain = list(range(len(shape)))
    order = [axis, *plain[:axis], *plain[axis + 1 :]]
    totals = source = _transposed(b, op.source, plain, order)
    total, combine = op.start, _combiner(op.kind, op.start)
    if len(shape) == 1:
        total = b.build(vector.Extract, total, result=element_of(total.type), static_position=[]).result

    def part(position: int) -> Value:
        return b.build(vector.Extract, source, result=total.type, static_position=[position]).result

    for position in range(shape[axis] or 0):
        if position:
            total = b.value(combine, (total, part(position if op.inclusive.value else position - 1)))
        elif op.inclusive.value:
            total = part(0)
        totals = b.build(vector.Insert, total, totals, static_position=[position]).result
    last = total if len(shape) > 1 else b.value(vector.Broadcast, (total,), op.start.type)
    return _transposed(b, totals, order, plain), last


def _transposed(b: Builder, value: Value, loops: Sequence[int], wanted: Sequence[int]) -> Value:
    if list(loops) == list(wanted):
        return value
    order, shape = tuple(loops.index(loop) for loop in wanted), shape_of(value.type) or ()
    type_ = VectorType(tuple(shape[axis] or 0 for axis in order), element_of(value.type))
    return b.value(vector.Transpose, (value,), type_, {"permutation": DenseArrayAttr(i64, order)})


def _widened(b: Builder, factor: Value, total: Value) -> Value:
    source, element = element_of(factor.type), element_of(total.type)
    if source is element:
        return factor
    if type(source) is not type(element) or bit_width(source) >= bit_width(element):
        raise error(f"`vector.contract` cannot widen {source} to {element}", b.span, help="cast the factors first")
    kind = arith.ExtF if isinstance(element, FloatType) else arith.ExtSI
    return b.value(kind, (factor,), shaped_like(factor.type, element))
