"""Patterns for the ops that only pass values on: functions, calls, branches and scf."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from looptree.convert.patterns import Declined, Operands, Patterns, flat
from looptree.convert.rewriter import ConversionRewriter
from looptree.dialects import arith
from looptree.ir import ArrayAttr, Attribute, DenseArrayAttr, FunctionType, Op
from looptree.ir.fields import SEGMENTS


def structural_patterns() -> Patterns:
    """Use these with `Legality.legal_when(types.is_legal)`."""
    patterns = Patterns()
    patterns.on("func", "cf", "scf")(retype)
    patterns.on(arith.Select)(_select)
    return patterns


def retype(rewriter: ConversionRewriter, op: Op, operands: Operands) -> None:
    """Rebuild any op with its operands, results, block arguments and signature converted."""
    types = rewriter.types
    if types.is_legal(op):
        raise Declined("none of its types changes")
    attributes = dict(op.attributes)
    counts = [len(group) for group in operands]
    inputs, outputs = [value.type for value in op.operands], [value.type for value in op.results]
    if isinstance(signature := attributes.get("function_type"), FunctionType):
        attributes["function_type"] = types.signature(signature)
        inputs, outputs = list(signature.inputs), list(signature.results)
    for name, originals in (("arg_attrs", inputs), ("res_attrs", outputs)):
        if isinstance(each := attributes.get(name), ArrayAttr):
            attributes[name] = _repeated(each, (len(types(type_)) for type_ in originals))
    for name in (SEGMENTS, "case_operand_segments"):
        if isinstance(sizes := attributes.get(name), DenseArrayAttr):
            attributes[name] = _resized(sizes, counts)
    regions = [rewriter.take_region(region) for region in op.regions]
    results = types.flat(value.type for value in op.results)
    new = rewriter.create(type(op), flat(operands), results, attributes, regions, op.successors)
    rewriter.replace_with_multiple(op, rewriter.regroup(new.results, op.results))


def _repeated(each: ArrayAttr, counts: Iterable[int]) -> Attribute:
    return ArrayAttr(tuple(item for item, count in zip(each.elements, counts, strict=False) for _ in range(count)))


def _resized(sizes: DenseArrayAttr, counts: Sequence[int]) -> Attribute:
    """The segments cover the last operands, each of which has become `counts` values."""
    bounds = accumulate(sizes.values, initial=len(counts) - sum(sizes.values))
    return DenseArrayAttr(sizes.element, tuple(sum(counts[start:end]) for start, end in pairwise(bounds)))


def _select(rewriter: ConversionRewriter, op: arith.Select, operands: Operands) -> None:
    if rewriter.types.is_legal(op) or len(operands[0]) != 1:
        raise Declined("only the types of the selected values can be converted")
    (condition,), if_true, if_false = operands
    parts = [arith.select(rewriter, condition, x, y) for x, y in zip(if_true, if_false, strict=True)]
    rewriter.replace_with_multiple(op, [parts])
