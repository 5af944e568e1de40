"""Refuses a tree whose code, or the time to compile it, would explode."""

from __future__ import annotations

from math import prod

from looptree.loops.legality.refusal import Refusal
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Forest, Statement, statements_of

_MOST_COPIES = 64
_MOST_DEPTH = 24
_MOST_STATEMENTS = 8  # For each one of the program.


def judge_size(tree: Forest, original: Forest) -> Refusal | None:
    if len(statements_of(tree)) > _MOST_STATEMENTS * len(statements_of(original)) + 64:
        return Refusal("the statements would be copied too often")
    for loops in (cursor.loops for cursor in cursors(tree) if isinstance(cursor.node, Statement)):
        if (copies := prod(loop.marks.jam for loop in loops)) > _MOST_COPIES:
            return Refusal(f"a statement would be unrolled {copies} times, and {_MOST_COPIES} is the most")
        if len(loops) > _MOST_DEPTH:
            return Refusal(f"the loops would be more than {_MOST_DEPTH} deep")
    return None
