"""Compiles LLVM IR with llvmlite."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from looptree.target import Target

_NAME = r'@("[^"]*"|[\w.$-]+)\('
_DEFINED = re.compile(rf"^define .*?{_NAME}", re.M)
_UNDECIDED_CALL = re.compile(rf"\bcall [^@\n]*{_NAME}.*(?<!inline)$", re.M)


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
        # GPU code is all calls and address spaces, which only the whole pipeline resolves.
        (_optimize if target.gpu or _has_calls_to_weigh(text) else _simplify)(module, machine)
    return module


def _has_calls_to_weigh(text: str) -> bool:
    """Whether LLVM is left to decide on inlining any of the module's own functions."""
    return not set(_DEFINED.findall(text)).isdisjoint(_UNDECIDED_CALL.findall(text))


def _builder(machine: Any, level: int) -> Any:
    """Loops are already vectorized and unrolled as the cost model wants them."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
    tuning.loop_unrolling = False
    return llvm.create_pass_builder(machine, tuning)


def _run(passes: Any, code: Any, builder: Any) -> None:
    passes.run(code, builder)
    # Closing it the usual way frees nothing, as llvmlite's classes inherit in the wrong order.
    llvm.NewPassManager._dispose(passes)
    passes.detach()


def _optimize(module: Any, machine: Any) -> None:
    builder = _builder(machine, 2)
    _run(builder.getModulePassManager(), module, builder)


def _simplify(module: Any, machine: Any) -> None:
    """One round over each function. It takes half the time of the whole pipeline, and leaves our own loops as fast."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    _run(passes, module, _builder(machine, 1))
    for function in module.functions:
        if not function.is_declaration:
            builder = _builder(machine, 1)
            passes = builder.getFunctionPassManager()
            passes.add_jump_threading_pass()
            passes.add_simplify_cfg_pass()
            _run(passes, function, builder)


def object_code(text: str, target: Target, level: int = 2) -> bytes:
    """An object file. At `level` 0 it is made quickly and runs slowly."""
    return bytes(target_machine(target, level).emit_object(_module(text, target, level)))


def assembly(text: str, target: Target) -> str:
    return str(target_machine(target).emit_assembly(_module(text, target, 2)))
