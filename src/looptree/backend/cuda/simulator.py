"""A stand-in for NVIDIA's driver, with the same C interface. Everything above it is the code that a GPU gets.

It is stricter than the real one: it refuses a call without a context, and a copy or a free outside its allocations.
New memory holds rubbish, and a band of rubbish around each allocation must be intact when it is freed.
"""

from __future__ import annotations

import ctypes
import itertools
import signal
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from functools import cache, cached_property
from types import FrameType
from typing import Any

import numpy as np

from looptree.backend.cuda import driver
from looptree.backend.cuda.simulation import DESCRIPTIONS
from looptree.backend.entry import address_of
from looptree.backend.loader import Library, runtime_address

CUDA_ERROR_INVALID_VALUE = 1
CUDA_ERROR_INVALID_DEVICE = 101
CUDA_ERROR_ILLEGAL_ADDRESS = 700
CUDA_ERROR_LAUNCH_FAILED = 719

_NAMES = {
    number: ctypes.create_string_buffer(name.encode())
    for name, number in (vars(driver) | globals()).items()
    if name.startswith("CUDA_ERROR_")
}
_CONTEXT, _POOL = 0xC0, 0xB0
_BAND, _RUBBISH = 256, 0xA5
_MOST_THREADS, _MOST_BLOCKS = 1024, 2**31 - 1
_KERNEL_BYTES = 32
_WITHOUT_CONTEXT = ("cuInit", "cuGetError", "cuDevice", "cuCtxPush", "cuPointer")


class _Refused(Exception):
    """Its argument is the status."""


def _put(kind: Any, address: int, value: object) -> None:
    kind.from_address(address).value = value


