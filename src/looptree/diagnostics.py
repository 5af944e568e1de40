"""Spans, errors and remarks. They are data until `render` turns them into text."""

from __future__ import annotations

import linecache
from dataclasses import dataclass
from typing import Literal, NamedTuple

__all__ = ["CompileError", "Diagnostic", "Span", "error"]


class Span(NamedTuple):
    """A place in a source file. Lines and columns count from 1."""

    file: str
    line: int
    column: int = 1
    width: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """What happened, where, and what to do about it."""

    severity: Literal["error", "warning", "remark"]
    message: str
    span: Span | None = None
    notes: tuple[str, ...] = ()
    help: str | None = None

    def render(self, source: str | None = None) -> str:
        """Format for a terminal. `source` is the file's text, if it cannot be read by name."""
        place = f"{self.span}: " if self.span else ""
        lines = [f"{place}{self.severity}: {self.message}"]
        if self.span:
            lines += _excerpt(self.span, source)
        lines += [f"note: {note}" for note in self.notes]
        if self.help:
            lines.append(f"help: {self.help}")
        return "\n".join(lines)


_WIDEST = 240  # Of a line that is shown.


def _excerpt(span: Span, source: str | None) -> list[str]:
    if source is None:
        text = linecache.getline(span.file, span.line)
    else:
        text = "".join(source.split("\n")[span.line - 1 : span.line])
    text = text.rstrip()
    if not text:
        return []
    column = span.column
    if len(text) > _WIDEST:
        start = max(0, column - _WIDEST // 2)
        text, column = "..." * (start > 0) + text[start : start + _WIDEST] + " ...", column - start + 3 * (start > 0)
    # Tabs are kept so that the caret lines up at any tab width.
    indent = "".join(char if char == "\t" else " " for char in text[: column - 1])
    carets = "^" * max(1, min(span.width, len(text) - len(indent)))
    gutter = " " * len(str(span.line))
    return [f"  {span.line} | {text}", f"  {gutter} | {indent}{carets}"]


class CompileError(Exception):
    """The input cannot be compiled. `diagnostic` gives the place, the cause and a remedy."""

    others: tuple[Diagnostic, ...] = ()
    """What else stands in the way."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        return "\n".join(each.render() for each in (self.diagnostic, *self.others))


def error(
    message: str, span: Span | None = None, *, help: str | None = None, notes: tuple[str, ...] = ()
) -> CompileError:
    """Build the exception for an error; the caller raises it."""
    return CompileError(Diagnostic("error", message, span, notes, help))
