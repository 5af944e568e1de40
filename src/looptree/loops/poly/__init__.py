"""Questions about integer sets. Only this package imports isl, and no isl object leaves it."""

from looptree.loops.poly.scheduler import outer_band
from looptree.loops.poly.sets import OverBudget, Piece, Polyhedron, budget, implies, is_empty, partition_fault

__all__ = ["OverBudget", "Piece", "Polyhedron", "budget", "implies", "is_empty", "outer_band", "partition_fault"]
