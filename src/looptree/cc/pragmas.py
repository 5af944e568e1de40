"""What the programmer has said about a loop."""

from __future__ import annotations

import linecache
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from looptree.diagnostics import Span
    from looptree.frontends.llvm.flow import Flow, Loop

_OURS = re.compile(r"\s*(?:#\s*pragma\s+|!\$)looptree\b\s*(.*?)\s*(?:(?://|/\*).*)?$", re.I)
_OPERATOR = re.compile(r'_Pragma\s*\(\s*"\s*looptree\b\s*((?:[^"\\]|\\.)*?)\s*"\s*\)\s*$')
_DIRECTIVE = re.compile(r"\s*(#\s*pragma\b|_Pragma\b|!|//|/\*.*\*/\s*$|$)")  # Or a comment.
_SCHEDULE = re.compile(r'schedule\s*\(\s*"(.*)"\s*\)')
_FORBIDDING = re.compile(
    r'vectorize\.(enable", i1 false|disable"|width", i32 1\b)|unroll_and_jam\.disable"'
    r'|interleave\.count", i32 1\b|distribute\.(enable", i1 false|disable")'
)


def are_in(path: str) -> bool:
    """Whether a C or C++ source has a pragma of ours, which clang would warn about."""
    with suppress(OSError):
        if re.search(r"\.c(c|pp|xx|\+\+)?$", path, re.I) and Path(path).is_file():
            return bool(re.search(rb'(#\s*pragma\s+|_Pragma\s*\(\s*"\s*)looptree\b', Path(path).read_bytes()))
    return False


def _ours(span: Span) -> str | None:
    """The words of our pragma among those right above a loop."""
    number = span.line - 1
    if found := _OPERATOR.search(linecache.getline(span.file, span.line)[: span.column - 1]):
        return found[1].replace('\\"', '"')
    while number > 0 and (line := linecache.getline(span.file, number)) and _DIRECTIVE.match(line):
        if found := _OURS.match(line) or _OPERATOR.match(line.strip()):
            return found[1].replace('\\"', '"')
        number -= 1
    return None


def schedule_for(span: Span) -> str | None:
    found = _SCHEDULE.fullmatch(_ours(span) or "")
    return found[1] if found else None


def is_steered(flow: Flow, loop: Loop) -> bool:
    return _ours(flow.span(loop)) is not None


def refusal_of_all(flow: Flow, loop: Loop) -> str | None:
    """Why neither the loop nor those in it may be touched."""
    words = _ours(flow.span(loop))
    if words is None or _SCHEDULE.fullmatch(words):
        return None
    return (
        "a pragma says so" if words == "off" else 'its pragma is neither `looptree off` nor `looptree schedule("...")`'
    )


def refusal(flow: Flow, loop: Loop, *, unrolls: bool) -> str | None:
    """Why a nest that holds the loop may not be touched. Unless the compiler `unrolls`, it marks every loop."""
    hints = flow.hints(loop)
    if _FORBIDDING.search(hints) or (unrolls and '"llvm.loop.unroll.disable"' in hints):
        return "a pragma forbids vectorizing or unrolling a loop in it"
    inner = (refusal(flow, child, unrolls=unrolls) for child in loop.children)
    return refusal_of_all(flow, loop) or next(filter(None, inner), None)
