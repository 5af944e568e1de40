"""Raises loops, branches and stores.

Values become expressions, which are evaluated where they are used. That is wrong if what they read
is overwritten first, so such a value is *pinned* to a scalar temporary where it is defined. Which
values to pin, and which iterations to peel, shows only afterwards; the nest is then raised again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from looptree import poly
from looptree.dialects import arith, lt, math, memref, scf
from looptree.ir import Block, Effects, MemRefType, Op, Type, Value, VectorType, i1
from looptree.raising.counters import COUNT_LIMIT, counting_checks
from looptree.raising.hints import USUAL_SIZE, Hints
from looptree.raising.integers import TRUE, Cases, Integers, Place, as_expr, negation
from looptree.raising.lifetimes import Lifetimes
from looptree.raising.simplify import implied_by, simplify
from looptree.tree.actions import Action, Assign, Opaque
from looptree.tree.affine import Affine, Constraints, simplified, variable
from looptree.tree.expressions import Apply, Array, Const, Expr, Index, Load
from looptree.tree.nodes import Assumptions, Body, Loop, Nest, Node, Statement

_ATTEMPTS = 8
_DEEPEST = 12


class Unraisable(Exception):
    """The ops cannot be a tree as a whole. The loops inside them may still be."""


@dataclass(frozen=True)
class Raised:
    nest: Nest
    results: tuple[Value, ...]  # The SSA values that `nest.results` stand for.
    absorbed: tuple[Value, ...]  # Arrays allocated earlier that only the nest uses, now temporaries.


def raise_nest(ops: Sequence[Op], hints: Hints) -> Raised:
    lifetimes = Lifetimes(ops)
    pinned: set[Value] = set()
    peels: dict[Op, list[Affine]] = {}
    integers = Integers(hints)
    for attempt in range(_ATTEMPTS):
        raiser = _Raiser(lifetimes, integers := integers.restarted(), pinned, peels)
        raised = raiser.nest(ops)
        # Peeling one edge can reveal the other, as in `min(max(i, 0), n)`.
        wanted = raiser.integers.peels.items() if attempt < 3 else ()
        new_peels = {loop: [*peels.get(loop, ()), *new] for loop, new in wanted if set(new) - set(peels.get(loop, ()))}
        if not raiser.to_pin and not new_peels:
            return raised
        pinned |= raiser.to_pin
        peels |= new_peels
    raise Unraisable("its scalars are too entangled")


def _is_expression(op: Op) -> bool:
    simple = op.effects in (Effects.NONE, Effects.RAISE) and len(op.results) == 1 and not op.regions
    return simple and not any(isinstance(v.type, MemRefType | VectorType) for v in (*op.operands, op.result))


def _is_checked(subscript: Value) -> bool:
    """Whether a subscript is tested against its size. If it turned affine, the guard tests it throughout."""
    cast = subscript.owner
    return isinstance(cast, arith.IndexCast) and isinstance(cast.source.owner, lt.Subscript)


class _Raiser:
    def __init__(
        self, lifetimes: Lifetimes, integers: Integers, pinned: set[Value], peels: dict[Op, list[Affine]]
    ) -> None:
        self.integers = integers
        self.to_pin: set[Value] = set()
        self._lifetimes, self._pinned, self._peels = lifetimes, pinned, peels
        self._values: dict[Value, Expr] = {}
        self._readers: dict[Value, Expr] = {}  # The values whose expressions read memory.
        self._depths: dict[Value, int] = {}
        self._arrays: dict[Value, tuple[Array, tuple[Affine, ...]]] = {}
        self._absorbed: list[Value] = []
        self._branches: set[Op] = set()  # Those found not to be selects.
        self._reached: dict[Load, list[set[Affine]]] = {}  # The domains in all of which a cell is touched.
        self._risky: set[Load] = set()  # Cells that may be out of range where their branch is not taken.
        self._counting = counting_checks(lifetimes.position)
        self._count = 0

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

    # Values and arrays

    def _expr(self, value: Value) -> Expr:
        if isinstance(value.type, MemRefType | VectorType):
            raise Unraisable("an array is rebound inside it")
        if value not in self._values:
            self._values[value] = self.integers.outer(value)
        return self._values[value]

    def _define(self, value: Value, expr: Expr, place: Place, at: Op, nodes: list[Node]) -> None:
        is_hoisted = expr.costly and not self.integers.is_fixed(expr) and self._lifetimes.is_used_in_inner_loop(value)
        if value in self._pinned or is_hoisted:
            expr = self._spill(expr, value, place, at, nodes)
        self._values[value], self._depths[value] = expr, len(place.loops)
        if expr.reads:
            self._readers[value] = expr

    def _scalar(self, hint: str | None, type_: Type, place: Place) -> Load:
        if isinstance(type_, MemRefType | VectorType):
            raise Unraisable("an array is rebound inside it")
        array = Array(self.integers.fresh(hint, "t"), type_, private=len(place.loops))
        return Load(array, tuple(map(variable, place.indices)))

    def _spill(self, expr: Expr, value: Value, place: Place, at: Op, nodes: list[Node]) -> Load:
        cell = self._scalar(value.hint, expr.type, place)
        self.integers.implied[cell] = implied_by(self.integers, expr) if expr.type is i1 else ()
        self._assign(cell, expr, place, at, nodes)
        return cell

    def _array(self, value: Value, place: Place) -> tuple[Array, tuple[Affine, ...]]:
        """The array that a memref is, and the subscripts that its expansion adds in front."""
        if value not in self._arrays:
            is_inside = self._lifetimes.is_inside(value)
            type_, name = memref.type_of(value), self.integers.fresh(value.hint, "array")
            sizes = self._temporary_sizes(value)
            if sizes is not None:
                loops = place.indices if is_inside else ()
                self._arrays[value] = Array(name, type_.element, None, len(loops), sizes), tuple(map(variable, loops))
                self._absorbed += [value] * (not is_inside)
            elif is_inside:
                raise Unraisable("an array is rebound inside it")
            else:
                self._arrays[value] = Array(name, type_.element, value), ()
        return self._arrays[value]

    def _temporary_sizes(self, value: Value) -> tuple[Affine, ...] | None:
        """The shape of an array that lives and dies with the nest."""
        allocation, inside = value.owner, self._lifetimes.position
        if not isinstance(allocation, memref.Allocation) or not memref.type_of(value).rank:
            return None
        if allocation not in inside and allocation.parent is not next(iter(inside)).parent:
            return None
        for user in value.users:
            if not isinstance(user, memref.Dealloc) and not (
                isinstance(user, memref.Load | memref.Store) and user in inside
            ):
                return None
        given = iter(allocation.operands)
        shape = memref.type_of(value).shape
        sizes = [self.integers.affine(self._expr(next(given))) if size is None else Affine((), size) for size in shape]
        fixed = tuple(s for s in sizes if s is not None and all(name in self.integers.parameters for name in s.names))
        return fixed if len(fixed) == len(sizes) else None

    def _cell(self, op: memref.Load | memref.Store, place: Place) -> Load:
        array, prefix = self._array(op.memref, place)
        exprs = [self._expr(value) for value in op.indices]
        cell = Load(array, (*prefix, *(x if (a := self.integers.affine(x)) is None else a for x in exprs)))
        if place.is_certain:
            self._reached.setdefault(cell, []).append(set(place.domain))
        elif not all(map(_is_checked, op.indices)) and not any(
            domain <= set(place.domain) for domain in self._reached.get(cell, ())
        ):
            self._risky.add(cell)
        return cell

    # Statements

    def _emit(self, action: Action, place: Place, at: Op, nodes: list[Node]) -> None:
        nodes.append(Statement.of(Body(self._count, place.indices, place.domain, action, at.span)))
        self._count += 1

    def _assign(self, cell: Load, value: Expr, place: Place, at: Op, nodes: list[Node]) -> None:
        action = Assign(place.predicates, cell, value, True)
        if place.cases != ((),) or (place.predicates and not self._risky.isdisjoint(action.reads)):
            action = replace(action, speculatable=False)
        self._emit(action, place, at, nodes)

    def _overwrite(self, array: Array, at: Op) -> None:
        """Pin the values that would no longer be what they were."""
        now = self._lifetimes.position[at]
        for value, expr in list(self._readers.items()):
            if self._lifetimes.last_use(value) <= now:
                del self._readers[value]
            elif array in expr.reads and self._lifetimes.is_needed_after(value, at):
                self.to_pin.add(value)

    def _assign_all(
        self, cells: Sequence[Load], values: Sequence[Value], place: Place, at: Op, nodes: list[Node]
    ) -> None:
        """Assign at once, by first overwriting the cells that no other value reads."""
        pending = [(cell, value) for cell, value in zip(cells, values, strict=True) if self._expr(value) is not cell]

        def readers(cell: Load) -> list[Value]:
            return [value for other, value in pending if other is not cell and cell.array in self._expr(value).reads]

        while pending:
            cell, value = min(pending, key=lambda pair: sum(v not in self.to_pin for v in readers(pair[0])))
            self.to_pin.update(readers(cell))
            pending.remove((cell, value))
            self._assign(cell, self._expr(value), place, at, nodes)
            self._overwrite(cell.array, at)

    def _reusable(self, value: Value, op: Op, place: Place, taken: Sequence[Load]) -> Load | None:
        """The scalar that holds `value`, if `op` may go on updating it in place."""
        cell = self._expr(value)
        if not isinstance(cell, Load) or cell.array.memref or cell.array.sizes or cell in taken:
            return None
        if self._depths.get(value) != len(place.loops) or self.integers.implied.get(cell):
            return None
        return None if self._lifetimes.is_needed_after(value, op, entirely=True) else cell

    def _ops(self, ops: Sequence[Op], place: Place, nodes: list[Node]) -> dict[Value, Expr]:
        """Raise the ops into `nodes`, and give the run-time checks among them that remain."""
        checks: dict[Value, Expr] = {}
        for op in ops:
            if isinstance(op, arith.Constant) or _is_expression(op):
                expr = self._expression(op, place)
                if isinstance(expr, Apply) and op.effects is Effects.RAISE and expr.kind is type(op):
                    checks[op.result] = expr
                self._define(op.result, expr, place, op, nodes)
            else:
                self._op(op, place, nodes)
        return checks

    def _expression(self, op: Op, place: Place) -> Expr:
        if isinstance(op, arith.Constant):
            if arith.constant_of(op.result) is None:
                raise Unraisable("it holds vector code")
            return self.integers.outer(op.result)
        if op in self._counting and place.loops:
            longest = round(COUNT_LIMIT ** (1 / len(place.loops))) // 2
            limits = tuple(variable(name) * sign + longest for name in place.indices for sign in (1, -1))
            if self.integers.assume(limits, place, expected=False):
                return TRUE
        arguments = tuple([self._expr(value) for value in op.operands])
        if all(isinstance(user, scf.For) for user in op.result.users):
            place = replace(place, is_edge=True)  # A bound may be a minimum, and needs no peeling.
        return simplify(self.integers, place, type(op), arguments, op.result.type, tuple(sorted(op.attributes.items())))

    def _op(self, op: Op, place: Place, nodes: list[Node]) -> None:
        match op:
            case memref.Load():
                self._define(op.result, self._cell(op, place), place, op, nodes)
            case memref.Store():
                cell = self._cell(op, place)
                self._assign(cell, self._expr(op.value), place, op, nodes)
                self._overwrite(cell.array, op)
            case memref.Dim() if isinstance(axis := arith.constant_of(op.axis), int) and not self._lifetimes.is_inside(
                op.memref
            ):
                self._define(op.result, self.integers.dimension(op.memref, axis), place, op, nodes)
            case memref.Allocation():
                self._arrays.pop(op.result, None)  # Each peeled section of a loop has its own.
                self._array(op.result, place)
            case memref.Dealloc() if self._lifetimes.is_inside(op.memref):
                pass
            case scf.If():
                self._branch(op, place, nodes)
            case scf.For() if (bounds := self._bounds(op)) is not None:
                self._loop(op, bounds, place, nodes)
            case _:
                self._opaque(op, place, nodes)

    def _block(self, block: Block, cells: Sequence[Load], place: Place, nodes: list[Node]) -> None:
        """Raise a region's block, whose yielded values go to `cells`."""
        own: list[Node] = []
        checks = self._ops(block.ops[:-1], place, own)
        self._assign_all(cells, block.terminator.operands, place, block.terminator, own)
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
        self.to_pin.update(value for value, check in checks.items() if check not in reached)

    # Loops

    def _bounds(self, op: scf.For) -> tuple[list[Affine], list[Affine], int] | None:
        lower = self.integers.limits(self._expr(op.lower), arith.MaxSI)
        upper = self.integers.limits(self._expr(op.upper), arith.MinSI)
        step = arith.constant_of(op.step)
        if lower is None or upper is None or not isinstance(step, int) or not 0 < step < 2**20:
            return None
        return (lower, upper, step) if step == 1 or len(lower) == 1 else None

    def _loop(
        self, op: scf.For, bounds: tuple[list[Affine], list[Affine], int], place: Place, nodes: list[Node]
    ) -> None:
        if len(place.loops) >= _DEEPEST:
            raise Unraisable("it is too deep")
        lower, upper, step = bounds
        cells: list[Load] = []
        for argument, init in zip(op.carried, op.inits, strict=True):
            cell = self._reusable(init, op, place, cells)
            cells.append(cell or self._scalar(argument.hint, argument.type, place))
        for cell, init in zip(cells, op.inits, strict=True):
            if self._expr(init) is not cell:
                self._assign(cell, self._expr(init), place, op, nodes)
        # A window that slides with an outer index is a rectangle when counted from its start.
        is_window = (
            len(lower) == len(upper) == 1
            and lower[0].mentions(place.indices)
            and not (upper[0] - lower[0]).mentions(place.indices)
        )
        for peel, is_edge in self._sections(op, place):
            name = self.integers.declare_index(op.counter.hint, [*lower, *upper, upper[0] - lower[0]])
            counter = variable(name) if step == 1 and not is_window else lower[0] + variable(name) * step
            domain = (*(counter - limit for limit in lower), *(limit - counter - 1 for limit in upper))
            inner = replace(place, loops=(*place.loops, (name, op)), is_edge=place.is_edge or is_edge)
            inner = inner.within((*domain, *(c.substitute({"": variable(name)}) for c in peel)))
            if poly.is_empty(inner.domain):
                continue
            body: list[Node] = []
            self._values[op.counter] = as_expr(counter, op.counter.type)
            for argument, cell in zip(op.carried, cells, strict=True):
                self._define(argument, cell, inner, op, body)
            self._block(op.body, cells, inner, body)
            nodes += [Loop(name, tuple(body))] if body else []
        for result, cell in zip(op.results, cells, strict=True):
            self._define(result, cell, place, op, nodes)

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
            inner = (block.terminator.operands[position] for block in blocks)
            passed = [v for v in inner if v.block not in blocks and v.type is not i1]
            cell = self._reusable(passed[0], op, place, cells) if passed else None
            cells.append(cell or self._scalar(result.hint, result.type, place))
        for block, inner_place in zip(blocks, self._branch_places(condition, sides, place), strict=False):
            self._block(block, cells, inner_place, nodes)
        for position, (result, cell) in enumerate(zip(op.results, cells, strict=True)):
            if result.type is i1 and blocks[1].terminator.operands[position] is op.condition:
                then_value = self._expr(blocks[0].terminator.operands[position])
                integers.implied[cell] = implied_by(integers, condition) + implied_by(integers, then_value)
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
            isinstance(x, arith.Constant | memref.Load | scf.If | scf.Yield) or _is_expression(x) for x in walked
        ):
            return False
        # A test of the indices usually keeps a subscript in range.
        tests_indices = implied_by(self.integers, condition) or any(side and len(side) == 1 for side in sides[:1])
        if tests_indices and any(isinstance(x, memref.Load | lt.Subscript) for x in walked):
            return False
        trial: list[Node] = []
        to_pin = set(self.to_pin)
        checks = self._ops(inner, replace(place, is_certain=False), trial)
        made = [self._values[v] for x in inner for v in x.results]
        is_costly = any(isinstance(x, math.Library) for x in walked)
        if trial or checks or is_costly or any(self._is_newly_unsafe(expr) for expr in made):
            self.to_pin = to_pin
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

    # Everything else

    def _opaque(self, op: Op, place: Place, nodes: list[Node]) -> None:
        walked = list(op.walk())
        inside = replace(place, is_certain=False)
        own = {value for inner in walked for value in inner.results}
        known = {value: self._expr(value) for value in op.captures() if not isinstance(value.type, MemRefType)}
        touched = []
        for inner in walked:
            if isinstance(inner, memref.Load | memref.Store):
                if inner.memref in own and isinstance(inner.memref.owner, memref.Allocation):
                    continue
                array, prefix = self._array(inner.memref, place)
                subscripts = (
                    self.integers.affine(known[v]) if v in known and not known[v].reads else None for v in inner.indices
                )
                touched.append((inner, Load(array, (*prefix, *subscripts))))
            elif inner.effects & (Effects.UNKNOWN | Effects.READ | Effects.WRITE) or (
                isinstance(inner, memref.Dealloc) and inner.memref not in own
            ):
                raise Unraisable(f"`{inner.name}` may touch any memory")
            elif (
                inner is not op
                and (isinstance(inner, arith.Constant) or _is_expression(inner))
                and all(v in known for v in inner.operands)
            ):
                # Subscripts that depend only on the loops outside stay affine, and lose their checks.
                self._values.update((v, known[v]) for v in inner.operands)
                expr = self._expression(inner, inside)
                if isinstance(expr, Index | Const) or (
                    self.integers.is_fixed(expr) and isinstance(inner, arith.Elementwise)
                ):
                    known[inner.result] = expr
        if any(isinstance(v.type, MemRefType) and v not in self._arrays for v in op.captures()):
            raise Unraisable("an array is rebound inside it")
        cells = tuple(self._scalar(result.hint, result.type, place) for result in op.results)
        self._emit(Opaque(place.predicates, op, tuple(known.items()), tuple(touched), cells), place, op, nodes)
        for inner, cell in touched:
            if isinstance(inner, memref.Store):
                self._overwrite(cell.array, op)
        for result, cell in zip(op.results, cells, strict=True):
            self._define(result, cell, place, op, nodes)
