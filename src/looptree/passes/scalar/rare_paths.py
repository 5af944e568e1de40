"""Branches that are seldom taken, and the checks that are cheaper behind one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf

from looptree.dialects import arith, llvm, lt, math, scf, vector
from looptree.ir import Builder, FloatType, Op, Rewriter, Value, f64, i1, i64
from looptree.passes.exits import exit_flag
from looptree.passes.scalar.invariants import is_invariant, loop_around, unchecked

_WHOLE = (math.Floor, math.Ceil, math.Trunc, math.RoundEven)
_FARTHEST, _WORTH_A_BRANCH = 24, 4  # Ops.
_TESTED_DEPTH = 5  # Ops between a test and the operands that its repair starts from.
_rewriter = Rewriter()


def usually(
    b: Builder, condition: Value, usual: Callable[[], Sequence[Value]], rare: Callable[[], Sequence[Value]]
) -> Sequence[Value]:
    """Of a vector, the condition must hold in all lanes."""
    if vector.lanes_of(condition):
        condition = arith.negation(b, vector.reduce(b, "or", arith.negation(b, condition)))
    expected = llvm.intrinsic(b, "expect", (condition, arith.constant(b, 1, i1)), i1).result
    return scf.if_(b, expected, usual, rare).results


def keep_exit_a_branch(branch: scf.If) -> bool:
    """Whether a side of it is a `break`. That is marked as rare, or LLVM would select its values in every iteration."""
    loop = branch.parent_op
    if not isinstance(loop, scf.While) or branch.parent is not loop.after or (flag := exit_flag(loop)) is None:
        return False
    if (following := loop.after.terminator.operands[flag]) not in branch.results:
        return False
    sides = (region.entry.terminator.operands[branch.results.index(following)] for region in branch.regions)
    leaves = [arith.constant_of(value) not in (None, 0) for value in sides]
    if sum(leaves) != 1:
        return False
    b = Builder(branch)
    expected = llvm.intrinsic(b, "expect", (branch.condition, arith.constant(b, leaves[1], i1)), i1)
    _rewriter.set_operands(branch, expected.results)
    return True


def expand_steady_subscript(check: lt.Subscript) -> None:
    """Lowering leaves a negative subscript to a side path, but LLVM can take only straight code out of a loop."""
    loop = loop_around(check)
    if loop is None or all(is_invariant(operand, loop) for operand in check.operands):
        b = Builder(check)
        is_inside, offset = lt.resolve_subscript(b, check.position, check.size)
        checked = b.value(lt.Require, (is_inside, offset, *check.operands), offset.type, {"message": check.message})
        _rewriter.replace(check, [checked])


def branch_to_rare_side(select: arith.Select) -> None:
    """Compute the unlikely side, such as the clamping of a slice's bound, only where it is taken."""
    loop = loop_around(select)
    if loop is None or select.condition.type is not i1 or is_invariant(select.condition, loop):
        return
    rare: list[Op] = []
    op = select.prev
    for _ in range(_FARTHEST):
        if op is None:
            break
        is_movable = len(op.results) == 1 and not op.regions and op.speculatable()
        users = set(op.result.users) if is_movable and op.result not in select.operands[:2] else set()
        if users and users <= {select, *rare}:
            rare.insert(0, op)
        op = op.prev
    if sum(not isinstance(op, arith.Constant) for op in rare) < _WORTH_A_BRANCH:
        return
    b = Builder(select)

    def computed() -> list[Value]:
        for op in rare:
            b.move(op)
        return [select.false_value]

    _rewriter.replace(select, usually(b, select.condition, lambda: [select.true_value], computed))


def repair_only_if_due(select: arith.Select) -> None:
    """Work out the first side anew, in a branch that is taken only if some lane wants it."""
    b, at_hand = Builder(select), {select.condition, select.false_value}
    for _ in range(_TESTED_DEPTH):
        at_hand |= {x for value in at_hand if isinstance(value.owner, Op) for x in value.owner.operands}
    copies = {value: value for value in at_hand}

    def copied(value: Value) -> Value:
        op = value.owner
        if value not in copies and isinstance(op, arith.Elementwise | vector.Broadcast) and op.speculatable():
            copies[value] = b.add(op.clone({x: copied(x) for x in op.operands})).result
        return copies.get(value, value)

    def repaired() -> list[Value]:
        return [arith.select(b, select.condition, copied(select.true_value), select.false_value)]

    is_due = vector.reduce(b, "or", select.condition) if vector.lanes_of(select.condition) else select.condition
    is_fine = b.value(arith.XOrI, (is_due, arith.constant(b, 1, i1)))
    _rewriter.replace(select, usually(b, is_fine, lambda: [select.false_value], repaired))


