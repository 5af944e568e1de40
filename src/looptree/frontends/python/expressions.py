"""Translates expressions."""

from __future__ import annotations

import ast
import math
import numbers
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Flag
from functools import partial
from typing import Any

import numpy as np

from looptree.diagnostics import CompileError, error
from looptree.dialects import arith
from looptree.frontends.python import (
    arrays,
    enums,
    grids,
    indexing,
    iteration,
    lists,
    merging,
    operators,
    products,
    texts,
    ufuncs,
    wide,
)
from looptree.frontends.python.broadcasting import elementwise, operands_of
from looptree.frontends.python.conversions import (
    TOO_LARGE,
    constant,
    constant_int,
    from_python,
    integer,
    is_huge,
    to_integer,
)
from looptree.frontends.python.either import cases_of, in_each_case, is_undecided
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.identity import AMBIGUOUS_NAN, has_plain_equality, may_be_one_nan
from looptree.frontends.python.library import FUNCTIONS, is_true
from looptree.frontends.python.lists import List
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.scope import Scope
from looptree.frontends.python.structured import Records, by_field
from looptree.frontends.python.values import (
    BOOL,
    COMPLEX,
    FLOAT,
    INT,
    NATURAL,
    NONE,
    Array,
    Function,
    Items,
    Known,
    Maybe,
    Member,
    OneOf,
    Range,
    Scalar,
    Slice,
    Symbolic,
    python_int,
)
from looptree.ir import Value, i1

_REFUSALS: tuple[tuple[Any, str, str], ...] = (
    (ast.Yield | ast.YieldFrom, "the value of `yield`", "write `yield` as a statement of its own"),
    (ast.TryStar, "`except*`", "use `except`"),
    (ast.With, "`with`", "put it around the call"),
    (ast.Match, "`match`", "use `if` and `elif`"),
    (ast.Import | ast.ImportFrom, "an import in a function", "import it at the top of the module"),
    (ast.stmt, "this statement", "write it with loops, numbers and arrays, or move it out of the function"),
    (ast.expr, "this expression", "write it with loops, numbers and arrays, or move it out of the function"),
)
_UNARY = {ast.USub: operators.negative, ast.UAdd: operators.positive, ast.Invert: operators.invert}


