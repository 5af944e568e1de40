"""Dicts and sets: lists of the entries in the order of their coming, and an index into those by linear probing."""

from collections import Counter, defaultdict
from typing import Any

from looptree.frontends.python.container_steps import apart, hash_of, is_same_item, made_by, truncate
from looptree.frontends.python.library import demand

_FREE, _GONE = -1, -1  # A slot without an entry, and the hash of an entry that was removed.


class _Table:
    """`_hashes` and `_slots` are empty until the first search, as Python leaves them."""

    _keys: list[Any]
    _values: list[Any]
    _hashes: list[int]
    _slots: list[int]

    def _start(self: Any) -> None:
        self._keys, self._values, self._size = [], [], 0
        self._hashes, self._slots = [], []

    @apart
    def _index(self: Any) -> None:
        keys, hashes, slots, count = self._keys, self._hashes, self._slots, 8
        for at in range(len(hashes), len(keys)):
            hashes.append(hash_of(keys[at]))
        while count < 3 * len(keys):
            count *= 2
        slots.clear()
        for _ in range(count):
            slots.append(_FREE)
        for at in range(len(keys)):
            slot = hashes[at] & (count - 1)
            while slots[slot] != _FREE:
                slot = (slot + 1) & (count - 1)
            slots[slot] = at

    def _slot(self: Any, key: Any, code: int) -> Any:
        """That of the key's entry, or else the free one where it would go. The entry comes second."""
        if not self._slots:
            self._index()
        slots, last = self._slots, len(self._slots) - 1
        slot = code & last
        at = slots[slot]
        while at != _FREE and not (self._hashes[at] == code and is_same_item(self._keys[at], key)):
            slot = (slot + 1) & last
            at = slots[slot]
        return slot, at

    def _find(self: Any, key: Any) -> Any:
        return self._slot(key, hash_of(key))[1]

    @apart
    def _make_room(self: Any) -> None:
        keys, values, hashes, kept = self._keys, self._values, self._hashes, 0
        for at in range(len(keys) if self._size < len(keys) else 0):
            if hashes[at] != _GONE:
                keys[kept], values[kept], hashes[kept] = keys[at], values[at], hashes[at]
                kept += 1
        self._truncate(self._size)
        self._index()

    def _truncate(self: Any, count: int) -> None:
        truncate(self._keys, count)
        truncate(self._values, count)
        truncate(self._hashes, count)

    def _put(self: Any, key: Any, value: Any) -> None:
        code = hash_of(key)
        slot, at = self._slot(key, code)
        if at != _FREE:
            self._values[at] = value
            return
        self._slots[slot] = len(self._keys)
        self._keys.append(key)
        self._values.append(value)
        self._hashes.append(code)
        self._size += 1
        if 2 * len(self._keys) > len(self._slots):
            self._make_room()

    def _remove(self: Any, at: int) -> None:
        self._hashes[at] = _GONE
        self._size -= 1

    def _pop_last(self: Any) -> Any:
        """The last entry has been indexed after all others, so no search for one of those passes its slot."""
        if self._size == 0:
            raise KeyError("there is nothing to pop")
        if not self._slots:
            self._index()
        at = len(self._keys) - 1
        while True:
            entry, is_there = (self._keys[at], self._values[at]), self._hashes[at] != _GONE
            last = len(self._slots) - 1
            slot = hash_of(entry[0]) & last
            while self._slots[slot] != at:
                slot = (slot + 1) & last
            self._slots[slot] = _FREE
            self._truncate(at)
            if is_there:
                self._size -= 1
                return entry
            at -= 1

    def _places(self: Any) -> Any:
        size, at = self._size, 0
        while at < len(self._keys):
            if size == len(self._keys) or self._hashes[at] != _GONE:
                yield at
                if self._size != size:
                    raise RuntimeError("the dictionary or set changed size during iteration")
            at += 1

    def clear(self: Any) -> None:
        self._truncate(0)
        self._slots.clear()
        self._size = 0

    def __len__(self: Any) -> Any:
        return self._size

    def __contains__(self: Any, key: Any) -> Any:
        return self._find(key) != _FREE

    def __iter__(self: Any) -> Any:
        for at in self._places():
            yield self._keys[at]


class _View:
    def __init__(self: Any, table: Any) -> None:
        self.table = table

    def __len__(self: Any) -> int:
        return len(self.table)

    def __eq__(self: Any, other: Any) -> Any:
        demand(False, "views of a dict cannot be compared", "put `set(...)` or `list(...)` around them")


class _Keys(_View):
    def __iter__(self: Any) -> Any:
        yield from self.table

    def __contains__(self: Any, key: Any) -> bool:
        return key in self.table


class _Values(_View):
    def __iter__(self: Any) -> Any:
        table = self.table
        for at in table._places():
            yield table._values[at]


class _Items(_View):
    def __iter__(self: Any) -> Any:
        table = self.table
        for at in table._places():
            yield table._keys[at], table._values[at]


