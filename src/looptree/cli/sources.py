"""What the commands that take IR share: reading input, writing output, and failing without a traceback."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from looptree.diagnostics import CompileError, error
from looptree.syntax.decoding import decode


class Source(NamedTuple):
    name: str
    text: str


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
        elif Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A pipe or a device must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise error(f"cannot write `{path}`: {problem.strerror}") from None


def _replace(file: Path, data: bytes) -> None:
    draft = file.with_name(f".looptree-{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if file.exists():
            draft.chmod(file.stat().st_mode)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def reporting_crashes() -> Iterator[None]:
    """Turn a fault of ours into an error message. Python's `-X dev` shows the traceback instead."""
    try:
        yield
    except CompileError:
        raise
    except RecursionError:
        raise error("the input is nested too deeply for this step") from None
    except MemoryError as problem:
        raise error(str(problem) or "there is not enough memory for this input") from None
    except Exception as problem:
        if sys.flags.dev_mode:
            raise
        raise error(
            f"internal error: {type(problem).__name__}: {problem}",
            help="this is a fault in looptree or in a plug-in; set PYTHONDEVMODE=1 to see where",
        ) from problem
