"""Runs the four stages in order."""

from __future__ import annotations

from looptree.dialects import builtin
from looptree.passes.dead_code import remove_dead_code
from looptree.passes.fused_multiply_add import fuse_multiply_adds
from looptree.passes.to_llvm import lower_to_llvm
from looptree.pipeline.nests import NestReport, optimize_loops
from looptree.pipeline.options import Options


def run(module: builtin.Module, options: Options) -> list[NestReport]:
    """Take a module to the llvm dialect, in place, and say what was done with each nest."""
    # Canonical: nothing is hoisted or unswitched, so nests stay perfect.
    remove_dead_code(module)
    # Nest.
    reports = optimize_loops(module, options)
    # Target.
    if options.target.has_fma:
        fuse_multiply_adds(module)
    remove_dead_code(module)
    # Lower.
    lower_to_llvm(module)
    return reports
