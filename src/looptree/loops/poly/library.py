"""Loads isl's bindings.

The package around them reads distribution metadata and wraps every method, which takes longer than all our
questions about a usual nest. We use none of what it adds.
"""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import TYPE_CHECKING, Any

__all__ = ["isl"]

_NAME = "islpy._isl"


def _load() -> Any:
    package = None if _NAME in sys.modules else find_spec("islpy")
    spec = package and PathFinder.find_spec(_NAME, package.submodule_search_locations)
    if not spec or not spec.loader:
        return import_module(_NAME)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return sys.modules.setdefault(_NAME, module)


if TYPE_CHECKING:
    import islpy as isl
else:
    isl = _load()
