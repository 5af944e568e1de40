"""Emits the tree's affine values and expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from looptree.dialects import arith
from looptree.ir import Value, index
from looptree.loops.codegen.checks import LaneOps
from looptree.loops.codegen.group import Group
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Load, Outer, postorder
from looptree.loops.tree.lockstep import Copy, shifted
from looptree.loops.tree.neighbours import likely_neighbours
from looptree.loops.tree.runs import is_likely_contiguous, is_likely_shared_quotient

Read = Callable[[Load, Mapping[Expr, Value], Load | None], Value]
"""Takes a cell, the values so far, and a cell that will be read too and probably follows it."""


class Values(LaneOps):
    def first_lane(self, affine: Affine, indices: Mapping[str, Value]) -> Value:
        # Outer names first, so that the partial sums can leave the inner loops.
        order = list(indices)
        total: Value | None = None
        for name, factor in sorted(affine.terms, key=lambda term: order.index(term[0])):
            term = self.times(indices[name], factor)
            total = term if total is None else self.add(total, term)
        return self.constant(affine.constant) if total is None else self.add(total, affine.constant)

    def affine(self, affine: Affine, group: Group, copy: Copy = ()) -> Value:
        first = self.first_lane(shifted(affine, copy), group.indices)
        step = affine.coefficient(group.vector)
        return self.add(first, self.lane_numbers(step * lane for lane in range(group.lanes))) if step else first

    def holds(self, constraints: Constraints, group: Group, copy: Copy = ()) -> Value:
        return self.all_of(self.compare("sge", self.affine(c, group, copy), self.constant(0)) for c in constraints)

    def limit(self, constraint: Affine, name: str, group: Group, copy: Copy) -> Value:
        """The first value of `name` that a lower bound admits, or that an upper bound does not."""
        factor, rest = constraint.coefficient(name), constraint.without(name)
        numerator = -rest + (factor - 1) if factor > 0 else rest - factor
        return self.floor_divide(self.affine(numerator, group, copy), abs(factor))

    def evaluate(
        self, roots: Iterable[Expr], group: Group, copy: Copy = (), read: Read | None = None
    ) -> dict[Expr, Value]:
        done: dict[Expr, Value] = {}
        exprs = postorder(roots)
        pairs = likely_neighbours(exprs, group.vector) if group.lanes else {}
        if pairs:
            exprs = postorder([*(x for pair in pairs.items() for cell in pair for x in cell.operands), *pairs, *exprs])
        for expr in exprs:
            if group.lanes and is_likely_shared_quotient(expr, group.vector):
                done[expr] = self.shared_quotient(done[expr.operands[0]], done[expr.operands[1]], group)
            elif isinstance(expr, Apply):
                done[expr] = self.apply(
                    expr.kind, [done[x] for x in expr.arguments], expr.result, expr.attributes, group
                )
            elif isinstance(expr, Load):
                assert read is not None
                if group.lanes and is_likely_contiguous(expr, group.vector):
                    self.likely_runs.add(tuple(done[x] for x in expr.operands))
                following = pairs.get(expr)
                is_ready = following is not None and all(x in done for x in following.operands)
                done[expr] = read(expr, done, following if is_ready else None)
            elif isinstance(expr, Const):
                done[expr] = self.op(arith.Constant, (), expr.type, (("value", expr.attribute),))
            elif isinstance(expr, Index):
                value = self.affine(expr.affine, group, copy)
                done[expr] = value if expr.type is index else self.lanewise(arith.IndexCast, (value,), expr.type)
            else:
                assert isinstance(expr, Outer)
                done[expr] = expr.value
        return done
