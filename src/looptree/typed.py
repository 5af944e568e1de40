"""Numba's spellings for making a list or a dict. They give Python's own, whose types the compiler works out."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

__all__ = ["Dict", "List"]


def _list(items: Any = None) -> list[Any]:
    return [] if items is None else list(items)


def _dict(items: Any = None) -> dict[Any, Any]:
    return {} if items is None else dict(items)


def empty_list(item_type: object, allocated: int = 0) -> list[Any]:
    return []


def empty_dict(key_type: object, value_type: object, n_keys: int = 0) -> dict[Any, Any]:
    return {}


class _Spelling:
    """Calls give a builtin container, and in annotations and `isinstance` it stands for that type."""

    def __init__(self, builtin: Any, make: Callable[..., Any], **methods: Callable[..., Any]) -> None:
        self._builtin, self.__wrapped__ = builtin, make
        vars(self).update(methods)

    def __call__(self, items: Any = None) -> Any:
        return self.__wrapped__(items)

    def __getitem__(self, items: Any) -> Any:
        return self._builtin[items]

    def __or__(self, other: Any) -> Any:
        return self._builtin | other

    __ror__ = __or__

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self._builtin)


List: Any = _Spelling(list, _list, empty_list=empty_list)
Dict: Any = _Spelling(dict, _dict, empty=empty_dict)
