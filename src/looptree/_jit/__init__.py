"""The Python door: the `jit` decorator."""

from looptree._jit.dispatch import JitFunction, jit
from looptree.pipeline.schedules import Schedule

__all__ = ["JitFunction", "Schedule", "jit", "njit"]

njit = jit
