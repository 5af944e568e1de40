"""Pauses Python's cycle collector, which would only trace IR that stays alive, again and again."""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.RLock()
_users = 0
_was_collecting = False


@contextmanager
def collector_paused() -> Iterator[None]:
    """The setting belongs to the process, so the first thread in changes it and the last one out restores it."""
    global _users, _was_collecting
    with _lock:
        if not _users:
            _was_collecting = gc.isenabled()
            gc.disable()
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users and _was_collecting:
                gc.enable()
