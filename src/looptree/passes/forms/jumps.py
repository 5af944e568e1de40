"""The rules of the form `control-flow` for branches between blocks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from looptree.dialects import arith, cf
from looptree.ir import Block, Op, Region, Value
from looptree.passes.forms.branches import Edges
from looptree.passes.forms.constants import first_constant, fold, integer_of
from looptree.passes.forms.control_flow import CONTROL_FLOW, negated
from looptree.rewrite import Editor
from looptree.rewrite.terms import meaning_of

__all__ = ["CONTROL_FLOW"]

_rule = CONTROL_FLOW.structural


@_rule("known-branch", cf.CondBranch, local=True, owners=first_constant)
def known_branch(op: cf.CondBranch, editor: Editor) -> bool:
    """Turns a `cf.cond_br` on a constant into a `cf.br`."""
    truth = integer_of(op.condition)
    if truth is None:
        return False
    editor.create(op, cf.Branch, op.passed()[not truth], successors=[op.successors[not truth]])
    editor.erase(op)
    return True


@_rule("known-case", cf.Switch, local=True, owners=first_constant)
def known_case(op: cf.Switch, editor: Editor) -> bool:
    """Turns a `cf.switch` on a constant into a `cf.br`."""
    flag, cases = integer_of(op.flag), op.cases
    if flag is None or not cases:
        return False
    taken = cases.index(flag) + 1 if flag in cases else 0
    editor.create(op, cf.Branch, op.passed()[taken], successors=[op.successors[taken]])
    editor.erase(op)
    return True


@_rule("branch-to-select", cf.CondBranch)
def branch_to_select(op: cf.CondBranch, editor: Editor) -> bool:
    """Turns a `cf.cond_br` with one destination into selects and a `cf.br`."""
    if op.successors[0] is not op.successors[1]:
        return False
    values = [
        x if x is y else editor.create(op, arith.Select, (op.condition, x, y), (x.type,)).result
        for x, y in zip(*op.passed(), strict=True)
    ]
    editor.create(op, cf.Branch, values, successors=op.successors[:1])
    editor.erase(op)
    return True


@_rule("negated-branch", cf.CondBranch)
def negated_branch(op: cf.CondBranch, editor: Editor) -> bool:
    """Swaps the destinations of a `cf.cond_br` on a negation."""
    condition = negated(op.condition)
    if condition is None:
        return False
    destinations = list(zip(op.successors, op.passed(), strict=True))
    editor.set_operands(op, (condition, *op.operands[1:]))
    editor.set_attribute(op, "branch_weights", None)
    for position, (block, values) in enumerate(reversed(destinations)):
        Edges.redirect((op, position), block, values, editor)
    return True


@_rule("merge-blocks", Region, local=True)
def merge_blocks(region: Region, editor: Editor) -> bool:
    """Appends a block to the only one that leads to it, if that leads nowhere else."""
    count = len(region.blocks)
    if count > 1:
        graph = Edges(region)
        for block in graph.reachable[1:]:
            (branch, _), *others = graph.into[block]
            if not others and isinstance(branch, cf.Branch):
                editor.inline_block(block, branch.operands, at_end=branch.parent)
                editor.erase(branch)
    return len(region.blocks) < count


@_rule("skip-forwarding-block", Region)
def skip_forwarding_block(region: Region, editor: Editor) -> bool:
    """Sends the edges into a block that holds only a `cf.br` straight to its destination."""
    count = len(region.blocks)
    if count > 1:
        graph = Edges(region)
        for block in graph.editable_blocks():
            branch = block.first
            if not isinstance(branch, cf.Branch) or (target := branch.successors[0]) is block:
                continue
            incoming = [edge for edge in graph.into[block] if edge[0].parent is not None and edge[0].parent.parent]
            if all(user is branch for argument in block.arguments for user in argument.users):
                for edge in incoming:
                    given = dict(zip(block.arguments, graph.passed(edge), strict=True))
                    graph.redirect(edge, target, [given.get(value, value) for value in branch.operands], editor)
                graph.into[target] += incoming
                editor.erase_block(block)
    return len(region.blocks) < count


def _replace_single_valued(incoming: Iterable[tuple[Value, Sequence[Value]]], editor: Editor) -> Iterable[Value]:
    """Replace the arguments of one block that get only one value besides themselves, and give them."""
    single = {argument: others.pop() for argument, passed in incoming if len(others := {*passed} - {argument}) == 1}
    editor.substitute(single)
    return single


@_rule("single-valued-argument", Region, local=True)
def single_valued_argument(region: Region, editor: Editor) -> bool:
    """Replaces a block argument by the one value that all edges pass for it."""
    if len(region.blocks) < 2:
        return False
    graph, gone = Edges(region), set[Value]()
    if len(graph.reachable) < len(region.blocks):
        return False
    for block in graph.editable_blocks():
        gone.update(_replace_single_valued(graph.incoming(block), editor))
    graph.drop_arguments(gone, editor)
    return bool(gone)


# After `single-valued-argument`, which makes the first of them known.
@_rule("follow-known-edges", Region, local=True)
def follow_known_edges(region: Region, editor: Editor) -> bool:
    """Resolves in one pass the branches that become known one after another."""
    if len(region.blocks) < 2:
        return False
    graph, changed = Edges(region), False
    rank = {block: position for position, block in enumerate(graph.reachable)}
    forward = {
        b for b in graph.editable_blocks() if all(rank.get(op.parent or b, -1) < rank[b] for op, _ in graph.into[b])
    }
    taken: dict[Block, list[tuple[Op, int]]] = {}
    for block in graph.reachable:
        if block in forward and block not in taken:
            continue
        if changed and block in forward:
            _replace_single_valued(graph.incoming(block, taken[block]), editor)
        for op in block.ops if changed else ():
            if meaning_of(op):
                fold(op, editor)
        if isinstance(block.last, cf.CondBranch):
            changed |= known_branch(block.last, editor)
        for position, successor in enumerate(block.successors):
            taken.setdefault(successor, []).append((block.terminator, position))
    return changed
