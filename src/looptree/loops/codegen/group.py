"""The iterations that run in lockstep at one point of the generated code."""

from __future__ import annotations

from collections.abc import Mapping

from looptree.ir import Value
from looptree.ir.records import record, replace
from looptree.loops.tree.lockstep import Copy

Marked = tuple[tuple[str, int, bool], ...]
"""For each jammed or vector loop around a node: its index, its width, and whether it is a vector."""

WORKER = "worker@"
"""In a parallel loop, the index that numbers the threads."""


@record
class Group:
    indices: Mapping[str, Value]  # Parameters, and the first iteration of the group in each loop.
    copies: tuple[Copy, ...] = ((),)
    vector: str = ""  # The index that runs across the lanes.
    lanes: int = 0
    aligned: bool = False
    mask: Value | None = None  # The lanes that take part.
    load_mask: Value | None = None  # The lanes whose affine loads are in range. It includes `mask`.
    predicates: int = 0  # How many of each statement's predicates are established.

    def at(self, index: str, value: Value) -> Group:
        """In a loop over `index`. Storage that is private to an iteration is found by `start_of`."""
        return replace(self, indices={**self.indices, index: value, start_of(index): value})

    def only(self, *copies: Copy) -> Group:
        return replace(self, copies=copies)


def start_of(index: str) -> str:
    return f"{index}@"
