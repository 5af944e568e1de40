"""Tells whether an assignment may read its right side as it goes, without a copy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from looptree.dialects import arith, func, lt, memref, scf
from looptree.frontends.python.arrays import View
from looptree.frontends.python.emitter import Emitter, Int, is_in_function
from looptree.ir import Block, Builder, Op, Rewriter, Value, i1
from looptree.ir.records import replace

_Pair = tuple[Value, Value]


def is_harmless(b: Emitter, reads: Sequence[tuple[View, bool]], target: View) -> bool | Value:
    """Whether no store to `target` can change what a later element reads.

    For arrays that a loop or a branch hands on, the answer is a condition that becomes a constant in the end.
    """
    open_pairs: list[_Pair] = []
    for read, is_aligned in reads:
        if not read.may_overlap(target) or (is_aligned and target.is_dense and _is_in_step(read, target)):
            continue
        if b.for_schedule_1:
            return False
        if read.memref is not target.memref:
            open_pairs.append((_root(read.memref), _root(target.memref)))
        elif not (target.is_dense and _passes_by(read, is_aligned, target)):
            return False
    pairs = list(dict.fromkeys(open_pairs))
    if all(_is_argument(buffer) for pair in pairs for buffer in pair):
        return all(_are_apart(b, *pair, set()) for pair in pairs)
    undecided = b.value(lt.Disjoint, pairs[0], i1)
    b.last_checks.append(partial(_decide, b, undecided, pairs))
    return undecided


def _is_in_step(read: View, target: View) -> bool:
    """Whether they are the same view, though their sizes may have been through different checks."""

    def unchecked(view: View) -> View:
        sizes = list(view.shape)
        for axis, size in enumerate(sizes):
            while isinstance(size, Value) and isinstance(size.owner, lt.Require):
                size = sizes[axis] = size.owner.operands[1]
        return replace(view, shape=tuple(sizes))

    return unchecked(read).is_same(unchecked(target))


def _passes_by(read: View, is_aligned: bool, target: View) -> bool:
    """For views of one dense buffer: they meet nowhere, or only element for element, as two whole rows do."""
    if read.dtype != target.dtype or len(read.origin) != len(target.origin):
        return False
    moved = {axis for steps in (*read.steps, *target.steps) for axis, step in enumerate(steps) if step != 0}
    pairs = list(enumerate(zip(read.origin, target.origin, strict=True)))
    if any(_are_other_places(*pair) for axis, pair in pairs if axis not in moved):
        return True
    is_parallel = is_aligned and (read.shape, read.steps) == (target.shape, target.steps)
    return is_parallel and all(x == y for axis, (x, y) in pairs if axis in moved)


def _are_other_places(x: Int, y: Int) -> bool:
    """Whether they are different constants, both counted from one end of one axis."""
    if isinstance(x, int) or isinstance(y, int):
        return isinstance(x, int) and isinstance(y, int) and x != y
    first, second = x.owner, y.owner
    if not (isinstance(first, lt.Subscript) and isinstance(second, lt.Subscript)) or first.size is not second.size:
        return False
    m, n = arith.constant_of(first.position), arith.constant_of(second.position)
    return m is not None and n is not None and m != n and (m < 0) == (n < 0)


def _root(buffer: Value) -> Value:
    while isinstance(buffer.owner, memref.Cast | memref.ReinterpretCast | lt.Retype):
        buffer = buffer.owner.operands[0]
    return buffer


def _is_argument(buffer: Value) -> bool:
    return isinstance(buffer.owner, Block) and isinstance(buffer.owner.parent_op, func.Func)


def _decide(b: Emitter, undecided: Value, pairs: Sequence[_Pair]) -> None:
    op = undecided.owner
    assert isinstance(op, Op)
    if is_in_function(op.parent):
        answer = all(_are_apart(b, *pair, set()) for pair in pairs)
        Rewriter().replace(op, [arith.constant(Builder(op), answer, i1)])


def _are_apart(b: Emitter, x: Value, y: Value, seen: set[_Pair]) -> bool:
    """Of two buffers that are both in use at one moment. The function's start checks it for arguments."""
    if (x, y) in seen or _is_newer(x, y) or _is_newer(y, x):
        return True
    seen.add((x, y))
    if x is not y and x.owner is y.owner and (sources := list(zip(_sources(x), _sources(y), strict=True))):
        return all(_are_apart(b, p, q, seen) for p, q in sources)
    return all(_differ(b, p, q) for p, q in product(_origins(x), _origins(y)))


def _differ(b: Emitter, x: Value, y: Value) -> bool:
    if x is y or not all(_is_argument(z) or isinstance(z.owner, memref.Alloc) for z in (x, y)):
        return False
    if not (_is_argument(x) and _is_argument(y)):
        return True
    assert isinstance(x.owner, Block)
    with b.on_trial():
        return bool(b.settle(b.value(lt.Disjoint, sorted((x, y), key=x.owner.arguments.index), i1)))


def _is_newer(x: Value, y: Value) -> bool:
    """Whether `x` is allocated while `y` is there already."""
    if x is y or not isinstance(made := x.owner, memref.Alloc):
        return False
    block = y.owner if isinstance(y.owner, Block) else y.owner.parent
    holder = made.ancestor_in(block) if block else None
    return holder is not None and (isinstance(y.owner, Block) or (y.owner is not holder and y.owner.is_before(holder)))


def _sources(buffer: Value) -> list[Value]:
    """What a loop or a branch may hand on as this buffer."""
    owner = buffer.owner
    op, group = (owner.parent_op, owner.arguments) if isinstance(owner, Block) else (owner, owner.results)
    if not isinstance(op, scf.For | scf.While | scf.If):
        return []
    givers: list[Op] = [region.entry.terminator for region in op.regions]
    if isinstance(op, scf.While):
        givers = [op, givers[1]] if owner is op.regions[0].entry else givers[:1]
    elif isinstance(op, scf.For):
        givers.append(op)
    return [_root(giver.operands[group.index(buffer) - len(group)]) for giver in givers]


def _origins(buffer: Value) -> Iterator[Value]:
    seen, pending = {buffer}, [buffer]
    while pending:
        sources = _sources(value := pending.pop())
        if not sources:
            yield value
        pending += [source for source in dict.fromkeys(sources) if source not in seen]
        seen.update(sources)
