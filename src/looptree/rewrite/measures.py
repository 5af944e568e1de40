"""Well-founded quantities of a program. A normal form's measure is a tuple of them, compared in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from looptree.dialects import arith
from looptree.ir import Effects, Op
from looptree.rewrite.terms import Equation, Term, meaning_of

_CONSTANT, _LEAF, _OP = 1, 2, 2
_HEAVIER = {  # By the names in rules.
    **dict.fromkeys(("subi", "subf", "mulf", "eq", "slt", "sgt", "ult", "ugt"), 3),
    **dict.fromkeys(("select", "muli", "ne", "sge", "sle", "uge", "ule"), 4),
}
_SUMS = (arith.AddI, arith.SubI)


class Quantity:
    """Something about a program that cannot fall for ever."""

    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description

    def of(self, ops: Sequence[Op]) -> Any:
        """Its value for a program, which can be compared with `<`."""
        raise NotImplementedError

    def falls(self, equation: Equation) -> bool | str:
        """True if every application of the rule lowers it, False if none raises it, or else why one might."""
        raise NotImplementedError


class Count(Quantity):
    """The sum of a non-negative number over all ops.

    `by_name` gives that number for the scalar op of a name. Without it, no declarative rule can be judged.
    """

    def __init__(
        self, name: str, description: str, weigh: Callable[[Op], int], by_name: Callable[[str], int] | None = None
    ) -> None:
        super().__init__(name, description)
        self._weigh, self._by_name = weigh, by_name

    def of(self, ops: Sequence[Op]) -> int:
        weights = list(map(self._weigh, ops))
        if min(weights, default=0) < 0:
            raise ValueError(f"the count `{self.name}` is negative for some op, so it is not well founded")
        return sum(weights)

    def falls(self, equation: Equation) -> bool | str:
        if self._by_name is None:
            return "it is counted by code, which says nothing about patterns"
        # Only the root is sure to go: other ops may use the rest of what matched.
        before = self._by_name(equation.pattern.meaning.op_name)
        made = (term for term in equation.result.built() if term.kind in ("op", "literal"))
        after = sum(self._by_name("arith.constant" if t.is_constant else t.meaning.op_name) for t in made)
        return f"it takes away {before} and adds {after}" if after > before else after < before


def count_of(*names: str) -> Count:
    """The number of ops with any of these names, such as "arith.muli"."""
    listed = " and ".join(names)
    return Count(f"{listed} ops", f"The number of {listed} ops.", lambda op: op.name in names, names.__contains__)


class _Expressions(Quantity):
    """The multiset of all ops' (size, disorder).

    A rule puts lighter ops in the place of one, and lightens its users, however the rest is shared.
    """

    def of(self, ops: Sequence[Op]) -> list[tuple[int, int]]:
        weights: dict[Op, tuple[int, int]] = {}
        entered: set[Op] = set()
        stack = list(reversed(ops))
        while stack:
            op = stack.pop()
            if op in weights:
                continue
            inner = [v.owner for v in op.operands if isinstance(v.owner, Op) and _is_transparent(v.owner)]
            if op not in entered:
                entered.add(op)
                stack += [op, *(other for other in inner if other not in entered)]
                continue
            parts = [weights[other] for other in inner if other in weights]
            size = weight_of(op) + _LEAF * (len(op.operands) - len(parts)) + sum(part[0] for part in parts)
            weights[op] = size, disorder_of(op) + sum(part[1] for part in parts)
        return sorted((weights[op] for op in ops), reverse=True)

    def falls(self, equation: Equation) -> bool | str:
        left, right = list(equation.pattern.built()), list(equation.result.built())
        repeated = Counter(t.text for t in right if t.kind == "value") - Counter(t.text for t in left)
        if repeated:
            return f"it repeats `{next(iter(repeated))}`, which may be of any size"
        before, after = (sum(map(_least_size, terms)) for terms in (left, right))
        if before != after:
            return after < before or f"the size goes from {before} to {after}"
        # No binary op on two constants matches, so the partner of a constant is not one.
        pairs = [term.operands for term in left if len(term.operands) == 2]
        varying = {x.text for pair in pairs if any(y.is_constant for y in pair) for x in pair if x.kind == "value"}
        before = sum(first.is_constant for first, _ in pairs)
        firsts = [term.operands[0] for term in right if len(term.operands) == 2 and not term.is_constant]
        after = sum(x.is_constant or (x.kind == "value" and x.text not in varying) for x in firsts)
        # A tie would not do: the result's inner ops would join the multiset.
        return after < before or "the size stays the same, and no constant is sure to move right"


def weight_of(op: Op) -> int:
    meaning = meaning_of(op)
    return _CONSTANT if isinstance(op, arith.Constant) else _HEAVIER.get(meaning.name, _OP) if meaning else _OP


def disorder_of(op: Op) -> int:
    """One for a constant as left operand, and one for a sum that does not lean left with its constant last."""
    owners = [value.owner for value in op.operands]
    is_constant = [isinstance(owner, arith.Constant) for owner in owners]
    count = int(is_constant == [True, False] and meaning_of(op) is not None)
    if isinstance(op, _SUMS):
        is_offset = isinstance(owners[0], arith.AddI) and isinstance(owners[0].rhs.owner, arith.Constant)
        count += is_offset or isinstance(owners[1], _SUMS)
    return count


def _is_transparent(op: Op) -> bool:
    return op.effects is Effects.NONE and not op.regions and len(op.results) == 1


def _least_size(term: Term) -> int:
    return _HEAVIER.get(term.meaning.name, _OP) if term.kind == "op" and not term.is_constant else _CONSTANT


def _structure(name: str, description: str, weigh: Callable[[Op], int]) -> Count:
    return Count(name, description, weigh, by_name=lambda _: 0)


def _carried(op: Op) -> int:
    return len(op.results) + sum(len(b.arguments) for r in op.regions for b in r.blocks) if op.regions else 0


blocks = _structure("blocks", "The number of blocks.", lambda op: sum(len(region.blocks) for region in op.regions))
edges = _structure("edges", "The number of edges between blocks.", lambda op: len(op.successors))
carried = _structure("carried values", "The number of block arguments and of results of ops with regions.", _carried)
effectful = _structure(
    "effectful ops",
    "The number of ops that have an effect or ask for a buffer's size.",
    lambda op: op.effects is not Effects.NONE or op.name == "memref.dim",
)
expressions: Quantity = _Expressions(
    "expressions",
    "The multiset of every op's size as a tree of pure ops, ties going to the one with fewer constants as left "
    "operands and fewer sums that lean right or have a constant inside. A constant weighs 1; a subtraction, `mulf`, "
    "`eq` or a strict integer comparison 3; `muli`, a select or another integer comparison 4; anything else 2.",
)


def why_not_lower(measure: Sequence[Quantity], equation: Equation) -> str | None:
    """Why a declarative rule is not sure to lower the measure."""
    for quantity in measure:
        verdict = quantity.falls(equation)
        if verdict:
            return None if verdict is True else f"`{quantity.name}` may not fall: {verdict}"
    return "it leaves the measure as it was"
