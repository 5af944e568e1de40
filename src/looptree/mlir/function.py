"""Takes one function of an MLIR module to machine code."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from looptree import pipeline as pipelines
from looptree import syntax
from looptree.backend.cuda.kernels import assembly, program_code, program_ir
from looptree.backend.entry import CompiledFunction, entry_ir, slot_count
from looptree.backend.session import checked_device, compiling, default_threads
from looptree.diagnostics import error
from looptree.dialects import builtin, llvm, lt
from looptree.ir import FunctionType, MemRefType, Op, UnitAttr, verify
from looptree.ir.collector import collector_paused
from looptree.ir.records import replace
from looptree.mlir import entries
from looptree.mlir.arguments import can_pass, checked, in_parts, parts_of, returned
from looptree.mlir.linking import imports_of, take_out_data
from looptree.passes.expand_defined import expand_defined
from looptree.passes.lower_linalg import lower_linalg, obstacle
from looptree.passes.plain_loops import lower_dialect
from looptree.pipeline import Pipeline
from looptree.pipeline.schedules import Schedule, as_schedule
from looptree.pipeline.stages import Observer
from looptree.syntax.decoding import decode
from looptree.target import Target, host

_DEEPEST_OPTIMIZED = 64  # Regions. LLVM's time grows faster than the square of the depth.
_NEED_BUFFERS = ("share-nests", "optimize-loops", "lower-linalg", "lower-scf", "lower-to-llvm")


def compile(
    source: str | os.PathLike[str] | Op,
    entry: str | None = None,
    *,
    filename: str = "<mlir>",
    threads: int | None = None,
    optimize: bool = True,
    pipeline: str | Pipeline | None = None,
    target: str | Target | None = None,
    schedule: Schedule | str | os.PathLike[str] | None = None,
    device: str | None = None,
) -> Function:
    """A callable for one function of a module, which is given as text, a path or parsed IR.

    `entry` may be left out for `main` or the only public function. `threads=None` means
    `LOOPTREE_NUM_THREADS`, else every core. `optimize=False` leaves the loops as they are written.
    `pipeline` replaces the standard one, and `target` is the machine that its passes optimize for.
    `schedule` takes the place of the search, and `device` names a GPU, as in `looptree.jit`.
    """
    if device := checked_device(device):
        if target is not None or not optimize:
            raise ValueError("a `device` is the target, and needs the optimizer; leave out `target` and `optimize`")
        target = device
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise ValueError(f"threads is {threads!r}; give a positive whole number, or None for every core")
    if not isinstance(target, str | Target | None):
        raise TypeError(f"target is {target!r}; give a target's name or a `Target`")
    if not isinstance(pipeline, str | Pipeline | None):
        raise TypeError(f"pipeline is {pipeline!r}; give a pipeline's text or a `Pipeline`")
    if pipeline is not None and not optimize:
        raise ValueError("give either `pipeline` or `optimize=False`")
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
    machine = pipelines.find_target(target) if isinstance(target, str) else target or host()
    is_tractable = entries.depth_of(module) <= _DEEPEST_OPTIMIZED
    if pipeline is None:
        pipeline = pipelines.standard(machine) if optimize and is_tractable else _without_optimizing(machine)
    steps = pipelines.parse(pipeline, target=machine) if isinstance(pipeline, str) else pipeline
    options = pipelines.Options(machine, threads or default_threads())
    return Function(module, entry, steps, options, is_tractable, None if schedule is None else as_schedule(schedule))


def _without_optimizing(machine: Target) -> Pipeline:
    """The passes of plug-ins stay, as they may lower ops."""
    steps = pipelines.standard(machine).steps
    return Pipeline(tuple(step for step in steps if not str(step.pass_.function).startswith("looptree.")))


class Function:
    """An MLIR function. Its first call makes machine code, tuned to the sizes it sees but right for any."""

    def __init__(
        self,
        module: builtin.Module,
        entry: str | None,
        steps: Pipeline,
        options: pipelines.Options,
        is_tractable: bool,
        schedule: Schedule | None,
    ) -> None:
        if entries.functions_of(module):  # If not, a pass may yet make them.
            function = entries.entry_of(module, entry)
            entries.keep_only_what_is_needed(module, function)
            entry = function.sym_name.value
        names = [step.pass_.name for step in steps.steps]
        split = next((n for n, name in enumerate(names) if name in _NEED_BUFFERS), len(names))
        last = () if "lower-to-llvm" in names else pipelines.parse("lower(lower-to-llvm)").steps
        self._on_tensors, self._on_buffers = Pipeline(steps.steps[:split]), Pipeline(steps.steps[split:] + last)
        self._input, self._options, self._level = module, options, 2 if is_tractable else 0
        self._schedule = schedule
        self._module, self.name, self.type = self._with_buffers(entry)
        arguments = entries.entry_of(self._module, self.name).body.entry.arguments
        self._is_written = [entries.may_be_written(argument) for argument in arguments]
        self._has_globals = any(op.name == "memref.global" for op in self._module.body.ops)
        self._seen: Mapping[int, Any] = {}
        self._compiled: CompiledFunction | None = None

    def __repr__(self) -> str:
        return f"<MLIR function @{self.name} : {self.type}>"

    def __call__(self, *arguments: Any) -> Any:
        """None, the result, or a tuple of the results."""
        return self._call_on_device(arguments) if self._options.target.gpu else self._call(self._checked(arguments))

    def _call_on_device(self, arguments: Sequence[Any]) -> Any:
        from looptree.backend.cuda.calls import driver_of  # Only a GPU needs these.
        from looptree.backend.cuda.stand_ins import StandIns

        driver, stand_ins = driver_of(self._options.target), StandIns(arguments)
        passed = self._checked(stand_ins.arguments)
        for number, (given, stand_in, taken) in enumerate(zip(arguments, stand_ins.arguments, passed, strict=True), 1):
            if given is not stand_in and stand_in.size and not np.may_share_memory(stand_in, taken):
                remedy = "give it the very dtype and a C layout, or pass it as a memref if the function changes it"
                raise TypeError(f"argument {number} of `{self.name}` is on a GPU, and would need a copy; {remedy}")
        compiled = self._compiled_for(passed)
        types = compiled.signature.results
        # Python itself converts what is no plain array, and copies what may be a global.
        is_read = self._has_globals or any("bf16" in str(x) or "complex" in str(x) for x in self.type.results)
        slots = [slot_count(types[:n]) for n, type_ in enumerate(types) if isinstance(type_, MemRefType)]
        with stand_ins.calling(driver) as setting:
            setting.wanted = {compiled: slots} if stand_ins.is_for_device and not is_read else {}
            result = self._call(passed)
        return stand_ins.result(result, setting)

    def _compiled_for(self, passed: Sequence[Any]) -> CompiledFunction:
        if self._compiled is None:
            with compiling():
                self._compiled = self._compiled or self._compile(passed)
        return self._compiled

    def _call(self, passed: Sequence[Any]) -> Any:
        parts = [part for x, type_ in zip(passed, self.type.inputs, strict=True) for part in parts_of(x, type_)]
        outputs = iter(self._compiled_for(passed)(parts))
        results = [returned(outputs, type_) for type_ in self.type.results]
        if self._has_globals:
            results = [_apart_from_globals(result, passed) for result in results]
        return tuple(results) if len(results) > 1 else results[0] if results else None

    def ir(self, stage: str = "nest") -> str:
        """The IR after a stage or a pass, or as "input", "llvm" or "asm". After a call it is tuned as that call was."""
        texts: dict[str, Op] = {"input": self._input}

        def record(name: str, module: Op) -> None:
            texts[name] = module.clone() if name == stage else module

        with compiling():
            module = self._with_buffers(self.name, record)[0]
            self._lower(module, record)
            if stage in texts:
                return syntax.to_text(texts[stage])
            if stage not in ("llvm", "asm"):
                raise ValueError(f"there is no IR named {stage!r}; there are: {', '.join(texts)}, llvm, asm")
            text = program_ir(module)
            return text if stage == "llvm" else assembly(text, self._options.target)

    def _checked(self, arguments: Sequence[Any]) -> list[Any]:
        if len(arguments) != len(self.type.inputs):
            raise TypeError(f"`{self.name}` has the type {self.type}, but got {len(arguments)} arguments")
        return [
            checked(value, type_, f"argument {n + 1} of `{self.name}`", is_written=self._is_written[n])
            for n, (value, type_) in enumerate(zip(arguments, self.type.inputs, strict=True))
        ]

    def _with_buffers(
        self, entry: str | None, observer: Observer | None = None
    ) -> tuple[builtin.Module, str, FunctionType]:
        """The module once it has no tensors, with the name of the entry and the type that Python sees."""
        with collector_paused():
            module = self._input.clone()
            self._on_tensors.run(module, self._options, after_pass=observer, after_stage=observer)
            function = entries.entry_of(module, entry)
            name, type_ = function.sym_name.value, entries.type_of(function)
            for position, each in enumerate((*type_.inputs, *type_.results)):
                if not can_pass(each, is_result=position >= len(type_.inputs)):
                    remedy = "use scalars, and ranked memrefs or tensors of NumPy's types that have no fixed offset"
                    raise error(f"`{each}` cannot pass between Python and `{name}`", function.span, help=remedy)
            expand_defined(module)
            lower_dialect(module, "ml_program")
            lower_dialect(module, "vector")
            if problem := obstacle(module):
                raise problem
            is_tracked = entries.can_track_calls(module)
            lower_linalg(module, check_shapes=is_tracked)
            lower_dialect(module, "affine")
        for defined in entries.functions_of(module).values() if is_tracked else ():
            defined.attributes[lt.FALLIBLE] = UnitAttr()
            defined.attributes.pop("llvm.emit_c_interface", None)
        return module, name, type_

    def _lower(self, module: builtin.Module, observer: Observer | None = None) -> FunctionType:
        """Take the module to the llvm dialect, and give the type of the function to call."""
        function = entries.entry_of(module, self.name)
        entries.set_apart_from_c(module)
        carried = entries.define_caller(module, function)
        hints = pipelines.Hints({function.body.entry.arguments[n]: seen for n, seen in self._seen.items()})
        self._on_buffers.run(
            module, replace(self._options, hints=hints), self._schedule, after_pass=observer, after_stage=observer
        )
        return FunctionType(in_parts(carried.inputs), in_parts(carried.results))

    def _compile(self, arguments: Sequence[Any]) -> CompiledFunction:
        self._seen = {
            position: value.shape if isinstance(value, np.ndarray) else value
            for position, value in enumerate(arguments)
            if isinstance(value, np.ndarray | int)
        }
        module = self._module.clone()
        signature = self._lower(module)
        kernel = next(op for op in module.body.ops if isinstance(op, llvm.Func) and op.sym_name.value == entries.CALLER)
        self._memory = take_out_data(module)
        imports = imports_of(module, self._module) | {name: array.ctypes.data for name, array in self._memory.items()}
        text, target = program_ir(module) + entry_ir(kernel), self._options.target
        if target.gpu:
            from looptree.backend.cuda.calls import DeviceFunction  # Only a GPU needs it.

            return DeviceFunction(program_code(text, target, self._level), signature, target, imports)
        # Whatever machine the plans are for, LLVM can run them on this one.
        return CompiledFunction(program_code(text, host(), self._level), signature, imports)


def _apart_from_globals(result: Any, arguments: Sequence[Any]) -> Any:
    """A global may be read-only, and goes away with the machine code."""
    if isinstance(result, np.ndarray) and not any(np.may_share_memory(result, argument) for argument in arguments):
        return result.copy()
    return result
