"""Inlines one of Numba's functions where that is known to mean the same, and otherwise calls its machine code."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from types import FunctionType
from typing import Any

from numba.core.dispatcher import Dispatcher
from numba.core.typing.templates import builtin_registry
from numba.np.ufunc.dufunc import DUFunc

from looptree.diagnostics import CompileError
from looptree.frontends.python import arrays, packed_calls
from looptree.frontends.python.either import Either
from looptree.frontends.python.functions import Frame
from looptree.frontends.python.numba_ import machine_code
from looptree.frontends.python.numba_.frame import NumbaFrame, Settings
from looptree.frontends.python.numba_.typing import FLOAT64, INT64, boxed, type_of, unboxed
from looptree.frontends.python.values import NONE, Array, Items, Known, Maybe, Scalar, Symbolic


def has_overload(function: FunctionType) -> bool:
    return any(known is function for known, _ in builtin_registry.globals)


def call_from_python(frame: Frame, callee: Known, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
    """Numba picks a version by the types that the arguments have at run time."""
    b, given = frame.b, [*arguments, *keywords.values()]
    varying = next((x for x in _leaves(given) if isinstance(x, Either | Maybe)), None)

    def with_(case: Symbolic) -> Symbolic:
        values = [_replaced(x, varying, case) for x in given]
        named = dict(zip(keywords, values[len(arguments) :], strict=True))
        return call_from_python(frame, callee, values[: len(arguments)], named)

    if isinstance(varying, Maybe):
        return frame.choose(varying.is_present, partial(with_, varying.value), partial(with_, NONE))
    if isinstance(varying, Either):
        first, *others = varying.cases
        rest = Either(b, others) if len(others) > 1 else others[0].number
        return frame.choose(first.holds, partial(with_, first.number), partial(with_, rest))
    if not isinstance(callee.object, DUFunc):
        return boxed(b, call(frame, callee, arguments, keywords, None))
    kinds = {x.kind for x in given if isinstance(x, Scalar | Array)}
    if any(kind.weak for kind in kinds) and not {kind.strong for kind in kinds} <= {INT64, FLOAT64}:
        raise b.error(f"{callee} is given a Python number beside a narrow type", "convert it, as with `np.float32(x)`")
    return call(frame, callee, arguments, keywords, None)  # A ufunc gives NumPy's numbers.


def _leaves(values: Sequence[Symbolic]) -> Iterator[Symbolic]:
    for value in values:
        yield from _leaves(value.items) if isinstance(value, Items) else [value]


def _replaced(value: Symbolic, old: Symbolic | None, new: Symbolic) -> Symbolic:
    if isinstance(value, Items):
        return Items([_replaced(item, old, new) for item in value.items], value.type)
    return new if value is old else value


def call(
    frame: Frame, callee: Known, arguments: list[Symbolic], keywords: dict[str, Symbolic], error_model: str | None
) -> Symbolic:
    """`error_model` is the caller's, if that is one of Numba's functions too."""
    b, context = frame.b, frame.context
    if packed_calls.are_among([*arguments, *keywords.values()]):
        raise b.error(f"{callee} cannot be given float16 or times", "use `looptree.jit` on it")
    arguments, keywords = [unboxed(b, x) for x in arguments], {key: unboxed(b, x) for key, x in keywords.items()}
    if isinstance(callee.object, Dispatcher) and not callee.object.targetoptions.get("forceobj"):
        frames = partial(NumbaFrame, _settings(callee.object, error_model))
        inline = partial(frame.inline, callee.object.py_func, arguments, keywords, frames)
        key = id(callee.object), error_model, *keywords, *map(_described, [*arguments, *keywords.values()])
        if key not in context.memo:
            context.memo[key] = False  # A call of itself is left to Numba.
            context.memo[key] = _succeeds(frame, inline)
        if context.memo[key]:
            return inline()
    return machine_code.call(context, callee, arguments, keywords, error_model or "python")


def _settings(dispatcher: Any, inherited: str | None) -> Settings:
    options, has_signatures = dispatcher.targetoptions, not dispatcher._can_compile
    if inherited and options.get("inline") == "always":  # Numba pastes its text into the caller's.
        return Settings(dispatcher, inherited, {}, False, call)
    default = "python" if has_signatures else inherited or "python"
    return Settings(dispatcher, options.get("error_model", default), dispatcher.locals, has_signatures, call)


def _described(value: Symbolic) -> Hashable:
    """All that decides whether a helper can be inlined."""
    if isinstance(value, Items):
        return value.type, *map(_described, value.items)
    if isinstance(value, Scalar | Array):
        return type_of(value), value.known if isinstance(value, Scalar) else arrays.in_memory(value).is_fortran
    return value


def _succeeds(frame: Frame, inline: partial[Symbolic]) -> bool:
    b, frames = frame.b, frame.context.frames
    depth, span, variables = len(frames), b.span, dict(frame.variables)
    try:
        with b.on_trial():
            inline()
    except CompileError:
        return False
    finally:
        del frames[depth:]
        b.span, frame.variables = span, variables
    return True
