"""Raises values, cells and single statements.

Values become expressions, which are evaluated where they are used. That is wrong if what they read
is overwritten first, so such a value is spilled to a scalar temporary where it is defined.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, lt, math, memref, scf
from looptree.ir import Effects, IntegerType, MemRefType, Op, Type, Value, f32, f64, i1, i64, index
from looptree.ir.records import replace
from looptree.loops.raising.counters import counting_checks
from looptree.loops.raising.flat import Views, grid_of, unchecked
from looptree.loops.raising.integers import TRUE, Integers, Place
from looptree.loops.raising.lifetimes import Lifetimes
from looptree.loops.raising.narrowing import narrowed
from looptree.loops.raising.ranges import Ranges
from looptree.loops.raising.simplify import note_implied, simplify
from looptree.loops.tree.actions import Action, Assign
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.expressions import Array, Expr, Index, Load
from looptree.loops.tree.nodes import Body, Node, Statement


class Unraisable(Exception):
    """The ops cannot be a tree as a whole. The loops inside them may still be."""


def _is_number(type_: Type) -> bool:
    is_whole_bytes = isinstance(type_, IntegerType) and type_.width in (1, 8, 16, 32, 64)
    return is_whole_bytes or type_ in (index, f32, f64)


def _expect_number(type_: Type) -> None:
    if not _is_number(type_):
        raise Unraisable(
            "an array is rebound inside it" if isinstance(type_, MemRefType) else f"it computes with {type_}"
        )


def is_expression(op: Op) -> bool:
    simple = op.effects in (Effects.NONE, Effects.RAISE) and len(op.results) == 1 and not op.regions
    return simple and all(_is_number(v.type) for v in (*op.operands, op.result))


class StatementRaiser:
    def __init__(
        self, lifetimes: Lifetimes, integers: Integers, spilled: set[Value], views: Views, periods: dict[Op, int]
    ) -> None:
        self._periods = periods  # How many iterations of a loop each step of its index stands for.
        self.integers = integers
        self._views = views
        self._shapes: dict[Value, set[Value]] = {}  # The views through which each flat array is used.
        self._proved: set[Value] = set()  # Checks that the guard makes in their place.
        self.to_spill: set[Value] = set()
        self._lifetimes, self._spilled = lifetimes, spilled
        self._values: dict[Value, Expr] = {}
        self._readers: dict[Value, Expr] = {}  # The values whose expressions read memory.
        self._depths: dict[Value, int] = {}
        self._arrays: dict[Value, tuple[Array, tuple[Affine, ...]]] = {}
        self._absorbed: list[Value] = []
        self._reached: dict[Load, list[set[Affine]]] = {}  # The domains in all of which a cell is touched.
        self._risky: set[Load] = set()  # Cells that may be out of range where their branch is not taken.
        self._ranges = Ranges()
        self._counting = counting_checks(lifetimes.position, self._ranges)
        self._counted: dict[Op, bool] = {}
        self._accumulators: set[Array] = set()  # The scalars that loops carry.
        self._count = 0

    def _expr(self, value: Value) -> Expr:
        _expect_number(value.type)
        if value not in self._values:
            self._values[value] = self.integers.outer(value)
        return self._values[value]

    def _define(self, value: Value, expr: Expr, place: Place, at: Op, nodes: list[Node]) -> None:
        is_hoisted = expr.costly and not self.integers.is_fixed(expr) and self._lifetimes.is_used_in_inner_loop(value)
        if value in self._spilled or is_hoisted:
            expr = self._spill(expr, value, place, at, nodes)
        self._values[value], self._depths[value] = expr, len(place.loops)
        if expr.reads:
            self._readers[value] = expr

    def _scalar(self, hint: str | None, type_: Type, place: Place) -> Load:
        _expect_number(type_)
        array = Array(self.integers.fresh(hint, "t"), type_, private=len(place.loops))
        return Load(array, tuple(map(variable, place.indices)))

    def _spill(self, expr: Expr, value: Value, place: Place, at: Op, nodes: list[Node]) -> Load:
        cell = self._scalar(value.hint, expr.type, place)
        for holds in (True, False) if expr.type is i1 else ():
            note_implied(self.integers, cell, holds, (expr,))
        self._assign(cell, expr, place, at, nodes)
        return cell

    def _array(self, value: Value, place: Place) -> tuple[Array, tuple[Affine, ...]]:
        """The array that a memref is, and the subscripts that its expansion adds in front."""
        if value not in self._arrays:
            is_inside = self._lifetimes.is_inside(value)
            _expect_number(memref.type_of(value).element)
            type_, name = memref.type_of(value), self.integers.fresh(value.hint, "array")
            sizes = self._temporary_sizes(value, place if is_inside else Place())
            if sizes is not None:
                loops = place.indices if is_inside else ()
                self._arrays[value] = Array(name, type_.element, None, len(loops), sizes), tuple(map(variable, loops))
                self._absorbed += [value] * (not is_inside)
            elif is_inside:
                raise Unraisable("an array is rebound inside it")
            else:
                self._arrays[value] = Array(name, type_.element, value), ()
        return self._arrays[value]

    def _temporary_sizes(self, value: Value, place: Place) -> tuple[Affine, ...] | None:
        """The shape of an array that lives and dies with the nest. If that varies, one that is always large enough."""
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
        bounds = (None if size is None else self.integers.fixed_bound(size, place) for size in sizes)
        fixed = tuple(bound for bound in bounds if bound is not None)
        return fixed if len(fixed) == len(sizes) else None

    def _cell(self, op: memref.Load | memref.Store, place: Place) -> Load:
        if (cell := self._cell_in_rows(op, place)) is None:
            array, prefix = self._array(op.memref, place)
            exprs = [self._expr(value) for value in op.indices]
            cell = Load(array, (*prefix, *(x if (a := self.integers.affine(x)) is None else a for x in exprs)))
        if place.is_certain:
            self._reached.setdefault(cell, []).append(set(place.domain))
        # A checked subscript that turned affine is tested by the guard throughout.
        elif not all(map(is_checked, op.indices, memref.known_shape(op.memref))) and not any(
            domain <= set(place.domain) for domain in self._reached.get(cell, ())
        ):
            exists = lt.READABLE in op.attributes or self._is_kept_in_range(cell, op.memref, place)
            self._risky.update([] if exists else [cell])
        return cell

    def _is_kept_in_range(self, cell: Load, array: Value, place: Place) -> bool:
        """Python checks no subscript of `for x in a`. Its arrays are as long as they say, so the guard can."""
        is_python = cell.array.memref is array and lt.is_in_fallible_function(next(iter(self._lifetimes.position)))
        sizes = [
            self.integers.affine(self.integers.dimension(array, axis))
            for axis in range(len(cell.subscripts) * is_python)
        ]
        pairs = [
            (s, size)
            for s, size in zip(cell.subscripts, sizes, strict=False)
            if isinstance(s, Affine) and size is not None
        ]
        limits = tuple(limit for s, size in pairs for limit in (s, size - s - 1))
        is_known = is_python and len(pairs) == len(cell.subscripts)
        return is_known and self.integers.assume(limits, replace(place, cases=((),)), expected=False)

    def _cell_in_rows(self, op: memref.Load | memref.Store, place: Place) -> Load | None:
        integers, flat = self.integers, op.memref
        is_flat = len(op.indices) == 1 and memref.type_of(flat).has_unit_stride
        if not is_flat or flat in self._views.refused or self._lifetimes.is_inside(flat):
            return None
        position, check = unchecked(op.indices[0])
        if (grid := grid_of(integers, self._expr(position), place)) is None:
            return None
        if check is not None:
            size, length = (integers.affine(x) for x in (self._expr(check.size), integers.dimension(flat, 0)))
            if check.parent is not op.parent or size is None or size != length:
                return None
        view = self._views.of(flat, grid.lengths, integers)
        rows, row = integers.affine(integers.dimension(view, 0)), grid.subscripts[0]
        if rows is None or not integers.assume((row, rows - row - 1), place, expected=False):
            return None
        self._shapes.setdefault(flat, set()).add(view)
        self._proved.update(check.results if check else ())
        integers.partly_checked.update(grid.subscripts if place.cases != ((),) else ())
        return Load(self._array(view, place)[0], grid.subscripts)

    @property
    def misshapen(self) -> set[Value]:
        """The flat arrays that were used in more than one shape."""
        return {flat for flat, views in self._shapes.items() if len(views) > 1 or flat in self._arrays}

    def _emit(self, action: Action, place: Place, at: Op, nodes: list[Node]) -> None:
        nodes.append(Statement.of(Body(self._count, place.indices, place.domain, action, at.span)))
        self._count += 1

    def _assign(self, cell: Load, value: Expr, place: Place, at: Op, nodes: list[Node]) -> None:
        action = Assign(place.predicates, cell, value, True)
        blended = action.writes if cell.array.may_be_rewritten else ()  # Lanes may store to these unmasked.
        if place.predicates and any(self._is_risky(other) for other in (*action.reads, *blended)):
            action = replace(action, speculatable=False)
        self._emit(action, place, at, nodes)

    def _is_risky(self, cell: Load) -> bool:
        return cell in self._risky or not self.integers.partly_checked.isdisjoint(cell.subscripts)

    def _overwrite(self, array: Array, at: Op) -> None:
        """Spill the values that would no longer be what they were."""
        now = self._lifetimes.position[at]
        for value, expr in list(self._readers.items()):
            if self._lifetimes.last_use(value) <= now:
                del self._readers[value]
            elif array in expr.reads and self._lifetimes.is_needed_after(value, at):
                self.to_spill.update(self._terms(value, array))

    def _terms(self, value: Value, array: Array) -> set[Value]:
        """What to spill of `value`. Of `total + x` only `x`, so that the update stays a plain reduction."""
        found, seen, pending = set(), {value}, [value]
        while pending:
            op = (part := pending.pop()).owner
            reads = self._values[part].reads
            is_update = array not in self._accumulators and not reads.isdisjoint(self._accumulators)
            # That a term has no sign is what lets its maximum be taken in any order.
            is_magnitude = isinstance(op, math.AbsF) and part is not value
            if (is_update or is_magnitude) and isinstance(op, arith.Elementwise) and part not in self._spilled:
                parts = [x for x in op.operands if x not in seen and array in self._expr(x).reads]
                seen.update(parts)
                pending += parts
            else:
                found.add(part)
        return found - self._spilled or {value}

    def _assign_all(
        self, cells: Sequence[Load], values: Sequence[Value], place: Place, at: Op, nodes: list[Node]
    ) -> None:
        """Assign at once, by first overwriting the cells that no other value reads."""
        pending = [(cell, value) for cell, value in zip(cells, values, strict=True) if self._expr(value) is not cell]

        def readers(cell: Load) -> list[Value]:
            return [value for other, value in pending if other is not cell and cell.array in self._expr(value).reads]

        while pending:
            cell, value = min(pending, key=lambda pair: sum(v not in self.to_spill for v in readers(pair[0])))
            self.to_spill.update(readers(cell))
            pending.remove((cell, value))
            self._assign(cell, self._expr(value), place, at, nodes)
            self._overwrite(cell.array, at)

    def _reusable(self, value: Value, op: Op, place: Place, taken: Sequence[Load]) -> Load | None:
        """The scalar that holds `value`, if `op` may go on updating it in place."""
        cell = self._expr(value)
        if not isinstance(cell, Load) or cell.array.memref or cell.array.sizes or cell in taken:
            return None
        says_more = any((cell, holds) in self.integers.implied for holds in (True, False))
        if self._depths.get(value) != len(place.loops) or says_more:
            return None
        return None if self._lifetimes.is_needed_after(value, op, entirely=True) else cell

    def _expression(self, op: Op, place: Place) -> Expr:
        if isinstance(op, arith.Constant):
            if arith.constant_of(op.result) is None:
                raise Unraisable("it holds vector code")
            return self.integers.outer(op.result)
        if self._always_passes(op, place):
            return TRUE
        arguments = tuple([self._expr(value) for value in op.operands])
        if isinstance(op, lt.Subscript) and arguments[0].reads:
            arguments = (arguments[0], self.integers.common_size(*arguments))
        # A bound may be a minimum, and needs no peeling.
        is_unlikely = not self.integers.hints.for_schedule_1 and _decides_only_the_unlikely(op.result)
        if is_unlikely or all(isinstance(user, scf.For) for user in op.result.users):
            place = replace(place, is_edge=True)
        expr = simplify(self.integers, place, type(op), arguments, op.result.type, tuple(sorted(op.attributes.items())))
        return narrowed(op, expr, self._ranges)

    def _always_passes(self, op: Op, place: Place) -> bool:
        return self._ranges.always_holds(op) or self._cannot_overflow(op, place) or self._fails_as_a_subscript(op)

    def _fails_as_a_subscript(self, op: Op) -> bool:
        """Whether it tests a sum that is only a subscript, and that would wrap to one beyond every array."""
        if not isinstance(op, lt.SumFits | lt.DifferenceFits) or op.lhs.type is not i64:
            return False
        sums = [user.result for user in op.result.users if isinstance(user, lt.Require)]
        uses = [(user, total) for total in sums for user in total.users]
        if len(sums) < len(op.result.users) or not uses:
            return False
        is_subscript = all(isinstance(user, lt.Subscript) and user.size is not total for user, total in uses)
        return is_subscript and any(self._is_modest(term) for term in op.operands)

    def _is_modest(self, value: Value) -> bool:
        return isinstance(self._values.get(value), Index) or self._ranges.of(value).magnitude < 2**56

    def _cannot_overflow(self, op: Op, place: Place) -> bool:
        """Whether it tests a running total, whose loops the guard can keep short enough."""
        count = self._counting.get(op)
        indices = {name: self._periods.get(loop, 1) for name, loop in place.loops if count and loop in count.loops}
        if not count or (len(indices) < len(count.loops) and not count.is_slow) or self._counted.get(op) is False:
            return False
        longest = int(count.iterations ** (1 / max(1, len(indices)))) // 2 - 1
        limits = tuple(
            variable(name) * sign + longest // period for name, period in indices.items() for sign in (1, -1)
        )
        # Each peeled section of a loop goes the way of the first, which relied on the others.
        is_decided = op in self._counted
        self._counted[op] = self.integers.assume(limits, replace(place, is_certain=is_decided), expected=is_decided)
        if is_decided and not self._counted[op]:
            raise Unraisable("a total in it may overflow")
        return self._counted[op]


def _decides_only_the_unlikely(value: Value, depth: int = 4) -> bool:
    """Whether it only serves checks, or the tests and rare sides of likely selects, such as clamp a slice."""

    def is_such(user: Op) -> bool:
        if isinstance(user, lt.Require):
            return user.value is not value
        if isinstance(user, arith.Select) and lt.LIKELY in user.attributes:
            return user.true_value is not value
        return depth > 0 and isinstance(user, arith.Elementwise) and _decides_only_the_unlikely(user.result, depth - 1)

    return value.type in (i1, i64, index) and all(map(is_such, value.users))


def is_checked(subscript: Value, size: int | None) -> bool:
    """A check of a constant against a constant size has been folded away."""
    number = arith.constant_of(subscript)
    return bool(unchecked(subscript)[1]) or (number is not None and size is not None and 0 <= number < size)
