"""Checks diagnostics against comments such as `// expected-error @+1 {{text}}`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from looptree.diagnostics import Diagnostic, Span, error

_COMMENT = re.compile(
    r"expected-(error|warning|remark|note)(-re)? *(?:@ *([+-]\d{1,9}|above|below|unknown))? *\{\{(.*)\}\}\s*$"
)


class _Expectation(NamedTuple):
    severity: str
    line: int | None
    pattern: re.Pattern[str]
    text: str
    written_at: Span

    def is_met_by(self, diagnostic: Diagnostic) -> bool:
        if self.severity == "note":  # Notes have no place of their own.
            return any(self.pattern.search(note) for note in diagnostic.notes)
        line = diagnostic.span.line if diagnostic.span else None
        is_there = diagnostic.severity == self.severity and self.line == line
        return is_there and self.pattern.search(diagnostic.message) is not None


def mismatches(text: str, filename: str, produced: Sequence[Diagnostic]) -> list[Diagnostic]:
    """An error for each diagnostic that `text` does not expect, and for each that it expects in vain."""
    found = []
    unexpected = list(produced)
    for expected in _expectations(text, filename):
        is_note = expected.severity == "note"
        match = next(filter(expected.is_met_by, produced if is_note else unexpected), None)
        if match is None:
            message = f'expected {expected.severity} "{expected.text}" was not produced'
            found.append(Diagnostic("error", message, expected.written_at))
        elif not is_note:
            unexpected.remove(match)
    return [Diagnostic("error", f"unexpected {d.severity}: {d.message}", d.span, d.notes) for d in unexpected] + found


def _expectations(text: str, filename: str) -> Iterator[_Expectation]:
    comments = {
        number: match
        for number, line in enumerate(text.split("\n"), 1)
        if "expected-" in line and (match := _COMMENT.search(line))
    }
    for number, match in comments.items():
        severity, is_regex, place, wanted = match.groups()
        span = Span(filename, number, match.start() + 1, len(match[0]))
        line = number
        if place in ("above", "below"):
            while line in comments:
                line += 1 if place == "below" else -1
        elif place not in (None, "unknown"):
            line += int(place)
        # With `-re`, the parts in inner double braces are regular expressions.
        parts = re.split(r"\{\{(.*?)\}\}", wanted) if is_regex else [wanted]
        try:
            pattern = re.compile("".join(f"(?:{part})" if n % 2 else re.escape(part) for n, part in enumerate(parts)))
        except (re.error, OverflowError) as problem:
            raise error(f"this regular expression is malformed: {problem}", span) from None
        yield _Expectation(severity, None if place == "unknown" else line, pattern, wanted, span)
