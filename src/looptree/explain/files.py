"""Writes what users save: reports and schedules."""

from __future__ import annotations

import os
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Afterwards the file has all of the new text, or all of the old."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a terminal cannot be replaced.
        Path(path).write_text(text, encoding="utf-8", errors="replace")
        return
    target = Path(path).resolve()
    partial = target.with_name(f".looptree-{os.urandom(8).hex()}")
    try:
        partial.write_text(text, encoding="utf-8", errors="replace")
        partial.replace(target)
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, os.fspath(path)) from None
    finally:
        partial.unlink(missing_ok=True)
