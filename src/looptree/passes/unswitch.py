"""Loop unswitching: the pass, and a utility for one loop.

for i: (if c: A else: B)  ->  if c: (for i: A) else: (for i: B)
"""

from __future__ import annotations

from looptree.dialects import arith, scf
from looptree.ir import Block, Builder, Effects, Op, Region, Rewriter, Value, effects_of
from looptree.ir.effects import MAY_NOT_RETURN
from looptree.passes.licm import loops_inner_first, runs_at_least_once
from looptree.passes.poison import may_give_poison

_rewriter = Rewriter()


def unswitch(root: Op, max_ops: int = 1000) -> None:
    """Unswitch each loop on as many conditions as keep its copies within `max_ops` ops."""
    for loop in loops_inner_first(root):
        pending = [(loop, max_ops)]
        while pending:
            loop, allowance = pending.pop()
            if 2 * sum(1 for _ in loop.walk()) <= allowance and (branch := unswitch_loop(loop)):
                pending += [(region.entry.ops[0], allowance // 2) for region in branch.regions]


def unswitch_loop(loop: Op) -> scf.If | None:
    """Take the first invariant condition out of `loop`. Gives the `scf.if` that holds both versions."""
    if not isinstance(loop, scf.For | scf.While):
        return None
    ops = list(loop.walk())
    # A call or a barrier may count on not being copied.
    if any(op.effects & Effects.UNKNOWN and op.name not in ("func.call", "cf.assert") for op in ops):
        return None
    inside = {block for op in ops for region in op.regions for block in region.blocks}
    for op in ops:
        if isinstance(op, scf.If) and arith.constant_of(op.condition) is None:
            computation = _invariant_computation(op.condition, inside)
            if computation is not None and (_is_sure_to_run(op, loop) or not _may_be_poison(op.condition)):
                for step in ops:
                    if step in computation:
                        _rewriter.insert(step, before=loop)
                return _split(loop, op.condition)
    return None


def _invariant_computation(value: Value, inside: set[Block]) -> set[Op] | None:
    """The ops in the loop that compute `value`, if they can all run before it."""
    found, pending = set(), [value]
    while pending:
        value = pending.pop()
        op = value.owner
        if value.block in inside and op not in found:
            if not isinstance(op, Op) or op.regions or not op.speculatable():
                return None
            found.add(op)
            pending += op.operands
    return found


def _is_sure_to_run(op: Op, loop: Op) -> bool:
    body = loop.regions[0].entry
    if op.parent is not body or not runs_at_least_once(loop):
        return False
    return not any(effects_of(earlier) & MAY_NOT_RETURN for earlier in body.ops if earlier.is_before(op))


def _may_be_poison(condition: Value) -> bool:
    """Branching on poison is undefined, so the loop may have been what kept the program from doing it."""
    seen, pending = set(), [condition]
    while pending:
        op = pending.pop().owner
        if isinstance(op, Op) and op not in seen and op.effects is Effects.NONE:
            seen.add(op)
            if may_give_poison(type(op), op.attributes):
                return True
            pending += op.operands
    return False


def _split(loop: Op, condition: Value) -> scf.If:
    blocks = Block(), Block()
    types = [result.type for result in loop.results]
    branch = Builder(loop).create(scf.If, (condition,), types, regions=[Region([block]) for block in blocks])
    for old, new in zip(loop.results, branch.results, strict=True):
        _rewriter.replace_uses(old, new)
    for side, version in enumerate((loop, loop.clone())):
        _rewriter.insert(version, at_end=blocks[side])
        Builder(blocks[side], loop.span).create(scf.Yield, version.results)
        for op in reversed([op for op in version.walk() if isinstance(op, scf.If) and op.condition is condition]):
            _keep_side(op, side)
    return branch


def _keep_side(branch: scf.If, side: int) -> None:
    region = branch.regions[side]
    for op in region.entry.ops[:-1] if region.blocks else ():
        _rewriter.insert(op, before=branch)
    _rewriter.replace(branch, region.entry.terminator.operands if region.blocks else ())
