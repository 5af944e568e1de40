"""Applies chains of steps, and says where each step went."""

from __future__ import annotations

from collections.abc import Iterable

from looptree.loops.legality import Refusal
from looptree.loops.legality.refusal import as_tree
from looptree.loops.steps.step import Move, Step
from looptree.loops.tree.cursor import Cursor, cursor_at
from looptree.loops.tree.nodes import Forest, Loop, statements_of
from looptree.target import Target

Chain = tuple[Step | Move, ...]
_Positions = tuple[int, ...]


def sites(forest: Forest, step: Step) -> list[_Positions]:
    """The loops that the step names, in the order of the text. None is inside another."""
    anchors, found = step.anchors, []

    def visit(nodes: Forest, above: _Positions) -> None:
        for position, node in enumerate(nodes):
            if isinstance(node, Loop) and node.index in anchors:
                found.append((*above, position))
            elif node.height:
                visit(node.children, (*above, position))

    visit(forest, ())
    return found


def apply_chain(
    forest: Forest, chain: Iterable[Step | Move], target: Target, outside: tuple[Loop, ...] = ()
) -> tuple[Forest, tuple[Move, ...]] | Refusal:
    """The new forest, and the moves that made it, each by its positions."""
    moves: list[Move] = []
    for link in chain:
        step, where = link if isinstance(link, Move) else Move(link)
        places = _places(forest, step, where)
        if isinstance(places, Refusal):
            return places
        refusals = []
        # From the last to the first, no step moves the loops that are still to come.
        for positions in places if step.applies_once else places[::-1]:
            outcome = _apply(step, cursor_at(forest, positions, outside), target)
            if isinstance(outcome, Refusal):
                refusals.append(outcome)
                continue
            forest = outcome
            moves.append(Move(step, positions))
            if step.applies_once:
                break
        if len(refusals) == len(places):
            return refusals[0 if step.applies_once else -1]
    return forest, tuple(moves)


def _places(forest: Forest, step: Step, where: int | _Positions) -> list[_Positions] | Refusal:
    if isinstance(where, tuple):
        return [where]
    found = sites(forest, step)
    if not found:
        return Refusal(f"there is no loop named `{step.anchors[0]}`")
    if abs(where) > len(found):
        return Refusal(f"only {len(found)} of the loops here have that name", notes=("give `@` a smaller number",))
    return [found[where - 1 if where > 0 else where]] if where else found


def _apply(step: Step, at: Cursor, target: Target) -> Forest | Refusal:
    if not step.follows_pack and any(s.storage or s.body.number is None for s in statements_of((at.node,))):
        return Refusal("loops cannot change once an array is packed", notes=("move `pack` to the end",))
    outcome = step.apply(at, target)
    return outcome if isinstance(outcome, Refusal) else as_tree(outcome, f"what `{step.word}` returned")


def by_name(forest: Forest, moves: Iterable[Move], target: Target) -> tuple[Move, ...]:
    """The same moves as a schedule gives them: by their loops' names, and a number only where those repeat."""
    named = []
    for move in moves:
        step, where = move
        if isinstance(where, tuple):
            found = sites(forest, step)
            move = Move(step, found.index(where) + 1 if len(found) > 1 else 0)
        outcome = apply_chain(forest, [move], target)
        assert not isinstance(outcome, Refusal), outcome
        forest = outcome[0]
        named.append(move)
    return tuple(named)


def moved(moves: Iterable[Move], offset: int = 0, into: _Positions = ()) -> tuple[Move, ...]:
    """For when their forest comes `offset` nodes later, among the children of the node at `into`."""
    return tuple(
        [
            Move(step, (*into, where[0] + offset, *where[1:]) if isinstance(where, tuple) else where)
            for step, where in moves
        ]
    )
