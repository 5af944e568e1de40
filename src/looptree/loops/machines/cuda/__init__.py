"""The cost model of an NVIDIA GPU and its host."""

from looptree.loops.machines.cuda.model import DeviceModel

__all__ = ["DeviceModel"]
