"""Calls a compiled function that has kernels. The structs are those of backend/runtime/cuda.c."""

from __future__ import annotations

import ctypes
import struct
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.array_utils import byte_bounds

from looptree.backend.cuda.arrays import Allocation
from looptree.backend.cuda.driver import CU_STREAM_LEGACY, IN_CALLS, Device, Driver, installed_driver
from looptree.backend.cuda.kernels import unpacked
from looptree.backend.cuda.simulator import SIMULATOR, simulated_driver
from looptree.backend.entry import Arguments, CompiledFunction, Outputs, Raisable, address_of
from looptree.backend.loader import runtime_address
from looptree.backend.session import compiling
from looptree.ir import FunctionType, MemRefType
from looptree.target import Target

_REGION, _KEPT = struct.Struct("6q16x"), struct.Struct("5q")
_CALL, _OUTCOME = struct.Struct("12q24x"), struct.Struct("96x3q")
_ALIGNMENT = 16


def driver_of(target: Target) -> Driver:
    assert target.gpu is not None
    return simulated_driver() if target.gpu.is_simulated else installed_driver()


class Mirror(NamedTuple):
    """Memory on the device, and the addresses on the host that stand for it."""

    low: int
    high: int
    device: int


class Setting:
    """Where one call runs, and what came of it."""

    def __init__(self, device: Device, stream: int = CU_STREAM_LEGACY, must_wait: bool = False) -> None:
        self.device, self.stream, self.must_wait = device, stream, must_wait
        self.mirrors: list[Mirror] = []
        self.wanted: Mapping[CompiledFunction, Sequence[int]] = {}  # The slots of the results to leave on the device.
        self.handed_over: list[tuple[Mirror, int]] = []  # Each with the allocation that is now to be freed.
        self.repeat: Repeat | None = None


SETTING: ContextVar[Setting | None] = ContextVar("setting", default=None)
"""For the next call in this thread. Without one, all arrays are the host's."""


@cache
def _runner() -> Any:
    if ctypes.CFUNCTYPE(ctypes.c_int)(runtime_address("looptree_cuda_prepare"))():
        raise RuntimeError("this process has no thread-local storage left for calls on a GPU")
    return ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(runtime_address("looptree_cuda_run"))


def _is_dense(array: Any) -> bool:
    """Whether its elements fill all the bytes between the first and the last."""
    filled = array.itemsize
    for stride, extent in sorted((abs(s), n) for s, n in zip(array.strides, array.shape, strict=True) if n > 1):
        if stride > filled:
            return False
        filled += stride * (extent - 1)
    return True


def _groups(arguments: Sequence[Any]) -> list[tuple[int, int, list[Any]]]:
    """The arrays that overlap, with the lowest address in them and the one after the highest."""
    groups: list[tuple[int, int, list[Any]]] = []
    held = [x for arrays in arguments.held.values() for x in arrays] if isinstance(arguments, Arguments) else []
    arrays = [(*byte_bounds(x), x) for x in (*arguments, *held) if isinstance(x, np.ndarray) and x.size]
    for low, high, array in sorted(arrays, key=lambda each: each[0]):
        if groups and low < groups[-1][1]:
            groups[-1] = groups[-1][0], max(high, groups[-1][1]), [*groups[-1][2], array]
        else:
            groups.append((low, high, [array]))
    return groups


