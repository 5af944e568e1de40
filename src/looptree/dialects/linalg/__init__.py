"""Loop nests described by indexing maps."""

from looptree.dialects.linalg.named import Named
from looptree.dialects.linalg.structured import Generic, Index, Structured, Yield, generic

__all__ = ["Generic", "Index", "Named", "Structured", "Yield", "generic"]
