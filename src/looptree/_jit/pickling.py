"""Sends a jitted function to another process. Source travels; machine code is made there."""

from __future__ import annotations

import functools
import importlib
import io
import linecache
import marshal
import pickle
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

import cloudpickle
import numpy as np

from looptree._jit.dispatch import JitFunction


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    holds_writable_arrays = False

    def reducer_override(self, value: object) -> Any:
        self.holds_writable_arrays |= isinstance(value, np.ndarray) and value.flags.writeable
        # cloudpickle drops the name of a code object's file, by which its source is found.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, JitFunction) and not _is_importable(value):
            return JitFunction, (value.py_func, *value._settings)
        return super().reducer_override(value)


def reduce(jitted: JitFunction[Any, Any]) -> tuple[Any, ...]:
    """By name if the other side can import it, as `pickle` treats functions, and otherwise by value."""
    function = jitted.py_func
    if _is_importable(jitted):
        return _by_name, (function.__module__, function.__qualname__, jitted._tuned)
    payload = io.BytesIO()
    (pickler := _Pickler(payload)).dump((function, _sources(function), jitted._settings, jitted._tuned))
    return _by_value, (payload.getvalue(), pickler.holds_writable_arrays)


def _is_importable(jitted: JitFunction[Any, Any]) -> bool:
    module, name = jitted.py_func.__module__ or "__main__", jitted.py_func.__qualname__
    by_value = any(f"{module}.".startswith(f"{root}.") for root in cloudpickle.list_registry_pickle_by_value())
    return module != "__main__" and not by_value and _find(sys.modules.get(module), name) is jitted


def _find(module: object, name: str) -> Any:
    return functools.reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)


def _by_name(module: str, name: str, tuned: dict[Any, Any]) -> Any:
    jitted = _find(importlib.import_module(module), name)
    if not isinstance(jitted, JitFunction):
        raise pickle.UnpicklingError(f"`{module}.{name}` is not a jitted function in this process")
    jitted._adopt(tuned)
    return jitted


def _by_value(payload: bytes, has_state: bool) -> JitFunction[Any, Any]:
    return _rebuilt(payload) if len(payload) < 1 << 20 and not has_state else _rebuilt.__wrapped__(payload)


@functools.lru_cache(64)  # A cluster sends the function again with every task.
def _rebuilt(payload: bytes) -> JitFunction[Any, Any]:
    function, sources, settings, tuned = pickle.loads(payload)
    for file, lines in sources.items():
        if linecache.getlines(file) != lines:
            # With no time stamp, `linecache` never looks for the file on disk.
            linecache.cache[file] = (sum(map(len, lines)), None, lines, file)
    jitted: JitFunction[Any, Any] = JitFunction(function, *settings)
    jitted._adopt(tuned)
    return jitted


def _sources(root: FunctionType) -> dict[str, list[str]]:
    """The text of each file, or notebook cell, that defines the function or a plain helper that travels with it."""
    found, pending = {root}, [root]
    while pending:
        for value in _referred_to(pending.pop()):
            value = value.py_func if isinstance(value, JitFunction) and not _is_importable(value) else value
            if isinstance(value, FunctionType) and value not in found:
                is_importable = _find(sys.modules.get(value.__module__), value.__qualname__) is value
                if value.__module__ in ("__main__", root.__module__) or not is_importable:
                    found.add(value)
                    pending.append(value)
    files = {function.__code__.co_filename: function.__globals__ for function in found}
    return {file: lines for file in sorted(files) if (lines := linecache.getlines(file, files[file]))}


def _referred_to(function: FunctionType) -> Iterator[object]:
    codes = [function.__code__]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield from map(function.__globals__.get, code.co_names)
    yield from function.__defaults__ or ()
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            continue
