"""Takes one function, for one signature, from source to machine code.

The disk cache is keyed by the translated IR, which holds every helper and global that was compiled
in. So a warm start runs the front end, and only a miss loads the optimizer.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import field
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from looptree import pipeline
from looptree._jit.schedules import Schedule
from looptree.backend.entry import CompiledFunction, entry_ir
from looptree.backend.machine_code import object_code
from looptree.backend.session import compiling
from looptree.diagnostics import CompileError
from looptree.frontends.python import Signature, Source, Translation, Unusual, signature_of, translate
from looptree.ir.records import record
from looptree.target import Target, host

if TYPE_CHECKING:
    from looptree._jit.schedules.steering import Steering
    from looptree.pipeline.stages import Observer

__all__ = ["Example", "Request", "Specialization", "lower", "prepare", "signature_of", "specialize"]

_Sizes = Sequence[int | Sequence[int] | None]


class Request(NamedTuple):
    """Everything that decides the code, but for the arguments."""

    function: Any  # A `FunctionType`, which mypy would take for a method.
    fastmath: bool
    threads: int
    schedule: Schedule | None = None
    failed: frozenset[int] | None = frozenset()  # The checks on the signs of powers that such calls do not pass.

    def translate(self, signature: Signature) -> Translation:
        return translate(Source(self.function), signature, fastmath=self.fastmath, failed=self.failed)

    def options(self, translation: Translation, example: Example, target: Target | None = None) -> pipeline.Options:
        pairs = zip(translation.function.body.entry.arguments, example.sizes, strict=True)
        seen = {value: size if isinstance(size, int) else tuple(size) for value, size in pairs if size is not None}
        return pipeline.Options(target or host(), self.threads, pipeline.Hints(seen))

    def steering(self, target: Target | None = None) -> Steering:
        from looptree._jit.schedules.steering import Steering

        return Steering(self.schedule or Schedule(), target)


class Example(NamedTuple):
    """The call that the search plans for."""

    label: str
    sizes: _Sizes  # For each parameter of the IR, its shape or its value as an integer.

    @staticmethod
    def of(request: Request, translation: Translation, arguments: Sequence[Any]) -> Example:
        sizes = [
            x.shape if isinstance(x, np.ndarray) else int(x) if isinstance(x, int | np.integer) else None
            for x in translation.arguments(arguments)
        ]
        return Example(f"{request.function.__name__}({', '.join(map(_type_of, arguments))})", sizes)


def _type_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.dtype}[{', '.join(map(str, value.shape))}]"
    return "None" if value is None else type(value).__name__


@record
class Specialization:
    translation: Translation
    compiled: CompiledFunction
    example: Example
    request: Request
    cache: bool
    _unusual: dict[int, Specialization] = field(default_factory=dict)

    def is_current(self) -> bool:
        """Whether every global and closure variable that was compiled in is still bound as it was."""
        try:
            return all(look_up() is value for look_up, value in self.translation.bindings)
        except (ValueError, LookupError, AttributeError):  # It has been deleted.
            return False

    def call(self, arguments: Sequence[Any]) -> Any:
        try:
            return self.translation.result(self.compiled(self.translation.arguments(arguments)), arguments)
        except Unusual as check:
            number = check.number
        return self._after(number, arguments).call(arguments)

    def finish(self, frame: bytes, arguments: Sequence[Any]) -> Any:
        """The result of a call that native code has made."""
        try:
            flat = self.compiled.results(frame, lambda: self.translation.arguments(arguments))
            return self.translation.result(flat, arguments)
        except Unusual as check:
            number = check.number
        return self._after(number, arguments).call(arguments)

    def _after(self, check: int, arguments: Sequence[Any]) -> Specialization:
        """The version for the calls that fail a check. Its loops are other ones, so no schedule applies."""
        if not (check in self._unusual and self._unusual[check].is_current()):
            request = self.request._replace(schedule=None, failed=frozenset([check, *(self.request.failed or ())]))
            with compiling():
                try:
                    self._unusual[check] = specialize(request, arguments, self.cache)
                except CompileError:  # The unusual type does not suit a use, which may never run.
                    self._unusual[check] = specialize(request._replace(failed=None), arguments, self.cache)
        return self._unusual[check]


def _proportions(sizes: _Sizes) -> list[object]:
    """Equal for calls that one plan serves about equally well: the scale, and each size beside the longest."""
    shapes = [size for size in sizes if isinstance(size, Sequence)]
    extents = [n for size in sizes if size is not None for n in ((abs(size),) if isinstance(size, int) else size)]
    longest = max(extents, default=0)
    scale = max(20, max(map(math.prod, shapes), default=longest).bit_length()) // 2
    return [scale, *(n if n <= min(16, longest // 5) else (min(8, (longest // n).bit_length()),) for n in extents)]


def prepare(
    function: FunctionType, arguments: Sequence[Any], fastmath: bool, threads: int
) -> tuple[Translation, pipeline.Options]:
    """The function's IR, and the options to compile it with."""
    request = Request(function, fastmath, threads)
    translation = request.translate(signature_of(arguments))
    return translation, request.options(translation, Example.of(request, translation, arguments))


def lower(
    translation: Translation,
    options: pipeline.Options,
    steering: Steering | None = None,
    after_stage: Observer | None = None,
) -> tuple[str, list[pipeline.NestReport]]:
    """Run the pipeline on the translation's module. Gives LLVM IR with an entry point, and the reports."""
    from looptree.backend.llvm_text import to_llvm_ir
    from looptree.dialects import llvm

    name = translation.function.sym_name
    reports = pipeline.run(translation.module, options, steering, after_stage=after_stage)
    if steering:
        steering.check_all_used()
    kernel = next(op for op in translation.module.body.ops if isinstance(op, llvm.Func) and op.sym_name is name)
    return to_llvm_ir(translation.module) + entry_ir(kernel), reports


def specialize(request: Request, arguments: Sequence[Any], cache: bool) -> Specialization:
    translation = request.translate(signature_of(arguments))
    example = Example.of(request, translation, arguments)
    signature = translation.function.function_type
    if cache:
        example, code = _through_cache(request, translation, example)
    else:
        code = _machine_code(request, translation, example)
    imports = {name: outside.address for name, outside in translation.imports.items()}
    compiled = CompiledFunction(code, signature, imports, translation.exceptions)
    return Specialization(translation, compiled, example, request, cache)


def _machine_code(request: Request, translation: Translation, example: Example) -> bytes:
    options = request.options(translation, example)
    return object_code(lower(translation, options, request.steering() if request.schedule else None)[0], options.target)


def _through_cache(request: Request, translation: Translation, example: Example) -> tuple[Example, bytes]:
    """The code, and the call that it was planned for."""
    import json

    from looptree.backend import cache

    key = _key(request, translation, example.sizes)
    if stored := cache.load(key):
        planned_for, _, code = stored.partition(b"\n")
        return example._replace(sizes=json.loads(planned_for)), code
    code = _machine_code(request, translation, example)
    cache.store(
        key, json.dumps(example.sizes).encode() + b"\n" + code, f"{request.function.__module__}.{example.label}"
    )
    return example, code


def _key(request: Request, translation: Translation, sizes: _Sizes) -> str:
    from looptree.syntax import to_text

    settings = (host(), request.threads, request.fastmath, np.__version__, pipeline.fingerprint(), _proportions(sizes))
    # A schedule names loops and arrays, and the text of the IR need not.
    schedule = request.schedule and (str(request.schedule), request.function.__code__.co_varnames)
    return f"{settings}{schedule}{to_text(translation.module, generic=True, exact=True)}"
