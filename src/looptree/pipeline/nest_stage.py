"""The pass `optimize-loops`: brings every spelling of a loop to scf, then optimizes the nests."""

from __future__ import annotations

from dataclasses import replace

from looptree.diagnostics import error
from looptree.ir import Op
from looptree.pipeline import registry
from looptree.pipeline.nests import optimize_loops
from looptree.pipeline.stages import Compilation


def optimize(root: Op, compilation: Compilation, threads: int | None = None) -> None:
    if threads is not None and threads < 1:
        raise error(f"`optimize-loops` needs at least one thread, not {threads}")
    names = {op.name for op in root.walk()}
    for dialect in ("linalg", "affine"):
        lowering = registry.find(f"lower-{dialect}")
        if lowering and any(name.startswith(f"{dialect}.") for name in names):
            lowering.load()(root)
            names = {op.name for op in root.walk()}
    options = replace(compilation.options, threads=threads) if threads else compilation.options
    compilation.reports += optimize_loops(root, options, compilation.steer)
