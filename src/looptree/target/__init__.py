"""What a machine is, as data."""

from looptree.target.description import Cache, Target
from looptree.target.host import host

__all__ = ["Cache", "Target", "host"]
