"""A dict of parameters or of results: each key is a string, and has a field and a type of its own."""

from typing import Any

from looptree.frontends.python.container_steps import entry, has_entry, names_of, set_entry
from looptree.frontends.python.recipes.tables import Mapping


class Named(Mapping):
    _order: list[str]

    def __init__(self: Any, other: Any = (), /) -> None:
        self._order = []
        self.update(other)

    def _entries(self: Any) -> Any:
        for key in self:
            for name in names_of(self):  # The loop that takes them is translated for each type.
                if key == name:
                    yield name, self[name]

    def __iter__(self: Any) -> Any:
        size = len(self)
        for key in self._order:
            yield key
            if len(self) != size:
                raise RuntimeError("dictionary changed size during iteration")

    def __len__(self: Any) -> int:
        return len(self._order)

    def __contains__(self: Any, key: Any) -> Any:
        return has_entry(self, key)

    def __getitem__(self: Any, key: Any) -> Any:
        if key not in self:
            raise KeyError(key)
        return entry(self, key)

    def __setitem__(self: Any, key: Any, value: Any) -> None:
        if key not in self:
            self._order.append(key)
        set_entry(self, key, value)

    def get(self: Any, key: Any, default: Any = None, /) -> Any:
        return entry(self, key) if key in self else default

    def setdefault(self: Any, key: Any, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self: Any, key: Any, default: Any = ..., /) -> Any:
        if default is not ... and key not in self:
            return default
        value = self[key]
        self._order.remove(key)
        set_entry(self, key)
        return value
