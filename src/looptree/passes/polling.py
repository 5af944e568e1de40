"""Makes long calls stoppable. It runs after the loop optimizer, which so never sees a poll.

Loops poll in each iteration, but for the innermost counted ones, where that would cost too much. Of those, one that
walks through an array soon ends by itself, and any other is cut into strips. Nor does an innermost `while` poll
if it plainly ends soon.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.dialects import arith, builtin, func, lt, memref, scf
from looptree.ir import Builder, DenseArrayAttr, MemRefType, Op, Region, Rewriter, Value, i32, i64, index
from looptree.ir.fields import SEGMENTS
from looptree.passes.scalar.invariants import unchecked
from looptree.passes.scalar.rare_paths import usually

_FEW_TRIPS = 64
_STRIP = 1 << 20
_LARGEST_STEP = 1 << 20
# A subscript that is made from a counter by these moves with it.
_FOLLOWERS = (arith.AddI, arith.SubI, arith.MulI, arith.IndexCast, arith.Select, lt.Subscript, lt.Require)


def place_polls(module: builtin.Module) -> None:
    functions = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func)}
    fallible = {name: function for name, function in functions.items() if lt.FALLIBLE in function.attributes}
    calls = {name: [op for op in function.walk() if isinstance(op, func.Call)] for name, function in fallible.items()}
    for name, function in fallible.items():
        # Recursion needs no loop to last long. A caller that has waited through a tick sees it.
        after_calls = [call.next for call in calls[name] if call.next and _leads_to(call.callee.name, name, calls)]
        if places := [*after_calls, *(loop.regions[-1].entry.terminator for loop in _lasting_loops(function))]:
            _poll_before(places, function)


def _poll_before(places: list[Op], function: func.Func) -> None:
    """As backend/runtime/interrupts.h describes."""
    b = Builder(function.body.entry.ops[0], function.span)
    noted = b.value(memref.Alloca, (), MemRefType((), i64), {SEGMENTS: DenseArrayAttr(i32, (0, 0))})
    b.create(memref.Store, (b.value(arith.AndI, (b.value(lt.Tick, (), i64), arith.constant(b, -2, i64))), noted))
    for place in places:
        b.place = place
        is_quiet = arith.compare(b, "eq", b.value(lt.Tick, (), i64), memref.load(b, noted, []))
        usually(b, is_quiet, list, lambda: b.create(memref.Store, (b.value(lt.Poll, (), i64), noted)).results)


def _leads_to(start: str, goal: str, calls: dict[str, list[func.Call]]) -> bool:
    reached, pending = {start}, [start]
    while pending:
        callees = {call.callee.name for call in calls.get(pending.pop(), ())} - reached
        reached |= callees
        pending += callees
    return goal in reached


def _lasting_loops(function: Op) -> Iterator[Op]:
    lasting: set[Op | None] = set()  # The ops that hold something that may take long.
    for op in reversed(list(function.walk())):
        around = op.parent_op
        if isinstance(op, scf.While | scf.For) and op in lasting:
            yield op
        elif isinstance(op, scf.While):
            if not _ends_soon(op):
                yield op
        elif isinstance(op, scf.For) and not _has_few_trips(op):
            if not _walks_an_array(op.counter):
                yield _in_strips(op)
        elif op not in lasting and not isinstance(op, func.Call | lt.Launch):
            continue
        lasting.add(around)


def _has_few_trips(loop: scf.For) -> bool:
    lower, upper, step = map(arith.constant_of, (loop.lower, loop.upper, loop.step))
    return lower is not None and upper is not None and upper - lower <= _FEW_TRIPS * (step or 1)


def _ends_soon(loop: scf.While) -> bool:
    """Whether each iteration steps a subscript, or divides a number that must stay positive."""
    condition, *forwarded = loop.before.terminator.operands
    for variable, following in zip(loop.before.arguments, loop.after.terminator.operands, strict=True):
        names = [variable, *(name for name, x in zip(loop.after.arguments, forwarded, strict=True) if x is variable)]
        step = unchecked(following).owner
        if not isinstance(step, arith.IntBinary) or step.lhs not in names or not (by := arith.constant_of(step.rhs)):
            continue
        if isinstance(step, arith.AddI | arith.SubI) and any(map(_walks_an_array, names)):
            return True
        shrinks = isinstance(step, arith.ShRSI) or (isinstance(step, arith.FloorDivSI | arith.DivUI) and by > 1)
        test = condition.owner
        if shrinks and isinstance(test, arith.CmpI) and arith.INT_PREDICATES[test.predicate.value] == "sgt":
            return test.lhs is variable and arith.constant_of(test.rhs) in (0, 1)
    return False


def _walks_an_array(counter: Value) -> bool:
    reached, pending = {counter}, [counter]
    while pending:
        for user in pending.pop().users:
            if any(isinstance(operand.type, MemRefType) for operand in user.operands):
                subscripts = [operand for operand in user.operands if operand.type is index]
                if reached.intersection(subscripts):
                    return True
            elif isinstance(user, _FOLLOWERS) and user.results[0] not in reached:
                reached.add(user.results[0])
                pending.append(user.results[0])
    return False


def _in_strips(loop: scf.For) -> Op:
    """Gives the outermost loop. The distances are unsigned, so that nothing overflows."""
    step, type_ = arith.constant_of(loop.step), loop.counter.type
    if step is None or step > _LARGEST_STEP or loop.is_unsigned or type_ not in (index, i64):
        return loop
    b, rewriter, lower = Builder(loop), Rewriter(), loop.lower
    zero, one, length = (arith.constant(b, n, type_) for n in (0, 1, int(step) * _STRIP))
    distance = b.value(arith.SubI, (b.value(arith.MaxSI, (lower, loop.upper)), lower))
    strips = b.value(arith.AddI, (b.value(arith.DivUI, (distance, length)), one))

    def strip(number: Value, carried: Sequence[Value]) -> Sequence[Value]:
        done = b.value(arith.MulI, (number, length))
        start = b.value(arith.AddI, (lower, done))
        stop = b.value(arith.AddI, (start, b.value(arith.MinUI, (b.value(arith.SubI, (distance, done)), length))))
        region = rewriter.move_blocks(loop.regions[0], Region())
        types = [value.type for value in carried]
        return b.create(scf.For, (start, stop, loop.step, *carried), types, loop.attributes, [region]).results

    outer = scf.for_(b, (zero, strips, one), loop.inits, strip)
    rewriter.replace(loop, outer.results)
    return outer
