"""Directives that several dialects use."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from looptree.dialects import arith, cf, func, shapes
from looptree.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DenseArrayAttr,
    DictionaryAttr,
    FlagsAttr,
    IntegerAttr,
    Op,
    StringAttr,
    Type,
    UnitAttr,
    Value,
    i1,
    i32,
    i64,
)
from looptree.ir.attributes import DYNAMIC, dictionary_text, identifier
from looptree.ir.fields import AttributeField, Field, RegionField, Typed
from looptree.ir.types import shape_of
from looptree.syntax import numbers
from looptree.syntax.elements import Draft, Element, NoCustomForm, Use, directive
from looptree.syntax.parser import Argument, Parser
from looptree.syntax.printer import Printer


@directive("SymbolName")
def _symbol_name(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[field.name] = StringAttr(p.symbol())

    def write(out: Printer, op: Op) -> None:
        name = op.attributes[field.name]
        assert isinstance(name, StringAttr)
        out.write(f"{space}@{identifier(name.value)}")

    return Element(read, write, lambda p: p.token[:1] == "@", lambda op: field.name in op.attributes)


@directive("Visibility")
def _visibility(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.token in func.VISIBILITIES:
            draft.attributes[field.name] = StringAttr(p.advance())

    def write(out: Printer, op: Op) -> None:
        if isinstance(visibility := op.attributes.get(field.name), StringAttr):
            out.write(space + visibility.value)

    return Element(read, write)


@directive("Keyword")
def _keyword(space: str, field: Field) -> Element:
    """The field's name, for a `UnitAttr`."""

    def read(p: Parser, draft: Draft) -> None:
        p.expect(field.name)
        draft.attributes[field.name] = UnitAttr()

    return Element(
        read,
        lambda out, _: out.write(space + field.name),
        lambda p: p.token == field.name,
        lambda op: isinstance(op.attributes.get(field.name), UnitAttr),
    )


