"""Reads the text of a schedule. It checks syntax only: what a name means depends on the function."""

from __future__ import annotations

import difflib
import re
from typing import NamedTuple

from looptree.diagnostics import CompileError, Span, error

VERSION = 1
HEADER = f"looptree schedule {VERSION}"

_NAME = r"[^\W\d](?:[\w.']|:\w|\[\d+\])*"
_TOKEN = re.compile(rf"\s*(?:(?P<name>{_NAME}|`[^`]+`)|(?P<number>[0-9]+)|(?P<sign>>=|[-+*,])|(?P<end>#.*|$))")
_MOST_DIGITS = 15
_MOST_LINES = 5000

# For each step: how its operands are written, and their pattern, where `a` is a name and `1` a number.
STEPS = {
    "interchange": ("LOOP LOOP", "aa"),
    "reorder": ("LOOP LOOP...", "aa+"),
    "tile": ("LOOP SIZE [LOOP SIZE]...", "(a1)+"),
    "unroll": ("LOOP FACTOR", "a1"),
    "vectorize": ("LOOP [LANES]", "a1?"),
    "parallelize": ("LOOP", "a"),
    "distribute": ("LOOP", "a"),
    "fuse": ("LOOP LOOP [SHIFT]", "aa(-?1)?"),
    "skew": ("LOOP OUTER_LOOP [FACTOR]", "aa(-?1)?"),
    "shift": ("LOOP AMOUNT", "a-?1"),
    "reverse": ("LOOP", "a"),
    "peel": ("LOOP COUNT", "a-?1"),
    "wavefront": ("LOOP", "a"),
    "pack": ("ARRAY LOOP", "aa"),
}
TREE_WORDS = ("for", "if", "else", "run", "fill")


def quoted(name: str) -> str:
    return name if re.fullmatch(_NAME, name) else f"`{name}`"


class Token(NamedTuple):
    value: str | int
    shape: str  # "a" for a name, "1" for a number, or the sign itself.
    span: Span


class Line(NamedTuple):
    text: str
    indent: int
    tokens: tuple[Token, ...]

    @property
    def word(self) -> str:
        return str(self.tokens[0].value)

    @property
    def span(self) -> Span:
        return self.tokens[0].span._replace(width=len(self.text))

    @property
    def names(self) -> list[str]:
        return [str(token.value) for token in self.tokens[1:] if token.shape == "a"]

    @property
    def numbers(self) -> list[int]:
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        return [-int(t.value) if before.shape == "-" else int(t.value) for before, t in pairs if t.shape == "1"]


class Section(NamedTuple):
    """The lines for one nest. With no number, it is the first nest that has the loop which they start from."""

    number: int | None
    span: Span
    lines: list[Line]

    @property
    def is_tree(self) -> bool:
        return bool(self.lines) and self.lines[0].word in TREE_WORDS


def read(text: str, file: str, *, needs_header: bool) -> list[Section]:
    lines = _lines(text, file)
    if lines and lines[0].word == "looptree":
        _check_header(lines.pop(0))
    elif needs_header:
        place = lines[0].span if lines else Span(file, 1)
        raise error("this is not a schedule file", place, help=f"start it with the line `{HEADER}`")
    sections: list[Section] = []
    for line in lines:
        if line.word == "nest":
            number = line.numbers[0] if _shape(line) == "1" else 0
            if not number:
                raise error("`nest` takes a number from 1 up", line.span, help="`explain` shows each nest's number")
            if any(section.number == number for section in sections):
                raise error(f"nest {number} is scheduled twice", line.span, help="join the two sections")
            sections.append(Section(number, line.span, []))
            continue
        if not sections:
            sections.append(Section(None, line.span, []))
        section = sections[-1]
        section.lines.append(line)
        if line.word not in TREE_WORDS:
            _check_step(line)
        if section.is_tree != (line.word in TREE_WORDS):
            raise error("a nest has either steps or a tree, not both", line.span, help="remove one of them")
    return sections


def _lines(text: str, file: str) -> list[Line]:
    lines: list[Line] = []
    for number, whole in enumerate(text.split("\n"), 1):
        start = 0
        for part in whole.partition("#")[0].split(";"):
            tokens = _tokens(whole[: start + len(part)], start, file, number)
            start += len(part) + 1
            if tokens:
                lines.append(Line(part.strip(), len(whole[: tokens[0].span.column - 1].expandtabs(4)), tokens))
            if len(lines) > _MOST_LINES:
                raise error(f"a schedule has at most {_MOST_LINES} lines", lines[-1].span, help="shorten it")
    return lines


def _tokens(text: str, position: int, file: str, number: int) -> tuple[Token, ...]:
    tokens: list[Token] = []
    while (match := _TOKEN.match(text, position)) and match.lastgroup != "end":
        kind = str(match.lastgroup)
        word, span = match[kind], Span(file, number, match.start(kind) + 1, len(match[kind]))
        if kind == "number" and len(word) > _MOST_DIGITS:
            raise error("this number is too large", span, help=f"use at most {_MOST_DIGITS} digits")
        shape = {"name": "a", "number": "1"}.get(kind, word)
        tokens.append(Token(int(word) if kind == "number" else word.strip("`"), shape, span))
        position = match.end()
    if match is None:
        column = len(text) - len(text[position:].lstrip())
        remedy = "write words, names and whole numbers with spaces between, as in `tile i 64`"
        raise error(f"{text[column]!r} has no meaning here", Span(file, number, column + 1), help=remedy)
    return tuple(tokens)


def _shape(line: Line) -> str:
    return "".join(token.shape for token in line.tokens[1:] if token.shape != ",")


def _check_header(line: Line) -> None:
    if _shape(line) != "a1" or line.names != ["schedule"]:
        raise error("this is not the first line of a schedule", line.span, help=f"write `{HEADER}`")
    if line.numbers != [VERSION]:
        message = f"this schedule has version {line.numbers[0]}, and this looptree reads version {VERSION}"
        raise error(message, line.tokens[-1].span, help="upgrade looptree, or tune again")


def _check_step(line: Line) -> None:
    if line.word not in STEPS:
        raise unknown("step", line.tokens[0], list(STEPS))
    usage, pattern = STEPS[line.word]
    if not re.fullmatch(pattern, _shape(line)):
        raise error(f"`{line.word}` does not take these operands", line.span, help=f"write `{line.word} {usage}`")


def unknown(what: str, token: Token, known: list[str]) -> CompileError:
    close = difflib.get_close_matches(str(token.value), known, 1)
    listing = f"the {what}s are {', '.join(f'`{name}`' for name in known)}" if known else f"there are no {what}s"
    remedy = f"did you mean `{close[0]}`? {listing.capitalize()[0]}{listing[1:]}" if close else listing
    return error(f"there is no {what} named `{token.value}`", token.span, help=remedy)
