"""Raises an op that the tree cannot express, such as a `while`, as one opaque statement.

Its checks still move to the guard where they can. For that, the counters of its own loops are indices too.
"""

from __future__ import annotations

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Block, Effects, MemRefType, Op, Value
from looptree.ir.records import replace
from looptree.loops.raising.flat import unchecked
from looptree.loops.raising.integers import FALSE, TRUE, Integers, Place, as_expr, negation
from looptree.loops.raising.own_arrays import WHOLE_BODY, unlisted_accesses
from looptree.loops.raising.simplify import simplify
from looptree.loops.raising.statements import StatementRaiser, Unraisable, is_checked, is_expression
from looptree.loops.raising.trips import counters_of
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Load, postorder
from looptree.loops.tree.nodes import Node
from looptree.passes.exits import conjuncts

_COUNTER = "_trip"  # No loop of the tree has to share its name with these.


class OpaqueRaiser(StatementRaiser):
    def _opaque(self, op: Op, place: Place, nodes: list[Node]) -> None:
        known = {value: self._expr(value) for value in op.captures() if not isinstance(value.type, MemRefType)}
        is_whole = WHOLE_BODY in op.attributes
        if (unlisted := unlisted_accesses(op) if is_whole else (self._sealed(op), [])) is None:
            raise Unraisable("it may touch any memory")
        touched = self._survey(op, replace(place, is_edge=place.is_edge or is_whole), known, unlisted[0])
        through_views = {(self._array(array, place)[0], memref.type_of(array).rank): at for at, array in unlisted[1]}
        touched += [(at, Load(array, (None,) * rank)) for (array, rank), at in through_views.items()]
        arrays = (v for v in op.captures() if isinstance(v.type, MemRefType))
        if not is_whole and any(v not in self._arrays and not _is_only_sealed(v, op, unlisted[0]) for v in arrays):
            raise Unraisable("an array is rebound inside it")
        prover = _Prover(self.integers, known)
        prover.visit(op, replace(place, is_certain=False, is_edge=True))
        are_given_safe = not any(self._is_risky(x) for x in postorder(known.values()) if isinstance(x, Load))
        speculatable = (
            are_given_safe and not is_whole and all(self._is_tested_throughout(inner, cell) for inner, cell in touched)
        )
        cells = tuple(self._scalar(result.hint, result.type, place) for result in op.results)
        bound, proved = tuple(known.items()), frozenset(prover.proved)
        self._emit(Opaque(place.predicates, op, bound, tuple(touched), cells, proved, speculatable), place, op, nodes)
        for inner, cell in touched:
            if isinstance(inner, memref.Store):
                self._overwrite(cell.array, op)
        for result, cell in zip(op.results, cells, strict=True):
            self._define(result, cell, place, op, nodes)

    def _sealed(self, op: Op) -> set[Op]:
        """The ops in sealed regions, but for the stores that stand for them."""
        found: set[Op] = set()
        for region in (inner for inner in op.walk() if lt.SEALED in inner.attributes):
            ops = set(region.walk())
            stores = {x for x in ops if isinstance(x, memref.Store) and not self._lifetimes.is_inside(x.memref)}
            if not stores:
                raise Unraisable("it changes a different list each time")
            found |= ops - stores
        return found

    def _survey(self, op: Op, place: Place, known: dict[Value, Expr], settled: set[Op]) -> list[tuple[Op, Load]]:
        """The cells that it touches. `known` gains the values in it that the tree can compute."""
        walked = list(op.walk())
        inside = replace(place, is_certain=False)
        own = {value for inner in walked for value in inner.results}
        touched: list[tuple[Op, Load]] = []
        stored = {inner.memref for inner in walked if isinstance(inner, memref.Store)}
        for inner in (inner for inner in walked if inner not in settled):
            if isinstance(inner, memref.Load | memref.Store):
                if inner.memref in own and isinstance(inner.memref.owner, memref.Allocation):
                    continue
                array, prefix = self._array(inner.memref, place)
                subscripts = (
                    self.integers.affine(known[v]) if v in known and not known[v].reads else None for v in inner.indices
                )
                touched.append((inner, cell := Load(array, (*prefix, *subscripts))))
                # Loaded ahead of the statement, an integer can be a parameter of the loops in it.
                is_invariant = isinstance(inner, memref.Load) and cell.is_affine and inner.memref not in stored
                if is_invariant and all(map(is_checked, inner.indices, memref.known_shape(inner.memref))):
                    known[inner.result] = cell
            elif inner.effects & (Effects.UNKNOWN | Effects.READ | Effects.WRITE) or (
                isinstance(inner, memref.Dealloc) and inner.memref not in own
            ):
                raise Unraisable(f"`{inner.name}` may touch any memory")
            elif self._always_passes(inner, inside):
                known[inner.result] = TRUE
            elif inner is not op and _is_simple(inner) and all(v in known for v in inner.operands):
                # Subscripts that depend only on the loops outside stay affine, and lose their checks.
                self._values.update((v, known[v]) for v in inner.operands)
                expr = self._expression(inner, inside)
                is_fixed = self.integers.is_fixed(expr) and isinstance(inner, arith.Elementwise)
                if isinstance(expr, Index | Const) or is_fixed:
                    known[inner.result] = expr
        return touched

    def _is_tested_throughout(self, op: Op, cell: Load) -> bool:
        """Whether the guard tests the cell's affine subscripts for every instance of the statement."""
        assert isinstance(op, memref.Load | memref.Store)
        pairs = zip(op.indices[::-1], cell.subscripts[::-1], strict=False)
        return all(
            unchecked(value)[1] is not None and subscript not in self.integers.partly_checked
            for value, subscript in pairs
            if isinstance(subscript, Affine) and subscript.terms
        )


