"""Fuses linalg ops on tensors with the elementwise ones that produce their inputs."""

from __future__ import annotations

from looptree.ir import Op
from looptree.ir.declare import registry


def fuse_elementwise(root: Op, recompute: bool = True) -> None:
    """Without `recompute`, no arithmetic moves into a consumer that would repeat it."""
    if "linalg.generic" in registry:
        from looptree.passes.fuse_elementwise.fusion import (
            fuse,  # It loads linalg, which Python's functions never need.
        )

        fuse(root, recompute)
