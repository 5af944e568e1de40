"""A pipeline and a target for `mlir.compile`, and the IR that it shows."""

import numpy as np
import pytest

from looptree import mlir, pipeline
from looptree.diagnostics import CompileError
from looptree.dialects import arith
from looptree.ir import Builder, Effects, Op, Operand, Result, Rewriter, Shared, op

T = Shared()


@op("options.twice", syntax="$x `:` type($x)")
class Twice(Op):
    effects = Effects.NONE
    x = Operand(T)
    result = Result(T)


def lower_twice(root):
    for twice in [each for each in root.walk() if isinstance(each, Twice)]:
        Rewriter().replace(twice, Builder(twice).build(arith.AddF, twice.x, twice.x).results)


pipeline.register(pipeline.Pass("lower-twice", lower_twice, destructive=False))
TEXT = "func.func @f(%x: T) -> T { %y = options.twice %x : T return %y : T }".replace("T", "tensor<?xf32>")


@pytest.mark.parametrize("point", ["canonical.start", "nest.start"])
def test_a_pass_lowers_its_tensor_ops_before_they_are_refused(point):
    with pytest.raises(CompileError, match=r"`options\.twice` on tensors cannot be lowered"):
        mlir.compile(TEXT)
    twice = mlir.compile(TEXT, pipeline=pipeline.standard().adding("lower-twice", at=point))
    assert twice([1, 2]).tolist() == [2, 4]


def test_plans_are_for_the_target_and_run_here():
    twice = mlir.compile(TEXT, pipeline="lower-twice,optimize-loops", target="neon", threads=1)
    assert np.array_equal(twice(np.arange(999, dtype=np.float32)), np.arange(999) * 2)
    assert "options.twice" in twice.ir("input") and "arith.addf" in twice.ir("lower-twice")
    assert "vector<8xf32>" in twice.ir("optimize-loops") and "fadd <8 x float>" in twice.ir("llvm")  # Two registers.
    assert ".4s" in twice.ir("asm")
    with pytest.raises(ValueError, match="there are: input, lower-twice, optimize-loops"):
        twice.ir("nest")
