"""Merges the versions of an unswitched loop, so that the nest around it is perfect again.

if c: (for i: S; A) else: (for i: S; B)  ->  for i: S; (if c: A else: B)

Exactly one side of an `scf.if` runs, so an op that starts both sides may run before it, and one
that ends both may run after it. That holds whatever the op's effects are.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from looptree.dialects import arith, scf
from looptree.ir import Block, Builder, Effects, MemRefType, Op, Region, Rewriter, Value, index

_rewriter = Rewriter()


class _Difference(NamedTuple):
    """An operand of an op in the first side, and what its twin has there."""

    user: Op
    position: int
    other: Value


def undo_unswitch(root: Op) -> None:
    for op in reversed([op for op in root.walk() if isinstance(op, scf.If)]):
        merge_versions(op)


def merge_versions(branch: scf.If) -> bool:
    """Merge the loops in the two sides of `branch`, if they look like versions of one loop."""
    if not _holds_versions(branch):
        return False
    pending = [branch]
    while pending:
        branch = pending.pop()
        while _hoist_first(branch, pending) or _hoist_pure_twins(branch):
            pass
        while smaller := _sink_last(branch, pending):
            branch = smaller
        _simplify(branch)
    return True


def _sides(branch: scf.If) -> tuple[Block, Block]:
    return branch.regions[0].entry, branch.regions[1].entry


def _holds_versions(branch: scf.If) -> bool:
    """Merging unrelated loops would only give each the other's dependences."""
    if not branch.regions[1].blocks:
        return False
    first, second = ([op for op in side.ops if isinstance(op, scf.For)] for side in _sides(branch))
    if not first or len(first) != len(second):
        return False
    written, other = (
        {value for op in loop.walk() if op.effects & Effects.WRITE for value in op.operands if _is_memref(value)}
        for loop in (first[0], second[0])
    )
    return written <= other or other <= written


def _is_memref(value: Value) -> bool:
    return isinstance(value.type, MemRefType)


def _is_same(a: Value, b: Value) -> bool:
    if isinstance(a.owner, arith.Constant) and isinstance(b.owner, arith.Constant):
        return a.owner.value is b.owner.value
    return a is b


def _shape(op: Op) -> tuple[object, ...]:
    regions = [[[v.type for v in block.arguments] for block in region.blocks] for region in op.regions]
    return op.name, op.attributes, [v.type for v in op.operands], [v.type for v in op.results], regions


def _differences(a: Op, b: Op) -> list[_Difference] | None:
    """The values from outside in which two ops differ, or `None` if they differ in anything else."""
    twins: dict[Value, Value] = {}
    pairs, pending = [], [(a, b)]
    while pending:
        x, y = pending.pop()
        if _shape(x) != _shape(y) or x.successors:
            return None
        pairs.append((x, y))
        twins.update(zip(x.results, y.results, strict=True))
        for region, other_region in zip(x.regions, y.regions, strict=True):
            for block, other in zip(region.blocks, other_region.blocks, strict=True):
                if len(block.ops) != len(other.ops):
                    return None
                twins.update(zip(block.arguments, other.arguments, strict=True))
                pending += zip(block.ops, other.ops, strict=True)
    found, within = [], set(twins.values())
    for x, y in pairs:
        for position, (mine, theirs) in enumerate(zip(x.operands, y.operands, strict=True)):
            if mine in twins or theirs in within:
                if twins.get(mine) is not theirs:
                    return None
            elif not _is_same(mine, theirs):
                found.append(_Difference(x, position, theirs))
    return found


def _loop_differences(a: Op, b: Op) -> list[_Difference] | None:
    """For two loops over one range, the initial values that differ."""
    if not isinstance(a, scf.For) or _shape(a) != _shape(b):
        return None
    pairs = enumerate(zip(a.operands, b.operands, strict=True))
    found = [_Difference(a, position, theirs) for position, (mine, theirs) in pairs if not _is_same(mine, theirs)]
    return found if all(difference.position >= 3 for difference in found) else None


def _is_harmless(differences: Sequence[_Difference] | None) -> bool:
    """Choosing an array or a subscript at run time would hide what the loop touches."""
    return differences is not None and not any(d.other.type is index or _is_memref(d.other) for d in differences)


def _merge_bodies(loop: scf.For, other: scf.For, condition: Value) -> scf.If:
    """Make the body of `loop` choose between what it did and what `other` did."""
    sides = Block(), Block()
    for old, new in zip(other.body.arguments, loop.body.arguments, strict=True):
        _rewriter.replace_uses(old, new)
    for side, source in zip(sides, (loop, other), strict=True):
        for op in source.body.ops:
            _rewriter.insert(op, at_end=side)
    b = Builder(loop.body, loop.span)
    branch = b.create(scf.If, (condition,), [v.type for v in loop.results], regions=[Region([s]) for s in sides])
    b.create(scf.Yield, branch.results)
    return branch


