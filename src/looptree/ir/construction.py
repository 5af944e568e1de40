"""Makes an op from its fields, given as they are declared, and checks it at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from looptree.diagnostics import Span
from looptree.ir.attributes import DenseArrayAttr, FlagsAttr, IntegerAttr, StringAttr, SymbolRefAttr, UnitAttr
from looptree.ir.constraints import Derived, Shared
from looptree.ir.core import Block, Region, Value
from looptree.ir.declare import OpT, Schema, flag_registry, schemas
from looptree.ir.fields import SEGMENTS, AttributeField, Blocks, Positional, Typed
from looptree.ir.signatures import signature_problem
from looptree.ir.types import Attribute, Type, i32, i64

_ITEMS: dict[str, tuple[type, str]] = {
    "operands": (Value, "a value"),
    "results": (Type, "a type"),
    "regions": (Region, "a region or a block"),
    "successors": (Block, "a block"),
}


class _Misfit(Exception):
    """The message completes a sentence about the op."""


def construct(kind: type[OpT], operands: Sequence[object], named: Mapping[str, object], span: Span | None) -> OpT:
    """A detached op. Raises `TypeError` if the fields do not suit its declaration."""
    schema = schemas[kind]
    try:
        given = _by_name(schema, operands, named)
        attributes = _attributes(schema, given)
        parts = {
            field.name: _items(field, given.get(field.name))
            for name, field in schema.fields.items()
            if isinstance(field, Positional) and (field.part != "results" or name in given)
        }
        for result in schema.parts["results"]:
            if result.name not in parts:
                parts[result.name] = _inferred(schema, result, parts, attributes)
    except _Misfit as problem:
        raise TypeError(f"`{kind.name}` {problem}") from None
    if schema.has_segments:
        attributes[SEGMENTS] = DenseArrayAttr(i32, tuple(len(parts[field.name]) for field in schema.parts["operands"]))
    flat = {part: [item for field in fields for item in parts[field.name]] for part, fields in schema.parts.items()}
    op = kind(flat["operands"], flat["results"], attributes, flat["regions"], flat["successors"], span)
    # Regions may still be filled in, and the op's own checks read them.
    if problem_ := signature_problem(op, schema) or (not op.regions and op.verify()):
        op._set_operands(())
        raise TypeError(f"`{kind.name}` {problem_}")
    return op


def _by_name(schema: Schema, operands: Sequence[object], named: Mapping[str, object]) -> dict[str, object]:
    names = [field.name for field in schema.parts["operands"]]
    if len(operands) > len(names):
        raise _Misfit(f"takes the operands ({', '.join(names)}), but got {len(operands)}; give other fields by name")
    given = dict(zip(names, operands, strict=False))
    for name, value in named.items():
        if name not in schema.fields:
            raise _Misfit(f"has no field `{name}`; its fields are {', '.join(schema.fields)}")
        if name in given:
            raise _Misfit(f"got `{name}` twice")
        given[name] = value
    return given


def _attributes(schema: Schema, given: Mapping[str, object]) -> dict[str, Attribute]:
    attributes = {}
    for name, field in schema.fields.items():
        value = given.get(name)
        if isinstance(field, AttributeField) and value is not None and (field.kind, value) != (UnitAttr, False):
            attributes[field.name] = _attribute(name, field, value)
    return attributes


def _attribute(name: str, field: AttributeField[Any], value: object) -> Attribute:
    kind = field.kind
    if isinstance(value, Attribute):
        return value
    if field.cases and isinstance(value, str):
        return IntegerAttr(field.cases.index(_chosen(name, value, field.cases)), field.cases_type)
    if field.flags and isinstance(value, str):
        known = flag_registry[field.flags]
        words = [_chosen(name, word.strip(), known) for word in value.split(",")]
        return FlagsAttr(field.flags, tuple(word for word in known if word in words and word != "none"))
    if kind is UnitAttr and value is True:
        return UnitAttr()
    if kind is IntegerAttr and isinstance(value, int):
        return IntegerAttr(int(value), field.cases_type)
    if kind in (StringAttr, SymbolRefAttr) and isinstance(value, str):
        return StringAttr(value) if kind is StringAttr else SymbolRefAttr(value)
    if kind is DenseArrayAttr and isinstance(value, list | tuple) and all(isinstance(n, int) for n in value):
        return DenseArrayAttr(i64, tuple(value))
    raise _Misfit(f"needs an attribute of kind {kind.__name__} for `{name}`, not {value!r}")


def _chosen(name: str, word: str, known: Sequence[str]) -> str:
    if word not in known:
        raise _Misfit(f"needs one of {', '.join(known)} for `{name}`, not `{word}`")
    return word


def _items(field: Positional, given: object) -> list[Any]:
    if given is None:
        if isinstance(field, Blocks):
            return [Region()]
        if field.count == "one":
            raise _Misfit(f"needs `{field.name}`")
        return []
    items = [given]
    if field.count == "many":
        if not isinstance(given, list | tuple):
            raise _Misfit(f"needs a list for `{field.name}`, not {given!r}")
        items = list(given)
    if field.part == "regions":
        items = [Region([item]) if isinstance(item, Block) else item for item in items]
    kind, description = _ITEMS[field.part]
    for item in items:
        if not isinstance(item, kind):
            raise _Misfit(f"needs {description} for `{field.name}`, not {item!r}")
    return items


def _inferred(
    schema: Schema, result: Typed, parts: Mapping[str, list[Any]], attributes: Mapping[str, Attribute]
) -> list[Any]:
    """The types of a result that was not given."""

    def types_of(name: str) -> list[Type]:
        return [item.type if isinstance(item, Value) else item for item in parts.get(name, ())]

    rule = result.rule
    found: list[Any] = []
    if isinstance(rule, Derived):
        source = schema.fields[rule.source]
        sources = [attributes.get(source.name)] if isinstance(source, AttributeField) else types_of(source.name)
        found = [None if each is None else rule.function(each) for each in sources]
    elif result.count != "one":
        return []
    elif isinstance(rule, Type):
        found = [rule]
    elif isinstance(rule, Shared):
        peers = [name for name, field in schema.fields.items() if getattr(field, "rule", None) is rule]
        found = [type_ for name in peers for type_ in types_of(name)][:1]
    if None in found or (result.count == "one" and len(found) != 1):
        raise _Misfit(f"cannot infer the type of `{result.name}`; give it as `{result.name}=`")
    return found
