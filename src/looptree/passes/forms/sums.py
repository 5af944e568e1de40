"""Gives a sum of multiples of integers one spelling: `(x * 3 + y - z) + 5`, or `5 - z` if nothing is added."""

from __future__ import annotations

from looptree.dialects import arith
from looptree.ir import Op, Value
from looptree.ir.constraints import INTEGER
from looptree.ir.types import bit_width
from looptree.passes.forms.constants import integer_of
from looptree.rewrite import Editor
from looptree.rewrite.meanings import flags_of
from looptree.rewrite.measures import disorder_of, weight_of

_MOST_OPS = 12
_LEAF, _CONSTANT, _ADD, _SUBTRACT, _MULTIPLY = 2, 1, 2, 3, 4  # As the measure `expressions` weighs them.


def _is_linear(op: object) -> bool:
    return isinstance(op, arith.AddI | arith.SubI) or (isinstance(op, arith.MulI) and integer_of(op.rhs) is not None)


class _Sum:
    """The multiples that an op adds up, in the order in which they are written."""

    def __init__(self, root: Op) -> None:
        self.factors: dict[Value, int] = {}
        self.ops: list[Op] = []
        self.constant = self.size = 0
        stack = [(root.result, 1)]
        while stack and len(self.ops) <= _MOST_OPS:
            value, factor = stack.pop()
            op, number = value.owner, integer_of(value)
            if number is not None:
                self.constant, self.size = self.constant + factor * number, self.size + _CONSTANT
            elif isinstance(op, Op) and _is_linear(op):
                self.ops.append(op)
                self.size += weight_of(op)
                left, right = op.operands
                if isinstance(op, arith.MulI):
                    stack += [(right, 0), (left, factor * (integer_of(right) or 0))]
                else:
                    stack += [(right, factor if isinstance(op, arith.AddI) else -factor), (left, factor)]
            else:
                self.factors[value], self.size = self.factors.get(value, 0) + factor, self.size + _LEAF
        half = 1 << (bit_width(root.result.type) - 1)
        self.constant = (self.constant + half) % (2 * half) - half
        wrapped = {value: (factor + half) % (2 * half) - half for value, factor in self.factors.items()}
        self.factors = {value: factor for value, factor in wrapped.items() if factor}

    def private_ops(self) -> int:
        """How many of the ops go with the root."""
        private = set(self.ops[:1])
        for op in self.ops[1:] * 2:  # An op may be met before one of its users is.
            if private.issuperset(op.result.users):
                private.add(op)
        return len(private)


def collect_terms(op: Op, editor: Editor) -> bool:
    """Writes a sum with each value once, added terms first and the constant last, if that is no larger."""
    type_ = op.result.type
    is_nested = any(_is_linear(operand.owner) for operand in op.operands)
    if not (is_nested and _is_linear(op) and INTEGER.accepts(type_)):
        return False
    total = _Sum(op)
    added = {value: factor for value, factor in total.factors.items() if factor != -1}
    taken = [value for value in total.factors if value not in added]
    products, has_constant = sum(factor != 1 for factor in added.values()), bool(total.constant or not added)
    additions = len(added) + has_constant - 1
    size = _LEAF * len(total.factors) + _CONSTANT * (products + has_constant)
    size += _MULTIPLY * products + _ADD * additions + _SUBTRACT * len(taken)
    is_tidier = sum(map(disorder_of, total.ops)) > bool(taken and not added) and not any(map(flags_of, total.ops))
    if len(total.ops) > _MOST_OPS or size > total.size or (size == total.size and not is_tidier):
        return False
    if products + additions + len(taken) > total.private_ops():
        return False  # Other ops keep the old parts alive.

    def build(kind: type[Op], lhs: Value, rhs: Value | int) -> Value:
        right = rhs if isinstance(rhs, Value) else editor.constant(op, rhs, type_)
        return editor.create(op, kind, (lhs, right), [type_]).result

    parts = [value if factor == 1 else build(arith.MulI, value, factor) for value, factor in added.items()]
    result, *others = parts or [editor.constant(op, total.constant, type_)]
    for kind, values in ((arith.AddI, others), (arith.SubI, taken)):
        for value in values:
            result = build(kind, result, value)
    editor.replace(op, [build(arith.AddI, result, total.constant) if parts and total.constant else result])
    return True
