"""Kernels from many fields, in the style of code written for Numba, and not chosen to suit looptree."""

from benchmarks.everyday import array_style, irregular, regular, semiregular

KERNELS = regular.KERNELS | semiregular.KERNELS | array_style.KERNELS | irregular.KERNELS
