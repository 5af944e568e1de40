"""What all compilations in a process share. It makes them safe beside threads, `fork` and Ctrl-C."""

from __future__ import annotations

import gc
import itertools
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from looptree._system import usable_cores
from looptree.ir.collector import collector_paused

# isl and LLVM keep state that one thread may use at a time.
_lock = threading.RLock()
_held_for_fork: list[Any] = []
_compilations = itertools.count()

_FRAGILE = ("importlib", "llvmlite", "weakref", __name__)


def _before_fork() -> None:
    """A child must not start with that state half changed, nor with a lock held by a thread that it lacks."""
    _lock.acquire()
    _held_for_fork.append(_lock)
    # The collector frees LLVM's objects in any thread, under llvmlite's own lock.
    if (library := getattr(sys.modules.get("llvmlite.binding.ffi"), "lib", None)) is not None:
        library._lock.__enter__()
        _held_for_fork.append(library._lock)


def _after_fork() -> None:
    while _held_for_fork and (lock := _held_for_fork.pop()) is not _lock:
        lock.__exit__(None, None, None)
    _lock.release()


os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)


def default_threads() -> int:
    setting = os.environ.get("LOOPTREE_NUM_THREADS", "").strip()
    if not setting:
        return usable_cores()
    if not setting.isdecimal() or int(setting) < 1:
        raise ValueError(f"LOOPTREE_NUM_THREADS is {setting!r}; set it to a positive whole number, or unset it")
    return int(setting)


def checked_device(device: object) -> str | None:
    """The name of its target, or None for the processor."""
    if device not in (None, "cpu", "cuda", "cuda-simulator"):
        raise ValueError(f'device is {device!r}; give "cuda", "cuda-simulator", or None for the processor')
    return None if device in (None, "cpu") else str(device)


def _skip_first_collection() -> None:
    """Most of what the first compilation makes is modules. They join the oldest generation without being traced."""
    if next(_compilations) == 0 and not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()


@contextmanager
def compiling() -> Iterator[None]:
    """Be the only compilation in the process.

    Ctrl-C stops it at once, unless that would cut an import or a call of LLVM in two: then when it ends.
    """
    handler, caller, waiting = signal.getsignal(signal.SIGINT), sys._getframe(2), []

    def on_interrupt(number: int, frame: FrameType | None) -> None:
        while frame is not None and frame is not caller:
            if str(frame.f_globals.get("__name__")).startswith(_FRAGILE):
                waiting.append(number)
                return
            frame = frame.f_back
        waiting.clear()
        assert callable(handler)
        handler(number, frame)

    gets_signals = callable(handler) and threading.current_thread() is threading.main_thread()
    with _lock, collector_paused():
        try:
            if gets_signals:
                signal.signal(signal.SIGINT, on_interrupt)
            yield
        finally:
            _skip_first_collection()
            if gets_signals:
                signal.signal(signal.SIGINT, handler)
            if waiting:
                signal.raise_signal(signal.SIGINT)