class Expressions(Scope, ABC):
    exact_ints = True  # Whether masked and reduced ints may be wider than 64 bits.

    @abstractmethod
    def bind(self, name: str, value: Symbolic | None) -> None: ...

    @abstractmethod
    def define(self, node: ast.FunctionDef | ast.Lambda) -> Function: ...

    @abstractmethod
    def value_of(self, node: ast.Lambda) -> Symbolic: ...

    @abstractmethod
    def call(self, node: ast.Call) -> Symbolic: ...

    @abstractmethod
    def attribute(self, owner: Symbolic, name: str) -> Symbolic: ...

    @abstractmethod
    def comprehend(self, node: ast.ListComp, consumer: Any) -> Symbolic: ...

    @abstractmethod
    def generate(self, node: ast.GeneratorExp) -> Symbolic: ...

    @abstractmethod
    def table(self, node: ast.Dict | ast.Set | ast.DictComp | ast.SetComp) -> Symbolic: ...

    @abstractmethod
    def joined(self, items: Sequence[ast.expr]) -> Symbolic: ...

    def unsupported(self, node: ast.expr | ast.stmt) -> CompileError:
        what, remedy = next(words for kind, *words in _REFUSALS if isinstance(node, kind))
        return error(f"{what} cannot be compiled", self.source.span(node), help=remedy)

    def evaluate_or_none(self, node: ast.expr) -> Symbolic:
        """The value, which may be None on some paths."""
        b = self.b
        outer, b.span, b.node = (b.span, b.node), self.source.span(node), place_of(node)
        value = self.load(node.id) if isinstance(node, ast.Name) else self._evaluate(node)
        value = self.sited(value, is_changed=node in self.usage.growing)
        if b.catches:
            self.note_variables()
            if isinstance(value, arrays.Delayed):  # Its checks must come before those of what follows.
                value.in_memory()
        b.span, b.node = outer
        return value

    def sited(self, value: Symbolic, *, is_changed: bool = False) -> Symbolic:
        """A list that has just been written out learns where, and gets memory if it is known to need it."""
        if not isinstance(value, Items) or value.type is not list or value.sites:
            return value
        if is_changed or self.b.facts.knows("real", self.b.site):
            return lists.of(self.b, value.items)
        return Items(value.items, list, frozenset([self.b.site]))

    def evaluate(self, node: ast.expr) -> Symbolic:
        return self.present(self.evaluate_or_none(node))

    def condition(self, node: ast.expr) -> Value:
        if isinstance(node, ast.BoolOp):
            # Only truth matters here, so the operands need no common type.
            parts = [lambda part=part: Scalar(self.condition(part), BOOL) for part in node.values]
            return is_true(self.b, self._short_circuit(parts, isinstance(node.op, ast.And)))
        return self.truth(self.evaluate_or_none(node))

    def truth(self, value: Symbolic) -> Value:
        if isinstance(value, OneOf):
            value = self.each_option(value, lambda option: Scalar(self.truth(option), BOOL))
        if isinstance(value, Known):
            return self.b.constant(self.context.outcome(bool, value.object), i1)
        if isinstance(value, Maybe):
            return self.if_present(value, self.truth)
        return is_true(self.b, value)

    def _evaluate(self, node: ast.expr) -> Symbolic:
        b = self.b
        match node:
            case ast.Constant(value):
                return from_python(b, value)
            case ast.NamedExpr(ast.Name(name), expression):
                self.bind(name, self.evaluate_or_none(expression))
                return self.load(name)
            case ast.ListComp():
                return self.comprehend(node, list)
            case ast.GeneratorExp():
                return self.generate(node)
            case ast.Dict() | ast.Set() | ast.DictComp() | ast.SetComp():
                return self.table(node)
            case ast.List(items) if any(isinstance(item, ast.Starred) for item in items):
                return self.joined(items)
            case ast.Tuple(items) | ast.List(items):
                return Items(self.spread(items), tuple if isinstance(node, ast.Tuple) else list)
            case ast.BinOp():
                return self._chain(node)
            case ast.UnaryOp(ast.Not(), operand):
                return Scalar(b.negation(self.condition(operand)), BOOL)
            case ast.UnaryOp(operation, operand):
                return self.unary(type(operation), self.evaluate(operand))
            case ast.BoolOp(operation, parts):
                return self._short_circuit(
                    [partial(self.evaluate_or_none, x) for x in parts], isinstance(operation, ast.And)
                )
            case ast.Compare(left, operations, rights):
                return self._comparisons(self.evaluate_or_none(left), operations, rights)
            case ast.IfExp(test, body, orelse):
                return self.choose(self.condition(test), *(partial(self.evaluate_or_none, x) for x in (body, orelse)))
            case ast.Attribute(owner, name):
                return self.attribute(self.with_attributes(self.evaluate_or_none(owner)), name)
            case ast.Subscript(owner, key):
                return self.item(*self.subscripted(owner, key))
            case ast.Slice(lower, upper, step):
                return Slice(*(self.evaluate_or_none(bound) if bound else NONE for bound in (lower, upper, step)))
            case ast.Call():
                return self.call(node)
            case ast.Lambda():
                return self.value_of(node)
            case ast.JoinedStr(parts):
                return texts.formatted(b, "{}" * len(parts), [*map(self.evaluate_or_none, parts)])
            case ast.FormattedValue(shown, conversion, spec):
                template = "{" + (f"!{chr(conversion)}" if conversion >= 0 else "") + ":{}}"
                return texts.formatted(
                    b, template, [self.evaluate_or_none(shown), self.evaluate(spec) if spec else Known("")]
                )
        raise self.unsupported(node)

    def subscripted(self, owner: ast.expr, key: ast.expr) -> tuple[Symbolic, Symbolic]:
        value, index = self.evaluate(owner), self.evaluate_or_none(key)
        if isinstance(value, Array | Records | iteration.Flat):
            index = self._array_key(index)
            index = Items(map(self._array_key, index.items), index.type) if isinstance(index, Items) else index
        return value.cell(self.b, index) if isinstance(value, iteration.Flat) else by_field(self.b, value, index)

    def _array_key(self, value: Symbolic) -> Symbolic:
        return lists.as_array(self.b, value, INT.strong) if isinstance(value, List) else self.present(value)

    def spread(self, nodes: Sequence[ast.expr]) -> list[Symbolic]:
        values: list[Symbolic] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.evaluate_or_none(node))
            elif isinstance(spread := iteration.spelled_out(self.b, self.evaluate(node.value)), Items):
                values += spread.items
            else:
                raise self.b.error(f"`*` cannot spread {spread}", "spread a tuple, or write the items out")
        return values

    # Operators

    def _chain(self, node: ast.BinOp, *, may_wait: bool = False) -> Symbolic:
        """A long sum leans to the left, and is followed without recursion."""
        spine = [node]
        while isinstance(spine[-1].left, ast.BinOp):
            spine.append(spine[-1].left)
        # What is left of the last mask or modulus may be wider than 64 bits.
        reducing = [n for n, step in enumerate(spine) if isinstance(step.op, ast.BitAnd | ast.Mod | ast.RShift)]
        last = len(spine) if not self.exact_ints else -1 if may_wait else min(reducing, default=len(spine))
        first = spine[-1].left
        is_unary = isinstance(first, ast.UnaryOp) and last < len(spine)
        value = self.pending(first) if is_unary else self.evaluate(first)
        for position, step in reversed(list(enumerate(spine))):
            waits = position > last
            right = self.pending(step.right) if waits else self.evaluate(step.right)
            self.b.span = self.source.span(step)
            value = (self.postponed if waits else self.operated)(type(step.op), value, right)
        return value

    def pending(self, node: ast.expr) -> Symbolic:
        """The value, or the operations on ints that would give it."""
        match node:
            case ast.BinOp():
                return self._chain(node, may_wait=True)
            case ast.UnaryOp(ast.USub() | ast.Invert() as operation, operand):
                x, is_minus = self.pending(operand), isinstance(operation, ast.USub)
                if not wide.is_int(x):
                    return self.unary(type(operation), x)
                return self.postponed(ast.Sub, from_python(self.b, 0 if is_minus else -1), x)
        return self.evaluate(node)

    def postponed(self, operation: type[ast.operator], x: Symbolic, y: Symbolic) -> Symbolic:
        is_mask = operation is ast.BitAnd and (wide.known(y) or -1) >= 0
        if wide.can_wait(operation, x, y) and not is_mask:
            return wide.Pending(operation, x, y, self.b.span)
        return self.operated(operation, x, y)

    def operated(self, operation: type[ast.operator], x: Symbolic, y: Symbolic) -> Symbolic:
        """`binary`, for operands that may be pending."""
        y = self._forced(y)
        if self.exact_ints and wide.is_int(x) and wide.is_int(y) and None in (wide.known(x), wide.known(y)):
            return wide.Reduction(self.b, self._forced).of(operation, x, y) or self.binary(
                operation, self._forced(x), y
            )
        return self.binary(operation, self._forced(x), y)

    def _forced(self, x: Symbolic) -> Symbolic:
        if not isinstance(x, wide.Pending):
            return x
        outer, self.b.span = self.b.span, x.span
        value = self.operated(x.operation, x.x, x.y)
        self.b.span = outer
        return value

    def unary(self, operation: type[ast.unaryop], x: Symbolic) -> Symbolic:
        b = self.b
        if isinstance(x, Known) and is_huge(x):
            return from_python(b, {ast.USub: -x.object, ast.Invert: ~x.object}.get(operation, x.object))
        return elementwise(b, partial(_UNARY[operation], b), operands_of(b, [x]))

    def binary(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        b = self.b
        if texts.is_text(x) or texts.is_text(y):
            return texts.operated(b, operation, x, y)
        if operation is ast.MatMult:
            return products.multiply(b, x, y)
        if isinstance(x, Member) or isinstance(y, Member):
            if result := enums.combined(b, operation, x, y):
                return result
            x, y = enums.as_operand(x, y), enums.as_operand(y, x)
        if (folded := _folded(operation, x, y)) is not None:
            return from_python(b, folded)
        if isinstance(x, Items) or isinstance(y, Items):
            if not isinstance(x, Array) and not isinstance(y, Array):
                return self._on_sequences(operation, x, y)
        elif isinstance(x, Scalar) and isinstance(y, Scalar) and y.kind == FLOAT.strong:
            if is_undecided(x, y) and any(case.number.kind == COMPLEX for case in cases_of(b, x)):
                return in_each_case(b, partial(self.binary, operation), x, y)
            if x.kind == COMPLEX:
                y = y.typed(FLOAT)  # A float64 is a Python float, so `complex` handles it itself.
        return ufuncs.operate(b, operation, operands_of(b, (_beside(b, x, y, operation), _beside(b, y, x, operation))))

    def _on_sequences(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        b, (items, other) = self.b, (x, y) if isinstance(x, Items) else (y, x)
        assert isinstance(items, Items)
        if (
            operation is ast.Add
            and isinstance(x, Items)
            and isinstance(y, Items)
            and (x.type is list) == (y.type is list)
        ):
            return Items(x.items + y.items, list if x.type is list else tuple)
        if operation is ast.Mult:
            count, size = integer(b, other, "the number of repeats"), len(items.items)
            if items.type is list and size and not (isinstance(count, int) and count <= iteration.MOST_UNROLLED):
                total = integer(
                    b, self.binary(ast.Mult, python_int(b, b.at_least_zero(count)), python_int(b, size)), ""
                )
                return lists.filled(
                    b, total, lambda n: merging.item_at(b, items, b.minus(n, b.times(b.quotient(n, size), size)))
                )
            count = constant_int(b, other, "the number of repeats")
            return Items(items.items * count, list if items.type is list else tuple)
        raise b.error(f"this operator does not apply to {x} and {y}", "use arrays")

    def _short_circuit(self, parts: Sequence[Callable[[], Symbolic]], is_and: bool) -> Symbolic:
        first = parts[0]()
        if len(parts) == 1:
            return first
        rest = partial(self._short_circuit, parts[1:], is_and)
        if is_and:
            return self.choose(self.truth(first), rest, lambda: first)
        return self.choose(self.truth(first), lambda: self.present(first), rest)

    def _comparisons(self, left: Symbolic, operations: Sequence[ast.cmpop], rights: Sequence[ast.expr]) -> Symbolic:
        right = self.evaluate_or_none(rights[0])
        first = self._compare(type(operations[0]), left, right)
        if len(rights) == 1:
            return first
        return self._short_circuit([lambda: first, partial(self._comparisons, right, operations[1:], rights[1:])], True)

    def _compare(self, operation: type[ast.cmpop], x: Symbolic, y: Symbolic) -> Symbolic:
        b = self.b
        if isinstance(x, OneOf):
            return self.each_option(x, lambda option: self._compare(operation, option, y))
        if isinstance(y, OneOf):
            return self.each_option(y, partial(self._compare, operation, x))
        if operation in (ast.Is, ast.IsNot):
            holds = self._identical(x, y)
        elif operation in (ast.In, ast.NotIn):
            holds = self._contains(self.present(y), x)
        elif operation in (ast.Eq, ast.NotEq) and (equal := self._equal_objects(x, y)):
            holds = equal
        elif isinstance(x, Items) and isinstance(y, Items):
            return self._ordered(operation, x.items, y.items)
        else:
            return self.binary(operation, self.present(x), self.present(y))
        return Scalar(b.negation(holds) if operation in (ast.IsNot, ast.NotIn, ast.NotEq) else holds, BOOL)

    def _ordered(self, operation: type[ast.cmpop], x: Sequence[Symbolic], y: Sequence[Symbolic]) -> Symbolic:
        """The first items that differ decide, or else the lengths."""
        if not x or not y:
            return from_python(self.b, operators.PYTHON[operation](len(x), len(y)))
        same = self.same_item(x[0], y[0])
        return self.choose(
            same, partial(self._ordered, operation, x[1:], y[1:]), partial(self._compare, operation, x[0], y[0])
        )

    def _identical(self, x: Symbolic, y: Symbolic) -> Value:
        b = self.b
        if isinstance(x, Known):
            x, y = y, x
        if isinstance(x, Maybe) and y == NONE:
            return b.negation(x.is_present)
        if isinstance(x, Maybe) and not isinstance(y, Maybe):
            return self.if_present(x, lambda present: is_true(b, self._compare(ast.Is, present, y)))
        if isinstance(y, Maybe):
            both_none = b.all(*(b.negation(z.is_present) if isinstance(z, Maybe) else b.any() for z in (x, y)))
            return b.any(both_none, self.if_present(y, lambda present: is_true(b, self._compare(ast.Is, x, present))))
        if isinstance(x, Member) and isinstance(y, Member):
            return b.compare("eq", x.value, y.value) if x.enum is y.enum else b.any()
        if isinstance(y, Known) or x is y:
            return b.constant(x is y or (isinstance(x, Known) and isinstance(y, Known) and x.object is y.object), i1)
        if isinstance(x, Scalar) and isinstance(y, Scalar) and y.kind == BOOL:
            return operators.compare(b, ast.Eq, x, y).value if x.kind == BOOL else b.constant(0, i1)
        raise b.error("`is` can only test for None, True and False here", "compare with `==`")

    def _equal_objects(self, x: Symbolic, y: Symbolic) -> Value | None:
        """Equality, unless it is between numbers or arrays."""
        b = self.b
        if isinstance(x, Array) or isinstance(y, Array) or is_huge(x) or is_huge(y):
            return None
        if NONE in (x, y):
            return self._identical(x, y)
        if isinstance(x, texts.Text) or isinstance(y, texts.Text):
            raise b.error("formatted text cannot be compared", "compare the values that it is made of")
        for maybe, other in ((x, y), (y, x)):
            if isinstance(maybe, Maybe):
                both_none = (
                    b.negation(b.any(maybe.is_present, other.is_present)) if isinstance(other, Maybe) else b.any()
                )
                return b.any(both_none, self.if_present(maybe, partial(self._is_equal, other)))
        if isinstance(x, Items) and isinstance(y, Items):
            if len(x.items) != len(y.items) or (x.type is list) != (y.type is list):
                return b.constant(0, i1)
            return b.all(*(self.same_item(p, q) for p, q in zip(x.items, y.items, strict=True)))
        if any(isinstance(z, Known) and isinstance(z.object, numbers.Number) for z in (x, y)):
            return None
        if isinstance(x, Known) or isinstance(y, Known):
            if not isinstance(x, Known) or not isinstance(y, Known):
                if any(isinstance(z, Known) and not has_plain_equality(z.object) for z in (x, y)):
                    raise b.error(f"{x} and {y} cannot be compared", "compare them outside, and pass the result in")
                return b.constant(0, i1)
            return b.constant(self.context.outcome(operator.eq, x.object, y.object), i1)
        return None

    def _is_equal(self, x: Symbolic, y: Symbolic) -> Value:
        return self.truth(self._compare(ast.Eq, x, y))

    def same_item(self, x: Symbolic, y: Symbolic) -> Value:
        """As containers compare their items: an object is equal to itself, even if it is NaN."""
        b = self.b
        if x is y:
            return b.all()
        equal = self._is_equal(x, y)
        if isinstance(x, Scalar) and isinstance(y, Scalar) and may_be_one_nan(x, y):
            are_nan = b.all(*(operators.compare(b, ast.NotEq, z, z).value for z in (x, y)))
            return b.require(b.negation(are_nan), equal, CompileError, AMBIGUOUS_NAN)
        return equal

    def _contains(self, container: Symbolic, x: Symbolic) -> Value:
        b = self.b
        if isinstance(container, Items):
            return b.any(*(self.same_item(x, item) for item in container.items))
        if isinstance(container, Array):
            return is_true(b, FUNCTIONS[np.any](b, self.binary(ast.Eq, container, self.present(x))))
        if isinstance(container, Member) and isinstance(x, Member) and issubclass(container.enum, Flag):
            return b.compare("eq", b.op(arith.AndI, container.value, x.value), x.value)
        if isinstance(container, Range) and container.step == 1:
            at = integer(b, self.present(x), "what is looked for in a range")
            return b.all(b.test("sge", at, container.start), b.test("slt", at, container.stop))
        if all(isinstance(z, Known) and isinstance(z.object, str) for z in (container, x)):
            return b.constant(constant(b, x, "a string") in constant(b, container, "a string"), i1)
        raise b.error(f"`in` does not apply to {container}", "look in a tuple or an array")

    # Items

    def item(self, owner: Symbolic, key: Symbolic) -> Symbolic:
        b = self.b
        if isinstance(owner, Array):
            return indexing.get_item(b, owner, key)
        if isinstance(owner, Records):
            return owner.item(b, key)
        if isinstance(owner, Known) and (owner.object is np.mgrid or owner.object is np.ogrid):
            return grids.grid(b, key, is_open=owner.object is np.ogrid)
        if isinstance(owner, Range):
            return iteration.range_item(b, owner, key)
        if not isinstance(owner, Items):
            raise b.error(f"{owner} cannot be subscripted", "pass a NumPy array or a tuple")
        if isinstance(key, Slice):
            part = slice(*(constant(b, bound, "a slice of a tuple") for bound in key.bounds))
            return Items(owner.items[part], list if owner.type is list else tuple)
        return merging.item_at(
            b, owner, arrays.subscript(b, integer(b, self.present(key), "a subscript"), len(owner.items), 0)
        )


def place_of(node: ast.expr | ast.stmt) -> tuple[object, ...]:
    """The same for the copies that are made of a node."""
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset, type(node)


def _beside(b: Emitter, x: Symbolic, other: Symbolic, operation: Operation) -> Symbolic:
    """An int beyond 64 bits becomes a float, where that gives the same result with an integer."""
    if not (isinstance(x, Known) and is_huge(x) and isinstance(other, Scalar | Array)):
        return x
    if not other.kind.is_signed and (other.kind != NATURAL or NATURAL.holds(x.object)):
        return x
    if issubclass(operation, ast.cmpop):
        return from_python(b, math.inf if x.object > 0 else -math.inf)
    if operation is not ast.Div or x.object.bit_length() >= 1024 or float(x.object) != x.object:
        return x
    if isinstance(other, Scalar) and other.kind.weak and (x.object.bit_count() != 1 or x.object > 2**900):
        # Python rounds the exact quotient once, so the other int must be a double too.
        other = to_integer(b, other)
        is_exact = b.all(b.compare("sle", other.value, 2**53), b.compare("sge", other.value, -(2**53)))
        b.require(is_exact, is_exact, OverflowError, TOO_LARGE)
    return from_python(b, float(x.object))


def _folded(operation: Operation, x: Symbolic, y: Symbolic) -> Any:
    """The result for Python's own constants, if Python gives one. Integers may grow beyond 64 bits here."""
    p, q = (
        z.known if isinstance(z, Scalar) and z.kind.weak else z.object if isinstance(z, Known) and is_huge(z) else None
        for z in (x, y)
    )
    if p is None or q is None or (operation in (ast.Pow, ast.LShift) and abs(q) > 1024):
        return None
    try:
        return operators.PYTHON[operation](p, q)
    except (ArithmeticError, TypeError, ValueError):
        return None
