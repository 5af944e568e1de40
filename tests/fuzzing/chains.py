"""Random chains of steps, of which only the judge knows whether they are legal."""

from looptree import loops
from looptree.loops import Loop, Refusal, cursors, perfect_nest, variable
from looptree.loops.steps import Move
from looptree.loops.tree.affine import constant


def _reshape(at, rng):
    loop, name, outer = at.loop, at.loop.index, [around.index for around in at.loops]
    places = list(range(1, len(loop.statements) + 1))
    split, point = rng.choice(places), variable(rng.choice(outer)) if outer else constant(4)
    sizes = sorted(at.loop.statements[0].domain_names - {inner.node.index for inner in _loops((loop,))})
    match rng.randrange(14):
        case 13:
            return loops.Shift(name, rng.choice([-2, 1, 3]))
        case 0 | 1 | 2:
            return loops.Interchange(name, perfect_nest(loop)[-1].index)
        case 3 | 4 | 5:
            return loops.Distribute(name, tuple(tuple(group) for group in (places[:split], places[split:]) if group))
        case 6 if outer:
            return loops.Skew(name, rng.choice(outer), rng.choice([1, 2, -1]))
        case 7:
            return loops.Reverse(name)
        case 8 if at.following and isinstance(at.following[0], Loop):
            return loops.Fuse(name, at.following[0].index, rng.randrange(3))
        case 9:
            return loops.Peel(name, rng.choice([1, 2, -1]))
        case 10:
            return loops.Resequence(name, tuple(rng.sample(range(1, len(loop.body) + 1), len(loop.body))))
        case 11 if sizes:
            test = variable(rng.choice(sizes)) - rng.randrange(1, 9)
            return loops.Version(name, rng.choice([(test,), (test, -test)]))
    return loops.Split(name, (point,))


def _mark(at, rng):
    name = at.loop.index
    match rng.randrange(13):
        case 12:
            return loops.Race(name, rng.choice([1, 3, 8]), rng.choice([1, 1, 2]))
        case 0:
            return loops.Screen(name, rng.choice([4, 16]))
        case 1 | 2:
            band = perfect_nest(at.loop)[: rng.randrange(1, 4)]
            return loops.Tile(tuple((inner.index, rng.choice([2, 4, 8, 16])) for inner in band))
        case 3 | 4 | 5:
            return loops.Unroll(name, rng.choice([2, 3, 4]))
        case 6:
            return loops.Parallelize(name)
        case 7:
            return loops.Wavefront(name)
    return loops.Vectorize(name, rng.choice([2, 4, 4, 8, 16]), rng.random() < 0.2)


def _copy(at, rng):
    values = len({expr for statement in at.loop.statements for expr in statement.unstored.evaluated})
    arrays = sorted({cell.array.name for statement in at.loop.statements for cell in statement.unstored.reads})
    if (draw := rng.random()) < 0.3:
        return loops.Ahead(at.loop.index, rng.choice([1, 4, 8]))
    if draw < 0.6 and arrays:
        return loops.Pack(rng.choice(arrays), at.loop.index, rng.random() < 0.2)
    return loops.Precompute(at.loop.index, rng.randint(1, max(1, values)), rng.choice([1, 1, 4]), rng.random() < 0.2)


def _loops(tree):
    return [cursor for cursor in cursors(tree) if isinstance(cursor.node, Loop)]


def _step(nest, tree, kind, rng):
    if not (found := _loops(tree)):
        return tree, ()
    at = rng.choice(found)
    move = Move(kind(at, rng), at.positions)
    return (tree, ()) if isinstance(result := nest.apply(move, tree=tree), Refusal) else (result, (move,))


def reshaped(nest, rng, accepts):
    """By a few steps that mark nothing."""
    tree, chain = nest.tree, ()
    for _ in range(rng.randrange(4)):
        candidate, moves = _step(nest, tree, _reshape, rng)
        if candidate != tree and accepts(candidate):
            tree, chain = candidate, chain + moves
    return tree, chain


def _with_full_tiles(nest, rng, accepts):
    """Few nests have a triangle, so each place is tried."""
    size = rng.choice([2, 4])
    for at in _loops(nest.tree):
        band = perfect_nest(at.loop)
        tile = Move(loops.Tile(tuple((loop.index, size) for loop in band)), at.positions)
        for place in range(len(at.loop.statements)) if len(band) > 1 else ():
            chain = tile, Move(loops.Isolate(at.loop.index, place + 1), at.positions + (0,) * len(band))
            if not isinstance(tree := nest.apply(*chain), Refusal) and accepts(tree):
                return tree, chain
    return nest.tree, ()


def random_chain(nest, rng, accepts):
    """Piles up the steps that `accepts` lets through. Some go in pairs, as the first may be illegal alone."""
    tree, chain = _with_full_tiles(nest, rng, accepts) if rng.random() < 0.5 else (nest.tree, ())
    for kind in [_reshape] * rng.randrange(5) + [_mark] * rng.randrange(3, 9) + [_copy] * rng.choice([0, 0, 1, 2]):
        candidate, moves = _step(nest, tree, kind, rng)
        if kind is not _copy and rng.random() < 0.25:
            candidate, more = _step(nest, candidate, kind, rng)
            moves += more
        if candidate != tree and accepts(candidate):
            tree, chain = candidate, chain + moves
    return tree, chain
