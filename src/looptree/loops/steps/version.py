"""Keeps two versions of a loop under a condition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Self

from looptree.ir.records import replace
from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.steps.split import unknown_names
from looptree.loops.steps.step import Step, register_step
from looptree.loops.steps.words import Words, conditions_text, quoted
from looptree.loops.tree.affine import Affine, Constraints, constant, project, simplified
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    If,
    Loop,
    Statement,
    map_statements,
)
from looptree.target import Target


@register_step
class Version(Step):
    """for i: S  ->  if conditions: for i: S; else: for i: S

    The conditions are on sizes and outer indices. The first version makes use of them, and later steps may differ.
    """

    word = "version"
    loop: str
    conditions: Constraints

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        if refusal := unknown_names(at, self.conditions):
            return refusal
        tiles = [loop for loop in at.loops if loop.tile]
        known = self.conditions + tuple(c for loop in tiles for c in loop.tile_constraints)
        sizes = _fixed_values(self.conditions)

        def knowing(statement: Statement) -> Statement | None:
            if poly.is_empty(statement.domain + known):
                return None
            kept = [c.substitute(sizes) for c in statement.domain if not poly.implies(known, c)]
            return replace(statement, domain=simplified((*kept, *bounding_box(statement, tiles))))

        special = map_statements((at.loop,), knowing)
        if not special:
            return Refusal("nothing runs where the conditions hold")
        return at.replaced_by((If(self.conditions, special, (at.loop,)),))

    @classmethod
    def usage(cls) -> str:
        return "version LOOP if CONDITION[, CONDITION]..."

    @classmethod
    def read(cls, words: Words) -> Self:
        loop = words.name()
        words.expect("if")
        return cls(loop, words.conditions())

    def operands(self) -> Iterator[str]:
        yield f"{quoted(self.loop)} if {conditions_text(self.conditions)}"


def _fixed_values(conditions: Constraints) -> dict[str, Affine]:
    lower = (c for c in conditions if len(c.terms) == 1 and c.terms[0][1] == 1)
    return {c.names[0]: constant(-c.constant) for c in lower if -c in conditions}


def bounding_box(statement: Statement, tiles: Sequence[Loop]) -> Constraints:
    """The range of each tiled index, whatever the others are."""
    indices = [loop.tile[0] for loop in tiles if loop.tile]
    return simplified(c for name in indices for c in project(statement.domain, [n for n in indices if n != name]))
