"""Editing and building IR. Every edit keeps use lists, op order and dominance valid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from looptree.diagnostics import Span
from looptree.ir.core import Block, Op, Region, Value
from looptree.ir.declare import OpT
from looptree.ir.types import Attribute, Type


class Rewriter:
    """The edits. Each applies at once."""

    def insert(self, op: OpT, *, before: Op | None = None, after: Op | None = None, at_end: Block | None = None) -> OpT:
        """Put `op` at the one place given, taking it from where it was."""
        if (before is None) + (after is None) + (at_end is None) != 2:
            raise ValueError("give exactly one of `before`, `after` and `at_end`")
        anchor = before or after
        block = anchor.parent if anchor else at_end
        if block is None:
            raise ValueError("the anchor op is not in a block")
        if op is not anchor:
            if op.parent is not None:
                op.parent._unlink(op)
            block._link(op, after.next if after else before)
        return op

    def erase(self, op: Op) -> None:
        """Remove an op whose results are unused, with all that it holds."""
        if any(result.is_used for result in op.results):
            raise ValueError(f"cannot erase `{op.name}`: its results are still used")
        if op.parent is not None:
            op.parent._unlink(op)
        for inner in op.walk() if op.regions else (op,):
            inner._set_operands(())

    def set_operands(self, op: Op, operands: Iterable[Value]) -> None:
        op._set_operands(operands)

    def replace_uses(self, old: Value, new: Value, within: Iterable[Op] | None = None) -> None:
        """Make the users of `old`, or only the ops `within`, use `new`."""
        for user in old.users if within is None else within:
            self.set_operands(user, [new if operand is old else operand for operand in user.operands])

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        """Use `values` in place of the op's results, and erase it."""
        for old, new in zip(op.results, values, strict=True):
            self.replace_uses(old, new)
        self.erase(op)

    def add_argument(self, block: Block, type_: Type) -> Value:
        block.arguments += (Value(type_, block),)
        return block.arguments[-1]

    def erase_arguments(self, block: Block, unused: Iterable[Value]) -> None:
        gone = set(unused)
        if any(argument.is_used for argument in gone):
            raise ValueError("cannot erase a block argument that is still used")
        block.arguments = tuple(argument for argument in block.arguments if argument not in gone)

    def split_after(self, op: Op) -> Block:
        """Move the ops after `op` to a new block at the end of the same region."""
        assert op.parent is not None and op.parent.parent is not None
        rest = op.parent.parent.append(Block())
        while op.next is not None:
            self.insert(op.next, at_end=rest)
        return rest

    def move_blocks(self, source: Region, destination: Region) -> Region:
        """Append all blocks of `source` to `destination`, and return that."""
        for block in source.blocks:
            destination.append(block)
        source.blocks = []
        source._dominators = None
        return destination


class Builder:
    """Creates ops at one place: before an op, or at the end of a block."""

    def __init__(self, place: Op | Block, span: Span | None = None) -> None:
        self.place = place
        self.span = span or (place.span if isinstance(place, Op) else None)

    @contextmanager
    def at(self, place: Op | Block) -> Iterator[None]:
        """Build somewhere else for a while."""
        saved, self.place = self.place, place
        try:
            yield
        finally:
            self.place = saved

    def add(self, op: OpT) -> OpT:
        """Add a detached op."""
        place = self.place
        if isinstance(place, Block):
            place._link(op, None)
        else:
            assert place.parent is not None
            place.parent._link(op, place)
        return op

    def create(
        self,
        kind: type[OpT],
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
    ) -> OpT:
        return self.add(kind(operands, result_types, attributes, regions, successors, self.span))

    def value(
        self,
        kind: type[Op],
        operands: Sequence[Value],
        type_: Type | None = None,
        attributes: Mapping[str, Attribute] | None = None,
    ) -> Value:
        """Create an op with one result, by default of its first operand's type."""
        return self.create(kind, operands, (type_ or operands[0].type,), attributes).results[0]