class Simulator:
    """Each method has the name and the parameters of a function of the driver. Work is done as it is queued."""

    def __init__(self) -> None:
        self.capacity = 16 << 30
        self.allocations: dict[int, Any] = {}
        self.counts: Counter[str] = Counter()  # Of the calls of each function, and of the bytes copied each way.
        self.streams: list[tuple[str, int]] | None = None  # If set, it gets each call that names a stream.
        self._modules: dict[int, Library] = {}
        self._callbacks: dict[str, Any] = {}
        self._seeds, self._lock, self._thread = itertools.count(), threading.RLock(), threading.local()

    def address_of(self, name: str) -> int:
        method: Callable[..., None] = getattr(self, name)

        def function(*arguments: Any) -> int:
            if not name.startswith(_WITHOUT_CONTEXT) and not getattr(self._thread, "depth", 0):
                return driver.CUDA_ERROR_INVALID_CONTEXT
            try:
                with self._lock:
                    self.counts[name] += 1
                    if self.streams is not None and name.endswith(("Async", "Async_v2", "Kernel", "StreamSynchronize")):
                        self.streams.append((name, arguments[-3 if name == "cuLaunchKernel" else -1]))
                    method(*arguments)
            except _Refused as refusal:
                return int(refusal.args[0])
            except MemoryError:
                return driver.CUDA_ERROR_OUT_OF_MEMORY
            except BaseException:  # No exception can pass through the caller, which is C.
                traceback.print_exc()
                return CUDA_ERROR_LAUNCH_FAILED
            return 0

        callback = self._callbacks.setdefault(name, driver.prototype(name)(function))
        return ctypes.cast(callback, c_void_p).value or 0

    def shielded(self, run: Callable[..., int], *arguments: Any) -> int:
        """Ctrl-C must not strike within our functions. It fails the next launch, and is raised after the call."""
        handler = signal.getsignal(signal.SIGINT)
        if not callable(handler) or threading.current_thread() is not threading.main_thread():
            return run(*arguments)
        caller = sys._getframe()

        def on_interrupt(number: int, frame: FrameType | None) -> None:
            if frame is caller:  # Compiled code has asked, and can stop itself.
                handler(number, frame)
            else:
                self._thread.is_interrupted = True

        self._thread.is_interrupted = False
        signal.signal(signal.SIGINT, on_interrupt)
        try:
            return run(*arguments)
        finally:
            signal.signal(signal.SIGINT, handler)
            if vars(self._thread).pop("is_interrupted", False):
                signal.raise_signal(signal.SIGINT)

    def _holder(self, address: int, size: int) -> int:
        for start, memory in list(self.allocations.items()):
            if start <= address and address + size <= start + memory.size - 3 * _BAND:
                return address
        raise _Refused(CUDA_ERROR_INVALID_VALUE)

    def cuInit(self, flags: int) -> None:
        if flags:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)

    def cuGetErrorName(self, status: int, text: int) -> None:
        _put(c_void_p, text, ctypes.addressof(_NAMES[status]) if status in _NAMES else None)

    def cuGetErrorString(self, status: int, text: int) -> None:
        _put(c_char_p, text, None)

    def cuDeviceGet(self, device: int, ordinal: int) -> None:
        if ordinal:
            raise _Refused(CUDA_ERROR_INVALID_DEVICE)
        _put(c_int, device, 0)

    def cuDeviceGetAttribute(self, found: int, attribute: int, device: int) -> None:
        _put(c_int, found, 9 if attribute == driver.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR else 1)

    def cuDeviceTotalMem_v2(self, size: int, device: int) -> None:
        _put(c_size_t, size, self.capacity)

    def cuDevicePrimaryCtxRetain(self, context: int, device: int) -> None:
        _put(c_void_p, context, _CONTEXT)

    def cuCtxPushCurrent_v2(self, context: int) -> None:
        if context != _CONTEXT:
            raise _Refused(driver.CUDA_ERROR_INVALID_CONTEXT)
        self._thread.depth = getattr(self._thread, "depth", 0) + 1

    def cuCtxPopCurrent_v2(self, context: int) -> None:
        self._thread.depth -= 1
        _put(c_void_p, context, _CONTEXT)

    def cuCtxGetDevice(self, device: int) -> None:
        _put(c_int, device, 0)

    def cuCtxSynchronize(self) -> None:
        """Nothing is ever pending."""

    def cuStreamSynchronize(self, stream: int) -> None:
        """Nothing is ever pending."""

    def cuMemPoolCreate(self, pool: int, properties: int) -> None:
        _put(c_void_p, pool, _POOL)

    def cuMemPoolSetAttribute(self, pool: int, attribute: int, value: int) -> None:
        if pool != _POOL:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)

    def cuPointerGetAttribute(self, found: int, attribute: int, address: int) -> None:
        self._holder(address, 1)
        _put(c_int, found, 0)

    def cuMemAllocFromPoolAsync(self, address: int, size: int, pool: int, stream: int) -> None:
        if pool != _POOL or not size:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)
        if size + sum(memory.size for memory in self.allocations.values()) > self.capacity:
            raise MemoryError
        memory = np.full(size + 3 * _BAND, _RUBBISH, np.uint8)
        start = address_of(memory) + _BAND + -address_of(memory) % _BAND
        self.allocations[start] = memory
        _put(c_uint64, address, start)

    def cuMemFreeAsync(self, address: int, stream: int) -> None:
        if (memory := self.allocations.pop(address, None)) is None:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)
        first = address - address_of(memory)
        memory[first : first + memory.size - 3 * _BAND] = _RUBBISH
        if memory.min() != _RUBBISH or memory.max() != _RUBBISH:
            raise _Refused(CUDA_ERROR_ILLEGAL_ADDRESS)

    def cuMemcpyHtoDAsync_v2(self, address: int, source: int, size: int, stream: int) -> None:
        ctypes.memmove(self._holder(address, size), source, size)
        self.counts["bytes in"] += size

    def cuMemcpyDtoHAsync_v2(self, destination: int, address: int, size: int, stream: int) -> None:
        ctypes.memmove(destination, self._holder(address, size), size)
        self.counts["bytes out"] += size

    def cuMemsetD8Async(self, address: int, byte: int, count: int, stream: int) -> None:
        ctypes.memset(self._holder(address, count), byte, count)

    def cuMemsetD32Async(self, address: int, word: int, count: int, stream: int) -> None:
        if address % 4:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)
        (c_uint * count).from_address(self._holder(address, 4 * count))[:] = [word] * count

    def cuModuleLoadDataEx(self, module: int, image: int, count: int, options: int, values: int) -> None:
        library = Library(ctypes.string_at(image + 8, c_uint64.from_address(image).value), [DESCRIPTIONS])
        self._modules[library.address(DESCRIPTIONS)] = library
        _put(c_void_p, module, library.address(DESCRIPTIONS))

    def cuModuleGetFunction(self, kernel: int, module: int, name: bytes) -> None:
        number = int(name.removeprefix(b"kernel"))
        if module not in self._modules or number >= c_uint64.from_address(module).value:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)
        _put(c_void_p, kernel, module + 8 + number * _KERNEL_BYTES)

    def cuModuleUnload(self, module: int) -> None:
        del self._modules[module]

    @cached_property
    def _simulate(self) -> Any:
        return ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, *[c_uint64] * 3)(runtime_address("looptree_simulate"))

    def cuLaunchKernel(self, kernel: int, *settings: int) -> None:
        blocks, grid_y, grid_z, threads, block_y, block_z, shared, _, parameters, extra = settings
        is_plain = {grid_y, grid_z, block_y, block_z} == {1} and not shared and not extra
        if not is_plain or not 0 < blocks <= _MOST_BLOCKS or not 0 < threads <= _MOST_THREADS:
            raise _Refused(CUDA_ERROR_INVALID_VALUE)
        if getattr(self._thread, "is_interrupted", False):
            raise _Refused(CUDA_ERROR_LAUNCH_FAILED)
        if status := self._simulate(kernel, parameters, blocks, threads, next(self._seeds)):
            raise _Refused(status)


SIMULATOR = Simulator()


@cache
def simulated_driver() -> driver.Driver:
    return driver.Driver(SIMULATOR.address_of)
