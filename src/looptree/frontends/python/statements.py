"""Translates statements, and whole functions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from looptree.diagnostics import Diagnostic, error
from looptree.dialects import arith, builtin, func, lt, memref, scf
from looptree.frontends.python import arrays, liveness, merging
from looptree.frontends.python.expressions import Binding, Expressions
from looptree.frontends.python.library import number
from looptree.frontends.python.signature import ArrayParameter, SameAs, Signature, Unsupported
from looptree.frontends.python.source import Source
from looptree.frontends.python.values import INT, Array, Kind, Known, Scalar, Symbolic, describe, literal
from looptree.ir import Block, Builder, FunctionType, Region, Rewriter, UnitAttr, Value, i64

_Forms = dict[str, merging.Form]


@dataclass(frozen=True)
class Translation:
    module: builtin.Module
    function: func.Func
    passed: tuple[tuple[int, bool], ...] | None
    """For each parameter of the IR: the argument's position, and whether it is transposed.

    None when some argument does not go straight through (a tuple, a complex value, a global array).
    """
    returned: merging.Form
    bindings: tuple[Binding, ...]
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def plain_result(self) -> bool:
        """Whether the function returns None or one Python bool, int or float."""
        return self.returned == Known(None) or (isinstance(self.returned, Kind) and self.returned.weak)

    def arguments(self, args: Sequence[Any]) -> list[Any]:
        """The IR function's arguments: plain numbers, and arrays whose items have the memref's size."""
        flat = []
        for position, transposed in self.passed or ():
            value = args[position].T if transposed else args[position]
            if type(value) is int and not -(2**63) <= value < 2**63:
                raise OverflowError(f"the argument {value} does not fit in 64 bits")
            flat.append(value.item() if isinstance(value, np.generic) else value)
        return flat

    def result(self, flat: Sequence[Any], args: Sequence[Any] = ()) -> Any:
        """What the call returns. With `args`, a returned argument is always the very object."""
        return merging.to_python(self.returned, iter(flat))


def translate(source: Source, signature: Signature, *, fastmath: bool) -> Translation:
    definition, module = source.definition, builtin.Module.empty()
    b = Builder(module.body, source.span(definition))
    if definition.args.vararg or definition.args.kwarg:
        raise error("`*args` and `**kwargs` are not supported", b.span, help="name each parameter")
    passed = {n: p for n, p in enumerate(signature) if isinstance(p, Kind | ArrayParameter)}
    function = func.define(b, "kernel", [parameter.type for parameter in passed.values()])
    function.attributes[lt.FALLIBLE] = UnitAttr()
    b.place = function.body.entry
    translator = _Statements(source, b, fastmath)
    names = [*definition.args.posonlyargs, *definition.args.args, *definition.args.kwonlyargs]
    translator.bind_parameters(names, signature, iter(function.body.entry.arguments))

    *body, last = definition.body
    final = last.value if isinstance(last, ast.Return) else None
    translator.run(
        body if isinstance(last, ast.Return) else definition.body,
        liveness.live_before([last], set()) if final else set(),
    )
    value = translator.evaluate(final) if final else Known(None)
    returned = merging.form_of(value)
    results = b.create(func.Return, merging.flatten(b, value, returned)).operands
    function.attributes["function_type"] = FunctionType(function.function_type.inputs, tuple(v.type for v in results))
    _free_local_arrays(function)
    order = tuple((n, isinstance(p, ArrayParameter) and p.transposed) for n, p in passed.items())
    return Translation(module, function, order, returned, tuple(translator.bindings.values()))


def _free_local_arrays(function: func.Func) -> None:
    """Free each array after its last use. One that flows through a variable lives until the call ends."""
    for op in list(function.walk()):
        if isinstance(op, memref.Alloc) and all(isinstance(u, memref.Load | memref.Store) for u in op.result.users):
            assert op.parent is not None
            last: Any = op
            for user in op.result.users:
                holder = user.ancestor_in(op.parent)
                last = holder if last.is_before(holder) else last
            Rewriter().insert(memref.Dealloc(op.results, span=op.span), after=last)


class _Statements(Expressions):
    def bind_parameters(self, names: Sequence[ast.arg], signature: Signature, values: Iterator[Value]) -> None:
        for name, parameter in zip(names, signature, strict=True):
            value: Symbolic
            match parameter:
                case Unsupported(description):
                    remedy = "pass numbers, and NumPy arrays of float32, float64, int32 or int64"
                    raise error(f"`{name.arg}` is {description}", self.source.span(name), help=remedy)
                case SameAs(position):
                    value = self.variables[names[position].arg]
                case ArrayParameter():
                    value = Array.of(self.b, next(values), parameter.dtype, parameter.transposed, parameter.writeable)
                case Kind():
                    value = Scalar(next(values), parameter)
                case _:
                    value = Known(None)
            self._bind(name.arg, value)

    def _bind(self, name: str, value: Symbolic) -> None:
        self.variables[name] = value
        if isinstance(value, Scalar | Array):
            named = value.value if isinstance(value, Scalar) else value.memref
            named.hint = named.hint or name

    def run(self, statements: Sequence[ast.stmt], live: set[str]) -> None:
        """Translate statements after which the variables `live` may be read."""
        live_after = [live]
        for statement in reversed(statements[1:]):
            live_after.append(liveness.live_before([statement], live_after[-1]))
        for statement in statements:
            outer, self.b.span = self.b.span, self.source.span(statement)
            self._statement(statement, live_after.pop())
            self.b.span = outer

    def _statement(self, node: ast.stmt, live: set[str]) -> None:
        match node:
            case ast.Assign(targets, expression):
                value = self.evaluate(expression)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, expression):
                if expression is not None:
                    self._assign(target, self.evaluate(expression))
            case ast.AugAssign(ast.Name() as target, operation, expression):
                self._assign(target, self.ops.binary(type(operation), self.number(target), self.number(expression)))
            case ast.AugAssign(ast.Subscript() as target, operation, expression):
                owner, subscript = self.subscripted(target)
                old = number(self.b, self.item(owner, subscript))
                self._store(owner, subscript, self.ops.binary(type(operation), old, self.number(expression)))
            case ast.If():
                self._if(node, live)
            case ast.For(orelse=[]):
                self._for(node, live)
            case ast.While(orelse=[]):
                self._while(node, live)
            case ast.Expr(expression):
                self.evaluate(expression)
            case ast.Return():
                raise error(
                    "`return` must be the function's last statement",
                    self.b.span,
                    help="set a variable, and return it at the end",
                )
            case ast.Pass():
                pass
            case _:
                raise self.unsupported(node)

    def _assign(self, target: ast.expr, value: Symbolic) -> None:
        match target:
            case ast.Name(name):
                self._bind(name, value)
            case ast.Subscript():
                self._store(*self.subscripted(target), value)
            case ast.Tuple(items) | ast.List(items):
                if not isinstance(value, tuple) or len(value) != len(items):
                    raise error(
                        f"cannot unpack {describe(value)} into {len(items)} names",
                        self.b.span,
                        help="give one name per item",
                    )
                for item, part in zip(items, value, strict=True):
                    self._assign(item, part)
            case _:
                raise self.unsupported(target)

    def _store(self, owner: Symbolic, subscript: Symbolic, value: Symbolic) -> None:
        if not isinstance(owner, Array):
            raise error(f"cannot assign into {describe(owner)}", self.b.span, help="pass a NumPy array as an argument")
        arrays.store(self.b, owner, subscript, number(self.b, value))

    def _forms(self, names: Sequence[str]) -> _Forms:
        return {name: merging.form_of(self.variables.get(name)) for name in names}

    def _joined(self, a: _Forms, b: _Forms) -> _Forms:
        return {name: merging.join(a[name], b[name], f"`{name}`", self.b.span) for name in a}

    def _flatten(self, forms: _Forms) -> list[Value]:
        return [v for name, form in forms.items() for v in merging.flatten(self.b, self.variables.get(name), form)]

    def _adopt(self, forms: _Forms, values: Sequence[Value]) -> None:
        remaining = iter(values)
        for name, form in forms.items():
            if form is not None:
                self._bind(name, merging.rebuild(self.b, form, remaining))

    def _if(self, node: ast.If, live: set[str]) -> None:
        condition = self.condition(node.test)
        names = sorted(liveness.assigned(node) & live)
        before, blocks, scopes, forms = self.variables, (Block(), Block()), [], []
        for block, statements in zip(blocks, (node.body, node.orelse), strict=True):
            self.variables = dict(before)
            with self.b.at(block):
                self.run(statements, live)
            scopes.append(self.variables)
            forms.append(self._forms(names))
        joined = self._joined(*forms)
        for block, self.variables in zip(blocks, scopes, strict=True):
            with self.b.at(block):
                self.b.create(scf.Yield, self._flatten(joined))
        self.variables = before
        types = [value.type for value in blocks[0].terminator.operands]
        self._adopt(joined, self.b.create(scf.If, (condition,), types, regions=[Region([x]) for x in blocks]).results)

    def _loop(
        self, node: ast.For | ast.While, live: set[str], build: Callable[[_Forms, Callable[[], list[Value]]], Any]
    ) -> None:
        """Translate a loop again and again, until the types of its carried variables stop widening."""
        head = liveness.live_at_head(node, live)
        names = sorted(liveness.assigned(node) & head)
        before = self.variables
        forms = self._forms(names)
        seen = forms

        def body() -> list[Value]:
            nonlocal seen
            self.run(node.body, head)
            seen = self._joined(forms, self._forms(names))
            return self._flatten(forms) if seen == forms else []

        while True:
            self.variables = dict(before)
            loop = build(forms, body)
            if seen == forms:
                break
            Rewriter().erase(loop)
            forms = seen
        self.variables = before
        self._adopt(forms, loop.results)

    def _while(self, node: ast.While, live: set[str]) -> None:
        def build(forms: _Forms, body: Callable[[], list[Value]]) -> scf.While:
            def test(values: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
                self._adopt(forms, values)
                return self.condition(node.test), values

            def step(values: Sequence[Value]) -> list[Value]:
                self._adopt(forms, values)
                return body()

            return scf.while_(self.b, self._flatten(forms), test, step)

        self._loop(node, live, build)

    def _for(self, node: ast.For, live: set[str]) -> None:
        bounds, element = self._range(node.iter)

        def build(forms: _Forms, body: Callable[[], list[Value]]) -> scf.For:
            def step(counter: Value, values: Sequence[Value]) -> list[Value]:
                self._adopt(forms, values)
                self._assign(node.target, Scalar(element(counter), INT))
                counter.hint = node.target.id if isinstance(node.target, ast.Name) else None
                return body()

            return scf.for_(self.b, bounds, self._flatten(forms), step)

        self._loop(node, live, build)

    def _range(self, node: ast.expr) -> tuple[tuple[Value, Value, Value], Callable[[Value], Value]]:
        """The bounds of an upward loop, and how its counter gives the range's element."""
        b = self.b
        is_range = isinstance(node, ast.Call) and self.evaluate(node.func) == Known(range)
        if not is_range or not isinstance(node, ast.Call) or node.keywords or not 1 <= len(node.args) <= 3:
            raise error("only `range(...)` can be iterated", self.source.span(node), help="loop over the indices")
        given = [arrays.integer(b, self.evaluate(argument), "an argument of `range`") for argument in node.args]
        zero, one = arith.constant(b, 0, i64), arith.constant(b, 1, i64)
        start, stop, step = (zero, given[0], one) if len(given) == 1 else (*given, one)[:3]
        known = arith.constant_of(step)
        if known == 1:
            return (start, stop, step), lambda counter: counter

        def checked(operation: type[ast.operator], x: Value, y: Value) -> Value:
            return self.ops.binary(operation, Scalar(x, INT), Scalar(y, INT)).value

        if known:
            distance = checked(ast.Sub, *((stop, start) if known > 0 else (start, stop)))
            checked(ast.Add, distance, stride := literal(b, abs(known), INT).value)  # The counter cannot wrap.
            return (zero, distance, stride), lambda counter: b.value(
                arith.AddI if known > 0 else arith.SubI, (start, counter)
            )
        step = lt.require(b, arith.compare(b, "ne", step, 0), step, ValueError, "range() arg 3 must not be zero")
        count = checked(ast.Sub, zero, checked(ast.FloorDiv, checked(ast.Sub, start, stop), step))
        return (zero, count, one), lambda counter: b.value(arith.AddI, (start, b.value(arith.MulI, (counter, step))))
