"""Translates expressions."""

from __future__ import annotations

import ast
import inspect
import math
import numbers
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from looptree.diagnostics import CompileError, error
from looptree.frontends.python import arrays, indexing, iteration, merging, numpy_library, operators, products, ufuncs
from looptree.frontends.python.broadcasting import elementwise, operands_of
from looptree.frontends.python.context import Context
from looptree.frontends.python.conversions import (
    TOO_LARGE,
    constant,
    constant_int,
    from_python,
    integer,
    is_huge,
)
from looptree.frontends.python.either import cases_of, in_each_case, is_undecided
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.library import FUNCTIONS, is_true
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.source import MISSING, Source
from looptree.frontends.python.values import (
    BOOL,
    COMPLEX,
    FLOAT,
    NONE,
    Array,
    Items,
    Known,
    Maybe,
    Range,
    Scalar,
    Slice,
    Symbolic,
)
from looptree.ir import Value, i1

_REMEDIES: dict[type[ast.AST], str] = {
    ast.ListComp: "allocate an array and fill it in a loop",
    ast.GeneratorExp: "write it as a loop",
    ast.Dict: "use an array or a tuple",
    ast.Try: "test the condition with `if`, or catch the exception in the caller",
    ast.Global: "return the value, or store it in an array",
    ast.Nonlocal: "return the value, or store it in an array",
    ast.Import: "import it at the top of the module",
    ast.ImportFrom: "import it at the top of the module",
}
_UNARY = {ast.USub: operators.negative, ast.UAdd: operators.positive, ast.Invert: operators.invert}


class Function(Symbolic):
    """A method with its object, or a function defined inside the compiled one."""

    def __init__(self, name: str, call: Callable[[list[Symbolic], dict[str, Symbolic]], Symbolic]) -> None:
        self.name, self.call = name, call

    def __str__(self) -> str:
        return f"`{self.name}`"


