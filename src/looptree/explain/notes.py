"""What a reader should know about a nest beyond its tree: the loops that stay as written, the guard, and remedies."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from looptree.dialects import scf
from looptree.ir import Value
from looptree.loops.legality.guard import guard_of
from looptree.loops.raising import Hints
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Forest, If, Nest, Statement, walk
from looptree.loops.tree.printing import describe, show_constraints, show_expr

# For each cause of a loop's being left: what the user could change.
_REMEDIES = {
    "an array is rebound": "make its arrays once, ahead of the loop, and fill them in place, as in `a[:] = ...`",
    "where it ends depends": "a `for` over a `range`, with no `break` or `return`, can be restructured",
    "may touch any memory": "move that call out of the loop",
    "too many": "split its body into several loops",
}


def about_left_loop(reason: str) -> Iterator[str]:
    yield "the loops inside it, if any, are optimized on their own"
    yield from (remedy for cause, remedy in _REMEDIES.items() if cause in reason)


def about_loops(tree: Forest) -> Iterator[str]:
    """Of a finished tree."""
    in_lanes: dict[str, str | None] = {}
    for at in cursors(tree):
        action = at.node.action if isinstance(at.node, Statement) else None
        for op in action.op.walk() if isinstance(action, Opaque) else ():
            if isinstance(op, scf.For | scf.While):
                vector = next((loop.index for loop in at.loops if loop.marks.lanes > 1), None)
                in_lanes[describe(op)] = in_lanes.get(describe(op)) or vector
    for loop, vector in in_lanes.items():
        company = f", for several iterations of `{vector}` at once" if vector else ""
        yield f"{loop} runs in the order written{company}, because where it starts or ends depends on the data"
    if any(isinstance(node, If) and node.is_race for node in walk(tree)):
        yield "the gain depends on the data, so the plan is timed against the loops as written; see `profile`"


def about_guard(nest: Nest, given: Mapping[Value, Any]) -> Iterator[str]:
    """The tests that these arguments are sure to fail. Others may depend on what the function computes."""
    guard, fails = guard_of(nest), "the guard fails for these arguments, so the loops run as written:"
    for x, y in guard.disjoint:
        if x in given and y in given and np.may_share_memory(given[x], given[y]):
            yield f"{fails} `{x.hint}` and `{y.hint}` may overlap; pass a copy of one"
    seen = {
        v: x.shape if isinstance(x, np.ndarray) else int(x)
        for v, x in given.items()
        if isinstance(x, np.ndarray | int | np.integer)
    }
    hints = Hints(seen)
    values = {name: hints.expression(expr, nest.parameters, planned=False) for name, expr in nest.parameters.items()}
    known = {name: value for name, value in values.items() if value is not None}
    for case in guard.excluded:
        if all(known.keys() >= set(c.names) and c.evaluate(known) >= 0 for c in case):
            yield f"{fails} `{show_constraints(case)}`"
    for condition in guard.conditions:
        if hints.expression(condition, nest.parameters, planned=False) == 0:
            yield f"{fails} `{show_expr(condition)}` is false"
