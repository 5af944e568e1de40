"""The steps: typed, pure transformations of the tree. They check only shape; the judge checks the rest."""

from __future__ import annotations

from looptree.loops.steps.ahead import Ahead
from looptree.loops.steps.distribute import Distribute
from looptree.loops.steps.fuse import Fuse
from looptree.loops.steps.isolate import Isolate
from looptree.loops.steps.mapping import Blocks, Map, Offload, StageReads
from looptree.loops.steps.marks import Parallelize, Screen, Unroll, Vectorize
from looptree.loops.steps.pack import Pack, Precompute
from looptree.loops.steps.race import Race
from looptree.loops.steps.reindex import Reverse, Shift, Skew
from looptree.loops.steps.reorder import Interchange, Reorder
from looptree.loops.steps.reschedule import Reschedule
from looptree.loops.steps.sequence import Resequence
from looptree.loops.steps.split import Peel, Split
from looptree.loops.steps.step import STEPS, Move, Step, register_step
from looptree.loops.steps.tile import Tile
from looptree.loops.steps.version import Version
from looptree.loops.steps.wavefront import Wavefront

__all__ = [
    "STEPS",
    "Ahead",
    "Blocks",
    "Distribute",
    "Fuse",
    "Interchange",
    "Isolate",
    "Map",
    "Move",
    "Offload",
    "Pack",
    "Parallelize",
    "Peel",
    "Precompute",
    "Race",
    "Reorder",
    "Reschedule",
    "Resequence",
    "Reverse",
    "Screen",
    "Shift",
    "Skew",
    "Split",
    "StageReads",
    "Step",
    "Tile",
    "Unroll",
    "Vectorize",
    "Version",
    "Wavefront",
    "register_step",
]
