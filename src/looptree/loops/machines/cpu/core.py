"""The cycles that straight-line statements take in the processor core: ports, chains and registers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from looptree.dialects import arith, lt, math, scf
from looptree.ir import Op, Type, i1
from looptree.ir.types import byte_width
from looptree.loops.machines.cpu.extents import Level
from looptree.loops.machines.cpu.latency import carried_chain, cell_at
from looptree.loops.tree.actions import Action, Opaque
from looptree.loops.tree.affine import Constraints
from looptree.loops.tree.commoning import Commoned, commoned
from looptree.loops.tree.expressions import Apply, Array, Const, Expr, Index, Load, postorder
from looptree.loops.tree.lockstep import SHORT_LOOP, short_stride
from looptree.loops.tree.nodes import Marks
from looptree.loops.tree.transposes import BLOCK_BYTES, transposable
from looptree.passes.maths.forms import Call, cycles_of
from looptree.target import Target

_DYNAMIC_TRIPS = 20  # Of a loop inside an opaque statement.
_ENTRY_CYCLES = 6
_ACCUMULATOR_CYCLES = 4
_LANE_TRANSFER_CYCLES = 3  # To take one lane out of a vector and put a result back.
_FOLD_CYCLES = 2  # To add the halves of a vector of partial results.
_SLIDE_CYCLES = 6  # To move a vector by one lane.
_MISPREDICT_CYCLES = 14
_STALL_CYCLES = 15  # A vector that straddles two recent stores waits for both to reach the cache.
_WINDOW = 160  # Instructions across which the processor overlaps the chains of short loops.


class _Demand:
    """Instructions per iteration, by what executes them."""

    loads: float = 0
    stores: float = 0
    multiplies: float = 0
    adds: float = 0
    others: float = 0
    divides: float = 0
    serial: float = 0  # Cycles that overlap with nothing.

    @property
    def instructions(self) -> float:
        return self.loads * 0.7 + self.stores + self.multiplies + self.adds + self.others + self.divides

    def cycles(self, target: Target) -> float:
        floating = (self.multiplies + self.adds + self.others * 0.7) / (target.multiply_ports + target.add_ports)
        bounds = (
            self.loads / target.load_ports,
            self.stores / target.store_ports,
            self.multiplies / target.multiply_ports,
            self.adds / target.add_ports,
            self.divides * target.divide_cycles,
            floating,
            self.instructions / target.issue_width,
        )
        # No machine reaches its tightest bound when the others are close to it.
        return 0.9 * max(bounds) + 0.25 * bounds[-1] + self.serial


class _Work(NamedTuple):
    kind: type[Op]
    size: int  # Bytes in the widest operand or result.
    names: frozenset[str] | None  # None if it depends on every loop.
    call: Call | None = None


class CoreModel:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._work = cache(self._count_work)
        self._chain = cache(lambda actions, index: carried_chain(actions, index, target))
        self._transposable = cache(transposable)
        self._is_contiguous, self._short_stride = cache(Load.is_contiguous), cache(_short_stride)
        self._commoned, self._places = cache(_commoned), cache(self._count_places)

    def _count_work(self, actions: tuple[Action, ...]) -> tuple[Counter[_Work], list[tuple[Load, bool, float, bool]]]:
        """The distinct operations; and the accesses, each with whether it writes, how often, and if masked."""
        work: Counter[_Work] = Counter()
        accesses: dict[tuple[Load, bool], tuple[float, bool]] = {}
        exprs = postorder([root for action in actions for root in (*action.predicates, *action.computed)])
        risky = {cell for action in actions if action.predicates and not action.loads_are_safe for cell in action.reads}
        fused = {
            x
            for e in exprs
            if isinstance(e, Apply) and self._fuses(e)
            for x in e.arguments
            if isinstance(x, Apply) and x.kind is arith.MulF
        }
        for expr in exprs:
            if isinstance(expr, Apply) and issubclass(expr.kind, math.Library):
                exponent = last.attribute.value if isinstance(last := expr.arguments[-1], Const) else None
                call = Call.of(expr.kind, expr.type, dict(expr.attributes), exponent)
                work[_Work(expr.kind, byte_width(expr.type), expr.names, call)] += 1
            elif isinstance(expr, Apply) and expr.kind is arith.SIToFP and _is_from_float(expr.arguments[0]):
                work[_Work(arith.AddF, byte_width(expr.type), expr.names)] += 1
            elif isinstance(expr, Apply) and _is_cheap_division(expr):
                work[_Work(arith.AddI, byte_width(expr.type), expr.names)] += 5
            elif isinstance(expr, Apply) and expr not in fused:
                kind = math.Fma if fused.intersection(expr.arguments) else expr.kind
                work[_Work(kind, _size([expr.type, *(x.type for x in expr.arguments)]), expr.names)] += 1
            elif isinstance(expr, Index):
                work[_Work(arith.AddI, 8, expr.names)] += 1
            elif isinstance(expr, Load):
                accesses[expr, False] = 1, expr in risky
        for action in actions:
            if isinstance(action, Opaque):
                _count_opaque(action, work, accesses)
            for cell in action.results if isinstance(action, Opaque) else action.writes:
                accesses[cell, True] = 1, bool(action.predicates)
        if branches := len({action.predicates for action in actions if action.predicates}):
            work[_Work(scf.If, 8, None)] += branches
        return work, [(*access, *manner) for access, manner in accesses.items()]

    def _count_places(self, actions: tuple[Action, ...], jammed: str, copies: int) -> list[int]:
        """For each access, how many of its copies touch a cell that no earlier one does."""
        seen: set[tuple[object, ...]] = set()
        counts = []
        for cell, writes, _, _ in self._work(actions)[1]:
            before = len(seen)
            seen.update([(writes, *cell_at(cell, jammed, offset)) for offset in range(copies)])
            counts.append(len(seen) - before)
        return counts

    def _fuses(self, expr: Apply) -> bool:
        may_fuse = expr.kind in (arith.AddF, arith.SubF) and self._target.has_fma
        return may_fuse and arith.has_flag(dict(expr.attributes).get("fastmath"), "contract")

    def cycles(
        self,
        actions: tuple[Action, ...],
        domain: Constraints,
        levels: Sequence[Level],
        in_registers: Collection[Array],
        is_innermost: bool,
    ) -> float:
        """The total over all iterations."""
        target = self._target
        if levels and (width := levels[-1].marks.screens):
            # The nth item is a new extreme once in n times.
            plain, tested = (levels[-1]._replace(marks=Marks(lanes=lanes)) for lanes in (1, width))
            share = min(1, width * (2 + log(max(1, plain.trips / width))) / plain.trips)
            scalar, vectors = (
                self.cycles(actions, domain, (*levels[:-1], x), in_registers, True) for x in (plain, tested)
            )
            return 1.5 * share * scalar + vectors
        jam = next((level for level in levels if level.marks.jam > 1), None)
        vector = next((level for level in levels if level.marks.lanes > 1), None)
        copies, lanes = jam.marks.jam if jam else 1, vector.marks.lanes if vector else 1
        jam_index, vector_index = jam.name if jam else "", vector.name if vector else ""
        runs = [1.0]
        for level in levels:
            runs.append(runs[-1] * _steps(level, domain, level is levels[-1] and is_innermost, target))
        depth_of = {level.name: depth for depth, level in enumerate(levels, 1)}
        deepest, floor = len(levels), max(0, len(levels) - 3)
        is_ragged = bool(vector) and _couples(domain, vector_index, levels[depth_of[vector_index] :])
        # Lanes whose ranges differ only in the innermost loop need masks only at its ends.
        has_ragged_ends = (
            is_ragged and is_innermost and not _couples(domain, vector_index, levels[depth_of[vector_index] : -1])
        )
        is_ragged &= not has_ragged_ends
        demands = [_Demand() for _ in runs]

        def home(names: frozenset[str] | None) -> int:
            """The depth to which the code is hoisted."""
            if names is None or not is_innermost or is_ragged:
                return deepest
            depth = deepest
            while depth > floor and levels[depth - 1].name not in names:
                depth -= 1
            return depth

        work, accesses = self._work(actions)
        if vector and vector.marks.reorders:
            work = _summed_across(work, actions, vector_index)
        count: float
        for (kind, size, names, call), count in work.items():
            is_vector = bool(vector) and (names is None or vector_index in names)
            count *= copies if names is None or jam_index in names else 1
            if call:
                demands[home(names)].serial += count * cycles_of(call, lanes if is_vector else 1, target)
            else:
                self._operation(demands[home(names)], kind, size, lanes if is_vector else 1, count)

        # Interleaved copies mix the histories from which their branches are predicted.
        demands[deepest].serial += work[_Work(scf.If, 8, None)] * copies * 2 * (copies > 1 and lanes == 1)

        resident = shared = spillable = 0.0
        is_outer_vector = vector is not None and vector is not levels[-1] and is_innermost and not is_ragged
        carried, slid = self._commoned(actions, levels[-1].name, vector_index) if is_outer_vector else ((), ())
        transposed, run = (
            self._transposable(actions, levels[-1].name, vector_index, lanes, copies) if is_outer_vector else ((), 1)
        )
        # An outer vector that is never full stores under a mask.
        is_partial = is_outer_vector and vector is not None and vector.trips < lanes
        for (cell, writes, count, is_masked), places in zip(
            accesses, self._places(actions, jam_index, copies), strict=True
        ):
            varies = vector_index in cell.names or None in cell.subscripts
            width = lanes if varies or (vector and vector.marks.reorders and writes) else 1
            registers = max(1, width * byte_width(cell.type) / target.vector_bytes)
            depth = deepest if count > 1 or not cell.is_affine else home(cell.names)
            if depth < deepest:
                resident += places * registers * writes
                spillable += places * registers * (not writes and (cell, True, count, is_masked) not in accesses)
            elif jam and jam_index not in cell.names and not writes:
                shared += registers
            if cell in slid and not writes:
                demands[depth].loads += places
                demands[depth].others += 2 * places * registers
            elif cell in carried and not writes:
                resident += places * registers
            elif cell in transposed and not is_partial and not slid and not _is_written_out(levels[-1], domain):
                blocks = places * lanes * byte_width(cell.type) / BLOCK_BYTES
                demands[depth].others += blocks * (1.5 + 4 / byte_width(cell.type))
                resident += places * registers * (run - 1) * (copies > 1)
                demands[depth].stores += blocks * writes
                demands[depth].loads += blocks * (not writes)
            elif cell.array not in in_registers:
                self._access(
                    demands[depth],
                    cell,
                    writes,
                    vector_index if width > 1 else "",
                    width,
                    places * count,
                    bool(cell.array.memref)
                    and (is_masked or is_ragged or (is_partial and writes and not target._has_mask_registers)),
                )

        inner = demands[deepest]
        # A longer expression keeps more of its parts alive at once.
        working = max(2, min(4, work.total() / 5) * max(1, lanes * 8 / target.vector_bytes))
        excess = resident + min(shared, 4) + working - target.vector_registers
        inner.loads += max(0, min(spillable, excess + spillable)) + 1.5 * max(0, excess)
        inner.stores += 1.5 * max(0, excess)
        inner.serial += 0.5 * max(0, excess)
        is_unrolled = is_innermost and bool(levels) and _is_written_out(levels[-1], domain)
        inner.others += 1.5 * (not is_unrolled) + 0.3 * copies * (jam is not None and excess > 0)
        per_iteration = inner.cycles(target)
        if is_innermost and levels:
            last = levels[-1]
            chain = self._chain(actions, last.name)
            chain += _SLIDE_CYCLES * bool(chain and slid)
            if jam and jam is not last and chain and _chains_copies(accesses, jam_index):
                chain *= 1 + 0.4 * copies
            chain *= min(1, (last.trips * inner.instructions + 20) / _WINDOW) * (copies if jam is last else 1)
            per_iteration = (per_iteration**3 + chain**3) ** (1 / 3)
            demands[deepest - 1].serial += _ENTRY_CYCLES * (not is_unrolled) + _MISPREDICT_CYCLES * (
                runs[-1] > 24 * runs[-2]
            )
            # No accumulation starts before its accumulators are loaded, and no prefetcher sees that coming.
            demands[deepest - 1].serial += _ACCUMULATOR_CYCLES * resident * (last.tile < 0)
            if vector is last and len(levels) > 1 and _rereads_shifted(accesses, domain, levels[-2].name, last.name):
                demands[deepest - 1].serial += _STALL_CYCLES
            if vector is last and last.marks.reorders:
                totals = sum(bool(action.reduction and not action.narrow_term) for action in actions)
                demands[deepest - 1].serial += totals * copies * _FOLD_CYCLES * log(lanes, 2)
            if has_ragged_ends:
                slopes = [abs(c.coefficient(vector_index)) for c in domain if c.coefficient(last.name)]
                alone = max(chain, 2 * per_iteration / lanes) * lanes * lanes / 2
                demands[deepest - 1].serial += sum(slopes) * alone + 30 * lanes * copies
            for level in levels[depth_of[jam_index] :] if jam else ():
                if _couples(domain, jam_index, [level]):
                    # Where their ranges differ, copies run alone, for about as many iterations as there are copies.
                    alone = max(chain, 2 * per_iteration / copies) * copies * copies / 2
                    below = runs[-1] / runs[depth_of[level.name]]
                    demands[depth_of[level.name] - 1].serial += (
                        alone * below / (level.marks.lanes / 2 if level is not last and level is vector else 1)
                        + 15 * copies
                    )
        outer = sum(
            demand.cycles(target) * count
            for demand, count in zip(demands[:deepest], runs, strict=False)
            if vars(demand)
        )
        return per_iteration * runs[-1] * (1.5 if is_ragged else 1) + outer

    def _operation(self, demand: _Demand, kind: type[Op], size: int, lanes: int, count: float) -> None:
        target = self._target
        registers = count * max(1, lanes * size / target.vector_bytes)
        lacks_instruction = lanes > 1 and size == 8 and target.vector_bytes < 64
        if issubclass(kind, (math.Library, arith.RemF)):
            demand.serial += count * lanes * target.call_cycles
        elif issubclass(kind, (arith.DivF, math.Sqrt)):
            is_split = lanes > 1 and not target.has_vector_divide
            demand.divides += (count * lanes if is_split else registers) * (1.7 if kind is math.Sqrt else 1)
            demand.serial += count * lanes * _LANE_TRANSFER_CYCLES * is_split
        elif issubclass(kind, arith.Division) or (lanes > 1 and kind is lt.ProductFits):
            demand.others += count * lanes * 8
        elif kind in (arith.MulF, math.Fma):
            demand.multiplies += registers
        elif kind in (arith.AddF, arith.SubF):
            demand.adds += registers
        elif kind is scf.If:
            demand.serial += count * (1 if lanes > 1 else 3)
        elif kind is scf.While:
            # Each trip waits for the last one; lanes hide that, but all wait for the slowest.
            demand.serial += count * (1.0 if lanes > 1 else 1.2)
            demand.others += registers * 0.6 * (lanes > 1)
        elif lacks_instruction and kind in (arith.SIToFP, arith.FPToSI):
            demand.others += registers * (5 if kind is arith.SIToFP else 8)
        elif lacks_instruction and kind in (
            arith.MulI,
            arith.MinSI,
            arith.MaxSI,
            lt.SumFits,
            lt.DifferenceFits,
            lt.Subscript,
        ):
            demand.others += registers * (6 if kind in (arith.MulI, lt.Subscript) else 2.5)
        elif kind is lt.Require and lanes > 1:
            demand.others += registers + 3 * count
        elif kind is not arith.IndexCast:
            demand.others += registers * (3 if kind is lt.Subscript else 1)

    def _access(
        self, demand: _Demand, cell: Load, writes: bool, vector: str, lanes: int, count: float, is_masked: bool
    ) -> None:
        stride = self._short_stride(cell, vector) if vector else None
        if stride == 2 and writes and not is_masked and not cell.steps(vector)[-1]:
            count *= max(1, lanes * byte_width(cell.type) / self._target.vector_bytes)
            demand.others += count * 2
        elif stride and not writes and not is_masked:
            count *= stride * max(1, lanes * byte_width(cell.type) / self._target.vector_bytes)
            demand.others += count * 1.5
        elif vector and (vector in cell.names or None in cell.subscripts) and not self._is_contiguous(cell, vector):
            count *= lanes
            # Each subscript that is data must be taken out of its vector.
            demand.others += count * (
                1.6 + (byte_width(cell.type) < 4) + 2 * sum(vector in subscript.names for subscript in cell.operands)
            )
            demand.serial += count * 8 * is_masked
        else:
            count *= max(1, lanes * byte_width(cell.type) / self._target.vector_bytes)
            demand.serial += count * 6 * (is_masked and writes and lanes > 1)
        if writes:
            demand.stores += count
        else:
            demand.loads += count


def _summed_across(work: Counter[_Work], actions: Sequence[Action], index: str) -> Counter[_Work]:
    """Narrow terms are added up within their vector, and only the sum is widened."""
    for action in actions:
        if (term := action.narrow_term) and index not in (total := action.writes[0]).names:
            size, source = byte_width(term.type), term.arguments[0]
            wide = [_Work(term.kind, size, term.names), _Work(arith.AddI, size, term.names | total.names)]
            narrow = {_Work(arith.AddI, byte_width(source.type), term.names): 2 if source.type is i1 else 5}
            work = work - Counter(wide) + Counter(narrow)
    return work


def _short_stride(cell: Load, vector: str) -> int | None:
    return short_stride(cell.array.memref, cell.steps(vector)) if cell.array.memref else None


def _commoned(actions: Sequence[Action], index: str, vector: str) -> Commoned:
    sure = [action for action in actions if not action.predicates and not action.is_opaque]
    return commoned([c for a in sure for c in a.reads], [c for a in sure for c in a.writes], index, vector)


def _is_from_float(expr: Expr) -> bool:
    return isinstance(expr, Apply) and expr.kind is arith.FPToSI


def _is_cheap_division(expr: Apply) -> bool:
    """By a constant, so that it takes shifts, or products that vectors have."""
    if not issubclass(expr.kind, arith.Division) or not isinstance(by := expr.arguments[1], Const):
        return False
    return byte_width(expr.type) <= 4 or int(by.attribute.value).bit_count() == 1


def _size(types: Sequence[Type]) -> int:
    return max((byte_width(type_) for type_ in types if type_ is not i1), default=4)


def _count_opaque(action: Opaque, work: Counter[_Work], accesses: dict[tuple[Load, bool], tuple[float, bool]]) -> None:
    cells, given = dict(action.touched), {value for value, _ in action.bound}
    trips = {action.op: 1}
    for op in action.op.walk():
        count = trips[op]
        for region in op.regions:
            repeats = _DYNAMIC_TRIPS if isinstance(op, scf.For | scf.While) else 1
            trips.update({inner: count * repeats for block in region.blocks for inner in block.ops})
        if op in cells:
            accesses[cells[op], not op.results] = count + 0.01, True
        elif op.operands and op.results and op.results[0] not in given and not op.regions:
            work[_Work(type(op), 8, None)] += count
            work[_Work(scf.While, 8, None)] += count


def _steps(level: Level, domain: Constraints, is_innermost: bool, target: Target) -> float:
    """How many times the body is entered, with the remainder in units of a full step."""
    width, trips = level.marks.width, level.trips
    if width == 1:
        return trips
    if (trips <= 16 or _has_constant_bounds(level, domain)) and not level.tile:
        rest: float = round(trips) % width
    else:
        tile = -level.tile
        rest = min(trips, (width - 1) / 2) * (0.15 if tile and tile % width == 0 and trips > tile / 2 else 1)
    full = (trips - rest) / width
    if level.marks.jam > 1:
        return full + rest * min(1, 2.5 / width)
    if is_innermost:
        return full + min(rest, 2 + rest / 4) * min(1, 6 / width) + 0.5
    return full + (1.2 if target._has_mask_registers else 2.5) * min(1, rest)


def _has_constant_bounds(level: Level, domain: Constraints) -> bool:
    return all(len(c.terms) == 1 for c in domain if c.coefficient(level.name))


def _is_written_out(level: Level, domain: Constraints) -> bool:
    is_plain = level.marks.width == 1 and not level.tile
    return level.trips <= SHORT_LOOP and is_plain and _has_constant_bounds(level, domain)


def _couples(domain: Constraints, index: str, inner: Sequence[Level]) -> bool:
    names = [level.name for level in inner]
    return any(c.coefficient(index) and c.mentions(names) for c in domain)


def _rereads_shifted(
    accesses: Sequence[tuple[Load, bool, float, bool]], domain: Constraints, outer: str, inner: str
) -> bool:
    """Whether each run of a loop updates the cells of the last run, from another starting point."""
    is_shifted = any(c.coefficient(inner) > 0 and c.coefficient(outer) for c in domain)
    return is_shifted and any(writes and outer not in cell.names for cell, writes, _, _ in accesses)


def _chains_copies(accesses: Sequence[tuple[Load, bool, float, bool]], index: str) -> bool:
    """Whether one unrolled copy reads what the one before it has just written."""
    written = {cell_at(cell, index, 0) for cell, writes, _, _ in accesses if writes}
    return any(cell_at(cell, index, 1) in written for cell, writes, _, _ in accesses if not writes)
