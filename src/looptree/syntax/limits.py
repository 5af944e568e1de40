"""How deep input may nest, and the room that reading and printing need to get there."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from looptree.ir.collector import collector_paused

MAX_REGION_DEPTH = 2000
MAX_ATTRIBUTE_DEPTH = 200  # Also of types, locations and affine expressions.
MAX_ALIAS_GROWTH = 1 << 26  # The characters that aliases may add to one attribute.

_FRAMES = 10 * (MAX_REGION_DEPTH + MAX_ATTRIBUTE_DEPTH)


class _Headroom:
    """The limit belongs to the process, so the first thread in raises it and the last one out restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._saved = 0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        """Allow deep recursion, and pause the cycle collector."""
        with self._lock:
            if not self._users:
                self._saved = sys.getrecursionlimit()
                sys.setrecursionlimit(self._saved + _FRAMES)
            self._users += 1
        try:
            with collector_paused():
                yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    sys.setrecursionlimit(self._saved)


headroom = _Headroom()
