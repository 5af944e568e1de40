"""Editing and building IR. Every edit keeps use lists, op order and dominance valid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from looptree.diagnostics import Span
from looptree.ir.construction import construct
from looptree.ir.core import Block, Op, Region, Value
from looptree.ir.declare import OpT
from looptree.ir.types import Attribute, Type

_SHALLOW = 32


class Rewriter:
    """The edits. Each applies at once."""

    def insert(self, op: OpT, *, before: Op | None = None, after: Op | None = None, at_end: Block | None = None) -> OpT:
        """Put `op` at the one place given, taking it from where it was."""
        block = _block_at(before, after, at_end)
        if op is not before and op is not after:
            if op.regions and _holds(op, block):
                raise ValueError(f"cannot move `{op.name}` into itself")
            if op.parent is not None:
                op.parent._unlink(op)
            block._link(op, after.next if after else before)
        return op

    def erase(self, op: Op) -> None:
        """Remove an op whose results are unused, with all that it holds."""
        for result in op.results:
            if result._users:
                raise ValueError(f"cannot erase `{op.name}`: its results are still used")
        if op.parent is not None:
            op.parent._unlink(op)
        for inner in op.walk() if op.regions else (op,):
            inner._set_operands(())

    def set_operands(self, op: Op, operands: Iterable[Value]) -> None:
        op._set_operands(operands)

    def set_successors(self, op: Op, successors: Iterable[Block]) -> None:
        op._successors = tuple(successors)
        if op.parent is not None:
            op.parent._edges_changed()

    def set_attribute(self, op: Op, name: str, value: Attribute | None) -> None:
        """Set an attribute, or remove it if `value` is None."""
        if value is None:
            op.attributes.pop(name, None)
        else:
            op.attributes[name] = value

    def replace_uses(self, old: Value, new: Value, within: Iterable[Op] | None = None) -> None:
        """Make the users of `old`, or only the ops `within`, use `new`."""
        for user in old.users if within is None else within:
            self.set_operands(user, [new if operand is old else operand for operand in user._operands])

    def substitute(self, mapping: Mapping[Value, Value]) -> None:
        """Replace the uses of several values at once, editing each user once."""
        for user in {user: None for old in mapping for user in old._users}:
            self.set_operands(user, [mapping.get(operand, operand) for operand in user._operands])

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        """Use `values` in place of the op's results, and erase it."""
        if len(values) != len(op.results):
            raise ValueError(f"`{op.name}` has {len(op.results)} results, but {len(values)} values were given")
        self.substitute(dict(zip(op.results, values, strict=True)))
        self.erase(op)

    def add_argument(self, block: Block, type_: Type) -> Value:
        block.arguments += (Value(type_, block),)
        return block.arguments[-1]

    def erase_arguments(self, block: Block, unused: Iterable[Value]) -> None:
        gone = set(unused)
        if any(argument.is_used for argument in gone):
            raise ValueError("cannot erase a block argument that is still used")
        block.arguments = tuple(argument for argument in block.arguments if argument not in gone)

    def insert_block(
        self, block: Block, *, before: Block | None = None, after: Block | None = None, at_end: Region | None = None
    ) -> Block:
        """Put `block` at the one place given, taking it from where it was. The first block is the entry."""
        if (before is None) + (after is None) + (at_end is None) != 2:
            raise ValueError("give exactly one of `before`, `after` and `at_end`")
        anchor = before or after
        region = anchor.parent if anchor else at_end
        if region is None:
            raise ValueError("the anchor block is not in a region")
        if region.parent is not None and block.first is not None and region.parent.ancestor_in(block):
            raise ValueError("cannot move a block into itself")
        if anchor is None:
            region.append(block)
        elif block is not anchor:
            if block.parent is not None:
                block.parent._remove(block)
            region._insert(block, region.blocks.index(anchor) + (after is not None))
        return block

    def erase_block(self, *blocks: Block) -> None:
        """Remove blocks to which no other block branches, and whose values no other block uses."""
        ops = [inner for block in blocks for op in block.ops for inner in op.walk()]
        values = [*(v for block in blocks for v in block.arguments), *(v for op in ops for v in op.results)]
        inside = set(ops)
        if any(user not in inside for value in values for user in value._users):
            raise ValueError("cannot erase a block whose values are still used elsewhere")
        for op in ops:
            op._set_operands(())
        for block in blocks:
            if block.parent is not None:
                block.parent._remove(block)

    def split_after(self, op: Op) -> Block:
        """Move the ops after `op` to a new block at the end of the same region."""
        return self._split(op, op.next)

    def split_before(self, op: Op) -> Block:
        """Move `op` and the ops after it to a new block at the end of the same region."""
        return self._split(op, op)

    def _split(self, op: Op, moving: Op | None) -> Block:
        block = op.parent
        if block is None or block.parent is None:
            raise ValueError("the op is not in a block of a region")
        rest = block.parent.append(Block())
        while moving is not None:
            following = moving.next
            block._unlink(moving)
            rest._link(moving, None)
            moving = following
        return rest

    def splice(
        self, first: Op, last: Op, *, before: Op | None = None, after: Op | None = None, at_end: Block | None = None
    ) -> None:
        """Move the ops from `first` to `last`, inclusive, to the one place given."""
        if first is not last and not first.is_before(last):
            raise ValueError("`first` must not come after `last`")
        ops = [first]
        while ops[-1] is not last and (following := ops[-1].next) is not None:
            ops.append(following)
        block = _block_at(before, after, at_end)
        if before in ops or after in ops or any(op.regions and _holds(op, block) for op in ops):
            raise ValueError("cannot move ops to a place among or within themselves")
        for op in ops:
            self.insert(op, before=before, after=after, at_end=at_end)
            after = after and op

    def inline_block(
        self, block: Block, arguments: Sequence[Value] = (), *, before: Op | None = None, at_end: Block | None = None
    ) -> None:
        """Move all ops of `block`, its terminator too, and erase it. `arguments` replace its own."""
        if len(arguments) != len(block.arguments):
            raise ValueError(f"the block has {len(block.arguments)} arguments, but {len(arguments)} were given")
        if _block_at(before, None, at_end) is block:
            raise ValueError("cannot inline a block into itself")
        if block.first is not None:
            self.splice(block.first, block.terminator, before=before, at_end=at_end)
        self.substitute(dict(zip(block.arguments, arguments, strict=True)))
        if block.parent is not None:
            block.parent._remove(block)

    def merge_blocks(self, source: Block, destination: Block, arguments: Sequence[Value] = ()) -> None:
        """Append `source` to `destination`, whose branch to it the caller has erased."""
        self.inline_block(source, arguments, at_end=destination)

    def move_blocks(self, source: Region, destination: Region) -> Region:
        """Append all blocks of `source` to `destination`, and return that."""
        blocks, source.blocks, source._trees = source.blocks, [], None
        for block in blocks:
            block.parent = None
            destination.append(block)
        return destination


