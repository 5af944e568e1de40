"""Keeps masks as wide as the data that they came from, on machines without mask registers.

LLVM packs a vector of `i1` into bytes whenever it leaves a block or is combined with another, and unpacks it for
each use. A lane of all ones or all zeros needs neither.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.dialects import arith, llvm, scf, vector
from looptree.ir import Builder, FlagsAttr, Op, Rewriter, Type, Value, VectorType, f32, f64, i1, i32, i64
from looptree.ir.types import bit_width, element_of, shaped_like

_LOGIC = (arith.AndI, arith.OrI, arith.XOrI, arith.Select)
_ANY = FlagsAttr("vector.kind", ("or",))
_rewriter = Rewriter()


def widen_masks(root: Op, vector_bytes: int) -> None:
    webs: dict[Value, list[Value]] = {}
    inner: set[Value] = set()  # Those that take their value from other masks.
    links: set[Op] = set()
    for op in root.walk():
        if isinstance(op, arith.CmpI | arith.CmpF) and _is_mask(op.result):
            webs.setdefault(op.result, [op.result])
        for user, sources, results in _flows(op):
            links.add(user)
            inner.update(results)
            _join(webs, [*sources, *results])
    for web in {id(web): web for web in webs.values()}.values():
        tests = [value.owner for value in web if isinstance(value.owner, arith.CmpI | arith.CmpF)]
        width = max((bit_width(element_of(test.lhs.type)) for test in tests), default=0)
        travels = any(user.parent is not value.block for value in web for user in value.users)
        if width in (32, 64) and (travels or len(web) > 1):
            _widen(web, inner, links, shaped_like(web[0].type, i64 if width == 64 else i32), vector_bytes)


def _is_mask(value: Value) -> bool:
    return isinstance(value.type, VectorType) and value.type.element is i1 and len(value.type.shape) == 1


def _flows(op: Op) -> Iterator[tuple[Op, Sequence[Value], Sequence[Value]]]:
    """The masks that an op passes on, and those that they become."""
    parent, taken, given = op.parent_op, op.operands, list[Sequence[Value]]()
    if isinstance(op, _LOGIC) and all(map(_is_mask, taken)):
        yield op, taken, op.results
    elif isinstance(op, scf.For):
        taken, given = op.inits, [op.carried, op.results]
    elif isinstance(op, scf.While):
        given = [op.regions[0].entry.arguments]
    elif isinstance(op, scf.Condition) and parent:
        taken, given = taken[1:], [parent.regions[1].entry.arguments, parent.results]
    elif isinstance(op, scf.Yield) and isinstance(parent, scf.If | scf.For | scf.While):
        given = [parent.regions[0].entry.arguments if isinstance(parent, scf.While) else parent.results]
    for source, *results in zip(taken, *given, strict=True) if given else ():
        if _is_mask(source):
            yield op, [source], results


def _join(webs: dict[Value, list[Value]], values: Sequence[Value]) -> None:
    largest, *others = sorted((webs.setdefault(value, [value]) for value in values), key=len, reverse=True)
    for web in others:
        if webs[web[0]] is not largest:
            largest += web
            webs.update(dict.fromkeys(web, largest))


def _widen(web: Sequence[Value], inner: set[Value], links: set[Op], type_: Type, vector_bytes: int) -> None:
    for value in web:
        users = list(dict.fromkeys(value.users))
        wide = value if value in inner else _opaque(value, type_)
        wide.type = type_
        for user in users:
            if user in links:
                _rewriter.replace_uses(value, wide, [user])
            elif isinstance(user, vector.Reduction) and user.attributes["kind"] is _ANY:
                _rewriter.set_operands(
                    user, [_signs(b := Builder(user), _folded(b, wide, vector_bytes)), *user.operands[1:]]
                )
            else:
                _rewriter.replace_uses(value, _signs(Builder(user), wide), [user])
    for select in [value.owner for value in web if value in inner and isinstance(value.owner, arith.Select)]:
        b, (test, first, second) = Builder(select), select.operands
        differing = b.value(arith.AndI, (test, b.value(arith.XOrI, (first, second))))
        _rewriter.replace(select, [b.value(arith.XOrI, (differing, second))])


def _opaque(mask: Value, type_: Type) -> Value:
    """The mask in wide lanes, in a form that LLVM cannot narrow again."""
    op = mask.owner
    following = op.next if isinstance(op, Op) else op.first
    assert following is not None
    b = Builder(following)
    if isinstance(op, vector.Broadcast) and op.source.type is i1:
        wide = b.value(vector.Broadcast, (b.value(arith.ExtSI, (op.source,), element_of(type_)),), type_)
    else:
        wide = b.value(arith.ExtSI, (mask,), type_)
    if isinstance(op, arith.Constant) or (
        isinstance(op, vector.Broadcast) and isinstance(op.source.owner, arith.Constant)
    ):
        return wide
    floats = b.value(arith.Bitcast, (wide,), shaped_like(type_, f64 if element_of(type_) is i64 else f32))
    fenced = llvm.intrinsic(b, "arithmetic.fence", (floats,), floats.type).result
    # A select ignores the undefined lanes that it does not pick, and bitwise logic would not.
    return b.value(llvm.Freeze, (b.value(arith.Bitcast, (fenced,), type_),), type_)


def _signs(b: Builder, wide: Value) -> Value:
    return arith.compare(b, "slt", wide, 0)


def _folded(b: Builder, wide: Value, vector_bytes: int) -> Value:
    """One register in which a lane is set if any was."""
    while (lanes := vector.lanes_of(wide)) % 2 == 0 and lanes * bit_width(element_of(wide.type)) > 8 * vector_bytes:
        halves = [vector.shuffle(b, wide, wide, range(first, first + lanes // 2)) for first in (0, lanes // 2)]
        wide = b.value(arith.OrI, halves)
    return wide
