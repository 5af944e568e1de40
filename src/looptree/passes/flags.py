"""Makes a reduction of a flag that a loop only ever sets, as in `if new != old: changed = True`.

The last index at which something happened is one too: it is the greatest.
"""

from __future__ import annotations

from looptree.dialects import arith, lt, scf
from looptree.ir import Builder, IntegerType, Op, Rewriter, Value

_Use = tuple[Op, int]
_DEEPEST = 16


def accumulate_flags(root: Op) -> None:
    """Inner loops come first. Each leaves a select, which is then a way of setting the flag in the loop around it."""
    for loop in [op for op in root.walk() if isinstance(op, scf.For)][::-1]:
        # Only Python has no undefined condition, which a later iteration could make up for.
        for position, flag in enumerate(loop.carried if lt.is_in_fallible_function(loop) else ()):
            if isinstance(flag.type, IntegerType) and loop.results[position].is_used:
                _accumulate(loop, position)


def _leaves(op: Op, position: int, depth: int = _DEEPEST) -> list[_Use]:
    """Where the values come in among which branches and selects choose this operand, and nothing else."""
    value = op.operands[position]
    owner, uses = value.owner, sum(user.operands.count(value) for user in dict.fromkeys(value.users))
    if isinstance(owner, scf.If) and uses == 1 and depth:
        sides = [(region.entry.terminator, owner.results.index(value)) for region in owner.regions]
    elif isinstance(owner, arith.Select) and uses == 1 and depth:
        sides = [(owner, 1), (owner, 2)]
    else:
        return [(op, position)]
    return [leaf for side in sides for leaf in _leaves(*side, depth - 1)]


def _following_from(loop: scf.For) -> set[Value]:
    """The values that are computed from what the loop carries."""
    found, pending = set(loop.carried), list(loop.carried)
    while pending:
        for user in pending.pop().users:
            maker = user.parent_op if isinstance(user, scf.Yield) else user
            new = set(maker.results if maker is not None and maker is not loop else ()) - found
            found |= new
            pending += new
    return found


def _condition_of(choice: Op) -> Value | None:
    holder = choice if isinstance(choice, arith.Select) else choice.parent_op
    return holder.condition if isinstance(holder, arith.Select | scf.If) else None


def _accumulate(loop: scf.For, position: int) -> None:
    end, flag, result = loop.body.terminator, loop.carried[position], loop.results[position]
    leaves = _leaves(end, position)
    kept = [(op, at) for op, at in leaves if op.operands[at] is flag]
    given = {op.operands[at] for op, at in leaves if (op, at) not in kept}
    numbers = {arith.constant_of(value) for value in given}
    is_unread = len(kept) == sum(user.operands.count(flag) for user in dict.fromkeys(flag.users))
    first = arith.constant_of(loop.lower)
    is_index = given == {loop.counter} and first is not None and first >= 0 and not loop.is_unsigned
    if not kept or not is_unread or len(numbers) != 1 or ((number := numbers.pop()) is None and not is_index):
        return
    if not _following_from(loop).isdisjoint(_condition_of(op) for op, _ in leaves):
        return  # Beside a running extreme, all that the loop does stays under one test, and so can be screened.
    rewriter, before, start, readers = Rewriter(), Builder(loop), loop.inits[position], list(result.users)

    def put(op: Op, at: int, value: Value) -> None:
        rewriter.set_operands(op, [*op.operands[:at], value, *op.operands[at + 1 :]])

    clear, raised = (arith.constant(before, bit, flag.type) for bit in (-1 if is_index else 0, 1))
    for leaf in leaves:
        put(*leaf, clear if leaf in kept else loop.counter if is_index else raised)
    put(end, position, Builder(end).value(arith.MaxSI if is_index else arith.OrI, (flag, end.operands[position])))
    put(loop, len(loop.operands) - len(loop.inits) + position, clear)
    assert loop.next is not None
    after = Builder(loop.next)
    value = result if number is None else arith.constant(after, number, flag.type)
    rewriter.replace_uses(result, arith.select(after, arith.compare(after, "ne", result, clear), value, start), readers)
