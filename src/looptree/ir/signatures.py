"""Checks one op against the fields that its class declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from looptree.ir.attributes import DenseArrayAttr, FlagsAttr, IntegerAttr
from looptree.ir.constraints import Derived, Shared
from looptree.ir.core import Op, Value
from looptree.ir.declare import Schema
from looptree.ir.fields import SEGMENTS, AttributeField, Positional, SingleBlock, Typed
from looptree.ir.types import Type


def signature_problem(op: Op, schema: Schema) -> str | None:
    """What is wrong with the op's attributes, or with the number and types of its parts."""
    if problem := _property_problem(op, schema):
        return problem
    for part, fields in schema.parts.items():
        # An op without a syntax may leave a part undeclared, and so unchecked.
        if (fields or schema.syntax is not None) and (problem := _count_problem(op, part, fields)):
            return problem
    return _type_problem(op, schema)


def _property_problem(op: Op, schema: Schema) -> str | None:
    for name, field in schema.properties.items():
        value = op.attributes.get(name)
        if value is None:
            if field.is_required and field.default is None:
                return f"requires attribute `{name}`"
        elif not isinstance(value, field.kind) or (
            isinstance(value, FlagsAttr) and field.flags not in ("", value.kind)
        ):
            return f"attribute `{name}` must be of kind {field.flags or field.kind.__name__}, but is `{value}`"
        elif field.cases and isinstance(value, IntegerAttr) and not 0 <= value.value < len(field.cases):
            return f"attribute `{name}` must be from 0 to {len(field.cases) - 1}, but is {value.literal}"
    return None


def _count_problem(op: Op, part: str, fields: list[Positional]) -> str | None:
    actual = len(getattr(op, part))
    varying = [field.count for field in fields if field.count != "one"]
    if len(varying) > 1:
        sizes = op.attributes[SEGMENTS]
        assert isinstance(sizes, DenseArrayAttr)
        allowed = {"one": range(1, 2), "optional": range(2), "many": range(actual + 1)}
        fits = len(sizes.values) == len(fields) and sum(sizes.values) == actual
        if fits and all(size in allowed[field.count] for size, field in zip(sizes.values, fields, strict=True)):
            return None
        return f"`{SEGMENTS}` must share its {actual} operands among {', '.join(field.name for field in fields)}"
    least = len(fields) - len(varying)
    if actual == least or (actual > least and varying == ["many"]) or (actual == least + 1 and varying):
        return None
    expected = {"many": f"at least {least}", "optional": f"{least} or {least + 1}"}[varying[0]] if varying else least
    return f"requires {expected} {part.removesuffix('s') if expected == 1 else part}, but has {actual}"


def _type_problem(op: Op, schema: Schema) -> str | None:
    bound: dict[Shared, tuple[str, Type]] = {}
    fields: list[Typed] = [*schema.parts["operands"], *schema.parts["results"]]
    for field in fields:
        rule = field.rule
        for value in () if isinstance(rule, Derived) else field.of(op):
            if isinstance(rule, Shared):
                other, type_ = bound.setdefault(rule, (field.name, value.type))
                if type_ is not value.type:
                    return f"requires the same type for `{other}` and `{field.name}`, but has {type_} and {value.type}"
            demand = rule.constraint if isinstance(rule, Shared) else rule
            assert not isinstance(demand, Derived)
            if not (demand is value.type if isinstance(demand, Type) else demand.accepts(value.type)):
                description = demand if isinstance(demand, Type) else demand.description
                return f"`{field.name}` must be {description}, but has type {value.type}"
    for field in fields:
        if isinstance(rule := field.rule, Derived):
            source = schema.fields[rule.source]
            if isinstance(source, AttributeField):
                expected = [rule.function(op.attributes[source.name])]
            else:
                assert isinstance(source, Positional)
                expected = [rule.function(value.type) for value in source.of(op)]
            actual = [value.type for value in field.of(op)]
            if field.count != "one" and not (isinstance(source, Positional) and source.count == "many"):
                expected *= len(actual)
            if None in expected:
                return f"cannot derive the type of `{field.name}` from `{rule.source}`"
            if actual != expected:
                demanded = f"type {_listed(expected)} to match `{rule.source}`"
                return f"`{field.name}` must have {demanded}, but has {_listed(actual)}"
    return None


def region_problem(op: Op, schema: Schema) -> str | None:
    """What is wrong with the number of blocks in the op's regions, or with their terminators."""
    for field in schema.parts["regions"]:
        for region in field.of(op):
            count = len(region.blocks)
            if (count != 1 and isinstance(field, SingleBlock)) or (count > 1 and field.terminator):
                return f"region `{field.name}` must have one block, but has {count}"
            if count and field.terminator and not isinstance(region.entry.last, field.terminator):
                return f"region `{field.name}` must end with the terminator `{field.terminator.name}`"
    return None


def mismatch(what: str, values: Sequence[Value], expected: Sequence[Value | Type]) -> str | None:
    """For `verify` methods: a complaint if `values` do not have the expected types, or those of the expected values."""
    if not values and not expected:
        return None
    actual = [value.type for value in values]
    wanted = [item.type if isinstance(item, Value) else item for item in expected]
    return None if actual == wanted else f"{what} must have types ({_listed(wanted)}), but have ({_listed(actual)})"


def _listed(types: Iterable[Type | None]) -> str:
    return ", ".join(map(str, types))
