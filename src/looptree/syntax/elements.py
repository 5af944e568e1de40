"""The elements of a `syntax` string. Each can both read and write its piece of an op."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from looptree.diagnostics import Span
from looptree.ir import (
    Attribute,
    Block,
    DenseArrayAttr,
    FlagsAttr,
    IntegerAttr,
    Op,
    Region,
    SingleBlock,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    i64,
)
from looptree.ir.attributes import quoted
from looptree.ir.fields import AttributeField, Positional, RegionField, Typed

if TYPE_CHECKING:
    from looptree.syntax.parser import Parser
    from looptree.syntax.printer import Printer

Use: TypeAlias = tuple[str, int]
"""The name of a value, and its offset in the text."""


class NoCustomForm(Exception):
    """Raised while writing an op that its custom form cannot express. The generic form is printed instead."""


class Draft:
    """An op while it is being read. `parts` has the uses, regions or blocks of each field, and `types` their types."""

    __slots__ = ("attributes", "kind", "parts", "span", "start", "types")

    def __init__(self, kind: type[Op], start: int, span: Span) -> None:
        self.kind, self.start, self.span = kind, start, span
        self.parts: dict[str, list[Any]] = {}
        self.types: dict[str, list[Type]] = {}
        self.attributes: dict[str, Attribute] = {}


class Element(NamedTuple):
    """`starts` lets an element open an optional group, and `is_present` lets it be the group's anchor."""

    read: Callable[[Parser, Draft], object]
    write: Callable[[Printer, Any], object]
    starts: Callable[[Parser], bool] | None = None
    is_present: Callable[[Any], bool] | None = None
    reads_dictionary: bool = False


directives: dict[str, Callable[..., Element]] = {}


def directive(name: str) -> Callable[[Callable[..., Element]], Callable[..., Element]]:
    """Register a hand-written element, for `custom<name>($field, ...)`.

    The function gets the space to write first, and then the fields.
    """

    def register(build: Callable[..., Element]) -> Callable[..., Element]:
        if directives.setdefault(name, build) is not build:
            raise ValueError(f"a directive named `{name}` is already declared")
        return build

    return register


def literal(text: str, space: str) -> Element:
    spaced = space + text
    return Element(lambda p, _: p.expect(text), lambda out, _: out.write(spaced), lambda p: p.token == text)


def dictionary(shown: Collection[str], *, keyword: bool) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.accept("attributes") if keyword else p.token == "{":
            p.dictionary(draft.attributes)

    def write(out: Printer, op: Op) -> None:
        if op.attributes:
            out.dictionary(op, shown, " attributes " if keyword else " ")

    return Element(read, write)


def optional(steps: Sequence[Element], starts: Callable[[Parser], bool], is_present: Callable[[Op], bool]) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if starts(p):
            for step in steps:
                step.read(p, draft)

    def write(out: Printer, op: Op) -> None:
        if is_present(op):
            for step in steps:
                step.write(out, op)

    return Element(read, write, starts, is_present)


def before_dictionary(group: Element, shown: Collection[str]) -> Element:
    """A group that opens with a region. Where it is absent, the attributes after it would be read as that region."""

    def write(out: Printer, op: Op) -> None:
        if group.is_present and not group.is_present(op) and op.attributes.keys() - shown:
            raise NoCustomForm
        group.write(out, op)

    return group._replace(write=write)


def types(space: str, field: Typed) -> Element:
    name = field.name

    def read(p: Parser, draft: Draft) -> None:
        if field.count == "one":
            draft.types[name] = [p.type()]
        elif field.count == "optional":
            draft.types[name] = [p.type()] if p.at_type else []
        else:
            draft.types[name] = p.separated(p.type) if p.at_type else []

    def write_one(out: Printer, op: Op) -> None:
        out.write(space + out.texts[getattr(op, name).type])

    def write(out: Printer, op: Op) -> None:
        if values := field.of(op):
            out.write(space + out.types(values))

    return Element(
        read, write_one if field.count == "one" else write, lambda p: p.at_type, lambda op: bool(field.of(op))
    )


def signature(space: str, *fields: Typed) -> Element:
    """`(types) -> types`, of the operand fields and then the result fields."""
    inputs = [field for field in fields if field.part == "operands"]
    outputs = [field for field in fields if field.part == "results"]

    def share(p: Parser, draft: Draft, among: list[Typed], types: Sequence[Type], start: int) -> None:
        rest = list(types)
        for field in among:
            count = len(rest) if field is among[-1] else len(draft.parts.get(field.name, (None,)))
            draft.types[field.name], rest = rest[:count], rest[count:]
        if rest:
            p.fail("there are more types than values", start)

    def read(p: Parser, draft: Draft) -> None:
        start, type_ = p.start, p.function_type()
        share(p, draft, inputs, type_.inputs, start)
        share(p, draft, outputs, type_.results, start)

    def write(out: Printer, op: Op) -> None:
        operands, results = ([value for field in side for value in field.of(op)] for side in (inputs, outputs))
        out.write(f"{space}({out.types(operands)}) -> {out.result_types(results)}")

    return Element(read, write)


