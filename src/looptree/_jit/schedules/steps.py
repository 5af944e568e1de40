"""Applies the steps of a schedule. Each checks only shape; the judge sees the finished chain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from looptree._jit.schedules.format import Line, unknown
from looptree.diagnostics import error
from looptree.loops.legality import Refusal
from looptree.loops.search.arrangements import register_lanes
from looptree.loops.steps import grouping, marks, reorder, tiling
from looptree.loops.steps.materialize import materialize
from looptree.loops.tree.affine import constant
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.nodes import Forest, Loop, Statement, perfect_nest, statements_of, walk
from looptree.target import Target

MOST_COPIES = 64
MOST_LANES = 64
_MOST_DEPTH = 24
_MOST_STATEMENTS = 8  # For each one of the program.
_LARGEST_NUMBER = 1 << 20
_MARKING = ("unroll", "vectorize", "parallelize", "pack")


def loop_names(forest: Forest) -> list[str]:
    return list(dict.fromkeys(node.index for node in walk(forest) if isinstance(node, Loop)))


def size_problem(forest: Forest, original: Forest) -> str | None:
    """What would make the code, or the time to compile it, explode."""
    if len(statements_of(forest)) > _MOST_STATEMENTS * len(statements_of(original)) + 64:
        return "the statements would be copied too often"
    for cursor in cursors(forest):
        if isinstance(cursor.node, Statement):
            copies = 1
            for loop in cursor.loops:
                copies *= loop.marks.jam
            if copies > MOST_COPIES:
                return f"a statement would be unrolled {copies} times, and {MOST_COPIES} is the most"
            if len(cursor.loops) > _MOST_DEPTH:
                return f"the loops would be more than {_MOST_DEPTH} deep"
    return None


def apply_step(forest: Forest, line: Line, target: Target) -> Forest:
    """The step is applied to every loop of its name where it fits. It must fit one."""
    known = loop_names(forest)
    for token in [token for token in line.tokens[1:] if token.shape == "a"][line.word == "pack" :]:
        if token.value not in known:
            raise unknown("loop", token, known)
    outcome = _operand_problem(forest, line) or _apply(forest, line, target)
    if isinstance(outcome, Refusal):
        raise error(f"cannot {line.text}: {outcome.reason}", line.span, help=next(iter(outcome.notes), None))
    return outcome


def _operand_problem(forest: Forest, line: Line) -> Refusal | None:
    word, numbers = line.word, line.numbers
    if word not in _MARKING and any(statement.storage for statement in statements_of(forest)):
        return Refusal("loops cannot change once an array is packed", notes=("move `pack` to the end",))
    if word not in ("fuse", "pack") and len(set(line.names)) < len(line.names):
        return Refusal("a loop is named twice", notes=("name each loop once",))
    least = 1 if word in ("tile", "unroll") else -_LARGEST_NUMBER
    if any(not least <= number <= _LARGEST_NUMBER for number in numbers) or (word == "peel" and not numbers[0]):
        return Refusal("a number is out of range", notes=(f"use one from 1 to {_LARGEST_NUMBER}",))
    if word == "vectorize" and numbers and (numbers[0].bit_count() != 1 or numbers[0] > MOST_LANES):
        return Refusal("that is not a number of lanes", notes=(f"use a power of two up to {MOST_LANES}",))
    return None


def _apply(forest: Forest, line: Line, target: Target) -> Forest | Refusal:
    names, numbers = line.names, line.numbers
    each = partial(_at_each, forest, names[:1])
    match line.word:
        case "interchange":
            return _at_each(forest, names, lambda loop, _: _reordered(loop, names, swap=True))
        case "reorder":
            return _at_each(forest, names, lambda loop, _: _reordered(loop, names, swap=False))
        case "tile":
            return _at_each(forest, names, partial(_tiled, list(zip(names, numbers, strict=True))))
        case "unroll":
            return each(lambda loop, _: (marks.unroll_and_jam(loop, numbers[0]),))
        case "vectorize":
            return each(lambda loop, _: (_vectorized(loop, numbers, target),))
        case "parallelize":
            return each(lambda loop, _: (marks.parallelize(loop),))
        case "distribute":
            return each(lambda loop, _: tuple(loop.around((child,)) for child in loop.body))
        case "fuse":
            return _fused(forest, names[0], names[1], numbers or [0])
        case "skew":
            return each(lambda loop, around: _skewed(loop, around, names[1], (numbers or [1])[0]))
        case "shift":
            return each(lambda loop, _: _untiled(loop) or (reorder.shift(loop, constant(numbers[0])),))
        case "reverse":
            return each(lambda loop, _: _untiled(loop) or (reorder.reverse(loop),))
        case "peel":
            return each(lambda loop, _: grouping.peel(loop, numbers[0]))
        case "wavefront":
            return each(lambda loop, _: tiling.wavefront(loop, 1))
    return _at_each(forest, names[1:], partial(_packed, names[0]))


def _at_each(
    forest: Forest, names: Sequence[str], change: Callable[[Loop, tuple[Loop, ...]], Forest | Refusal]
) -> Forest | Refusal:
    """Change each outermost loop that has one of the names. `change` also gets the loops around it."""
    outcomes: list[Forest | Refusal] = []

    def visit(nodes: Forest, around: tuple[Loop, ...]) -> Forest:
        changed: Forest = ()
        for node in nodes:
            if isinstance(node, Loop) and node.index in names:
                outcomes.append(outcome := change(node, around))
                changed += (node,) if isinstance(outcome, Refusal) else outcome
            else:
                inside = (*around, node) if isinstance(node, Loop) else around
                changed += (node.map_forests(partial(visit, around=inside)),)
        return changed

    result = visit(forest, ())
    return outcomes[0] if all(isinstance(outcome, Refusal) for outcome in outcomes) else result


def _band(loop: Loop, names: Sequence[str]) -> list[Loop] | Refusal:
    """The perfectly nested loops from this one to the last that is named."""
    band = perfect_nest(loop)
    order = [member.index for member in band]
    if all(name in order for name in names):
        return band[: max(map(order.index, names)) + 1]
    is_inside = set(names) <= set(loop_names((loop,)))
    remedy = f"`distribute {order[-1]}` first" if is_inside else "name loops that lie inside one another"
    return Refusal("the loops are not perfectly nested", notes=(remedy,))


def _reordered(loop: Loop, names: Sequence[str], *, swap: bool) -> Forest | Refusal:
    if isinstance(band := _band(loop, names), Refusal):
        return band
    order = [member.index for member in band]
    wanted = iter(sorted(names, key=order.index, reverse=True) if swap else names)
    return reorder.permute(loop, [next(wanted) if name in names else name for name in order])


def _tiled(sizes: list[tuple[str, int]], loop: Loop, around: tuple[Loop, ...]) -> Forest | Refusal:
    if isinstance(band := _band(loop, [name for name, _ in sizes]), Refusal):
        return band
    if any(member.tile and member.index in dict(sizes) for member in band):
        return Refusal("that is a loop over tiles", notes=("for another level, tile the original loop again",))
    if any(outer.tile in sizes for outer in around):
        return Refusal("it already has tiles of that size", notes=("give the inner level a smaller size",))
    return tiling.tile((loop,), sizes)


def _untiled(loop: Loop) -> Refusal | None:
    return Refusal("that is a loop over tiles", notes=("do this before `tile`",)) if loop.tile else None


def _vectorized(loop: Loop, lanes: list[int], target: Target) -> Loop:
    width = lanes[0] if lanes else register_lanes(loop.statements, target.vector_bytes)
    return marks.vectorize(loop, width, reorders=marks.has_reductions(loop))


def _skewed(loop: Loop, around: tuple[Loop, ...], outer: str, factor: int) -> Forest | Refusal:
    if all(other.index != outer for other in around):
        return Refusal(f"`{outer}` is not around `{loop.index}`", notes=("name the inner loop first",))
    return _untiled(loop) or (reorder.skew(loop, outer, factor),)


def _fused(forest: Forest, first: str, second: str, shifts: list[int]) -> Forest | Refusal:
    def follower(cursor: Cursor) -> Loop | None:
        siblings = cursor.parent.node.children if cursor.parent else forest
        node = next(iter(siblings[cursor.position + 1 :]), None)
        return node if isinstance(node, Loop) and node.index == second else None

    for cursor in cursors(forest):
        if isinstance(loop := cursor.node, Loop) and loop.index == first and (other := follower(cursor)):
            fused = _untiled(loop) or _untiled(other) or grouping.fuse(loop, other, shifts)
            return fused if isinstance(fused, Refusal) else cursor.replaced_by((fused,), 2)
    return Refusal(f"`{second}` does not come right after `{first}`", notes=("fuse the loops around them first",))


def _packed(array: str, loop: Loop, around: tuple[Loop, ...]) -> Forest | Refusal:
    readers = {
        cell: cursor
        for cursor in cursors((loop,))
        if isinstance(node := cursor.node, Statement) and node.body.number is not None
        for cell in node.action.reads
        if cell.array.name == array and cell.is_affine and cell not in node.action.writes
    }
    forest: Forest = (loop,)
    for cell, reader in readers.items():
        loops = sorted((inner for inner in reader.loops if inner.index in cell.names), key=lambda x: x.marks.lanes)
        layout = [inner.index for inner in loops]
        result = materialize(forest, cell, layout, [Loop(name, ()) for name in layout], around=around)
        if isinstance(result, Refusal):
            return result
        forest = result
    remedy = "name an array that the loop reads with affine subscripts and does not update"
    return forest if readers else Refusal(f"`{loop.index}` has no read of `{array}` to pack", notes=(remedy,))
