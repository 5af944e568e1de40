"""Raises runs of SSA loops to the loop tree. It asks `poly` what is affine and in range."""

from looptree.loops.raising.hints import Hints
from looptree.loops.raising.statements import Unraisable
from looptree.loops.raising.structure import Raised, raise_nest

__all__ = ["Hints", "Raised", "Unraisable", "raise_nest"]
