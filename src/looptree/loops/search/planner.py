"""The search: for each loop, the cheapest of its distributions, arrangements and restructurings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from looptree.loops import poly
from looptree.loops.legality.distances import Distances
from looptree.loops.machines.cpu import CostModel
from looptree.loops.search.arrangements import (
    Arrangement,
    blocked,
    first_arrangements,
    neighbours,
    register_lanes,
    short_loops,
)
from looptree.loops.search.context import Context, Plan
from looptree.loops.search.distribution import Groups, distributions, in_dependence_order, totals_apart
from looptree.loops.search.fusion import fusions
from looptree.loops.search.packing import gathered_once, packed, vector_parts
from looptree.loops.search.restructuring import (
    as_band,
    in_memory_order,
    permutable_band,
    split_at_pivot,
    wavefront_skew,
)
from looptree.loops.steps.grouping import distribute
from looptree.loops.steps.marks import screened, vectorize
from looptree.loops.steps.tiling import full_tile, in_tiles, tile_loop
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.lockstep import can_widen
from looptree.loops.tree.nodes import (
    Forest,
    If,
    Loop,
    Nest,
    Statement,
    map_statements,
    nested,
    perfect_nest,
    statements_of,
)
from looptree.loops.tree.screening import screen

_WORK = 25_000  # In the cost model's units. Past it, only the plainest proposals are made.
_RENEWALS = 12
_EDGE_WORK = 12
_KEPT = 4
_WORTH_IT = 0.97  # A change must save this much over something simpler.
_MEMORY_BOUND = 0.15
_LIGHT = 0.02
_STRIP = 16
_BLOCK = 96  # A multiple of every register tile.


def _ranked(plans: Iterable[Plan | None]) -> list[Plan]:
    """Cheapest first. A longer chain of steps has to earn its place, and most of all tiles, which cut streams short."""

    def handicapped(plan: Plan) -> float:
        return plan.cycles / _WORTH_IT ** sum(1 if step.startswith("tile") else 0.25 for step in plan.steps)

    distinct = {plan.forest: plan for plan in plans if plan is not None}
    return sorted(distinct.values(), key=handicapped)[:_KEPT]


class Planner:
    def __init__(self, nest: Nest, model: CostModel, distances: Distances) -> None:
        self._nest, self._model, self._distances = nest, model, distances
        self._plans: dict[tuple[Loop, Context], list[Plan]] = {}
        self._allowance = self._limit = _WORK * nest.effort
        self._renewals = 0
        self._heaviest = max(map(self._weight, statements_of(nest.tree)))

    def _renew_budget(self) -> None:
        """For a new shape of a nest, which is worth more than another variation of the old one."""
        if self._renewals < _RENEWALS:
            self._limit, self._renewals = self._work + self._allowance, self._renewals + 1

    @property
    def _work(self) -> int:
        return self._model.work + _EDGE_WORK * self._distances.edges_made

    @property
    def _may_explore(self) -> bool:
        return self._work < self._limit

    def _weight(self, statement: Statement) -> float:
        extents = self._model.extents
        return extents.volume(statement) * extents.likelihood(statement) * (50 if statement.action.is_opaque else 1)

    def _is_light(self, loop: Loop) -> bool:
        """Whether it is so small a part of the nest that a good loop order is all it needs."""
        return max(map(self._weight, loop.statements)) < _LIGHT * self._heaviest

    def _plan(self, forest: Forest, context: Context, steps: Iterable[str] = ()) -> Plan:
        return Plan(self._model(forest, context.loops), forest, tuple(steps))

    def parts(self, forest: Forest, context: Context) -> list[list[Plan]]:
        """For each run of nodes that is best planned as one: its plans, cheapest first."""
        parts: list[list[Plan]] = []
        open_loop: Loop | None = None
        for node in forest:
            if (
                not context.loops
                and isinstance(node, Loop)
                and not self._is_light(node)
                and self._work > self._limit - self._allowance / 2
            ):
                self._renew_budget()
            plans = self._loop(node, context) if isinstance(node, Loop) else [self._plan((node,), context)]
            fused = (
                self._fused(open_loop, node, parts[-1], plans, context)
                if open_loop and isinstance(node, Loop)
                else None
            )
            if fused:
                open_loop, parts[-1] = fused
            else:
                open_loop = node if isinstance(node, Loop) else None
                parts.append(plans)
        return parts

    def _fused(
        self, first: Loop, second: Loop, before: list[Plan], after: list[Plan], context: Context
    ) -> tuple[Loop, list[Plan]] | None:
        if (
            not before
            or not after
            or not self._may_explore
            or context.is_jammed
            or context.is_vector
            or context.tile_sizes
        ):
            return None
        apart = self._plan(before[0].forest + after[0].forest, context, before[0].steps + after[0].steps)
        if apart.cost.memory < _MEMORY_BOUND * apart.cycles and first.height > 1:
            return None
        earlier = [step for step in before[0].steps if step.startswith("fuse")]
        best = None
        for loop, step in fusions(first, second, context, self._model):
            plans = _ranked(plan.after(*earlier, step) for plan in self._kept(loop, context))
            if plans and plans[0].cycles < _WORTH_IT * (best[1][0] if best else apart).cycles:
                best = loop, [*plans, apart]
        return best

    def _forest(self, forest: Forest, context: Context, *, may_fuse: bool = True) -> Plan | None:
        if not context.is_ordered(forest):
            return None
        parts = (
            self.parts(forest, context)
            if may_fuse
            else [part for node in forest for part in self.parts((node,), context)]
        )
        if not all(parts):
            return None
        if len(parts) == 1:
            return parts[0][0]
        nodes = tuple(node for plans in parts for node in plans[0].forest)
        return self._plan(nodes, context, [step for plans in parts for step in plans[0].steps])

    def _loop(self, loop: Loop, context: Context) -> list[Plan]:
        if (loop, context) not in self._plans:
            self._plans[loop, context] = _ranked(self._proposals(loop, context))
        return self._plans[loop, context]

    def _proposals(self, loop: Loop, context: Context) -> Iterator[Plan | None]:
        options = distributions(loop, context) if self._may_explore else []
        for groups in options:
            plan = self._forest(distribute(loop, groups), context, may_fuse=False)
            yield plan and plan.after(f"distribute {loop.index}")
        kept = _ranked(self._kept(loop, context))
        yield from kept
        if not self._may_explore or context.is_vector:
            return
        if loop.height == 1 and (pivot := split_at_pivot(loop, context)):
            plan = self._forest(pivot[0], context, may_fuse=False)
            yield plan and plan.after(pivot[1])
        if context.is_restructured or context.is_jammed or loop.height == 1 or not kept or self._is_light(loop):
            return
        band = perfect_nest(loop)
        inside = context.inside(loop)
        if not context.tile_sizes and (parted := totals_apart(loop, context)):
            yield self._in_strips(loop, parted, context)
        if (
            len(band) > 1
            and band[-1].height > 1
            and context.allows(loop)
            and context.carried(loop)
            and inside.carried(band[1])
        ):
            # With the outer loop fixed, the ones inside may have freedom that they lack together.
            yield from (plan._replace(forest=(loop.around(plan.forest),)) for plan in self._loop(band[1], inside)[:1])
        ordered, turns = in_memory_order(loop, context)
        skewed = wavefront_skew(rows := perfect_nest(ordered), context)
        if skewed and rows[-1].index not in short_loops(rows, context, self._model):
            yield from (plan.after(*turns, skewed[1]) for plan in self._kept(skewed[0], context.restructured()))
        is_tileable = band[-1].height == 1 and context.is_permutable(loop.statements, [member.index for member in band])
        is_waiting = kept[0].cost.memory > kept[0].cost.core and loop.height > 2
        is_serial = any(map(context.carried, band[: 1 + is_waiting]))
        if not options and not is_tileable and not skewed and is_serial:
            yield from (plan and plan.after(*turns) for plan in self._rescheduled(ordered, context, kept[0]))

    def _in_strips(self, loop: Loop, groups: Groups, context: Context) -> Plan | None:
        """Distributed a few iterations at a time, so that what passes between the parts stays in cache."""
        strip = tile_loop(loop.index, _STRIP).around(loop.body)
        plan = context.allows(strip) and self._forest(distribute(loop, groups), context.inside(strip), may_fuse=False)
        steps = (f"tile {loop.index} by {_STRIP}", f"distribute {loop.index}")
        return self._plan((strip.around(plan.forest),), context, (*steps, *plan.steps)) if plan else None

    def _kept(self, loop: Loop, context: Context) -> list[Plan]:
        """The plans in which the loop is not distributed."""
        if loop.height == 1:
            return self._innermost(loop, context)
        band = perfect_nest(loop)
        tried: dict[Arrangement, Plan | None] = {}

        def cycles(arrangement: Arrangement) -> float:
            is_plain = not (arrangement.jammed or arrangement.vector or arrangement.tiles)
            if arrangement not in tried and (self._may_explore or is_plain):
                tried[arrangement] = self._arranged(band, arrangement, context)
            return plan.cycles if (plan := tried.get(arrangement)) else float("inf")

        def leaders(count: int) -> list[Arrangement]:
            return sorted((arrangement for arrangement, plan in tried.items() if plan), key=cycles)[:count]

        is_light = self._is_light(loop)
        for arrangement in first_arrangements(band, context, self._model):
            if not (is_light and (arrangement.jammed or arrangement.vector)):
                cycles(arrangement)
        if is_light:
            return [plan for plan in tried.values() if plan]
        if band[-1].height == 1:
            # Packing turns a gather into a plain load, so a register tile gets its chance even if it trails.
            tiles = [a for a in leaders(len(tried)) if a.vector and a.jammed][:2]
            waiting = [a for a in leaders(2) if (plan := tried[a]) and plan.cost.memory > _MEMORY_BOUND * plan.cycles]
            for arrangement in dict.fromkeys(waiting + tiles):
                for variant in blocked(arrangement, context, short_loops(band, context, self._model)):
                    cycles(variant)
        lanes = register_lanes(loop.statements, self._model.target.vector_bytes)
        best = leaders(2)
        for arrangement in (a for a in best if cycles(a) < 1.25 * cycles(best[0])):
            for position in range(len(list(neighbours(arrangement, lanes)))):
                arrangement = min([arrangement, *list(neighbours(arrangement, lanes))[position]], key=cycles)
        return [plan for plan in tried.values() if plan]

    def _arranged(self, band: Sequence[Loop], arrangement: Arrangement, context: Context) -> Plan | None:
        body, is_leaf = band[-1].body, band[-1].height == 1
        if arrangement.vector and not _has_vector_form(band[0]):
            return None
        if any(
            index == arrangement.vector and size % arrangement.lanes
            for index, size in (*arrangement.tiles, *context.tile_sizes.items())
        ):
            return None
        tiles = [tile_loop(index, size).around(body) for index, size in arrangement.tiles]
        points = [Loop(index, body, arrangement.marks(index)) for index in arrangement.order]
        if is_leaf and arrangement.order[-2:-1] == (arrangement.vector,):
            points[-2] = points[-2].around((points[-1],))
        outer = [*tiles, *points[: -1 if is_leaf else None]]
        inside = context
        for loop in outer:
            if not inside.allows(loop):
                return None
            inside = inside.inside(loop)
        steps = arrangement.steps([loop.index for loop in band])
        if arrangement.packs:
            is_legal = inside.allows(points[-1]) and inside.inside(points[-1]).is_ordered(body)
            result = packed(points, body, arrangement, context.inside(*tiles)) if is_legal else None
            return result and self._plan(nested(tiles, result[0]), context, steps + result[1])
        inner = self._forest((points[-1],) if is_leaf else body, inside)
        if (
            inner
            and arrangement.vector
            and (gathered := gathered_once(inner.forest, arrangement.vector, outer, context))
        ):
            inner = min(
                inner, self._plan(gathered[0], inside, (*inner.steps, *gathered[1])), key=lambda plan: plan.cycles
            )
        return inner and Plan(inner.cost, nested(outer, inner.forest), (*steps, *inner.steps))

    def _innermost(self, loop: Loop, context: Context) -> list[Plan]:
        if context.is_restructured and context.is_jammed and not context.inside(loop).is_ordered(loop.body):
            loop = in_dependence_order(loop, context.inside(loop))
        if not context.allows(loop) or not context.inside(loop).is_ordered(loop.body):
            return []
        if context.is_restructured and not _has_steady_state(loop):
            return []
        plans = [self._plan((loop,), context)]
        if context.is_vector or not _has_vector_form(loop):
            return plans
        sums_across = all(loop.index not in s.action.writes[0].names for s in loop.statements if s.action.narrow_term)
        lanes = register_lanes(loop.statements, self._model.target.vector_bytes, is_innermost=sums_across)
        for registers in (1, 2, 4):
            options = (vectorize(loop, lanes * registers, reorders=reorders) for reorders in (False, True))
            vector = next((option for option in options if context.allows(option)), None)
            if vector is None or not context.inside(vector).is_ordered(loop.body):
                break
            plans.append(self._plan((vector,), context, [f"vectorize {loop.index} by {vector.marks.lanes}"]))
            if plans[-1].cycles > (1.0 if registers == 1 else 0.93) * plans[-2].cycles:
                break
        if len(plans) == 1 and not context.is_jammed and _tracks_extremes(loop):
            plans.append(self._plan((screened(loop, 4 * lanes),), context, [f"screen {loop.index} by {4 * lanes}"]))
        target = self._model.target
        is_stuck = (len(plans) == 1 or not target.has_vector_divide) and not context.is_jammed
        if is_stuck and loop.index not in context.tile_sizes and (ahead := vector_parts(loop, context, lanes, target)):
            plans.append(self._plan(ahead[0], context, ahead[1]))
        return plans

    def _rescheduled(self, loop: Loop, context: Context, kept: Plan) -> Iterator[Plan | None]:
        """Tile a nest that is not permutable as written: a time loop around sweeps, or a factorization."""
        is_ragged = len({len(statement.instance) for statement in loop.statements}) > 1
        if not is_ragged and kept.cost.memory < _MEMORY_BOUND * kept.cycles:
            return
        rows = permutable_band(loop, context, self._nest.parameters)
        context = context.restructured()
        self._renew_budget()
        if len(rows) == loop.height and (whole := as_band(loop, rows)):
            if loop.height >= 3 and (plan := self._with_full_tiles(whole[0], context)):
                yield plan.after(whole[1])
                return
            if loop.height == 2 and (is_ragged or not context.carried(whole[0])):
                yield from (plan.after(whole[1]) for plan in self._loop(whole[0], context))
        if len(rows) >= 2 and kept.cost.memory > _MEMORY_BOUND * kept.cycles and (outer := as_band(loop, rows[:2])):
            plan = self._tiled_in_time(outer[0], [name for name, _ in rows[:2]], context)
            yield plan and plan.after(outer[1])

    def _tiled_in_time(self, loop: Loop, indices: Sequence[str], context: Context) -> Plan | None:
        def tiles(sizes: Sequence[int]) -> list[Loop]:
            return [tile_loop(index, size).around(loop.body) for index, size in zip(indices, sizes, strict=True)]

        widths = (256, 1024) if loop.height == 2 else (4, 8, 16)
        options = list(product((4, 8, 16, 32), widths))
        inner = self._forest((loop,), context.inside(*tiles((8, widths[1]))))
        if inner is None or not context.is_permutable(loop.statements, indices):
            return None
        plans = [
            self._plan(
                nested(tiles(sizes), inner.forest),
                context,
                [*map("tile {} by {}".format, indices, sizes), *inner.steps],
            )
            for sizes in options
        ]
        return _ranked(plans)[0]

    def _with_full_tiles(self, loop: Loop, context: Context) -> Plan | None:
        """Blocks that lie wholly inside one statement's triangle are rectangular nests of their own."""
        band = perfect_nest(loop)
        tiles = [tile_loop(member.index, _BLOCK).around(loop.body) for member in band]
        inside = context.inside(*tiles)
        interiors = []
        for statement in loop.statements:
            if full := full_tile(statement, [other for other in loop.statements if other is not statement], tiles):
                self._renew_budget()
                plan = self._forest(nested(band, (full[1],)), inside.assuming(full[0]))
                interiors += [(full[0], plan)] if plan else []
        self._renew_budget()
        edge = self._forest((loop,), inside) if interiors else None
        if edge is None:
            return None
        forest = edge.forest
        # In most of the other tiles, one of those tests still makes the rows independent.
        if tests := tuple(c for c in interiors[0][0] if not inside.assuming((c,)).carried(loop))[:1]:
            self._renew_budget()
            (rows,) = map_statements((loop,), partial(in_tiles, tests, tiles))
            if plan := self._forest((rows,), inside.assuming(tests)):
                forest = (If(tests, plan.forest, forest),)
        for tests, plan in interiors[::-1]:
            forest = (If(tests, plan.forest, forest),)
        steps = [f"tile {member.index} by {_BLOCK}" for member in band] + ["isolate full tiles", *interiors[0][1].steps]
        return self._plan(nested(tiles, forest), context, steps)


def _has_steady_state(loop: Loop) -> bool:
    """Whether the statements run together, but for those that run once. Else each would be tested throughout."""
    own = {s: [c for c in s.domain if c.coefficient(loop.index)] for s in loop.statements}
    long = [s for s, limits in own.items() if not any(-c in limits for c in limits)]
    return len({frozenset(s.domain).difference(own[s]) for s in long}) <= 1 and not poly.is_empty(
        tuple(c for s in long for c in s.domain)
    )


def _tracks_extremes(loop: Loop) -> bool:
    """Whether it only updates cells after comparing with them, which soon becomes rare."""
    cells = [cell for statement in loop.statements for cell in statement.action.writes]
    own = {cell.array for cell in cells if loop.index in cell.names and not cell.array.memref and not cell.array.sizes}
    kept = {cell.array for cell in cells if loop.index not in cell.names}
    conditions = screen(loop.statements, own) if len({s.domain for s in loop.statements}) == 1 else None
    return conditions is not None and all(x.reads & kept for x in conditions) and loop.written <= own | kept


def _has_vector_form(loop: Loop) -> bool:
    return all(can_widen(s.action) for s in loop.statements if isinstance(s.action, Opaque))
