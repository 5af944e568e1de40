"""Which loops may be mapped. The rules steer by this; the judge does not."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from looptree.loops import poly
from looptree.loops.legality.dependences import distance
from looptree.loops.search.context import Context
from looptree.loops.tree.affine import Constraints
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.kernels import runs_on_device
from looptree.loops.tree.nodes import Loop


def same_iteration(indices: Sequence[str]) -> Constraints:
    return tuple(c for index in indices for c in (distance(index), -distance(index)))


def conflicts(loop: Loop, context: Context, ignored: Collection[Array] = ()) -> Iterator[Constraints]:
    """The pairs of the loop's instances that touch one cell within one iteration of the loops around it."""
    together = same_iteration([outer.index for outer in context.loops])
    edges = (edge for edge in context.edges(loop.statements) if edge.dependence.array not in ignored)
    return iter(dict.fromkeys(edge.pairs + together for edge in edges))


def is_free(index: str, loop: Loop, context: Context, ignored: Collection[Array] = ()) -> bool:
    """Whether a loop of the perfect nest that starts at `loop` would be parallel as the outermost."""
    gap = distance(index)
    unsettled = (pairs for pairs in conflicts(loop, context, ignored) if not (gap in pairs and -gap in pairs))
    return all(poly.implies(pairs, gap) and poly.implies(pairs, -gap) for pairs in unsettled)


def is_in_kernel(context: Context) -> bool:
    return any(loop.marks.is_on_device for loop in context.loops)


def may_leave_host(loop: Loop) -> bool:
    return all(runs_on_device(statement.action) for statement in loop.statements)
