"""Translates `raise`, and the failing side of `assert`."""

from __future__ import annotations

import ast
from abc import ABC

from looptree.dialects import arith, lt
from looptree.frontends.python import (
    delegation,
)
from looptree.frontends.python.assignments import Assignments
from looptree.frontends.python.conversions import cast
from looptree.frontends.python.values import (
    INT,
    Known,
    Scalar,
)
from looptree.ir import StringAttr, Value, i1


def _is_one_message(call: ast.Call) -> bool:
    match call:
        case ast.Call(_, [] | [ast.Constant(str()) | ast.JoinedStr()], []):
            return True
    return False


class Failures(Assignments, ABC):
    has_raised = False  # Whether the path being translated has surely ended.

    @staticmethod
    def _has_plain_message(node: ast.expr | None) -> bool:
        parts = [*node.args, *node.keywords] if isinstance(node, ast.Call) else [node]
        return all(part is None or isinstance(part, ast.Constant | ast.Name) for part in parts)

    def _raise(self, node: ast.Raise, unless: Value) -> None:
        made = node.exc
        named = self.evaluate(made.func if isinstance(made, ast.Call) else made) if made else None
        exception = named.object if isinstance(named, Known) else None
        given = made.args if isinstance(made, ast.Call) else []
        if not isinstance(exception, type) or not issubclass(exception, BaseException):
            raise self.b.error("this `raise` cannot be compiled", 'write it as `raise SomeError("message")`')
        if isinstance(made, ast.Call) and not _is_one_message(made) and not delegation.takes_a_message(exception):
            arguments, keywords = self.spread(given), {str(x.arg): self.evaluate(x.value) for x in made.keywords}
            stand_in = delegation.prepare_exception(self.b, unless, exception, arguments, {**keywords})
            self._fail(unless, stand_in, None)
            return
        # Several arguments become one message.
        parts: list[ast.expr] = [
            x for argument in given for x in (ast.Constant(", "), ast.FormattedValue(argument, -1, None))
        ]
        joined = (
            ast.fix_missing_locations(ast.copy_location(ast.JoinedStr(parts[1:]), node)) if len(given) > 1 else None
        )
        self._fail(unless, exception, joined or next(iter(given), None))

    def _fail(self, unless: Value, exception: type[BaseException], message: ast.expr | None) -> None:
        """A message may show two integers. Other run-time values appear as they are written."""
        known = arith.constant_of(unless)
        if known:
            return
        text = ""
        details: list[Value] = []
        for part in message.values if isinstance(message, ast.JoinedStr) else [message] if message else []:
            shown = part.value if isinstance(part, ast.FormattedValue) else part
            value = self.evaluate(shown) if isinstance(part, ast.FormattedValue | ast.Constant | ast.Name) else None
            if type(value) is Scalar and value.kind.is_integer and len(details) < 2:
                text += f"{{{len(details)}}}"
                details.append(cast(self.b, value, INT).value)
            else:
                words = str(value.object) if isinstance(value, Known) else f"{{{ast.unparse(shown)}}}"
                words = words.encode(errors="backslashreplace").decode()
                text += words.replace("{", "{{").replace("}", "}}")
        attributes = {"message": StringAttr(f"{self.context.exception_name(exception)}:{text}")}
        self.b.value(lt.Require, (unless, unless, *details), i1, attributes)
        if known is not None:
            self.has_raised = True
