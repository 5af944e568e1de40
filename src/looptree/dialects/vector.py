"""One-dimensional vectors."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import (
    Builder,
    DenseArrayAttr,
    Effects,
    FlagsAttr,
    Op,
    Operand,
    Operands,
    Property,
    Value,
    VectorType,
    i64,
    op,
)
from looptree.ir.types import element_of


@op("vector.broadcast")
class Broadcast(Op):
    effects = Effects.NONE


@op("vector.from_elements")
class FromElements(Op):
    effects = Effects.NONE


@op("vector.extract")
class Extract(Op):
    effects = Effects.NONE
    static_position = Property(DenseArrayAttr)


@op("vector.shuffle")
class Shuffle(Op):
    effects = Effects.NONE
    mask = Property(DenseArrayAttr)


@op("vector.reduction")
class Reduction(Op):
    effects = Effects.NONE
    kind = Property(FlagsAttr)


@op("vector.load")
class Load(Op):
    effects = Effects.READ
    base = Operand(0)
    indices = Operands(1)


@op("vector.store")
class Store(Op):
    effects = Effects.WRITE
    value = Operand(0)
    base = Operand(1)
    indices = Operands(2)


@op("vector.maskedload")
class MaskedLoad(Op):
    effects = Effects.READ
    base = Operand(0)
    indices = Operands(1, trailing=2)
    mask = Operand(-2)
    pass_thru = Operand(-1)


@op("vector.maskedstore")
class MaskedStore(Op):
    effects = Effects.WRITE
    base = Operand(0)
    indices = Operands(1, trailing=2)
    mask = Operand(-2)
    value = Operand(-1)


def lanes_of(value: Value) -> int:
    """How many lanes a value has; 0 for a scalar."""
    return value.type.shape[0] if isinstance(value.type, VectorType) else 0


def extract(b: Builder, source: Value, lane: int) -> Value:
    return b.value(Extract, (source,), element_of(source.type), {"static_position": DenseArrayAttr(i64, (lane,))})


def shuffle(b: Builder, first: Value, second: Value, lanes: Sequence[int]) -> Value:
    type_ = VectorType((len(lanes),), element_of(first.type))
    return b.value(Shuffle, (first, second), type_, {"mask": DenseArrayAttr(i64, tuple(lanes))})


def reduce(b: Builder, kind: str, source: Value) -> Value:
    return b.value(Reduction, (source,), element_of(source.type), {"kind": FlagsAttr("vector.kind", (kind,))})
