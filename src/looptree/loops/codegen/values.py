"""Emits pure values, each once per scope. A value that differs between lanes is a vector."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce

from looptree.dialects import arith, llvm, lt, math, scf, vector
from looptree.dialects.vector import lanes_of
from looptree.ir import Attribute, Builder, DenseElementsAttr, FloatType, Op, Type, Value, VectorType, i1, index
from looptree.ir.types import element_of
from looptree.loops.codegen.group import Group
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Load, Outer, postorder
from looptree.loops.tree.lockstep import Copy, shifted

Attributes = tuple[tuple[str, Attribute], ...]
Read = Callable[[Load, Mapping[Expr, Value]], Value]
_NO_WRAP: Attributes = tuple(arith.NO_SIGNED_WRAP.items())
_ORDINARY = 0.75  # An argument that takes no function of the C library down a slow path.


class Values:
    def __init__(self, b: Builder) -> None:
        self.b = b
        self._known: dict[tuple[object, ...], Value] = {}
        self._wider: dict[Value, Value | None] = {}  # For a mask, one that has all of its lanes.
        self.in_range: set[Value] = set()  # Checked subscripts. Their inactive lanes are in range too.

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Forget on leaving what was emitted inside, which will not dominate what follows."""
        size = len(self._known)
        yield
        while len(self._known) > size:
            self._known.popitem()

    def op(
        self, kind: type[Op], operands: Sequence[Value], type_: Type | None = None, attributes: Attributes = ()
    ) -> Value:
        type_ = type_ or operands[0].type
        key = (kind, type_, attributes, *operands)
        value = self._known.get(key)
        if value is None:
            value = self._known[key] = self.b.value(kind, operands, type_, dict(attributes))
        return value

    def constant(self, number: float, type_: Type = index) -> Value:
        return self.op(arith.Constant, (), type_, (("value", arith.number(number, type_)),))

    def lane_numbers(self, numbers: Iterable[float], element: Type = index) -> Value:
        lanes = tuple(arith.number(number, element) for number in numbers)
        type_ = VectorType((len(lanes),), element)
        return self.op(arith.Constant, (), type_, (("value", DenseElementsAttr(lanes, type_)),))

    def widen(self, value: Value, lanes: int) -> Value:
        if not lanes or lanes_of(value):
            return value
        return self.op(vector.Broadcast, (value,), VectorType((lanes,), value.type))

    def lane(self, value: Value, lane: int) -> Value:
        if (key := (vector.Extract, value, lane)) not in self._known:
            self._known[key] = vector.extract(self.b, value, lane)
        return self._known[key]

    def lanewise(
        self, kind: type[Op], operands: Sequence[Value], element: Type | None = None, attributes: Attributes = ()
    ) -> Value:
        """An elementwise op, on vectors if any operand is one."""
        element = element or element_of(operands[-1].type)
        lanes = max(map(lanes_of, operands), default=0)
        if not lanes:
            return self.op(kind, operands, element, attributes)
        return self.op(kind, [self.widen(x, lanes) for x in operands], VectorType((lanes,), element), attributes)

    def add(self, x: Value, y: Value | int) -> Value:
        if y == 0:
            return x
        return self.lanewise(arith.AddI, (x, self.constant(y) if isinstance(y, int) else y), None, _NO_WRAP)

    def subtract(self, x: Value, y: Value) -> Value:
        return self.lanewise(arith.SubI, (x, y), None, _NO_WRAP)

    def times(self, x: Value, factor: int) -> Value:
        return x if factor == 1 else self.lanewise(arith.MulI, (x, self.constant(factor)), None, _NO_WRAP)

    def floor_divide(self, x: Value, divisor: int) -> Value:
        return x if divisor == 1 else self.lanewise(arith.FloorDivSI, (x, self.constant(divisor)))

    def least(self, values: Iterable[Value]) -> Value:
        return reduce(lambda x, y: self.lanewise(arith.MinSI, (x, y)), dict.fromkeys(values))

    def greatest(self, values: Iterable[Value]) -> Value:
        return reduce(lambda x, y: self.lanewise(arith.MaxSI, (x, y)), dict.fromkeys(values))

    def compare(self, predicate: str, x: Value, y: Value) -> Value:
        kind, attributes = arith.comparison(predicate, x.type)
        return self.lanewise(kind, (x, y), i1, tuple(attributes.items()))

    def select(self, condition: Value | None, if_true: Value, if_false: Value) -> Value:
        return if_true if condition is None else self.lanewise(arith.Select, (condition, if_true, if_false))

    def all_of(self, conditions: Iterable[Value | None]) -> Value:
        """A conjunction that ignores later conditions, even undefined ones, once one fails."""
        given = [condition for condition in conditions if condition is not None] or [self.constant(1, i1)]
        return reduce(lambda x, y: self.select(x, y, self.constant(0, i1)), dict.fromkeys(given))

    def negation(self, condition: Value) -> Value:
        return self.lanewise(arith.XOrI, (condition, self.constant(1, i1)))

    def narrowed(self, mask: Value | None, condition: Value) -> Value:
        """The lanes of `mask` in which the condition holds."""
        narrower = self.all_of([mask, condition])
        if narrower is not mask and mask is not None:
            self.note_narrower(narrower, mask)
        return narrower

    def note_narrower(self, mask: Value, than: Value | None) -> None:
        self._wider[mask] = than

    def any_lane(self, mask: Value) -> Value:
        return vector.reduce(self.b, "or", mask)

    def first_lane(self, affine: Affine, indices: Mapping[str, Value]) -> Value:
        # Outer names first, so that the partial sums can leave the inner loops.
        order = list(indices)
        total: Value | None = None
        for name, factor in sorted(affine.terms, key=lambda term: order.index(term[0])):
            term = self.times(indices[name], factor)
            total = term if total is None else self.add(total, term)
        return self.constant(affine.constant) if total is None else self.add(total, affine.constant)

    def affine(self, affine: Affine, group: Group, copy: Copy = ()) -> Value:
        first = self.first_lane(shifted(affine, copy), group.indices)
        step = affine.coefficient(group.vector)
        return self.add(first, self.lane_numbers(step * lane for lane in range(group.lanes))) if step else first

    def holds(self, constraints: Constraints, group: Group, copy: Copy = ()) -> Value:
        return self.all_of(self.compare("sge", self.affine(c, group, copy), self.constant(0)) for c in constraints)

    def limit(self, constraint: Affine, name: str, group: Group, copy: Copy) -> Value:
        """The first value of `name` that a lower bound admits, or that an upper bound does not."""
        factor, rest = constraint.coefficient(name), constraint.without(name)
        numerator = -rest + (factor - 1) if factor > 0 else rest - factor
        return self.floor_divide(self.affine(numerator, group, copy), abs(factor))

    def evaluate(
        self, roots: Iterable[Expr], group: Group, copy: Copy = (), read: Read | None = None
    ) -> dict[Expr, Value]:
        done: dict[Expr, Value] = {}
        for expr in postorder(roots):
            if isinstance(expr, Apply):
                done[expr] = self.apply(
                    expr.kind, [done[x] for x in expr.arguments], expr.result, expr.attributes, group
                )
            elif isinstance(expr, Load):
                assert read is not None
                done[expr] = read(expr, done)
            elif isinstance(expr, Const):
                done[expr] = self.op(arith.Constant, (), expr.type, (("value", expr.attribute),))
            elif isinstance(expr, Index):
                value = self.affine(expr.affine, group, copy)
                done[expr] = value if expr.type is index else self.lanewise(arith.IndexCast, (value,), expr.type)
            else:
                assert isinstance(expr, Outer)
                done[expr] = expr.value
        return done

    def apply(
        self, kind: type[Op], operands: Sequence[Value], element: Type, attributes: Attributes, group: Group
    ) -> Value:
        """An op of the program, made harmless in the lanes that do not take part."""
        if not group.lanes or not any(map(lanes_of, operands)):
            return self.op(kind, operands, element, attributes)
        if kind is lt.Subscript:
            return self._subscript(self.widen(operands[0], group.lanes), operands[1], attributes, group)
        if kind is lt.Require:
            passed = self.select(group.mask, self.widen(operands[0], group.lanes), self.constant(1, i1))
            return self.op(kind, (passed, *operands[1:]), operands[1].type, attributes)
        if issubclass(kind, arith.Division) and arith.constant_of(operands[1]) in (None, 0, -1):
            operands = (operands[0], self.select(group.mask, operands[1], self.constant(1, element)))
        if issubclass(kind, math.Library):
            operands = [self._ordinary(x, group) for x in operands]
        result = self.lanewise(kind, operands, element, attributes)
        if kind is arith.IndexCast and element is index and operands[0] in self.in_range:
            self.in_range.add(result)
        return result

    def _ordinary(self, argument: Value, group: Group) -> Value:
        element = element_of(argument.type)
        if not lanes_of(argument) or not isinstance(element, FloatType):
            return argument
        return self.select(group.mask, argument, self.constant(_ORDINARY, element))

    def _subscript(self, position: Value, size: Value, attributes: Attributes, group: Group) -> Value:
        """One test accepts a vector of subscripts that all count from the start. Others take a side path."""
        mask = group.mask
        while (key := (lt.Subscript, position, size, mask)) not in self._known and mask is not None:
            mask = self._wider.get(mask)
        if key in self._known:
            return self._known[key]
        b, element = self.b, element_of(position.type)
        zero = self.constant(0, element)
        plain = self.select(group.mask, position, zero)

        def resolved() -> list[Value]:
            with self.scope():
                is_inside, offset = lt.resolve_subscript(b, position, self.widen(size, group.lanes))
                checked = self.apply(lt.Require, (is_inside, offset, position, size), element, attributes, group)
                return [self.select(group.mask, checked, zero)]

        room = self.lanewise(arith.SubI, (self.lanewise(arith.SubI, (size, self.constant(1, element))), plain))
        signs = vector.reduce(b, "or", self.lanewise(arith.OrI, (plain, room)))
        is_plain = llvm.intrinsic(b, "expect", (self.compare("sge", signs, zero), self.constant(1, i1)), i1).result
        result = scf.if_(b, is_plain, lambda: [plain], resolved).result
        self._known[lt.Subscript, position, size, group.mask] = result
        if not lanes_of(size):
            self.in_range.add(result)
        return result
