"""Changes the order in which a nest visits its iterations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.tree.affine import Affine, equal, variable
from looptree.loops.tree.nodes import Forest, Loop, Node, Statement, map_statements, nested, perfect_nest


def permute(loop: Loop, order: Sequence[str]) -> Forest | Refusal:
    """for i: for j: S  ->  for j: for i: S"""
    band = perfect_nest(loop)[: len(order)]
    by_index = {member.index: member for member in band}
    if sorted(order) != sorted(by_index):
        return Refusal(f"the loops {', '.join(order)} are not perfectly nested here")
    return nested([by_index[index] for index in order], band[-1].body)


def interchange(loop: Loop) -> Forest | Refusal:
    """Swap a loop with the one that is its whole body."""
    band = perfect_nest(loop)
    if len(band) < 2:
        return Refusal(f"the body of `{loop.index}` is not a single loop")
    return permute(loop, (band[1].index, loop.index))


def substitute(forest: Forest, values: Mapping[str, Affine]) -> Forest:
    return map_statements(forest, lambda statement: statement.substitute(values))


def shift(loop: Loop, amount: Affine) -> Loop:
    """Run each iteration `amount` later. If that depends on an outer index, this is a skew."""
    return loop.around(substitute(loop.body, {loop.index: variable(loop.index) - amount}))


def skew(loop: Loop, outer: str, factor: int) -> Loop:
    """for i: for j: S(i, j)  ->  for i: for j: S(i, j - factor * i)"""
    return shift(loop, variable(outer) * factor)


def reverse(loop: Loop) -> Loop:
    """for i: S(i)  ->  for i: S(-i)"""
    return loop.around(substitute(loop.body, {loop.index: -variable(loop.index)}))


def rename(loop: Loop, index: str) -> Loop:
    if index == loop.index:
        return loop
    return replace(loop, index=index, body=substitute(loop.body, {loop.index: variable(index)}))


def reschedule(loop: Loop, rows: Sequence[tuple[str, Mapping[Statement, Affine]]]) -> Forest | Refusal:
    """Put new loops around a nest. Each row names one, and says in which iteration each statement runs.

    A new index takes the place of an old one where it can. A statement with none left to give
    is embedded: it runs in one iteration of the new loop.
    """
    body = _rebuild((loop,), (), rows)
    if body is None:
        return Refusal("the new loops do not step through the old ones one by one")
    return nested([Loop(name, ()) for name, _ in rows], tuple(node for node, _ in body))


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
