"""Where the objects that were compiled in are found. Each call looks again, to notice rebinding."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from looptree.ir.records import record

MISSING = object()


@record(eq=False)
class Entry:
    """A global, a builtin or a name in a module."""

    owner: dict[str, Any]
    name: str

    def __call__(self) -> object:
        return self.owner.get(self.name, MISSING)


@record(eq=False)
class Field:
    """An attribute, such as a cell's contents or a function's code."""

    owner: object
    name: str

    def __call__(self) -> object:
        try:
            return getattr(self.owner, self.name, MISSING)
        except ValueError:  # An empty cell.
            return MISSING


Binding = tuple[Callable[[], object], object]
"""How to look up something that was compiled in, and what it was."""