def _is_only_sealed(array: Value, op: Op, sealed: set[Op]) -> bool:
    return all(inner in sealed for inner in op.walk() if array in inner.operands)


def _is_simple(op: Op) -> bool:
    return isinstance(op, arith.Constant) or is_expression(op)


class _Prover:
    """Follows the integers through an opaque op, and settles the checks that the guard can make in its place."""

    def __init__(self, integers: Integers, known: dict[Value, Expr]) -> None:
        self._integers, self._known = integers, known
        self._exprs = {value: expr for value, expr in known.items() if not expr.reads and not expr.unsafe}
        self.proved: set[Op] = set()

    def _block(self, block: Block, place: Place) -> None:
        for op in block.ops[:-1]:
            if not (op.results and op.results[0] in self._known):
                self.visit(op, place)

    def visit(self, op: Op, place: Place) -> None:
        if WHOLE_BODY in op.attributes:
            return  # Its loops become nests, with guards of their own.
        if isinstance(op, scf.If):
            for region, holds in zip(op.regions, (True, False), strict=True):
                if region.blocks:
                    self._block(region.entry, self._where(op.condition, holds, place))
        elif isinstance(op, scf.For):
            self._count(op, place)
        elif isinstance(op, scf.While):
            self._repeat(op, place)
        elif isinstance(op, lt.Require) and op.value in self._exprs:
            self._exprs[op.result] = self._exprs[op.value]
        elif _is_simple(op) and all(value in self._exprs for value in op.operands):
            self._operation(op, place)
        elif isinstance(op, lt.Subscript) and op.size in self._known:
            self._known[op.size] = self._integers.common_size(_origin(op.position), self._known[op.size])

    def _operation(self, op: Op, place: Place) -> None:
        integers, arguments = self._integers, tuple(self._exprs[value] for value in op.operands)
        expr = simplify(integers, place, type(op), arguments, op.result.type, tuple(sorted(op.attributes.items())))
        if isinstance(op, lt.Subscript):
            position = integers.affine(arguments[0])
            if position is not None and not isinstance(expr, Apply) and integers.affine(expr) == position:
                self.proved.add(op)
        elif expr in (TRUE, FALSE):
            self._known[op.result] = expr
        if not expr.unsafe:
            self._exprs[op.result] = expr

    def _where(self, condition: Value, holds: bool, place: Place) -> Place:
        for part in conjuncts(condition) if holds else [condition]:
            cases = self._integers.cases(self._exprs[part]) if part in self._exprs else None
            cases = cases if holds or cases is None else negation(cases)
            if cases and len(cases) == 1:
                place = place.within(cases[0])
        return place

    def _limits(self, value: Value, direction: int) -> list[Affine] | None:
        """Affine values that it is at most, or with a negative direction at least."""
        expr = self._exprs.get(value)
        return None if expr is None else self._integers.limits(expr, arith.MinSI if direction > 0 else arith.MaxSI)

    def _declared(self, counter: Value, loop: Op, limits: list[Affine], place: Place) -> tuple[Affine, Place]:
        name = self._integers.declare_index(_COUNTER, limits)
        self._exprs[counter] = as_expr(variable(name), counter.type)
        return variable(name), replace(place, loops=(*place.loops, (name, loop)))

    def _count(self, op: scf.For, place: Place) -> None:
        lower, upper = self._limits(op.lower, -1), self._limits(op.upper, 1)
        if lower and upper and not op.is_unsigned:
            counter, place = self._declared(op.counter, op, lower + upper, place)
            place = place.within((*(counter - low for low in lower), *(high - counter - 1 for high in upper)))
        self._block(op.body, place)

    def _repeat(self, op: scf.While, place: Place) -> None:
        condition, *forwarded = op.before.terminator.operands
        running: list[Affine] = []
        for position, direction, limit, is_inclusive, longest_step in counters_of(op):
            starts, limits = self._limits(op.inits[position], -direction), self._limits(limit, direction)
            if starts and limits and op.before.arguments[position] not in self._exprs:
                reach = [*starts, *(end + longest_step * direction for end in limits)]
                counter, place = self._declared(op.before.arguments[position], op, reach, place)
                place = place.within(tuple((counter - start) * direction for start in starts))
                running += [(end - counter) * direction - (0 if is_inclusive else 1) for end in limits]
        self._block(op.before, place)
        pairs = zip(op.after.arguments, forwarded, strict=True)
        self._exprs.update((argument, self._exprs[value]) for argument, value in pairs if value in self._exprs)
        self._block(op.after, self._where(condition, True, place.within(tuple(running))))


def _origin(value: Value) -> Value:
    """The value that this one is a copy of."""
    owner = value.owner
    if isinstance(owner, arith.ExtSI | arith.ExtUI | arith.IndexCast):
        return _origin(owner.source)
    if isinstance(owner, Block) and isinstance(loop := owner.parent_op, scf.While) and owner is loop.after:
        return _origin(loop.before.terminator.operands[1 + owner.arguments.index(value)])
    return value
