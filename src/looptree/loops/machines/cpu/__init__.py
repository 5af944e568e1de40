"""The cost model of a processor with caches and vectors."""

from looptree.loops.machines.cpu.model import Cost, CostModel

__all__ = ["Cost", "CostModel"]
