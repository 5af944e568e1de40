"""The one cost model."""

from looptree.search.cost.model import CostModel

__all__ = ["CostModel"]
