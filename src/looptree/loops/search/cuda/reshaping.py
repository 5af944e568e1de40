"""The rules that change a nest until some of its loops are parallel, or join nests into one kernel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import add

from looptree.loops import poly
from looptree.loops.legality.dependences import distance
from looptree.loops.search.cuda.parallelism import conflicts, is_free, may_leave_host, same_iteration
from looptree.loops.search.facts import Facts
from looptree.loops.search.patterns import Groups, components, pivot_split, result_of
from looptree.loops.search.rules.bands import permutable_band, rescheduling
from looptree.loops.steps import Distribute, Fuse, Move, Reschedule, Resequence
from looptree.loops.steps.chains import Chain
from looptree.loops.steps.distribute import only
from looptree.loops.tree.affine import variable
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.kernels import combined_in
from looptree.loops.tree.nodes import Loop, Statement, perfect_nest

_MOST_GROUPS = 12
_LARGEST_SKEW = 4
_DEEPEST_WAVEFRONT = 3


def distribute(at: Cursor, facts: Facts) -> Iterator[Chain]:
    """Part the statements that keep the loop serial from the others, and those in different inner loops."""
    loop, context = at.loop, facts.context
    if len(loop.statements) == 1 or (len(perfect_nest(loop)) == loop.height and is_free(loop.index, loop, context)):
        return
    links = [(edge.source, edge.sink) for edge in context.edges(loop.statements) if edge.orders]
    finest = components(loop.statements, links)
    homes = {c.node: [x.index for x in c.loops] for c in cursors((loop,)) if isinstance(c.node, Statement)}

    def is_parallel(group: Sequence[Statement]) -> bool:
        (part,) = only(loop, group)
        assert isinstance(part, Loop)
        return may_leave_host(part) and is_free(loop.index, part, context)

    def merged(by_nest: bool) -> Groups:
        groups = [list(finest[0])]
        for group in finest[1:]:
            longest = max((homes[s] for s in (*groups[-1], *group)), key=len)
            is_nested = all(homes[s] == longest[: len(homes[s])] for s in (*groups[-1], *group))
            is_alike = is_parallel(groups[-1]) == is_parallel(group) == is_parallel([*groups[-1], *group])
            if is_alike and (is_nested or not by_nest):
                groups[-1] += group
            else:
                groups.append(list(group))
        return groups

    options = [merged(False), merged(True), finest] if len(finest) > 1 else []
    is_ragged = len({tuple(home) for home in homes.values()}) > 1
    for position, groups in enumerate(options if is_ragged else options[:1]):
        if 1 < len(groups) <= _MOST_GROUPS and groups not in options[:position]:
            yield (Distribute.into(loop, groups),)


def _is_stuck(loop: Loop, facts: Facts) -> bool:
    """Whether no loop is parallel, of it and those directly inside it."""
    inside = facts.context.inside(loop)
    inner = [node for node in loop.body if isinstance(node, Loop)]
    return (
        may_leave_host(loop)
        and not is_free(loop.index, loop, facts.context)
        and any(not any(is_free(x.index, node, inside) for x in perfect_nest(node)) for node in inner)
    )


def _fresh_name(name: str, at: Cursor) -> str:
    taken = {x for s in at.loop.statements for x in s.domain_names}.union(loop.index for loop in at.loops)
    while name in taken:
        name += "'"
    return name


def run_by_wavefronts(at: Cursor, facts: Facts) -> Iterator[Chain]:
    """Where each loop carries a dependence, a slanted one around them can carry them all."""
    names = [member.index for member in perfect_nest(at.loop)][:_DEEPEST_WAVEFRONT]
    if len(names) < 2 or Reschedule in facts.context.history or not _is_stuck(at.loop, facts):
        return
    carried = [
        pairs
        for conflict in conflicts(at.loop, facts.context)
        for depth, name in enumerate(names)
        if not poly.is_empty(pairs := (*conflict, *same_iteration(names[:depth]), distance(name) - 1))
    ]
    for factors in sorted(product(range(_LARGEST_SKEW + 1), repeat=len(names)), key=sum):
        terms = list(zip(names, factors, strict=True))
        gap = reduce(add, (distance(name) * factor for name, factor in terms))
        if 1 in factors and all(poly.implies(pairs, gap - 1) for pairs in carried):
            wave = reduce(add, (variable(name) * factor for name, factor in terms))
            yield (Reschedule(at.loop.index, ((_fresh_name("wave", at), (wave,)),)),)
            return


def bring_out_a_serial_loop(at: Cursor, facts: Facts) -> Iterator[Chain]:
    """In a factorization or a solve, the loop over the terms of the sums leaves the others parallel if it is first."""
    loop = at.loop
    is_ragged = len(perfect_nest(loop)) < loop.height
    if is_ragged and Reschedule not in facts.context.history and _is_stuck(loop, facts):
        for step in (rescheduling(loop, [row]) for row in permutable_band(loop, facts)[1:]):
            (outer,) = result_of((step,), at, facts) or (None,)
            if isinstance(outer, Loop) and (order := _order_of_body(outer, facts)):
                yield (step,) if list(order) == sorted(order) else (step, Resequence(outer.index, order))


def _order_of_body(loop: Loop, facts: Facts) -> tuple[int, ...] | None:
    """One in which no node needs a later one, as `Resequence` takes it."""
    inside, together = facts.context.inside(loop), same_iteration([x.index for x in (*facts.context.loops, loop)])
    first = {statement: node.statements[0] for node in loop.body for statement in node.statements}
    edges = (edge for edge in inside.edges(loop.statements) if not poly.is_empty(edge.pairs + together))
    heads = [node.statements[0] for node in loop.body]
    groups = components(heads, [(first[edge.source], first[edge.sink]) for edge in edges if edge.orders])
    return tuple(heads.index(head) + 1 for (head,) in groups) if len(groups) == len(heads) else None


def split_at_pivot(at: Cursor, facts: Facts) -> Iterator[Chain]:
    """At this loop, and at the next if that has one too."""
    if not facts.context.loops or not (first := pivot_split(at.loop, facts.context)):
        return
    inner = perfect_nest(at.loop)[1:2]
    second = pivot_split(inner[0], facts.context.inside(at.loop)) if inner else None
    yield (second, first) if second else (first,)


def fuse_bands(at: Cursor, facts: Facts) -> Iterator[Chain]:
    """As deep as both nests go and stay parallel."""
    (second,) = at.following
    assert isinstance(second, Loop)
    pairs = list(zip(perfect_nest(at.loop), perfect_nest(second), strict=False))
    for depth in range(len(pairs), 0, -1):
        chain = tuple(Move(Fuse(x.index, y.index), (0,) * n) for n, (x, y) in enumerate(pairs[:depth], 1))
        (fused,) = result_of(chain, at, facts) or (None,)
        names = tuple(x.index for x, _ in pairs[:depth])
        if isinstance(fused, Loop):
            updated = combined_in(fused, names).arrays
            if all(is_free(name, fused, facts.context, updated) for name in names):
                yield chain
                return
