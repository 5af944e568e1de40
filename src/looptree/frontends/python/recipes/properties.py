"""`hasattr`, and `getattr` with a default, for a property."""

from __future__ import annotations

from typing import Any


def can_read(owner: Any, name: str) -> bool:
    try:
        getattr(owner, name)
    except AttributeError:
        return False
    return True


def read_or(owner: Any, name: str, default: Any) -> Any:
    try:
        return getattr(owner, name)
    except AttributeError:
        return default
