"""Lets code that knows only NumPy arrays take and give arrays on a GPU.

Each such array gets a stand-in: a NumPy array of the same layout, in memory that costs nothing until it is touched.
Stand-ins overlap as their originals do, so signatures, guards and views all work on them unchanged.
"""

from __future__ import annotations

import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import is_
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from looptree._system import NO_RESERVE
from looptree.backend.cuda.arrays import Allocation, DeviceArray, Layout, layout_of, span_of
from looptree.backend.cuda.calls import SETTING, Mirror, Setting
from looptree.backend.cuda.driver import CU_STREAM_LEGACY, Device, Driver
from looptree.backend.entry import address_of

_ALIGNMENT = 256


def _mapped(value: Any, function: Callable[[Any], Any]) -> Any:
    """With `function` of the value, or of each thing in its tuples."""
    if not isinstance(value, tuple):
        return function(value)
    items = [_mapped(item, function) for item in value]
    return value if all(map(is_, items, value)) else tuple.__new__(type(value), items)


def _in_tuples(values: Sequence[Any]) -> Iterator[Any]:
    for value in values:
        yield from _in_tuples(value) if isinstance(value, tuple) else (value,)


def _untouched_memory(size: int) -> Any:
    flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | NO_RESERVE
    return np.frombuffer(mmap.mmap(-1, size, flags), np.uint8)


def copy_of(array: Any, device: Device, stream: int = CU_STREAM_LEGACY) -> DeviceArray:
    """A NumPy array's copy on the device, with the same strides."""
    low, high = byte_bounds(array)
    allocation = Allocation.of_bytes(low, high - low, device, stream) if array.size else None
    start = allocation.address + address_of(array) - low if allocation else 0
    return DeviceArray(_described(array, start, stream), device, allocation)


def _described(array: Any, address: int, stream: int | None) -> Layout:
    strides = None if array.flags.c_contiguous else array.strides
    return Layout(address, array.shape, strides, array.dtype.str, not array.flags.writeable, stream)


class StandIns:
    """For one call. `arguments` has a stand-in in the place of each array on a GPU, also within tuples."""

    def __init__(self, arguments: Sequence[Any]) -> None:
        self._kept: list[object] = []
        self._originals: dict[int, tuple[Any, Layout]] = {}
        for value in _in_tuples(arguments):
            if id(value) not in self._originals and (at := layout_of(value, self._kept)):
                self._originals[id(value)] = value, at
        self.is_for_device, self._mirrors, self._stand_ins = bool(self._originals), list[Mirror](), dict[int, Any]()
        self._make()
        self._host_arrays = [x for x in _in_tuples(arguments) if isinstance(x, np.ndarray)]
        self.arguments: tuple[Any, ...] = _mapped(tuple(arguments), lambda x: self._stand_ins.get(id(x), x))

    def _make(self) -> None:
        groups: list[tuple[int, int, list[int]]] = []
        for low, size, key in sorted((*span_of(layout), key) for key, (_, layout) in self._originals.items()):
            if groups and size and low < groups[-1][1]:
                groups[-1] = groups[-1][0], max(low + size, groups[-1][1]), [*groups[-1][2], key]
            elif size:
                groups.append((low, low + size, [key]))
            else:
                self._stand_ins[key] = self._originals[key][1].array_at(_ALIGNMENT, None)
        for low, high, keys in groups:
            memory = _untouched_memory(high - low + _ALIGNMENT)
            shift = address_of(memory) + low % _ALIGNMENT - low
            self._mirrors.append(Mirror(low + shift, high + shift, low))
            for key in keys:
                self._stand_ins[key] = (layout := self._originals[key][1]).array_at(layout.address + shift, memory)

    def _setting(self, driver: Driver) -> Setting:
        """The call joins the stream of its first array, after all that was queued for the others."""
        ordinals = {driver.ordinal_of(mirror.device) for mirror in self._mirrors}
        if len(ordinals) > 1:
            raise ValueError(f"the arrays are on the GPUs {sorted(ordinals)}; move them to one")
        streams = dict.fromkeys(layout.stream for _, layout in self._originals.values())
        # An array that came by DLPack is ready on the default stream.
        stream, *others = dict.fromkeys(
            [*filter(None, streams), *[CU_STREAM_LEGACY] * bool(self._kept or not any(streams))]
        )
        setting = Setting(driver.device(min(ordinals, default=None)), stream, bool(others) or None in streams)
        setting.mirrors = self._mirrors
        for other in others:
            with setting.device.current():
                driver("cuStreamSynchronize", other)
        return setting

    @contextmanager
    def calling(self, driver: Driver) -> Iterator[Setting]:
        """Compiled functions that are called in here find the originals."""
        setting = self._setting(driver)
        token = SETTING.set(setting)
        try:
            yield setting
        finally:
            SETTING.reset(token)
            self._owners = [(x, Allocation(setting.device, at, setting.stream)) for x, at in setting.handed_over]

    def result(self, value: Any, setting: Setting) -> Any:
        """What the call gives: if any argument is on a GPU, each array that it has made or viewed there is too."""
        if not self.is_for_device:
            return value
        originals = [original for original, _ in self._originals.values()]
        made = {id(self._stand_ins[key]): original for key, (original, _) in self._originals.items()}
        places = [*self._owners, *((mirror, (originals, self._kept)) for mirror in self._mirrors)]
        stream = None if setting.must_wait else setting.stream

        def on_device(array: Any) -> Any:
            if not isinstance(array, np.ndarray) or any(
                np.may_share_memory(array, x) or x is array for x in self._host_arrays
            ):
                return array
            if id(array) not in made:
                start = address_of(array)
                mirror, owner = next((pair for pair in places if pair[0].low <= start < pair[0].high), (None, None))
                layout = _described(array, mirror.device + start - mirror.low, stream) if mirror else None
                ours = (
                    DeviceArray(layout, setting.device, owner)
                    if layout
                    else copy_of(array, setting.device, setting.stream)
                )
                made[id(array)] = ours.like(originals[0])
            return made[id(array)]

        return _mapped(value, on_device)

    def on_host(self, driver: Driver) -> tuple[Any, ...]:
        """The arguments, with the originals' contents in their stand-ins. They then stand for nothing."""
        setting = self._setting(driver)
        with setting.device.current():
            for low, high, address in self._mirrors:
                driver("cuMemcpyDtoHAsync_v2", low, address, high - low, setting.stream)
            driver("cuStreamSynchronize", setting.stream)
        return self.arguments
