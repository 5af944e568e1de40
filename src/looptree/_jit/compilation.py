"""Takes one function, for one signature, from source to machine code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np

from looptree import pipeline
from looptree.backend import cache as disk
from looptree.backend.entry import CompiledFunction, entry_ir
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.machine_code import object_code
from looptree.dialects import llvm
from looptree.frontends.python import Source, Translation, signature_of, translate
from looptree.ir import Value
from looptree.syntax import to_text
from looptree.target import host

__all__ = ["Specialization", "lower", "prepare", "signature_of", "specialize"]


@dataclass(frozen=True)
class Specialization:
    _translation: Translation
    _compiled: CompiledFunction

    def is_current(self) -> bool:
        """Whether every global and closure variable that was compiled in is still bound as it was."""
        return all(look_up() is value for look_up, value in self._translation.bindings)

    def call(self, arguments: Sequence[Any]) -> Any:
        return self._translation.result(self._compiled(_passed(self._translation, arguments)))


def _passed(translation: Translation, arguments: Sequence[Any]) -> list[Any]:
    passed = [
        arguments[position].T if transposed else arguments[position] for position, transposed in translation.passed
    ]
    for position, value in enumerate(passed):
        if isinstance(value, np.bool_):
            passed[position] = bool(value)
        elif type(value) is int and not -(2**63) <= value < 2**63:
            raise OverflowError(f"the argument {value} does not fit in 64 bits")
    return passed


def prepare(
    function: FunctionType, arguments: Sequence[Any], fastmath: bool, threads: int
) -> tuple[Translation, pipeline.Options]:
    """The function's IR, and the options to compile it with."""
    translation = translate(Source(function), signature_of(arguments), fastmath=fastmath)
    seen: dict[Value, int | tuple[int, ...]] = {}
    for parameter, argument in zip(
        translation.function.body.entry.arguments, _passed(translation, arguments), strict=True
    ):
        if isinstance(argument, np.ndarray):
            seen[parameter] = argument.shape
        elif isinstance(argument, int | np.integer):
            seen[parameter] = int(argument)
    return translation, pipeline.Options(host(), threads, pipeline.Hints(seen))


def lower(translation: Translation, options: pipeline.Options) -> tuple[str, list[pipeline.NestReport]]:
    """Run the pipeline on the translation's module. Gives LLVM IR with an entry point, and the reports."""
    name = translation.function.sym_name
    reports = pipeline.run(translation.module, options)
    kernel = next(op for op in translation.module.body.ops if isinstance(op, llvm.Func) and op.sym_name is name)
    return to_llvm_ir(translation.module) + entry_ir(kernel), reports


def specialize(
    function: FunctionType, arguments: Sequence[Any], fastmath: bool, threads: int, cache: bool
) -> Specialization:
    translation, options = prepare(function, arguments, fastmath, threads)
    signature = translation.function.function_type
    key = f"{options.target}{threads}{options.hints.summary()}{to_text(translation.module)}" if cache else None
    code = disk.load(key) if key else None
    if code is None:
        code = object_code(lower(translation, options)[0], options.target)
        if key:
            disk.store(key, code)
    return Specialization(translation, CompiledFunction(code, signature))
