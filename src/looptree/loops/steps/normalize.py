"""Gives every spelling of a computation the same storage, before dependences are computed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import count

from looptree.dialects import memref
from looptree.ir import IntegerAttr, index
from looptree.ir.records import replace
from looptree.loops.legality.privacy import last_iteration, may_privatize, may_share
from looptree.loops.steps.subtotals import with_subtotals
from looptree.loops.tree.actions import Action, Assign
from looptree.loops.tree.affine import Affine, constant, simplified, variable
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Apply, Array, Const, Expr, Load, Outer, rewrite
from looptree.loops.tree.nodes import Body, Forest, Loop, Nest, Statement, map_statements, nested, statements_of


def normalize(nest: Nest) -> Nest:
    nest = _share_cells(_privatize_scratch(nest))
    tree = with_subtotals(nest.tree)
    return nest if tree == nest.tree else replace(nest, tree=_renumbered(tree))


def _redirected(action: Action, array: Array, to: Callable[[Load], Load]) -> Action:
    def rule(expr: Expr) -> Expr:
        return to(expr) if isinstance(expr, Load) and expr.array is array else expr

    return (
        action.mapped(rewrite(action.roots, rule))
        if any(cell.array is array for cell, _ in action.accesses)
        else action
    )


def _with_actions(forest: Forest, function: Callable[[Action], Action]) -> Forest:
    def changed(statement: Statement) -> Statement | None:
        action = function(statement.body.action)
        if action is statement.body.action:
            return statement
        is_identity = isinstance(action, Assign) and action.value is action.target
        return None if is_identity else Statement.of(replace(statement.body, action=action))

    return map_statements(forest, changed)


def _share_cells(nest: Nest) -> Nest:
    """acc = C[i]; for k: acc += x; C[i] = acc  ->  for k: C[i] += x"""
    accumulators = dict.fromkeys(
        cell.array
        for body in nest.bodies
        for cell in body.action.writes
        if cell.array.memref is None
        and not cell.array.sizes
        and len(body.indices) > cell.array.private
        and cell not in nest.results
    )
    for scalar in accumulators:
        users = [body for body in nest.bodies if any(cell.array is scalar for cell, _ in body.action.accesses)]
        # A cell that is written only sometimes could not go back into a register.
        if users and not any(body.action.predicates for body in users) and may_share(scalar, users, nest.bodies):
            home = users[-1].action.writes[0]
            nest = replace(nest, tree=_with_actions(nest.tree, lambda a: _redirected(a, scalar, lambda _: home)))  # noqa: B023
    return nest


def _privatize_scratch(nest: Nest) -> Nest:
    """Give each iteration its own copy of an array that it fills before it reads."""
    for position in range(len(nest.tree)):
        reads = {cell.array for s in nest.tree[position].statements for cell in s.action.reads}
        cells = (cell for s in nest.tree[position].statements for cell in s.action.writes)
        for array in dict.fromkeys(cell.array for cell in cells if cell.array in reads):
            if array.memref is not None or (array.sizes and not array.private):
                nest = _privatized(nest, position, array) or nest
    return nest


def _privatized(nest: Nest, position: int, array: Array) -> Nest | None:
    def uses(forest: Forest) -> list[Body]:
        return [s.body for s in statements_of(forest) if any(cell.array is array for cell, _ in s.action.accesses)]

    users = uses(nest.tree[position : position + 1])
    names = {name for body in users for cell, _ in body.action.accesses if cell.array is array for name in cell.names}
    scope: tuple[str, ...] = ()
    for indices in zip(*(body.indices for body in users), strict=False):
        if len(set(indices)) > 1 or indices[0] in names:
            break
        scope += indices[:1]
    others = [c for s in nest.tree[position].statements for c in s.action.writes if c.array is not array]
    # It helps only a loop whose iterations write different cells of everything else.
    while scope and not (
        all(scope[-1] in cell.names for cell in others if cell.subscripts) and may_privatize(array, scope, users)
    ):
        scope = scope[:-1]
    if not scope:
        return None
    is_read_later = array.memref is not None or bool(uses(nest.tree[position + 1 :]))
    writers = [body for body in users if any(cell.array is array for cell in body.action.writes)]
    last = last_iteration(array, scope, writers) if is_read_later else ()
    if last is None:
        return None

    parameters = dict(nest.parameters)
    private = Array(f"{array.name}_private", array.element, None, len(scope), array.sizes or _sizes(array, parameters))
    prefix = tuple(map(variable, scope))

    def moved(cell: Load) -> Load:
        return Load(private, (*prefix, *cell.subscripts))

    at = next(c for c in cursors(nest.tree) if isinstance(c.node, Loop) and c.node.index == scope[-1])
    assert isinstance(at.node, Loop)
    body = _with_actions(at.node.body, lambda action: _redirected(action, array, moved))
    # The last iteration leaves its values behind, as it did in the shared array.
    leaving = {(w.domain, w.action.writes[0]): w for w in reversed(writers)} if is_read_later else {}
    for writer in leaving.values():
        (cell,) = writer.action.writes
        copy = replace(writer, domain=simplified(writer.domain + last), action=Assign((), cell, moved(cell)))
        body += nested([Loop(name, ()) for name in writer.indices[len(scope) :]], (Statement.of(copy),))
    shapes = {**nest.shapes, private: nest.shapes[array]}
    return replace(
        nest, tree=_renumbered(at.replaced_by((at.node.around(body),))), parameters=parameters, shapes=shapes
    )


def _sizes(array: Array, parameters: dict[str, Expr]) -> tuple[Affine, ...]:
    assert array.memref is not None
    sizes = []
    for axis, size in enumerate(memref.type_of(array.memref).shape):
        if size is None:
            expr = Apply(memref.Dim, (Outer(array.memref), Const(IntegerAttr(axis, index))), index)
            name = next((name for name, known in parameters.items() if known is expr), f"{array.name}.size[{axis}]")
            parameters[name] = expr
        sizes.append(variable(name) if size is None else constant(size))
    return tuple(sizes)


def _renumbered(tree: Forest) -> Forest:
    """Number the bodies in order, and make the loops of the added copies distinct by name."""
    numbers, seen = count(), set()

    def visit(forest: Forest, renaming: Mapping[str, str]) -> Forest:
        nodes = []
        for node in forest:
            if isinstance(node, Loop):
                name = node.index
                while name in seen:
                    name += "'"
                seen.add(name)
                nodes.append(Loop(name, visit(node.body, {**renaming, node.index: name})))
            elif isinstance(node, Statement):
                moved = node.substitute({old: variable(new) for old, new in renaming.items()})
                indices = tuple(renaming[name] for name in node.body.indices)
                nodes.append(Statement.of(Body(next(numbers), indices, moved.domain, moved.action, node.body.span)))  # type: ignore[arg-type]
        return tuple(nodes)

    return visit(tree, {})
