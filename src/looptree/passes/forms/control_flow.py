"""The form `control-flow`, and its rules for structured ops. Those for `cf` are in `jumps`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from looptree.dialects import arith, scf
from looptree.ir import Block, DenseArrayAttr, IntegerAttr, Op, Region, Value, i1, index
from looptree.ir.affine_maps import AffineConstant, IntegerSet
from looptree.ir.types import bit_width
from looptree.passes.forms.affine_maps import map_of
from looptree.passes.forms.constants import all_constant, first_constant, integer_of
from looptree.passes.forms.dead_code import drop_carried, keep_arguments, keep_operands
from looptree.rewrite import Editor, NormalForm, blocks, carried, edges, expressions

CONTROL_FLOW = NormalForm(
    "control-flow",
    "No branch has a known or negated condition or only chooses values, no loop is known to run at most once or "
    "carries a value that never changes, and no block only continues or forwards another.",
    (blocks, edges, carried, expressions),
)
_rule = CONTROL_FLOW.structural


def _is_empty(region: Region) -> bool:
    return not region.blocks or region.entry.first is region.entry.last


def negated(condition: Value) -> Value | None:
    op = condition.owner
    return op.lhs if isinstance(op, arith.XOrI) and integer_of(op.rhs) == 1 else None


def _assume(value: Value, truth: bool, block: Block, editor: Editor) -> bool:
    """Use a constant for a condition within a block where its value is known."""
    users = [] if isinstance(value.owner, arith.Constant) else _users_within(value, block)
    if users:
        assert block.first is not None
        editor.replace_uses(value, editor.constant(block.first, truth, i1), users)
    return bool(users)


def _users_within(value: Value, block: Block) -> list[Op]:
    # Many branches may test one condition, and one branch may be huge, so look from the smaller side.
    inside: list[Op] = []
    op, budget = block.first, len(value._users)
    while op is not None and len(inside) <= budget:
        inside += islice(op.walk(), budget + 1)
        op = op.next
    if len(inside) <= budget:
        return [user for user in inside if value in user.operands]
    return [user for user in value.users if user.ancestor_in(block)]


# scf.if and its relatives


@_rule("known-if", scf.If, local=True, owners=first_constant)
def known_if(op: scf.If, editor: Editor) -> bool:
    """Replaces an `scf.if` on a constant by the side that runs."""
    truth = integer_of(op.condition)
    if truth is None:
        return False
    _take_side(op, bool(truth), editor)
    return True


def _take_side(op: Op, truth: bool, editor: Editor) -> None:
    region = op.regions[not truth]
    if region.blocks:
        editor.replace_with_body(op, region.entry)
    else:
        editor.erase(op)


@_rule("known-switch", "scf.index_switch", local=True, owners=first_constant)
def known_switch(op: Op, editor: Editor) -> bool:
    """Replaces an `scf.index_switch` on a constant by the case that runs."""
    selector, cases = integer_of(op.operands[0]), op.attributes.get("cases")
    if selector is None or not isinstance(cases, DenseArrayAttr):
        return False
    editor.replace_with_body(op, op.regions[cases.values.index(selector) + 1 if selector in cases.values else 0].entry)
    return True


@_rule("known-affine-if", "affine.if", local=True, owners=all_constant)
def known_affine_if(op: Op, editor: Editor) -> bool:
    """Replaces an `affine.if` on constants by the side that runs."""
    condition = op.attributes["condition"]
    assert isinstance(condition, IntegerSet)
    inputs = [integer_of(value) or 0 for value in op.operands]
    try:
        values = [
            (x.evaluate(inputs, inputs[condition.dims :]), is_equality) for x, is_equality in condition.constraints
        ]
    except ZeroDivisionError:
        return False
    _take_side(op, all(value == 0 if is_equality else value >= 0 for value, is_equality in values), editor)
    return True


@_rule("inline-region", "scf.execute_region", local=True)
def inline_region(op: Op, editor: Editor) -> bool:
    """Inlines an `scf.execute_region` of one block."""
    (region,) = op.regions
    if len(region.blocks) != 1 or not isinstance(region.entry.last, scf.Yield) or "no_inline" in op.attributes:
        return False
    editor.replace_with_body(op, region.entry)
    return True


def _choose_outside(op: scf.If, editor: Editor, *, only_equal: bool) -> bool:
    if not op.results:
        return False
    sides = [region.entry for region in op.regions]
    kept, chosen = [], {}
    for position, result in enumerate(op.results):
        x, y = (side.terminator.operands[position] for side in sides)
        if x is not y and (only_equal or x.block in sides or y.block in sides):
            kept.append(position)
        else:
            chosen[result] = x if x is y else editor.create(op, arith.Select, (op.condition, x, y), (x.type,)).result
    if not chosen:
        return False
    editor.substitute(chosen)
    for side in sides:
        keep_operands(editor, side.terminator, kept)
    editor.rebuild(op, op.operands, kept)
    return True


@_rule("equal-yields", scf.If, local=True)
def equal_yields(op: scf.If, editor: Editor) -> bool:
    """Uses a value directly where both sides of an `scf.if` yield it."""
    return _choose_outside(op, editor, only_equal=True)


@_rule("if-to-select", scf.If)
def if_to_select(op: scf.If, editor: Editor) -> bool:
    """Turns a result that chooses between two values from outside into an `arith.select`."""
    return _choose_outside(op, editor, only_equal=False)


@_rule("empty-else", scf.If)
def empty_else(op: scf.If, editor: Editor) -> bool:
    """Removes an else-block that does nothing."""
    if op.results or not op.regions[1].blocks or not _is_empty(op.regions[1]):
        return False
    editor.erase_block(op.regions[1].entry)
    return True


@_rule("negated-if", scf.If)
def negated_if(op: scf.If, editor: Editor) -> bool:
    """Swaps the sides of an `scf.if` on a negation."""
    condition = negated(op.condition)
    if condition is None or not op.regions[1].blocks or (not op.results and _is_empty(op.regions[1])):
        return False
    then, otherwise = (region.entry for region in op.regions)
    editor.insert_block(then, at_end=op.regions[1])
    editor.insert_block(otherwise, at_end=op.regions[0])
    editor.set_operands(op, [condition])
    return True


@_rule("assume-condition", scf.If)
def assume_condition(op: scf.If, editor: Editor) -> bool:
    """Replaces the condition by `true` or `false` within the sides of its `scf.if`."""
    sides = zip(op.regions, (True, False), strict=True)
    return any(_assume(op.condition, truth, region.entry, editor) for region, truth in sides if region.blocks)


@_rule("merge-nested-ifs", scf.If)
def merge_nested_ifs(op: scf.If, editor: Editor) -> bool:
    """Joins an `scf.if` with the one that is all it holds, if neither has an else-block."""
    body = op.regions[0].entry
    inner = body.first
    if not isinstance(inner, scf.If) or inner.next is not body.last or op.regions[1].blocks or inner.regions[1].blocks:
        return False
    # An `andi` would be poison where the inner condition is, even if the outer one is false.
    operands = (op.condition, inner.condition, editor.constant(op, 0, i1))
    editor.set_operands(op, editor.create(op, arith.Select, operands, (i1,)).results)
    editor.replace_with_body(inner, inner.regions[0].entry)
    return True


def _run_from(first: scf.If) -> list[scf.If]:
    """This op, and those right after it that have its condition and can join it."""
    run, has_index = [first], False
    while isinstance(op := run[-1].next, scf.If) and op.condition is first.condition:
        # A result may be a valid affine symbol where the value that it stands for is not.
        has_index = has_index or any(result.type is index for result in run[-1].results)
        if has_index and any(inner.name.startswith("affine.") for inner in op.walk()):
            break
        run.append(op)
    return run


def _joined(run: Sequence[scf.If], side: int, editor: Editor) -> Region:
    """One side of all the ops, as one block."""
    sides = [(op, op.regions[side].entry) for op in run if op.regions[side].blocks]
    if not sides:
        return Region()
    region = editor.move_blocks(sides[0][0].regions[side], Region())
    end, yielded = region.entry.terminator, dict[Value, Value]()
    for op, block in sides:
        inside = [inner for top in block.ops for inner in top.walk()] if yielded else []
        for user in inside:
            if not yielded.keys().isdisjoint(user.operands):
                editor.set_operands(user, [yielded.get(value, value) for value in user.operands])
        last = block.terminator
        yielded.update(zip(op.results, last.operands, strict=True))
        if last is not end:
            editor.erase(last)
            editor.inline_block(block, before=end)
    editor.set_operands(end, yielded.values())
    return region


@_rule("merge-adjacent-ifs", scf.If)
def merge_adjacent_ifs(op: scf.If, editor: Editor) -> bool:
    """Joins an `scf.if` with those right after it, on the same condition."""
    run = _run_from(op)
    if len(run) == 1:
        return False
    results = [result for each in run for result in each.results]
    regions = [_joined(run, side, editor) for side in (0, 1)]
    merged = editor.create(op, scf.If, op.operands, [result.type for result in results], op.attributes, regions)
    editor.substitute(dict(zip(results, merged.results, strict=True)))
    for each in run:
        editor.erase(each)
    return True


# Loops


def _trips(op: scf.For) -> int | None:
    if op.lower is op.upper:
        return 0
    lower, upper, step = map(integer_of, op.operands[:3])
    if lower is None or upper is None or bit_width(op.lower.type) == 1:
        return None
    if "unsignedCmp" in op.attributes and min(lower, upper) < 0:
        return None
    return 0 if upper <= lower else None if step is None or step <= 0 else -((lower - upper) // step)


@_rule("loop-never-runs", scf.For, local=True)
def loop_never_runs(op: scf.For, editor: Editor) -> bool:
    """Replaces an `scf.for` with an empty range by its initial values."""
    if _trips(op) != 0:
        return False
    editor.replace(op, op.inits)
    return True


@_rule("loop-runs-once", scf.For)
def loop_runs_once(op: scf.For, editor: Editor) -> bool:
    """Inlines an `scf.for` of one iteration, or of at least one if it only yields values from outside."""
    trips, body = _trips(op), op.body
    is_fixed = body.first is body.last and all(value.owner is not body for value in body.terminator.operands)
    if trips != 1 and not (trips and is_fixed):
        return False
    editor.replace_with_body(op, body, (op.lower, *op.inits))
    return True


@_rule("unchanged-carried-value", scf.For, local=True)
def unchanged_carried_value(op: scf.For, editor: Editor) -> bool:
    """Uses the initial value for one that an `scf.for` carries unchanged."""
    rows = zip(op.carried, op.inits, op.body.terminator.operands, op.results, strict=True)
    same, known = set(), {}
    for position, (argument, init, following, result) in enumerate(rows):
        if following in (argument, init):
            same.add(position)
            known[argument] = known[result] = init
    if same:
        editor.substitute(known)
        drop_carried(op, same, editor)
    return bool(same)


@_rule("empty-parallel-loop", scf.Parallel, local=True)
def empty_parallel_loop(op: scf.Parallel, editor: Editor) -> bool:
    """Replaces an `scf.parallel` with an empty range by its initial values."""
    for lower, upper in zip(op.lowers, op.uppers, strict=True):
        low, high = integer_of(lower), integer_of(upper)
        if lower is upper or (low is not None and high is not None and high <= low):
            editor.replace(op, op.inits)
            return True
    return False


@_rule("short-affine-loop", "affine.for")
def short_affine_loop(op: Op, editor: Editor) -> bool:
    """Erases or inlines an `affine.for` whose constant bounds allow at most one iteration."""
    lowers, uppers, step = map_of(op, "lowerBoundMap"), map_of(op, "upperBoundMap"), op.attributes["step"]
    if not all(isinstance(bound, AffineConstant) for bound in lowers.results + uppers.results):
        return False
    assert isinstance(step, IntegerAttr)
    lower, upper, inits = (
        max(lowers.evaluate(())),
        min(uppers.evaluate(())),
        op.operands[lowers.inputs + uppers.inputs :],
    )
    if upper <= lower:
        editor.replace(op, inits)
    elif upper <= lower + step.value:
        editor.replace_with_body(op, op.regions[0].entry, [editor.constant(op, lower, index), *inits])
    else:
        return False
    return True


@_rule("while-never-repeats", scf.While, local=True)
def while_never_repeats(op: scf.While, editor: Editor) -> bool:
    """Replaces an `scf.while` whose condition is `false` by its first region."""
    before = op.regions[0].entry
    if integer_of(before.terminator.operands[0]) != 0:
        return False
    editor.replace_with_body(op, before, op.operands)
    return True


@_rule("unchanged-while-value", scf.While, local=True)
def unchanged_while_value(op: scf.While, editor: Editor) -> bool:
    """Uses the initial value for one that goes round an `scf.while` unchanged."""
    before, after = (region.entry for region in op.regions)
    forwarded = dict(zip(after.arguments, before.terminator.operands[1:], strict=True))
    kept, known = [], {}
    for position, (argument, following) in enumerate(zip(before.arguments, after.terminator.operands, strict=True)):
        if forwarded.get(following, following) in (argument, op.operands[position]):
            known[argument] = op.operands[position]
        else:
            kept.append(position)
    if not known:
        return False
    editor.substitute(known)
    keep_arguments(editor, before, kept)
    for passing in (op, after.terminator):
        keep_operands(editor, passing, kept)
    return True


@_rule("known-while-result", scf.While, local=True)
def known_while_result(op: scf.While, editor: Editor) -> bool:
    """Stops forwarding a value that comes from outside, is the condition, or is forwarded already."""
    before, after = (region.entry for region in op.regions)
    condition, *forwarded = before.terminator.operands
    first: dict[Value, int] = {}
    known: dict[Value, Value] = {}
    for position, value in enumerate(forwarded):
        stand_ins: Sequence[Value] = (value, value)
        if value in first:
            stand_ins = after.arguments[first[value]], op.results[first[value]]
        elif value is condition:
            stand_ins = editor.constant(op, 1, i1), editor.constant(op, 0, i1)
        elif value.block is before:
            first[value] = position
            continue
        known[after.arguments[position]], known[op.results[position]] = stand_ins
    if not known:
        return False
    editor.substitute(known)
    editor.set_operands(before.terminator, (condition, *first))
    keep_arguments(editor, after, first.values())
    editor.rebuild(op, op.operands, list(first.values()))
    return True
