"""Converts ops and types in one pass. Edits apply at once: no value mapping, no rollback."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.convert import casts
from looptree.convert.legality import Legality
from looptree.convert.order import definitions_first
from looptree.convert.patterns import Declined, Pattern, Patterns
from looptree.convert.rewriter import ConversionRewriter
from looptree.convert.types import TypeConverter
from looptree.diagnostics import CompileError, error
from looptree.dialects.builtin import Module, UnrealizedCast
from looptree.ir import Op
from looptree.ir.records import record

_LONGEST_CHAIN = 200  # Of patterns, each converting an op that the one before made.


@record
class ConversionReport:
    converted: int  # Patterns applied.
    casts_inserted: int
    casts_surviving: int  # After cancelling and merging.
    materialized: int
    unconverted: list[Op]  # Ops of unknown legality that a partial conversion left.


def convert(
    root: Op,
    patterns: Patterns,
    legality: Legality,
    types: TypeConverter | None = None,
    *,
    partial: bool = False,
    rewriter: ConversionRewriter | None = None,
) -> ConversionReport:
    """Convert the ops within `root` that are not legal, and then the ops that their patterns make.

    A full conversion must leave only legal ops. A partial one may leave ops that are not marked illegal,
    and casts. A failure raises `CompileError` and undoes nothing. Patterns that share state can be
    given a `rewriter` of a subclass, whose type converter then stands for `types`.
    """
    return _Driver(
        root, patterns, legality, rewriter or ConversionRewriter(root, types or TypeConverter()), partial
    ).run()


def _name(pattern: Pattern) -> str:
    return f"`{getattr(pattern, '__name__', type(pattern).__name__).lstrip('_')}`"


class _Driver:
    def __init__(
        self, root: Op, patterns: Patterns, legality: Legality, rewriter: ConversionRewriter, partial: bool
    ) -> None:
        self._root, self._patterns, self._legality = root, patterns, legality
        self._rewriter, self._partial = rewriter, partial
        self._converted = 0
        self._left: dict[Op, None] = {}

    def run(self) -> ConversionReport:
        ops = definitions_first(self._root)
        for _ in range(_LONGEST_CHAIN):
            for op in ops:
                self._legalize(op, ())
            # A pattern may have cloned a region, or built ops without the rewriter.
            remaining = list(self._root.walk())[1:]
            ops = [op for op in remaining if not self._legality.of(op) and self._is_pending(op)]
            if not ops:
                break
        else:
            raise error(f"the conversion does not end: patterns keep making `{ops[0].name}`", ops[0].span)
        counts = self._settle_casts([op for op in remaining if isinstance(op, UnrealizedCast)])
        left = [op for op in self._left if op.parent and op not in self._rewriter._erased]
        return ConversionReport(self._converted, *counts, left)

    def _is_pending(self, op: Op) -> bool:
        verdict = self._legality.of(op)
        if verdict or op in self._left or op in self._rewriter._erased or op.parent is None:
            return False
        return not isinstance(op, UnrealizedCast) and not (verdict is None and isinstance(op, Module))

    def _legalize(self, op: Op, chain: tuple[Pattern, ...]) -> None:
        if not self._is_pending(op):
            return
        if len(chain) > _LONGEST_CHAIN:
            cycle = ", ".join(dict.fromkeys(map(_name, chain[len(chain) // 2 :])))
            remedy = "make a pattern produce only ops that are legal or nearer to being so"
            raise error(f"converting `{op.name}` does not end: it goes round {cycle}", op.span, help=remedy)
        rewriter, reasons = self._rewriter, []
        candidates = self._patterns.matching(op)
        rewriter.span = op.span
        operands = [rewriter._converted(operand, op) for operand in op._operands] if candidates else []
        for pattern in candidates:
            rewriter.place, rewriter.span = op, op.span
            created = rewriter._created = []
            before = rewriter._edits + len(rewriter._erased)
            try:
                pattern(rewriter, op, operands)
            except Declined as declined:
                if created or rewriter._edits + len(rewriter._erased) != before:
                    remedy = "nothing is rolled back, so finish matching before the first edit"
                    message = f"the pattern {_name(pattern)} declined `{op.name}` after it had changed the IR"
                    raise error(message, op.span, help=remedy) from None
                reasons.append(f"the pattern {_name(pattern)} declined: {str(declined) or 'it gave no reason'}")
                continue
            is_untouched = not created and rewriter._edits + len(rewriter._erased) == before
            if is_untouched and self._is_pending(op):
                reasons.append(f"the pattern {_name(pattern)} left it as it was")
                continue
            self._converted += 1
            # An op changed in place is done, unless it is still illegal.
            if self._partial and op.parent is not None and self._legality.of(op) is None:
                self._left[op] = None
            for made in (*created, op) if op.parent else created:
                if not self._legality.of(made):
                    self._legalize(made, (*chain, pattern))
            return
        if not self._partial or self._legality.of(op) is False:
            raise _failure(op, reasons, chain)
        self._left[op] = None

    def _settle_casts(self, everything: Sequence[Op]) -> tuple[int, int, int]:
        """Gives how many were inserted, survived and were materialized."""
        rewriter, materialized = self._rewriter, 0
        ours = dict.fromkeys(rewriter._source_casts, True) | dict.fromkeys(rewriter._target_casts, False)
        casts.erase_unused(everything)
        everything = [cast for cast in everything if cast.parent]
        casts.cancel(everything)
        casts.erase_unused(everything)
        survivors = {cast: ours[cast] for cast in everything if cast.parent and cast in ours}
        placed = casts.merge(self._root, survivors) if survivors else {}
        for cast, is_source in placed.items():
            callback = rewriter.types.materialize_source if is_source else rewriter.types.materialize_target
            materialized += casts.materialize(cast, callback)
        for cast in (*placed, *everything):
            if cast.parent and not self._may_remain(cast):
                raise _unresolved(cast, placed.get(cast))
        if materialized and not self._partial:
            for op in self._root.walk():
                if op is not self._root and self._is_pending(op):
                    raise error(f"a materialization made `{op.name}`, which is not legal", op.span)
        return len(ours), len(placed), materialized

    def _may_remain(self, cast: Op) -> bool:
        verdict = self._legality.of(cast)
        return self._partial if verdict is None else verdict


def _failure(op: Op, reasons: Sequence[str], chain: Sequence[Pattern]) -> CompileError:
    notes = [*(reasons or ["no pattern is registered for it"])]
    notes += [f"it was made by the pattern {_name(pattern)}" for pattern in chain[-1:]]
    remedy = "lower it in an earlier pass, add a pattern for it, or mark it legal"
    return error(f"cannot convert `{op.name}`", op.span, notes=tuple(notes), help=remedy)


def _unresolved(cast: Op, is_source: bool | None) -> CompileError:
    user = next(user for result in cast.results for user in result.users)
    given, wanted = (casts.spell([value.type for value in values]) for values in (cast.operands, cast.results))
    callback = "materialize_source" if is_source else "materialize_target"
    remedy = f"convert both ends, or give the type converter a `{callback}` that handles these types"
    message = f"`{user.name}` needs {wanted}, but the conversion left {given}"
    return error(message, user.span, help=None if is_source is None else remedy)
