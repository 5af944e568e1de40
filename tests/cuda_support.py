"""Arrays on a device, as other libraries offer them, and NVIDIA's tools."""

import subprocess
from pathlib import Path

import numpy as np

from looptree.backend.cuda.arrays import DeviceArray
from looptree.backend.cuda.calls import driver_of
from looptree.backend.cuda.stand_ins import copy_of
from looptree.target import named
from tests.support import module

SIMULATED = "cuda-simulator"


def on_device(array, device=SIMULATED):
    return copy_of(array, driver_of(named(device)).device())


def view_of(array, pick):
    """What `pick` makes of a NumPy array, of one on the device."""
    layout = array._layout
    view = pick(layout.array_at(layout.address, None))
    layout = layout._replace(address=view.ctypes.data, shape=view.shape, strides=view.strides)
    return DeviceArray(layout, array._device, array)


class WithInterface:
    """As CuPy's and Numba's arrays are."""

    def __init__(self, array, **changes):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__ | changes


class WithDLPack:
    """As the arrays of the array API are, and as its namespace."""

    def __init__(self, array):
        self.array, self.__dlpack__, self.__dlpack_device__ = array, array.__dlpack__, array.__dlpack_device__

    def __array_namespace__(self):
        return self

    def from_dlpack(self, array):
        return WithDLPack(array)

    def __array__(self, dtype=None, copy=None):
        return np.asarray(self.array)


def toolkit_file(name):
    """From the packages nvidia-cuda-nvcc and nvidia-cuda-runtime."""
    module("nvidia.cu13")
    return next(path for folder in module("nvidia.cu13").__path__ if (path := Path(folder, name)).exists())


def ptx_of(report):
    text = report.assembly()
    return text[: text.rindex("\n}\n") + 3]


def assembled(ptx, folder):
    """What ptxas says of it, for an H100."""
    (folder / "kernels.ptx").write_text(ptx)
    command = [toolkit_file("bin/ptxas"), "-arch=sm_90", "-v", "kernels.ptx", "-o", "kernels.cubin"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    return done.stderr
