"""What the names of one function stand for at the point being translated."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from looptree.dialects import arith
from looptree.frontends.python import merging
from looptree.frontends.python.bindings import MISSING, Entry, Field
from looptree.frontends.python.context import Context
from looptree.frontends.python.emptiness import OrEmpty
from looptree.frontends.python.heap.schemas import Reference
from looptree.frontends.python.jumps import RESULT
from looptree.frontends.python.names import Usage
from looptree.frontends.python.source import Source
from looptree.frontends.python.values import BOOL, Items, Known, Maybe, OneOf, Scalar, Symbolic
from looptree.ir import Block, Value


class Scope:
    """A variable that an inner function changes is a cell: it travels with `variables` through every call."""

    def __init__(self, context: Context, source: Source, usage: Usage, outer: Scope | None) -> None:
        self.context, self.b, self.source, self.usage = context, context.b, source, usage
        self.variables: dict[str, Symbolic | None] = {}
        self._number = next(context.frame_numbers)
        self.cells = {name: self.cell_key(name) for name in usage.cells}
        self._outer = outer

    def cell_key(self, name: str) -> str:
        return f".{name}:{self._number}"

    def _place(self, name: str) -> tuple[Scope, str] | None:
        """Whose variables hold a name, and under what key. Neither does a global."""
        scope: Scope | None = self
        while scope and name not in scope.usage.locals and not name.startswith("."):
            scope = scope._outer
        if scope is None:
            return None
        return (self, scope.cells[name]) if name in scope.cells else (scope, name)

    def store(self, name: str, value: Symbolic | None) -> None:
        place = self._place(name)
        if place is None or place[0] is not self:
            remedy = "return the value, or store it in an array"
            raise self.b.error(f"`{name}` belongs outside this function, and cannot be changed here", remedy)
        self.variables[place[1]] = value

    def load(self, name: str) -> Symbolic:
        if (place := self._place(name)) is None:
            return self._global(name)
        value = place[0].variables.get(place[1])
        if value is None:
            raise self.b.error(f"`{name}` is read before it is assigned", "give it a value before the loop")
        if isinstance(value, Maybe) and not value.or_none:
            text = f"cannot access local variable '{name}' where it is not associated with a value"
            return self.unwrapped(value, UnboundLocalError, text)
        return value

    def _global(self, name: str) -> Symbolic:
        for place in self.source.look_ups(name):
            value = self.look_up(place)
            if value is not MISSING:
                return self.context.adopt(value, name)
        raise self.b.error(f"`{name}` is not defined", "check the spelling and the imports")

    def look_up(self, place: Entry | Field) -> object:
        """Each call checks that what users can rebind is as it was."""
        return place() if self.source.is_ours else self.context.watch(place)

    @property
    def shared_cells(self) -> list[str]:
        """The keys of the cells that a call may change."""
        return [key for frame in self.context.frames for key in frame.cells.values()]

    def note_variables(self) -> None:
        """For the handlers of the open `try` statements, which see them as they are when a check fails."""
        for attempt in self.context.attempts:
            attempt.note(self.b)

    def may_assign(self, node: ast.AST) -> bool:
        """Whether evaluating an expression may change a variable."""
        if not (self.usage.assigns_in_expressions or self.shared_cells):
            return False
        kinds = (ast.NamedExpr, ast.Call) if self.shared_cells else ast.NamedExpr
        return any(isinstance(inner, kinds) for inner in ast.walk(node))

    def each_option(self, value: OneOf, function: Callable[[Known], Symbolic], start: int = 0) -> Symbolic:
        """`function` of whichever string or member the value is."""
        here = partial(function, value.options[start])
        if start == len(value.options) - 1:
            return here()
        rest = partial(self.each_option, value, function, start + 1)
        return self.choose(self.b.compare("eq", value.tag, start), here, rest)

    def present(self, value: Symbolic) -> Symbolic:
        value = self.not_none(value)
        return value.settled(self.b) if isinstance(value, OrEmpty) else value

    def not_none(self, value: Symbolic) -> Symbolic:
        return self.unwrapped(value, TypeError, "a value is None here") if isinstance(value, Maybe) else value

    def with_attributes(self, value: Symbolic) -> Symbolic:
        return (
            self.unwrapped(value, AttributeError, "None has no such attribute") if isinstance(value, Maybe) else value
        )

    def if_present(self, maybe: Maybe, test: Callable[[Symbolic], Value]) -> Value:
        """Whether it is not None, and passes the test."""
        if isinstance(maybe.value, Scalar | Known):
            return self.b.all(maybe.is_present, test(maybe.value))
        false = Scalar(self.b.any(), BOOL)
        found = self.choose(maybe.is_present, lambda: Scalar(test(self.present(maybe)), BOOL), lambda: false)
        assert isinstance(found, Scalar)
        return found.value

    def unwrapped(self, maybe: Maybe, exception: type[Exception], text: str) -> Symbolic:
        def checked(value: Symbolic) -> Symbolic:
            """No object is read ahead of the check."""
            if isinstance(value, Reference):
                return type(value)(self.b.require(maybe.is_present, value.value, exception, text), value.schema)
            if isinstance(value, Maybe):
                return Maybe(checked(value.value), value.is_present, value.or_none)
            return Items(map(checked, value.items), value.type, value.sites) if isinstance(value, Items) else value

        value = maybe.value
        if type(value) is Scalar:
            return Scalar(self.b.require(maybe.is_present, value.value, exception, text), value.kind, value.imag)
        if not isinstance(value, Reference):
            self.b.require(maybe.is_present, maybe.is_present, exception, text)
        return checked(value)

    def choose(self, condition: Value, then: Callable[[], Symbolic], otherwise: Callable[[], Symbolic]) -> Symbolic:
        """The value of one of two expressions, which may assign variables."""
        known = arith.constant_of(condition)
        if known is not None:
            return then() if known else otherwise()
        before, blocks, values, scopes = self.variables, (Block(), Block()), [], []
        for block, build in zip(blocks, (then, otherwise), strict=True):
            self.variables = dict(before)
            with self.b.at(block):
                values.append(merging.value_or_dead(build))
            scopes.append(self.variables)
        self.variables = before
        names = sorted({name for scope in scopes for name, value in scope.items() if value is not before.get(name)})
        pairs = [(described(name), scopes[0].get(name), scopes[1].get(name)) for name in names]
        *merged, value = merging.merge(self.b, condition, blocks, [*pairs, ("this expression", values[0], values[1])])
        self.variables.update(zip(names, merged, strict=True))
        return merging.alive(value)


def described(key: str) -> str:
    return "the result" if key == RESULT or key.startswith(f".{RESULT}:") else f"`{key.lstrip('.').partition(':')[0]}`"