def check_only_if_not_finite(check: lt.Require) -> None:
    """A domain or range error shows as a result that is not finite, so one test can skip all checks for them."""
    result = check.value
    if not isinstance(result.type, FloatType) or _if_finite(check.condition, result) is not True:
        return
    is_cheap = isinstance(check.condition.owner, arith.CmpF) or check.details
    if is_cheap or loop_around(check) is None:
        return
    b, checks = Builder(check), [check]
    while (following := _next_check(checks[-1])) and _if_finite(following.condition, result) is True:
        checks.append(following)
    for merged in reversed(checks):
        _rewriter.replace_uses(merged.result, result)

    def raise_if_due() -> list[Value]:
        for merged in checks:
            b.move(merged)
        return []

    b.place = checks[-1].next or checks[-1]
    # Unlike a test of the magnitude, this needs no constant, which a call would have pushed out of its register.
    difference = b.value(arith.SubF, (result, result))
    usually(b, arith.compare(b, "ord", difference, difference), list, raise_if_due)


def _next_check(check: lt.Require) -> lt.Require | None:
    op = check.next
    while op is not None and not op.regions and op.speculatable():
        op = op.next
    return op if isinstance(op, lt.Require) and op.value is check.result and not op.details else None


def _if_finite(condition: Value, x: Value, depth: int = 6) -> bool | None:
    """What a condition is whenever `x` is finite, if that decides it."""
    op = condition.owner
    if isinstance(op, arith.CmpF):
        predicate, magnitude = arith.FLOAT_PREDICATES[op.predicate.value], op.lhs.owner
        if unchecked(op.lhs) is unchecked(op.rhs) is unchecked(x):
            return {"ord": True, "uno": False}.get(predicate)
        is_magnitude = isinstance(magnitude, math.AbsF) and unchecked(magnitude.operands[0]) is unchecked(x)
        return {"olt": True, "oeq": False}.get(predicate) if is_magnitude and arith.constant_of(op.rhs) == inf else None
    if isinstance(op, arith.XOrI) and arith.constant_of(op.rhs) and depth:
        inner = _if_finite(op.lhs, x, depth - 1)
        return None if inner is None else not inner
    if isinstance(op, arith.AndI | arith.OrI) and depth:
        deciding, sides = isinstance(op, arith.OrI), {_if_finite(side, x, depth - 1) for side in op.operands}
        return deciding if deciding in sides else None if None in sides else not deciding
    return None


def speed_up_conversion(conversion: arith.FPToSI) -> None:
    """`int(x)` checks for NaN and for both ends of the range. One test of the magnitude passes all three."""
    in_range = conversion.source.owner
    if conversion.source.type is not f64 or conversion.result.type is not i64 or not isinstance(in_range, lt.Require):
        return
    if not _tests_range(in_range) or loop_around(conversion) is None:
        return
    whole = in_range.value
    rounding = whole.owner if isinstance(whole.owner, _WHOLE) else None
    not_nan = (rounding.operands[0] if rounding else whole).owner
    if not isinstance(not_nan, lt.Require) or not _is_comparison(
        not_nan.condition, "ord", not_nan.value, not_nan.value
    ):
        return
    if not_nan.parent is not in_range.parent or not _has_no_effects_between(not_nan, in_range):
        return
    b, x = Builder(not_nan), not_nan.value

    def raise_if_due() -> list[Value]:
        # Floats this large are whole, so rounding would not change them.
        is_number = arith.compare(b, "ord", x, x)
        fits = b.value(arith.AndI, (arith.compare(b, "oge", x, -(2.0**63)), arith.compare(b, "olt", x, 2.0**63)))
        for check, condition in ((not_nan, is_number), (in_range, fits)):
            b.value(lt.Require, (condition, x), f64, check.attributes)
        return []

    usually(b, arith.compare(b, "olt", b.value(math.AbsF, (x,)), 2.0**63), list, raise_if_due)
    for check in (in_range, not_nan):
        _rewriter.replace(check, [check.value])
    _skip_round_trips(conversion)


def _skip_round_trips(conversion: arith.FPToSI) -> None:
    """`x - int(x)` need not wait for two conversions."""
    for user in conversion.result.users:
        if isinstance(user, arith.SIToFP) and user.result.type is f64:
            b, whole = Builder(user), conversion.source
            if isinstance(whole.owner, _WHOLE):
                # An integer has no negative zero, and adding zero removes it.
                _rewriter.replace(user, [b.value(arith.AddF, (whole, arith.constant(b, 0, f64)))])


def _tests_range(check: lt.Require) -> bool:
    both, x = check.condition.owner, check.value
    if not isinstance(both, arith.AndI) or check.details:
        return False
    return _is_comparison(both.lhs, "oge", x, -(2.0**63)) and _is_comparison(both.rhs, "olt", x, 2.0**63)


def _is_comparison(condition: Value, predicate: str, lhs: Value, rhs: Value | float) -> bool:
    op = condition.owner
    if not isinstance(op, arith.CmpF) or arith.FLOAT_PREDICATES[op.predicate.value] != predicate or op.lhs is not lhs:
        return False
    return op.rhs is rhs or arith.constant_of(op.rhs) == rhs


def _has_no_effects_between(first: Op, last: Op) -> bool:
    op = first.next
    while op is not None and op is not last and op.speculatable():
        op = op.next
    return op is last
