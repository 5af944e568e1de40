"""Emits a tree with kernels: loops on the host, around `gpu.launch` ops."""

from looptree.loops.codegen.cuda.placement import DeviceEmitter

__all__ = ["DeviceEmitter"]
