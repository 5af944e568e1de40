"""A GPU has no C library. What the kernels of this package leave to it goes to backend/runtime/maths.c instead.

So does the host's code in such a program, so that a result does not depend on where a loop runs.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, builtin, llvm, math, vector
from looptree.ir import Builder, Op, Region, Rewriter, StringAttr, UnitAttr, Value, f64
from looptree.ir.types import bit_width, element_of
from looptree.passes.maths.forms import name_of


def call_own_library(module: Op, *, remainders: bool = False) -> None:
    """With `remainders` also for `fmod`, which LLVM would compute inexactly on a GPU."""
    assert isinstance(module, builtin.Module)
    kinds = (math.Library, arith.RemF) if remainders else (math.Library,)
    calls = [op for op in module.walk() if isinstance(op, kinds) and bit_width(element_of(op.result.type)) <= 64]
    declared = {op.attributes.get("sym_name") for op in module.body.ops}
    for op in calls:
        name = StringAttr(f"looptree_{'fmod' if isinstance(op, arith.RemF) else name_of(type(op))}")
        if name not in declared:
            declared.add(name)
            signature = llvm.FunctionType(f64, (f64,) * len(op.operands))
            attributes = {"sym_name": name, "function_type": signature, llvm.PURE: UnitAttr()}
            Builder(module.body).create(llvm.Func, (), (), attributes | llvm.linkage("external"), [Region()])
        Rewriter().replace(op, [_call(Builder(op), name.value, op.operands)])


def _call(b: Builder, name: str, arguments: Sequence[Value]) -> Value:
    type_ = arguments[0].type
    if lanes := vector.lanes_of(arguments[0]):
        results = [_call(b, name, [vector.extract(b, x, lane) for x in arguments]) for lane in range(lanes)]
        return b.value(vector.FromElements, results, type_)
    if type_ is f64:
        return llvm.call(b, name, arguments, f64).result
    return b.value(arith.TruncF, (_call(b, name, [b.value(arith.ExtF, (x,), f64) for x in arguments]),), type_)
