"""Moves an `scf.if` on an `scf.while`'s own condition from the before-region to the after-region.

    before: %c = ...; %r = if %c { A; yield %a } else { yield %b }; B; condition(%c) %r
    after(%x): C
->
    before: %c = ...; B; condition(%c) %b
    after(_): A; C with %a for %x
"""

from __future__ import annotations

from looptree.dialects import arith, scf
from looptree.ir import Block, Effects, Op, Region, Value, effects_of
from looptree.ir.effects import MAY_NOT_RETURN
from looptree.passes.aliasing import CHANGES, Origin, touched_by
from looptree.rewrite import Editor


def sink_while_if(root: Op) -> None:
    editor = Editor()
    # Inner loops first, and in each the last branch first, so that sunk branches keep their order.
    for loop in reversed([op for op in root.walk() if isinstance(op, scf.While) and op is not root]):
        for op in reversed(loop.regions[0].entry.ops):
            if isinstance(op, scf.If) and _can_sink(op):
                loop = _sink(op, loop, editor)


def _can_sink(branch: scf.If) -> bool:
    assert branch.parent is not None
    end = branch.parent.terminator
    if branch.condition is not end.operands[0] or any(user is not end for x in branch.results for user in x.users):
        return False
    # The else-block runs on the way out. What it computes stays behind, and then runs every time.
    otherwise = branch.regions[1].entry.ops[:-1] if branch.regions[1].blocks else []
    if not all(not op.regions and op.speculatable() and op.effects is Effects.NONE for op in otherwise):
        return False
    return all(_commute(branch, crossed) for crossed in branch.parent.ops if branch.is_before(crossed))


def _commute(first: Op, second: Op) -> bool:
    """Whether nothing can tell in which order two ops ran."""
    mine, theirs = effects_of(first), effects_of(second)
    if Effects.NONE in (mine, theirs):
        # Undefined behaviour must not come ahead of an op that may end the call.
        return not (mine & MAY_NOT_RETURN) or all(op.speculatable() for op in second.walk())
    if (mine | theirs) & MAY_NOT_RETURN:
        return False
    return not any(
        _overlap(_origins(writer, CHANGES), _origins(other, CHANGES | Effects.READ))
        for writer, other in ((first, second), (second, first))
    )


def _origins(op: Op, effects: Effects) -> set[Origin]:
    return {origin for inner in op.walk() if inner.effects & effects for origin in touched_by(inner)}


def _overlap(first: set[Origin], second: set[Origin]) -> bool:
    return bool(first and second and (first & second or "unknown" in first | second))


def _sink(branch: scf.If, loop: scf.While, editor: Editor) -> scf.While:
    before, after = (region.entry for region in loop.regions)
    end, then = before.terminator, branch.regions[0].entry
    start = after.first
    assert start is not None
    forwarded = list(end.operands[1:])

    # Every position is decided before anything changes: one result may be forwarded at several.
    positions = {n: branch.results.index(value) for n, value in enumerate(forwarded) if value.owner is branch}
    for position, result in positions.items():
        forwarded[position] = branch.regions[1].entry.terminator.operands[result]
    inside = {inner: None for op in then.ops for inner in op.walk()}
    for value in {x: None for op in inside for x in op.operands if x.block is before}:
        if isinstance(value.owner, arith.Constant):
            stand_in = editor.insert(value.owner.clone(), before=start).result
        else:
            stand_in = _forward(value, forwarded, positions, after, editor)
        editor.replace_uses(value, stand_in, [user for user in value.users if user in inside])
    yielded = then.terminator
    editor.inline_block(then, before=start)
    for position, result in positions.items():
        editor.replace_uses(after.arguments[position], yielded.operands[result])
    editor.erase(yielded)
    for op in branch.regions[1].entry.ops[:-1] if branch.regions[1].blocks else ():
        editor.insert(op, before=branch)
    editor.set_operands(end, (end.operands[0], *forwarded))
    editor.erase(branch)

    regions = [editor.move_blocks(region, Region()) for region in loop.regions]
    new = editor.create(loop, scf.While, loop.operands, [value.type for value in forwarded], loop.attributes, regions)
    editor.replace(loop, new.results[: len(loop.results)])
    return new


def _forward(value: Value, forwarded: list[Value], replaced: dict[int, int], after: Block, editor: Editor) -> Value:
    """The argument of the after-region that holds a value of the before-region."""
    for position, known in enumerate(forwarded):
        if known is value and position not in replaced:
            return after.arguments[position]
    forwarded.append(value)
    return editor.add_argument(after, value.type)