class Expressions(ABC):
    def __init__(
        self, context: Context, source: Source, local_names: frozenset[str], outer: Expressions | None
    ) -> None:
        self.context, self.b, self.source = context, context.b, source
        self.variables: dict[str, Symbolic | None] = {}
        self._locals, self._outer = local_names, outer

    @abstractmethod
    def inline(self, function: FunctionType, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic: ...

    @abstractmethod
    def define(self, node: ast.FunctionDef | ast.Lambda) -> Function: ...

    def unsupported(self, node: ast.expr | ast.stmt) -> CompileError:
        what = "statement" if isinstance(node, ast.stmt) else "expression"
        remedy = _REMEDIES.get(type(node), "write it with loops, numbers and arrays, or move it out of the function")
        return error(f"this {what} (`{type(node).__name__}`) cannot be compiled", self.source.span(node), help=remedy)

    def evaluate_or_none(self, node: ast.expr) -> Symbolic:
        """The value, which may be None on some paths."""
        outer, self.b.span = self.b.span, self.source.span(node)
        value = self._evaluate(node)
        self.b.span = outer
        return value

    def evaluate(self, node: ast.expr) -> Symbolic:
        return self.present(self.evaluate_or_none(node))

    def present(self, value: Symbolic) -> Symbolic:
        return self._unwrapped(value, TypeError, "a value is None here") if isinstance(value, Maybe) else value

    def _unwrapped(self, maybe: Maybe, exception: type[Exception], text: str) -> Symbolic:
        value = maybe.value
        if type(value) is Scalar:
            return Scalar(self.b.require(maybe.is_present, value.value, exception, text), value.kind, value.imag)
        self.b.require(maybe.is_present, maybe.is_present, exception, text)
        return value

    def condition(self, node: ast.expr) -> Value:
        if isinstance(node, ast.BoolOp):
            # Only truth matters here, so the operands need no common type.
            parts = [lambda part=part: Scalar(self.condition(part), BOOL) for part in node.values]
            return is_true(self.b, self._short_circuit(parts, isinstance(node.op, ast.And)))
        return is_true(self.b, self.evaluate_or_none(node))

    def _evaluate(self, node: ast.expr) -> Symbolic:
        b = self.b
        match node:
            case ast.Constant(value):
                return from_python(b, value)
            case ast.Name(name):
                return self.name(name)
            case ast.Tuple(items) | ast.List(items):
                return Items(self._spread(items), tuple if isinstance(node, ast.Tuple) else list)
            case ast.BinOp():
                return self._chain(node)
            case ast.UnaryOp(ast.Not(), operand):
                return Scalar(b.negation(self.condition(operand)), BOOL)
            case ast.UnaryOp(operation, operand):
                x = self.evaluate(operand)
                if isinstance(x, Known) and is_huge(x):
                    return from_python(b, {ast.USub: -x.object, ast.Invert: ~x.object}.get(type(operation), x.object))
                return elementwise(b, partial(_UNARY[type(operation)], b), operands_of(b, [x]))
            case ast.BoolOp(operation, parts):
                return self._short_circuit(
                    [partial(self.evaluate_or_none, x) for x in parts], isinstance(operation, ast.And)
                )
            case ast.Compare(left, operations, rights):
                return self._comparisons(self.evaluate_or_none(left), operations, rights)
            case ast.IfExp(test, body, orelse):
                return merging.choose(
                    b, self.condition(test), *(partial(self.evaluate_or_none, x) for x in (body, orelse))
                )
            case ast.Attribute(owner, name):
                return self._attribute(self.evaluate(owner), name)
            case ast.Subscript(owner, key):
                return self.item(self.evaluate(owner), self.key(key))
            case ast.Slice(lower, upper, step):
                return Slice(*(self.evaluate_or_none(bound) if bound else NONE for bound in (lower, upper, step)))
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                return self.define(node)
        raise self.unsupported(node)

    def key(self, node: ast.expr) -> Symbolic:
        key = self.evaluate(node)
        return Items(map(self.present, key.items), key.type) if isinstance(key, Items) else key

    def _spread(self, nodes: Sequence[ast.expr]) -> list[Symbolic]:
        values: list[Symbolic] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.evaluate_or_none(node))
            elif isinstance(spread := self.evaluate(node.value), Items):
                values += spread.items
            else:
                raise self.b.error(f"`*` cannot spread {spread}", "spread a tuple, or write the items out")
        return values

    def name(self, name: str) -> Symbolic:
        if name not in self._locals and not name.startswith("."):
            return self._outer.name(name) if self._outer else self._global(name)
        value = self.variables.get(name)
        text = f"cannot access local variable '{name}' where it is not associated with a value"
        if value is None:
            raise self.b.error(f"`{name}` is read before it is assigned", "give it a value before the loop")
        if isinstance(value, Maybe) and not value.or_none:
            return self._unwrapped(value, UnboundLocalError, text)
        return value

    def _global(self, name: str) -> Symbolic:
        for place, look_up in enumerate(self.source.look_ups(name)):
            value = self.context.watch((self.source.function, name, place), look_up)
            if value is not MISSING:
                return self.context.adopt(value, name)
        raise self.b.error(f"`{name}` is not defined", "check the spelling and the imports")

    # Operators

    def _chain(self, node: ast.BinOp) -> Symbolic:
        """A long sum leans to the left, and is followed without recursion."""
        spine = [node]
        while isinstance(spine[-1].left, ast.BinOp):
            spine.append(spine[-1].left)
        value = self.evaluate(spine[-1].left)
        for step in reversed(spine):
            right = self.evaluate(step.right)
            self.b.span = self.source.span(step)
            value = self.binary(type(step.op), value, right)
        return value

    def binary(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        b = self.b
        if operation is ast.MatMult:
            return products.multiply(b, x, y)
        if (folded := _folded(operation, x, y)) is not None:
            return from_python(b, folded)
        if isinstance(x, Items) or isinstance(y, Items):
            if not isinstance(x, Array) and not isinstance(y, Array):
                return self._on_tuples(operation, x, y)
        elif isinstance(x, Scalar) and isinstance(y, Scalar) and y.kind == FLOAT.strong:
            if is_undecided(x, y) and any(case.number.kind == COMPLEX for case in cases_of(b, x)):
                return in_each_case(b, partial(self.binary, operation), x, y)
            if x.kind == COMPLEX:
                y = y.typed(FLOAT)  # A float64 is a Python float, so `complex` handles it itself.
        return ufuncs.operate(b, operation, operands_of(b, (_beside(b, x, y, operation), _beside(b, y, x, operation))))

    def _on_tuples(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        if operation is ast.Add and isinstance(x, Items) and isinstance(y, Items):
            return Items(x.items + y.items, list if x.type is list else tuple)
        items, count = (x, y) if isinstance(x, Items) else (y, x)
        if operation is ast.Mult and isinstance(items, Items):
            return Items(
                items.items * constant_int(self.b, count, "the number of repeats"),
                list if items.type is list else tuple,
            )
        raise self.b.error(f"this operator does not apply to {x} and {y}", "use arrays")

    def _short_circuit(self, parts: Sequence[Callable[[], Symbolic]], is_and: bool) -> Symbolic:
        first = parts[0]()
        if len(parts) == 1:
            return first
        rest = partial(self._short_circuit, parts[1:], is_and)
        if is_and:
            return merging.choose(self.b, is_true(self.b, first), rest, lambda: first)
        return merging.choose(
            self.b, is_true(self.b, first), lambda: first.value if isinstance(first, Maybe) else first, rest
        )

    def _comparisons(self, left: Symbolic, operations: Sequence[ast.cmpop], rights: Sequence[ast.expr]) -> Symbolic:
        right = self.evaluate_or_none(rights[0])
        first = self._compare(type(operations[0]), left, right)
        if len(rights) == 1:
            return first
        return self._short_circuit([lambda: first, partial(self._comparisons, right, operations[1:], rights[1:])], True)

    def _compare(self, operation: type[ast.cmpop], x: Symbolic, y: Symbolic) -> Symbolic:
        b = self.b
        if operation in (ast.Is, ast.IsNot):
            holds = self._identical(x, y)
        elif operation in (ast.In, ast.NotIn):
            holds = self._contains(self.present(y), x)
        elif operation in (ast.Eq, ast.NotEq) and (equal := self._equal_objects(x, y)):
            holds = equal
        else:
            return self.binary(operation, self.present(x), self.present(y))
        return Scalar(b.negation(holds) if operation in (ast.IsNot, ast.NotIn, ast.NotEq) else holds, BOOL)

    def _identical(self, x: Symbolic, y: Symbolic) -> Value:
        b = self.b
        if isinstance(x, Known):
            x, y = y, x
        if isinstance(x, Maybe) and y == NONE:
            return b.negation(x.is_present)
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
        for maybe, other in ((x, y), (y, x)):
            if isinstance(maybe, Maybe) and not isinstance(other, Maybe):
                return b.all(maybe.is_present, is_true(b, self._compare(ast.Eq, maybe.value, other)))
        if isinstance(x, Items) and isinstance(y, Items):
            if len(x.items) != len(y.items) or (x.type is list) != (y.type is list):
                return b.constant(0, i1)
            return b.all(*(is_true(b, self._compare(ast.Eq, p, q)) for p, q in zip(x.items, y.items, strict=True)))
        if any(isinstance(z, Known) and isinstance(z.object, numbers.Number) for z in (x, y)):
            return None
        if isinstance(x, Known) or isinstance(y, Known):
            return b.constant(isinstance(x, Known) and isinstance(y, Known) and bool(x.object == y.object), i1)
        return None

    def _contains(self, container: Symbolic, x: Symbolic) -> Value:
        b = self.b
        if isinstance(container, Items):
            return b.any(*(is_true(b, self._compare(ast.Eq, x, item)) for item in container.items))
        if isinstance(container, Array):
            return is_true(b, FUNCTIONS[np.any](b, self.binary(ast.Eq, container, self.present(x))))
        if isinstance(container, Range) and container.step == 1:
            at = integer(b, self.present(x), "what is looked for in a range")
            return b.all(b.test("sge", at, container.start), b.test("slt", at, container.stop))
        if all(isinstance(z, Known) and isinstance(z.object, str) for z in (container, x)):
            return b.constant(constant(b, x, "a string") in constant(b, container, "a string"), i1)
        raise b.error(f"`in` does not apply to {container}", "look in a tuple or an array")

    # Attributes, items and calls

    def _attribute(self, owner: Symbolic, name: str) -> Symbolic:
        b = self.b
        if isinstance(owner, Array | Scalar):
            if name in numpy_library.ATTRIBUTES:
                return self._library(f"`.{name}`", numpy_library.ATTRIBUTES[name], [owner], {})
            if name in numpy_library.METHODS:
                method = numpy_library.METHODS[name]
                return Function(name, lambda given, named: self._library(f"`.{name}`", method, [owner, *given], named))
            if name == "flat":
                return iteration.flat(b, owner)
        elif isinstance(owner, Items) and name in getattr(owner.type, "_fields", ()):
            return owner.items[int(owner.type._fields.index(name))]
        elif isinstance(owner, Known) and isinstance(owner.object, np.dtype | np.finfo | np.iinfo):
            if hasattr(owner.object, name):
                return from_python(b, getattr(owner.object, name))
        elif isinstance(owner, Known) and _is_stored(owner.object, name):
            value = self.context.watch((id(owner.object), name), partial(getattr, owner.object, name, MISSING))
            if value is not MISSING:
                return self.context.adopt(value, name)
        raise b.error(f"`.{name}` of {owner} is not supported", "check the spelling, or pass its value as an argument")

    def item(self, owner: Symbolic, key: Symbolic) -> Symbolic:
        b = self.b
        if isinstance(owner, Array):
            return indexing.read(b, indexing.locate(b, owner, key), key)
        if not isinstance(owner, Items):
            raise b.error(f"{owner} cannot be subscripted", "pass a NumPy array or a tuple")
        if isinstance(key, Slice):
            part = slice(*(constant(b, bound, "a slice of a tuple") for bound in key.bounds))
            return Items(owner.items[part], list if owner.type is list else tuple)
        return merging.item_at(b, owner, arrays.subscript(b, integer(b, key, "a subscript"), len(owner.items), 0))

    def _call(self, node: ast.Call) -> Symbolic:
        b, callee = self.b, self.evaluate(node.func)
        arguments = self._spread(node.args)
        if any(keyword.arg is None for keyword in node.keywords):
            raise b.error("`**` cannot be compiled", "name each argument")
        keywords = {str(keyword.arg): self.evaluate_or_none(keyword.value) for keyword in node.keywords}
        if isinstance(callee, Function):
            return callee.call(arguments, keywords)
        target = _plain(callee.object) if isinstance(callee, Known) else None
        if isinstance(callee, Known) and _converts_arguments(callee.object):
            remedy = "remove the signature or the decorator, and convert the arguments in the helper"
            raise b.error(f"Numba converts the arguments of {callee}, which is not done here", remedy)
        if isinstance(target, Hashable) and target in FUNCTIONS:
            return self._library(str(callee), FUNCTIONS[target], arguments, keywords)
        if callable(target) and hasattr(target, "_fields") and hasattr(target, "_make"):
            try:
                fields = target(*arguments, **keywords)
            except TypeError as problem:
                raise b.error(f"wrong arguments for {callee}", str(problem)) from None
            return Items((x if isinstance(x, Symbolic) else self.context.adopt(x, "default") for x in fields), target)
        if isinstance(target, FunctionType) and _package(target) not in ("numpy", "scipy", "numba", "random"):
            return self.inline(target, arguments, keywords)
        remedy = "call it outside the compiled function and pass the result in, or write it as a loop"
        raise b.error(f"{callee} cannot be called in compiled code", remedy)

    def _library(
        self, name: str, function: Callable[..., Symbolic], arguments: list[Symbolic], keywords: dict[str, Symbolic]
    ) -> Symbolic:
        if maybe := next((x for x in _optional(function, arguments, keywords) if isinstance(x, Maybe)), None):

            def call(known: Symbolic) -> Symbolic:
                named = {key: known if x is maybe else x for key, x in keywords.items()}
                return self._library(name, function, [known if x is maybe else x for x in arguments], named)

            return merging.choose(self.b, maybe.is_present, partial(call, maybe.value), partial(call, NONE))
        if is_undecided(*arguments) and self._is_of_numbers(name, function, arguments, keywords):
            return in_each_case(self.b, lambda *cases: self._library(name, function, [*cases], keywords), *arguments)
        given = [None if x == NONE else self.present(x) for x in arguments]
        named = {key: None if x == NONE else self.present(x) for key, x in keywords.items()}
        try:
            return function(self.b, *given, **named)
        except TypeError:
            try:
                inspect.signature(function).bind(self.b, *given, **named)
            except TypeError as problem:
                raise self.b.error(f"unsupported arguments for {name}: {problem}", "see docs/python.md") from None
            raise

    def _is_of_numbers(
        self, name: str, function: Callable[..., Symbolic], arguments: list[Symbolic], keywords: dict[str, Symbolic]
    ) -> bool:
        """Whether a call takes no array and gives a number."""
        if function is not FUNCTIONS[isinstance] and any(
            isinstance(x, Array | Items) for x in (*arguments, *keywords.values())
        ):
            return False
        with self.b.on_trial():
            usual: list[Symbolic] = [cases_of(self.b, x)[0].number for x in arguments]
            return isinstance(self._library(name, function, usual, keywords), Scalar)


def _optional(function: Callable[..., Symbolic], given: list[Symbolic], named: dict[str, Symbolic]) -> list[Symbolic]:
    """The arguments for which None has a meaning of its own."""
    if not any(isinstance(x, Maybe) for x in (*given, *named.values())):
        return []
    parameters = inspect.signature(function).parameters
    in_order = [p for p in parameters.values() if p.kind is not p.KEYWORD_ONLY][1:]
    pairs = [
        *zip(in_order, given, strict=False),
        *((parameters[key], named[key]) for key in named if key in parameters),
    ]
    return [x for parameter, x in pairs if parameter.default is None]


def _beside(b: Emitter, x: Symbolic, other: Symbolic, operation: Operation) -> Symbolic:
    """An int beyond 64 bits becomes a float, where that gives the same result with an integer."""
    if not (isinstance(x, Known) and is_huge(x) and isinstance(other, Scalar | Array) and other.kind.is_signed):
        return x
    if issubclass(operation, ast.cmpop):
        return from_python(b, math.inf if x.object > 0 else -math.inf)
    if operation is not ast.Div or x.object.bit_length() >= 1024 or float(x.object) != x.object:
        return x
    if isinstance(other, Scalar) and other.kind.weak:
        # Python rounds the exact quotient once, so the other int must be a double too.
        is_exact = b.all(b.compare("sle", other.value, 2**53), b.compare("sge", other.value, -(2**53)))
        b.require(is_exact, is_exact, OverflowError, TOO_LARGE)
    return from_python(b, float(x.object))


def _package(target: object) -> str:
    return str(getattr(target, "__module__", "")).partition(".")[0]


def _converts_arguments(target: Any) -> bool:
    """Whether it is one of Numba's ufuncs, or was compiled for given signatures."""
    is_wrapper = _package(type(target)) == "numba" and hasattr(target, "__wrapped__")
    return is_wrapper and not getattr(target, "_can_compile", False)


def _plain(target: Any) -> Any:
    """What a jitted function, ours or Numba's, stands for."""
    if _package(type(target)) in ("looptree", "numba") and hasattr(target, "__wrapped__"):
        return target.__wrapped__
    if _package(type(target)) == "numba" and isinstance(getattr(target, "name", None), str):
        return getattr(np, target.name, target)  # A type such as `numba.float32`.
    if _package(target) == "numba":
        return {"prange": range, "pndindex": np.ndindex}.get(getattr(target, "__name__", ""), target)
    return target


def _is_stored(owner: object, name: str) -> bool:
    """Whether the attribute is the same object each time that it is read, unlike a property or a method."""
    return isinstance(owner, ModuleType) or getattr(owner, name, MISSING) is inspect.getattr_static(owner, name, None)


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
