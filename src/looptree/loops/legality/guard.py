"""The one run-time guard: all of a nest's assumptions, joined into a single condition."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import combinations

from looptree.dialects import arith, func, lt, memref
from looptree.ir import Block, Builder, Value, i1, index
from looptree.loops import poly
from looptree.loops.codegen import Values
from looptree.loops.codegen.group import Group
from looptree.loops.raising.integers import PARAMETER_LIMIT
from looptree.loops.tree.affine import Constraints
from looptree.loops.tree.nodes import Nest


def emit_guard(
    b: Builder, nest: Nest, also_read: Sequence[Value] = (), apart: Collection[Value] = ()
) -> tuple[Value, dict[str, Value]]:
    """Whether the tree may run in place of the original code, and the parameters' values.

    Each test counts only if those before it pass. The parameters are tested for size first, so the
    arithmetic of the later tests cannot overflow. `also_read` is memory that was read ahead of the nest,
    which therefore must not write it. The nest's assumptions already keep the memrefs in `apart` from overlapping.
    """
    values = Values(b)
    parameters: dict[str, Value] = {}
    group = Group(parameters)
    for name, expr in nest.parameters.items():
        parameters[name] = arith.resize(b, values.evaluate([expr], group)[expr], index)
    tests = [values.evaluate([condition], group)[condition] for condition in nest.assumptions.conditions]
    # The limit is a power of two, so one test of all the bits serves for every parameter.
    if biased := [values.op(arith.AddI, (value, values.constant(PARAMETER_LIMIT))) for value in parameters.values()]:
        bits = reduce(lambda *pair: values.op(arith.OrI, pair), biased[::-1])
        tests.append(values.compare("ult", bits, values.constant(2 * PARAMETER_LIMIT)))
    true = values.constant(1, i1)
    tests += [
        values.op(arith.XOrI, (values.holds(case, group), true)) for case in _necessary(nest.assumptions.excluded)
    ]

    written = dict.fromkeys(also_read, False)
    for body in nest.bodies:
        for cell, writes in body.action.accesses:
            if (array := cell.array.memref) is not None and array not in apart:
                written[array] = written.get(array, False) or writes
    tests += [b.value(lt.Injective, (a,), i1) for a, writes in written.items() if writes and memref.type_of(a).layout]
    for x, y in combinations(written, 2):
        if (written[x] or written[y]) and not _are_distinct(x, y):
            tests.append(b.value(lt.Disjoint, (x, y), i1))
    return values.all_of(tests), parameters


def _necessary(cases: tuple[Constraints, ...]) -> list[Constraints]:
    """Without the cases that another one plainly covers."""
    kept: list[Constraints] = []
    for case in sorted(cases, key=lambda case: (len(case), -sum(c.constant for c in case))):
        is_covered = any(
            all(any(c.terms == d.terms and d.constant <= c.constant for d in case) for c in other) for other in kept
        )
        if not is_covered and not poly.is_empty(case):
            kept.append(case)
    return kept


def _are_distinct(x: Value, y: Value) -> bool:
    """A new array overlaps no other new one, and no argument."""

    def is_new(value: Value) -> bool:
        return isinstance(value.owner, memref.Allocation)

    def is_argument(value: Value) -> bool:
        function = value.owner.parent_op if isinstance(value.owner, Block) else None
        return isinstance(function, func.Func) and function.body.entry is value.owner

    return (is_new(x) or is_new(y)) and all(is_new(value) or is_argument(value) for value in (x, y))
