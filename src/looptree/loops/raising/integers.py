"""Finds the affine meaning of integer expressions and conditions, and what to assume for it."""

from __future__ import annotations

import re
from itertools import product

from looptree.dialects import arith, lt, memref
from looptree.ir import IntegerAttr, Op, Type, Value, i1, i64, index
from looptree.ir.records import record, replace
from looptree.loops import poly
from looptree.loops.raising.hints import USUAL_SIZE, Hints
from looptree.loops.tree.affine import Affine, Constraints, constant, equal, project, simplified, variable
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Outer

PARAMETER_LIMIT = 2**36  # The guard checks it, and so no affine value can overflow.
_AFFINE_LIMIT = 2**56  # Leaves room for the factors of tiles and skews.
_MOST_CASES = 8
_LOOK_THROUGH = 12
_WORTH_PEELING = 0.55  # The interior's share. In a small first call the edges seem wider than they will be.
_SIGNED: dict[str, tuple[int, int]] = {"slt": (-1, -1), "sle": (-1, 0), "sgt": (1, -1), "sge": (1, 0)}

TRUE, FALSE = Const(IntegerAttr(1, i1)), Const(IntegerAttr(0, i1))

Cases = list[Constraints]
"""A condition that holds where any of the conjunctions does."""


@record
class Place:
    """Where in the nest an op is."""

    loops: tuple[tuple[str, Op], ...] = ()
    domain: Constraints = ()
    predicates: tuple[Expr, ...] = ()
    cases: tuple[Constraints, ...] = ((),)  # Narrows `domain` further, as far as predicates are affine.
    is_certain: bool = True  # Whether the op runs at every point.
    is_edge: bool = False  # Inside iterations that were peeled off.

    @property
    def indices(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.loops)

    def within(self, constraints: Constraints) -> Place:
        return replace(self, domain=simplified((*self.domain, *constraints)))


def negation(cases: Cases) -> Cases | None:
    options = [[c.negated() for c in case] for case in cases]
    count = 1
    for option in options:
        count *= len(option)
    return [simplified(choice) for choice in product(*options)] if count <= 4 * _MOST_CASES else None


