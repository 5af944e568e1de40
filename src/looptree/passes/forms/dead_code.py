"""The form `dead-code`."""

from __future__ import annotations

from collections.abc import Container, Iterable

from looptree.dialects import cf, scf
from looptree.ir import Block, Effects, Op, Region, Value
from looptree.ir.dominance import reverse_postorder
from looptree.ir.effects import is_removable
from looptree.passes.forms.branches import Edges
from looptree.rewrite import Editor, NormalForm, blocks, carried, expressions

DEAD_CODE = NormalForm(
    "dead-code",
    "Every block can be reached, and every op, result and carried value is needed by something that has an effect.",
    (blocks, carried, expressions),
)


@DEAD_CODE.structural("unused-op", Op, local=True)
def unused_op(op: Op, editor: Editor) -> bool:
    """Erases an op whose results are unused, unless it may write, free, raise or never finish."""
    return editor.erase_if_dead(op)


def keep_operands(editor: Editor, op: Op, kept: Iterable[int], skip: int = 0) -> None:
    """Leave the first `skip` operands, and of the others those at `kept`."""
    editor.set_operands(op, [*op.operands[:skip], *(op.operands[skip + position] for position in kept)])


@DEAD_CODE.structural("unused-branch-result", scf.If, "scf.index_switch", local=True)
def unused_branch_result(op: Op, editor: Editor) -> bool:
    """Drops the results of an `scf.if` or `scf.index_switch` that nothing uses."""
    kept = [position for position, result in enumerate(op.results) if result.is_used]
    if len(kept) == len(op.results):
        return False
    for region in op.regions:
        keep_operands(editor, region.entry.terminator, kept)
    editor.rebuild(op, op.operands, kept)
    return True


def _computed_from(values: list[Value]) -> tuple[dict[Op, None], list[tuple[Value, Op]]]:
    """The removable ops that depend on `values`, and each use that another op makes of any of these."""
    found: dict[Op, None] = {}
    escaping = []
    while values:
        value = values.pop()
        for user in value.users:
            if user.regions or user.is_terminator or not (user.effects is Effects.NONE or is_removable(user)):
                escaping.append((value, user))
            elif user not in found:
                found[user] = None
                values += user.results
    return found, escaping


@DEAD_CODE.structural("unused-carried-value", scf.For, local=True)
def unused_carried_value(op: scf.For, editor: Editor) -> bool:
    """Drops the values that an `scf.for` carries only in order to compute their next values."""
    end, arguments = op.body.terminator, op.carried
    idle = {arguments[position]: position for position, result in enumerate(op.results) if not result.is_used}
    if not idle:
        return False
    dependents, escaping = _computed_from(list(idle))
    needed = [value for value, user in escaping if user is not end]
    needed += [value for value, result in zip(end.operands, op.results, strict=True) if result.is_used]
    while needed:
        value = needed.pop()
        if value in idle:
            needed.append(end.operands[idle.pop(value)])
        elif isinstance(value.owner, Op) and value.owner in dependents:
            del dependents[value.owner]
            needed += value.owner.operands
    if idle:
        for dependent in dependents:
            editor.set_operands(dependent, ())
        drop_carried(op, set(idle.values()), editor)
        for dependent in dependents:
            editor.erase(dependent)
    return bool(idle)


def keep_arguments(editor: Editor, block: Block, kept: Iterable[int], skip: int = 0) -> None:
    """Leave the first `skip` arguments, and of the others those at `kept`."""
    arguments = block.arguments[skip:]
    editor.erase_arguments(block, set(arguments) - {arguments[position] for position in kept})


def drop_carried(op: scf.For, positions: Container[int], editor: Editor) -> None:
    kept, inits = [position for position in range(len(op.results)) if position not in positions], op.inits
    keep_operands(editor, op.body.terminator, kept)
    keep_arguments(editor, op.body, kept, skip=1)
    editor.rebuild(op, [*op.operands[:3], *(inits[position] for position in kept)], kept)


@DEAD_CODE.structural("unused-while-value", scf.While, local=True)
def unused_while_value(op: scf.While, editor: Editor) -> bool:
    """Drops the values that an `scf.while` passes to a region, or out, where nothing uses them."""
    before, after = (region.entry for region in op.regions)
    inputs = [position for position, argument in enumerate(before.arguments) if argument.is_used]
    outputs = [n for n, result in enumerate(op.results) if result.is_used or after.arguments[n].is_used]
    if len(inputs) == len(op.operands) and len(outputs) == len(op.results):
        return False
    for block, kept, source, skip in ((before, inputs, after, 0), (after, outputs, before, 1)):
        keep_operands(editor, source.terminator, kept, skip)
        keep_arguments(editor, block, kept)
    editor.rebuild(op, [op.operands[position] for position in inputs], outputs)
    return True


@DEAD_CODE.structural("unreachable-block", Region, local=True)
def unreachable_block(region: Region, editor: Editor) -> bool:
    """Erases the blocks to which no path leads."""
    if len(region.blocks) < 2:
        return False
    reachable = set(reverse_postorder(region))
    dead = [block for block in reversed(region.blocks) if block not in reachable]
    editor.erase_block(*dead)
    return bool(dead)


@DEAD_CODE.structural("unused-block-argument", Region, local=True)
def unused_block_argument(region: Region, editor: Editor) -> bool:
    """Drops the block arguments that at most feed other such arguments."""
    if len(region.blocks) < 2:
        return False
    edges = Edges(region)
    sources = {argument: passed for block in edges.editable_blocks() for argument, passed in edges.incoming(block)}
    if not sources:
        return False
    branches = {block.terminator for block in region.blocks if block.last and edges.is_editable(block.last)}
    live = [argument for argument in sources if not branches.issuperset(argument.users)]
    for branch in branches:
        live += branch.operands[: isinstance(branch, cf.CondBranch)]
        for position, block in enumerate(branch.successors):
            pairs = zip(edges.passed((branch, position)), block.arguments, strict=True)
            live += [value for value, argument in pairs if argument not in sources]
    while live:
        live += sources.pop(live.pop(), ())
    edges.drop_arguments(set(sources), editor)
    return bool(sources)
