"""Compiles LLVM IR with llvmlite."""

from __future__ import annotations

from functools import cache
from typing import Any

import llvmlite.binding as llvm

from looptree.target import Target


@cache
def target_machine(target: Target, level: int = 2) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(target.triple).create_target_machine(
        cpu=target.cpu, features=target.features, opt=level, reloc="pic", codemodel="small"
    )


def _module(text: str, target: Target, level: int) -> Any:
    machine = target_machine(target, level)
    module = llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = target.triple, str(machine.target_data)
    module.verify()
    if level:
        _optimize(module, machine)
    return module


def _optimize(module: Any, machine: Any) -> None:
    """Loops are already vectorized and unrolled as the cost model wants them."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
    tuning.loop_unrolling = False
    builder = llvm.create_pass_builder(machine, tuning)
    passes = builder.getModulePassManager()
    passes.run(module, builder)
    # Closing it the usual way frees nothing, as llvmlite's classes inherit in the wrong order.
    llvm.NewPassManager._dispose(passes)
    passes.detach()


def object_code(text: str, target: Target, level: int = 2) -> bytes:
    """An object file. At `level` 0 it is made quickly and runs slowly."""
    return bytes(target_machine(target, level).emit_object(_module(text, target, level)))


def assembly(text: str, target: Target) -> str:
    return str(target_machine(target).emit_assembly(_module(text, target, 2)))
