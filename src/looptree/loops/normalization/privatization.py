"""Gives each iteration its own copy of an array that it fills before it reads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.dialects import memref
from looptree.ir import IntegerAttr, index
from looptree.ir.records import replace
from looptree.loops.normalization.redirecting import redirected, users_of
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.affine import Affine, Constraints, constant, simplified, variable
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.expressions import Apply, Array, Const, Expr, Load, Outer
from looptree.loops.tree.nodes import Body, Loop, Nest, Node, Statement, nested


def scratch_arrays(root: Node) -> list[Array]:
    """The arrays that it both writes and reads."""
    reads = {cell.array for statement in root.statements for cell in statement.action.reads}
    written = dict.fromkeys(cell.array for statement in root.statements for cell in statement.action.writes)
    return [a for a in written if a in reads and (a.memref is not None or (a.sizes and not a.private))]


def privatizations(nest: Nest, position: int, array: Array) -> Iterator[Nest]:
    """For an array of the root at `position`: private to the innermost loop that might do, then further out."""
    users = users_of(nest.tree[position : position + 1], array)
    if any(cell.array is array for cell in users[0].action.reads):
        return
    names = {name for body in users for cell, _ in body.action.accesses if cell.array is array for name in cell.names}
    scope: tuple[str, ...] = ()
    for indices in zip(*(body.indices for body in users), strict=False):
        if len(set(indices)) > 1 or indices[0] in names:
            break
        scope += indices[:1]
    others = [c for s in nest.tree[position].statements for c in s.action.writes if c.array is not array]
    is_read_later = array.memref is not None or bool(users_of(nest.tree[position + 1 :], array))
    writers = [body for body in users if any(cell.array is array for cell in body.action.writes)]
    for depth in range(len(scope), 0, -1):
        # It helps only a loop whose iterations write different cells of everything else.
        if all(scope[depth - 1] in cell.names for cell in others if cell.subscripts):
            last = _last_iteration(scope[:depth], writers) if is_read_later else ()
            if last is not None:
                yield _privatized(nest, array, scope[:depth], writers if is_read_later else [], last)


def _privatized(nest: Nest, array: Array, scope: Sequence[str], writers: Sequence[Body], last: Constraints) -> Nest:
    """The `last` iteration leaves behind what `writers` wrote, as it did in the shared array."""
    parameters = dict(nest.parameters)
    private = Array(f"{array.name}_private", array.element, None, len(scope), array.sizes or _sizes(array, parameters))
    prefix = tuple(map(variable, scope))

    def moved(cell: Load) -> Load:
        return Load(private, (*prefix, *cell.subscripts))

    at = next(c for c in cursors(nest.tree) if isinstance(c.node, Loop) and c.node.index == scope[-1])
    body = redirected(at.loop.body, array, moved)
    for writer in {(w.domain, w.action.writes[0]): w for w in reversed(writers)}.values():
        (cell,) = writer.action.writes
        copy = Body(None, writer.indices, simplified(writer.domain + last), Assign((), cell, moved(cell)), writer.span)
        body += nested([Loop(name, ()) for name in writer.indices[len(scope) :]], (Statement.of(copy),))
    shapes = {**nest.shapes, private: nest.shapes[array]}
    return replace(nest, tree=at.replaced_by((at.loop.around(body),)), parameters=parameters, shapes=shapes)


def _last_iteration(scope: Sequence[str], writers: Sequence[Body]) -> Constraints | None:
    """The test for the last iteration of `scope`, if that one writes every cell that any does."""
    ranges = set()
    for body in writers:
        own = tuple(c for c in body.domain if c.mentions(scope))
        is_separable = all(sum(name in body.indices for name in c.names) == 1 for c in own)
        if body.action.predicates or body.action.is_opaque or not body.action.writes[0].is_affine or not is_separable:
            return None
        ranges.add(own)
    own, *others = ranges
    tops = [[c for c in own if c.coefficient(name) < 0] for name in scope]
    if others or any(len(top) != 1 or top[0].coefficient(name) != -1 for name, top in zip(scope, tops, strict=True)):
        return None
    return tuple(-top for (top,) in tops)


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
