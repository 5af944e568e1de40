"""The Python door: the `jit` decorator."""

from looptree._jit.dispatch import JitFunction, jit

__all__ = ["JitFunction", "jit"]
