"""Two mappings of one file share memory at different addresses, where no test of addresses can see it."""

from __future__ import annotations

import contextlib
import mmap
import os
from collections.abc import Hashable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from looptree.backend.entry import address_of
from looptree.diagnostics import error


class _Mapping(NamedTuple):
    file: Hashable
    start: int  # In the file.
    end: int
    address: int
    is_writeable: bool


_known: WeakKeyDictionary[mmap.mmap, _Mapping] = WeakKeyDictionary()


def has_several(arguments: Sequence[Any]) -> bool:
    return sum(type(x) is np.memmap for x in arguments) > 1


def merged(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The same arrays, with those that may share part of a file moved into one mapping of it."""
    mapped = {n: x for n, x in enumerate(arguments) if type(x) is np.memmap and x.size and x.mode not in (None, "c")}
    moved = list(arguments)
    for m, n in combinations(mapped, 2):
        first, second = _mapping(moved[m]), _mapping(moved[n])
        meet = first.file == second.file and first.start < second.end and second.start < first.end
        if not meet or first.address == second.address or not (first.is_writeable or second.is_writeable):
            continue
        home = next((x for x in mapped.values() if _holds(x, moved[m]) and _holds(x, moved[n])), None)
        if home is None:
            problem = "two arguments map overlapping parts of one file, and neither holds the other"
            raise error(problem, help="map the file once, and pass slices of that array")
        moved[m], moved[n] = _within(home, moved[m]), _within(home, moved[n])
    return tuple(moved)


def _mapping(array: Any) -> _Mapping:
    if array._mmap not in _known:
        start = array.offset - array.offset % mmap.ALLOCATIONGRANULARITY
        address = address_of(np.frombuffer(array._mmap, np.uint8))
        file = _file_at(address) or os.path.realpath(array.filename or "")
        _known[array._mmap] = _Mapping(file, start, start + len(array._mmap), address, array.mode != "r")
    return _known[array._mmap]


def _file_at(address: int) -> Hashable:
    """The device and the inode, which a file has even if it has no name. Only Linux tells them."""
    with contextlib.suppress(OSError):
        for line in Path("/proc/self/maps").read_bytes().splitlines():
            span, _, _, device, inode = line.split()[:5]
            low, high = (int(x, 16) for x in span.split(b"-"))
            if low <= address < high:
                return device, inode
    return None


def _holds(home: Any, array: Any) -> bool:
    outer, inner = _mapping(home), _mapping(array)
    covers = outer.file == inner.file and outer.start <= inner.start and inner.end <= outer.end
    return covers and outer.is_writeable >= inner.is_writeable


def _within(home: Any, array: Any) -> Any:
    if home._mmap is array._mmap:
        return array
    outer, inner = _mapping(home), _mapping(array)
    offset = address_of(array) - inner.address + inner.start - outer.start
    view: Any = np.ndarray.__new__(np.memmap, array.shape, array.dtype, home._mmap, offset, array.strides)
    vars(view).update(vars(home))
    view.flags.writeable = array.flags.writeable
    return view
