"""Compiles a function again, without running it, to report on each step."""

from __future__ import annotations

from looptree import pipeline
from looptree._jit.compilation import Example, Request, lower
from looptree._jit.sizes import fix_extents
from looptree.explain.nests import explain_nests
from looptree.explain.report import Code, Explanation
from looptree.frontends.python import Translation
from looptree.ir import Op
from looptree.syntax import to_text


def explain(request: Request, translation: Translation, example: Example, target: str | None) -> Explanation:
    fix_extents(translation.function, example.extents)
    options = request.options(translation, example, pipeline.find_target(target) if target else None)
    stages = {"input": to_text(translation.module)}

    def observe(stage: str, module: Op) -> None:
        stages[stage] = to_text(module)

    llvm_ir, reports = lower(translation, options, request.schedule, observe)
    settings = {"cpu": options.target.cpu, "threads": request.threads, "fastmath": request.fastmath}
    code = Code(stages, llvm_ir, options.target)
    return Explanation(example.label, settings, explain_nests(reports), code)
