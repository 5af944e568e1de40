"""Reads the `{-# ... #-}` section of a file. Its blobs hold a model's weights, so they are never copied as text."""

from __future__ import annotations

import re

from looptree.ir.attributes import Blob
from looptree.syntax.scanner import Scanner

_BUILTIN = re.compile(r"\bbuiltin\s*:\s*\{").search
_ENTRY = re.compile(r'[\s,]*+([A-Za-z_][\w$.]*+|"[^"\\\n]*+")\s*+:\s*+"0x', re.ASCII).match
_ALIGNMENT_DIGITS = 8


def read_resources(scanner: Scanner) -> list[str | Blob]:
    text, done = scanner.text, scanner.start
    end = text.find("#-}", done)
    if end < 0:
        scanner.fail("this `{-#` is never closed by `#-}`")
    pieces: list[str | Blob] = []
    position = section.end() if (section := _BUILTIN(text, done, end)) else end
    while entry := _ENTRY(text, position, end):
        start, stop = entry.end() + _ALIGNMENT_DIGITS, text.find('"', entry.end(), end)
        try:
            alignment, data = bytes.fromhex(text[entry.end() : start]), bytes.fromhex(text[start:stop])
        except ValueError:
            scanner.fail("a blob is four bytes of alignment and then its data, in hexadecimal digits", entry.start(1))
        pieces += text[done : entry.start(1)], Blob(entry[1].strip('"'), int.from_bytes(alignment, "little"), data)
        done = position = stop + 1
    scanner.jump(end + 3)
    return [*pieces, text[done : end + 3] + "\n"]