def bare_integer(type_: Type, space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[field.name] = numbers.typed(p, numbers.literal(p), type_)

    def write(out: Printer, op: Op) -> None:
        value = op.attributes[field.name]
        assert isinstance(value, IntegerAttr) and value.type is type_
        out.write(space + value.literal)

    return Element(read, write, is_present=lambda op: field.name in op.attributes)


directive("Integer32")(partial(bare_integer, i32))
directive("Integer64")(partial(bare_integer, i64))


@directive("Integers32")
def _integers(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        values = p.enclosed("[", lambda: int(numbers.typed(p, numbers.literal(p), i32).value))
        draft.attributes[field.name] = DenseArrayAttr(i32, tuple(values))

    def write(out: Printer, op: Op) -> None:
        values = op.attributes[field.name]
        assert isinstance(values, DenseArrayAttr)
        out.write(f"{space}{list(values.values)}")

    return Element(read, write, is_present=lambda op: field.name in op.attributes)


def read_mixed(p: Parser, draft: Draft, dynamic: str, static: str, opener: str) -> None:
    uses = draft.parts[dynamic] = []

    def entry() -> int:
        if not p.at_value:
            return p.integer()
        uses.append(p.use())
        return DYNAMIC

    draft.attributes[static] = DenseArrayAttr(i64, tuple(p.enclosed(opener, entry)))


def mixed_text(out: Printer, entries: Sequence[Value | int]) -> str:
    return ", ".join(out.names[entry] if isinstance(entry, Value) else str(entry) for entry in entries)


@directive("Mixed")
def _mixed(space: str, dynamic: Typed, static: Field, opener: str = "[") -> Element:
    """`[%a, 4, %b]`"""

    def write(out: Printer, op: Op) -> None:
        listed, values = op.attributes[static.name], dynamic.of(op)
        assert isinstance(listed, DenseArrayAttr) and listed.values.count(DYNAMIC) == len(values)
        out.write(f"{space}{opener}{mixed_text(out, shapes.mixed(listed, values))}{']' if opener == '[' else ')'}")

    return Element(lambda p, draft: read_mixed(p, draft, dynamic.name, static.name, opener), write)


@directive("ExpandedShape")
def _expanded_shape(space: str, dynamic: Typed, static: Field) -> Element:
    """`output_shape [%a, 4] {attributes} : type into type`. Exported models often leave a static shape out."""
    sizes = _mixed(" ", dynamic, static)

    def read(p: Parser, draft: Draft) -> None:
        if p.accept(dynamic.name):
            sizes.read(p, draft)
        if p.token == "{":
            p.dictionary(draft.attributes)
        p.expect(":")
        draft.types["source"] = [p.type()]
        p.expect("into")
        draft.types["result"] = [result := p.type()]
        shape = tuple(DYNAMIC if size is None else size for size in shape_of(result) or ())
        draft.attributes.setdefault(static.name, DenseArrayAttr(i64, shape))

    def write(out: Printer, op: Op) -> None:
        out.write(space + dynamic.name)
        sizes.write(out, op)
        out.dictionary(op, ("reassociation", static.name))
        out.write(f" : {out.types(op.operands[:1])} into {out.types(op.results)}")

    return Element(read, write, reads_dictionary=True)


def read_arrow(p: Parser) -> list[Type]:
    return p.result_types() if p.accept("->") else []


def arrow_text(out: Printer, results: Sequence[Value]) -> str:
    return f" -> ({out.types(results)})" if results else ""


@directive("Arrow")
def _arrow(_: str, field: Typed) -> Element:
    """`-> (types)`, if there are any."""

    def read(p: Parser, draft: Draft) -> None:
        draft.types[field.name] = read_arrow(p)

    return Element(read, lambda out, op: out.write(arrow_text(out, field.of(op))))


@directive("WholeRegion")
def _whole_region(space: str, field: RegionField) -> Element:
    """A region whose terminator is never left out."""

    def read(p: Parser, draft: Draft) -> None:
        draft.parts[field.name] = [p.region()]

    return Element(read, lambda out, op: out.region(field.of(op)[0], prefix=space))


def read_assignments(p: Parser) -> tuple[list[Use], list[Use]]:
    """`(%name = %value, ...)`, as the names and the values."""

    def assignment() -> tuple[Use, Use]:
        name = p.new_name()
        p.expect("=")
        return name, p.use()

    pairs = p.enclosed("(", assignment)
    return [name for name, _ in pairs], [value for _, value in pairs]


def assignments_text(out: Printer, names: Sequence[Value], values: Sequence[Value]) -> str:
    return ", ".join(f"{out.names[name]} = {out.names[value]}" for name, value in zip(names, values, strict=True))


def read_carried(p: Parser, draft: Draft, keyword: str) -> list[Argument]:
    """`keyword(%name = %init, ...) -> (types)`, if it is there, into the fields `inits` and `outputs`."""
    if not p.accept(keyword):
        return []
    names, draft.parts["inits"] = read_assignments(p)
    start = p.start
    types = draft.types["inits"] = read_arrow(p)
    if len(types) != len(names):
        p.fail(f"the loop carries {len(names)} values, so it needs `->` and as many result types", start)
    return [Argument(name, type_) for name, type_ in zip(names, types, strict=True)]


def carried_text(out: Printer, keyword: str, names: Sequence[Value], inits: Sequence[Value]) -> str:
    return f" {keyword}({assignments_text(out, names, inits)}){arrow_text(out, inits)}" if inits else ""


@directive("SelectTypes")
def _select_types(space: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        condition, result = i1, p.type()
        draft.types["condition"] = [result if p.token == "," else condition]
        draft.types["result"] = [p.type() if p.accept(",") else result]

    def write(out: Printer, op: arith.Select) -> None:
        out.write(space + out.types(op.results if op.condition.type is i1 else (op.condition, op.result)))

    return Element(read, write)


def read_target(p: Parser) -> tuple[Block, list[Use], list[Type]]:
    block = p.successor()
    if not p.accept("("):
        return block, [], []
    uses = p.uses()
    p.expect(":")
    start, types = p.start, p.separated(p.type)
    p.resolve_all(uses, types, start)
    p.expect(")")
    return block, uses, types


def target_text(out: Printer, block: Block, values: Sequence[Value]) -> str:
    return out.label(block) + (f"({out.values(values)} : {out.types(values)})" if values else "")


@directive("Cases")
def _cases(space: str, *_: Field) -> Element:
    """`[default: ^a, 1: ^b(%x : i32)]`, or in the llvm dialect `^a [1: ^b]`."""

    def read(p: Parser, draft: Draft) -> None:
        def case() -> tuple[int, Block, list[Use], list[Type]]:
            value = -p.magnitude() if p.accept("-") else p.magnitude()
            p.expect(":")
            return value, *read_target(p)

        if draft.kind is cf.Switch:
            for token in ("[", "default", ":"):
                p.expect(token)
            default = read_target(p)
            cases = p.separated(case) if p.accept(",") else []
            p.expect("]")
        else:
            default = read_target(p)
            cases = p.enclosed("[", case)
        draft.parts.update(default_target=[default[0]], default_arguments=default[1])
        draft.parts.update(case_targets=[c[1] for c in cases], case_arguments=[use for c in cases for use in c[2]])
        values, sizes = [c[0] for c in cases], [len(c[2]) for c in cases]
        draft.attributes.update(cf.MultiwayJump.case_attributes(values, draft.types["flag"][0], sizes))

    def write(out: Printer, op: cf.MultiwayJump) -> None:
        default, *targets = (target_text(out, *pair) for pair in zip(op.successors, op.passed(), strict=True))
        lines = [f"{value}: {target}" for value, target in zip(op.cases, targets, strict=True)]
        if isinstance(op, cf.Switch):
            lines.insert(0, f"default: {default}")
        else:
            out.write(space + default)
        out.write(f"{space}[{','.join(f'{out.newline}  {line}' for line in lines)}{out.newline}]")

    return Element(read, write)


@directive("Prefetch")
def _prefetch(*_: object) -> Element:
    """`, read, locality<3>, data`"""

    def read(p: Parser, draft: Draft) -> None:
        p.expect(",")
        draft.attributes["isWrite"] = IntegerAttr(int(p.one_of("read", "write") == "write"), i1)
        for token in (",", "locality", "<"):
            p.expect(token)
        draft.attributes["localityHint"] = IntegerAttr(int(p.one_of("0", "1", "2", "3")), i32)
        p.expect(">")
        p.expect(",")
        draft.attributes["isDataCache"] = IntegerAttr(int(p.one_of("data", "instr") == "data"), i1)

    def write(out: Printer, op: Any) -> None:
        if op.name == "memref.prefetch" and op.attributes.keys() - {"isWrite", "localityHint", "isDataCache"}:
            raise NoCustomForm  # MLIR does not read attributes here.
        access, cache = "write" if op.is_write.value else "read", "data" if op.is_data.value else "instr"
        out.write(f", {access}, locality<{op.locality.value}>, {cache}")

    return Element(read, write)


@directive("Traits")
def _traits(space: str, *fields: AttributeField[Any]) -> Element:
    """A dictionary of these properties, in which the dialect's `iterator_types` are strings."""

    def read(p: Parser, draft: Draft) -> None:
        start, traits = p.start, p.attribute()
        if not isinstance(traits, DictionaryAttr):
            p.fail("expected a dictionary with `indexing_maps` and `iterator_types`", start)
        draft.attributes.update(traits.entries)
        if isinstance(listed := draft.attributes.get("iterator_types"), ArrayAttr):
            meanings = {word: flag for flag, word in _iterator_words(draft.kind).items()}
            draft.attributes["iterator_types"] = ArrayAttr(tuple(meanings.get(x, x) for x in listed.elements))

    def write(out: Printer, op: Any) -> None:
        traits = {field.name: op.attributes[field.name] for field in fields if field.name in op.attributes}
        words = _iterator_words(type(op))
        traits["iterator_types"] = ArrayAttr(tuple(words[entry] for entry in op.iterator_types.elements))
        out.write(space + dictionary_text(sorted(traits.items())))

    return Element(read, write)


def _iterator_words(kind: type[Op]) -> dict[Attribute, Attribute]:
    flag = f"{kind.name.partition('.')[0]}.iterator_type"
    return {FlagsAttr(flag, (word,)): StringAttr(word) for word in ("parallel", "reduction")}
