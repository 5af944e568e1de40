"""Directives of the memref dialect."""

from __future__ import annotations

from looptree.dialects import memref
from looptree.ir import (
    MemRefType,
    Op,
    TensorType,
    UnitAttr,
)
from looptree.ir.attributes import type_of_attribute
from looptree.ir.fields import Field
from looptree.syntax import affine_parser
from looptree.syntax.elements import Draft, Element, NoCustomForm, directive
from looptree.syntax.parser import Parser
from looptree.syntax.printer import Printer


@directive("InitialValue")
def _initial_value(_: str, field: Field) -> Element:
    """`= uninitialized`, or `= dense<...>` without the type, which the memref implies."""

    def read(p: Parser, draft: Draft) -> None:
        type_ = draft.attributes["type"]
        if not isinstance(type_, MemRefType):
            p.fail(f"a global needs a ranked memref type, not {type_}", draft.start)
        if p.accept("="):
            tensor = TensorType(type_.shape, type_.element)
            draft.attributes[field.name] = UnitAttr() if p.accept("uninitialized") else p.elements(tensor)

    def write(out: Printer, op: memref.Global) -> None:
        value = op.initial_value
        if isinstance(value, UnitAttr):
            out.write(" = uninitialized")
        elif value is not None:
            out.write(f" = {value}".removesuffix(f" : {type_of_attribute(value)}"))

    return Element(read, write)


@directive("BareMap")
def _bare_map(space: str, field: Field) -> Element:
    """`(i, j) -> (j, i)`"""

    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[field.name] = affine_parser.map_or_set(p, is_map=True)

    def write(out: Printer, op: Op) -> None:
        out.write(space + str(op.attributes[field.name]).removeprefix("affine_map<").removesuffix(">"))

    return Element(read, write)


@directive("DmaStart")
def _dma_start(space: str) -> Element:
    """`%source[...], %target[...], %count, %tag[...], %stride, %per_stride : three memref types`"""

    def read(p: Parser, draft: Draft) -> None:
        groups = p.separated(lambda: (p.use(), p.enclosed("[", p.use) if p.token == "[" else None))
        if p.token == "{":  # MLIR prints attributes here, though it does not read them.
            p.dictionary(draft.attributes)
        p.expect(":")
        types = p.separated(p.type)
        buffers = [(use, indices) for use, indices in groups if indices is not None]
        shape = [indices is not None for _, indices in groups]
        if shape not in ([True, True, False, True], [True, True, False, True, False, False]):
            p.fail("expected a source, a destination, a count, a tag, and perhaps two strides", draft.start)
        values = p.resolve_all([use for use, _ in buffers], types, draft.start)
        for value, (use, indices) in zip(values, buffers, strict=True):
            if not isinstance(value.type, MemRefType) or value.type.rank != len(indices):
                p.fail("expected a memref with one index for each dimension", use[1])
        draft.parts["arguments"] = [each for use, indices in groups for each in (use, *(indices or ()))]

    def write(out: Printer, op: Op) -> None:
        texts, buffers, rest = [], [], list(op.operands)
        while rest:
            value = rest.pop(0)
            texts.append(out.names[value])
            if isinstance(value.type, MemRefType):
                buffers.append(value)
                texts[-1] += f"[{out.values([rest.pop(0) for _ in value.type.shape])}]"
        if len(buffers) != 3 or op.attributes:
            raise NoCustomForm
        out.write(f"{space}{', '.join(texts)} : {out.types(buffers)}")

    return Element(read, write, reads_dictionary=True)
