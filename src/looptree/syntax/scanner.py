"""Tokens, places and errors. The scanner reads one token ahead, and can jump to any offset."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NoReturn, TypeVar

from looptree.diagnostics import Span, error

T = TypeVar("T")

SKIP = r"[ \t\r\n\x00]*+(?://[^\n\r]*+[ \t\r\n\x00]*+)*+"
VALUE = r"%[\w$.-]++(?:#\d{1,9})?"
STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(
    rf"{SKIP}({VALUE}|[A-Za-z_][\w$.]*|0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?|[#!^][\w$.-]+"
    rf"|@[A-Za-z_][\w$.]*|@?{STRING}|->|\{{-#|\.\.\.|.|\Z)",
    re.ASCII | re.DOTALL,
).match
_BRACKET = re.compile(rf'{STRING}|->|>=|[][<>(){{}}"]').search
_LINE_END = re.compile("\n").finditer
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}
_new = tuple.__new__  # Twice as fast as a named tuple's own constructor.
_MAX_DIGITS = 4000


class Scanner:
    """`token` is the text of the next token, from `start` to `end`. At the end of the input it is empty."""

    def __init__(self, text: str, filename: str) -> None:
        self.text, self.filename = text, filename
        # A piece of a split file starts with one blank line for each line before it.
        self._blank = len(text) - len(text.lstrip("\n"))
        self._line_starts = [self._blank, *[end.end() for end in _LINE_END(text, self._blank)], len(text) + 1]
        self.token, self.start, self.end, self.previous_end = "", 0, 0, 0
        self.advance()

    def advance(self) -> str:
        """Consume the token, and return it."""
        token = self.token
        self.previous_end = self.end
        match = _TOKEN(self.text, self.end)
        assert match is not None
        self.token = match[1]
        self.start, self.end = match.span(1)
        return token

    def jump(self, offset: int) -> None:
        """Go on reading at `offset`."""
        self.end = offset
        self.advance()

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str) -> None:
        if self.token != token:
            self.expected(f"`{token}`")
        self.advance()

    def span(self, start: int, width: int = 1) -> Span:
        line = bisect_right(self._line_starts, start)
        if not line:
            return Span(self.filename, start + 1, 1, width)
        return _new(Span, (self.filename, self._blank + line, start - self._line_starts[line - 1] + 1, width))

    def fail(self, message: str, start: int | None = None, *, help: str | None = None) -> NoReturn:
        """Raise an error at the offset `start`, or at the token."""
        if start is None:
            start = self.start if self.token else self.previous_end
        match = _TOKEN(self.text, start)
        raise error(message, self.span(start, len(match[1]) or 1 if match else 1), help=help)

    def expected(self, what: str) -> NoReturn:
        if self.token == '"':
            self.fail("this string is not closed on its line")
        shown = self.token[:40] if self.token.isprintable() else repr(self.token[:40])[1:-1]
        self.fail(f"expected {what}, found {f'`{shown}`' if shown else 'the end of the input'}")

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One or more items, with commas between them."""
        items = [item()]
        while self.token == ",":
            self.advance()
            items.append(item())
        return items

    def enclosed(self, opener: str, item: Callable[[], T]) -> list[T]:
        """Any number of items, with commas between them, in brackets."""
        self.expect(opener)
        closer = _CLOSERS[opener]
        items = [] if self.token == closer else self.separated(item)
        self.expect(closer)
        return items

    @property
    def at_keyword(self) -> bool:
        first = self.token[:1]
        return first.isascii() and (first.isalpha() or first == "_")

    @property
    def at_number(self) -> bool:
        return "0" <= self.token[:1] <= "9"

    @property
    def at_string(self) -> bool:
        return len(self.token) > 1 and self.token[0] == '"'

    def keyword(self) -> str:
        if not self.at_keyword:
            self.expected("a name")
        return self.advance()

    def one_of(self, *words: str) -> str:
        """One of the words, bare or in quotes."""
        if self.token.strip('"') not in words or not self.token:
            self.expected("one of " + ", ".join(f"`{word}`" for word in words if word))
        return self.advance().strip('"')

    def magnitude(self) -> int:
        """An integer without a sign, of any size."""
        token = self.token
        if not self.at_number or "." in token:
            self.expected("an integer")
        is_hexadecimal = token.startswith("0x")
        if len(token) > _MAX_DIGITS and not is_hexadecimal:
            self.fail(f"a decimal integer may have at most {_MAX_DIGITS} digits", help="write it in hexadecimal")
        return int(self.advance(), 16 if is_hexadecimal else 10)

    def integer(self) -> int:
        """An integer that fits 64 bits."""
        start = self.start
        value = -self.magnitude() if self.accept("-") else self.magnitude()
        if not -(2**63) <= value < 2**63:
            self.fail("this integer does not fit 64 bits", start)
        return value

    def string(self) -> str:
        if not self.at_string:
            self.expected("a string")
        return self._unquoted(self.token)

    def symbol(self) -> str:
        if len(self.token) < 2 or self.token[0] != "@":
            self.expected("a symbol name such as `@main`")
        return self._unquoted(self.token[1:]) if self.token[1] == '"' else self.advance()[1:]

    def _unquoted(self, literal: str) -> str:
        def unescape(match: re.Match[bytes]) -> bytes:
            if len(match[1]) == 1 and match[1] not in _ESCAPES:
                self.fail("unknown escape in string literal", help='use \\n, \\t, \\", \\\\ or two hexadecimal digits')
            return _ESCAPES.get(match[1]) or bytes([int(match[1], 16)])

        text = literal[1:-1]
        if "\\" in text or not text.isascii():
            try:
                data = text.encode(errors="surrogateescape")
            except UnicodeEncodeError:
                self.fail("this string is not valid Unicode")
            text = re.sub(rb"\\([0-9a-fA-F]{2}|.)", unescape, data, flags=re.DOTALL).decode(errors="surrogateescape")
        self.advance()
        return text

    def balanced(self) -> str:
        """The text from the opening bracket that is the token up to its partner, whatever lies between."""
        start = position = self.start
        if self.token not in _CLOSERS:
            self.expected("`<`")
        closers: list[str] = []
        while match := _BRACKET(self.text, position):
            piece, position = match[0], match.end()
            if piece == ">=" and closers[-1] == ">":
                piece, position = ">", position - 1
            if piece in _CLOSERS:
                closers.append(_CLOSERS[piece])
            elif len(piece) == 1 and piece != closers.pop():
                self.fail(f"unbalanced `{piece}`", match.start())
            if not closers:
                self.jump(position)
                return self.text[start:position]
        self.fail(f"this `{self.token}` is never closed")