class Dict(_Table):
    def __init__(self: Any, other: Any = (), /) -> None:
        self._start()
        self.update(other)

    def update(self: Any, other: Any = (), /) -> None:
        for key, value in other.items() if isinstance(other, dict) else other:
            self[key] = value

    def __missing__(self: Any, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self: Any, key: Any) -> Any:
        at = self._find(key)
        return self.__missing__(key) if at == _FREE else self._values[at]

    def __setitem__(self: Any, key: Any, value: Any) -> None:
        self._put(key, value)

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key)

    def get(self: Any, key: Any, default: Any = None, /) -> Any:
        at = self._find(key)
        return default if at == _FREE else self._values[at]

    def setdefault(self: Any, key: Any, default: Any = None, /) -> Any:
        at = self._find(key)
        if at != _FREE:
            return self._values[at]
        self._put(key, default)
        return default

    def pop(self: Any, key: Any, default: Any = ..., /) -> Any:
        at = self._find(key)
        if at != _FREE:
            self._remove(at)
            return self._values[at]
        if default is ...:
            raise KeyError(key)
        return default

    def popitem(self: Any) -> Any:
        return self._pop_last()

    def keys(self: Any) -> Any:
        return _Keys(self)

    def values(self: Any) -> Any:
        return _Values(self)

    def items(self: Any) -> Any:
        return _Items(self)

    def copy(self: Any) -> Any:
        return dict(self)

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict) or len(self) != len(other):
            return False
        for key, value in self.items():  # noqa: SIM110
            if key not in other or not is_same_item(value, other[key]):
                return False
        return True


class DefaultDict(Dict):
    def __init__(self: Any, factory: Any = None, other: Any = (), /) -> None:
        self._start()
        self.default_factory = factory
        self.update(other)

    def __missing__(self: Any, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = made_by(self.default_factory)
        self._put(key, value)
        return value

    def copy(self: Any) -> Any:
        return defaultdict(self.default_factory, self)


class Tally(Dict):
    """`collections.Counter`."""

    def update(self: Any, other: Any = (), /) -> None:
        if isinstance(other, dict):
            for key, count in other.items():
                self[key] += count
        else:
            for key in other:
                self[key] += 1

    def __missing__(self: Any, key: Any) -> int:
        return 0

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key, None)

    def most_common(self: Any, n: Any = None) -> Any:
        ranked = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def total(self: Any) -> Any:
        return sum(self.values())

    def copy(self: Any) -> Any:
        return Counter(self)

    def __eq__(self: Any, other: Any) -> Any:
        demand(False, "counters cannot be compared", "put `dict(...)` around them")


def _as_set(items: Any) -> Any:
    return items if isinstance(items, (set, frozenset)) else set(items)


def _operand(other: Any) -> Any:
    demand(isinstance(other, (set, frozenset)), "this operator takes two sets", "put `set(...)` around it")
    return other


class FrozenSet(_Table):
    def __init__(self: Any, items: Any = (), /) -> None:
        self._start()
        for item in items:
            self._put(item, None)

    def _like(self: Any, items: Any) -> Any:
        return set(items) if isinstance(self, set) else frozenset(items)

    def copy(self: Any) -> Any:
        return self._like(self)

    def union(self: Any, *others: Any) -> Any:
        made = self.copy()
        for other in others:
            for item in other:
                made._put(item, None)
        return made

    def intersection(self: Any, other: Any, /) -> Any:
        return self._like(item for item in other if item in self)

    def difference(self: Any, other: Any, /) -> Any:
        unwanted = _as_set(other)
        return self._like(item for item in self if item not in unwanted)

    def symmetric_difference(self: Any, other: Any, /) -> Any:
        second = _as_set(other)
        return self.difference(second).union(second.difference(self))

    def isdisjoint(self: Any, other: Any, /) -> bool:
        return not any(item in self for item in other)

    def issuperset(self: Any, other: Any, /) -> bool:
        return all(item in self for item in other)

    def issubset(self: Any, other: Any, /) -> Any:
        return _as_set(other).issuperset(self)

    def __or__(self: Any, other: Any) -> Any:
        return self.union(_operand(other))

    def __and__(self: Any, other: Any) -> Any:
        return self.intersection(_operand(other))

    def __sub__(self: Any, other: Any) -> Any:
        return self.difference(_operand(other))

    def __xor__(self: Any, other: Any) -> Any:
        return self.symmetric_difference(_operand(other))

    def __le__(self: Any, other: Any) -> Any:
        return self.issubset(_operand(other))

    def __lt__(self: Any, other: Any) -> Any:
        return len(self) < len(other) and self <= other

    def __eq__(self: Any, other: Any) -> Any:
        return isinstance(other, (set, frozenset)) and len(self) == len(other) and self <= other

    clear = None  # type: ignore[assignment]


class Set(FrozenSet):
    clear = _Table.clear  # type: ignore[assignment]

    def add(self: Any, item: Any, /) -> None:
        self._put(item, None)

    def update(self: Any, *others: Any) -> None:
        for other in others:
            for item in other:
                self._put(item, None)

    def discard(self: Any, item: Any, /) -> None:
        at = self._find(item)
        if at != _FREE:
            self._remove(at)

    def remove(self: Any, item: Any, /) -> None:
        at = self._find(item)
        if at == _FREE:
            raise KeyError(item)
        self._remove(at)

    def pop(self: Any) -> Any:
        return self._pop_last()[0]

    def difference_update(self: Any, other: Any, /) -> None:
        for item in list(other):
            self.discard(item)

    def __ior__(self: Any, other: Any) -> Any:
        self.update(_operand(other))
        return self

    def __isub__(self: Any, other: Any) -> Any:
        self.difference_update(_operand(other))
        return self

    def __iand__(self: Any, other: Any) -> Any:
        self.difference_update(self - other)
        return self

    def __ixor__(self: Any, other: Any) -> Any:
        common = self & other
        self.update(other)
        self.difference_update(common)
        return self


CLASSES: dict[type, type] = {dict: Dict, defaultdict: DefaultDict, Counter: Tally, set: Set, frozenset: FrozenSet}
