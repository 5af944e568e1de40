"""Translates `raise`, and the failing side of `assert`.

A check has two integers for details. They carry the arguments of its exception, or else the address of those.
"""

from __future__ import annotations

import ast
import struct
from abc import ABC
from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace

from looptree.backend.entry import Outputs, Raisable
from looptree.diagnostics import CompileError
from looptree.dialects import arith, lt
from looptree.frontends.python import delegation
from looptree.frontends.python.assignments import Assignments
from looptree.frontends.python.forms import Form, flatten, form_of
from looptree.frontends.python.heap import fields, ops
from looptree.frontends.python.heap.exchange import Exchange
from looptree.frontends.python.heap.schemas import Schema
from looptree.frontends.python.texts import Text, formatted, may_change
from looptree.frontends.python.values import INT, Items, Known, Maybe, Scalar, Symbolic
from looptree.ir import FloatType, StringAttr, Value, f64, i1, i64
from looptree.ir.records import record

_MOST_DETAILS = 2
_STOPPED = "StopIteration was raised inside `map`, `filter` or a generator's `try`; give `next` a default"


@record
class _FromDetails:
    kind: type[BaseException]
    arguments: Form
    are_floats: tuple[bool, ...]

    def made(self, details: Sequence[int], outputs: Outputs) -> BaseException:
        codes = "".join("d" if is_float else "q" for is_float in self.are_floats)
        parts = struct.unpack_from(codes, struct.pack("2q", *details))
        return self.kind(*self.arguments.to_python(iter(parts), Exchange()))


@record
class _FromMemory:
    kind: type[BaseException]
    holder: Form

    def made(self, details: Sequence[int], outputs: Outputs) -> BaseException:
        return self.kind(*Exchange().read(self.holder, details, outputs).value)


def _is_one_message(call: ast.Call) -> bool:
    match call:
        case ast.Call(_, [] | [ast.Constant(str()) | ast.JoinedStr()], []):
            return True
    return False


def _width(values: Sequence[Symbolic]) -> int:
    """How many details they would take."""
    given = Items(values)
    return _MOST_DETAILS + 1 if may_change(given) else len(form_of(given).types)


