"""Emits the program's own ops in lanes: harmless in those that take no part, and with cheap checks.

One test accepts a vector of usual operands. Any others take a side path, which does all that the op means.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from looptree.dialects import arith, llvm, lt, math, vector
from looptree.dialects.vector import lanes_of
from looptree.ir import Builder, FloatType, Op, Type, Value, f64, i1, i32, i64, index
from looptree.ir.types import element_of
from looptree.loops.codegen.arithmetic import Arithmetic, Attributes
from looptree.loops.codegen.group import Group
from looptree.passes.scalar.rare_paths import usually

_ORDINARY = 0.75  # An argument that takes no function of the C library down a slow path.
_SMALL = 2.0**31 - 1  # Rounded either way, a smaller magnitude fits 32 bits.
_ROUNDINGS = (math.Floor, math.Ceil, math.Trunc, math.RoundEven)


class LaneOps(Arithmetic):
    def __init__(self, b: Builder) -> None:
        super().__init__(b)
        self._wider: dict[Value, Value | None] = {}  # For a mask, one that has all of its lanes.
        self._converted: dict[Value, Value] = {}  # The floats that integers were made of.
        self.in_range: set[Value] = set()  # Checked subscripts. Their inactive lanes are in range too.
        self.likely_runs: set[tuple[Value, ...]] = set()  # The computed subscripts of loads that may be contiguous.

    def narrowed(self, mask: Value | None, condition: Value) -> Value:
        """The lanes of `mask` in which the condition holds."""
        narrower = self.all_of([mask, condition])
        if narrower is not mask and mask is not None:
            self.note_narrower(narrower, mask)
        return narrower

    def note_narrower(self, mask: Value, than: Value | None) -> None:
        self._wider[mask] = than

    def _recalled(self, key: tuple[object, ...], mask: Value | None) -> Value | None:
        """What was emitted for these lanes or more."""
        while (*key, mask) not in self._known and mask is not None:
            mask = self._wider.get(mask)
        return self._known.get((*key, mask))

    def apply(
        self, kind: type[Op], operands: Sequence[Value], element: Type, attributes: Attributes, group: Group
    ) -> Value:
        if not group.lanes or not any(map(lanes_of, operands)):
            return self.op(kind, operands, element, attributes)
        if kind is lt.Subscript:
            return self._subscript(self.widen(operands[0], group.lanes), operands[1], attributes, group)
        if kind is lt.Require and _holds_if_small(*operands[:2]):
            return self._conversion_check(operands, attributes, group)
        if kind is lt.Require:
            return self._require(operands, attributes, group)
        if kind is arith.FPToSI and (element_of(operands[0].type), element) == (f64, i64):
            return self._to_integer(operands[0], group)
        if kind is arith.SIToFP and element is f64 and operands[0] in self._converted:
            whole = self.lanewise(math.Trunc, (self._converted[operands[0]],))
            return self.lanewise(arith.AddF, (whole, self.constant(0, f64)))  # An integer has no negative zero.
        if issubclass(kind, arith.Division) and arith.constant_of(operands[1]) in (None, 0, -1):
            operands = (operands[0], self.select(group.mask, operands[1], self.constant(1, element)))
        if issubclass(kind, math.Library | arith.RemF):
            operands = [self._ordinary(x, group) for x in operands]
        result = self.lanewise(kind, operands, element, attributes)
        if kind is arith.IndexCast and element is index and operands[0] in self.in_range:
            self.in_range.add(result)
        return result

    def shared_quotient(self, dividend: Value, divisor: Value, group: Group) -> Value:
        """For a dividend that counts up along the lanes. They usually have the first one's quotient."""

        def divided() -> list[Value]:
            with self.scope():
                return [self.apply(arith.FloorDivSI, (dividend, divisor), i64, (), group)]

        if not lanes_of(dividend) or lanes_of(divisor):
            return self.apply(arith.FloorDivSI, (dividend, divisor), i64, (), group)
        if (known := self._recalled((arith.FloorDivSI, dividend, divisor), group.mask)) is None:
            lanes, period = self.op(llvm.Freeze, (dividend,)), self.op(llvm.Freeze, (divisor,))
            first, positive = self.lane(lanes, 0), self.greatest([period, self.constant(1, i64)])
            quotient = self.op(arith.FloorDivSI, (first, positive))
            rest = self.lanewise(arith.SubI, (lanes, self.op(arith.MulI, (quotient, positive))))
            # Near the least integer, the difference could wrap into range.
            is_plain = [self.compare("eq", period, positive), self.compare("sgt", first, self.constant(-(2**62), i64))]
            agree = self.all_lanes(
                self.all_of([self.compare("ult", rest, positive), self.compare("sge", lanes, first)])
            )
            shared = self.widen(quotient, group.lanes)
            (known,) = usually(self.b, self.all_of([*is_plain, agree]), lambda: [shared], divided)
            self._known[arith.FloorDivSI, dividend, divisor, group.mask] = known
        return known

    def _require(self, operands: Sequence[Value], attributes: Attributes, group: Group) -> Value:
        passed = self.select(group.mask, self.widen(operands[0], group.lanes), self.constant(1, i1))
        return self.op(lt.Require, (passed, *operands[1:]), operands[1].type, attributes)

    def _ordinary(self, argument: Value, group: Group) -> Value:
        element = element_of(argument.type)
        if not lanes_of(argument) or not isinstance(element, FloatType):
            return argument
        return self.select(group.mask, argument, self.constant(_ORDINARY, element))

    def _subscript(self, position: Value, size: Value, attributes: Attributes, group: Group) -> Value:
        """The usual subscript counts from the start."""
        if known := self._recalled((lt.Subscript, position, size), group.mask):
            return known
        element = element_of(position.type)
        zero = self.constant(0, element)
        plain = self.select(group.mask, position, zero)

        def resolved() -> list[Value]:
            with self.scope():
                is_inside, offset = lt.resolve_subscript(self.b, position, self.widen(size, group.lanes))
                checked = self._require((is_inside, offset, position, size), attributes, group)
                return [self.select(group.mask, checked, zero)]

        room = self.lanewise(arith.SubI, (self.lanewise(arith.SubI, (size, self.constant(1, element))), plain))
        signs = vector.reduce(self.b, "or", self.lanewise(arith.OrI, (plain, room)))
        (result,) = usually(self.b, self.compare("sge", signs, zero), lambda: [plain], resolved)
        self._known[lt.Subscript, position, size, group.mask] = result
        if not lanes_of(size):
            self.in_range.add(result)
        return result

    def _is_small(self, number: Value, group: Group) -> Value:
        """Whether all active lanes are numbers that fit 32 bits."""
        while isinstance(number.owner, _ROUNDINGS):
            number = number.owner.operands[0]
        if (known := self._recalled((_SMALL, number), group.mask)) is None:
            is_large = self.compare("uge", self.lanewise(math.AbsF, (number,)), self.constant(_SMALL, f64))
            known = self.negation(self.any_lane(self.all_of([group.mask, is_large])))
            self._known[_SMALL, number, group.mask] = known
        return known

    def _conversion_check(self, operands: Sequence[Value], attributes: Attributes, group: Group) -> Value:
        def check() -> list[Value]:
            with self.scope():
                self._require(operands, attributes, group)
            return []

        if self._recalled(key := (lt.Require, *operands[:2]), group.mask) is None:
            usually(self.b, self._is_small(operands[1], group), list, check)
            self._known[*key, group.mask] = operands[1]
        return operands[1]

    def _to_integer(self, number: Value, group: Group) -> Value:
        def converted(element: Type) -> list[Value]:
            with self.scope():
                return [arith.resize(self.b, self.lanewise(arith.FPToSI, (number,), element), i64)]

        if (result := self._recalled((arith.FPToSI, number), group.mask)) is None:
            (result,) = usually(self.b, self._is_small(number, group), partial(converted, i32), partial(converted, i64))
            self._known[arith.FPToSI, number, group.mask], self._converted[result] = result, number
        return result


def _holds_if_small(condition: Value, number: Value) -> bool:
    """Whether it is one of the tests that come before a float is made an integer."""
    test = condition.owner
    if isinstance(test, arith.AndI):
        return _holds_if_small(test.lhs, number) and _holds_if_small(test.rhs, number)
    if not isinstance(test, arith.CmpF) or test.lhs is not number or element_of(number.type) is not f64:
        return False
    predicate, other = arith.FLOAT_PREDICATES[test.predicate.value], test.rhs.owner
    limit = arith.constant_of(other.source) if isinstance(other, vector.Broadcast) else None
    if limit is None:
        return predicate == "ord" and test.rhs is number
    return (predicate == "oge" and limit <= -_SMALL) or (predicate == "olt" and limit > _SMALL)
