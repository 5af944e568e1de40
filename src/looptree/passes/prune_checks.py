"""Removes the run-time checks that cannot fail, and those that repeat an earlier one.

The code that a guard falls back on checks every subscript and sum. LLVM would find most of this too, but slowly.
"""

from __future__ import annotations

from typing import Any

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Block, Builder, IntegerAttr, Op, Rewriter, Value, i64, index
from looptree.ir.declare import schemas
from looptree.ir.nesting import Work, run_nested

_LEAST, _GREATEST = -(2**63), 2**63 - 1
_TESTED = {lt.SumFits: arith.AddI, lt.DifferenceFits: arith.SubI, lt.ProductFits: arith.MulI}
_rewriter = Rewriter()


class _Number:
    """What is known of a 64-bit integer wherever it is defined. Equal values share one."""

    __slots__ = ("ceiling", "high", "low")

    def __init__(self, low: int = _LEAST, high: int = _GREATEST, ceiling: tuple[_Number, int] | None = None) -> None:
        self.low, self.high = low, high
        self.ceiling = ceiling or (self, 0)  # It is at most that number plus that offset.

    @property
    def fits(self) -> bool:
        return self.low >= _LEAST and self.high <= _GREATEST

    def ceiling_plus(self, offset: int) -> tuple[_Number, int]:
        return self.ceiling[0], self.ceiling[1] + offset


def _exact(kind: type[Op], a: _Number, b: _Number) -> _Number:
    """The result before it wraps."""
    if kind is arith.MulI:
        corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        return _Number(min(corners), max(corners))
    low, high = (b.low, b.high) if kind is arith.AddI else (-b.high, -b.low)
    return _Number(a.low + low, a.high + high, a.ceiling_plus(high) if low == high else None)


def prune_checks(root: Op) -> None:
    run_nested(_Pruner().within(root))


class _Pruner:
    def __init__(self) -> None:
        self._numbers: dict[object, _Number] = {}  # By value, and by the op and operands that give it.
        self._passed: dict[tuple[object, ...], Value] = {}  # The results of the checks that are sure to have run.

    def within(self, holder: Op) -> Work:
        if isinstance(holder, scf.For):
            self._count(holder)
        outer = self._passed
        if schemas[type(holder)].is_isolated:
            self._passed = {}
        for block in [block for region in holder.regions for block in region.blocks]:
            yield from self._block(block)
        self._passed = outer

    def _block(self, block: Block) -> Work:
        outer = len(self._passed)
        for op in block.ops:
            if op.regions:
                yield self.within(op)
            elif (visit := _VISITS.get(type(op))) and op.results[0].type in (i64, index):
                visit(self, op)
        while len(self._passed) > outer:
            self._passed.popitem()

    def _of(self, key: object, low: int = _LEAST, high: int = _GREATEST) -> _Number:
        return self._numbers.get(key) or self._numbers.setdefault(key, _Number(low, high))

    def _count(self, loop: scf.For) -> None:
        if loop.counter.type in (i64, index) and "unsignedCmp" not in loop.attributes and self._of(loop.step).low > 0:
            upper = self._of(loop.upper)
            self._numbers[loop.counter] = _Number(self._of(loop.lower).low, upper.high - 1, upper.ceiling_plus(-1))

    def _constant(self, op: arith.Constant) -> None:
        if isinstance(attribute := op.value, IntegerAttr):
            number = (attribute.value - _LEAST) % 2**64 + _LEAST
            self._numbers[op.result] = self._of(number, number, number)

    def _dimension(self, op: memref.Dim) -> None:
        self._numbers[op.result] = self._of((memref.Dim, op.operands[0], self._of(op.operands[1])), 0)

    def _cast(self, op: arith.IndexCast) -> None:
        if op.operands[0].type in (i64, index):
            self._numbers[op.result] = self._of(op.operands[0])

    def _arithmetic(self, op: Op) -> None:
        key = (type(op), self._of(op.operands[0]), self._of(op.operands[1]))
        if key not in self._numbers:
            exact = _exact(*key)
            self._numbers[key] = exact if exact.fits else _Number()
        self._numbers[op.result] = self._numbers[key]

    def _require(self, op: lt.Require) -> None:
        test, value = op.condition.owner, self._of(op.value)
        key: tuple[object, ...] = (op.condition, value)
        if isinstance(test, lt.Fits) and test.operands[0].type in (i64, index):
            tested = (_TESTED[type(test)], self._of(test.operands[0]), self._of(test.operands[1]))
            exact, key = _exact(*tested), (tested, value)
            if exact.fits:
                _rewriter.replace(op, [op.value])
                return
            if self._numbers.get(tested) is value:
                value = _Number(max(exact.low, _LEAST), min(exact.high, _GREATEST))
                value.ceiling = value.ceiling if exact.ceiling[0] is exact else exact.ceiling
        if not self._repeats(op, key := (op.result.type, *key)):
            self._passed[key], self._numbers[op.result] = op.result, value

    def _subscript(self, op: lt.Subscript) -> None:
        position, size = self._of(op.position), self._of(op.size)
        base, offset = position.ceiling
        if position.low >= 0 and (position.high < size.low or (base is size and offset < 0)):
            _rewriter.replace(op, [op.position])
        elif not self._repeats(op, key := (op.result.type, position, size)):
            result = op.result
            if position.low >= 0:
                b, message = Builder(op), {"message": op.message}
                is_inside = arith.compare(b, "ult", op.position, op.size)
                result = b.value(lt.Require, (is_inside, op.position, *op.operands), result.type, message)
                _rewriter.replace(op, [result])
            self._passed[key] = result

    def _repeats(self, check: Op, key: tuple[object, ...]) -> bool:
        """If an earlier check has passed with these operands, it takes this one's place."""
        if key in self._passed:
            _rewriter.replace(check, [self._passed[key]])
        return key in self._passed


_VISITS: dict[type[Op], Any] = {
    arith.Constant: _Pruner._constant,
    memref.Dim: _Pruner._dimension,
    arith.IndexCast: _Pruner._cast,
    **dict.fromkeys(_TESTED.values(), _Pruner._arithmetic),
    lt.Require: _Pruner._require,
    lt.Subscript: _Pruner._subscript,
}
