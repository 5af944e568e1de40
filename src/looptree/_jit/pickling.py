"""Sends a jitted function to another process. Source travels; machine code is made there."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import io
import linecache
import marshal
import pickle
import sys
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

import cloudpickle
import numpy as np

from looptree.diagnostics import CompileError
from looptree.frontends.python import Source

if TYPE_CHECKING:
    from looptree._jit.dispatch import JitFunction


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, kind: type[JitFunction[Any, Any]]) -> None:
        super().__init__(file)
        self._kind = kind
        self.holds_writable_arrays = False
        self._functions: dict[int, FunctionType] = {}  # By the identity of their code.

    def reducer_override(self, value: object) -> Any:
        self.holds_writable_arrays |= isinstance(value, np.ndarray) and value.flags.writeable
        if isinstance(value, FunctionType):
            self._functions[id(value.__code__)] = value
        if isinstance(value, CodeType) and id(value) in self._functions:
            with contextlib.suppress(CompileError):  # Without source it cannot be compiled here either.
                return _with_source, (marshal.dumps(value), Source(self._functions[id(value)]).own_lines())
        if isinstance(value, self._kind) and not _is_importable(value):
            return self._kind, (value.py_func, *value._settings)
        return super().reducer_override(value)


def _with_source(marshalled: bytes, lines: list[str]) -> CodeType:
    """Each definition gets a file name of its own, so that it hides neither another nor a real file."""
    code: CodeType = marshal.loads(marshalled)
    mark = f" [{hashlib.sha256(''.join(lines).encode()).hexdigest()[:12]}]"
    file = code.co_filename.removesuffix(mark) + mark
    # With no time stamp, `linecache` never looks for the file on disk.
    linecache.cache[file] = (sum(map(len, lines)), None, lines, file)
    return code.replace(co_filename=file)


def reduce(jitted: JitFunction[Any, Any]) -> tuple[Any, ...]:
    """By name if the other side can import it, as `pickle` treats functions, and otherwise by value."""
    function, kind = jitted.py_func, type(jitted)
    if _is_importable(jitted):
        return _by_name, (kind, function.__module__, function.__qualname__, jitted._tuned)
    payload = io.BytesIO()
    (pickler := _Pickler(payload, kind)).dump((kind, function, jitted._settings, jitted._tuned))
    return _by_value, (payload.getvalue(), pickler.holds_writable_arrays)


def reduce_wrapper(wrapper: Any, kernel: JitFunction[Any, Any], details: tuple[Any, ...]) -> tuple[Any, ...] | str:
    """For what `vectorize` and its kin make of a kernel."""
    return wrapper.__qualname__ if _is_importable(wrapper) else (_wrapper, (type(wrapper), kernel, *details))


@functools.lru_cache(64, typed=True)
def _wrapper(kind: type, *arguments: Any) -> Any:
    return kind(*arguments)


def _is_importable(jitted: Any) -> bool:
    module, name = jitted.py_func.__module__ or "__main__", jitted.py_func.__qualname__
    by_value = any(f"{module}.".startswith(f"{root}.") for root in cloudpickle.list_registry_pickle_by_value())
    return module != "__main__" and not by_value and _find(sys.modules.get(module), name) is jitted


def _find(module: object, name: str) -> Any:
    return functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)


def _by_name(kind: type[JitFunction[Any, Any]], module: str, name: str, tuned: dict[Any, Any]) -> Any:
    jitted = _find(importlib.import_module(module), name)
    if not isinstance(jitted, kind):
        raise pickle.UnpicklingError(f"`{module}.{name}` is not a jitted function in this process")
    jitted._adopt(tuned)
    return jitted


def _by_value(payload: bytes, has_state: bool) -> JitFunction[Any, Any]:
    return _rebuilt(payload) if len(payload) < 1 << 20 and not has_state else _rebuilt.__wrapped__(payload)


@functools.lru_cache(64)  # A cluster sends the function again with every task.
def _rebuilt(payload: bytes) -> JitFunction[Any, Any]:
    kind, function, settings, tuned = pickle.loads(payload)
    jitted: JitFunction[Any, Any] = kind(function, *settings)
    jitted._adopt(tuned)
    return jitted
