"""Directives of the linalg dialect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from looptree.diagnostics import Span
from looptree.dialects import linalg
from looptree.dialects.linalg.named import Reduce
from looptree.dialects.linalg.scalars import Unsuited
from looptree.dialects.linalg.structured import element_type
from looptree.ir import (
    ArrayAttr,
    Attribute,
    Block,
    Builder,
    DenseArrayAttr,
    Op,
    Region,
    TensorType,
    Type,
    Value,
    i64,
)
from looptree.ir.declare import schemas
from looptree.ir.fields import SEGMENTS, Field, Typed
from looptree.syntax.directives.common import read_arrow
from looptree.syntax.elements import Draft, Element, NoCustomForm, directive
from looptree.syntax.parser import Parser
from looptree.syntax.printer import Printer

_TRAITS = ("doc", "indexing_maps", "iterator_types", "library_call")


@directive("Attrs")
def _attrs(_: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.accept("attrs"):
            p.expect("=")
            p.dictionary(draft.attributes)

    return Element(read, lambda out, op: out.dictionary(op, (*_TRAITS, SEGMENTS), " attrs = "), reads_dictionary=True)


@directive("BareArrow")
def _bare_arrow(_: str, field: Typed) -> Element:
    """`-> type` or `-> (types)`, if there are any."""

    def read(p: Parser, draft: Draft) -> None:
        draft.types[field.name] = read_arrow(p)

    return Element(read, lambda out, op: out.write(f" -> {out.result_types(op.results)}" if op.results else ""))


@directive("WholeAttribute")
def _whole_attribute(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[field.name] = p.attribute()

    return Element(read, lambda out, op: out.write(f"{space}{op.attributes[field.name]}"))


@directive("IndexingMaps")
def _indexing_maps(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.accept(field.name):
            p.expect("=")
            draft.attributes[field.name] = p.attribute()

    def write(out: Printer, op: linalg.Named) -> None:
        if op.maps != op.implied_maps([value.type for value in op.operands], op.attributes):
            out.write(f"{space}{field.name} = {op.attributes[field.name]}")

    return Element(read, write)


@directive("NamedDictionary")
def _named_dictionary(space: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.token == "{":
            p.dictionary(draft.attributes)

    def write(out: Printer, op: Op) -> None:
        shown = {"kind", "indexing_maps"} & schemas[type(op)].properties.keys()
        out.dictionary(op, (*shown, SEGMENTS, "linalg.memoized_indexing_maps"), space)

    return Element(read, write, reads_dictionary=True)


def _outline(block: Block) -> list[object]:
    """Equal for two blocks that compute the same from their arguments alone."""
    values = (*block.arguments, *(result for op in block.ops for result in op.results))
    numbers = {value: (number, value.type) for number, value in enumerate(values)}
    steps = [(type(op), op.attributes, op.regions, [numbers.get(x) for x in op.operands]) for op in block.ops]
    return [*numbers.values(), *steps]


def _leave_out(out: Printer, body: Block, implied: Block) -> None:
    if _outline(body) != _outline(implied):
        raise NoCustomForm
    out.leave_out((*body.arguments, *body.ops))


def _body(
    kind: type[linalg.Named], types: Sequence[Type], attributes: Mapping[str, Attribute], span: Span | None
) -> Block:
    block = Block(map(element_type, types))
    kind.build_body(Builder(block, span), block.arguments, attributes)
    return block


@directive("ImpliedBody")
def _implied_body(_: str) -> Element:
    """It stands for no text."""

    def read(p: Parser, draft: Draft) -> None:
        assert issubclass(draft.kind, linalg.Named)
        types = [*draft.types.get("inputs", ()), *draft.types.get("outputs", ())]
        try:
            draft.parts["body"] = [Region([_body(draft.kind, types, draft.attributes, draft.span)])]
        except Unsuited as problem:
            p.fail(f"`{draft.kind.name}` {problem}", draft.start)
        if "indexing_maps" in schemas[draft.kind].properties:
            maps = draft.kind.implied_maps(types, draft.attributes)
            draft.attributes.setdefault("indexing_maps", ArrayAttr(tuple(maps)))

    def write(out: Printer, op: linalg.Named) -> None:
        try:
            implied = _body(type(op), [value.type for value in op.operands], op.attributes, None)
        except Unsuited:
            raise NoCustomForm from None
        _leave_out(out, op.body, implied)

    return Element(read, write)


def _read_operands(p: Parser, draft: Draft, axes: Field | None) -> tuple[list[Type], list[Type]]:
    """`ins(...) outs(...) axes = [...] {attributes}`. Gives the element types of the inputs and of the outputs."""
    uses = draft.parts["arguments"] = []
    groups: list[list[Type]] = [[], []]
    for keyword, types in zip(("ins", "outs"), groups, strict=True):
        if p.accept(keyword):
            p.expect("(")
            uses += p.separated(p.use)
            p.expect(":")
            types += p.separated(p.type)
            p.expect(")")
    inputs, outputs = groups
    if len(outputs) != (len(inputs) if draft.kind is Reduce else 1):
        p.fail(f"`{draft.kind.name}` needs one output{' for each input' * (draft.kind is Reduce)}", draft.start)
    draft.types.update(arguments=inputs + outputs, tensors=[t for t in outputs if isinstance(t, TensorType)])
    if axes is not None:
        p.expect(axes.name)
        p.expect("=")
        draft.attributes[axes.name] = DenseArrayAttr(i64, tuple(p.enclosed("[", p.integer)))
    if p.token == "{":
        p.dictionary(draft.attributes)
    return [*map(element_type, inputs)], [*map(element_type, outputs)]


def _write_operands(out: Printer, op: linalg.Structured, axes: Field | None) -> None:
    for keyword, values in (("ins", op.operands[: op.input_count]), ("outs", op.operands[op.input_count :])):
        if values:
            out.write(f" {keyword}({out.values(values)} : {out.types(values)})")
    if axes is not None:
        listed = op.attributes[axes.name]
        assert isinstance(listed, DenseArrayAttr)
        out.write(f" {axes.name} = {list(listed.values)}")
    out.dictionary(op, [axes.name] if axes else [])


def _passing_on(types: Sequence[Type], span: Span | None) -> Block:
    block = Block(types)
    Builder(block, span).create(linalg.Yield, block.arguments[:1])
    return block


@directive("Rearranged")
def _rearranged(_: str, axes: Field) -> Element:
    """The operands of an op whose body only passes its input on."""

    def read(p: Parser, draft: Draft) -> None:
        inputs, outputs = _read_operands(p, draft, axes)
        draft.parts["body"] = [Region([_passing_on(inputs + outputs, draft.span)])]

    def write(out: Printer, op: linalg.Structured) -> None:
        _leave_out(out, op.body, _passing_on([value.type for value in op.body.arguments], None))
        _write_operands(out, op, axes)

    return Element(read, write, reads_dictionary=True)


@directive("Payload")
def _payload(_: str, axes: Field | None = None) -> Element:
    """The operands, with `{ arith.addf }` before them or `(%a: f32, %b: f32) {...}` after them."""

    def read(p: Parser, draft: Draft) -> None:
        if not p.accept("{"):
            _read_operands(p, draft, axes)
            draft.parts["body"] = [p.region(p.enclosed("(", p.argument))]
            return
        kind = p.op_kind()
        attributes = p.dictionary() if p.token == "{" else {}
        p.expect("}")
        inputs, outputs = _read_operands(p, draft, axes)
        b = Builder(block := Block(inputs + outputs), draft.span)
        for position, argument in enumerate(block.arguments):
            argument.hint = "in" if position < len(inputs) else "init"
        operands: Sequence[Value] = block.arguments[: len(inputs)]
        if draft.kind is Reduce:
            operands = (*block.arguments[len(inputs) :], *operands)
        b.create(linalg.Yield, b.create(kind, operands, outputs[-1:], attributes).results)
        draft.parts["body"] = [Region([block])]

    def write(out: Printer, op: linalg.Structured) -> None:
        _write_operands(out, op, axes)
        out.write(f" ({', '.join(map(out.argument, op.body.arguments))})")
        out.region(op.regions[0], arguments=False)

    return Element(read, write, reads_dictionary=True)
