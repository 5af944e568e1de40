"""looptree makes plain loops fast without changing their answers."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from looptree.diagnostics import CompileError

__all__ = ["CompileError", "JitFunction", "Schedule", "jit"]

_MACHINES = ("x86_64", "amd64", "aarch64", "arm64")

if os.name != "posix" or os.uname().machine not in _MACHINES or sys.maxsize < 2**32:
    raise ImportError(
        "looptree needs a 64-bit Python on Linux or macOS with an x86-64 or ARM processor; on Windows, use WSL"
    )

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
