"""Emits an opaque statement for one iteration: a copy of its op."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from looptree.dialects import memref
from looptree.ir import Op, Rewriter, Value
from looptree.loops.codegen.buffers import Subscript
from looptree.loops.codegen.group import Group
from looptree.loops.codegen.memory import Memory
from looptree.loops.tree.actions import Opaque
from looptree.loops.tree.affine import Affine
from looptree.loops.tree.expressions import Load
from looptree.loops.tree.lockstep import Copy, shifted


def subscripts_of(cell: Load, indices: Sequence[Subscript], copy: Copy) -> list[Subscript]:
    """Those of a cell that an opaque statement touches. `indices` stand in where the tree does not know them."""
    given = [None] * (len(cell.subscripts) - len(indices)) + list(indices)
    found = [shifted(s, copy) if isinstance(s, Affine) else x for s, x in zip(cell.subscripts, given, strict=True)]
    return [subscript for subscript in found if subscript is not None]


def emit_clone(memory: Memory, action: Opaque, known: Mapping[Value, Value], group: Group, copy: Copy) -> Op:
    """`known` has our values for those that the statement is handed."""
    rewriter, values, cells = Rewriter(), memory.values, dict(action.touched)
    clone = values.b.add(action.op.clone(dict(known)))
    for old, new in list(zip(action.op.walk(), clone.walk(), strict=True)):
        if old.results and old.results[0] in known:
            rewriter.replace(new, [known[old.result]])
        elif old in action.proved:
            rewriter.replace(new, new.operands[:1])
        elif old in cells and cells[old].array.memref is None:
            assert isinstance(new, memref.Load | memref.Store)
            with values.b.at(new), values.scope():
                subscripts = subscripts_of(cells[old], new.indices, copy)
                base, placed = memory.buffers.locate(cells[old].array, subscripts, group, copy)
                indices = [values.affine(s, group) if isinstance(s, Affine) else s for s in placed]
            rewriter.set_operands(new, [*new.operands[: isinstance(new, memref.Store)], base, *indices])
    return clone
