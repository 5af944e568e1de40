"""Removes the private symbols that nothing public reaches."""

from __future__ import annotations

import re
from collections.abc import Iterator

from looptree.ir import ArrayAttr, Attribute, DictionaryAttr, Op, Rewriter, StringAttr, SymbolRefAttr
from looptree.ir.attributes import OpaqueAttr
from looptree.ir.declare import schemas

_MENTION = re.compile(r'@(?:"([^"]*)"|([\w$.]+))')


def symbol_dce(root: Op) -> None:
    # Inner tables first: what they lose may be all that names an outer symbol.
    for table in reversed([op for op in root.walk() if schemas[type(op)].is_symbol_table]):
        members = [op for region in table.regions for block in region.blocks for op in block.ops]
        unreached = {name: op for op in members if (name := _private_name(op)) and not op.results}
        for name in (name for attribute in table.attributes.values() for name in names_in(attribute)):
            unreached.pop(name, None)
        reached = [op for op in members if _private_name(op) not in unreached]
        for op in reached:
            reached += [unreached.pop(name) for name in names_under(op) if name in unreached]
        for op in unreached.values():
            Rewriter().erase(op)


def _private_name(op: Op) -> str | None:
    name = op.attributes.get("sym_name")
    is_private = op.attributes.get("sym_visibility") is StringAttr("private")
    return name.value if is_private and isinstance(name, StringAttr) else None


def names_under(root: Op) -> Iterator[str]:
    return (name for op in root.walk() for attribute in op.attributes.values() for name in names_in(attribute))


def names_in(attribute: Attribute) -> Iterator[str]:
    if isinstance(attribute, SymbolRefAttr):
        yield from (attribute.name, *attribute.nested)
    elif isinstance(attribute, ArrayAttr):
        yield from (name for element in attribute.elements for name in names_in(element))
    elif isinstance(attribute, DictionaryAttr):
        yield from (name for _, entry in attribute.entries for name in names_in(entry))
    elif isinstance(attribute, OpaqueAttr):
        yield from (quoted or bare for quoted, bare in _MENTION.findall(attribute.text))
