"""Writes the files that users ask for."""

from __future__ import annotations

import os
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Afterwards the file has all of the new contents, or all of the old. Its mode, and links to it, are kept."""
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device must not be replaced.
        Path(path).write_bytes(data)
        return
    file = Path(os.path.realpath(path))
    draft = file.with_name(f".looptree-{os.urandom(8).hex()}.tmp")
    try:
        try:
            draft.write_bytes(data)
            if file.exists():
                draft.chmod(file.stat().st_mode)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, os.fspath(path)) from None
