"""Adds bounds, storage and registers to the one candidate that is about to be judged."""

from looptree.loops.finishing.bounds import show, with_bounds
from looptree.loops.finishing.finish import finish, try_out

__all__ = ["finish", "show", "try_out", "with_bounds"]
