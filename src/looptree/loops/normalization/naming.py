"""Gives statements of their own to the parts of a serial loop that need not be serial.

A scatter, a filter or a recurrence ties a loop's iterations together, but seldom all of its arithmetic. Once that has
names, a vector loop can compute it ahead of the rest, or afterwards. Where none does, the names are registers.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count

from looptree.dialects import arith, math
from looptree.ir.records import replace
from looptree.loops.tree.actions import Action, Assign
from looptree.loops.tree.affine import Affine, variable
from looptree.loops.tree.expressions import Apply, Array, Expr, Load, postorder, rewrite
from looptree.loops.tree.nodes import Body, Forest, Loop, Nest, Statement

_WORTH_A_NAME = 3  # Operations.
_WORTH_A_LOOP = 6
_MOST_NAMES = 12


def with_named_parts(nest: Nest) -> Nest | None:
    numbers = count(1)

    def visit(forest: Forest) -> Forest:
        return tuple(
            _named(node, numbers) if isinstance(node, Loop) and node.height == 1 else node.map_forests(visit)
            for node in forest
        )

    tree = visit(nest.tree)
    return None if tree == nest.tree else replace(nest, tree=tree)


def _serial_arrays(loop: Loop) -> set[Array]:
    """Those through which one iteration may reach another, other than as a total in any order."""
    cells: dict[Array, list[tuple[Action, Load]]] = {}
    for action in (statement.action for statement in loop.statements):
        for cell, _ in action.accesses:
            cells.setdefault(cell.array, []).append((action, cell))

    def is_apart(uses: Sequence[tuple[Action, Load]]) -> bool:
        axes = [set(axis) for axis in zip(*(cell.subscripts for _, cell in uses), strict=True)]
        is_own = any(
            len(axis) == 1 and isinstance(s := axis.pop(), Affine) and s.coefficient(loop.index) for axis in axes
        )
        return is_own or all(action.reduction and action.writes == (cell,) for action, cell in uses)

    return {array for array in loop.written if not is_apart(cells[array])}


def _reached_from(serial: set[Array], actions: Sequence[Action]) -> set[Array]:
    reached = set(serial)
    while True:
        readers = (action for action in actions if any(cell.array in reached for cell, _ in action.accesses))
        if not (more := {cell.array for action in readers for cell in action.writes} - reached):
            return reached
        reached |= more


def _size(roots: Sequence[Expr], index: str) -> int:
    """About how many operations each iteration spends on them."""
    ops = (x for x in postorder(roots) if isinstance(x, Apply) and x.kind is not arith.IndexCast and index in x.names)
    return sum(_WORTH_A_LOOP if x.costly else 1 for x in ops)


def _largest(action: Action, holds: Callable[[Expr], bool]) -> list[Expr]:
    """The largest of its expressions that hold in all of their parts."""
    whole: set[Expr] = set()
    for expr in postorder(action.computed):
        if whole.issuperset(expr.operands) and holds(expr):
            whole.add(expr)
    return [expr for expr in postorder(action.computed, whole.__contains__) if expr in whole]


def _is_call(expr: Expr) -> bool:
    return isinstance(expr, Apply) and issubclass(expr.kind, math.Library)


def _parts(action: Action, index: str, serial: Collection[Array], late: Collection[Array]) -> list[Expr]:
    """What to name in a statement. `late` has the arrays whose values have to wait for the serial ones."""
    if not isinstance(action, Assign) or all(cell.array not in late for cell, _ in action.accesses):
        return []
    if action.target.array not in serial and action.target.array.memref:
        calls = [x for x in postorder([action.value]) if _is_call(x) and not x.reads.isdisjoint(serial)]
        if calls:
            return [x for x in _largest(action, lambda x: not _is_call(x)) if not x.reads.isdisjoint(serial)]
    if any(not predicate.reads.isdisjoint(late) for predicate in action.predicates):
        return []
    early = _largest(action, lambda x: x.reads.isdisjoint(late))
    return [expr for expr in early if _size([expr], index) >= _WORTH_A_NAME]


def _named(loop: Loop, numbers: Iterator[int]) -> Loop:
    actions = [statement.action for statement in loop.statements]
    if len({statement.domain for statement in loop.statements}) > 1 or not (serial := _serial_arrays(loop)):
        return loop
    late = _reached_from(serial, actions)
    parts = [_parts(action, loop.index, serial, late) for action in actions]
    distinct = list(dict.fromkeys(part for own in parts for part in own))
    is_deferred = any(not part.reads.isdisjoint(serial) for part in distinct)
    # The step `precompute` serves a loop of plain updates, and leaves their terms whole for packing.
    is_plain = len(actions) == 1 and not actions[0].predicates and actions[0].writes[0].is_affine
    is_worth_it = is_deferred or (not is_plain and _size(distinct, loop.index) >= _WORTH_A_LOOP)
    if not is_worth_it or len(distinct) > _MOST_NAMES:
        return loop
    names: dict[Expr, Assign] = {}
    nodes = []
    for body, own in zip((statement.body for statement in loop.statements), parts, strict=True):
        action = body.action
        usable = {x: name.target for x, name in names.items() if _is_under(action, name)}
        for part in (part for part in own if part not in usable):
            array = Array(f"part#{next(numbers)}", part.type, private=len(body.indices))
            usable[part] = cell = Load(array, tuple(map(variable, body.indices)))
            names[part] = Assign(action.predicates, cell, part, action.speculatable)
            nodes.append(Statement.of(Body(None, body.indices, body.domain, names[part], body.span)))
        if own or (usable and isinstance(action, Assign) and action.target.array in late):
            body = replace(body, action=_reading(action, usable))
        nodes.append(Statement.of(body))
        written = {cell.array for cell in action.writes}
        names = {part: name for part, name in names.items() if part.reads.isdisjoint(written)}
    return loop.around(tuple(nodes))


def _reading(action: Action, names: Mapping[Expr, Load]) -> Action:
    """A name serves reads. A write still goes to the cell itself."""
    assert isinstance(action, Assign)
    named = action.mapped(rewrite(action.roots, given=names.items()))
    return replace(named, target=action.target) if action.target in names and isinstance(named, Assign) else named


def _is_under(action: Action, name: Action) -> bool:
    return action.predicates[: len(name.predicates)] == name.predicates
