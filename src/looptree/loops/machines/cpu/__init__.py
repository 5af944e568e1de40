"""The one cost model."""

from looptree.loops.machines.cpu.model import CostModel

__all__ = ["CostModel"]
