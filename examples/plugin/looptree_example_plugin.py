"""A plug-in for a machine with fast vector multiply-adds and only scalar division.

pip install ./examples/plugin
looptree opt --target scalar-divide --print-pipeline
"""

import math
from dataclasses import replace

from looptree import pipeline, target
from looptree.dialects import arith
from looptree.ir import Builder, Rewriter

# An add or a multiply issues every fourth cycle, on one number or on eight.
# It runs this machine's instructions, so its code can be tried here.
SCALAR_DIVIDE = replace(
    target.host(),
    name="scalar-divide",
    has_vector_divide=False,
    vector_bytes=64,
    multiply_ports=0.25,
    add_ports=0.25,
    add_latency=3,
    divide_cycles=5,
)


def multiply_by_reciprocal(root, machine):
    """An idiom: x / 8.0 -> x * 0.125, which is exact for a power of two."""
    for op in [op for op in root.walk() if isinstance(op, arith.DivF)]:
        divisor = arith.constant_of(op.rhs)
        if divisor and math.frexp(abs(divisor))[0] == 0.5 and 2.0**-14 <= abs(divisor) <= 2.0**14:
            b = Builder(op)
            reciprocal = arith.constant(b, 1 / divisor, op.rhs.type)
            Rewriter().replace(op, [b.value(arith.MulF, (op.lhs, reciprocal))])


def double_by_adding(root):
    """A pass: x * 2.0 -> x + x."""
    for op in [op for op in root.walk() if isinstance(op, arith.MulF) and arith.constant_of(op.rhs) == 2.0]:
        Rewriter().replace(op, [Builder(op).value(arith.AddF, (op.lhs, op.lhs))])


def edit(standard, machine):
    if machine.name != SCALAR_DIVIDE.name:
        return standard
    # Suppress a standard pass, add our own, and rerun generic ones after it.
    return standard.without("dce", stage="target").adding("double-by-adding,gvn,licm,dce", at="target.end")


def register(plugin):
    plugin.add_target(SCALAR_DIVIDE, multiply_by_reciprocal)
    plugin.add_pass(pipeline.Pass("double-by-adding", double_by_adding, "Turn x * 2 into x + x.", destructive=True))
    plugin.add_pipeline("quick", "canonical(dce),target(licm),lower(lower-to-llvm)")
    plugin.edit_pipeline(edit)
