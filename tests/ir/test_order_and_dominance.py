"""Order and dominance against brute force, after every edit."""

import itertools
import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from looptree.ir import Block, Op, Region, Rewriter, i32
from looptree.ir.dominance import (
    common_dominator,
    dominance_work,
    dominates,
    immediate_dominator,
    immediate_post_dominator,
    is_reachable,
    post_dominates,
)

rewriter = Rewriter()


class Plain(Op):
    name = "test.plain"


def reach(starts, following, without):
    seen = [block for block in starts if block is not without]
    for block in seen:
        seen += {other for other in following(block) if other is not without and other not in seen}
    return set(seen)


def brute_force(region, backwards):
    """For each block, the blocks that are cut off without it."""
    if backwards:
        sources = {block: block.predecessors for block in region.blocks}
        starts, following = [block for block in region.blocks if not block.successors], sources.get
    else:
        starts, following = region.blocks[:1], lambda block: block.successors
    return {block: set(region.blocks) - reach(starts, following, block) for block in [*region.blocks, None]}


def check_blocks(region):
    for backwards, ask, nearest in (
        (False, dominates, immediate_dominator),
        (True, post_dominates, immediate_post_dominator),
    ):
        cut_off = brute_force(region, backwards)
        for b in region.blocks:
            above = [a for a in region.blocks if b in cut_off[a]]
            assert [a for a in region.blocks if ask(a, b)] == above
            above = [] if b in cut_off[None] else [a for a in above if a is not b]
            assert nearest(b) is min(above, key=lambda a: len(cut_off[a]), default=None)
            assert backwards or is_reachable(b) == (b not in cut_off[None])


def graph(successors):
    region = Region(Block() for _ in successors)
    for block, targets in zip(region.blocks, successors, strict=True):
        rewriter.insert(Plain(successors=[region.blocks[target] for target in targets]), at_end=block)
    return region


picks = st.integers(0, 1000)


class Edits(RuleBasedStateMachine):
    """Edits a tree of regions at random. The IR need not be valid in between."""

    def __init__(self):
        super().__init__()
        self.root = Plain(regions=[graph([[1, 2], [2, 3], [1, 3], []])])

    def ops(self):
        return list(self.root.walk())[1:]

    def regions(self):
        return [region for op in self.root.walk() for region in op.regions]

    def block(self, pick):
        blocks = [block for region in self.regions() for block in region.blocks]
        return blocks[pick % len(blocks)]

    def op(self, pick):
        ops = self.ops() or [rewriter.insert(Plain(), at_end=self.block(0))]
        return ops[pick % len(ops)]

    def drop_foreign_edges(self):
        for op in self.ops():
            rewriter.set_successors(op, [block for block in op.successors if block.parent is op.parent.parent])

    @rule(at=picks, side=st.sampled_from(["before", "after"]), nested=st.booleans())
    def insert(self, at, side, nested):
        regions = [graph([[1], [0, 2], []])] if nested and len(self.regions()) < 3 else []
        rewriter.insert(Plain((), [i32], regions=regions), **{side: self.op(at)})

    @rule(at=picks, to=st.lists(picks, max_size=3), in_place=st.booleans())
    def branch(self, at, to, in_place):
        block = self.block(at)
        successors = [block.parent.blocks[target % len(block.parent.blocks)] for target in to]
        if in_place and block.last:
            rewriter.set_successors(block.last, successors)
        else:
            rewriter.insert(Plain(successors=successors), at_end=block)

    @rule(at=picks)
    def erase(self, at):
        rewriter.erase(self.op(at))

    @rule(at=picks, length=st.integers(0, 3), to=picks)
    def move(self, at, length, to):
        first, anchor = self.op(at), self.op(to)
        ops = first.parent.ops
        ops = ops[ops.index(first) :][: length + 1]
        if anchor.ancestor_in(first.parent) in ops:
            with pytest.raises(ValueError, match="themselves"):
                rewriter.splice(ops[0], ops[-1], after=anchor)
            return
        rewriter.splice(ops[0], ops[-1], after=anchor)
        following = anchor.parent.ops
        assert following[following.index(anchor) + 1 :][: len(ops)] == ops
        if any(block.parent is not anchor.parent.parent for op in ops for block in op.successors):
            self.drop_foreign_edges()

    @rule(at=picks, connect=st.booleans())
    def split(self, at, connect):
        op = self.op(at)
        block, rest = op.parent, rewriter.split_before(op)
        rewriter.add_argument(rest, i32)
        if connect:
            rewriter.insert(Plain(successors=[rest]), at_end=block)

    @rule(at=picks, to=picks, how=st.sampled_from(["merge", "erase", "before", "after"]))
    def rearrange_blocks(self, at, to, how):
        block = self.block(at)
        other = block.parent.blocks[to % len(block.parent.blocks)]
        if other is block:
            return
        if how == "merge":
            rewriter.merge_blocks(block, other, block.arguments)
            self.drop_foreign_edges()
        elif how == "erase":
            rewriter.erase_block(block)
            self.drop_foreign_edges()
        else:
            rewriter.insert_block(block, **{how: other})

    @invariant()
    def agrees_with_brute_force(self):
        for region in self.regions():
            check_blocks(region)
            forward, backward = brute_force(region, False), brute_force(region, True)
            own = [op for block in region.blocks for op in block.ops]
            holders = {inner: op for op in own for inner in op.walk()}
            for a, b in itertools.product(own, self.ops()):
                holder = holders.get(b)
                if holder is None:
                    before = after = False
                elif holder.parent is a.parent:
                    distance = a.parent.ops.index(holder) - a.parent.ops.index(a)
                    assert a.is_before(holder) == (distance > 0)
                    before, after = distance >= 0, distance <= 0
                else:
                    before, after = holder.parent in forward[a.parent], holder.parent in backward[a.parent]
                assert (dominates(a, b), post_dominates(a, b)) == (before, after)
                for result in a.results:
                    assert dominates(result, b) == (before and holder is not a)
                for argument in a.parent.arguments:
                    assert dominates(argument, b) == (holder is not None and holder.parent in forward[a.parent])


