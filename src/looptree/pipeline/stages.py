"""A pipeline is an immutable list of passes, grouped in stages. Each edit gives a new, checked one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from functools import cached_property
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from looptree.diagnostics import error
from looptree.ir.records import record, replace
from looptree.pipeline import registry
from looptree.pipeline.registry import CompilationPass, Pass
from looptree.pipeline.text import STAGES, Mention, mentions

if TYPE_CHECKING:
    from looptree.ir import Op
    from looptree.pipeline.nests import NestReport
    from looptree.pipeline.options import Options
    from looptree.pipeline.schedules import Schedule

__all__ = ["STAGES", "Compilation", "Observer", "Pipeline", "Step", "step_for"]

Observer = Callable[[str, "Op"], object]
"""Is told the name of the pass or stage that has just run, and sees the IR."""


class Compilation:
    """One run of a pipeline. Without options it is for one thread of this machine."""

    def __init__(self, options: Options | None, schedule: Schedule | None) -> None:
        self._options = options
        self.schedule = schedule
        self.is_scheduled = False
        self.reports: list[NestReport] = []

    @cached_property
    def options(self) -> Options:
        # Most passes need no options, and these imports load LLVM.
        from looptree.pipeline.options import Options
        from looptree.target import host

        return self._options or Options(host())


@record
class Step:
    """One run of a pass. `stage` is `None` in a plain list of passes, which has no rules."""

    pass_: Pass
    stage: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    forced: bool = False

    def __post_init__(self) -> None:
        self.pass_.read_options(self.options)
        reasons = []
        if self.pass_.destructive:
            reasons.append("it is destructive: it loses structure that the nest stage needs")
        if self.pass_.reads_target:
            reasons.append("it reads the target, and canonical IR is the same for every machine")
        if self.stage == "canonical" and reasons and not self.forced:
            raise error(
                f"`{self.pass_.name}` cannot run in the canonical stage, because {'; and '.join(reasons)}",
                help=f"move it to a later stage, or force it with `{self.pass_.name}{{force}}`",
            )

    def __str__(self) -> str:
        words = [f'{k}="{v}"' if re.search(r"[\s={}]", v) else f"{k}={v}" for k, v in self.options.items()]
        words += ["force"] * self.forced
        return self.pass_.name + (f"{{{' '.join(words)}}}" if words else "")

    def _run(self, root: Op, compilation: Compilation) -> None:
        function, keywords = self.pass_.load(), self.pass_.read_options(self.options)
        if isinstance(self.pass_, CompilationPass):
            function(root, compilation, **keywords)
        elif self.pass_.reads_target:
            function(root, compilation.options.target, **keywords)
        else:
            function(root, **keywords)


def step_for(mention: Mention, force: bool) -> Step:
    pass_ = registry.find(mention.name)
    if pass_ is None:
        offer = registry.suggestion(mention.name, registry.passes(), "passes")
        raise error(f"there is no pass named `{mention.name}`", help=offer)
    options = dict(mention.options)
    forced = registry.read_flag("the option `force`", options.pop("force", "false"))
    return Step(pass_, mention.stage, options, forced or (force and mention.stage == "canonical"))


@record
class Pipeline:
    """`str` of a pipeline is text that `parse` reads back."""

    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        for first, second in pairwise(step.stage for step in self.steps if step.stage):
            if STAGES.index(first) > STAGES.index(second):
                raise error(f"the {second} stage cannot follow the {first} stage", help=f"use {', '.join(STAGES)}")

    def __str__(self) -> str:
        groups = ((stage, ",".join(map(str, steps))) for stage, steps in groupby(self.steps, lambda step: step.stage))
        return ",".join(f"{stage}({text})" if stage else text for stage, text in groups)

    def adding(self, passes: str, *, at: str, force: bool = False) -> Pipeline:
        """With more passes at a point: `STAGE.start`, `STAGE.end`, `before:PASS` or `after:PASS`."""
        position, stage = self._point(at)
        added = (step_for(mention._replace(stage=mention.stage or stage), force) for mention in mentions(passes))
        return replace(self, steps=(*self.steps[:position], *added, *self.steps[position:]))

    def without(self, name: str, *, stage: str | None = None) -> Pipeline:
        """With a pass suppressed, everywhere or in one stage."""
        step_for(Mention(name, {}, None), False)
        _check_stages([stage] if stage else [])
        return Pipeline(tuple(s for s in self.steps if s.pass_.name != name or stage not in (None, s.stage)))

    def only(self, *stages: str) -> Pipeline:
        """The part of the pipeline that is in these stages."""
        _check_stages(stages)
        return Pipeline(tuple(step for step in self.steps if step.stage in stages))

    def _point(self, point: str) -> tuple[int, str | None]:
        side, _, name = point.partition(":")
        if side in ("before", "after"):
            found = [position for position, step in enumerate(self.steps) if step.pass_.name == name]
            if not found:
                raise error(f"the point `{point}` does not exist, because `{name}` is not in `{self}`")
            position = found[0] if side == "before" else found[-1]
            return position + (side == "after"), self.steps[position].stage
        stage, _, side = point.partition(".")
        if stage not in STAGES or side not in ("start", "end"):
            remedy = f"use STAGE.start, STAGE.end, before:PASS or after:PASS; the stages are {', '.join(STAGES)}"
            raise error(f"there is no point named `{point}`", help=remedy)
        later = STAGES[STAGES.index(stage) + (side == "end") :]
        return next((n for n, step in enumerate(self.steps) if step.stage in later), len(self.steps)), stage

    def run(
        self,
        root: Op,
        options: Options | None = None,
        schedule: Schedule | None = None,
        *,
        after_pass: Observer | None = None,
        after_stage: Observer | None = None,
    ) -> list[NestReport]:
        """Change `root` in place, and say what was done with each nest."""
        compilation = Compilation(options, schedule)
        for stage, steps in groupby(self.steps, lambda step: step.stage):
            for step in steps:
                step._run(root, compilation)
                if after_pass:
                    after_pass(step.pass_.name, root)
            if stage and after_stage:
                after_stage(stage, root)
        if schedule and schedule._sections and not compilation.is_scheduled:
            raise error("a schedule was given, but no pass here optimizes loops", help="add `optimize-loops`")
        return compilation.reports


def _check_stages(names: Iterable[str]) -> None:
    for name in names:
        if name not in STAGES:
            raise error(f"`{name}` is not a stage", help=f"the stages are {', '.join(STAGES)}")
