"""Picks, or compiles, the version of a function that fits a call."""

from __future__ import annotations

import functools
import gc
import inspect
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, overload

if TYPE_CHECKING:
    from looptree._jit.compilation import Specialization
    from looptree.frontends.python import Signature

P = ParamSpec("P")
R = TypeVar("R")

# isl and LLVM keep state that one thread may use at a time.
_compiling = threading.RLock()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Compiling makes many objects that stay alive, and tracing them would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _default_threads() -> int:
    setting = os.environ.get("LOOPTREE_NUM_THREADS", "").strip()
    if not setting:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not setting.isdecimal() or int(setting) < 1:
        raise ValueError(f"LOOPTREE_NUM_THREADS is {setting!r}; set it to a positive whole number, or unset it")
    return int(setting)


class JitFunction(Generic[P, R]):
    """A function that compiles itself for each new combination of argument types and layouts."""

    def __init__(self, function: Callable[P, R], fastmath: bool, threads: int | None, cache: bool) -> None:
        if not isinstance(function, FunctionType):
            raise TypeError(f"looptree.jit takes a function defined with `def`, not {type(function).__name__}")
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise ValueError(f"threads is {threads!r}; give a positive whole number, or None for every core")
        functools.update_wrapper(self, function)
        self._function = function
        self._parameters = inspect.signature(function, follow_wrapped=False)
        self._fastmath, self._threads, self._cache = fastmath, threads, cache
        self._versions: dict[Signature, Specialization] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        arguments = self._in_order(args, kwargs)
        return self._specialization(arguments).call(arguments)  # type: ignore[no-any-return]

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def _in_order(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        if not kwargs and len(args) == len(self._parameters.parameters) == self._function.__code__.co_argcount:
            return args
        bound = self._parameters.bind(*args, **kwargs)
        bound.apply_defaults()
        return tuple(bound.arguments.values())

    def _specialization(self, arguments: tuple[Any, ...]) -> Specialization:
        # Imported here so that `import looptree` stays quick for those who only use the IR kit.
        from looptree._jit.compilation import signature_of, specialize

        signature = signature_of(arguments)
        version = self._versions.get(signature)
        if version is None or not version.is_current():
            with _compiling, _collector_paused():
                if self._versions.get(signature) is version:
                    threads = self._threads or _default_threads()
                    self._versions[signature] = specialize(
                        self._function, arguments, self._fastmath, threads, self._cache
                    )
                version = self._versions[signature]
        return version


@overload
def jit(
    function: Callable[P, R], *, fastmath: bool = False, threads: int | None = None, cache: bool = True
) -> JitFunction[P, R]: ...
@overload
def jit(
    *, fastmath: bool = False, threads: int | None = None, cache: bool = True
) -> Callable[[Callable[P, R]], JitFunction[P, R]]: ...
def jit(
    function: Callable[P, R] | None = None, *, fastmath: bool = False, threads: int | None = None, cache: bool = True
) -> Any:
    """Compile a function of loops over NumPy arrays, on its first call.

    `fastmath` allows reassociation and fused multiply-add. `threads=None` means
    `LOOPTREE_NUM_THREADS`, else the cores that the process may use. `cache` keeps machine code on disk.
    """
    if function is None:
        return functools.partial(jit, fastmath=fastmath, threads=threads, cache=cache)
    return JitFunction(function, fastmath, threads, cache)
