"""The `typed.List` and `typed.Dict` that compiled code makes. As in Python, they convert what they are given."""

import sys
from typing import Any

import numpy as np

from looptree.frontends.python.numba_.items import demand_one_type, fetched, stored


class TypedList:
    _items: list[Any]

    def __init__(self: Any, item_type: Any, items: Any = ()) -> None:
        self._type, self._items = item_type, []
        self.extend(items)

    @staticmethod
    def _for_numba_(fields: dict[str, Any]) -> Any:
        class_, type_, items = sys.modules["numba.typed"].List, fields["_type"], fields["_items"]
        made = class_() if type_ is None else class_.empty_list(type_)
        if items and isinstance(items[0], np.number):
            made.extend(np.array(items))
        else:
            for item in items:
                made.append(item)
        return made

    def _held(self: Any, item: Any) -> Any:
        held = stored(self._type, item)
        demand_one_type(self._items, held)
        return held

    def append(self: Any, item: Any) -> None:
        self._items.append(self._held(item))

    def extend(self: Any, iterable: Any) -> None:
        for item in list(iterable):
            self.append(item)

    def insert(self: Any, i: Any, item: Any) -> None:
        self._items.insert(i, self._held(item))

    def pop(self: Any, i: Any = -1) -> Any:
        return fetched(self._items.pop(i))

    def clear(self: Any) -> None:
        self._items.clear()

    def reverse(self: Any) -> None:
        self._items.reverse()

    def copy(self: Any) -> Any:
        return self[:]

    def __len__(self: Any) -> int:
        return len(self._items)

    def __getitem__(self: Any, i: Any) -> Any:
        return TypedList(self._type, self._items[i]) if isinstance(i, slice) else fetched(self._items[i])

    def __setitem__(self: Any, i: Any, item: Any) -> None:
        self._items[int(i)] = self._held(item)

    def __delitem__(self: Any, i: Any) -> None:
        del self._items[i]

    def __iter__(self: Any) -> Any:
        for i in range(len(self._items)):  # Items that are added meanwhile do not come.
            yield fetched(self._items[i])

    def __contains__(self: Any, item: Any) -> bool:
        return any(x == item for x in self._items)

    __eq__ = __hash__ = None  # type: ignore[assignment]


class TypedDict:
    _table: dict[Any, Any]

    def __init__(self: Any, key_type: Any, value_type: Any) -> None:
        self._key_type, self._value_type, self._table = key_type, value_type, {}

    @staticmethod
    def _for_numba_(fields: dict[str, Any]) -> Any:
        class_, key_type = sys.modules["numba.typed"].Dict, fields["_key_type"]
        made = class_() if key_type is None else class_.empty(key_type, fields["_value_type"])
        made.update(fields["_table"])
        return made

    def _key(self: Any, key: Any) -> Any:
        held = stored(self._key_type, key)
        demand_one_type(self._table._keys, held)
        return held

    def __setitem__(self: Any, key: Any, value: Any) -> None:
        held = stored(self._value_type, value)
        demand_one_type(self._table._values, held)
        self._table[self._key(key)] = held

    def __getitem__(self: Any, key: Any) -> Any:
        return fetched(self._table[self._key(key)])

    def __delitem__(self: Any, key: Any) -> None:
        del self._table[self._key(key)]

    def __contains__(self: Any, key: Any) -> bool:
        return self._key(key) in self._table

    def __len__(self: Any) -> int:
        return len(self._table)

    def __iter__(self: Any) -> Any:
        for key in self._table:
            yield fetched(key)

    keys = __iter__

    def values(self: Any) -> Any:
        for value in self._table.values():
            yield fetched(value)

    def items(self: Any) -> Any:
        for entry in self._table.items():
            yield fetched(entry)

    def get(self: Any, key: Any, default: Any = None) -> Any:
        at = self._table._find(self._key(key))
        return default if at < 0 else fetched(self._table._values[at])

    def setdefault(self: Any, key: Any, default: Any) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self: Any, key: Any, default: Any = ...) -> Any:
        if default is not ... and key not in self:
            return default
        return fetched(self._table.pop(self._key(key)))

    def clear(self: Any) -> None:
        self._table.clear()

    __eq__ = __hash__ = None  # type: ignore[assignment]


def _list(items: Any = (), /) -> Any:
    return TypedList(None, items)


def _empty_list(item_type: Any, allocated: Any = 0) -> Any:
    return TypedList(item_type)


def _dict() -> Any:
    return TypedDict(None, None)


def _empty_dict(key_type: Any, value_type: Any, n_keys: Any = 0) -> Any:
    return TypedDict(key_type, value_type)


MAKERS: dict[str, Any] = {"List": _list, "List.empty_list": _empty_list, "Dict": _dict, "Dict.empty": _empty_dict}
