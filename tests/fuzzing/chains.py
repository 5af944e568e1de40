"""Random chains of transformations, of which only the judge knows whether they are legal."""

from dataclasses import replace

from looptree.loops.legality import Refusal
from looptree.loops.steps import grouping, marks, reorder, tiling
from looptree.loops.steps.materialize import materialize
from looptree.loops.tree.affine import constant, variable
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import PLAIN, Loop, perfect_nest


def _reshape(at, rng):
    loop, outer = at.node, [around.index for around in at.loops]
    following = (at.parent.children if at.parent else [c for c in cursors(at.roots) if not c.parent])[at.position + 1 :]
    split = rng.randrange(len(loop.statements)) + 1
    match rng.randrange(11):
        case 0 | 1 | 2:
            return reorder.interchange(loop), 1
        case 3 | 4 | 5:
            return grouping.distribute(loop, [loop.statements[:split], loop.statements[split:]]), 1
        case 6 if outer:
            return (reorder.skew(loop, rng.choice(outer), rng.choice([1, 2, -1])),), 1
        case 7:
            return (reorder.reverse(loop),), 1
        case 8 if following and isinstance(following[0].node, Loop):
            fused = grouping.fuse(loop, following[0].node, [rng.randrange(3)])
            return fused if isinstance(fused, Refusal) else (fused,), 2
        case 9:
            return grouping.peel(loop, rng.choice([1, 2, -1])), 1
    return grouping.split(loop, [variable(rng.choice(outer)) if outer else constant(4)]), 1


def _mark(at, rng):
    loop = at.node
    match rng.randrange(12):
        case 0:
            return (marks.screened(loop, rng.choice([4, 16])),), 1
        case 1 | 2 if not loop.tile:
            sizes = [(inner.index, rng.choice([2, 4, 8, 16])) for inner in perfect_nest(loop)[: rng.randrange(1, 4)]]
            return tiling.tile((loop,), sizes), 1
        case 3 | 4 | 5:
            return (marks.unroll_and_jam(loop, rng.choice([2, 3, 4])),), 1
        case 6:
            return (marks.parallelize(loop),), 1
        case 7:
            return tiling.wavefront(loop, 1), 1
    options = {"aligned": rng.random() < 0.2, "reorders": marks.has_reductions(loop) or rng.random() < 0.2}
    return (marks.vectorize(loop, rng.choice([2, 4, 4, 8, 16]), **options),), 1


def _copy(at, rng):
    inner = rng.choice([c for c in cursors((at.node,)) if not c.children])
    exprs = [expr for expr in inner.node.unstored.evaluated if expr.reads]
    if not exprs:
        return Refusal("nothing is read"), 1
    expr = rng.choice(exprs)
    loops = [Loop(loop.index, (), loop.marks) for loop in inner.loops if loop.index in expr.names]
    rng.shuffle(loops)
    layout = [loop.index for loop in sorted(loops, key=lambda loop: loop.marks.lanes)]
    panel = max((loop.marks.lanes for loop in loops), default=1) * rng.randrange(2)
    filling = [replace(loop, marks=rng.choice([PLAIN, replace(loop.marks, grain=0)])) for loop in loops]
    return materialize((at.node,), expr, layout, filling, panel * (panel > 1), at.loops), 1


def _step(tree, step, rng):
    if not (loops := [cursor for cursor in cursors(tree) if isinstance(cursor.node, Loop)]):
        return tree
    at = rng.choice(loops)
    nodes, count = step(at, rng)
    return tree if isinstance(nodes, Refusal) else at.replaced_by(nodes, count)


def random_chain(tree, rng, accepts):
    """Piles up the steps that `accepts` lets through. Some go in pairs, as the first may be illegal alone."""
    for step in [_reshape] * rng.randrange(5) + [_mark] * rng.randrange(3, 9) + [_copy] * rng.choice([0, 0, 1, 2]):
        candidate = _step(tree, step, rng)
        if step is not _copy and rng.random() < 0.25:
            candidate = _step(candidate, step, rng)
        if candidate != tree and accepts(candidate):
            tree = candidate
    return tree
