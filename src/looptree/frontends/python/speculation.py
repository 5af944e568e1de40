"""Settles the type of a power at compile time where it can, so that it costs nothing in a loop.

Some signs can be proved. Others follow from the arguments alone: the code is then compiled for the usual outcome,
and starts with a check of it. If that fails nothing has happened yet, and the call goes to another version.
A function that writes to none of its caller's arrays can start again at any point, so it checks the rest in place.
"""

from __future__ import annotations

from collections.abc import Callable

from looptree.dialects import arith, lt, math, memref
from looptree.frontends.python.emitter import Emitter, insert_after
from looptree.ir import Block, Op, Value

IN_PLACE = -1
_DEPTH = 12
_TEXT = "power {} has an unusual type for these arguments"
_NEVER_NEGATIVE = (math.AbsF, math.Sqrt, math.Exp, math.Cosh, arith.UIToFP, arith.ExtUI, memref.Dim)
_KEEP_SIGN = (arith.AddF, arith.MulF, arith.DivF, arith.SIToFP, arith.ExtF, arith.ExtSI, arith.IndexCast)
_HARMLESS = (
    *_KEEP_SIGN,
    *(arith.Constant, arith.AddI, arith.SubI, arith.MulI, arith.SubF, arith.NegF, arith.AndI, arith.OrI, arith.XOrI),
    *(arith.CmpI, arith.CmpF, arith.Select, arith.MinSI, arith.MaxSI, arith.ExtUI, arith.UIToFP),
    *(math.AbsF, math.AbsI, math.Sqrt, math.Trunc, memref.Dim, memref.ExtractStridedMetadata, lt.Disjoint),
)


def is_not_negative(b: Emitter, value: Value, depth: int = _DEPTH) -> bool:
    def all_are(*values: Value) -> bool:
        return all(is_not_negative(b, x, depth - 1) for x in values)

    op, known = value.owner, arith.constant_of(value)
    if known is not None or value in b.sizes:
        return known is None or known >= 0
    if not depth or not isinstance(op, Op):
        return False
    if isinstance(op, lt.Require):
        test, checked = op.operands[:2]
        op = checked.owner
        if not isinstance(test.owner, lt.SumFits | lt.ProductFits) or not isinstance(op, arith.AddI | arith.MulI):
            return all_are(checked)
    elif not isinstance(op, _KEEP_SIGN):
        return all_are(*op.operands[1:]) if isinstance(op, arith.Select) else isinstance(op, _NEVER_NEGATIVE)
    is_square = isinstance(op, arith.MulF | arith.MulI) and op.operands[0] is op.operands[1]
    return is_square or all_are(*op.operands)


class Unusual(ValueError):
    """Raised, before any visible write, by code that was not compiled for these arguments."""

    @property
    def number(self) -> int:
        """Which of the checks at the function's start it is, or else `IN_PLACE` or below."""
        return int(str(self).split()[1])


class Speculation:
    """`failed` has the numbers of the checks that are known to fail."""

    def __init__(self, entry: Block, failed: frozenset[int]) -> None:
        self._entry, self._failed = entry, failed
        self._numbers: dict[Value, int] = {}
        self._early: dict[object, Value] = {}
        self._last: Op | None = None
        self._lists = 0
        self.checks_in_place = False

    def outcome(self, b: Emitter, usual: Value) -> bool | None:
        """What the condition is, if that is settled before the function starts."""
        early = self._recomputed(b, usual, {}, 2 * _DEPTH)
        if early is None:
            return None
        is_new, number = early not in self._numbers, self._numbers.setdefault(early, len(self._numbers))
        if number in self._failed:
            # In a branch the power may never run, and its unusual type would only spread to other paths.
            return False if b.block is self._entry else None
        if is_new:
            self._at_start(b, lambda: b.require(early, early, Unusual, _TEXT.format(number)))
        return True

    def presumed(self, b: Emitter, usual: Value, value: Value, number: int = IN_PLACE) -> Value | None:
        if IN_PLACE in self._failed or b.writes_outside:
            return None
        self.checks_in_place = True
        return b.require(usual, value, Unusual, _TEXT.format(number))

    def suppose_items(self) -> tuple[int, bool]:
        """A number for the check that the next list is not empty, and whether that check is known to fail."""
        self._lists += 1
        return IN_PLACE - self._lists, IN_PLACE - self._lists in self._failed

    def _at_start(self, b: Emitter, build: Callable[[], Value]) -> Value:
        with b.apart() as block:
            value = build()
        insert_after(block, self._last, self._entry)
        self._last = value.owner if isinstance(value.owner, Op) else self._last
        return value

    def _recomputed(self, b: Emitter, value: Value, seen: dict[Value, Value | None], depth: int) -> Value | None:
        op = value.owner
        if op is self._entry or value in seen:
            return seen.get(value, value)
        if isinstance(op, lt.Require):
            return self._recomputed(b, op.operands[1], seen, depth)
        if not depth or not isinstance(op, _HARMLESS):
            return None
        seen[value] = None
        operands = [copy for x in op.operands if (copy := self._recomputed(b, x, seen, depth - 1))]
        if len(operands) == len(op.operands):
            types, position = [result.type for result in op.results], op.results.index(value)
            key = type(op), value.type, position, *operands, *op.attributes.items()
            if key not in self._early:
                self._early[key] = self._at_start(
                    b, lambda: b.create(type(op), operands, types, op.attributes).results[position]
                )
            seen[value] = self._early[key]
        return seen[value]
