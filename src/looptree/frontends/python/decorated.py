"""Calls of functions whose decorator gives them another meaning than their text has."""

from __future__ import annotations

import dis
import sys
from types import FunctionType

from looptree.frontends.python.functions import Frame
from looptree.frontends.python.values import Known, Symbolic

_COMPILED_BY_NUMBA = ("CPUDispatcher", "DUFunc", "_Intrinsic")
_IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST", "COPY_FREE_VARS"}


def call(frame: Frame, callee: Known, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic | None:
    """None if it is an ordinary callee."""
    target = callee.object
    is_numbas = type(target).__module__.startswith("numba.") and type(target).__name__ in _COMPILED_BY_NUMBA
    if not is_numbas and not ("numba" in sys.modules and isinstance(target, FunctionType) and _is_stub(target)):
        return None
    from looptree.frontends.python.numba_ import helpers

    if is_numbas or helpers.has_overload(target):
        return helpers.call_from_python(frame, callee, arguments, keywords)
    return None


def _is_stub(function: FunctionType) -> bool:
    """Whether it does nothing or only raises, as a name for `numba.extending.overload` does."""
    steps = [*dis.get_instructions(function)]
    names = {step.opname for step in steps}
    only_raises = steps[-1].opname == "RAISE_VARARGS" and not any(name.startswith("RETURN") for name in names)
    return only_raises or names <= _IDLE
