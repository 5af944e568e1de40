"""Global value numbering: the pass, and a utility for one loop or block.

Beyond merging equal ops, it sees through the order of commutative operands, forwards a stored
value to a load, and finds values that a loop carries in lockstep.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

from looptree.convert.order import dominators_first
from looptree.dialects import arith, memref, scf
from looptree.ir import Block, Effects, Op, Rewriter, Value, dominates

_rewriter = Rewriter()
_COMMUTATIVE = (
    *(arith.AddI, arith.MulI, arith.AndI, arith.OrI, arith.XOrI, arith.AddF, arith.MulF),
    *(arith.MinSI, arith.MaxSI, arith.MinUI, arith.MaxUI),
)
_LEAVES_MEMORY = Effects.READ | Effects.ALLOCATE | Effects.RAISE | Effects.RECURSIVE | Effects.DIVERGE


def gvn(root: Op) -> None:
    number_values(root)


def number_values(scope: Op | Block) -> int:
    """Merge the values within `scope` that are sure to be equal, and count them."""
    if isinstance(scope, Block):
        ops = [inner for op in scope.ops for inner in (op, *dominators_first(op))]
    else:
        ops = dominators_first(scope)
    merged = _merge_carried(scope) if isinstance(scope, scf.For) else 0
    writers = _writers(ops)
    known: dict[Hashable, tuple[Op, tuple[Value, ...]]] = {}
    joins = {op for op in ops if op.prev is None and op.parent and op.parent.parent and op.parent.parent.blocks[1:2]}
    memory = 0  # Changes wherever memory may have.
    for op in ops:
        memory += op in writers or op in joins
        if isinstance(op, scf.For):
            merged += _merge_carried(op)
        elif isinstance(op, memref.Store):
            known[memory, *op.operands[1:]] = op, (op.value,)
        elif isinstance(op, memref.Load) or _is_pure(op):
            key = (memory, *op.operands) if isinstance(op, memref.Load) else _key(op, lambda value: value)
            # In this order, an op that does not dominate this one dominates no later one.
            if key in known and dominates(known[key][0], op) and _same_function(known[key][0], op):
                _rewriter.replace(op, known[key][1])
                merged += len(op.results)
            else:
                known[key] = op, op.results
    return merged


def _same_function(earlier: Op, op: Op) -> bool:
    """Whether `op` may use the results of `earlier`, which dominates it."""
    around = op.parent_op
    while around is not None and around is not earlier.parent_op:
        if not around.name.startswith(("scf.", "affine.", "looptree.")):
            return False
        around = around.parent_op
    return True


def _is_pure(op: Op) -> bool:
    return op.effects is Effects.NONE and bool(op.results) and not op.regions


def _key(op: Op, number: Callable[[Value], Hashable]) -> Hashable:
    operands = tuple(map(number, op.operands))
    attributes = frozenset(op.attributes.items())
    types = tuple(result.type for result in op.results)
    return op.name, frozenset(operands) if isinstance(op, _COMMUTATIVE) else operands, attributes, types


def _writers(ops: list[Op]) -> set[Op | None]:
    """The ops that may change memory, or hold one that may."""
    found: set[Op | None] = set()
    for op in reversed(ops):
        if op in found or op.effects & ~_LEAVES_MEMORY:
            found.update((op, op.parent_op))
    return found


def _merge_carried(loop: scf.For) -> int:
    """Assume that carried values which start equal stay equal, and split those whose updates differ."""
    leaders = [loop.inits.index(init) for init in loop.inits]
    while len(set(leaders)) < len(leaders):
        same = {value: loop.carried[leader] for value, leader in zip(loop.carried, leaders, strict=True)}
        first: dict[Hashable, Op] = {}
        for op in filter(_is_pure, loop.body.ops):
            twin = first.setdefault(_key(op, lambda value: same.get(value, value)), op)  # noqa: B023
            same.update(zip(op.results, twin.results, strict=True))
        updates = [(leader, same.get(v, v)) for leader, v in zip(leaders, loop.body.terminator.operands, strict=True)]
        leaders, previous = [updates.index(update) for update in updates], leaders
        if leaders == previous:
            break
    followers = [(n, leader) for n, leader in enumerate(leaders) if n != leader and loop.carried[n].is_used]
    for position, leader in followers:
        _rewriter.replace_uses(loop.carried[position], loop.carried[leader])
        _rewriter.replace_uses(loop.results[position], loop.results[leader])
    return len(followers)
