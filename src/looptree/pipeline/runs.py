"""Finds neighbouring loops to optimize as one nest, so that they can fuse and share temporaries."""

from __future__ import annotations

from looptree.dialects import memref, scf
from looptree.ir import Effects, MemRefType, Op, Rewriter, effects_of

_MOST_LOOPS = 12
_MOST_OPS = 1500


def gather_run(first: scf.For, *, hoists: bool = True) -> list[Op]:
    """The ops from `first` to the last loop of its run. Allocations and frees move out of the way.

    With `hoists`, so does what needs none of its loops. As a result of the nest, a constant would no longer be one.
    """
    run: list[Op] = [first]
    between: list[Op] = []
    loops, size = 1, sum(1 for _ in first.walk())
    op = first.next
    while op is not None and not op.is_terminator and loops < _MOST_LOOPS:
        size += sum(1 for _ in op.walk())
        if size > _MOST_OPS or not _may_join(op, run + between):
            break
        between.append(op)
        if isinstance(op, scf.For):
            run, between, loops = run + between, [], loops + 1
        op = op.next
    rewriter, last = Rewriter(), run[-1]
    for op in list(run):
        if isinstance(op, memref.Allocation):
            for needed in _slice(op, run) or ():
                run.remove(rewriter.insert(needed, before=first))
        elif isinstance(op, memref.Dealloc):
            run.remove(rewriter.insert(op, after=last))
        elif hoists and op in run and _is_pure(op) and not any(value.owner in run for value in op.operands):
            run.remove(rewriter.insert(op, before=first))
    return run


def _is_pure(op: Op) -> bool:
    return op.effects is Effects.NONE and not op.regions and op.speculatable()


def _may_join(op: Op, earlier: list[Op]) -> bool:
    if isinstance(op, memref.Allocation):
        return _slice(op, earlier) is not None
    if effects_of(op) & Effects.UNKNOWN or any(isinstance(result.type, MemRefType) for result in op.results):
        return False
    if isinstance(op, scf.For):
        # Bounds that an earlier loop computes are plain parameters only to a nest that starts later.
        return _slice(op, earlier, op.operands[:3]) is not None
    return not any(isinstance(inner, scf.While) for inner in op.walk())


def _slice(op: Op, earlier: list[Op], operands: tuple[object, ...] | None = None) -> list[Op] | None:
    """`op` and the ops among `earlier` that it needs, in order, if those can all run first."""
    needed = {op}
    wanted = set(op.operands if operands is None else operands)
    for candidate in earlier[::-1]:
        if wanted.intersection(candidate.results):
            if candidate.regions or candidate.effects not in (Effects.NONE, Effects.RAISE, Effects.ALLOCATE):
                return None
            needed.add(candidate)
            wanted.update(candidate.operands)
    return [candidate for candidate in dict.fromkeys([*earlier, op]) if candidate in needed]
