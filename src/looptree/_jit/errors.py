"""Keeps the compiler's own frames out of the traceback of a `CompileError`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from looptree.diagnostics import CompileError

P = ParamSpec("P")
R = TypeVar("R")


def without_our_frames(function: Callable[P, R]) -> Callable[P, R]:
    @functools.wraps(function)
    def entry(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except CompileError as problem:
            problem.__traceback__, problem.__suppress_context__ = None, True
            raise  # Raising it again adds no frame.

    return entry
