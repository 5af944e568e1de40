"""What a machine is, as data."""

from looptree.target.catalog import Idiom, idioms_of, named, names, register
from looptree.target.costs import Costs
from looptree.target.description import Cache, Target
from looptree.target.gpu import Gpu
from looptree.target.host import describe, host

__all__ = ["Cache", "Costs", "Gpu", "Idiom", "Target", "describe", "host", "idioms_of", "named", "names", "register"]
