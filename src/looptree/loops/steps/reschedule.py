"""Puts new loops around a whole nest, by a change of basis for each statement."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Self

from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, register_step
from looptree.loops.steps.words import Words, affine_text, quoted
from looptree.loops.tree.affine import Affine, equal, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.nodes import (
    Forest,
    Loop,
    Node,
    Statement,
    loops_of,
    nested,
)
from looptree.target import Target


@register_step
class Reschedule(Step):
    """Each row names a new loop, and says in which of its iterations each statement runs.

    A row has one function of the old indices for each statement, or one for all. A new index takes the place of an
    old one where it can. A statement with none left to give is embedded: it runs in one iteration of the new loop.
    """

    word = "reschedule"
    loop: str
    rows: tuple[tuple[str, tuple[Affine, ...]], ...]

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        statements, names = at.loop.statements, [name for name, _ in self.rows]
        if any(len(row) not in (1, len(statements)) for _, row in self.rows):
            return Refusal(f"the loop has {len(statements)} statements", notes=("give one function, or one for each",))
        taken = {name for s in statements for name in s.domain_names}.union(loop.index for loop in at.loops)
        if len(set(names)) < len(names) or not taken.isdisjoint(names):
            return Refusal("a new loop has no name of its own", notes=("add a prime, as in `i'`",))
        if any(loop.tile for loop in loops_of((at.loop,))):
            return Refusal("there are tiles inside it", notes=("do this before `tile`",))
        rows = [(name, dict(zip(statements, cycle(row), strict=False))) for name, row in self.rows]
        if any(not set(value.names) <= s.domain_names for _, row in rows for s, value in row.items()):
            return Refusal("a function uses a name that its statement does not have")
        body = _rebuild((at.loop,), (), rows)
        if body is None:
            return Refusal("the new loops do not step through the old ones one by one")
        return at.replaced_by(nested([Loop(name, ()) for name in names], tuple(node for node, _ in body)))

    @classmethod
    def usage(cls) -> str:
        return "reschedule LOOP as NAME = FUNCTION [| FUNCTION]...[, NAME = ...]..."

    @classmethod
    def read(cls, words: Words) -> Self:
        loop = words.name()
        words.expect("as")
        rows: list[tuple[str, tuple[Affine, ...]]] = []
        while not rows or words.accept(","):
            name = words.name()
            words.expect("=")
            functions = [words.affine()]
            while words.accept("|"):
                functions.append(words.affine())
            rows.append((name, tuple(functions)))
        return cls(loop, tuple(rows))

    def operands(self) -> Iterator[str]:
        yield f"{quoted(self.loop)} as"
        yield ", ".join(f"{quoted(name)} = {' | '.join(map(affine_text, row))}" for name, row in self.rows)


def _rebuild(
    forest: Forest, around: tuple[str, ...], rows: Sequence[tuple[str, Mapping[Statement, Affine]]]
) -> list[tuple[Node, frozenset[str]]] | None:
    """Each new node, with the old indices that it no longer needs."""
    rebuilt: list[tuple[Node, frozenset[str]]] = []
    for node in forest:
        if isinstance(node, Statement):
            moved = _change_basis(node, around, [(name, row[node]) for name, row in rows])
            if moved is None:
                return None
            rebuilt.append(moved)
            continue
        if not isinstance(node, Loop) or (children := _rebuild(node.body, (*around, node.index), rows)) is None:
            return None
        for child, gone in children:
            last = rebuilt[-1][0] if rebuilt else None
            if node.index in gone:
                rebuilt.append((child, gone))
            elif isinstance(last, Loop) and last.index == node.index and rebuilt[-1][1] == gone:
                rebuilt[-1] = last.around((*last.body, child)), gone
            else:
                rebuilt.append((Loop(node.index, (child,)), gone))
    return rebuilt


def _change_basis(
    statement: Statement, old: Sequence[str], rows: Sequence[tuple[str, Affine]]
) -> tuple[Node, frozenset[str]] | None:
    solved: dict[str, Affine] = {}
    embeddings: list[Affine] = []
    for name, row in rows:
        row = row.substitute(solved)
        free = [index for index in old if index not in solved and row.coefficient(index)]
        pivot = next((index for index in free if abs(row.coefficient(index)) == 1), None)
        if pivot is not None:
            value = {pivot: (variable(name) - row.without(pivot)) * row.coefficient(pivot)}
            solved = {index: known.substitute(value) for index, known in solved.items()} | value
        elif free:
            return None
        else:
            embeddings += equal(variable(name), row)
    moved = statement.substitute(solved).restricted(embeddings)
    for index in old:
        # A loop that the domain pins to one iteration is no longer needed either.
        pin = next((c for c in moved.domain if c.coefficient(index) == 1 and -c in moved.domain), None)
        if pin is not None and not pin.without(index).mentions(old):
            solved[index] = -pin.without(index)
            moved = moved.substitute({index: solved[index]})
    return moved, frozenset(solved)
