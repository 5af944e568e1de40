"""Keeps object code on disk. The cache is disposable: anything unexpected is a miss."""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path

import llvmlite
import platformdirs


def _folder() -> Path:
    return Path(os.environ.get("LOOPTREE_CACHE_DIR") or platformdirs.user_cache_path("looptree"))


@cache
def _compiler_version() -> str:
    """Changes with any file of the package, so an edited checkout never sees stale code."""
    files = sorted(path for path in Path(__file__).parents[1].rglob("*") if path.suffix in (".py", ".ll"))
    return repr([llvmlite.__version__, *((path.name, path.stat().st_mtime_ns) for path in files)])


def _path(key: str) -> Path:
    return _folder() / hashlib.sha256((_compiler_version() + key).encode(errors="replace")).hexdigest()


def load(key: str) -> bytes | None:
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    digest, code = stored[:32], stored[32:]
    return code if hashlib.sha256(code).digest() == digest else None


def store(key: str, code: bytes) -> None:
    with contextlib.suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_folder()) as scratch:
            written = Path(scratch, "entry")
            written.write_bytes(hashlib.sha256(code).digest() + code)
            written.replace(_path(key))