def _set_operand(op: Op, position: int, value: Value) -> None:
    _rewriter.set_operands(op, (*op.operands[:position], value, *op.operands[position + 1 :]))


def _hoist_first(branch: scf.If, pending: list[scf.If]) -> bool:
    a, b = (side.first for side in _sides(branch))
    if a is None or b is None or a.is_terminator:
        return False
    if _differences(a, b) != []:
        inits = _loop_differences(a, b)
        if inits is None or not _is_harmless(inits):
            return False
        assert isinstance(a, scf.For) and isinstance(b, scf.For)
        for _, position, other in inits:
            _set_operand(a, position, arith.select(Builder(branch), branch.condition, a.operands[position], other))
        pending.append(_merge_bodies(a, b, branch.condition))
    _rewriter.replace(b, _rewriter.insert(a, before=branch).results)
    return True


def _hoist_pure_twins(branch: scf.If) -> bool:
    """Hoist constants, and what both sides compute anywhere from values outside."""
    sides = _sides(branch)

    def movable(side: Block) -> dict[tuple[object, ...], Op]:
        return {
            (op.name, op.operands, *op.attributes.items(), *(result.type for result in op.results)): op
            for op in side.ops[:-1]
            if not op.regions and op.speculatable() and not any(value.block is side for value in op.operands)
        }

    first, second = map(movable, sides)
    shared = [key for key in first if key in second]
    for key in shared:
        _rewriter.replace(second[key], _rewriter.insert(first[key], before=branch).results)
    constants = [op for side in sides for op in side.ops if isinstance(op, arith.Constant)]
    for op in constants:
        _rewriter.insert(op, before=branch)
    return bool(shared or constants)


def _sink_last(branch: scf.If, pending: list[scf.If]) -> scf.If | None:
    """Gives the `scf.if` that replaces `branch`, whose results are what the sunk op needs."""
    ends = [side.terminator for side in _sides(branch)]
    a, b = ends[0].prev, ends[1].prev
    if a is None or b is None:
        return None
    twins = dict(zip(a.results, b.results, strict=False))
    yielded = list(zip(ends[0].operands, ends[1].operands, strict=True))
    if any((x.owner is a or y.owner is b) and twins.get(x) is not y for x, y in yielded):
        return None
    differences = _differences(a, b)
    merges_loops = not _is_harmless(differences)
    if merges_loops:
        differences = _loop_differences(a, b)
        # The merged body could not reach values that the sides define.
        if any(value.block is op.parent for op in (a, b) for value in _used_within(op)):
            return None
    if differences is None or not _is_harmless(differences):
        return None

    needed = [(d.user.operands[d.position], d.other) for d in differences]
    kept = list(dict.fromkeys([pair for pair in yielded if pair[0].owner is not a] + needed))
    for side, end in enumerate(ends):
        _rewriter.set_operands(end, [pair[side] for pair in kept])
    regions = [_rewriter.move_blocks(region, Region()) for region in branch.regions]
    smaller = Builder(branch).create(scf.If, branch.operands, [x.type for x, _ in kept], branch.attributes, regions)
    chosen = dict(zip(kept, smaller.results, strict=True))
    for difference, pair in zip(differences, needed, strict=True):
        _set_operand(difference.user, difference.position, chosen[pair])
    if merges_loops:
        assert isinstance(a, scf.For) and isinstance(b, scf.For)
        pending.append(_merge_bodies(a, b, smaller.condition))
    _rewriter.insert(a, after=smaller)
    _rewriter.erase(b)
    _rewriter.replace(branch, [pair[0] if pair[0].owner is a else chosen[pair] for pair in yielded])
    return smaller


def _used_within(op: Op) -> list[Value]:
    return [value for inner in op.walk() if inner is not op for value in inner.operands]


def _simplify(branch: scf.If) -> None:
    """Values that come from outside need no branch."""
    sides = _sides(branch)
    for result, x, y in zip(branch.results, *(side.terminator.operands for side in sides), strict=True):
        if x is y:
            _rewriter.replace_uses(result, x)
    if all(side.first is side.last for side in sides):
        pairs = zip(*(side.terminator.operands for side in sides), strict=True)
        b = Builder(branch)
        _rewriter.replace(branch, [x if x is y else arith.select(b, branch.condition, x, y) for x, y in pairs])
