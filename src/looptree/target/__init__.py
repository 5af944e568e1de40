"""What a machine is, as data."""

from looptree.target.catalog import Idiom, idioms_of, named, names, register
from looptree.target.description import Cache, Target
from looptree.target.host import host

__all__ = ["Cache", "Idiom", "Target", "host", "idioms_of", "named", "names", "register"]
