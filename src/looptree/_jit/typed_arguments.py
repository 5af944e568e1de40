"""Passes Numba's `typed.List` and `typed.Dict` as Python's own containers, and copies the changes back."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from operator import is_
from typing import Any


def is_typed(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(is_typed, value))
    return type(value).__module__ in ("numba.typed.typedlist", "numba.typed.typeddict")


def are_possible() -> bool:
    return "numba.typed" in sys.modules


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    copies = _Copies()
    return copies.finish(function(*map(copies.plain, arguments)))


def _flat(container: Any) -> list[Any]:
    return [part for entry in container.items() for part in entry] if isinstance(container, dict) else [*container]


class _Copies:
    def __init__(self) -> None:
        self._made: dict[object, tuple[Any, Any, list[Any]]] = {}  # Numba's container, its copy, and what that held.
        self._originals: dict[int, Any] = {}

    def plain(self, value: Any) -> Any:
        if not is_typed(value):
            return value
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(self.plain, value))
        key = value._opaque.data if value._typed else id(value)  # Each read of a nested one makes a new wrapper.
        if key not in self._made:
            copy = (
                {k: self.plain(x) for k, x in value.items()} if hasattr(value, "items") else [*map(self.plain, value)]
            )
            self._made[key], self._originals[id(copy)] = (value, copy, _flat(copy)), value
        return self._made[key][1]

    def _original(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(self._original, value))
        return self._originals.get(id(value), value)

    def _stored(self, value: Any) -> Any:
        value, typed = self._original(value), sys.modules["numba.typed"]
        return typed.List(map(self._stored, value)) if type(value) is list else value

    def finish(self, result: Any) -> Any:
        for original, copy, before in self._made.values():
            after = _flat(copy)
            if len(after) == len(before) and all(map(is_, after, before)):
                continue
            if len(original):
                original.clear()
            if isinstance(copy, dict):
                original.update((key, self._stored(x)) for key, x in copy.items())
            else:
                for item in copy:
                    original.append(self._stored(item))
            kept = _flat(dict(original) if isinstance(copy, dict) else original)
            if any(isinstance(x, int | float) and x != y and x == x for x, y in zip(kept, after, strict=False)):
                raise TypeError(
                    f"compiled code stored a number that a {original._numba_type_} rounds; convert it first"
                )
        return self._original(result)
