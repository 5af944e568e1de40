"""Keeps an accumulator in the cell that finally receives it."""

from __future__ import annotations

from looptree.ir.records import replace
from looptree.loops.normalization.redirecting import redirected, users_of
from looptree.loops.tree.expressions import Array
from looptree.loops.tree.nodes import Nest


def accumulators(nest: Nest) -> list[Array]:
    """The scalars that an inner loop updates."""
    writes = ((body, cell) for body in nest.bodies for cell in body.action.writes if cell not in nest.results)
    scalars = ((body, cell.array) for body, cell in writes if cell.array.memref is None and not cell.array.sizes)
    return list(dict.fromkeys(array for body, array in scalars if len(body.indices) > array.private))


def in_final_cell(nest: Nest, scalar: Array) -> Nest | None:
    """acc = C[i]; for k: acc += x; C[i] = acc  ->  for k: C[i] += x"""
    users = users_of(nest.tree, scalar)
    # A cell that is written only sometimes could not go back into a register.
    if not users or any(body.action.predicates or body.action.is_opaque for body in users):
        return None
    (home,) = users[-1].action.writes
    if not home.array.memref and not home.array.sizes:
        return None
    return replace(nest, tree=redirected(nest.tree, scalar, lambda _: home))
