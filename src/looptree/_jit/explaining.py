"""Compiles a function again to report on each step, and runs it only for a profile."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from looptree import pipeline
from looptree._jit.compilation import Example, Request, around_nests, lower
from looptree._jit.profiling import measure
from looptree._jit.sizes import fix_extents
from looptree.backend.session import compiling
from looptree.explain.nests import explain_nests
from looptree.explain.report import Code, Explanation
from looptree.frontends.python import Translation
from looptree.ir import Op
from looptree.syntax import to_text
from looptree.target import host


def explain(
    request: Request, translation: Translation, example: Example, arguments: Sequence[Any] | None, target: str | None
) -> Explanation:
    fix_extents(translation.function, example.extents)
    options = request.options(translation, example, pipeline.find_target(target) if target else None)
    stages, parameters = {"input": to_text(translation.module)}, translation.function.body.entry.arguments
    given = {} if arguments is None else dict(zip(parameters, translation.arguments(arguments), strict=True))
    early, late = around_nests(options.target)

    def observe(stage: str, module: Op) -> None:
        stages[stage] = to_text(module)

    reports = early.run(translation.module, options, request.schedule, after_stage=observe)
    # The later stages take apart the ops that the trees refer to.
    nests = explain_nests(
        reports, given=given, is_specialized=bool(example.extents), has_device=bool(options.target.gpu)
    )
    llvm_ir = lower(translation, options, None, observe, late)[0]
    return Explanation(
        example.label, _settings(request, options.target.cpu), nests, Code(stages, llvm_ir, options.target)
    )


def profile(request: Request, translation: Translation, example: Example, arguments: Sequence[Any]) -> Explanation:
    seconds, measured = measure(request, translation, example, arguments)
    with compiling():
        nests = explain_nests([r for r, _ in measured], [m for _, m in measured], is_specialized=bool(example.extents))
    return Explanation(example.label, _settings(request, host().cpu), nests, seconds=seconds)


def _settings(request: Request, cpu: str) -> dict[str, object]:
    settings = {"cpu": cpu, "threads": request.threads, "fastmath": request.fastmath}
    return {"device": request.device, **settings} if request.device else settings
