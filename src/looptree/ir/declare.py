"""Declaring ops, types and attributes. The parser, the printer and the verifier all work from the declaration."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from looptree.ir.attributes import DenseArrayAttr, FlagsAttr, quoted
from looptree.ir.core import Op
from looptree.ir.effects import Effects
from looptree.ir.fields import SEGMENTS, AttributeField, AttributeT, Field, Positional, Property
from looptree.ir.types import Attribute, Type

OpT = TypeVar("OpT", bound=Op)

registry: dict[str, type[Op]] = {}
attribute_registry: dict[str, type[Attribute]] = {}  # By spelling, as in `!toy.matrix`.
flag_registry: dict[str, Sequence[str]] = {}  # The words that each kind of `FlagsAttr` may hold.

PROPERTIES = "<properties>"
"""The key under which an unregistered op keeps what its text had between `<` and `>`."""


class Schema:
    """What an op class declares: its fields, and the traits that it sets as class attributes."""

    def __init__(self, kind: type[Op]) -> None:
        self.fields: dict[str, Field] = {}
        for base in reversed(kind.__mro__[: kind.__mro__.index(Op)]):
            self.fields.update({name: field for name, field in vars(base).items() if isinstance(field, Field)})
        self.properties: dict[str, AttributeField[Any]] = {}
        self.parts: dict[str, list[Any]] = {"operands": [], "results": [], "regions": [], "successors": []}
        for field in self.fields.values():
            if isinstance(field, Positional):
                self.parts[field.part].append(field)
            elif isinstance(field, AttributeField):
                self.properties[field.name] = field
        self.has_segments = sum(field.count != "one" for field in self.parts["operands"]) > 1
        if self.has_segments:
            self.properties[SEGMENTS] = Property(DenseArrayAttr, name=SEGMENTS)
        self.defaults = {name: field.default for name, field in self.properties.items() if field.default}
        self.syntax: str | None = getattr(kind, "syntax", None)
        self.is_isolated: bool = getattr(kind, "is_isolated", False)
        self.is_symbol_table: bool = getattr(kind, "is_symbol_table", False)
        self.has_graph_regions: bool = getattr(kind, "has_graph_regions", False)
        # Set where `verify` looks only at the op's own types and attributes, so that one call serves all alike.
        self.verifies_signature_only: bool = getattr(kind, "verifies_signature_only", False)
        self.has_late_check = kind.verify is not Op.verify and not self.verifies_signature_only
        self.uses_symbols = hasattr(kind, "verify_symbols")
        self.parent_names: tuple[str, ...] = getattr(kind, "parent_names", ())
        for fields in self.parts.values():
            self._place(kind, fields)

    def _place(self, kind: type[Op], fields: list[Positional]) -> None:
        varying = [position for position, field in enumerate(fields) if field.count != "one"]
        if len(varying) > 1 and fields[0].part != "operands":
            raise ValueError(f"`{kind.__name__}` may have only one field with a varying number of {fields[0].part}")
        for position, field in enumerate(fields):
            from_end = position - len(fields)
            place: slice | int = position
            if not varying or position < varying[0]:
                place = slice(position, position + 1)
            elif len(varying) == 1:
                place = slice(position if position == varying[0] else from_end, from_end + 1 or None)
            if field.place not in (None, place):  # Another class inherits it at another place.
                field = fields[position] = self.fields[field.name] = copy.copy(field)
                setattr(kind, field.name, field)
            field.place = place


class _Schemas(dict[type[Op], Schema]):
    def __missing__(self, kind: type[Op]) -> Schema:
        return self.setdefault(kind, Schema(kind))


schemas = _Schemas()


def op(name: str, *, syntax: str | None = None) -> Callable[[type[OpT]], type[OpT]]:
    """Register an op class under its MLIR name. Without a `syntax`, here or inherited, it has only the generic form."""

    def register(cls: type[OpT]) -> type[OpT]:
        if name in registry:
            raise ValueError(f"an op named `{name}` is already declared")
        cls.name = name
        schema = schemas[cls]
        if syntax is not None:
            schema.syntax = syntax
        registry[name] = cls
        return cls

    return register


class Pure(Op):
    effects = Effects.NONE


class DefinedOp(Pure):
    """An op whose one result is `meaning`: a term over its operands' names, in the notation of rules.

    That lets it fold, stand in equations that can be proved, and run without a lowering of its own.
    """

    meaning: ClassVar[str]

    def speculatable(self) -> bool:
        return False  # The meaning may divide.


class Unregistered(Op):
    """An op that nothing declares. It may do anything."""

    __slots__ = ()
    has_graph_regions = True


_unregistered: dict[str, type[Op]] = {}


def unregistered(name: str) -> type[Op]:
    """The class of the undeclared ops called `name`."""
    known = _unregistered.get(name)
    return known or _unregistered.setdefault(
        name, type("Unregistered", (Unregistered,), {"name": name, "__slots__": ()})
    )


def attribute(name: str) -> Callable[[type[AttributeT]], type[AttributeT]]:
    """Register a type or attribute class, to be written `!name<field, ...>` or `#name<field, ...>`.

    Its fields are integers, strings, types, attributes, or tuples of those.
    """

    def register(cls: type[AttributeT]) -> type[AttributeT]:
        spelling = ("!" if issubclass(cls, Type) else "#") + name
        if spelling in attribute_registry:
            raise ValueError(f"`{spelling}` is already declared")

        def text(self: Attribute) -> str:
            fields = self.__reduce__()[1]
            return f"{spelling}<{_parameter(fields)[1:-1]}>" if fields else spelling

        cls.__str__ = text  # type: ignore[method-assign,assignment]
        attribute_registry[spelling] = cls
        return cls

    return register


def _parameter(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_parameter, value))})"
    return quoted(value) if isinstance(value, str) else str(value)


def flags(kind: str, words: str) -> FlagsAttr:
    """Register a kind of `FlagsAttr` with the words that it may hold, and return its empty set."""
    flag_registry[kind] = words.split()
    return FlagsAttr(kind, ())