class Integers:
    """The parameters, assumptions and peeling requests of one attempt to raise a nest."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.parameters: dict[str, Expr] = {}
        self.sizes: dict[str, int] = {}
        self.conditions: dict[Expr, None] = {}
        self.excluded: dict[Constraints, None] = {}
        self.peels: dict[Op, list[Affine]] = {}  # Constraints on a loop's index, which is named "".
        self.implied: dict[tuple[Expr, bool], Constraints] = {}  # What holds wherever a condition has that value.
        self.partly_checked: set[Affine] = set()  # Subscripts that are in range only where some predicate holds.
        self._seen: dict[str, int] = {}
        self._names: dict[str, int] = {}
        self._symbols: dict[Expr, str] = {}
        self._affine: dict[Expr, Affine | None] = {}
        self._magnitudes: dict[str, int] = {}
        self._opened: dict[Value, Expr] = {}
        self._checked_against: dict[Expr | Value, list[Expr]] = {}  # The sizes for each subscript that is data.

    def restarted(self) -> Integers:
        """For another attempt. The parameters keep their names, which peeling requests mention."""
        new = Integers(self.hints)
        new.parameters, new.sizes, new._seen, new._symbols = self.parameters, self.sizes, self._seen, self._symbols
        new._opened = self._opened
        new._magnitudes = dict.fromkeys(self.parameters, PARAMETER_LIMIT)
        for name in self.parameters:
            stem, _, count = name.partition(".")
            if count.isdecimal() or not count:
                new._names[stem] = max(new._names.get(stem, 0), int(count or 1))
        return new

    def fresh(self, hint: str | None, fallback: str) -> str:
        stem = re.sub(r"\W", "_", hint or fallback)
        self._names[stem] = count = self._names.get(stem, 0) + 1
        return stem if count == 1 else f"{stem}.{count}"

    def declare_index(self, hint: str | None, limits: list[Affine]) -> str:
        name = self.fresh(hint, "i")
        self._magnitudes[name] = max(map(self._magnitude, limits)) + 1
        return name

    def _magnitude(self, affine: Affine) -> int:
        return abs(affine.constant) + sum(abs(c) * self._magnitudes[name] for name, c in affine.terms)

    def is_within(self, affine: Affine, limit: int) -> bool:
        """Whether the guard's test of the parameters is enough to keep it that close to zero."""
        return self._magnitude(affine) <= limit

    def is_fixed(self, expr: Expr) -> bool:
        """Whether it can be evaluated once, before the guard."""
        return not expr.reads and not expr.unsafe and all(name in self.parameters for name in expr.names)

    def outer(self, value: Value, depth: int = _LOOK_THROUGH) -> Expr:
        """A value from outside. Its arithmetic is opened up, so that `n` and `n - 1` stay related."""
        op = value.owner
        if isinstance(op, arith.Constant) and arith.constant_of(value) is not None:
            return Const(op.value)  # type: ignore[arg-type]
        if value.type not in (i64, index) or not depth:
            return Outer(value)
        if isinstance(op, lt.Require):
            return self.outer(op.value, depth - 1)
        if isinstance(op, memref.Dim) and op.speculatable() and isinstance(axis := arith.constant_of(op.axis), int):
            return self.dimension(op.memref, axis)
        is_arithmetic = isinstance(op, arith.AddI | arith.SubI | arith.MulI | arith.IndexCast)
        if not isinstance(op, Op) or not is_arithmetic or op.operands[0].type not in (i64, index):
            return Outer(value)
        if value not in self._opened:
            self._opened[value] = Apply(type(op), tuple(self.outer(x, depth - 1) for x in op.operands), value.type)
        return self._opened[value]

    def dimension(self, array: Value, axis: int) -> Expr:
        shape = memref.type_of(array).shape
        if (size := shape[axis]) is not None:
            return Const(IntegerAttr(size, index))
        if isinstance(array.owner, memref.Allocation):
            return self.outer(array.owner.operands[shape[:axis].count(None)])
        return Apply(memref.Dim, (Outer(array), Const(IntegerAttr(axis, index))), index)

    def affine(self, expr: Expr, depth: int = 40) -> Affine | None:
        """The expression as an affine function of indices and parameters, if it is one."""
        if expr not in self._affine:
            found = self._linear(expr, depth) if expr.type in (i64, index) and depth else None
            if found is not None and self._magnitude(found) > _AFFINE_LIMIT:
                found = None
            elif found is None and expr.type in (i64, index) and self.is_fixed(expr):
                is_huge = abs(self.hints.expression(expr, self.parameters, planned=False) or 0) >= PARAMETER_LIMIT
                found = None if is_huge else variable(self._parameter(expr))
            self._affine[expr] = found
        return self._affine[expr]

    def _linear(self, expr: Expr, depth: int) -> Affine | None:
        match expr:
            case Index(affine):
                return affine
            case Const(IntegerAttr(value)):
                return constant(value)
            case Apply(arith.IndexCast, (source,)):
                return self.affine(source, depth - 1)
            case Apply(arith.AddI | arith.SubI | arith.MulI as kind, (x, y)) if not expr.reads and not expr.unsafe:
                if (a := self.affine(x, depth - 1)) is None or (b := self.affine(y, depth - 1)) is None:
                    return None
                if kind is not arith.MulI:
                    return a + b if kind is arith.AddI else a - b
                return None if a.terms and b.terms else a * b.constant if a.terms else b * a.constant
        return None

    def _parameter(self, expr: Expr) -> str:
        if expr not in self._symbols:
            match expr:
                case Apply(memref.Dim, (Outer(array), Const(axis))):
                    name = f"{array.hint or 'array'}.shape[{axis.value}]"
                    name += "'" * sum(other.startswith(name) for other in self.parameters)
                case _:
                    name = self.fresh(expr.value.hint if isinstance(expr, Outer) else None, "n")
            planned = self.hints.expression(expr, self.parameters, planned=True)
            if (seen := self.hints.expression(expr, self.parameters, planned=False)) is not None:
                self._seen[name] = seen
            if planned is not None:
                self.sizes[name] = planned
            self._symbols[expr], self.parameters[name], self._magnitudes[name] = name, expr, PARAMETER_LIMIT
        return self._symbols[expr]

    def common_size(self, position: Expr | Value, size: Expr) -> Expr:
        """The size to check a subscript that is data against. Arrays that share one are seldom of unlike lengths.

        If they were alike in the first call, the guard tests that, and one check serves for all of them.
        """
        if not self.is_fixed(size):
            return size
        seen = self.hints.expression(size, self.parameters, planned=False)
        others = self._checked_against.setdefault(position, [])
        for other in others if seen is not None and size not in others else ():
            if self.hints.expression(other, self.parameters, planned=False) == seen:
                kind, attributes = arith.comparison("eq", size.type)
                self.conditions[Apply(kind, (size, other), i1, tuple(attributes.items()))] = None
                return other
        others.append(size)
        return size

    def fixed_bound(self, value: Affine, place: Place) -> Affine | None:
        """An affine function of the parameters that it never exceeds at the place."""
        if all(name in self.parameters for name in value.names):
            return value
        if self.hints.for_schedule_1 or not set(value.names) <= {*self.parameters, *place.indices}:
            return None
        found = project((*place.domain, value - variable("")), place.indices[::-1])
        bounds = [c.without("") for c in found if c.coefficient("") == -1]
        return min(bounds, key=lambda x: x.evaluate({n: self.sizes.get(n, USUAL_SIZE) for n in x.names}), default=None)

    def limits(self, expr: Expr, combiner: type[Op]) -> list[Affine] | None:
        """The affine expressions whose minimum or maximum `expr` is."""
        match expr:
            case Apply(kind, (x, y)) if kind is combiner:
                a, b = self.limits(x, combiner), self.limits(y, combiner)
                return None if a is None or b is None else a + b
            case Apply(arith.IndexCast, (x,)) if x.type in (i64, index) and expr.type in (i64, index):
                return self.limits(x, combiner)
        return None if (affine := self.affine(expr)) is None else [affine]

    def cases(self, expr: Expr, depth: int = 12) -> Cases | None:
        """Exactly where a condition holds, if that is affine."""
        if expr.reads or expr.unsafe or not depth:
            return None
        found: Cases | None = None
        match expr:
            case Const(attribute):
                return [()] if attribute.value else []
            case Apply(arith.CmpI, (x, y), _, ((_, IntegerAttr(code)),)):
                found = self._comparison(arith.INT_PREDICATES[code], x, y)
            case Apply(arith.XOrI, (x, y)) if y is TRUE:
                found = None if (inner := self.cases(x, depth - 1)) is None else negation(inner)
            case Apply(arith.OrI, (x, y)) | Apply(arith.Select, (x, Const(IntegerAttr(1)), y)):
                a, b = self.cases(x, depth - 1), self.cases(y, depth - 1)
                found = None if a is None or b is None else a + b
            case Apply(arith.AndI, (x, y)) | Apply(arith.Select, (x, y, Const(IntegerAttr(0)))):
                a, b = self.cases(x, depth - 1), self.cases(y, depth - 1)
                found = None if a is None or b is None else [simplified(p + q) for p in a for q in b]
        return found if found is not None and len(found) <= _MOST_CASES else None

    def _comparison(self, predicate: str, x: Expr, y: Expr) -> Cases | None:
        if (a := self.affine(x)) is None or (b := self.affine(y)) is None:
            return None
        if predicate in _SIGNED:
            sign, offset = _SIGNED[predicate]
            return [((a - b) * sign + offset,)]
        if predicate == "ne":
            return [(a - b - 1,), (b - a - 1,)]
        return [equal(a, b)] if predicate == "eq" else None

    def reachable(self, cases: Cases | None, place: Place) -> Cases | None:
        """The cases that can occur at `place`, without the constraints that always hold there."""
        if cases is None:
            return None
        possible = [case for case in cases if not poly.is_empty(place.domain + case)]
        return [tuple(c for c in case if not poly.implies(place.domain, c)) for case in possible]

    def decide(self, constraint: Affine, place: Place) -> bool | None:
        """Whether a constraint holds always, never or sometimes. The few exceptions get peeled."""
        if poly.implies(place.domain, constraint):
            return True
        if poly.implies(place.domain, constraint.negated()):
            return False
        self._request_peel(constraint, place)
        self._request_peel(constraint.negated(), place)
        return None

    def _request_peel(self, constraint: Affine, place: Place) -> None:
        involved = [(name, loop) for name, loop in place.loops if constraint.coefficient(name)]
        if not involved or place.is_edge:
            return
        name, loop = involved[0]
        others = [other for other in place.indices if other != name]
        failing = project((*place.domain, constraint.negated()), others)
        own = project(place.domain, others)
        low, high = self.likely_range(own, name)
        for bound in failing:
            if bound.coefficient(name) and bound not in own:
                start, stop = self.likely_range((*own, bound.negated()), name)
                if stop - start >= _WORTH_PEELING * (high - low) and high - low > 20:
                    self.peels.setdefault(loop, []).append(bound.negated().substitute({name: variable("")}))
                    return

    def likely_range(self, constraints: Constraints, name: str) -> tuple[float, float]:
        low, high = -1e18, 1e18
        for c in constraints:
            if factor := c.coefficient(name):
                rest = c.without(name)
                limit = -rest.evaluate({n: self.sizes.get(n, USUAL_SIZE) for n in rest.names}) / factor
                low, high = (max(low, limit), high) if factor > 0 else (low, min(high, limit))
        return low, high

    def _last_steps(self, points: Constraints) -> Constraints:
        """`8 * i < n` as `i <= (n - 1) // 8`. Else a projection would take `8 * i + 7` to pass `n` for every `n`."""
        exact = []
        for constraint in points:
            indices = [(name, factor) for name, factor in constraint.terms if name not in self.parameters]
            if len(indices) == 1 and abs((only := indices[0])[1]) > 1:
                last = self.quotient(constraint.without(only[0]), abs(only[1]))
                exact.append(variable(self._parameter(last)) + variable(only[0]) * (1 if only[1] > 0 else -1))
        return tuple(exact)

    def quotient(self, dividend: Affine, divisor: int) -> Expr:
        """Of parameters. The guard works it out before it has tested their size, so its arithmetic may wrap."""
        total: Expr = as_expr(constant(dividend.constant), index)
        for name, factor in dividend.terms:
            value = self.parameters[name]
            value = value if value.type is index else Apply(arith.IndexCast, (value,), index)
            term = Apply(arith.MulI, (value, as_expr(constant(factor), index)), index)
            total = Apply(arith.AddI, (total, term), index)
        return Apply(arith.FloorDivSI, (total, as_expr(constant(divisor), index)), index)

    def assume(self, constraints: Constraints, place: Place, *, expected: bool) -> bool:
        """Let the guard check that the constraints hold at every point, unless it would be sure to fail.

        `expected` says that failing them is an error, so a correct program meets them where it runs.
        """
        failures = []
        for case, constraint in product(place.cases, constraints):
            points = place.domain + case
            if poly.implies(points, constraint):
                continue
            failing = project((*points, *self._last_steps(points), constraint.negated()), place.indices[::-1])
            if not (expected and place.is_certain):
                is_known = all(name in self._seen for c in failing for name in c.names)
                if is_known and all(c.evaluate(self._seen) >= 0 for c in failing):
                    return False
                running = project(points, place.indices[::-1])
                if all(poly.implies(running, c) for c in failing):
                    return False
            if any(self._magnitude(c) > 64 * _AFFINE_LIMIT for c in failing):
                return False
            failures.append(tuple(sorted(failing)))
        self.excluded.update(dict.fromkeys(failures))
        return True


def as_expr(affine: Affine, type_: Type) -> Expr:
    return Index(affine, type_) if affine.terms else Const(IntegerAttr(affine.constant, type_))
