"""Raises loops and branches.

Which values to spill, which iterations to peel and which loops to unroll or treat specially shows only afterwards.
The nest is then raised again.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import product

from looptree.dialects import arith, lt, math, memref, scf
from looptree.ir import Block, Effects, Op, Value, i1
from looptree.ir.records import record, replace
from looptree.loops import poly
from looptree.loops.raising.flat import Views
from looptree.loops.raising.hints import USUAL_SIZE, Hints
from looptree.loops.raising.inductions import LONGEST_RUN, induction_of
from looptree.loops.raising.inner_loops import is_offset_by_data, is_over_components
from looptree.loops.raising.integers import TRUE, Cases, Integers, Place, as_expr, negation
from looptree.loops.raising.lifetimes import Lifetimes
from looptree.loops.raising.opaque import OpaqueRaiser
from looptree.loops.raising.residues import wanted_periods
from looptree.loops.raising.simplify import implied_by, note_implied, simplify
from looptree.loops.raising.statements import Unraisable, is_expression
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.affine import Affine, Constraints, constant, simplified, variable
from looptree.loops.tree.expressions import Apply, Expr, Load
from looptree.loops.tree.nodes import Assumptions, Loop, Nest, Node, Statement

_ATTEMPTS = 10
_DEEPEST = 12

_Bounds = tuple[list[Affine], list[Affine], int]
"""The lower limits, the upper limits and the step."""


@record
class Raised:
    nest: Nest
    results: tuple[Value, ...]  # The SSA values that `nest.results` stand for.
    absorbed: tuple[Value, ...]  # Arrays allocated earlier that only the nest uses, now temporaries.


class _Treatment(Enum):
    APART = auto()  # Opaque, and so a nest of its own.
    WRITTEN_OUT = auto()


def raise_nest(ops: Sequence[Op], hints: Hints) -> Raised:
    lifetimes = Lifetimes(ops)
    spilled: set[Value] = set()
    peels: dict[Op, list[Affine]] = {}
    special: dict[Op, _Treatment] = {}
    periods: dict[Op, int] = {}
    integers, views = Integers(hints), Views(ops[0])
    for attempt in range(_ATTEMPTS):
        raiser = _Raiser(lifetimes, integers := integers.restarted(), spilled, views, peels, special, periods)
        try:
            raised = raiser.nest(ops)
        except Unraisable:
            # The size of a temporary may become affine once the edges are peeled.
            if attempt >= 3 or hints.for_schedule_1 or not (new_peels := _more_peels(peels, integers)):
                raise
            peels |= new_peels
            continue
        if attempt < 3 and raiser.next_periods != periods:
            # What else it found was for loops that are about to count differently.
            periods, peels = raiser.next_periods, {}
            continue
        # Peeling one edge can reveal the other, as in `min(max(i, 0), n)`.
        new_peels = _more_peels(peels, integers) if attempt < 3 else {}
        if not raiser.to_spill and not new_peels and not raiser.misshapen and not raiser.newly_special:
            return raised
        spilled |= raiser.to_spill
        special |= raiser.newly_special
        peels |= new_peels
        views.refused |= raiser.misshapen
    raise Unraisable("its scalars are too entangled")


def _more_peels(peels: dict[Op, list[Affine]], integers: Integers) -> dict[Op, list[Affine]]:
    wanted = integers.peels.items()
    return {loop: [*peels.get(loop, ()), *new] for loop, new in wanted if set(new) - set(peels.get(loop, ()))}


class _Raiser(OpaqueRaiser):
    def __init__(
        self,
        lifetimes: Lifetimes,
        integers: Integers,
        spilled: set[Value],
        views: Views,
        peels: dict[Op, list[Affine]],
        special: dict[Op, _Treatment],
        periods: dict[Op, int],
    ) -> None:
        super().__init__(lifetimes, integers, spilled, views, periods)
        self._peels, self._special = peels, special
        self.next_periods = dict(periods)
        self.newly_special: dict[Op, _Treatment] = {}
        self._branches: set[Op] = set()  # Those found not to be selects.

    def nest(self, ops: Sequence[Op]) -> Raised:
        inside = self._lifetimes.position
        results = tuple(v for op in ops for v in op.results if any(user not in inside for user in v.users))
        nodes: list[Node] = []
        checks = self._ops(ops, Place(), nodes)
        cells = tuple(self._spill(self._expr(value), value, Place(), ops[-1], nodes) for value in results)
        self._keep_checks(checks, Place(), nodes)
        integers = self.integers
        shapes = {
            array: tuple(USUAL_SIZE if size is None else size for size in integers.hints.shape(value, planned=True))
            for value, (array, _) in self._arrays.items()
        }
        assumptions = Assumptions(tuple(integers.conditions), tuple(integers.excluded))
        nest = Nest(tuple(nodes), integers.parameters, assumptions, cells, integers.sizes, shapes)
        return Raised(nest, results, tuple(self._absorbed))

    def _ops(self, ops: Sequence[Op], place: Place, nodes: list[Node]) -> dict[Value, Expr]:
        """Raise the ops into `nodes`, and give the run-time checks among them that remain."""
        checks: dict[Value, Expr] = {}
        for op in ops:
            if isinstance(op, arith.Constant) or is_expression(op):
                expr = self._expression(op, place)
                self.next_periods |= wanted_periods(self.integers, place, op, expr, self.next_periods)
                if isinstance(expr, Apply) and op.effects is Effects.RAISE and expr.kind is type(op):
                    checks[op.result] = expr
                self._define(op.result, expr, place, op, nodes)
            else:
                self._op(op, place, nodes)
        return checks

    def _op(self, op: Op, place: Place, nodes: list[Node]) -> None:
        match op:
            case memref.Load():
                self._define(op.result, self._cell(op, place), place, op, nodes)
            case memref.Store():
                cell = self._cell(op, place)
                self._assign(cell, self._expr(op.value), place, op, nodes)
                self._overwrite(cell.array, op)
            case memref.Dim() if (
                op.speculatable()
                and isinstance(axis := arith.constant_of(op.axis), int)
                and not self._lifetimes.is_inside(op.memref)
            ):
                self._define(op.result, self.integers.dimension(op.memref, axis), place, op, nodes)
            case memref.Allocation():
                self._arrays.pop(op.result, None)  # Each peeled section of a loop has its own.
                self._array(op.result, place)
            case memref.Dealloc() if self._lifetimes.is_inside(op.memref):
                pass
            case scf.If():
                self._branch(op, place, nodes)
            case scf.For() if (bounds := self._bounds(op)) is not None and self._special.get(
                op
            ) is not _Treatment.APART:
                self._loop(op, bounds, place, nodes)
            case _:
                self._opaque(op, place, nodes)

    def _block(
        self, block: Block, cells: Sequence[Load], place: Place, nodes: list[Node], kept: Sequence[int] | None = None
    ) -> None:
        """Raise a region's block. Its yielded values, or those at the positions `kept`, go to `cells`."""
        yielded = block.terminator.operands
        own: list[Node] = []
        checks = self._ops(block.ops[:-1], place, own)
        self._assign_all(cells, yielded if kept is None else [yielded[n] for n in kept], place, block.terminator, own)
        self._keep_checks(checks, place, own)
        nodes += own

    def _keep_checks(self, checks: dict[Value, Expr], place: Place, nodes: Sequence[Node]) -> None:
        """A check must run even if nothing is sure to use its value."""
        here = [
            n
            for n in nodes
            if isinstance(n, Statement) and (n.body.domain, n.action.predicates) == (place.domain, place.predicates)
        ]
        reached = {expr for statement in here for expr in statement.action.evaluated} if checks else set()
        self.to_spill.update(
            value for value, check in checks.items() if check not in reached and value not in self._proved
        )

    # Loops

    def _bounds(self, op: scf.For) -> _Bounds | None:
        lower = self.integers.limits(self._expr(op.lower), arith.MaxSI)
        upper = self.integers.limits(self._expr(op.upper), arith.MinSI)
        step = arith.constant_of(op.step)
        if op.is_unsigned or lower is None or upper is None or not isinstance(step, int) or not 0 < step < 2**20:
            return None
        return (lower, upper, step) if step == 1 or len(lower) == 1 else None

    def _loop(self, op: scf.For, bounds: _Bounds, place: Place, nodes: list[Node]) -> None:
        if len(place.loops) >= _DEEPEST:
            raise Unraisable("it is too deep")
        lower, upper, step = bounds
        cells: list[Load] = []
        positions = range(len(op.inits))
        is_simple = len(lower) == len(upper) == 1 and self.integers.is_within(upper[0] - lower[0], LONGEST_RUN)
        closed = {n: form for n in positions if is_simple and (form := induction_of(op, n))}
        carried = [n for n in positions if n not in closed]
        for n in carried:
            cell = self._reusable(op.inits[n], op, place, cells)
            cells.append(cell or self._scalar(op.carried[n].hint, op.carried[n].type, place))
        self._accumulators.update(cell.array for cell in cells)
        starts = {n: self._steady(op.inits[n], place, op, nodes) for n in closed}
        steps = {n: self._steady(form.step, place, op, nodes) for n, form in closed.items() if form.step}
        for cell, n in zip(cells, carried, strict=True):
            if self._expr(op.inits[n]) is not cell:
                self._assign(cell, self._expr(op.inits[n]), place, op, nodes)

        def define(values: Sequence[Value], trips: Affine, where: Place, into: list[Node], ends: bool = False) -> None:
            build = partial(simplify, self.integers, where)
            for n, form in closed.items():
                self._define(
                    values[n], form.after(build, starts[n], steps.get(n), lower[0], trips, ends), where, op, into
                )
            for n, cell in zip(carried, cells, strict=True):
                self._define(values[n], cell, where, op, into)

        is_constant = is_simple and not lower[0].terms and not upper[0].terms
        counts = range(lower[0].constant, upper[0].constant, step) if is_constant else range(0)
        is_written_out = is_constant and self._special.get(op) is _Treatment.WRITTEN_OUT
        for count in counts if is_written_out else ():
            self._values[op.counter] = as_expr(constant(count), op.counter.type)
            define(op.carried, constant(count) - lower[0], place, nodes)
            self._block(op.body, cells, place, nodes, carried)
        for name, copies in () if is_written_out else self._rounds(op, bounds, place):
            body: list[Node] = []
            for counter, inner in copies:
                self._values[op.counter] = as_expr(counter, op.counter.type)
                define(op.carried, counter - lower[0], inner, body)
                self._block(op.body, cells, inner, body, carried)
            if body:
                nodes.append(loop := Loop(name, tuple(body)))
                is_short = bool(counts) and not counts[round(self.integers.hints.costs.components) :]
                self._review(op, loop, copies[0][1], is_short)
        define(op.results, upper[0] - lower[0], place, nodes, ends=True)

    def _rounds(self, op: scf.For, bounds: _Bounds, place: Place) -> Iterator[tuple[str, list[tuple[Affine, Place]]]]:
        """The loops that the op becomes: each one's index, and the counter and place of each unrolled copy in it."""
        lower, upper, step = bounds
        is_simple = len(lower) == len(upper) == 1
        # A window that slides with an outer index is a rectangle when counted from its start, even if edges clip it.
        pairs = product(lower, upper) if is_simple or not self.integers.hints.for_schedule_1 else ()
        sliding = ((x, y) for x, y in pairs if x.mentions(place.indices) and not (y - x).mentions(place.indices))
        is_window = (window := next(sliding, None)) is not None
        start, stop = window or (lower[0], upper[0])
        period = self._periods.get(op, 1) if is_simple else 1
        sections = [(*section, period) for section in self._sections(op, place)]
        if period > 1:  # After the whole rounds comes what is left of one more.
            sections.append(((), True, period - 1))
        for peel, is_edge, count in sections:
            name = self.integers.declare_index(op.counter.hint, [*lower, *upper, stop - start])
            rounds = variable(name)
            first = rounds if step == period == 1 and not is_window else start + rounds * (step * period)
            is_whole = tuple(limit - first - step * (period - 1) - 1 for limit in upper)
            starts, part = [first - limit for limit in lower], [c.substitute({"": rounds}) for c in peel]
            inside = replace(place, loops=(*place.loops, (name, op)), is_edge=place.is_edge or is_edge)
            copies = []
            for counter in (first + step * copy for copy in range(count)):
                ends = is_whole if count == period else (is_whole[0].negated(), upper[0] - counter - 1)
                copies.append((counter, inside.within((*starts, *ends, *part))))
            yield name, [copy for copy in copies if not poly.is_empty(copy[1].domain)]

    def _review(self, op: scf.For, loop: Loop, inside: Place, is_short: bool) -> None:
        if len(inside.loops) == 1 or op in self._special:
            return
        if is_short and is_over_components(loop, inside):
            self.newly_special[op] = _Treatment.WRITTEN_OUT
        elif is_offset_by_data(loop, inside, self.integers):
            self.newly_special[op] = _Treatment.APART

    def _steady(self, value: Value, place: Place, at: Op, nodes: list[Node]) -> Expr:
        """An expression for the value that nothing can overwrite."""
        expr = self._expr(value)
        return self._spill(expr, value, place, at, nodes) if expr.reads or expr.unsafe else expr

    def _sections(self, op: scf.For, place: Place) -> list[tuple[Constraints, bool]]:
        """The loop's first iterations, its interior and its last ones, and whether each is an edge."""
        wanted = [] if place.is_edge else self._peels.get(op, [])
        sections: list[tuple[Constraints, bool]] = []
        interior: Constraints = ()
        for sign in (1, -1):
            side = [c for c in wanted if c.coefficient("") * sign > 0]
            # Of limits that are not comparable, each takes its own edge.
            for limit in simplified(side)[:2]:
                edge = ((*interior, limit.negated()), True)
                sections.insert(len(sections) if sign > 0 else sum(c.coefficient("") > 0 for c in interior), edge)
                interior += (limit,)
        sections.insert(sum(c.coefficient("") > 0 for c in interior), (interior, False))
        return sections

    # Branches

    def _branch(self, op: scf.If, place: Place, nodes: list[Node]) -> None:
        integers, condition = self.integers, self._expr(op.condition)
        blocks = [region.entry for region in op.regions if region.blocks]
        cases = integers.reachable(integers.cases(condition), place)
        sides = [cases, integers.reachable(negation(cases), place) if cases is not None else None]
        if [] in sides:
            for block in blocks[sides[0] == [] :][:1]:
                self._keep_checks(self._ops(block.ops[:-1], place, nodes), place, nodes)
                for result, value in zip(op.results, block.terminator.operands, strict=True):
                    self._define(result, self._expr(value), place, op, nodes)
            return
        if op.results and op not in self._branches and self._as_select(op, condition, sides, place, nodes):
            return
        self._branches.add(op)
        if condition.reads or condition.unsafe:
            condition = self._spill(condition, op.condition, place, op, nodes)
        cells: list[Load] = []
        for position, result in enumerate(op.results):
            yielded = (block.terminator.operands[position] for block in blocks)
            passed = [v for v in yielded if v.block not in blocks and v.type is not i1]
            cell = self._reusable(passed[0], op, place, cells) if passed else None
            cells.append(cell or self._scalar(result.hint, result.type, place))
        raised: list[list[Node]] = [[] for _ in blocks]
        for block, inner, own in zip(blocks, self._branch_places(condition, sides, place), raised, strict=False):
            self._block(block, cells, inner, own)
        if (action := _one_store(condition, raised, place)) is not None:
            self._emit(action, place, op, nodes)
        else:
            nodes += [node for own in raised for node in own]
        for position, (result, cell) in enumerate(zip(op.results, cells, strict=True)):
            then, otherwise = (block.terminator.operands[position] for block in blocks)
            if otherwise is op.condition:
                note_implied(integers, cell, True, (condition, self._expr(then)))
            elif then is op.condition:
                note_implied(integers, cell, False, (condition, self._expr(otherwise)))
            self._define(result, cell, place, op, nodes)

    def _branch_places(self, condition: Expr, sides: Sequence[Cases | None], place: Place) -> list[Place]:
        places = []
        for test, cases in zip((condition, Apply(arith.XOrI, (condition, TRUE), i1)), sides, strict=True):
            if cases is not None and len(cases) == 1:
                places.append(place.within(cases[0]))
                continue
            inner = replace(place, predicates=(*place.predicates, test), is_certain=False)
            if cases is not None and len(cases) * len(place.cases) <= 16:
                inner = replace(inner, cases=tuple(a + b for a in place.cases for b in cases))
            places.append(inner.within(implied_by(self.integers, test)))
        return places

    def _as_select(
        self, op: scf.If, condition: Expr, sides: Sequence[Cases | None], place: Place, nodes: list[Node]
    ) -> bool:
        """Evaluate both branches and select, if they are cheap and safe to evaluate anywhere."""
        inner = [inner for region in op.regions for inner in region.entry.ops[:-1]]
        walked = [x for top in inner for x in top.walk()]
        if not all(
            isinstance(x, arith.Constant | memref.Load | scf.If | scf.Yield) or is_expression(x) for x in walked
        ):
            return False
        # A test of the indices usually keeps a subscript in range.
        is_mixed = sides[0] is None and implied_by(self.integers, condition, False)
        tests_indices = is_mixed or implied_by(self.integers, condition) or (sides[0] and len(sides[0]) == 1)
        if tests_indices and any(isinstance(x, memref.Load | lt.Subscript) for x in walked):
            return False
        trial: list[Node] = []
        to_spill = set(self.to_spill)
        checks = self._ops(inner, replace(place, is_certain=False), trial)
        made = [self._values[v] for x in walked for v in x.results if v in self._values]
        is_costly = any(isinstance(x, math.Library) for x in walked)
        if trial or checks or is_costly or any(self._is_newly_unsafe(expr) for expr in made):
            self.to_spill = to_spill
            return False
        for position, result in enumerate(op.results):
            values = (self._expr(region.entry.terminator.operands[position]) for region in op.regions)
            self._define(
                result,
                simplify(self.integers, place, arith.Select, (condition, *values), result.type),
                place,
                op,
                nodes,
            )
        return True

    def _is_newly_unsafe(self, expr: Expr) -> bool:
        if isinstance(expr, Load):
            return not expr.is_affine or expr in self._risky
        return isinstance(expr, Apply) and issubclass(expr.kind, arith.Division) and expr.unsafe


def _one_store(condition: Expr, sides: Sequence[Sequence[Node]], place: Place) -> Assign | None:
    """if c: X = a; else: X = b  ->  X = a if c else b, if both are cheap and safe to evaluate anywhere"""
    match sides:
        case [[Statement(first)], [Statement(second)]] if first.domain == second.domain == place.domain:
            then, otherwise = first.action, second.action
        case _:
            return None
    if not isinstance(then, Assign) or not isinstance(otherwise, Assign) or then.target is not otherwise.target:
        return None
    for action in (then, otherwise):
        is_safe = action.speculatable and action.target.is_affine and not (action.value.unsafe or action.value.costly)
        if not is_safe or len(action.predicates) != len(place.predicates) + 1:
            return None
    return Assign(
        place.predicates, then.target, Apply(arith.Select, (condition, then.value, otherwise.value), then.target.type)
    )
