"""Translates expressions."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from types import ModuleType

from looptree.diagnostics import CompileError, error
from looptree.dialects import arith, lt, scf
from looptree.frontends.python import arrays, merging
from looptree.frontends.python.conversions import convert, truth
from looptree.frontends.python.library import FUNCTIONS, number
from looptree.frontends.python.operators import Operators
from looptree.frontends.python.signature import scalar_kind
from looptree.frontends.python.source import MISSING, Source
from looptree.frontends.python.values import BOOL, INT, Array, Known, MaybeUnbound, Scalar, Symbolic, describe, literal
from looptree.ir import Block, Builder, Region, Value

Binding = tuple[Callable[[], object], object]
"""How to look up something that was compiled in, and what it was."""


class Expressions:
    def __init__(self, source: Source, b: Builder, fastmath: bool) -> None:
        self.source = source
        self.b = b
        self.ops = Operators(b, fastmath)
        self.variables: dict[str, Symbolic] = {}
        self.bindings: dict[Hashable, Binding] = {}

    def unsupported(self, node: ast.expr | ast.stmt) -> CompileError:
        what = "statement" if isinstance(node, ast.stmt) else "expression"
        return error(
            f"this {what} (`{type(node).__name__}`) cannot be compiled",
            self.source.span(node),
            help="write it with loops, numbers and array elements, or move it out of the function",
        )

    def evaluate(self, node: ast.expr) -> Symbolic:
        outer, self.b.span = self.b.span, self.source.span(node)
        value = self._evaluate(node)
        self.b.span = outer
        return value

    def number(self, node: ast.expr) -> Scalar:
        return number(self.b, self.evaluate(node))

    def condition(self, node: ast.expr) -> Value:
        if isinstance(node, ast.BoolOp):
            # Only truth matters here, so the operands need no common type.
            parts = [lambda part=part: Scalar(self.condition(part), BOOL) for part in node.values]
            return self._short_circuit(parts, isinstance(node.op, ast.And)).value
        return truth(self.b, self.number(node)).value

    def _evaluate(self, node: ast.expr) -> Symbolic:
        match node:
            case ast.Constant(value):
                return self._object(value)
            case ast.Name(name):
                return self._name(name)
            case ast.Tuple(items):
                return tuple(map(self.evaluate, items))
            case ast.BinOp(left, operation, right):
                return self.ops.binary(type(operation), self.number(left), self.number(right))
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BoolOp(operation, parts):
                return self._short_circuit(
                    [partial(self.number, part) for part in parts], isinstance(operation, ast.And)
                )
            case ast.Compare(left, operations, rights):
                return self._compare(self.number(left), operations, rights)
            case ast.IfExp(test, body, orelse):
                return self.choose(self.condition(test), partial(self.evaluate, body), partial(self.evaluate, orelse))
            case ast.Attribute(owner, name):
                return self._attribute(self.evaluate(owner), name)
            case ast.Subscript():
                return self.item(*self.subscripted(node))
            case ast.Call():
                return self._call(node)
        raise self.unsupported(node)

    def _object(self, value: object) -> Symbolic:
        if isinstance(value, tuple):
            return tuple(map(self._object, value))
        kind = scalar_kind(value)
        if kind is None:
            return Known(value)
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise error(f"{value} does not fit in 64 bits", self.b.span, help="write it as a float")
        return literal(self.b, value, kind)  # type: ignore[arg-type]

    def _outside(self, key: Hashable, look_up: Callable[[], object], name: str) -> Symbolic:
        value = look_up()
        if value is MISSING:
            raise error(f"`{name}` is not defined", self.b.span, help="check the spelling and the imports")
        self.bindings[key] = look_up, value
        return self._object(value)

    def _name(self, name: str) -> Symbolic:
        if name not in self.source.locals:
            return self._outside(name, partial(self.source.lookup, name), name)
        value = self.variables.get(name)
        if value is None:
            raise error(f"`{name}` is read before it is assigned", self.b.span, help="give it a value before the loop")
        if isinstance(value, MaybeUnbound):
            text = f"cannot access local variable '{name}' where it is not associated with a value"
            form = merging.form_of(value.value)
            parts = merging.flatten(self.b, value.value, form) or [value.is_bound]
            checked = [lt.require(self.b, value.is_bound, part, UnboundLocalError, text) for part in parts]
            return merging.rebuild(self.b, form, iter(checked))
        return value

    def _unary(self, node: ast.UnaryOp) -> Scalar:
        if isinstance(node.op, ast.Not):
            return Scalar(arith.negation(self.b, self.condition(node.operand)), BOOL)
        x = self.number(node.operand)
        x = convert(self.b, x, INT) if x.kind == BOOL else x
        if isinstance(node.op, ast.Invert):
            return self.ops.binary(ast.BitXor, x, literal(self.b, -1, x.kind))
        return self.ops.negative(x) if isinstance(node.op, ast.USub) else x

    def choose(self, condition: Value, then: Callable[[], Symbolic], otherwise: Callable[[], Symbolic]) -> Symbolic:
        """The value of whichever function `condition` picks."""
        blocks, values = (Block(), Block()), []
        for block, build in zip(blocks, (then, otherwise), strict=True):
            with self.b.at(block):
                values.append(build())
        form = merging.join(merging.form_of(values[0]), merging.form_of(values[1]), "this expression", self.b.span)
        for block, value in zip(blocks, values, strict=True):
            with self.b.at(block):
                self.b.create(scf.Yield, merging.flatten(self.b, value, form))
        branch = self.b.create(scf.If, (condition,), merging.types_of(form), regions=[Region([x]) for x in blocks])
        return merging.rebuild(self.b, form, iter(branch.results))

    def _short_circuit(self, parts: Sequence[Callable[[], Scalar]], is_and: bool) -> Scalar:
        first = parts[0]()
        if len(parts) == 1:
            return first
        branches: list[Callable[[], Symbolic]] = [partial(self._short_circuit, parts[1:], is_and), lambda: first]
        return number(self.b, self.choose(truth(self.b, first).value, *branches[:: 1 if is_and else -1]))

    def _compare(self, left: Scalar, operations: Sequence[ast.cmpop], rights: Sequence[ast.expr]) -> Scalar:
        right = self.number(rights[0])
        first = self.ops.compare(type(operations[0]), left, right)
        if len(rights) == 1:
            return first
        return self._short_circuit([lambda: first, partial(self._compare, right, operations[1:], rights[1:])], True)

    def _attribute(self, owner: Symbolic, name: str) -> Symbolic:
        match owner, name:
            case Array(), "shape":
                return tuple(Scalar(size, INT) for size in owner.shape)
            case Array(), "dtype":
                return Known(owner.dtype)
            case Known(ModuleType() as module), _:
                return self._outside((module, name), partial(getattr, module, name, MISSING), name)
        raise error(
            f"`.{name}` of {describe(owner)} is not supported", self.b.span, help="pass its value as an argument"
        )

    def subscripted(self, node: ast.Subscript) -> tuple[Symbolic, Symbolic]:
        """The container and its subscript. `A[i][j]` reads as `A[i, j]`."""
        if not isinstance(node.value, ast.Subscript):
            return self.evaluate(node.value), self.evaluate(node.slice)
        owner, first = self.subscripted(node.value)
        if not isinstance(owner, Array):
            return self.item(owner, first), self.evaluate(node.slice)
        parts = (first, self.evaluate(node.slice))
        return owner, tuple(item for part in parts for item in (part if isinstance(part, tuple) else (part,)))

    def item(self, owner: Symbolic, subscript: Symbolic) -> Symbolic:
        if isinstance(owner, Array):
            return arrays.load(self.b, owner, subscript)
        if not isinstance(owner, tuple):
            raise error(
                f"{describe(owner)} cannot be subscripted", self.b.span, help="pass a NumPy array as an argument"
            )
        position = arith.constant_of(arrays.integer(self.b, subscript, "a subscript"))
        if not isinstance(position, int) or not -len(owner) <= position < len(owner):
            raise error(
                f"a tuple of {len(owner)} needs a constant subscript in range", self.b.span, help="unpack it into names"
            )
        return owner[position]

    def _call(self, node: ast.Call) -> Symbolic:
        callee = self.evaluate(node.func)
        known = isinstance(callee, Known) and isinstance(callee.object, Hashable)
        translate = FUNCTIONS.get(callee.object) if known and isinstance(callee, Known) else None
        if translate is None:
            raise error(
                f"{describe(callee)} cannot be called in compiled code", self.b.span, help="write it out as a loop"
            )
        arguments = [self.evaluate(argument) for argument in node.args]
        keywords = {keyword.arg or "**": self.evaluate(keyword.value) for keyword in node.keywords}
        try:
            inspect.signature(translate).bind(self.ops, *arguments, **keywords)
        except TypeError as problem:
            raise error(f"unsupported arguments for {describe(callee)}", self.b.span, help=str(problem)) from None
        return translate(self.ops, *arguments, **keywords)
