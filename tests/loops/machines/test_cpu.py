"""Each term of the cost model, alone."""

from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from nests import applied, nest_of

from looptree import loops
from looptree.dialects import arith, scf
from looptree.loops import CostModel, Interchange, Parallelize, Tile, Unroll, Vectorize, variable
from looptree.loops.machines.cpu.core import share_with_new_extreme
from looptree.loops.machines.cpu.extents import Level
from looptree.loops.machines.cpu.latency import carried_chain
from looptree.loops.machines.cpu.ports import Demand
from looptree.loops.machines.cpu.trips import remainder, steps
from looptree.loops.machines.cpu.work import count_work
from looptree.loops.machines.cpu.worth import why_not_better
from looptree.loops.steps import Move
from looptree.loops.tree.nodes import Marks
from looptree.target import Costs, named

AVX2 = named("avx2")
UP_TO_N = (variable("i"), variable("n") - variable("i") - 1)


def with_costs(**changes):
    return replace(AVX2, costs=replace(AVX2.costs, **changes))


def test_the_busiest_port_bounds_an_iteration():
    demand = Demand(with_costs(tightest_bound=1, issue_bound=0))
    demand.operation(arith.MulF, 8, 4, 6)
    demand.operation(arith.AddF, 8, 4, 1)
    assert demand.cycles() == 6 / AVX2.multiply_ports
    demand.operation(arith.DivF, 8, 8, 1)  # Two registers.
    assert demand.cycles() == 2 * AVX2.divide_cycles


def test_a_vector_divide_that_the_machine_lacks_goes_lane_by_lane():
    demand = Demand(replace(AVX2, has_vector_divide=False))
    demand.operation(arith.DivF, 8, 4, 1)
    assert (demand.divides, demand.serial) == (4, 4 * AVX2.costs.lane_transfer)


def test_remainders():
    assert remainder(Level("i", 11, Marks(lanes=4), 0), UP_TO_N) == 3
    assert remainder(Level("i", 1001, Marks(lanes=4), 0), UP_TO_N) == 1.5
    assert remainder(Level("i", 128, Marks(lanes=4), -128), UP_TO_N) < 0.5
    assert steps(Level("i", 12, Marks(jam=4), 0), UP_TO_N, AVX2) == 3


def test_new_extremes_get_rare():
    assert share_with_new_extreme(16, 16) == 1 and share_with_new_extreme(10**6, 16) < 0.001


def recurrence(A, B):
    for i in range(len(A)):
        for j in range(1, A.shape[1]):
            A[i, j] = A[i, j - 1] * B[i, j] + B[i, j]


def scale(A, B):
    for i in range(len(A)):
        for j in range(A.shape[1]):
            if B[i, j] > 0:
                A[i, j] = B[i, j] * 2


def nest_and_model(kernel, target=AVX2):
    nest = nest_of(kernel, *np.empty((2, 2000, 2000)))
    return nest, CostModel(nest._nest, target)


def actions_of(kernel):
    return [statement.action for statement in nest_and_model(kernel)[0].tree[0].statements]


def test_what_statements_share_is_counted_once():
    work = count_work(actions_of(recurrence), AVX2)
    assert sorted(access.writes for access in work.accesses) == [False, False, True]
    operations = count_work(actions_of(scale), AVX2).operations
    assert [count for operation, count in operations.items() if operation.kind is scf.If] == [1]


def test_only_a_carried_value_makes_a_chain():
    assert carried_chain(actions_of(recurrence), "j", AVX2) == AVX2.multiply_latency + AVX2.add_latency
    assert carried_chain(actions_of(recurrence), "i", AVX2) == 0


def test_jamming_hides_latency_until_registers_run_out():
    nest, model = nest_and_model(recurrence)
    assert model(applied(nest, Unroll("i", 4))).core < 0.5 * model(nest.tree).core
    crowded = applied(nest, Vectorize("i", 64))
    assert CostModel(nest._nest, with_costs(spill_wait=50))(crowded).core > model(crowded).core
    assert CostModel(nest._nest, with_costs(spill_wait=50))(nest.tree) == model(nest.tree)


def test_columns_wait_for_memory_and_tiles_help():
    nest, model = nest_and_model(scale)
    columns = applied(nest, Interchange("i", "j"))
    tiles = applied(nest, Interchange("i", "j"), Tile((("j", 32), ("i", 32))))
    assert model(nest.tree).memory < model(tiles).memory < model(columns).memory


def test_threads_pay_for_each_launch():
    nest, model = nest_and_model(scale)
    serial, outer, inner = (
        model.elapsed(applied(nest, *x), (), 2) for x in ([], [Parallelize("i")], [Parallelize("j")])
    )
    assert outer == pytest.approx(serial / 2 + AVX2.costs.launch) and inner > outer + 1000 * AVX2.costs.launch


def test_a_step_must_earn_its_place_and_a_tile_more():
    nest, model = nest_and_model(scale)
    cost = model(nest.tree)
    ranks = [model.rank(cost, moves) for moves in ([], [Move(Unroll("i", 2))], [Move(Tile((("i", 8),)))])]
    assert ranks == sorted(set(ranks))


def test_what_another_compiler_does_as_well_is_left_to_it():
    nest, _ = nest_and_model(scale)

    def reason(step, gain):
        tree = applied(nest, step)
        return why_not_better(tree, [Move(step)], 1e6 / gain, 1e6, AVX2, has_foldable_table=False, vectorizes=True)

    assert "innermost" in reason(Vectorize("j"), 4) and "no legal" in reason(Vectorize("i"), 1.1)
    assert reason(Vectorize("i"), 4) is None


def test_every_constant_is_used():
    source = "".join(path.read_text() for path in Path(loops.__file__).parents[1].rglob("*.py"))
    assert [field.name for field in fields(Costs) if f"costs.{field.name}" not in source] == []
