"""Works out `fmod` by a division and a fused multiply-add, which give exactly what the library's slow loop does."""

from __future__ import annotations

from math import inf

from looptree.dialects import arith, llvm, math
from looptree.ir import Builder, Op, Rewriter, Type, Value, VectorType, f32, f64
from looptree.ir.types import element_of
from looptree.passes.scalar.rare_paths import usually

# Below these, a rounded quotient reaches at most the next integer.
_WHOLE: dict[Type, float] = {f32: 2.0**23, f64: 2.0**52}


def expand_float_remainders(root: Op) -> None:
    for op in [op for op in root.walk() if isinstance(op, arith.RemF) and element_of(op.result.type) in _WHOLE]:
        type_ = op.result.type
        if type_ in _WHOLE or (isinstance(type_, VectorType) and len(type_.shape) == 1):
            Rewriter().replace(op, [_remainder(Builder(op), op)])


def _remainder(b: Builder, op: arith.RemF) -> Value:
    x, y = (b.value(llvm.Freeze, (operand,)) for operand in op.operands)
    top, period = b.value(math.AbsF, (x,)), b.value(math.AbsF, (y,))
    quotient = b.value(arith.DivF, (top, period))

    def inline() -> list[Value]:
        # With the right quotient or one more, the difference is no larger than the period, and so is exact.
        rest = b.value(math.Fma, (b.value(arith.NegF, (b.value(math.Trunc, (quotient,)),)), period, top))
        rest = arith.select(b, arith.compare(b, "olt", rest, 0), b.value(arith.AddF, (rest, period)), rest)
        return [b.value(math.CopySign, (rest, x))]

    tests = arith.compare(b, "olt", quotient, _WHOLE[element_of(x.type)]), arith.compare(b, "olt", period, inf)
    return usually(b, b.value(arith.AndI, tests), inline, lambda: b.add(op.clone()).results)[0]
