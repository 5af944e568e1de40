"""The stages that take SSA IR to the llvm dialect: canonical, nest, target and lower.

Importing this package is cheap. The optimizer and LLVM load when a pass needs them.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from looptree.pipeline.plugins import Plugin, find_target
from looptree.pipeline.plugins import fingerprint as fingerprint
from looptree.pipeline.registry import Pass, passes, register
from looptree.pipeline.stages import STAGES, Pipeline, Step
from looptree.pipeline.standard import parse, raise_nests, run, standard

if TYPE_CHECKING:
    from looptree.loops.raising import Hints as Hints
    from looptree.pipeline.nests import NestReport
    from looptree.pipeline.options import Options

__all__ = [
    "STAGES",
    "NestReport",
    "Options",
    "Pass",
    "Pipeline",
    "Plugin",
    "Step",
    "find_target",
    "parse",
    "passes",
    "raise_nests",
    "register",
    "run",
    "standard",
]

_HEAVY = {
    "Hints": "looptree.loops.raising",
    "NestReport": "looptree.pipeline.nests",
    "Options": "looptree.pipeline.options",
}


def __getattr__(name: str) -> Any:
    if name not in _HEAVY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HEAVY[name]), name)
