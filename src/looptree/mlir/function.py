"""Takes one function of an MLIR module to machine code."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from looptree import pipeline, syntax
from looptree.backend.entry import CompiledFunction, entry_ir
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.machine_code import object_code
from looptree.backend.session import compiling, default_threads
from looptree.diagnostics import error
from looptree.dialects import builtin, func, llvm, lt
from looptree.ir import (
    Builder,
    Effects,
    FunctionType,
    MemRefType,
    Op,
    Rewriter,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
    Value,
    verify,
)
from looptree.mlir import printing
from looptree.mlir.arguments import can_pass, checked, in_parts, returned
from looptree.passes.expand_defined import expand_defined
from looptree.passes.lower_affine import lower_affine
from looptree.passes.lower_linalg import lower_linalg, obstacle
from looptree.passes.lower_vector import lower_vector
from looptree.pipeline.registry import suggestion
from looptree.syntax.decoding import decode
from looptree.target import host

_Defined = func.Func | llvm.Func
_DEEPEST_OPTIMIZED = 64  # Regions. LLVM's time grows faster than the square of the depth.
_CALLER = "looptree.caller"


def compile(
    source: str | os.PathLike[str] | Op,
    entry: str | None = None,
    *,
    filename: str = "<mlir>",
    threads: int | None = None,
    optimize: bool = True,
) -> Function:
    """A callable for one function of a module, which is given as text, a path or parsed IR.

    `entry` may be left out for `main` or the only public function. `threads=None` means
    `LOOPTREE_NUM_THREADS`, else every core. `optimize=False` leaves the loops as they are written.
    """
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise ValueError(f"threads is {threads!r}; give a positive whole number, or None for every core")
    module: Op
    if isinstance(source, os.PathLike):
        filename = os.fspath(source)
        module = syntax.parse(decode(Path(source).read_bytes(), filename), filename=filename)
    elif isinstance(source, str):
        module = syntax.parse(source, filename=filename)
    elif isinstance(source, builtin.Module):
        verify(source)
        module = source.clone()
    else:
        raise TypeError(f"give MLIR text, a path or a parsed module, not {type(source).__name__}")
    assert isinstance(module, builtin.Module)
    return Function(module, _entry(module, entry), threads, optimize)


class Function:
    """An MLIR function. Its first call makes machine code, tuned to the sizes it sees but right for any."""

    def __init__(self, module: builtin.Module, function: _Defined, threads: int | None, optimize: bool) -> None:
        self.name, self.type = function.sym_name.value, _type_of(function)
        for position, type_ in enumerate((*self.type.inputs, *self.type.results)):
            if not can_pass(type_, is_result=position >= len(self.type.inputs)):
                remedy = "use scalars, and ranked memrefs or tensors of NumPy's types that have no fixed offset"
                raise error(f"`{type_}` cannot pass between Python and `{self.name}`", function.span, help=remedy)
        _keep_only_what_is_needed(module, function)
        expand_defined(module)
        lower_vector(module)
        if problem := obstacle(module):
            raise problem
        self._is_tracked = _can_track_calls(module)
        lower_linalg(module, check_shapes=self._is_tracked)
        lower_affine(module)
        self._module, self._threads, self._optimize = module, threads, optimize
        self._is_written = [_may_be_written(argument) for argument in function.body.entry.arguments]
        self._has_globals = any(op.name == "memref.global" for op in module.body.ops)
        self._compiled: CompiledFunction | None = None

    def __repr__(self) -> str:
        return f"<MLIR function @{self.name} : {self.type}>"

    def __call__(self, *arguments: Any) -> Any:
        """None, the result, or a tuple of the results."""
        if len(arguments) != len(self.type.inputs):
            raise TypeError(f"`{self.name}` has the type {self.type}, but got {len(arguments)} arguments")
        passed = [
            checked(value, type_, f"argument {n + 1} of `{self.name}`", is_written=self._is_written[n])
            for n, (value, type_) in enumerate(zip(arguments, self.type.inputs, strict=True))
        ]
        if self._compiled is None:
            with compiling():
                self._compiled = self._compiled or self._compile(passed)
        parts = [part for x in passed for part in ((x.real, x.imag) if isinstance(x, complex) else (x,))]
        outputs = iter(self._compiled(parts))
        results = [returned(outputs, type_) for type_ in self.type.results]
        if self._has_globals:
            results = [_apart_from_globals(result, passed) for result in results]
        return tuple(results) if len(results) > 1 else results[0] if results else None

    def _compile(self, arguments: Sequence[Any]) -> CompiledFunction:
        module = self._module.clone()
        function = _entry(module, self.name)
        lowered = _type_of(function)
        signature = FunctionType(in_parts(lowered.inputs), in_parts(lowered.results))
        if self._is_tracked:
            for defined in _functions(module).values():
                defined.attributes[lt.FALLIBLE] = UnitAttr()
                defined.attributes.pop("llvm.emit_c_interface", None)
        _set_apart_from_c(module)
        _define_caller(module, function)
        seen = {
            parameter: value.shape if isinstance(value, np.ndarray) else value
            for parameter, value in zip(function.body.entry.arguments, arguments, strict=True)
            if isinstance(value, np.ndarray | int)
        }
        is_tractable = _depth(module) <= _DEEPEST_OPTIMIZED
        passes = pipeline.standard(host()) if self._optimize and is_tractable else pipeline.parse("lower-to-llvm")
        passes.run(module, pipeline.Options(host(), self._threads or default_threads(), pipeline.Hints(seen)))
        kernel = next(op for op in module.body.ops if isinstance(op, llvm.Func) and op.sym_name.value == _CALLER)
        imports = _imports(module, self._module)
        code = object_code(to_llvm_ir(module) + entry_ir(kernel), host(), 2 if is_tractable else 0)
        return CompiledFunction(code, signature, imports)


def _depth(root: Op) -> int:
    depths = {root: 0}
    for op in root.walk():
        depths.update(
            {inner: depths[op] + 1 for region in op.regions for block in region.blocks for inner in block.ops}
        )
    return max(depths.values())


def _set_apart_from_c(module: builtin.Module) -> None:
    """Rename the module's own functions, so that `math.exp` still calls the C library beside an `@exp`."""
    own = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func) and op.body.blocks}
    for op in module.walk():
        for key, value in op.attributes.items():
            if isinstance(value, SymbolRefAttr) and value.name in own:
                op.attributes[key] = SymbolRefAttr(f"mlir.{value.name}", value.nested)
    for name, op in own.items():
        op.attributes["sym_name"] = StringAttr(f"mlir.{name}")


