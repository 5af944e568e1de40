"""The named parts of an op. A field both declares a part and reads it from an op."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from looptree.ir.attributes import DenseArrayAttr
from looptree.ir.constraints import ANY, TypeRule
from looptree.ir.core import Block, Op, Region, Value
from looptree.ir.effects import Effects
from looptree.ir.types import Attribute, Type, i64

AttributeT = TypeVar("AttributeT", bound=Attribute)

SEGMENTS = "operandSegmentSizes"
"""The property that says how many operands each field has, when more than one field can vary."""


class Field:
    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.name or name


class Positional(Field):
    """A run of the op's operands, results, regions or successors. Fields take them in the order of declaration."""

    part: ClassVar[str]
    count: ClassVar[Literal["one", "optional", "many"]] = "one"
    place: slice | int | None = None  # An int is an index into `SEGMENTS`.

    def of(self, op: Op) -> tuple[Any, ...]:
        place = self.place
        items: tuple[Any, ...] = getattr(op, self.part)
        if isinstance(place, slice):
            return items[place]
        sizes = op.attributes[SEGMENTS]
        assert isinstance(sizes, DenseArrayAttr) and place is not None
        start = sum(sizes.values[:place])
        return items[start : start + sizes.values[place]]


class Typed(Positional):
    def __init__(self, rule: TypeRule = ANY) -> None:
        self.rule = rule


class Operand(Typed):
    """One operand."""

    part = "operands"

    def __get__(self, instance: Op, owner: type) -> Value:
        place = self.place
        value: Value = instance._operands[place.start] if isinstance(place, slice) else self.of(instance)[0]
        return value


class OptionalOperand(Typed):
    """One operand or none."""

    part, count = "operands", "optional"

    def __get__(self, instance: Op, owner: type) -> Value | None:
        return next(iter(self.of(instance)), None)


class Operands(Typed):
    """Any number of operands."""

    part, count = "operands", "many"

    def __get__(self, instance: Op, owner: type) -> tuple[Value, ...]:
        return self.of(instance)


class Result(Typed):
    """One result."""

    part = "results"

    def __get__(self, instance: Op, owner: type) -> Value:
        assert isinstance(self.place, slice)
        value: Value = instance.results[self.place.start]
        return value


class Results(Typed):
    """Any number of results."""

    part, count = "results", "many"

    def __get__(self, instance: Op, owner: type) -> tuple[Value, ...]:
        return self.of(instance)


class Successor(Positional):
    """A block that the op may jump to."""

    part = "successors"

    def __get__(self, instance: Op, owner: type) -> Block:
        block: Block = self.of(instance)[0]
        return block


class Successors(Positional):
    part, count = "successors", "many"

    def __get__(self, instance: Op, owner: type) -> tuple[Block, ...]:
        return self.of(instance)


class RegionField(Positional):
    """With a `terminator`, a region has at most one block, which ends in that op. Text may leave a bare one out."""

    part = "regions"

    def __init__(self, terminator: type[Op] | None = None) -> None:
        self.terminator = terminator


class Blocks(RegionField):
    """A region, which may be empty."""

    def __get__(self, instance: Op, owner: type) -> Region:
        region: Region = self.of(instance)[0]
        return region


class SingleBlock(RegionField):
    """A region of exactly one block. Reading it gives the block."""

    def __get__(self, instance: Op, owner: type) -> Block:
        assert isinstance(self.place, slice)
        block: Block = instance.regions[self.place.start].entry
        return block


class Regions(RegionField):
    """Any number of regions."""

    count = "many"

    def __get__(self, instance: Op, owner: type) -> tuple[Region, ...]:
        return self.of(instance)


class AttributeField(Field, Generic[AttributeT]):
    """An attribute that belongs to the op's definition. Its key is `name`, by default the field's own.

    `cases` names the values of an integer of type `cases_type`, in order, and `flags` is the kind of a `FlagsAttr`.
    """

    is_required = False

    def __init__(
        self,
        kind: type[AttributeT],
        *,
        default: AttributeT | None = None,
        name: str = "",
        cases: Sequence[str] = (),
        cases_type: Type = i64,
        flags: str = "",
    ) -> None:
        self.kind, self.default, self.name = kind, default, name
        self.cases, self.cases_type, self.flags = cases, cases_type, flags


class Property(AttributeField[AttributeT]):
    """An attribute that the op must have, unless it has a default."""

    is_required = True

    def __get__(self, instance: Op, owner: type) -> AttributeT:
        value = instance.attributes.get(self.name, self.default)
        assert isinstance(value, self.kind)
        return value


class OptionalProperty(AttributeField[AttributeT]):
    def __get__(self, instance: Op, owner: type) -> AttributeT | None:
        value = instance.attributes.get(self.name)
        assert value is None or isinstance(value, self.kind)
        return value


class _EffectsByOp:
    def __init__(self, worst: Effects, exact: Callable[[Any], Effects]) -> None:
        self._worst, self._exact = worst, exact

    def __get__(self, instance: Op | None, owner: type) -> Effects:
        return self._worst if instance is None else self._exact(instance)


def effects_by_op(worst: Effects, exact: Callable[[Any], Effects]) -> Any:
    """A value for `effects` that depends on the op. Asked of the class, it is `worst`."""
    return _EffectsByOp(worst, exact)
