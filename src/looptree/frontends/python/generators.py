"""NumPy's generators of random numbers, as Python objects. A call that draws from one holds its lock throughout."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_held = threading.local()


def is_generator(value: Any) -> bool:
    random = sys.modules.get("numpy.random")
    return random is not None and type(value) in (random.Generator, random.RandomState)


def among(objects: Iterable[Any]) -> list[Any]:
    """The generators, also those in tuples."""
    return [found for x in objects for found in (among(x) if isinstance(x, tuple) else [x]) if is_generator(found)]


@contextmanager
def holding(generators: Iterable[Any]) -> Iterator[None]:
    """Every thread takes the locks in one order."""
    outer, locks = vars(_held).get("locks", ()), {generator._bit_generator.lock for generator in generators}
    with ExitStack() as stack:
        for lock in sorted(locks, key=id):
            stack.enter_context(lock)
        _held.locks = locks
        stack.callback(setattr, _held, "locks", outer)
        yield


@contextmanager
def lending(generator: Any) -> Iterator[None]:
    """For a call of one of its methods, which takes the lock itself."""
    lock = generator._bit_generator.lock
    with ExitStack() as stack:
        if lock in vars(_held).get("locks", ()):
            lock.release()
            stack.callback(lock.acquire)
        yield
