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


def to_text(op: Op, generic: bool = False, *, locations: bool = False, exact: bool = False) -> str:
    """The op and everything in it, as text that MLIR reads.

    In a module, `looptree.*` ops are printed as MLIR's ops that do the same, unless the text must be `exact`.
    """
    with headroom():
        return Printer(generic, locations).file(op if exact else portable(op))


def portable(op: Op) -> Op:
    """The op itself, or if it is a module that needs something of ours, a copy that does not."""
    if not isinstance(op, Module) or not any(map(_is_ours, op.walk())):
        return op
    from looptree.syntax.upstream import in_upstream_dialects  # It loads most dialects.

    return in_upstream_dialects(op)


def _is_ours(op: Op) -> bool:
    if op.name == "llvm.func":
        return str(op.attributes.get("sym_name")).startswith('"looptree_')
    return op.name.startswith("looptree.")


def _as_text(self: Op) -> str:
    return to_text(self, exact=True).rstrip("\n")


Op.__str__ = _as_text  # type: ignore[method-assign,assignment]  # `ir` knows no syntax, so it has only `repr`.