def _block_at(before: Op | None, after: Op | None, at_end: Block | None) -> Block:
    if (before is None) + (after is None) + (at_end is None) != 2:
        raise ValueError("give exactly one of `before`, `after` and `at_end`")
    anchor = before or after
    block = anchor.parent if anchor else at_end
    if block is None:
        raise ValueError("the anchor op is not in a block")
    return block


def _holds(op: Op, block: Block) -> bool:
    """Whether `block` lies within `op`."""
    outer, depth = block.parent_op, 0
    contents = op.walk()
    while outer is not None and outer is not op:
        outer, depth = outer.parent_op, depth + 1
        # An op cannot be deeper than it is large, which keeps the building of very deep nests linear.
        if depth > _SHALLOW and next(contents, None) is None:
            return False
    return outer is op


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

    def move(self, op: OpT) -> OpT:
        """Bring an op here from where it was."""
        if isinstance(self.place, Block):
            return Rewriter().insert(op, at_end=self.place)
        return Rewriter().insert(op, before=self.place)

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

    def build(self, kind: type[OpT], /, *operands: object, **fields: object) -> OpT:
        """Create an op from its declared fields, or raise `TypeError`. Result types are inferred where they can be."""
        return self.add(construct(kind, operands, fields, self.span))

    def value(
        self,
        kind: type[Op],
        operands: Sequence[Value],
        type_: Type | None = None,
        attributes: Mapping[str, Attribute] | None = None,
    ) -> Value:
        """Create an op with one result, by default of its first operand's type."""
        return self.add(kind(operands, (type_ or operands[0].type,), attributes, (), (), self.span)).results[0]
