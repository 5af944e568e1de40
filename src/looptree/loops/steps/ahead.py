"""Splits from an innermost loop, into a vector loop before it, all that waits for no earlier iteration."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from looptree.ir.records import replace
from looptree.loops.legality import Refusal
from looptree.loops.steps.step import Step, out_of_range, register_step
from looptree.loops.tree.actions import Action, Assign
from looptree.loops.tree.affine import simplified, variable
from looptree.loops.tree.cursor import Cursor
from looptree.loops.tree.expressions import Apply, Array, Expr, Load, postorder
from looptree.loops.tree.nodes import PLAIN, Body, Forest, Loop, Marks, Statement
from looptree.target import Target

_WORTH_STORING = 4  # Cheap operations.


@register_step
class Ahead(Step):
    """for i: t[i] = p(i); if t[i]: s += f(i)  ->  for i: t[i] = p(i); if t[i]: T[i] = f(i); for i: if t[i]: s += T[i]

    The first loop has so many lanes. A value is computed under the same conditions as before, so it may raise.
    """

    word, follows_pack = "ahead", True
    loop: str
    lanes: int

    def apply(self, at: Cursor, target: Target) -> Forest | Refusal:
        loop = at.loop
        statements = [node for node in loop.body if isinstance(node, Statement)]
        is_plain = len(statements) == len(loop.body) and loop.marks is PLAIN and not loop.tile
        if not is_plain or any(s.storage or s.body.number is None for s in statements):
            return Refusal(f"`{self.loop}` is not a plain innermost loop", notes=("do this before marks and copies",))
        if refusal := out_of_range(self.lanes, 1):
            return refusal
        late = _late_arrays(loop)
        early = [s for s in statements if s.written.isdisjoint(late) and isinstance(s.action, Assign)]
        fills: dict[object, Statement] = {}
        rest = [_reading_parts(s, at, late, fills) for s in statements if s not in early]
        if not rest or not (early or fills):
            return Refusal(f"`{self.loop}` has no part that can run ahead of the rest")
        first = Loop(loop.index, (*early, *fills.values()), Marks(lanes=self.lanes))
        return at.replaced_by((first, loop.around(tuple(rest))))


def _late_arrays(loop: Loop) -> set[Array]:
    """Those that may carry a value from one iteration to another, and those that are computed from them."""
    actions = [statement.action for statement in loop.statements]
    cells: dict[Array, set[Load]] = {array: set() for array in loop.written}
    for cell in (cell for action in actions for cell, _ in action.accesses if cell.array in cells):
        cells[cell.array].add(cell)
    late = {array for array, own in cells.items() if not _is_one_for_each_iteration(own, loop.index)}
    while True:
        spread = {cell.array for action in actions if _waits(action, late) for cell in action.writes}
        if spread <= late:
            return late
        late |= spread


def _is_one_for_each_iteration(cells: Collection[Load], index: str) -> bool:
    return len(cells) == 1 and all(cell.is_affine and index in cell.names for cell in cells)


def _waits(action: Action, late: Collection[Array]) -> bool:
    return not isinstance(action, Assign) or any(cell.array in late for cell, _ in action.accesses)


def _parts(action: Action, index: str, late: Collection[Array]) -> list[Expr]:
    """The largest of its expressions that can run ahead and are worth it."""

    def is_early(expr: Expr) -> bool:
        return expr.reads.isdisjoint(late)

    if not all(map(is_early, action.predicates)):
        return []
    tests = postorder(action.predicates)
    return [
        expr
        for expr in postorder(action.computed, is_early)
        if is_early(expr)
        and index in expr.names
        and expr not in tests
        and (expr.costly or sum(isinstance(x, Apply) for x in postorder([expr])) >= _WORTH_STORING)
    ]


def _reading_parts(
    statement: Statement, at: Cursor, late: Collection[Array], fills: dict[object, Statement]
) -> Statement:
    """The statement with its parts read from temporaries. The statements that fill those go into `fills`."""
    action, storage = statement.action, []
    for part in _parts(action, at.loop.index, late):
        key = part, action.predicates, action.loads_are_safe, statement.domain
        if key not in fills:
            fills[key] = _fill(statement, part, at.loop.index, at.loops, len(fills))
        storage.append((part, fills[key].action.writes[0]))
    return replace(statement, storage=tuple(storage))


def _fill(reader: Statement, part: Expr, index: str, around: Sequence[Loop], number: int) -> Statement:
    names = part.names.union(*(test.names for test in reader.action.predicates))
    outer = tuple(sorted(names.intersection(loop.index for loop in around)))
    array = Array(f"ahead{number or ''}", part.type, private=1 + len(outer), remade_in=outer)
    cell = Load(array, tuple(map(variable, (index, *outer))))
    action = Assign(reader.action.predicates, cell, part, reader.action.loads_are_safe)
    in_tiles = (constraint for loop in around for constraint in loop.tile_constraints)
    return Statement(Body(None, (), (), action, reader.body.span), (), simplified((*reader.domain, *in_tiles)), ())
