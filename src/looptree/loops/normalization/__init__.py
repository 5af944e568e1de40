"""Changes where values are stored, so that every spelling of a computation has the same dependences."""

from looptree.loops.normalization.normalize import normalize

__all__ = ["normalize"]
