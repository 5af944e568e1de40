"""Takes a counter's checked step out of the branch around it, so that LLVM can do without the branch.

if c: n += 1  ->  n += 1 if c else 0
"""

from __future__ import annotations

from looptree.dialects import arith, lt, scf
from looptree.ir import Builder, Op, Rewriter, Value, i1
from looptree.passes.scalar.integers import checked_step
from looptree.passes.scalar.invariants import is_outside, loop_around

_MOST_OTHER_OPS = 2  # With more, the branch would stay anyway.
_rewriter = Rewriter()


def step_without_branching(branch: scf.If) -> None:
    if not branch.results or loop_around(branch) is None:
        return
    ops = [op for region in branch.regions for op in region.entry.ops[:-1] if not isinstance(op, arith.Constant)]
    checks = [op for op in ops if isinstance(op, lt.Require) and _is_plain_step(op, branch)]
    others = set(ops).difference(checks, [value.owner for check in checks for value in check.operands])
    if len(others) > _MOST_OTHER_OPS or not all(op.speculatable() and not op.regions for op in others):
        return
    for check in checks:
        _hoist(check, branch)


def _is_plain_step(check: lt.Require, branch: scf.If) -> bool:
    step = checked_step(check)
    if not isinstance(step, arith.AddI | arith.SubI) or not is_outside(step.lhs, branch):
        return False
    return arith.constant_of(step.rhs) is not None or is_outside(step.rhs, branch)


def _hoist(check: lt.Require, branch: scf.If) -> None:
    b, test, step = Builder(branch, check.span), check.condition.owner, check.value.owner
    assert isinstance(test, lt.Fits) and isinstance(step, Op)
    old, is_then = test.lhs, check.parent is branch.then
    known = arith.constant_of(test.rhs)
    amounts: list[Value] = [test.rhs if known is None else arith.constant(b, known, old.type)]
    amounts.insert(is_then, arith.constant(b, 0, old.type))
    terms = old, arith.select(b, branch.condition, *amounts)
    fits = b.value(type(test), terms, i1)
    new = b.value(lt.Require, (fits, b.value(type(step), terms)), old.type, check.attributes)
    _rewriter.replace(check, [new])
    mine, other = (region.entry.terminator.operands for region in branch.regions[:: 1 if is_then else -1])
    for result, taken, skipped in zip(branch.results, mine, other, strict=True):
        if taken is new and skipped is old:
            _rewriter.replace_uses(result, new)
