"""looptree makes plain loops fast without changing their answers."""

from importlib import import_module
from typing import TYPE_CHECKING

from looptree.diagnostics import CompileError

__all__ = ["CompileError", "JitFunction", "Schedule", "jit"]

if TYPE_CHECKING:
    from looptree._jit import JitFunction, Schedule, jit
else:
    # Commands that read only MLIR or C start sooner without the Python door.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("looptree._jit"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
