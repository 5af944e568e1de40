"""Replaces a short branch over integers by selects, where only its overflow checks keep LLVM from doing so."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, lt, scf
from looptree.ir import Builder, Op, Rewriter, Value, i1
from looptree.ir.types import bit_width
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
    if branch.results and loop_around(branch) and _is_short(branch):
        _flatten(branch, ())


def _is_short(branch: scf.If) -> bool:
    work, has_check = 0, False
    for op in branch.walk():
        if isinstance(op, lt.Require) and checked_step(op) and not op.details:
            has_check = True
        elif isinstance(op, scf.If):
            work += len(op.results) or _MOST_WORK
        elif isinstance(op, _CHEAP) or _is_shift(op):
            work += 1
        elif not isinstance(op, _FREE):
            return False
        if work > _MOST_WORK or not all(result.type is i1 or is_integer(result.type) for result in op.results):
            return False
    return has_check


def _is_shift(op: Op) -> bool:
    """By a constant, so that it cannot give poison."""
    if not isinstance(op, arith.IntBinary) or not isinstance(by := arith.constant_of(op.rhs), int):
        return False
    if isinstance(op, arith.FloorDivSI | arith.DivUI):
        return by > 0 and by.bit_count() == 1
    return isinstance(op, arith.ShLI | arith.ShRSI | arith.ShRUI) and 0 <= by < bit_width(op.result.type)


def _flatten(branch: scf.If, path: _Path) -> None:
    b = Builder(branch)
    for region, truth in zip(branch.regions, (True, False), strict=True):
        inner = *path, (branch.condition, truth)
        for op in region.entry.ops[:-1]:
            b.move(op)
            op.attributes.pop("overflowFlags", None)  # They were proved only for this arm.
            if isinstance(op, scf.If):
                _flatten(op, inner)
            elif isinstance(op, lt.Require):
                _check_only_on(inner, op)
    pairs = zip(*(region.entry.terminator.operands for region in branch.regions), strict=True)
    _rewriter.replace(branch, [x if x is y else arith.select(b, branch.condition, x, y) for x, y in pairs])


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