class Failures(Assignments, ABC):
    has_raised = False  # Whether the path being translated has surely ended.

    def _is_at_hand(self, node: ast.AST | None) -> bool:
        """Whether it can be evaluated ahead of its test, as that does nothing and cannot fail."""
        if not isinstance(node, ast.Name):
            return node is None or isinstance(node, ast.Constant)
        place = self._place(node.id)
        value = place[0].variables.get(place[1]) if place else None
        return not isinstance(value, Maybe) or value.or_none

    def _is_plain_exception(self, node: ast.expr | None) -> bool:
        return all(map(self._is_at_hand, [*node.args, *node.keywords] if isinstance(node, ast.Call) else [node]))

    def _raise(self, node: ast.Raise, unless: Value) -> None:
        made = node.exc
        if node.cause and not isinstance(node.cause, ast.Name | ast.Constant):
            raise self.b.error("this cause of an exception cannot be compiled", "leave out the `from`")
        named = self.evaluate(made.func if isinstance(made, ast.Call) else made) if made else None
        kind = named.object if isinstance(named, Known) else None
        if not isinstance(kind, type) or not issubclass(kind, BaseException):
            raise self.b.error("this `raise` cannot be compiled", 'write it as `raise SomeError("message")`')
        if issubclass(kind, StopIteration) and (outcome := self._stop_iteration()) is not StopIteration:
            self._require(unless, outcome, "generator raised StopIteration" if outcome is RuntimeError else _STOPPED)
        elif isinstance(made, ast.Call) and not _is_one_message(made) and not delegation.takes_a_message(kind):
            arguments, keywords = self.spread(made.args), {str(x.arg): self.evaluate(x.value) for x in made.keywords}
            self._require(unless, delegation.prepare_exception(self.b, unless, kind, arguments, {**keywords}))
        else:
            self._fail(unless, kind, made.args if isinstance(made, ast.Call) else [])

    def _stop_iteration(self) -> type[BaseException]:
        if self.context.callees.is_inside_one and not self.b.facts.knows("stops"):
            self.b.facts.learn(("stops",))  # Each helper then gets a version for each outcome.
        return self.context.stop_iteration()

    def _fail(self, unless: Value, kind: type[BaseException], nodes: Sequence[ast.expr]) -> None:
        b = self.b
        if arith.constant_of(unless):
            return
        given = [*map(self._argument, nodes)]
        match given:
            case [] | [Known(str())]:
                words = "".join(x.object for x in given if isinstance(x, Known))
                self._require(unless, kind, words.replace("{", "{{").replace("}", "}}"))
            case _ if _width(given) <= _MOST_DETAILS:
                parts = flatten(b, Items(given), form := form_of(Items(given)))
                maker = _FromDetails(kind, form, tuple(isinstance(x.type, FloatType) for x in parts))
                self._require(unless, maker, ", ".join(map(ast.unparse, nodes)), [*map(self._detail, parts)])
            case _ if any(b.is_inside(x.body) and x.swallows(kind) for x in self.context.attempts):
                self._require(unless, kind)
            case _:
                b.branch(unless, tuple, partial(self._fail_with, kind, Items(given)))
                self.has_raised = arith.constant_of(unless) is not None

    def _fail_with(self, kind: type[BaseException], arguments: Items) -> Sequence[Value]:
        b = self.b
        holder = fields.holding(b, Schema(SimpleNamespace), arguments)
        maker, address = _FromMemory(kind, form_of(holder)), b.value(ops.Address, (holder.value,), i64)
        if b.catches:  # The holder is gone by the time that a handler raises this again.
            made = delegation.prepare_made(b, kind, lambda at: maker.made([at], Outputs()), Scalar(address, INT))
            self._require(b.any(), made)
        else:
            self._require(b.any(), maker, "", [address])
        return ()

    def _argument(self, node: ast.expr) -> Symbolic:
        """What cannot be shown appears as it is written. So does what would keep a loop from being optimized."""
        if not isinstance(node, ast.JoinedStr):
            value = self._shown(node)
            is_too_wide = isinstance(value, Text) and self.b.loop_depth and _width([value]) > _MOST_DETAILS
            return Known(f"{{{ast.unparse(node)}}}") if value is None or is_too_wide else value
        parts: list[Symbolic] = []
        for part in node.values:
            value = self._shown(part)
            if value is None or (self.b.loop_depth and _width([*parts, value]) > _MOST_DETAILS):
                value = Known(f"{{{ast.unparse(getattr(part, 'value', part))}}}")
            parts.append(value)
        return formatted(self.b, "{}" * len(parts), parts)

    def _shown(self, node: ast.expr) -> Symbolic | None:
        variables, span = self.variables, self.b.span
        try:
            value = self.evaluate_or_none(node)
        except CompileError:
            self.variables, self.b.span = variables, span
            return None
        return None if (isinstance(value, Text) and may_change(value)) or not form_of(value).has_object else value

    def _detail(self, part: Value) -> Value:
        b = self.b
        if not isinstance(part.type, FloatType):
            return arith.resize(b, part, i64)
        return b.value(arith.Bitcast, (part if part.type is f64 else b.value(arith.ExtF, (part,), f64),), i64)

    def _require(self, unless: Value, exception: Raisable, text: str = "", details: Sequence[Value] = ()) -> None:
        known = arith.constant_of(unless)
        if not known:
            text = text.encode(errors="backslashreplace").decode()
            name = CompileError.__name__ if exception is CompileError else self.context.exception_name(exception)
            self.b.value(lt.Require, (unless, unless, *details), i1, {"message": StringAttr(f"{name}:{text}")})
            self.has_raised |= known is not None
