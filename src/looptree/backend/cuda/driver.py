"""NVIDIA's driver, through ctypes. A test compares each name, type and number here with cuda.h."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_int, c_size_t, c_ubyte, c_uint, c_uint64, c_void_p
from functools import cache
from typing import Any

IN_CALLS: dict[str, tuple[Any, ...]] = {  # The table of backend/runtime/driver.h.
    "cuCtxPushCurrent_v2": (c_void_p,),
    "cuCtxPopCurrent_v2": (c_void_p,),
    "cuMemAllocFromPoolAsync": (c_void_p, c_size_t, c_void_p, c_void_p),
    "cuMemFreeAsync": (c_uint64, c_void_p),
    "cuMemcpyHtoDAsync_v2": (c_uint64, c_void_p, c_size_t, c_void_p),
    "cuMemcpyDtoHAsync_v2": (c_void_p, c_uint64, c_size_t, c_void_p),
    "cuMemsetD8Async": (c_uint64, c_ubyte, c_size_t, c_void_p),
    "cuMemsetD32Async": (c_uint64, c_uint, c_size_t, c_void_p),
    "cuStreamSynchronize": (c_void_p,),
    "cuLaunchKernel": (c_void_p, *[c_uint] * 7, c_void_p, c_void_p, c_void_p),
}
PARAMETERS: dict[str, tuple[Any, ...]] = {
    **IN_CALLS,
    "cuInit": (c_uint,),
    "cuGetErrorName": (c_uint, c_void_p),
    "cuGetErrorString": (c_uint, c_void_p),
    "cuDeviceGet": (c_void_p, c_int),
    "cuDeviceGetAttribute": (c_void_p, c_uint, c_int),
    "cuDeviceTotalMem_v2": (c_void_p, c_int),
    "cuDevicePrimaryCtxRetain": (c_void_p, c_int),
    "cuCtxGetDevice": (c_void_p,),
    "cuCtxSynchronize": (),
    "cuMemPoolCreate": (c_void_p, c_void_p),
    "cuMemPoolSetAttribute": (c_void_p, c_uint, c_void_p),
    "cuPointerGetAttribute": (c_void_p, c_uint, c_uint64),
    "cuModuleLoadDataEx": (c_void_p, c_void_p, c_uint, c_void_p, c_void_p),
    "cuModuleGetFunction": (c_void_p, c_void_p, c_char_p),
    "cuModuleUnload": (c_void_p,),
}

CUDA_ERROR_OUT_OF_MEMORY = 2
CUDA_ERROR_NO_DEVICE = 100
CUDA_ERROR_INVALID_CONTEXT = 201
CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75
CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED = 115
CU_MEM_ALLOCATION_TYPE_PINNED = 1
CU_MEM_LOCATION_TYPE_DEVICE = 1
CU_MEMPOOL_ATTR_RELEASE_THRESHOLD = 4
CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9
CU_JIT_ERROR_LOG_BUFFER = 5
CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6
CU_STREAM_LEGACY = 1

_LIBRARY = "libcuda.so.1"
_OLDEST_CAPABILITY = 7
_KEPT_SHARE = 8  # Up to this part of the device's memory stays in the pool between calls.
_LOG_BYTES = 4096
_INSTEAD = 'leave `device` out to run on the processor, or give device="cuda-simulator" to try the kernels'


class PoolProperties(ctypes.Structure):
    """`CUmemPoolProps`. All later fields must be zero."""

    _fields_ = (
        ("allocType", c_int),
        ("handleTypes", c_int),
        ("locationType", c_int),
        ("locationId", c_int),
        ("rest", c_ubyte * 72),
    )


def prototype(name: str) -> Any:
    return ctypes.CFUNCTYPE(c_uint, *PARAMETERS[name])


class Driver:
    """`address_of` finds each function, by its name in the library."""

    def __init__(self, address_of: Callable[[str], int]) -> None:
        addresses = {name: address_of(name) for name in PARAMETERS}
        self.table = (c_void_p * len(IN_CALLS))(*(addresses[name] for name in IN_CALLS))
        self.functions = {name: prototype(name)(address) for name, address in addresses.items()}
        self._devices: dict[int, Device] = {}
        self._lock, self._process = threading.Lock(), os.getpid()
        status = self.functions["cuInit"](0)
        if status == CUDA_ERROR_NO_DEVICE:
            raise RuntimeError(f'device="cuda" needs an NVIDIA GPU, and the driver finds none; {_INSTEAD}')
        self.check(status, "cuInit")

    @property
    def is_inherited(self) -> bool:
        """The driver does not work in a process that was forked from one which had started it."""
        return os.getpid() != self._process

    def __call__(self, name: str, *arguments: Any) -> None:
        self.check(self.functions[name](*arguments), name)

    def check(self, status: int, name: str, details: str = "") -> None:
        if not status:
            return
        texts = [c_char_p(), c_char_p()]
        for function, text in zip(("cuGetErrorName", "cuGetErrorString"), texts, strict=True):
            self.functions[function](status, byref(text))  # It leaves the text out for a number that it does not know.
        said = ": ".join(text.value.decode(errors="replace") for text in texts if text.value) or f"error {status}"
        if self.is_inherited:
            details += '; a forked process cannot use the GPU, so start it with the method "spawn"'
        kind = MemoryError if status == CUDA_ERROR_OUT_OF_MEMORY else RuntimeError
        raise kind(f"the CUDA driver failed in {name} with {said}{details}")

    def result(self, kind: Any, name: str, *arguments: Any) -> int:
        """Of a function that leaves it where its first parameter points."""
        found = kind()
        self(name, byref(found), *arguments)
        return int(found.value or 0)

    def device(self, ordinal: int | None = None) -> Device:
        """By default the one that this thread has chosen, or else the first."""
        if ordinal is None:
            current = c_int()
            status = self.functions["cuCtxGetDevice"](byref(current))
            self.check(0 if status == CUDA_ERROR_INVALID_CONTEXT else status, "cuCtxGetDevice")
            ordinal = 0 if status else current.value
        with self._lock:
            if ordinal not in self._devices:
                self._devices[ordinal] = Device(self, ordinal)
            return self._devices[ordinal]

    def ordinal_of(self, address: int) -> int:
        """Of the device that has this memory."""
        found, question = c_int(), (CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, address)
        status = self.functions["cuPointerGetAttribute"](byref(found), *question)
        if status == CUDA_ERROR_INVALID_CONTEXT:  # This thread has used no GPU yet.
            with self.device().current():
                return self.result(c_int, "cuPointerGetAttribute", *question)
        self.check(status, "cuPointerGetAttribute")
        return found.value


class Device:
    """One GPU, in the primary context, which CuPy and PyTorch use too."""

    def __init__(self, driver: Driver, ordinal: int) -> None:
        self.driver, self.ordinal = driver, ordinal
        handle = driver.result(c_int, "cuDeviceGet", ordinal)
        capability, has_pools = (
            driver.result(c_int, "cuDeviceGetAttribute", attribute, handle)
            for attribute in (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)
        )
        if capability < _OLDEST_CAPABILITY or not has_pools:
            raise RuntimeError(f"GPU {ordinal} needs compute capability 7.0 or later, and memory pools; {_INSTEAD}")
        self.context = driver.result(c_void_p, "cuDevicePrimaryCtxRetain", handle)
        with self.current():
            wanted = PoolProperties(CU_MEM_ALLOCATION_TYPE_PINNED, 0, CU_MEM_LOCATION_TYPE_DEVICE, ordinal)
            self.pool = driver.result(c_void_p, "cuMemPoolCreate", byref(wanted))
            kept = c_uint64(driver.result(c_size_t, "cuDeviceTotalMem_v2", handle) // _KEPT_SHARE)
            driver("cuMemPoolSetAttribute", self.pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, byref(kept))

    @contextmanager
    def current(self) -> Iterator[None]:
        self.driver("cuCtxPushCurrent_v2", self.context)
        try:
            yield
        finally:
            self.driver("cuCtxPopCurrent_v2", byref(c_void_p()))

    def load(self, image: bytes, count: int) -> tuple[int, list[int]]:
        """Has the driver compile the kernels. Gives their module, and the handle of each."""
        driver, module, log = self.driver, c_void_p(), ctypes.create_string_buffer(_LOG_BYTES)
        options = (c_uint * 2)(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
        values = (c_void_p * 2)(ctypes.addressof(log), _LOG_BYTES)
        with self.current():
            status = driver.functions["cuModuleLoadDataEx"](byref(module), image + b"\0", 2, options, values)
            driver.check(status, "cuModuleLoadDataEx", f"\n{log.value.decode(errors='replace')}".rstrip())
            names = (f"kernel{number}".encode() for number in range(count))
            return module.value or 0, [driver.result(c_void_p, "cuModuleGetFunction", module, name) for name in names]

    def release(self, name: str, *arguments: Any, after_all_work: bool) -> None:
        """Give something back, for an object that has gone."""
        if not self.driver.is_inherited:
            with self.current():
                if after_all_work:
                    self.driver("cuCtxSynchronize")
                self.driver(name, *arguments)


@cache
def installed_driver() -> Driver:
    try:
        library = ctypes.CDLL(_LIBRARY)
    except OSError as problem:
        raise RuntimeError(f'device="cuda" needs NVIDIA\'s driver, which is not here ({problem}); {_INSTEAD}') from None

    def address_of(name: str) -> int:
        if not hasattr(library, name):
            raise RuntimeError(f"NVIDIA's driver is too old, as it has no `{name}`; install one for CUDA 11.2 or later")
        return ctypes.cast(getattr(library, name), c_void_p).value or 0

    return Driver(address_of)
