"""Frees each array when nothing can reach it any more.

Every buffer has one owner: the block that allocated it, until a terminator hands it on. Where a loop or a branch
may hand on a new buffer, each of its arrays travels with a flag that says whether it carries ownership.
What is still allocated when a call returns or raises is dealt with by the caller.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from looptree.dialects import arith, func, lt, memref, scf
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.heap.counting import is_adoption
from looptree.ir import Block, Builder, MemRefType, Op, Region, Rewriter, Value, i1, index


def _arrays(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, MemRefType)]


def _destinations(user: Op, value: Value) -> list[Value]:
    """The values that `value` becomes through one use."""
    around = user.parent_op
    groups: list[Sequence[Value]]
    if isinstance(user, scf.For | scf.While):
        groups = [user.regions[0].entry.arguments, user.results]
    elif isinstance(user, scf.Yield | scf.Condition) and around is not None:
        groups = [around.results, *(region.entry.arguments for region in around.regions)]
    else:
        return _arrays(user.results)
    from_end = [n - len(user.operands) for n, operand in enumerate(user.operands) if operand is value]
    return [group[n] for group in groups if group for n in from_end]


def _aliases(values: Iterable[Value], within: Block | None = None) -> set[Value]:
    found, pending = set(values), list(values)
    while pending:
        value = pending.pop()
        for user in value.users:
            if within is None or user is not within.last:
                new = [other for other in _destinations(user, value) if other not in found]
                found.update(new)
                pending += new
    return found


def _source(value: Value) -> Value:
    while isinstance(value.owner, memref.Cast | memref.ReinterpretCast | lt.Retype):
        value = value.owner.operands[0]
    return value


def _is_ours(op: Op) -> bool:
    """An array that may get into an object has been handed to the runtime, which counts its references."""
    return isinstance(op, memref.Alloc) and not any(map(is_adoption, op.result.users))


def free_arrays(function: func.Func) -> None:
    allocations = [op for op in function.walk() if _is_ours(op)]
    handing_on: set[Op] = set()
    for allocation in allocations:
        reached, around = _aliases([allocation.result]), allocation.parent_op
        while around is not None and reached.intersection(around.results):
            handing_on.add(around)
            around = around.parent_op
    if allocations:
        _free_in(function.body.entry, handing_on, False)


_Owned = tuple[Value, Value | None, Sequence[Value]]
"""A buffer, the flag that says whether the block owns it (None if it surely does), and who may share it."""


def _with_flags(values: Sequence[Value], flags: Sequence[Value]) -> list[_Owned]:
    group = _arrays(values)
    return [(value, flag, group) for value, flag in zip(group, flags, strict=True)]


def _free_in(block: Block, handing_on: set[Op], hands_on: bool) -> None:
    rewriter = Rewriter()
    owned: list[_Owned] = []
    if hands_on:
        owned += _with_flags(block.arguments, [rewriter.add_argument(block, i1) for _ in _arrays(block.arguments)])
    for op in block.ops:
        if _is_ours(op):
            owned.append((op.result, None, op.results))
        elif op in handing_on:
            count = len(op.results)
            results = _widened(op, handing_on).results
            owned += _with_flags(results, results[count:])
        else:
            for region in op.regions:
                _free_in(region.entry, handing_on, False)
    if owned or hands_on:
        _release(block, owned, hands_on)


def _widened(op: Op, handing_on: set[Op]) -> Op:
    """The op with one more result, a flag, for each array that it gives."""
    rewriter, count = Rewriter(), len(_arrays(op.results))
    for region in op.regions:
        _free_in(region.entry, handing_on, True)
    inits = [] if isinstance(op, scf.If) else [arith.constant(Builder(op), 0, i1)] * count
    regions = [rewriter.move_blocks(region, Region()) for region in op.regions]
    types = [*(result.type for result in op.results), *[i1] * count]
    wider = Builder(op).create(type(op), (*op.operands, *inits), types, op.attributes, regions)
    for old, new in zip(op.results, wider.results, strict=False):
        new.hint = old.hint
    rewriter.replace(op, wider.results[: len(op.results)])
    return wider


def _release(block: Block, owned: Sequence[_Owned], hands_on: bool) -> None:
    rewriter, terminator = Rewriter(), block.terminator
    kept = _arrays(terminator.operands)
    b = Emitter(Block(), terminator.span, False)
    flags = [b.constant(0, i1) for _ in kept]
    for buffer, flag, group in owned:
        aliases = _aliases(group, block)
        heirs = [n for n, value in enumerate(kept) if value in aliases]
        if not heirs and flag is None:
            last = buffer.owner
            assert isinstance(last, Op)
            for user in (user for alias in aliases for user in alias.users):
                holder = user.ancestor_in(block)
                last = holder if holder is not None and last.is_before(holder) else last
            rewriter.insert(memref.Dealloc((buffer,), span=last.span), after=last)
        elif hands_on or not heirs:
            _hand_on(b, buffer, flag or b.constant(1, i1), {n: kept[n] for n in heirs}, flags)
    for op in b.block.ops:
        rewriter.insert(op, before=terminator)
    if hands_on:
        rewriter.set_operands(terminator, (*terminator.operands, *flags))


def _hand_on(b: Emitter, buffer: Value, is_owned: Value, heirs: dict[int, Value], flags: list[Value]) -> None:
    """The first heir that is this buffer takes it over. If none is, it is freed."""
    for n, heir in heirs.items():
        if _source(heir) is buffer:
            flags[n] = b.any(flags[n], is_owned)
            return
    for n, heir in heirs.items():
        mine, theirs = (b.value(memref.ExtractAlignedPointerAsIndex, (value,), index) for value in (buffer, heir))
        is_same = b.compare("eq", mine, theirs)
        flags[n], is_owned = b.any(flags[n], b.all(is_owned, is_same)), b.all(is_owned, b.negation(is_same))
    scf.if_(b, is_owned, lambda: b.create(memref.Dealloc, (buffer,)).results)
