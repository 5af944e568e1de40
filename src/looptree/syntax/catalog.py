"""Which dialects exist. Each is imported when the text first names it."""

from __future__ import annotations

from functools import cache
from importlib import import_module

COMPLETE = frozenset(("builtin", "func", "arith", "math", "cf", "scf", "memref", "affine", "index"))
"""Dialects whose every op is declared, so that an unknown name is a mistake."""

PARTIAL = frozenset(
    ("linalg", "tensor", "bufferization", "vector", "complex", "ub", "llvm", "ml_program", "gpu", "looptree")
)
"""Dialects whose other ops, types and attributes pass through in generic form."""


@cache
def load(dialect: str) -> bool:
    """Import a dialect that ships with looptree, and say whether there is one."""
    if dialect not in COMPLETE and dialect not in PARTIAL:
        return False
    import_module(f"looptree.dialects.{'lt' if dialect == 'looptree' else dialect}")
    if dialect in ("func", "scf", "affine", "memref", "linalg", "vector", "llvm", "index"):
        import_module(f"looptree.syntax.directives.{dialect}")
    return True
