"""Lowers func, arith, math, cf, memref, vector and looptree ops to the llvm dialect."""

from __future__ import annotations

from looptree.convert import convert
from looptree.dialects import builtin
from looptree.passes.outline_parallel import outline_parallel
from looptree.passes.scf_to_cf import lower_scf
from looptree.passes.to_llvm import arithmetic, checks, functions, memory, vectors
from looptree.passes.to_llvm.lowering import Lowering

_PATTERNS = arithmetic.patterns | checks.patterns | functions.patterns | memory.patterns | vectors.patterns


def lower_to_llvm(module: builtin.Module) -> None:
    outline_parallel(module)
    lower_scf(module)
    lowering = Lowering(module)
    convert(lowering, module, _PATTERNS, lambda op: op is module or op.name.startswith("llvm."))
    checks.branch_on_failures(lowering)
