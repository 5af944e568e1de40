"""MLIR text, in and out."""

from __future__ import annotations

from looptree.dialects.builtin import Module
from looptree.ir import Op, verify
from looptree.syntax.directives import common as _common  # noqa: F401  Any dialect may use these directives.
from looptree.syntax.elements import Element, NoCustomForm, directive
from looptree.syntax.limits import headroom
from looptree.syntax.parser import Parser
from looptree.syntax.printer import Printer

__all__ = ["Element", "NoCustomForm", "directive", "parse", "to_text"]


def parse(text: str, filename: str = "<input>", *, allow_unregistered: bool = True) -> Module:
    """Read and verify a module. Other top-level ops are wrapped in one.

    Raises `CompileError` with the place of the first fault.
    """
    with headroom():
        module = Parser(text.removeprefix("\ufeff"), filename, allow_unregistered).module()
        verify(module)
    return module


def to_text(op: Op, generic: bool = False, *, locations: bool = False) -> str:
    """The op and everything in it, as text that MLIR reads."""
    with headroom():
        return Printer(generic, locations).file(op)


def _as_text(self: Op) -> str:
    return to_text(self).rstrip("\n")


Op.__str__ = _as_text  # type: ignore[method-assign,assignment]  # `ir` knows no syntax, so it has only `repr`.
