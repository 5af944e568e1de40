"""The pass `outline-kernels`: moves each `gpu.launch` to a module of kernels, and has the host keep arrays in step."""

from __future__ import annotations

from looptree.diagnostics import error
from looptree.dialects import builtin, gpu
from looptree.ir import Builder, Op
from looptree.passes.cuda.outlining import outline
from looptree.passes.cuda.transfers import note_host_accesses
from looptree.passes.plain_loops import to_plain_loops
from looptree.target import Target


def outline_kernels(root: Op, target: Target) -> None:
    if target.gpu is None:
        return
    if not isinstance(root, builtin.Module):
        raise error(f"`outline-kernels` runs on a module, not on `{root.name}`", root.span)
    to_plain_loops(root)
    launches = [op for op in root.walk() if isinstance(op, gpu.Launch)]
    kernels = outline(launches, target) if launches else None
    note_host_accesses(root)
    if kernels is not None:
        Builder(root.body).add(kernels)
