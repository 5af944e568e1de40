"""Declaring ops: the registry, and named fields for operands and attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from looptree.ir.core import Op, Value
from looptree.ir.types import Attribute

OpT = TypeVar("OpT", bound=Op)
AttributeT = TypeVar("AttributeT", bound=Attribute)

registry: dict[str, type[Op]] = {}


def op(name: str) -> Callable[[type[OpT]], type[OpT]]:
    """Register an op class under its MLIR name."""

    def register(cls: type[OpT]) -> type[OpT]:
        if name in registry:
            raise ValueError(f"an op named `{name}` is already declared")
        cls.name = name
        registry[name] = cls
        return cls

    return register


class Operand:
    """The operand at a fixed position."""

    def __init__(self, position: int) -> None:
        self._position = position

    def __get__(self, instance: Op, owner: type) -> Value:
        return instance._operands[self._position]


class Operands:
    """The operands from a position onwards, less `trailing` at the end."""

    def __init__(self, start: int, trailing: int = 0) -> None:
        self._slice = slice(start, -trailing or None)

    def __get__(self, instance: Op, owner: type) -> tuple[Value, ...]:
        return instance._operands[self._slice]


class Property(Generic[AttributeT]):
    """An attribute that the op must have, under the field's name."""

    def __init__(self, kind: type[AttributeT]) -> None:
        self._kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Op, owner: type) -> AttributeT:
        value = instance.attributes[self._name]
        assert isinstance(value, self._kind)
        return value
