"""Mutable SSA: values, ops, blocks and regions. Edits go through `Rewriter`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from looptree.diagnostics import Span
from looptree.ir import order
from looptree.ir.effects import Effects
from looptree.ir.types import Attribute, Type

if TYPE_CHECKING:
    from looptree.ir.dominance import RegionTree

_FEW_USERS = 8  # Up to here users are held in a tuple, which takes a quarter of a dict's memory.


class Value:
    """The result of an op or the argument of a block. `hint` is a name for printing."""

    __slots__ = ("_users", "hint", "owner", "type")

    def __init__(self, type_: Type, owner: Op | Block) -> None:
        self.type = type_
        self.owner = owner
        self.hint: str | None = None
        self._users: tuple[Op, ...] | dict[Op, None] = ()

    def __repr__(self) -> str:
        source = "block argument" if isinstance(self.owner, Block) else f"result of {self.owner.name}"
        return f"<{f'%{self.hint}' if self.hint else source} : {self.type}>"

    @property
    def users(self) -> list[Op]:
        """The ops that use this value, each once."""
        return list(self._users)

    @property
    def is_used(self) -> bool:
        return bool(self._users)

    @property
    def block(self) -> Block | None:
        return self.owner if isinstance(self.owner, Block) else self.owner.parent


class Op:
    """An operation. Subclasses are declared with `@op`."""

    __slots__ = (
        "_label",
        "_operands",
        "_successors",
        "attributes",
        "next",
        "parent",
        "prev",
        "regions",
        "results",
        "span",
    )

    name: ClassVar[str]
    effects: ClassVar[Effects] = Effects.UNKNOWN
    is_terminator: ClassVar[bool] = False

    def __init__(
        self,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        span: Span | None = None,
    ) -> None:
        try:
            self._use(tuple(operands))
            self.results = tuple([Value(type_, self) for type_ in result_types])
        except (TypeError, AttributeError) as problem:
            kind = type(self).__name__
            raise TypeError(
                f"{kind}() takes a list of values, then a list of result types;"
                f" to give its fields one by one, use `builder.build({kind}, ...)`"
            ) from problem
        self.attributes: dict[str, Attribute] = dict(attributes) if attributes else {}
        self.regions = tuple(regions)
        for region in self.regions:
            region.parent = self
        self._successors = tuple(successors)
        self.span = span
        self.parent: Block | None = None
        self.prev: Op | None = None
        self.next: Op | None = None
        self._label = 0

    def __repr__(self) -> str:
        inputs, outputs = (", ".join(str(value.type) for value in part) for part in (self._operands, self.results))
        return f"<{self.name} : ({inputs}) -> ({outputs})>"

    @property
    def operands(self) -> tuple[Value, ...]:
        return self._operands

    @property
    def successors(self) -> tuple[Block, ...]:
        return self._successors

    @property
    def result(self) -> Value:
        (only,) = self.results
        return only

    @property
    def parent_op(self) -> Op | None:
        return self.parent.parent_op if self.parent else None

    def speculatable(self) -> bool:
        """Whether the op may run where the program would not have run it."""
        return self.effects is Effects.NONE

    def verify(self) -> str | None:
        """What is wrong with this op, beyond what its declaration checks."""
        return None

    def is_before(self, other: Op) -> bool:
        """Whether this op precedes `other`, which must be in the same block."""
        if self.parent is None or self.parent is not other.parent:
            raise ValueError("is_before needs two ops of one block; use dominates() across blocks")
        return self._label < other._label

    def ancestor_in(self, block: Block) -> Op | None:
        """This op or the one around it that lies directly in `block`."""
        op: Op | None = self
        while op is not None and op.parent is not block:
            op = op.parent_op
        return op

    def walk(self) -> Iterator[Op]:
        """This op and all ops within it, each before its contents. The op just given may be moved or erased."""
        stack: list[Op] = [self]
        while stack:
            op = stack.pop()
            yield op
            if op.regions:
                for region in reversed(op.regions):
                    for block in reversed(region.blocks):
                        stack += block.ops[::-1]

    def captures(self) -> list[Value]:
        """The values from outside that this op or its regions use."""
        ops = list(self.walk())
        inside: set[Op | Block] = {*ops, *(b for op in ops for r in op.regions for b in r.blocks)}
        return list({v: None for op in ops for v in op._operands if v.owner not in inside})

    def clone(self, mapping: dict[Value, Value] | None = None) -> Self:
        """A detached deep copy. `mapping` replaces operands, and gains every copied value."""
        values = {} if mapping is None else mapping
        blocks: dict[Block, Block] = {}
        copies: list[tuple[Op, Op]] = []
        for op in self.walk():
            regions = [Region() for _ in op.regions]
            for old_region, region in zip(op.regions, regions, strict=True):
                for old in old_region.blocks:
                    blocks[old] = region.append(Block(argument.type for argument in old.arguments))
                    _map_values(old.arguments, blocks[old].arguments, values)
            successors = [blocks.get(block, block) for block in op._successors]
            copy = type(op)((), [r.type for r in op.results], op.attributes, regions, successors, op.span)
            _map_values(op.results, copy.results, values)
            if copies:
                assert op.parent is not None
                blocks[op.parent]._link(copy, None)
            copies.append((op, copy))
        # Operands come last, because a block may use a value of a block that is listed after it.
        for op, copy in copies:
            copy._set_operands([values.get(operand, operand) for operand in op._operands])
        root = copies[0][1]
        assert isinstance(root, type(self))
        return root

    def _set_operands(self, operands: Iterable[Value]) -> None:
        operands = tuple(operands)
        for operand in self._operands:
            users = operand._users
            if isinstance(users, dict):
                users.pop(self, None)
            elif len(users) == 1 and users[0] is self:
                operand._users = ()
            elif self in users:
                position = users.index(self)
                operand._users = users[:position] + users[position + 1 :]
        self._use(operands)

    def _use(self, operands: tuple[Value, ...]) -> None:
        """Take operands, none of which has this op as a user yet."""
        self._operands = operands
        for operand in operands:
            users = operand._users
            if not users:
                operand._users = (self,)
            elif isinstance(users, dict):
                users[self] = None
            elif users[-1] is not self:
                users += (self,)
                operand._users = users if len(users) <= _FEW_USERS else dict.fromkeys(users)


def _map_values(old: Sequence[Value], new: Sequence[Value], mapping: dict[Value, Value]) -> None:
    for source, copy in zip(old, new, strict=True):
        copy.hint = source.hint
        mapping[source] = copy


class Block:
    """A list of ops, with arguments in place of phi nodes."""

    __slots__ = ("arguments", "first", "last", "parent")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments = tuple([Value(type_, self) for type_ in argument_types])
        self.parent: Region | None = None
        self.first: Op | None = None
        self.last: Op | None = None

    @property
    def ops(self) -> list[Op]:
        """A snapshot, so the block may be edited during a loop over it."""
        ops = []
        op = self.first
        while op is not None:
            ops.append(op)
            op = op.next
        return ops

    @property
    def terminator(self) -> Op:
        assert self.last is not None, "an empty block has no terminator"
        return self.last

    @property
    def successors(self) -> tuple[Block, ...]:
        return self.last._successors if self.last else ()

    @property
    def parent_op(self) -> Op | None:
        return self.parent.parent if self.parent else None

    @property
    def predecessors(self) -> list[Block]:
        """The blocks that branch here, each once. This looks through the region."""
        return [block for block in self.parent.blocks if self in block.successors] if self.parent else []

    def _link(self, op: Op, before: Op | None) -> None:
        previous = self.last if before is None else before.prev
        op.parent, op.prev, op.next = self, previous, before
        if previous is None:
            self.first = op
        else:
            previous.next = op
        if before is None:
            self.last = op
        else:
            before.prev = op
        order.label(op)
        if before is None and (op._successors or (previous is not None and previous._successors)):
            self._edges_changed()

    def _unlink(self, op: Op) -> None:
        if op.prev is None:
            self.first = op.next
        else:
            op.prev.next = op.next
        if op.next is None:
            self.last = op.prev
            self._edges_changed()
        else:
            op.next.prev = op.prev
        op.parent = op.prev = op.next = None

    def _edges_changed(self) -> None:
        if self.parent is not None and self.parent._trees is not None:
            for tree in self.parent._trees.values():
                tree.changed[self] = None


class Region:
    """The blocks that an op holds. The first is the entry."""

    __slots__ = ("_trees", "blocks", "parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.parent: Op | None = None
        self.blocks: list[Block] = []
        self._trees: dict[bool, RegionTree] | None = None
        for block in blocks:
            self.append(block)

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    def append(self, block: Block) -> Block:
        """Add `block` at the end, taking it from where it was."""
        if block.parent is not None:
            block.parent._remove(block)
        block.parent = self
        self.blocks.append(block)
        block._edges_changed()
        return block

    def _insert(self, block: Block, position: int) -> None:
        if self.blocks:
            self.entry._edges_changed()  # It may be the entry no longer.
        block.parent = self
        self.blocks.insert(position, block)
        block._edges_changed()

    def _remove(self, block: Block) -> None:
        block._edges_changed()
        block.parent = None
        if block is self.blocks[-1]:
            self.blocks.pop()
        else:
            self.blocks.remove(block)
            self.entry._edges_changed()  # It may have become the entry.
