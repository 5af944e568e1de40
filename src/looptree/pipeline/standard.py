"""The standard pipeline as the plug-ins leave it, and pipelines from text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from looptree.diagnostics import error
from looptree.ir.records import replace
from looptree.pipeline import plugins, registry
from looptree.pipeline.stages import Observer, Pipeline, Step, step_for
from looptree.pipeline.text import Mention, mentions

if TYPE_CHECKING:
    from looptree.ir import Op, Value
    from looptree.loops.nest import LoopNest
    from looptree.pipeline.nests import NestReport
    from looptree.pipeline.options import Options
    from looptree.pipeline.schedules import Schedule
    from looptree.target import Target

_STANDARD = (
    "canonical(inline-in-loops,normalize,fuse-elementwise{recompute=false},dce,recognize-idioms),"
    "nest(share-nests,optimize-loops),"
    "target(unroll-short-loops,prune-checks,split-long-bodies,tune-scalars,target-idioms,dce),lower(lower-to-llvm)"
)


def standard(target: Target | None = None) -> Pipeline:
    """The pipeline for a target, by default this machine, after each installed plug-in has edited it."""
    pipeline = parse(_STANDARD)
    if target and target.gpu:
        pipeline = pipeline.adding("outline-kernels", at="target.start")
    for plugin in plugins.installed():
        pipeline = plugin._edited(pipeline, target)
    return pipeline


def parse(text: str, *, target: Target | None = None, force: bool = False) -> Pipeline:
    """Read `pass,pass{option=value},stage(pass)`. `default` stands for the standard pipeline for `target`.

    With `force`, any pass may be in the canonical stage.
    """
    return Pipeline(tuple(step for mention in mentions(text) for step in _steps(mention, target, force)))


def _steps(mention: Mention, target: Target | None, force: bool) -> tuple[Step, ...]:
    if mention.name != "default" and registry.find(mention.name):
        return (step_for(mention, force),)
    offered = {name: text for plugin in plugins.installed() for name, text in plugin._pipelines.items()}
    if mention.name not in ("default", *offered):
        return (step_for(mention, force),)
    if mention.options or mention.stage:
        raise error(f"`{mention.name}` is a whole pipeline, so it takes no options and belongs in no stage")
    return (standard(target) if mention.name == "default" else parse(offered[mention.name], target=target)).steps


def run(
    module: Op,
    options: Options | None = None,
    schedule: Schedule | None = None,
    *,
    after_pass: Observer | None = None,
    after_stage: Observer | None = None,
) -> list[NestReport]:
    """Take a module to the llvm dialect, in place, and say what was done with each nest."""
    pipeline = standard(options.target if options else None)
    return pipeline.run(module, options, schedule, after_pass=after_pass, after_stage=after_stage)


def raise_nests(module: Op, options: Options | None = None) -> list[LoopNest]:
    """The module's nests, numbered as its schedules name them. The module itself stays as it is."""
    values: dict[Value, Value] = {}
    copy = module.clone(values)
    if options:
        options = replace(
            options, hints=replace(options.hints, seen={values[v]: x for v, x in options.hints.seen.items()})
        )
    reports = standard(options.target if options else None).only("canonical", "nest").run(copy, options)
    return [report.nest for report in reports if report.nest and report.nest.number]
