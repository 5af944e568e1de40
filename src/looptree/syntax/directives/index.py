"""Directives of the index dialect."""

from __future__ import annotations

from functools import partial

from looptree.dialects.index import PREDICATES
from looptree.ir import index
from looptree.ir.fields import Field
from looptree.syntax.directives.common import bare_integer
from looptree.syntax.elements import Draft, Element, directive
from looptree.syntax.parser import Parser

directive("IndexNumber")(partial(bare_integer, index))


@directive("IndexPredicate")
def _predicate(space: str, field: Field) -> Element:
    by_word = {word: attribute for attribute, word in PREDICATES.items()}

    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[field.name] = by_word[p.one_of(*by_word)]

    return Element(read, lambda out, op: out.write(space + PREDICATES[op.attributes[field.name]]))
