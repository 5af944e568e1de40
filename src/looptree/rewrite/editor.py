"""The rewriter that rules get. It tells the driver which ops to look at again."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from looptree.dialects import arith
from looptree.ir import Attribute, Block, DenseElementsAttr, Effects, Op, Region, Rewriter, Type, Value
from looptree.ir.effects import _LASTING, is_removable
from looptree.ir.types import element_of
from looptree.rewrite.numbers import Scalar

OpT = TypeVar("OpT", bound=Op)

_WIDE = 64  # Operands and results. An edit or a visit of an op with more costs too much to be made once for each.


class _Relay(Op):
    """Passes a value on to wide ops, until each of them can take all its new operands in one edit."""

    name = "looptree.relay"
    effects = Effects.NONE


class Editor(Rewriter):
    """A `Rewriter` that can also create ops. `regions` are those being rewritten."""

    def __init__(self, regions: Sequence[Region] = ()) -> None:
        self.regions = regions
        self._queue: deque[Op] = deque()
        self._wide: deque[Op] = deque()  # These wait until the queue is empty.
        self._pending: set[Op] = set()
        self._relays: list[Op] | None = None  # Only a driver, which settles them, allows any.
        self._shared: dict[tuple[Block, Attribute], Op] = {}  # Constants that stand at the start of their home.
        self._last_shared: dict[Block, Op] = {}
        self._anchors: dict[Op, Op] = {}  # May go stale, so the driver clears it in every round.
        self._homes: dict[Block, Block] = {}

    def revisit(self, op: Op) -> None:
        if op not in self._pending:
            self._pending.add(op)
            (self._wide if len(op._operands) + len(op.results) > _WIDE else self._queue).append(op)

    def create(
        self,
        before: Op,
        kind: type[OpT],
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
    ) -> OpT:
        op = self.insert(kind(operands, result_types, attributes, regions, successors, before.span), before=before)
        self.revisit(op)
        return op

    def constant(self, before: Op, value: float | Scalar | DenseElementsAttr, type_: Type) -> Value:
        """A constant that `before` may use. A scalar fills every lane of a vector."""
        if isinstance(value, int | float):
            value = arith.number(value, element_of(type_))
        if not isinstance(value, DenseElementsAttr) and value.type is not type_:
            value = DenseElementsAttr((value,), type_)
        if self._shared and before.parent is not None:
            known = self._shared.get((self.home(before.parent), value))
            if known is not None and known.parent is not None:
                return known.results[0]
        return self.create(before, arith.Constant, (), (type_,), {"value": value}).results[0]

    def home(self, block: Block) -> Block:
        """The outermost entry block whose constants `block` can use."""
        path = []
        while block not in self._homes:
            path.append(block)
            region, holder = block.parent, block.parent_op
            assert region is not None
            if holder and holder.parent and holder.name.startswith(("scf.", "affine.")) and region not in self.regions:
                block = holder.parent
            else:
                self._homes[block] = region.entry
        home = self._homes[block]
        for inner in path:
            self._homes[inner] = home
        return home

    def set_operands(self, op: Op, operands: Iterable[Value]) -> None:
        old = op.operands
        super().set_operands(op, operands)
        self._released(old)
        if op not in self._pending:
            self.revisit(op)
            # A pattern is two ops deep, and if this op was waiting then so are its users.
            for user in op.results[0].users if len(op.results) == 1 and not op.regions else ():
                self.revisit(user)
        if op.is_terminator and (holder := op.parent_op) is not None:
            self.revisit(holder)

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        for user in op.results[0]._users if len(op.results) == len(values) == 1 else ():
            if len(user._operands) > _WIDE and self._relays is not None and not op.regions:
                self._relays.append(self._relay(op, values[0]))
                break
        super().replace(op, values)

    def _relay(self, op: Op, new: Value) -> Op:
        """Hand the op's result, which only wide ops go on using, to a relay of `new`."""
        old = op.result
        self.replace_uses(old, new, [user for user in old._users if len(user._operands) <= _WIDE])
        old.owner = relay = self.insert(_Relay([new]), before=op)
        relay.results, op.results = (old,), (Value(old.type, op),)
        return relay

    def _settle(self) -> None:
        """Remove the relays that no rule has erased."""
        if self._relays:
            relays, self._relays = [relay for relay in self._relays if relay.operands], []
            final = {relay.result: relay.operands[0] for relay in relays}
            for value in final:
                while final[value] in final:
                    final[value] = final[final[value]]
            self.substitute(final)
            for relay in relays:
                self.erase(relay)

    def erase(self, op: Op) -> None:
        if not op.regions:
            old = op.operands
            super().erase(op)
            self._released(old)
            self._pending.discard(op)
            return
        ops = list(op.walk())
        used = [value for inner in ops for value in inner.operands]
        super().erase(op)
        self._released(used)
        self._pending.difference_update(ops)

    def erase_block(self, *blocks: Block) -> None:
        ops = [inner for block in blocks for op in block.ops for inner in op.walk()]
        used = [value for inner in ops for value in inner.operands]
        super().erase_block(*blocks)
        self._released(used)
        self._pending.difference_update(ops)

    def erase_if_dead(self, op: Op) -> bool:
        for result in op.results:
            if result._users:
                return False
        if op.parent is None or op.is_terminator:
            return False
        if op.effects is Effects.WRITE or (op.regions and self._holds_effect(op)):
            return False
        if (op.effects is not Effects.NONE or op.regions) and not is_removable(op):
            return False
        self.erase(op)
        return True

    def _holds_effect(self, op: Op) -> bool:
        """Remembers the op that has the effect, so that a deep nest is not searched again at each level."""
        if op not in self._anchors or self._anchors[op].parent is None:
            anchor = next((x for x in op.walk() if x.effects is not Effects.NONE and x.effects & _LASTING), None)
            if anchor is None:
                return False
            holder: Op | None = anchor
            outside = op.parent_op
            while holder is not None and holder is not outside:
                self._anchors[holder] = anchor
                holder = holder.parent_op
        return True

    def replace_with_body(self, op: Op, block: Block, arguments: Sequence[Value] = ()) -> None:
        """Run `block` once in the place of `op`, whose results become what the block's terminator passes."""
        terminator = block.terminator
        self.inline_block(block, arguments, before=op)
        self.replace(op, terminator.operands[len(terminator.operands) - len(op.results) :])
        self.erase(terminator)

    def rebuild(self, op: OpT, operands: Iterable[Value], kept: Sequence[int]) -> OpT:
        """Replace an op by a like one that has only the results at `kept`, and takes over its regions."""
        regions = [self.move_blocks(region, Region()) for region in op.regions]
        new = self.create(op, type(op), operands, [op.results[n].type for n in kept], op.attributes, regions)
        for position, result in zip(kept, new.results, strict=True):
            result.hint = op.results[position].hint
        self.substitute({op.results[position]: result for position, result in zip(kept, new.results, strict=True)})
        self.erase(op)
        return new

    def _released(self, values: Iterable[Value]) -> None:
        for value in values:
            if not value.is_used and isinstance(value.owner, Op):
                self.revisit(value.owner)