def _regions(arguments: Sequence[Any], mirrors: Sequence[Mirror], kept: list[Any]) -> bytes:
    """`kept` gains what the table points to."""
    table = []
    for low, high, members in _groups(arguments):
        writeable = [array for array in members if array.flags.writeable]
        is_filled = any(_is_dense(array) and byte_bounds(array) == (low, high) for array in writeable)
        parts: list[int] = []
        for array in () if is_filled else writeable:
            kept.append(axes := np.array([*array.shape, *array.strides, 0], np.int64))
            parts += address_of(array), array.itemsize, array.ndim, address_of(axes), address_of(axes) + 8 * array.ndim
        kept.append(words := np.array(parts, np.int64) if parts else None)
        device = next((x.device + low - x.low for x in mirrors if x.low <= low < x.high), 0)
        table.append(
            _REGION.pack(low, high, device, bool(writeable), address_of(words) if parts else 0, len(parts) // 5)
        )
    return b"".join(table)


class Repeat(NamedTuple):
    """A call that has been laid out, and can be made again as it is."""

    function: DeviceFunction
    device: Device
    call: bytes
    frame: bytes
    kept: list[Any]  # What those point to.

    def run(self) -> tuple[Any, bool]:
        """Gives the frame, and whether a large array was brought to the host."""
        call, frame = self.function.call_type.from_buffer_copy(self.call), self.function.frame_of(self.frame)
        has_failed = self.function.run(call, frame)
        status, place, has_fetched = _OUTCOME.unpack_from(call)
        if has_failed:
            try:
                self.function.results(frame, list)
            except RuntimeError:
                if not status:
                    raise
            self.device.driver.check(status, list(IN_CALLS)[place])
        return frame, bool(has_fetched)


class _Outputs(Outputs):
    def __init__(self, outputs: Any, mirrors: Sequence[Mirror]) -> None:
        super().__init__(outputs.blocks, outputs.arguments)
        self.extend(outputs)
        self._mirrors = mirrors

    def array(self, type_: MemRefType, words: Iterator[int]) -> Any:
        array = super().array(type_, words)
        if any(mirror.low <= address_of(array) < mirror.high for mirror in self._mirrors):
            raise TypeError("an array on a GPU cannot be left in a list, a dict or an object; return it in a tuple")
        return array


class DeviceFunction(CompiledFunction):
    """A function whose kernels are loaded on each device when it first runs there."""

    call_type = ctypes.c_char * _CALL.size

    def __init__(
        self,
        code: bytes,
        signature: FunctionType,
        target: Target,
        imports: Mapping[str, int] | None = None,
        exceptions: Mapping[str, Raisable] | None = None,
    ) -> None:
        self._loaded: dict[Device, tuple[int, Any]] = {}
        self._kernels, on_host = unpacked(code)
        super().__init__(on_host, signature, imports, exceptions)
        self._driver, self._lock, self.frame_of = driver_of(target), threading.Lock(), self._frame.from_buffer_copy
        messages = [text.encode(errors="surrogateescape") for text in self._kernels.messages]
        self._messages = (ctypes.c_char_p * len(messages))(*messages)
        with compiling():
            self.run = partial(SIMULATOR.shielded, _runner()) if target.gpu and target.gpu.is_simulated else _runner()

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        for device, (module, _) in () if is_finalizing() else self._loaded.items():
            device.release("cuModuleUnload", module, after_all_work=True)

    def _handles(self, device: Device) -> int:
        """The address of the table of its kernels."""
        if not self._kernels.count:
            return 0
        with self._lock:
            if device not in self._loaded:
                module, handles = device.load(self._kernels.image, self._kernels.count)
                self._loaded[device] = module, (ctypes.c_void_p * len(handles))(*handles)
        return ctypes.addressof(self._loaded[device][1])

    def timed(self, arguments: Sequence[Any]) -> float:
        """With the arrays on the device from the start, where they stay. They serve as their own stand-ins."""
        setting, copies = Setting(self._driver.device(), must_wait=True), []
        for low, high, _ in _groups(arguments):
            start = low - low % _ALIGNMENT
            copies.append(Allocation.of_bytes(start, high - start, setting.device, setting.stream))
            setting.mirrors.append(Mirror(start, high, copies[-1].address))
        self._handles(setting.device)
        token = SETTING.set(setting)
        try:
            return super().timed(arguments)
        finally:
            SETTING.reset(token)

    def framed(self, packed: bytes) -> bytes:
        return packed.rjust(self.results_offset, b"\0").ljust(self.frame_bytes, b"\0")

    def __call__(self, arguments: Sequence[Any]) -> list[Any]:
        setting, kept = SETTING.get() or Setting(self._driver.device()), list[Any]()
        device, packed, slots = setting.device, self.packed(arguments), setting.wanted.get(self, ())
        regions = ctypes.create_string_buffer(_regions(arguments, setting.mirrors, kept))
        wanted = ctypes.create_string_buffer(b"".join(_KEPT.pack(len(packed) // 8 + n, 0, 0, 0, 0) for n in slots))
        call = _CALL.pack(
            *(ctypes.addressof(self._driver.table), device.context, device.pool, setting.stream, self._handles(device)),
            *(ctypes.addressof(self._messages) if self._messages else 0, self.address, setting.must_wait),
            *(ctypes.addressof(regions), len(regions) // _REGION.size, ctypes.addressof(wanted), len(slots)),
        )
        repeat = Repeat(self, device, call, self.framed(packed), [*kept, regions, wanted, arguments])
        # A function that this one calls back is a call of its own.
        token = SETTING.set(None)
        try:
            finished, has_fetched = repeat.run()
        finally:
            SETTING.reset(token)
            given = _KEPT.iter_unpack(wanted.raw[:-1])
            setting.handed_over += [(Mirror(*mirror), allocation) for _, *mirror, allocation in given if allocation]
        setting.repeat = None if has_fetched else repeat  # Its stand-ins would hold on to that much memory.
        return _Outputs(self.results(finished, lambda: arguments), setting.mirrors)
