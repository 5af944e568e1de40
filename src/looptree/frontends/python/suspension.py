"""Generators that are objects, as they are advanced in several places, stored, or recursive."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from copy import copy
from functools import cache, partial
from typing import Any

from looptree.dialects import arith
from looptree.frontends.python import liveness, resumption
from looptree.frontends.python.conversions import from_python, integer
from looptree.frontends.python.heap import fields
from looptree.frontends.python.heap.schemas import Instance, Schema
from looptree.frontends.python.liveness import Names
from looptree.frontends.python.objects import recipes
from looptree.frontends.python.resumption import MODE, RUNNING, START, STOPPED, Machine, Restore, Save, Steered
from looptree.frontends.python.values import BOOL, DEAD, NONE, Function, Known, Scalar, Symbolic, Unreachable
from looptree.ir import Value

_POSITION = "position"


def suspended(frame: Any, key: object, given: dict[str, Symbolic]) -> Instance:
    """The generator of a frame that has not started. All with one `key` have one class."""
    b = frame.b
    if frame.usage.cells:
        raise b.error("this generator needs state, so no inner function may assign its variables", "use an object")
    if key not in b.facts.classes:
        inner = (node for x in frame.body for node in ast.walk(x) if isinstance(node, ast.GeneratorExp))
        always_live = frame.usage.captured.union(*map(liveness.read, inner))
        try:
            machine = Machine(frame.body, frame.definition, frame.usage.locals, always_live)
        except resumption.Refused:
            raise b.error("this generator needs state, so `try` cannot hold a `yield`", "yield after it") from None
        base = recipes().iterators.Suspended
        members = {"__module__": base.__module__, "machine": machine, "is_users": not frame.source.is_ours}
        b.facts.classes[key] = type("generator", (base,), members)
    class_ = b.facts.classes[key]
    class_._resumed_by_ = partial(_resumed, frame, class_.machine)
    made = fields.new(b, Schema.at(b, class_))
    _save(frame, made, START, {name: given.get(name) for name in class_.machine.at_start})
    return fields.finish(b, made)


def _save(frame: Any, state: Instance, number: int, variables: dict[str, Symbolic | None]) -> None:
    if DEAD in variables.values():
        raise Unreachable
    fields.store(frame.b, state, _POSITION, from_python(frame.b, number))
    for name, value in {"": NONE, **variables}.items():
        fields.store(frame.b, state, f"{name} at yield {number}", value)


def _resumed(made_in: Any, machine: Machine, caller: Any) -> Any:
    """A new frame for one step."""
    if made_in._outer and made_in.context is not caller.context:  # This pass has yet to make it.
        caller.context.doubts.append(caller.b.error("this generator is used before it is made", "keep a list"))
        raise Unreachable
    if made_in._outer and made_in._outer not in caller.context.frames:
        raise caller.b.error("this generator outlives the function around it", "use `yield` in that function")
    frame = copy(made_in)
    frame.__class__, frame.machine = _stepping(made_in.__class__), machine
    frame.context, frame.b, frame._number = caller.context, caller.b, next(caller.context.frame_numbers)
    return frame


@cache
def _stepping(base: Any) -> type:
    class Step(base):  # type: ignore[misc]
        """It takes the generator, and gives its next item in a tuple, or else None."""

        machine: Machine
        yields = False

        def result(self, arguments: Sequence[Symbolic]) -> Any:
            b, (state,) = self.b, arguments
            assert isinstance(state, Instance)
            self._state, mode = state, fields.load(b, state, _POSITION)
            fields.store(b, state, _POSITION, from_python(b, STOPPED))  # So it stays if it ends or raises.
            steps = recipes().iterators
            hidden = {MODE: mode, resumption.FORGOTTEN: DEAD}
            hidden |= {
                name: Function(name, partial(self._apply, Known(step)))
                for name, step in ((resumption.RESUMED, steps.resumed), (resumption.ADVANCE, steps.advance))
            }
            return self._run(self.machine.body, hidden, {})

        def load(self, name: str) -> Any:
            if (value := super().load(name)) is DEAD and name != resumption.FORGOTTEN:
                raise Unreachable
            return value

        def _statement(self, node: ast.stmt, live: Names) -> None:
            if isinstance(node, Save):
                _save(self, self._state, node.number, {x.id: self.variables.get(x.id) for x in node.values})
            elif isinstance(node, Restore):
                if f" at yield {node.number}" not in self._state.schema.relied_on(self.b):
                    raise Unreachable
                for name in sorted(liveness.assigned(node)):
                    self.bind(name, fields.load(self.b, self._state, f"{name} at yield {node.number}"))
            else:
                super()._statement(node, live)

        def _evaluate(self, node: ast.expr) -> Any:
            return Scalar(self._steered(node), BOOL) if isinstance(node, Steered) else super()._evaluate(node)

        def _steered(self, node: Steered) -> Value:
            """No `yield` behind a test that is surely false is ever reached."""
            b, mode, tests = self.b, integer(self.b, self.load(MODE), "the mode"), []

            def test() -> Symbolic:
                tests.append(self.condition(node.test))
                return Scalar(tests[0], BOOL)

            is_inside = b.all(b.test("sge", mode, node.numbers.start), b.test("slt", mode, node.numbers.stop))
            holds: Value = self.truth(self.choose(b.test("eq", mode, RUNNING), test, lambda: Scalar(is_inside, BOOL)))
            known = arith.constant_of(tests[0]) if tests else None
            return holds if known is None or (known and node.is_loop) else b.all() if known else b.any()

    return Step
