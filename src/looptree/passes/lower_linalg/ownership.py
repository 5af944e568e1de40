"""Decides where a tensor's buffer can be updated in place, and where it is freed.

Each buffer has one owner. An op that writes to a tensor or hands it on *takes* it: the buffer itself
if this is the last use of an owned tensor, and otherwise a copy. So no two live tensors share memory.
Function arguments and constants are only borrowed.
"""

from __future__ import annotations

from collections.abc import Iterator

from looptree.dialects import func, linalg
from looptree.ir import Block, Op, TensorType, Value
from looptree.ir.types import UnrankedTensorType

_TAKES_ALL = ("scf.for", "scf.while", "affine.for", "tensor.cast", "bufferization.to_buffer")
_TAKES_SECOND = ("tensor.insert", "tensor.insert_slice", "vector.transfer_write")


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType | UnrankedTensorType)


def values_of(op: Op) -> Iterator[Value]:
    """The op's results and the arguments of its blocks."""
    yield from op.results
    for region in op.regions:
        for block in region.blocks:
            yield from block.arguments


def taken_by(op: Op) -> list[int]:
    """The positions of the tensor operands that the op takes."""
    positions = range(0)
    if op.is_terminator or op.name in _TAKES_ALL:
        positions = range(len(op.operands))
    elif isinstance(op, linalg.Generic):
        positions = range(len(op.inputs), len(op.operands))
    elif op.name in _TAKES_SECOND:
        positions = range(1, 2)
    return [position for position in positions if is_tensor(op.operands[position])]


class Ownership:
    """`copies` has the operands that must be copied before each op, and `frees` the tensors that die after it."""

    def __init__(self, ops: list[Op]) -> None:
        self._external = {op.sym_name.value for op in ops if isinstance(op, func.Func) and not op.body.blocks}
        self.copies = {op: taken_by(op) for op in ops}
        self.frees: dict[Op, list[Value]] = {}
        for value in (value for op in ops for value in values_of(op) if self._is_owned(value)):
            self._plan(value)

    def _is_owned(self, value: Value) -> bool:
        owner = value.owner
        if not is_tensor(value):
            return False
        if isinstance(owner, Block):
            return not (isinstance(function := owner.parent_op, func.Func) and function.body.entry is owner)
        if isinstance(owner, func.Call):
            return owner.callee.name not in self._external
        return owner.name != "arith.constant"

    def _plan(self, value: Value) -> None:
        block = value.block
        assert block is not None
        users = [user for user in value.users if user.name != "tensor.dim"]  # Sizes outlive the buffer.
        holders = [holder for user in users if (holder := user.ancestor_in(block))]
        if len(holders) < len(users):
            return  # It lives on in other blocks, and so until the call ends.
        last = value.owner if isinstance(value.owner, Op) else block.terminator
        for position, holder in enumerate(holders):
            last = holder if position == 0 or last.is_before(holder) else last
        uses = [position for position, operand in enumerate(last.operands) if operand is value]
        if uses and holders.count(last) == 1 and set(uses) <= set(self.copies[last]):
            self.copies[last].remove(uses[-1])
        elif isinstance(value.type, TensorType) and not (last.is_terminator and holders):
            self.frees.setdefault(last, []).append(value)
