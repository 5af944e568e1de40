"""Loop nests described by indexing maps."""

from looptree.dialects.linalg.compound import Pack, Softmax, UnPack
from looptree.dialects.linalg.named import Named
from looptree.dialects.linalg.structured import Generic, Index, Structured, Yield, generic

__all__ = ["Generic", "Index", "Named", "Pack", "Softmax", "Structured", "UnPack", "Yield", "generic"]
