"""The form `dead-code`."""

from __future__ import annotations

from collections.abc import Iterable

from looptree.dialects import scf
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


def _only_feeds_itself(argument: Value, position: int, body: Block) -> list[Op] | None:
    """The ops that depend on a carried value, if nothing but its own next value depends on them."""
    found: dict[Op, None] = {}
    values = [argument]
    while values:
        value = values.pop()
        for user in value.users:
            if user is body.terminator:
                if any(x is value and n != position for n, x in enumerate(user.operands)):
                    return None
            elif user not in found:
                if user.regions or not (user.effects is Effects.NONE or is_removable(user)) or user.is_terminator:
                    return None
                found[user] = None
                values += user.results
    return list(found)


@DEAD_CODE.structural("unused-carried-value", scf.For, local=True)
def unused_carried_value(op: scf.For, editor: Editor) -> bool:
    """Drops a value that an `scf.for` carries only in order to compute its next value."""
    for position, (argument, result) in enumerate(zip(op.carried, op.results, strict=True)):
        dependents = None if result.is_used else _only_feeds_itself(argument, position, op.body)
        if dependents is not None:
            for dependent in dependents:
                editor.set_operands(dependent, ())
            drop_carried(op, [position], editor)
            for dependent in dependents:
                editor.erase(dependent)
            return True
    return False


def drop_carried(op: scf.For, positions: list[int], editor: Editor) -> None:
    kept = [position for position in range(len(op.results)) if position not in positions]
    keep_operands(editor, op.body.terminator, kept)
    editor.erase_arguments(op.body, [op.carried[position] for position in positions])
    editor.rebuild(op, [*op.operands[:3], *(op.inits[position] for position in kept)], kept)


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
        editor.erase_arguments(block, [argument for n, argument in enumerate(block.arguments) if n not in kept])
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
    sources = {
        argument: [edges.passed(edge)[position] for edge in edges.into[block]]
        for block in edges.editable_blocks()
        for position, argument in enumerate(block.arguments)
    }
    live = [argument for argument in sources if any(_needs(user, argument, edges, sources) for user in argument.users)]
    while live:
        live += sources.pop(live.pop(), ())
    edges.drop_arguments(set(sources), editor)
    return bool(sources)


def _needs(user: Op, value: Value, edges: Edges, droppable: dict[Value, list[Value]]) -> bool:
    if user.parent is None or user.parent.parent is not value.owner.parent or not edges.is_editable(user):
        return True
    passes = sum(
        passed is value and argument in droppable
        for position, block in enumerate(user.successors)
        for passed, argument in zip(edges.passed((user, position)), block.arguments, strict=True)
    )
    return passes < user.operands.count(value)
