"""The input and output of the commands that take IR."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import NamedTuple

from looptree._files import write_atomically
from looptree.diagnostics import Diagnostic, error
from looptree.syntax.decoding import decode


class Source(NamedTuple):
    name: str
    text: str

    def quoting(self, diagnostic: Diagnostic) -> str:
        """The diagnostic as text. It may be about another file, such as a schedule."""
        return diagnostic.render(self.text if diagnostic.span and diagnostic.span.file == self.name else None)


def read_source(path: str) -> Source:
    """The file, or standard input for `-`."""
    name = "<stdin>" if path == "-" else path
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as problem:
        raise error(f"cannot read `{name}`: {problem.strerror}") from None
    return Source(name, decode(data, name))


def write_output(path: str, text: str) -> None:
    """Write to standard output for `-`. A file holds either its old contents or all of the new."""
    data = text.encode(errors="surrogateescape")
    try:
        if path == "-":
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        else:
            write_atomically(path, data)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise error(f"cannot write `{path}`: {problem.strerror}") from None
