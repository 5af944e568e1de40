"""Translates function bodies. Helpers are inlined, so that the optimizer sees their loops in place."""

from __future__ import annotations

import ast
import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import Any

from looptree.diagnostics import CompileError
from looptree.frontends.python import jumps, liveness
from looptree.frontends.python.context import Context
from looptree.frontends.python.expressions import Function
from looptree.frontends.python.source import Source
from looptree.frontends.python.statements import Statements
from looptree.frontends.python.values import DEAD, NONE, Items, Symbolic

_Definition = ast.FunctionDef | ast.Lambda


def parameters_of(definition: _Definition) -> list[ast.arg]:
    """In the order of `inspect.signature`."""
    given = definition.args
    return [x for x in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg) if x]


class Frame(Statements):
    """One run of one function."""

    def __init__(self, context: Context, source: Source, definition: _Definition, outer: Frame | None = None) -> None:
        self._definition = definition
        self._body = (
            definition.body
            if isinstance(definition, ast.FunctionDef)
            else [ast.copy_location(ast.Return(definition.body), definition)]
        )
        names = frozenset(x.arg for x in parameters_of(definition)).union(*map(liveness.assigned, self._body))
        super().__init__(context, source, names if outer else source.locals, outer)
        nodes = [node for statement in self._body for node in ast.walk(statement)]
        self.reads = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
        self.captured = frozenset().union(*(liveness.read(node) for node in nodes if isinstance(node, _Definition)))
        if definition.args.kwarg:
            raise self.b.error("`**kwargs` is not supported", "name each parameter")

    def result(self, arguments: Sequence[Symbolic]) -> Symbolic:
        """Translate the body, given one value for each parameter."""
        calls = self.context.calls
        if self._definition in calls:
            raise self.b.error("a recursive call cannot be compiled", "use a loop, with an array as the stack")
        calls.append(self._definition)
        self.variables[jumps.RESULT] = DEAD
        for parameter, value in zip(parameters_of(self._definition), arguments, strict=True):
            self.bind(parameter.arg, value)
        self.run(jumps.lower(self._body, self._definition), frozenset([jumps.RESULT]))
        calls.pop()
        result = self.variables[jumps.RESULT]
        return NONE if result is None or result is DEAD or self.has_raised else result

    def inline(self, function: FunctionType, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        context = self.context

        def default(name: str) -> Symbolic:
            for attribute in ("__defaults__", "__kwdefaults__"):
                context.watch((function, attribute), partial(getattr, function, attribute))
            return context.adopt(signature.parameters[name].default, name)

        signature = inspect.signature(function, follow_wrapped=False)
        values = self._bound(function.__name__, signature, default, arguments, keywords)
        span = self.b.span
        try:
            source = context.source(function)
            return Frame(context, source, source.definition).result(values)
        except CompileError as problem:
            found = problem.diagnostic
            note = f"in `{function.__name__}`, called from {span}"
            raise CompileError(replace(found, span=found.span or span, notes=(*found.notes, note))) from None

    def define(self, node: _Definition) -> Function:
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            raise self.b.error("an inner function cannot have a decorator", "remove it; the function is inlined")
        given, kinds = node.args, inspect.Parameter
        positional = [*given.posonlyargs, *given.args]
        written = [
            *zip(positional[::-1], given.defaults[::-1], strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {x.arg: self.evaluate_or_none(value) for x, value in written if value}

        def kind(x: ast.arg) -> Any:
            if x in positional:
                return kinds.POSITIONAL_OR_KEYWORD
            return (
                kinds.VAR_POSITIONAL
                if x is given.vararg
                else kinds.VAR_KEYWORD
                if x is given.kwarg
                else kinds.KEYWORD_ONLY
            )

        signature = inspect.Signature(
            [kinds(x.arg, kind(x), default=defaults.get(x.arg, kinds.empty)) for x in parameters_of(node)]
        )
        name = getattr(node, "name", "lambda")

        def call(arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
            if self._definition not in self.context.calls:
                raise self.b.error(
                    f"`{name}` is called after the function around it has returned", "define it at the top level"
                )
            values = self._bound(name, signature, defaults.__getitem__, arguments, keywords)
            return Frame(self.context, self.source, node, self).result(values)

        return Function(name, call)

    def _bound(
        self,
        name: str,
        signature: inspect.Signature,
        default: Callable[[str], Symbolic],
        arguments: list[Symbolic],
        keywords: dict[str, Symbolic],
    ) -> list[Symbolic]:
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as problem:
            raise self.b.error(
                f"wrong arguments for `{name}`: {problem}", f"it takes {', '.join(signature.parameters)}"
            ) from None
        return [
            Items(given.get(key, ())) if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) else given.get(key) or default(key)
            for key, p in signature.parameters.items()
        ]
