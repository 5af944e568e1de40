"""Reading and editing the edges between the blocks of a region."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.dialects import cf
from looptree.ir import Block, DenseArrayAttr, Op, Region, Value, i32
from looptree.ir.dominance import reverse_postorder
from looptree.ir.fields import SEGMENTS
from looptree.rewrite import Editor

Edge = tuple[Op, int]  # A terminator, and the position of one of its successors.


class Edges:
    """The edges into each block, as they were when this was made."""

    def __init__(self, region: Region) -> None:
        self.reachable = reverse_postorder(region)
        self.into: dict[Block, list[Edge]] = {block: [] for block in region.blocks}
        for block in region.blocks:
            for position, successor in enumerate(block.successors):
                self.into[successor].append((block.terminator, position))

    @staticmethod
    def is_editable(op: Op) -> bool:
        return isinstance(op, cf.Branch | cf.CondBranch)

    def editable_blocks(self) -> list[Block]:
        """The reachable blocks, less the entry, that only branches of a known layout lead to."""
        return [block for block in self.reachable[1:] if all(self.is_editable(op) for op, _ in self.into[block])]

    @staticmethod
    def passed(edge: Edge) -> tuple[Value, ...]:
        op, position = edge
        assert isinstance(op, cf.Jump)
        return op.passed()[position]

    def incoming(self, block: Block, edges: Sequence[Edge] = ()) -> Iterator[tuple[Value, tuple[Value, ...]]]:
        """Each argument of a block, with what the `edges`, by default all of them, pass for it."""
        return zip(block.arguments, zip(*map(self.passed, edges or self.into[block]), strict=True), strict=True)

    @staticmethod
    def redirect(edge: Edge, block: Block, values: Sequence[Value], editor: Editor) -> None:
        op, position = edge
        assert isinstance(op, cf.Jump)
        groups, successors = op.passed(), list(op.successors)
        groups[position], successors[position] = tuple(values), block
        if isinstance(op, cf.CondBranch):
            groups.insert(0, (op.condition,))
            editor.set_attribute(op, SEGMENTS, DenseArrayAttr(i32, tuple(map(len, groups))))
        editor.set_operands(op, [value for group in groups for value in group])
        editor.set_successors(op, successors)

    def drop_arguments(self, gone: set[Value], editor: Editor) -> None:
        blocks = [block for block in self.reachable if not gone.isdisjoint(block.arguments)]
        for block in blocks:
            for edge in self.into[block]:
                pairs = zip(self.passed(edge), block.arguments, strict=True)
                self.redirect(edge, block, [value for value, argument in pairs if argument not in gone], editor)
        for block in blocks:
            editor.erase_arguments(block, gone.intersection(block.arguments))