TestEdits = Edits.TestCase
TestEdits.settings = settings(max_examples=40, stateful_step_count=30, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize("seed", range(30))
def test_edge_edits_on_larger_graphs(seed):
    rng, size = random.Random(seed), 18
    spread = rng.choice([2, 4, size])

    def targets(source):
        near = [min(size - 1, max(0, source + rng.randint(-spread, spread))) for _ in range(rng.choice([0, 1, 1, 2]))]
        return [source + 1] * (source + 1 < size and rng.random() < 0.9) + near

    region = graph([targets(source) for source in range(size)])
    for _ in range(30):
        check_blocks(region)
        for source in rng.sample(range(size), rng.choice([1, 1, 1, 3])):
            rewriter.set_successors(region.blocks[source].last, [region.blocks[t] for t in targets(source)])


@pytest.mark.parametrize("seed", range(12))
def test_edge_edits_where_the_tree_is_flat(seed):
    rng, size = random.Random(seed), 24

    def targets(source):
        ahead = [min(size - 1, source + step) for step in (1, 2, 3, 5) if rng.random() < 0.7]
        return ahead + [rng.choice([0, source, rng.randint(0, source)])] * (rng.random() < 0.02 * (seed % 4))

    region = graph([targets(source) for source in range(size - 1)] + [[]])
    for _ in range(30):
        check_blocks(region)
        source = rng.randrange(size - 1)
        rewriter.set_successors(region.blocks[source].last, [region.blocks[t] for t in targets(source)])


def test_an_edit_to_a_ladder_stays_local():
    blocks = graph([[n + 1, n + 2] for n in range(2000)] + [[2001], []]).blocks
    assert immediate_dominator(blocks[1002]) is blocks[0]
    start = dominance_work()
    rewriter.set_successors(blocks[1000].last, [blocks[1001], blocks[1003]])
    assert immediate_dominator(blocks[1002]) is blocks[1001]
    assert dominance_work().blocks_visited - start.blocks_visited < 20


def diamonds(count):
    shapes = [[[n + 1, n + 2], [n + 3], [n + 3]] for n in range(0, 3 * count, 3)]
    return graph([*itertools.chain.from_iterable(shapes), []])


def test_a_local_edit_visits_few_blocks_even_if_it_moves_half_the_tree():
    blocks = diamonds(2000).blocks
    arm, join, next_join = blocks[3001], blocks[3003], blocks[3006]
    assert dominates(join, blocks[-1]) and post_dominates(join, blocks[0])
    start = dominance_work()
    for target in (next_join, join) * 5:
        rewriter.set_successors(arm.last, [target])
        assert dominates(join, blocks[-1]) == post_dominates(join, blocks[0]) == (target is join)
    assert dominance_work().builds == start.builds
    assert dominance_work().blocks_visited - start.blocks_visited < 400


def test_op_edits_and_a_like_terminator_cost_no_work():
    blocks = diamonds(10).blocks
    assert common_dominator(blocks[4], blocks[5]) is blocks[3]
    start = dominance_work()
    added = rewriter.insert(Plain(), before=blocks[3].last)
    rewriter.insert(blocks[3].last.clone(), at_end=blocks[3])
    rewriter.erase(added.next)
    assert dominates(added, blocks[-1].last)
    assert dominance_work() == start


def test_many_edits_at_once_fall_back_on_one_rebuild():
    region = graph([[n + 1, n + 2] for n in range(400)] + [[401], []])
    assert not dominates(region.blocks[1], region.blocks[-1])
    start = dominance_work()
    for block in region.blocks[-2::-1]:
        rewriter.set_successors(block.last, block.successors[:1])
    assert dominates(region.blocks[1], region.blocks[-1])
    assert dominance_work().blocks_visited - start.blocks_visited < 4 * len(region.blocks)


@pytest.mark.parametrize("pattern", ["same spot", "newest", "random"])
def test_labels_stay_ordered_and_few_are_rewritten(pattern):
    writes = itertools.count()

    class Counted(Plain):
        def __setattr__(self, name, value):
            if name == "_label":
                next(writes)
            super().__setattr__(name, value)

    rng, block = random.Random(0), Block()
    ops = [rewriter.insert(Counted(), at_end=block) for _ in range(2)][::-1]
    for _ in range(5000):
        anchor = {"same spot": ops[1], "newest": ops[-1], "random": rng.choice(ops)}[pattern]
        ops.append(rewriter.insert(Counted(), after=anchor))
    assert all(a.is_before(b) for a, b in itertools.pairwise(block.ops))
    assert next(writes) < 25 * len(ops)


def test_users_are_listed_once_however_many_there_are():
    value = Plain((), [i32]).result
    users = [Plain((value, value)) for _ in range(20)]
    while users:
        assert value.users == users
        rewriter.erase(users.pop(len(users) // 2))
    assert not value.is_used


def test_edits_that_would_corrupt_the_ir_are_refused():
    region = graph([[1], []])
    outer = Plain(regions=[region])
    with pytest.raises(ValueError, match="into itself"):
        rewriter.insert(outer, at_end=region.entry)
    rewriter.set_operands(region.blocks[1].last, [rewriter.add_argument(region.entry, i32)])
    with pytest.raises(ValueError, match="still used"):
        rewriter.erase_block(region.entry)
    with pytest.raises(ValueError, match="one block"):
        region.entry.last.is_before(region.blocks[1].last)
    assert len(region.blocks) == 2
