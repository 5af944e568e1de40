"""What a module's machine code takes from this process: functions, and the memory of large globals."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np

from looptree.backend.llvm_text import bulk_data
from looptree.diagnostics import error
from looptree.dialects import builtin, func, llvm
from looptree.ir import IntegerAttr, Rewriter, StringAttr, SymbolRefAttr
from looptree.mlir import printing

_ALIGNMENT = 64


def take_out_data(module: builtin.Module) -> dict[str, np.ndarray[Any, Any]]:
    """Make each large global a declaration, and give the memory that must stand for it. LLVM is slow with data."""
    memory = {}
    names: dict[SymbolRefAttr, str] = {}
    for op in module.body.ops:
        if isinstance(op, llvm.Global) and not op.thread_local and (data := bulk_data(op)):
            asked = op.attributes.get("alignment")
            name = names[SymbolRefAttr(op.sym_name.value)] = f"looptree.data{len(names)}"
            memory[name] = _filled(*data, max(_ALIGNMENT, asked.value if isinstance(asked, IntegerAttr) else 1))
            Rewriter().set_attribute(op, "value", None)
            Rewriter().set_attribute(op, "sym_name", StringAttr(name))
    for op in module.walk() if names else ():
        if isinstance(op, llvm.AddressOf) and op.global_name in names:
            Rewriter().set_attribute(op, "global_name", SymbolRefAttr(names[op.global_name]))
    return memory


def _filled(pattern: bytes, repeats: int, alignment: int) -> np.ndarray[Any, Any]:
    size = len(pattern) * repeats
    room = np.zeros(size + alignment, np.uint8)  # Pages of zeros cost nothing until they are used.
    array = room[-room.ctypes.data % alignment :][:size]
    if pattern.strip(b"\0"):
        word = f"u{len(pattern)}" if len(pattern) in (2, 4, 8) else "u1"
        array.view(word).reshape(repeats, -1)[:] = np.frombuffer(pattern, word)
    return array


def imports_of(lowered: builtin.Module, original: builtin.Module) -> dict[str, int]:
    """Our own versions of the external functions that the process lacks."""
    process = ctypes.CDLL(None)
    called = {
        callee.name: op for op in lowered.walk() if isinstance(callee := op.attributes.get("callee"), SymbolRefAttr)
    }
    declared = {op.sym_name.value for op in original.body.ops if isinstance(op, func.Func | llvm.Func)}
    imports = {}
    for op in lowered.body.ops:
        if isinstance(op, llvm.Func) and not op.body.blocks and (name := op.sym_name.value) in called:
            if hasattr(process, name):
                continue
            if address := printing.address_of(name):
                imports[name] = address
            elif name.removeprefix("_mlir_ciface_") in declared and not name.startswith("llvm."):
                remedy = "load a library that defines it: `--shared-libs`, or `ctypes.CDLL(path, ctypes.RTLD_GLOBAL)`"
                raise error(f"`{name}` is declared, but nothing defines it", called[name].span, help=remedy)
    return imports