def part(space: str, field: Positional) -> Element:
    if isinstance(field, RegionField):
        return _regions(space, field)
    if field.part == "successors":
        return _successors(space, field)
    if field.part == "results":
        raise TypeError(f"a syntax can show only the type of the result `{field.name}`")
    name = field.name

    def read(p: Parser, draft: Draft) -> None:
        if field.count == "many":
            draft.parts[name] = p.uses()
        elif field.count == "one" or p.at_value:
            draft.parts[name] = [p.use()]

    def write_one(out: Printer, op: Op) -> None:
        out.write(space + out.names[getattr(op, name)])

    def write(out: Printer, op: Op) -> None:
        if values := field.of(op):
            out.write(space + out.values(values))

    return Element(
        read, write_one if field.count == "one" else write, lambda p: p.at_value, lambda op: bool(field.of(op))
    )


def _successors(space: str, field: Positional) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.parts[field.name] = [p.successor()] if field.count == "one" else p.separated(p.successor)

    def write(out: Printer, op: Op) -> None:
        out.write(space + ", ".join(map(out.label, field.of(op))))

    return Element(read, write, lambda p: p.token[:1] == "^", lambda op: bool(field.of(op)))


def at_region(p: Parser) -> bool:
    return p.token == "{"


def _regions(space: str, field: RegionField) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        regions = [p.region((), field.terminator)]
        while field.count == "many" and p.accept(","):
            regions.append(p.region((), field.terminator))
        if isinstance(field, SingleBlock) and not regions[0].blocks:
            regions[0].append(Block())
        draft.parts[field.name] = regions

    def write(out: Printer, op: Op) -> None:
        for position, region in enumerate(field.of(op)):
            out.region(region, terminator=field.terminator, prefix=", " if position else space)

    return Element(read, write, at_region, lambda op: any(region.blocks for region in field.of(op)))


def regions_of(draft: Draft, field: RegionField) -> list[Region]:
    """The regions that were read for a field. One that the text left out is empty."""
    return draft.parts.get(field.name) or ([Region()] if field.count == "one" else [])


def property_(space: str, field: AttributeField[Any]) -> Element:
    """A property, without the parts of its spelling that its kind implies."""
    name = field.name
    read_value, text, starts = _spelling(field)

    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[name] = read_value(p)

    def write(out: Printer, op: Op) -> None:
        value = op.attributes.get(name, field.default)
        assert isinstance(value, field.kind)
        if shown := out.texts[value] if text is None else text(value):
            out.write(shown if shown[0] == "<" and space == " " and field.default else space + shown)

    return Element(read, write, starts, lambda op: op.attributes.get(name, field.default) is not field.default)


def _spelling(
    field: AttributeField[Any],
) -> tuple[Callable[[Parser], Attribute], Callable[[Any], str] | None, Callable[[Parser], bool] | None]:
    cases, kind = field.cases, field.kind
    if cases:
        return (
            lambda p: IntegerAttr(cases.index(p.one_of(*cases)), field.cases_type),
            lambda value: cases[value.value],
            lambda p: bool(p.token) and p.token in cases,
        )
    if field.flags:
        return (
            lambda p: p.flags(field.flags) if p.token == "<" else p.attribute(),
            lambda value: f"<{','.join(value.flags) or 'none'}>",
            lambda p: p.token == "<",
        )
    if kind is UnitAttr:
        return lambda _: UnitAttr(), lambda _: "", None
    if kind is StringAttr:
        return lambda p: StringAttr(p.string()), lambda value: quoted(value.value), lambda p: p.at_string
    if kind is SymbolRefAttr:
        return lambda p: p.symbol_reference(), None, lambda p: p.token[:1] == "@"
    if kind is DenseArrayAttr:
        return (
            lambda p: DenseArrayAttr(i64, tuple(p.enclosed("[", p.integer))),
            lambda value: str(list(value.values)),
            lambda p: p.token == "[",
        )
    assert kind is not FlagsAttr, f"the property `{field.name}` must say which flags it holds"
    return (lambda p: p.type()) if issubclass(kind, Type) else (lambda p: p.attribute()), None, None
