"""From a tree with bounds back to SSA. Marks take effect here: copies are unrolled, vectors formed."""

from looptree.loops.codegen.loops import Lowered, lower_tree
from looptree.loops.codegen.values import Values

__all__ = ["Lowered", "Values", "lower_tree"]