def _apart_from_globals(result: Any, arguments: Sequence[Any]) -> Any:
    """A global may be read-only, and goes away with the machine code."""
    if isinstance(result, np.ndarray) and not any(np.may_share_memory(result, argument) for argument in arguments):
        return result.copy()
    return result


def _functions(module: builtin.Module) -> dict[str, _Defined]:
    return {op.sym_name.value: op for op in module.body.ops if isinstance(op, _Defined) and op.body.blocks}


def _type_of(function: _Defined) -> FunctionType:
    if isinstance(function, func.Func):
        return function.function_type
    result = function.function_type.result
    return FunctionType(function.function_type.inputs, () if result is llvm.void else (result,))


def _keep_only_what_is_needed(module: builtin.Module, entry: _Defined) -> None:
    """Other functions would cost time, and might hold ops that cannot be compiled."""
    unused = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func) and op is not entry}
    needed = [op for op in module.body.ops if op is entry or not isinstance(op, func.Func)]
    for top in needed:
        for attribute in (attribute for op in top.walk() for attribute in op.attributes.values()):
            if isinstance(attribute, SymbolRefAttr) and attribute.name in unused:
                needed.append(unused.pop(attribute.name))
        if isinstance(top, func.Func) and top.body.blocks:
            top.attributes["sym_visibility"] = StringAttr("private")
    for function in unused.values():
        Rewriter().erase(function)


def _can_track_calls(module: builtin.Module) -> bool:
    """Whether every function may take a call record, through which errors come back and memory is freed.

    Code that we do not lower knows nothing of the record, nor of the memory that it lists.
    """
    for op in module.walk():
        if isinstance(op, func.Func) and not op.body.blocks:
            if any(str(type_).startswith(("memref", "tensor")) for type_ in op.function_type.results):
                return False
        elif op.name == "func.constant" or (isinstance(op, llvm.Func) and op.body.blocks):
            return False
    return True


def _define_caller(module: builtin.Module, function: _Defined) -> None:
    """The function that Python calls. It is public and takes a call record, whatever `function` does."""
    b, type_, name = Builder(module.body, function.span), _type_of(function), function.sym_name.value
    caller = func.define(b, _CALLER, type_.inputs, type_.results)
    caller.attributes[lt.FALLIBLE] = UnitAttr()
    b.place = entry = caller.body.entry
    call: Op
    if isinstance(function, func.Func):
        call = b.create(func.Call, entry.arguments, type_.results, {"callee": SymbolRefAttr(name)})
    else:
        call = llvm.call(b, name, entry.arguments, function.function_type.result)
    b.create(func.Return, call.results)


def _entry(module: builtin.Module, name: str | None) -> _Defined:
    functions = _functions(module)
    if not functions:
        raise error("the module defines no function", help="write a `func.func` with a body")
    if name is None:
        public = [n for n, op in functions.items() if op.attributes.get("sym_visibility") is not StringAttr("private")]
        name = public[0] if len(public) == 1 else "main"
    name = name.removeprefix("@")
    if name not in functions:
        raise error(
            f"the module defines no function `{name}`", help=suggestion(name, functions, "entries to choose from")
        )
    return functions[name]


def _may_be_written(argument: Value) -> bool:
    views = [argument] if isinstance(argument.type, MemRefType) else []
    for view in views:
        for user in view.users:
            if user.name == "memref.copy" and user.operands[1] is not view:
                continue
            if user.effects not in (Effects.NONE, Effects.READ):
                return True
            if user.is_terminator and not isinstance(user, func.Return):
                return True
            views += [result for result in user.results if result not in views and "memref" in str(result.type)]
    return False


def _imports(lowered: builtin.Module, original: builtin.Module) -> dict[str, int]:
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
