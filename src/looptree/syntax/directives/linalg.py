"""Directives of the linalg dialect."""

from __future__ import annotations

from looptree.dialects import linalg
from looptree.ir import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FlagsAttr,
    StringAttr,
)
from looptree.ir.attributes import dictionary_text
from looptree.ir.fields import SEGMENTS, Field, Typed
from looptree.syntax.directives.common import read_arrow
from looptree.syntax.elements import Draft, Element, directive
from looptree.syntax.parser import Parser
from looptree.syntax.printer import Printer

_TRAITS = ("doc", "indexing_maps", "iterator_types", "library_call")


@directive("Traits")
def _traits(space: str, *_: Field) -> Element:
    """The dictionary that opens a `linalg.generic`, in which iterator types are strings."""

    def iterator(entry: Attribute) -> Attribute:
        is_name = isinstance(entry, StringAttr) and entry.value in ("parallel", "reduction")
        return FlagsAttr("linalg.iterator_type", (entry.value,)) if is_name and isinstance(entry, StringAttr) else entry

    def read(p: Parser, draft: Draft) -> None:
        start, traits = p.start, p.attribute()
        if not isinstance(traits, DictionaryAttr):
            p.fail("expected a dictionary with `indexing_maps` and `iterator_types`", start)
        draft.attributes.update(traits.entries)
        if isinstance(kinds := draft.attributes.get("iterator_types"), ArrayAttr):
            draft.attributes["iterator_types"] = ArrayAttr(tuple(map(iterator, kinds.elements)))

    def write(out: Printer, op: linalg.Generic) -> None:
        traits = {name: op.attributes[name] for name in _TRAITS if name in op.attributes}
        traits["iterator_types"] = ArrayAttr(tuple(map(StringAttr, op.iterators)))
        out.write(space + dictionary_text(traits.items()))

    return Element(read, write)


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
