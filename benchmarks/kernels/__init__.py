"""The benchmark kernels, written from their mathematical definitions in the usual loop order."""

from benchmarks.kernels import applications, dense, recurrences, solvers, stencils
from benchmarks.kernels.registry import KERNELS

__all__ = ["KERNELS", "applications", "dense", "recurrences", "solvers", "stencils"]
