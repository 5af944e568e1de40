"""Which values an affine op may take as dimensions, and which as symbols.

A symbol is fixed throughout the function's loops. A dimension is a symbol, the counter of an affine
loop, or an affine function of dimensions. An op that nothing declares is given the benefit of the doubt.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.ir import Block, Effects, Op, Value, effects_of
from looptree.ir.declare import Unregistered, schemas

_NO_SCOPE = ("affine.", "scf.", "memref.", "linalg.", "tensor.")  # Their regions' values are not fixed.
_LOOPS = ("affine.for", "affine.parallel")
_AFFINE_FUNCTIONS = ("affine.apply", "affine.linearize_index", "affine.delinearize_index")


def _is_top_level(value: Value) -> bool:
    holder = value.block.parent_op if value.block else None
    return holder is None or not holder.name.startswith(_NO_SCOPE)


def is_counter(value: Value) -> bool:
    block = value.owner
    if not isinstance(block, Block) or (loop := block.parent_op) is None or loop.name not in _LOOPS:
        return False
    return loop.name == "affine.parallel" or value is block.arguments[0]


class Validity:
    """It remembers its answers, so it must not outlive an edit."""

    def __init__(self) -> None:
        self._symbols: dict[Value, bool] = {}
        self._dimensions: dict[Value, bool] = {}

    def is_symbol(self, value: Value) -> bool:
        return _holds(value, self._as_symbol, self._symbols)

    def is_dimension(self, value: Value) -> bool:
        return _holds(value, self._as_dimension, self._dimensions)

    def is_only_dimension(self, value: Value) -> bool:
        return not self.is_symbol(value) and self.is_dimension(value)

    def _as_symbol(self, value: Value) -> Sequence[Value] | None:
        op = value.owner
        if _is_top_level(value):
            return ()
        if isinstance(op, Block):
            return None
        if op.name in ("memref.dim", "tensor.dim") and isinstance(source := op.operands[0].owner, Op):
            return () if _is_top_level(op.operands[0]) else [x for x in source.operands if x.type is value.type]
        return op.operands if isinstance(op, Unregistered) or effects_of(op) is Effects.NONE else None

    def _as_dimension(self, value: Value) -> Sequence[Value] | None:
        if is_counter(value) or self.is_symbol(value):
            return ()
        return value.owner.operands if isinstance(value.owner, Op) and value.owner.name in _AFFINE_FUNCTIONS else None

    def problem(self, user: Op, dimensions: Sequence[Value], symbols: Sequence[Value]) -> str | None:
        if (value := next((x for x in symbols if not self.is_symbol(x)), None)) is not None:
            demand = "a symbol, which must be defined outside every loop and branch, or computed from such values"
        elif (value := next((x for x in dimensions if not self.is_dimension(x)), None)) is not None:
            demand = "a dimension, which must be a symbol, an affine loop's counter, or `affine.apply` of dimensions"
        else:
            return None
        holder = user.parent_op
        while holder is not None and holder.name.startswith(_NO_SCOPE):
            holder = holder.parent_op
        if holder is not None and not schemas[type(holder)].is_isolated:
            return None  # All that comes from outside this op may be fixed within it.
        return f"cannot use operand #{user.operands.index(value)} as {demand}"


def _holds(value: Value, premises: Callable[[Value], Sequence[Value] | None], known: dict[Value, bool]) -> bool:
    """Whether a value has premises, and they all hold in turn. Chains can be too long for recursion."""
    stack: list[tuple[Value, Sequence[Value] | None]] = [(value, None)]
    while stack:
        top, needs = stack.pop()
        if needs is not None:
            known[top] = all(known[need] for need in needs)
        elif top not in known:
            needs = premises(top)
            known[top] = needs is not None
            if needs:
                stack += [(top, needs), *((need, None) for need in needs)]
    return known[value]
