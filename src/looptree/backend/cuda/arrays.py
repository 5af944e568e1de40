"""Arrays that live on a GPU: what other libraries say about theirs, and how ours become theirs."""

from __future__ import annotations

import ctypes
import sys
from typing import Any, NamedTuple

import numpy as np

from looptree.backend.cuda.driver import CU_STREAM_LEGACY, Device
from looptree.backend.entry import ArrayOwner

_NEVER_ON_DEVICE = (np.ndarray, np.generic, int, float, complex, str, tuple, type)
_DLPACK_CUDA, _DLPACK_MANAGED = 2, 13
_DLPACK_KINDS = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
_DLPACK_READ_ONLY = 1
_VERSIONED, _FLAGS_AT, _TENSOR_AT = b"dltensor_versioned", 24, 32


class _Tensor(ctypes.Structure):
    """DLPack's `DLTensor`."""

    _fields_ = (
        ("data", ctypes.c_uint64),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


def _python_function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


_capsule_name = _python_function("PyCapsule_GetName", ctypes.c_char_p, ctypes.py_object)
_capsule_pointer = _python_function("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)


def _tensor_in(capsule: object) -> tuple[_Tensor, bool]:
    """And whether it is read-only. It lasts as long as the capsule, which we never consume."""
    name = _capsule_name(capsule)
    address = _capsule_pointer(capsule, name)
    if name != _VERSIONED:
        return _Tensor.from_address(address), False
    flags = ctypes.c_uint64.from_address(address + _FLAGS_AT).value
    return _Tensor.from_address(address + _TENSOR_AT), bool(flags & _DLPACK_READ_ONLY)


class Layout(NamedTuple):
    """Where the elements of an array are."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None  # In bytes. None for C order.
    typestr: str
    is_read_only: bool
    stream: int | None  # On which its library works. If that is not known, its data is ready and must be left so.

    def array_at(self, address: int, owner: object) -> Any:
        """A NumPy array that is laid out alike. Nothing is read."""
        interface = {"shape": self.shape, "strides": self.strides, "typestr": self.typestr, "version": 3}
        return np.asarray(ArrayOwner(owner, interface | {"data": (address, self.is_read_only)}))


def layout_of(value: Any, kept: list[object]) -> Layout | None:
    """None unless it is an array on a GPU. `kept` gains anything else that keeps its memory alive."""
    if isinstance(value, _NEVER_ON_DEVICE):
        return None
    interface = getattr(value, "__cuda_array_interface__", None)
    if interface is None:
        return _dlpack_layout(value, kept)
    if interface.get("mask") is not None:
        raise TypeError("a masked array on a GPU cannot be passed; pass its data and its mask apart")
    (address, is_read_only), strides = interface["data"], interface.get("strides")
    shape, stream = tuple(interface["shape"]), interface.get("stream")
    layout = Layout(address or 0, shape, strides and tuple(strides), interface["typestr"], bool(is_read_only), stream)
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        return _torch_layout(value, layout)
    # Older versions say nothing of streams, and JAX may still be computing the array. DLPack makes our stream wait.
    if not stream and interface.get("version", 0) < 3 and (ready := _dlpack_layout(value, kept)):
        return ready._replace(is_read_only=ready.is_read_only or layout.is_read_only)
    return layout


def _library(kind: type) -> str:
    return str(kind.__module__).partition(".")[0]


def _torch_layout(tensor: Any, layout: Layout) -> Layout:
    """PyTorch's interface names no stream, and does not say that a view is still to be conjugated or negated."""
    if tensor.is_conj() or tensor.is_neg():
        raise TypeError("a lazily conjugated or negated tensor cannot be passed; call `resolve_conj` or `resolve_neg`")
    stream = sys.modules["torch"].cuda.current_stream(tensor.device).cuda_stream
    return layout._replace(stream=stream or CU_STREAM_LEGACY)


def _dlpack_layout(value: Any, kept: list[object]) -> Layout | None:
    if not hasattr(value, "__dlpack_device__") or value.__dlpack_device__()[0] not in (_DLPACK_CUDA, _DLPACK_MANAGED):
        return None
    try:
        capsule = value.__dlpack__(stream=CU_STREAM_LEGACY, max_version=(1, 0), copy=False)
    except TypeError:  # It was written before version 1.0.
        capsule = value.__dlpack__(stream=CU_STREAM_LEGACY)
    kept.append(capsule)
    tensor, is_read_only = _tensor_in(capsule)
    if tensor.code not in _DLPACK_KINDS or tensor.lanes != 1 or tensor.bits % 8:
        raise TypeError(f"NumPy has no dtype for the elements of this `{type(value).__name__}`; convert it first")
    size, shape = tensor.bits // 8, tuple(tensor.shape[: tensor.ndim]) if tensor.ndim else ()
    strides = tuple(n * size for n in tensor.strides[: tensor.ndim]) if tensor.strides else None
    typestr = np.dtype(f"{_DLPACK_KINDS[tensor.code]}{size}").str
    return Layout(tensor.data + tensor.byte_offset, shape, strides, typestr, is_read_only, None)


class Allocation:
    """Memory on a device, which is freed with this object."""

    def __init__(self, device: Device, address: int, stream: int) -> None:
        self.address, self._device = address, device
        self.has_other_stream = stream != CU_STREAM_LEGACY  # Whether any but the default one may use it.

    @staticmethod
    def of_bytes(source: int, size: int, device: Device, stream: int) -> Allocation:
        """With a copy of the host's memory at `source`."""
        with device.current():
            address = device.driver.result(ctypes.c_uint64, "cuMemAllocFromPoolAsync", size, device.pool, stream)
            allocation = Allocation(device, address, stream)
            device.driver("cuMemcpyHtoDAsync_v2", address, source, size, stream)
            device.driver("cuStreamSynchronize", stream)
        return allocation

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        # Another stream may be gone by now, and does not wait for the default one.
        if not is_finalizing():
            self._device.release("cuMemFreeAsync", self.address, CU_STREAM_LEGACY, after_all_work=self.has_other_stream)


class DeviceArray:
    """An array on a GPU. It is what a call gives if no library of its arguments can take that over."""

    def __init__(self, layout: Layout, device: Device, owner: object) -> None:
        self._layout, self._device, self._owner = layout, device, owner
        self.shape, self.dtype = layout.shape, np.dtype(layout.typestr)

    def __repr__(self) -> str:
        return f"<{self.dtype}{list(self.shape)} on GPU {self._device.ordinal}>"

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        address, shape, strides, typestr, is_read_only, stream = self._layout
        described = {"shape": shape, "strides": strides, "typestr": typestr, "stream": stream}
        return described | {"data": (address if all(shape) else 0, is_read_only), "version": 3}

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_CUDA, self._device.ordinal

    def __dlpack__(
        self, *, stream: int | None = None, max_version: Any = None, dl_device: Any = None, copy: bool | None = None
    ) -> object:
        """NumPy makes the capsule, and so frees it. Only the device that it names is ours to change."""
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("this array cannot be copied here; copy it once your library has taken it over")
        if stream != -1 and self._layout.stream not in (None, stream or CU_STREAM_LEGACY):
            with self._device.current():
                self._device.driver("cuStreamSynchronize", self._layout.stream)
        if isinstance(self._owner, Allocation) and stream not in (None, CU_STREAM_LEGACY):
            self._owner.has_other_stream = True
        array = self._layout._replace(is_read_only=False).array_at(self._layout.address or _NOWHERE, self)
        capsule = array.__dlpack__()
        tensor = _tensor_in(capsule)[0]
        tensor.data, (tensor.device_type, tensor.device_id) = self._layout.address, self.__dlpack_device__()
        return capsule

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """A copy on the host."""
        if copy is False:
            raise ValueError("an array on a GPU reaches the host only as a copy")
        first, size = span_of(self._layout)
        memory = np.empty(max(size, 1), np.uint8)
        with self._device.current():
            stream = self._layout.stream or CU_STREAM_LEGACY
            if size:
                self._device.driver("cuMemcpyDtoHAsync_v2", memory.ctypes.data, first, size, stream)
            self._device.driver("cuStreamSynchronize", stream)
        return np.asarray(self._layout.array_at(memory.ctypes.data + self._layout.address - first, memory), dtype)

    def like(self, model: Any) -> Any:
        """As an array of the library that made `model`, if that can take it."""
        library = next((name for kind in type(model).__mro__ if (name := _library(kind)) in _TAKERS), None)
        if library == "torch" and any(stride < 0 for stride in self._layout.strides or ()):
            return self  # A tensor has no negative strides.
        if library:
            module, function = _TAKERS[library]
            return getattr(sys.modules[module], function)(self)
        try:
            taken = model.__array_namespace__().from_dlpack(self)
        except (AttributeError, BufferError, RuntimeError, ValueError):  # JAX takes no view that has gaps.
            return self
        # Unless it is told otherwise, JAX cuts 64 bits to 32.
        is_cut = isinstance(dtype := getattr(taken, "dtype", None), np.dtype) and dtype != self.dtype
        return self if is_cut else taken


_NOWHERE = 256  # NumPy would allocate for a null pointer.
_TAKERS = {"cupy": ("cupy", "from_dlpack"), "torch": ("torch", "from_dlpack"), "numba": ("numba.cuda", "as_cuda_array")}


def span_of(layout: Layout) -> tuple[int, int]:
    """The lowest address in use, and the bytes from there to the highest."""
    size = np.dtype(layout.typestr).itemsize
    if not all(layout.shape):
        return layout.address, 0
    if layout.strides is None:
        return layout.address, size * int(np.prod(layout.shape, dtype=object))
    reaches = [(extent - 1) * stride for extent, stride in zip(layout.shape, layout.strides, strict=True)]
    return layout.address + sum(min(0, reach) for reach in reaches), size + sum(map(abs, reaches))
