"""Checks a race between two versions: either may run any strip, so the clock must not be able to change a bit."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith
from looptree.ir import Attribute
from looptree.loops import poly
from looptree.loops.legality.pieces import Piece, pieces_by_body
from looptree.loops.legality.refusal import Refusal
from looptree.loops.tree.actions import Action, Opaque
from looptree.loops.tree.affine import variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Apply
from looptree.loops.tree.nodes import FASTER, If, Local, race_in


def check_races(pieces: Sequence[Piece]) -> Refusal | None:
    for race in dict.fromkeys(at for piece in pieces for at in piece.path if _is_race(at)):
        inside = [piece for piece in pieces if race in piece.path]
        if problem := _problem(race, inside):
            return Refusal(problem, tuple(piece.statement.body for piece in inside))
    return None


def _is_race(at: Cursor) -> bool:
    return isinstance(at.node, If) and at.node.is_race


def _problem(race: Cursor, inside: Sequence[Piece]) -> str | None:
    loops, depth = race.loops, len(race.path)
    is_whole_body = bool(loops) and race_in(loops[-1].body) is race.node and race.node.height > 0
    is_alone = all(sum(map(_is_race, piece.path)) == 1 for piece in inside)
    if not is_whole_body or not is_alone or any(loop.marks.width > 1 for loop in loops):
        return "a race must be the whole body of a plain loop, and hold no other race"
    if any(may_round_differently(piece.statement.action) for piece in inside):
        return "under fastmath its versions could round differently, and results must not depend on the clock"
    copies = {piece.statement.action.writes[0].array for piece in inside if piece.statement.body.number is None}
    declared = {
        box.array for p in inside for at in p.path[depth:] if isinstance(at.node, Local) for box in at.node.boxes
    }
    if not copies <= declared:
        return "a copy that one version makes would be used outside it"
    outer = [variable(loop.index) for loop in loops]
    for body, own in pieces_by_body(inside).items():
        sides: tuple[list[poly.Piece], list[poly.Piece]] = [], []
        for piece in own if body.number is not None else ():
            points = tuple(c for c in piece.points if c != FASTER)
            excluded = [test for test in piece.excluded if FASTER not in test]
            image = (*outer, *piece.statement.instance)
            sides[piece.path[depth].in_otherwise].append((points, excluded, piece.indices, image))
        if any(sides) and (not all(sides) or poly.partition_fault(*sides)):
            return "its two versions do not run the same iterations in each strip"
    return None


def may_round_differently(action: Action) -> bool:
    flags: list[Attribute | None] = [
        dict(x.attributes).get("fastmath") for x in action.evaluated if isinstance(x, Apply)
    ]
    if isinstance(action, Opaque):
        flags += [op.attributes.get("fastmath") for op in action.op.walk()]
    return any(arith.has_flag(given, flag) for given in set(flags) for flag in ("reassoc", "contract", "arcp", "nsz"))
