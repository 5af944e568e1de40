"""The types of the llvm dialect."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import (
    Type,
)
from looptree.ir.attributes import quoted


def _inner(type_: Type) -> str:
    """Within an llvm type, another one goes without its prefix."""
    return str(type_).removeprefix("!llvm.")


class PointerType(Type):
    address_space: int = 0

    def __str__(self) -> str:
        return f"!llvm.ptr<{self.address_space}>" if self.address_space else "!llvm.ptr"


class VoidType(Type):
    def __str__(self) -> str:
        return "!llvm.void"


class StructType(Type):
    fields: tuple[Type, ...]
    is_packed: bool = False
    name: str | None = None

    def __str__(self) -> str:
        name = "" if self.name is None else f"{quoted(self.name)}, "
        return f"!llvm.struct<{name}{'packed ' * self.is_packed}({', '.join(map(_inner, self.fields))})>"


class ArrayType(Type):
    length: int
    element: Type

    def __str__(self) -> str:
        return f"!llvm.array<{self.length} x {_inner(self.element)}>"


class FunctionType(Type):
    result: Type
    inputs: tuple[Type, ...]
    varies: bool = False

    @property
    def results(self) -> tuple[Type, ...]:
        return () if self.result is void else (self.result,)

    def __str__(self) -> str:
        return f"!llvm.func<{_inner(self.result)} ({', '.join([*map(_inner, self.inputs), *['...'] * self.varies])})>"


ptr = PointerType()
void = VoidType()


def member_type(aggregate: Type, position: Sequence[int]) -> Type | None:
    """The type at a position within structs and arrays, if there is one."""
    for step in position:
        if isinstance(aggregate, StructType) and 0 <= step < len(aggregate.fields):
            aggregate = aggregate.fields[step]
        elif isinstance(aggregate, ArrayType) and 0 <= step < aggregate.length:
            aggregate = aggregate.element
        else:
            return None
    return aggregate
