"""MLIR text."""

from looptree.syntax.printer import to_text

__all__ = ["to_text"]
