"""Calls a function written in MLIR on NumPy arrays."""

from looptree.mlir.function import Function, compile

__all__ = ["Function", "compile"]
