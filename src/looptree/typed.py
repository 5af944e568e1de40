"""Numba's spellings for making a list or a dict. They give Python's own, whose types the compiler works out."""

from __future__ import annotations

from typing import Any

__all__ = ["Dict", "List"]


def List(items: Any = None) -> list[Any]:
    return [] if items is None else list(items)


def Dict(items: Any = None) -> dict[Any, Any]:
    return {} if items is None else dict(items)


def empty_list(item_type: object, allocated: int = 0) -> list[Any]:
    return []


def empty_dict(key_type: object, value_type: object, n_keys: int = 0) -> dict[Any, Any]:
    return {}


vars(List)["empty_list"] = empty_list
vars(Dict)["empty"] = empty_dict
