"""Proposes restructurings, ranks them with the one cost model, and has the best ones judged."""

from looptree.loops.search.choice import Choice, Steer, choose

__all__ = ["Choice", "Steer", "choose"]
