"""Replaces a short branch over integers by selects, where LLVM would keep it.

Its overflow checks may be all that is in the way. Or it compares two elements, as a heap does, and cannot be predicted.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Attribute, Builder, Op, Rewriter, UnitAttr, Value, i1
from looptree.ir.types import bit_width
from looptree.passes.expanding import with_more_results
from looptree.passes.scalar.integers import checked_step, is_integer
from looptree.passes.scalar.invariants import loop_around
from looptree.passes.scalar.rare_paths import usually

_MOST_WORK = 10  # Instructions, in all arms together.
_FREE = (arith.Constant, arith.IndexCast, lt.Fits, scf.Yield)
_CHEAP = (
    *(arith.AddI, arith.SubI, arith.MulI, arith.AndI, arith.OrI, arith.XOrI),
    *(arith.MinSI, arith.MaxSI, arith.CmpI, arith.Select),
)
_Path = Sequence[tuple[Value, bool]]  # The conditions under which an op runs.
_rewriter = Rewriter()


def select_instead(branch: scf.If) -> None:
    if not branch.results or (loop := loop_around(branch)) is None or not _is_short(branch):
        return
    if isinstance(loop, scf.While):
        _join_last_test(branch)
    if isinstance(loop, scf.While) and _compares_elements(branch.condition):
        _flatten(branch, (), {lt.UNPREDICTABLE: UnitAttr()})
    elif any(isinstance(op, lt.Require) for op in branch.walk()):
        _flatten(branch, (), {})


def _compares_elements(condition: Value) -> bool:
    test = condition.owner
    return isinstance(test, arith.CmpF | arith.CmpI) and all(isinstance(x.owner, memref.Load) for x in test.operands)


def _join_last_test(branch: scf.If) -> None:
    """if a and b: x = y  ->  if a: if b: x = y"""
    both, otherwise = branch.condition.owner, branch.regions[1].entry
    if not isinstance(both, scf.If) or both.next is not branch or len(both.results) > 1 or len(otherwise.ops) > 1:
        return
    then, skipped = (region.entry for region in both.regions)
    (last,), (default,) = then.terminator.operands, skipped.terminator.operands
    is_conjunction = default is both.condition or arith.constant_of(default) == 0
    if not is_conjunction or not _compares_elements(last) or both.result in otherwise.terminator.operands:
        return
    _rewriter.set_operands(skipped.terminator, (default, *otherwise.terminator.operands))
    _rewriter.set_operands(then.terminator, (last, *otherwise.terminator.operands))
    wider, results = with_more_results(both, (), [result.type for result in branch.results])
    for old, new in zip(branch.results, results, strict=True):
        _rewriter.replace_uses(old, new)
    _rewriter.insert(branch, before=then.terminator)
    _rewriter.replace_uses(wider.results[0], last, list(branch.walk()))
    _rewriter.set_operands(then.terminator, (last, *branch.results))


def _is_short(branch: scf.If) -> bool:
    work = 0
    for op in branch.walk():
        if isinstance(op, lt.Require) and checked_step(op) and not op.details:
            continue
        if isinstance(op, scf.If):
            work += len(op.results) or _MOST_WORK
        elif isinstance(op, _CHEAP) or _is_shift(op):
            work += 1
        elif not isinstance(op, _FREE):
            return False
        if work > _MOST_WORK or not all(result.type is i1 or is_integer(result.type) for result in op.results):
            return False
    return True


def _is_shift(op: Op) -> bool:
    """By a constant, so that it cannot give poison."""
    if not isinstance(op, arith.IntBinary) or not isinstance(by := arith.constant_of(op.rhs), int):
        return False
    if isinstance(op, arith.FloorDivSI | arith.DivUI):
        return by > 0 and by.bit_count() == 1
    return isinstance(op, arith.ShLI | arith.ShRSI | arith.ShRUI) and 0 <= by < bit_width(op.result.type)


def _flatten(branch: scf.If, path: _Path, marks: dict[str, Attribute]) -> None:
    b = Builder(branch)
    for region, truth in zip(branch.regions, (True, False), strict=True):
        inner = *path, (branch.condition, truth)
        for op in region.entry.ops[:-1]:
            b.move(op)
            op.attributes.pop("overflowFlags", None)  # They were proved only for this arm.
            if isinstance(op, scf.If):
                _flatten(op, inner, marks)
            elif isinstance(op, lt.Require):
                _check_only_on(inner, op)
    pairs = zip(*(region.entry.terminator.operands for region in branch.regions), strict=True)
    _rewriter.replace(
        branch,
        [x if x is y else b.value(arith.Select, (branch.condition, x, y), x.type, dict(marks)) for x, y in pairs],
    )


def _check_only_on(path: _Path, check: lt.Require) -> None:
    """The overflow is tested first, because that branch is the one that can be predicted."""
    b = Builder(check)

    def raise_if_due() -> list[Value]:
        is_skipped = arith.constant(b, 0, i1)
        for condition, truth in reversed(path):
            is_off_path = arith.negation(b, condition) if truth else condition
            is_skipped = arith.select(b, is_off_path, arith.constant(b, 1, i1), is_skipped)
        b.value(lt.Require, (is_skipped, check.value), check.result.type, check.attributes)
        return []

    usually(b, check.condition, list, raise_if_due)
    _rewriter.replace(check, [check.value])
