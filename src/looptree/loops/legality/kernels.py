"""Checks that the marks for a GPU mean something. That mapped loops are parallel is checked with the order."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.loops.legality.pieces import Piece
from looptree.loops.legality.refusal import Refusal
from looptree.loops.tree.cursor import Cursor, cursors
from looptree.loops.tree.expressions import Array, Load, Outer
from looptree.loops.tree.kernels import (
    MOST_CELLS,
    MOST_STAGED_BYTES,
    MOST_THREADS,
    Band,
    band_of,
    combined_in,
    has_device_marks,
    is_harmless,
    is_mapped,
    runs_on_device,
    staging_of,
)
from looptree.loops.tree.nodes import PLAIN, Forest, If, Local, Loop, Marks, Statement, loops_of, walk
from looptree.loops.tree.printing import show_line

_MOST_PARAMETERS = 400  # Words. A kernel takes 4 KiB, and some go to its bounds.


def check_kernels(tree: Forest, pieces: Sequence[Piece]) -> Refusal | None:
    if not has_device_marks(tree):
        return None
    for piece in pieces:
        if problem := _statement_problem(piece):
            return Refusal(problem, (piece.statement.body,))
    for at in cursors(tree):
        if isinstance(at.node, Loop) and (problem := _loop_problem(at)):
            return Refusal(problem, tuple(statement.body for statement in at.node.statements))
    return None


def is_combined(array: Array, piece: Piece, depth: int) -> bool:
    """Whether a band starts at that depth, whose threads may all update the array."""
    loops = piece.loops
    if not is_mapped(loops[depth]) or (depth and _continues(loops[depth - 1], loops[depth])):
        return False
    return array in combined_in(loops[depth], band_of(loops[depth]).indices).arrays


def _continues(outer: Loop, inner: Loop) -> bool:
    return is_mapped(outer) and band_of(outer).loops[1:2] == (inner,)


def _statement_problem(piece: Piece) -> str | None:
    statement = piece.statement
    if statement.storage or any(isinstance(at.node, If) and at.node.is_race for at in piece.path):
        return "a nest with kernels can have no packed copy and no race"
    if any(loop.marks.is_on_device for loop in piece.loops) and not runs_on_device(statement.action):
        return f"`{show_line(statement)[:60]}` needs the host"
    return None


def _loop_problem(at: Cursor) -> str | None:
    loop, around = at.loop, [outer for outer in at.loops if outer.marks.is_on_device]
    marks, name = loop.marks, loop.index
    roles = (
        PLAIN,
        Marks(grain=1, threads=max(1, marks.threads), cells=marks.cells),
        Marks(grain=1, blocks=True),
        Marks(offloaded=True),
        Marks(staged=marks.staged),
    )
    if marks not in roles:
        return f"in a nest with kernels, `{name}` is either mapped, offloaded, staged or plain"
    if marks.staged:
        is_in_kernel = around and all(outer.marks.threads for outer in around)
        return None if is_in_kernel else f"`{name}` can be staged only in a kernel whose loops all have threads"
    if marks is PLAIN or (at.loops and _continues(at.loops[-1], loop)):
        return None
    if any(outer.marks.threads for outer in around):
        return f"the threads of `{name}` would need a barrier inside `{around[-1].index}`, whose threads are apart"
    if around and not marks.threads:
        return f"`{name}` is inside one block, so its iterations can go only to threads"
    if not around and _parameter_words(loop.statements) > _MOST_PARAMETERS:
        return f"the kernel of `{name}` would have too many parameters"
    return _band_problem(band_of(loop)) if marks.threads else None


def _parameter_words(statements: Sequence[Statement]) -> int:
    exprs = {x for s in statements for x in (*s.action.evaluated, *s.action.writes)}
    arrays = {x.array: len(x.subscripts) for x in exprs if isinstance(x, Load) and (x.array.memref or x.array.sizes)}
    return sum(2 + 2 * rank for rank in arrays.values()) + sum(isinstance(x, Outer) for x in exprs)


def _band_problem(band: Band) -> str | None:
    if band.threads > MOST_THREADS or band.threads.bit_count() != 1:
        return f"a block has a power of two of threads, up to {MOST_THREADS}, and not {band.threads}"
    if band.cells > MOST_CELLS:
        return f"a thread has at most {MOST_CELLS} cells, and not {band.cells}"
    return _staging_problem(band) if any(loop.marks.staged for loop in loops_of(band.body)) else None


def _staging_problem(band: Band) -> str | None:
    """Every thread runs the staged loop for all its cells, also for those that the band does not have."""
    staging = staging_of(band)
    if staging is None:
        return "a kernel can have one staged loop, directly inside its mapped ones"
    loop = staging.loop
    inside = [box for node in walk(loop.body) if isinstance(node, Local) for box in node.boxes]
    if loop.height > 1 or any(isinstance(node, If) for node in walk(loop.body)) or not is_harmless(loop.statements):
        return f"`{loop.index}` cannot be staged: it has loops, branches, checks or subscripts from data"
    if loop.bounds is None or not loop.bounds.names.isdisjoint(band.indices):
        return f"the threads of a block would not all reach the barriers of `{loop.index}`, as its range differs"
    registers = {box.array for box in (*staging.boxes, *inside)}
    declared = [box for node in walk(band.body) if isinstance(node, Local) for box in node.boxes]
    written = {cell for statement in loop.statements for cell in statement.action.writes}
    is_held = all(cell.array in registers or cell in loop.promoted for cell in written)
    if not is_held or not all(box.is_register for box in declared):
        return f"`{loop.index}` cannot be staged, as what it writes cannot stay in registers"
    own = {box.array for box in inside}
    cells = [cell for s in loop.statements for cell, _ in s.action.accesses if cell.array not in own]
    in_memory = [cell for cell in staging.tiles if cell.array not in registers]
    if not in_memory or len(in_memory) < len(staging.tiles) or any(c.array in own for c in staging.fixed):
        return f"`{loop.index}` reads nothing that could be staged"
    if any(cell not in staging.tiles and cell not in staging.fixed for cell in cells):
        return f"`{loop.index}` cannot be staged, as it changes an array that it reads"
    if combined_in(band.loops[0], band.indices).arrays:
        return f"`{loop.index}` cannot be staged in a kernel that has totals"
    if staging.shared_bytes > MOST_STAGED_BYTES:
        return f"staging `{loop.index}` would take {staging.shared_bytes} bytes, and a block has {MOST_STAGED_BYTES}"
    return None
