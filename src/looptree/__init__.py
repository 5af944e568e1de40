"""looptree makes plain loops fast without changing their answers."""

from looptree._jit import Schedule, jit
from looptree.diagnostics import CompileError

__all__ = ["CompileError", "Schedule", "jit"]
