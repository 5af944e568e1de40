"""Translates function bodies. Most helpers are inlined, so that the optimizer sees their loops in place."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from inspect import Parameter
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from looptree.diagnostics import CompileError
from looptree.frontends.python import comprehensions, jumps, liveness
from looptree.frontends.python.bindings import Entry, Field
from looptree.frontends.python.blockers import Blocked, Blockers
from looptree.frontends.python.callees import is_passable
from looptree.frontends.python.context import Context
from looptree.frontends.python.heap.schemas import Instance
from looptree.frontends.python.iteration import Generator
from looptree.frontends.python.names import Usage, place_of
from looptree.frontends.python.source import Source, is_ours, parameters_only
from looptree.frontends.python.values import DEAD, NONE, Function, Items, Keywords, Known, Symbolic, Unreachable
from looptree.ir import Block
from looptree.ir.records import replace

_Definition = ast.FunctionDef | ast.Lambda
_bodies: WeakKeyDictionary[_Definition, tuple[Sequence[ast.stmt], Usage]] = WeakKeyDictionary()


def parameters_of(definition: _Definition) -> list[ast.arg]:
    """In the order of `inspect.signature`."""
    given = definition.args
    return [x for x in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg) if x]


def _body_of(definition: _Definition) -> tuple[Sequence[ast.stmt], Usage]:
    names, body = [x.arg for x in parameters_of(definition)], definition.body
    statements = body if isinstance(body, list) else [ast.copy_location(ast.Return(body), definition)]
    if (usage := Usage(names, statements)).has_sugar:
        from looptree.frontends.python.sugar import without_sugar  # Few functions need it.

        usage = Usage(names, statements := without_sugar(statements, names))
    return statements, usage


class Frame(Blockers):
    """One run of one function."""

    is_always_inlined = False
    _outer: Frame | None

    def __init__(self, context: Context, source: Source, definition: _Definition, outer: Frame | None = None) -> None:
        if definition not in _bodies:
            _bodies[definition] = _body_of(definition)
        self.definition, (self.body, usage) = definition, _bodies[definition]
        super().__init__(context, source, usage, outer)
        self._ended_in: Block | None = None

    @property
    def yields(self) -> bool:
        return self.usage.yields

    def result(self, arguments: Sequence[Symbolic]) -> Symbolic:
        """Translate the body, given one value for each parameter."""
        b, given = self.b, {x.arg: value for x, value in zip(parameters_of(self.definition), arguments, strict=True)}
        if not self.usage.yields:
            return self._run(jumps.lower(self.body, self.definition), {}, given)
        key = self.source.function, place_of(self.definition), self._outer and b.site
        if b.facts.knows("resumable", b.site) or b.facts.knows("resumable", key):
            from looptree.frontends.python.suspension import suspended  # Few functions need it.

            return suspended(self, key, given)

        def drive(consumer: Function, may_stop: bool) -> None:
            if self._is_recursive:
                b.facts.learn(("resumable", key))
            if self._outer:
                self._outer.check_is_alive("this generator runs", "use `yield` in that function, or return a list")
            body = jumps.lower(jumps.yielding(self.body, may_stop), self.definition)
            self._run(body, {jumps.CONSUMER: consumer}, given)

        return Generator(b, drive, not self.source.is_ours)

    def check_is_alive(self, what: str, remedy: str) -> None:
        """Once it has returned, its variables can still be read further on in the same block."""
        is_in_reach = self._ended_in is not None and self.b.is_inside(self._ended_in) and not self.cells
        if self not in self.context.frames and not is_in_reach:
            raise self.b.error(f"{what} after the function around it has returned", remedy)
        if self._outer:
            self._outer.check_is_alive(what, remedy)

    def _run(self, body: Sequence[ast.stmt], hidden: dict[str, Symbolic], given: dict[str, Symbolic]) -> Symbolic:
        frames = self.context.frames
        cells = self.shared_cells
        self.variables = {jumps.RESULT: DEAD, **hidden, **{key: frames[-1].variables.get(key) for key in cells}}
        self.always_live = self.usage.captured.union(cells, self.cells.values())
        frames.append(self)
        try:
            with self.b.within(place_of(self.definition)):
                for name, value in given.items():
                    self.bind(name, value)
                self.run(body, frozenset([jumps.RESULT]))
            self._ended_in = self.b.block
        finally:
            frames.pop()
        if jumps.RESULT in self.blocked:
            raise Blocked
        if cells and not self.has_raised:
            frames[-1].variables.update((key, self.variables[key]) for key in cells)
        result = self.variables[jumps.RESULT]
        if self.has_raised:
            raise Unreachable
        return NONE if result is None or result is DEAD else result

    @property
    def is_generator(self) -> bool:
        return self.usage.yields or getattr(self.definition, "name", "") == comprehensions.ONE_ITEM

    @property
    def _is_recursive(self) -> bool:
        return not self.source.is_ours and any(frame.definition is self.definition for frame in self.context.frames)

    def _called(self, name: str, make: Callable[[], Frame], arguments: Sequence[Symbolic]) -> Symbolic:
        """Inline the function whose frames `make` gives, or call it."""
        facts, callees, frame = self.b.facts, self.context.callees, make()
        callee = frame.source.function, place_of(frame.definition), type(frame).__name__
        if frame.yields or frame.is_always_inlined:
            if frame._is_recursive and not frame.yields:
                raise self.b.error("this recursive call cannot be compiled", "remove the decorator")
            return frame.result(arguments)
        recurses = frame._is_recursive or getattr(frame.source.function, "is_recursive", False)
        if recurses and not facts.knows("recursive", callee):
            facts.learn(("recursive", callee), ("recursion",))
        is_recursive = facts.knows("recursive", callee)
        is_marked = frame._outer is None and getattr(frame.source.function, "is_apart", False)
        if is_recursive or is_marked:
            return self._apart(callee, name, make, arguments, is_recursive)
        if frame._outer or frame.source.is_ours:
            return frame.result(arguments)
        is_copied_too_often = facts.knows("apart", callee, bool(self.b.loop_depth))
        if is_copied_too_often and not facts.knows("inline", callee) and is_passable(arguments):
            try:
                return self._apart(callee, name, make, arguments, False)
            except CompileError:  # It needs to know more of its arguments than their types.
                facts.learn(("inline", callee))
        return callees.inlined(callee, arguments, partial(frame.result, arguments))

    def _apart(
        self, callee: Hashable, name: str, make: Callable[[], Frame], arguments: Sequence[Symbolic], is_recursive: bool
    ) -> Symbolic:
        """The cells that it can reach go in as more arguments, and come out as more results."""
        caller, outer = self.context.frames[-1], make()._outer
        lexical: set[str] = set()
        while outer:
            lexical.update(outer.cells.values())
            outer = outer._outer
        cells = [key for key in self.shared_cells if key in lexical or not is_passable(arguments)]
        cells = [key for key in dict.fromkeys(cells) if caller.variables.get(key) is not None]
        if cells and self.b.catches:
            remedy = "keep what changes in a list or an object"
            raise self.b.error(f"`{name}` recurses and has `nonlocal` variables, so `try` cannot hold it", remedy)

        def translate(given: Sequence[Symbolic]) -> Symbolic:
            saved = caller.variables
            caller.variables = (
                saved | dict.fromkeys(self.shared_cells, DEAD) | dict(zip(cells, given[len(arguments) :], strict=True))
            )
            try:
                return Items([make().result(given[: len(arguments)]), *(caller.variables[key] for key in cells)])
            finally:
                caller.variables = saved

        given = [*arguments, *(caller.variables[key] for key in cells)]
        is_closure = make()._outer is not None
        setting = self.b.facts.knows("stops") and self.context.stop_iteration()
        results = self.context.callees.call(
            callee,
            name,
            given,
            translate,
            is_recursive=is_recursive,
            is_brief=make().source.is_brief,
            is_closure=is_closure,
            setting=setting,
        )
        assert isinstance(results, Items)
        caller.variables.update(zip(cells, results.items[1:], strict=True))
        return results.items[0]

    def advanced(self, generator: Instance) -> Symbolic:
        """The next item in a tuple, or else None."""
        resume = vars(generator.schema.type)["_resumed_by_"]
        return self._called("generator", partial(resume, self), [generator])

    def inner_frame(self, definition: _Definition) -> Frame:
        return Frame(self.context, self.source, definition, self)

    def inline(
        self,
        function: FunctionType,
        arguments: list[Symbolic],
        keywords: dict[str, Symbolic],
        make_frame: Callable[[Context, Source, _Definition], Frame] | None = None,
    ) -> Symbolic:
        context = self.context

        def default(name: str) -> Symbolic:
            for attribute in () if is_ours(function) else ("__defaults__", "__kwdefaults__"):
                context.watch(Field(function, attribute))
            if not is_ours(function) and function.__kwdefaults__ and name in function.__kwdefaults__:
                context.watch(Entry(function.__kwdefaults__, name))
            return context.adopt(signature.parameters[name].default, name)

        signature = parameters_only(function)
        values = self._bound(function.__name__.strip("_"), signature, default, arguments, keywords)
        span = self.b.span
        if is_ours(function):
            source = context.source(function).seen_at(span)
            return self._called(function.__name__, partial(Frame, context, source, source.definition), values)
        try:
            source = context.source(function)
            return self._called(
                function.__name__, partial(make_frame or Frame, context, source, source.definition), values
            )
        except CompileError as problem:
            found = problem.diagnostic
            note = f"in `{function.__name__}`, called from {span}"
            raise CompileError(replace(found, span=found.span or span, notes=(*found.notes, note))) from None

    def value_of(self, node: ast.Lambda) -> Symbolic:
        """One that gets stored becomes a function of Python's, which lasts from one pass to the next."""
        site = (self.source.function, place_of(node)) if self._stands_alone(node) else None
        if site and self.b.facts.knows("real", site):
            return Known(self.context.function_for(self.source, node, site))
        made = self.define(node)
        made.site = site
        return made

    def define(self, node: _Definition) -> Function:
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            raise self.b.error("an inner function cannot have a decorator", "remove it; the function is inlined")
        given, name = node.args, getattr(node, "name", "lambda")
        positional = [*given.posonlyargs, *given.args]
        written = [
            *zip(positional[::-1], given.defaults[::-1], strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {x.arg: self.evaluate_or_none(value) for x, value in written if value}

        kind: dict[ast.arg | None, Any] = dict.fromkeys(positional, Parameter.POSITIONAL_OR_KEYWORD)
        kind |= {given.vararg: Parameter.VAR_POSITIONAL, given.kwarg: Parameter.VAR_KEYWORD}
        signature = inspect.Signature(
            [
                Parameter(x.arg, kind.get(x, Parameter.KEYWORD_ONLY), default=defaults.get(x.arg, Parameter.empty))
                for x in parameters_of(node)
            ]
        )

        def call(arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
            self.check_is_alive(f"`{name}` is called", "define it at the top level")
            values = self._bound(name, signature, defaults.__getitem__, arguments, keywords)
            return self._called(name, partial(self.inner_frame, node), values)

        return Function(name, call)

    def _stands_alone(self, node: ast.Lambda) -> bool:
        """Whether it needs nothing of the functions around it."""
        if node.args.defaults or node.args.kw_defaults or self.source.is_ours:
            return False
        names = liveness.read(node) - {x.arg for x in parameters_of(node)}
        return names.isdisjoint(self.source.function.__code__.co_freevars) and not any(map(self._place, names))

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
        rest: dict[Any, Callable[[Any], Symbolic]] = {Parameter.VAR_POSITIONAL: Items, Parameter.VAR_KEYWORD: Keywords}
        return [
            rest[p.kind](given.get(key, ())) if p.kind in rest else given.get(key) or default(key)
            for key, p in signature.parameters.items()
        ]
