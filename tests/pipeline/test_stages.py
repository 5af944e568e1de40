import subprocess
import sys

import pytest

from looptree import CompileError, pipeline
from looptree.syntax import parse

EMPTY = "func.func @f() { return }"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("", ""),
        (" cse ,\r\n\tdce ", "cse,dce"),
        ("builtin.module(func.func(licm,gvn))", "licm,gvn"),
        ("unswitch{ max-ops=8 }", "unswitch{max-ops=8}"),
        ("canonical(dce,licm{force}),lower(lower-to-llvm)", "canonical(dce,licm{force}),lower(lower-to-llvm)"),
    ],
)
def test_text_reads_and_prints(text, printed):
    assert str(pipeline.parse(text)) == printed
    assert pipeline.parse(printed) == pipeline.parse(text)


def test_the_standard_pipeline_has_four_stages_and_reads_back():
    standard = pipeline.standard()
    assert tuple(dict.fromkeys(step.stage for step in standard.steps)) == pipeline.STAGES
    assert pipeline.parse(str(standard)) == standard == pipeline.parse("default")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("canonical(licm)", "`licm` cannot run in the canonical stage, because it is destructive"),
        ("canonical(target-idioms)", "it reads the target"),
        ("lcim", "did you mean `licm`"),
        ("licm{depth=2}", "it takes no options"),
        ("unswitch{max-ops=many}", "needs an integer, not `many`"),
        ("licm gvn", "column 6: expected a comma"),
        ("licm{", "never closed"),
        ("nest(licm", r"expected `\)`"),
        ("late(licm)", "`late` is not a stage"),
        ("lower(dce),nest(dce)", "the nest stage cannot follow the lower stage"),
        ("nest(default)", "is a whole pipeline"),
    ],
)
def test_a_bad_pipeline_says_why(text, complaint):
    with pytest.raises(CompileError, match=complaint):
        pipeline.parse(text)


def test_edits_land_at_their_points_and_are_checked():
    base = pipeline.parse("canonical(dce),target(gvn,dce)")
    edited = base.adding("cse", at="canonical.start").adding("licm", at="nest.end").adding("cse", at="after:gvn")
    assert str(edited.without("dce", stage="target")) == "canonical(cse,dce),nest(licm),target(gvn,cse)"
    assert str(base.adding("licm", at="canonical.end", force=True).only("canonical")) == "canonical(dce,licm{force})"
    with pytest.raises(CompileError, match="cannot run in the canonical stage"):
        base.adding("licm", at="before:dce")
    with pytest.raises(CompileError, match="no point named `middle`"):
        base.adding("licm", at="middle")


def test_only_a_pass_that_declares_it_gets_the_target_and_options_are_typed():
    calls = []

    def tuned(root, target, sizes: tuple[str, ...] = (), loud=False):
        calls.append((target.name, sizes, loud))

    steps = (
        pipeline.Step(pipeline.Pass("blind", lambda *given: calls.append(len(given)), destructive=False)),
        pipeline.Step(pipeline.Pass("tuned", tuned, destructive=False, reads_target=True), None, {"sizes": "1,2"}),
    )
    pipeline.Pipeline(steps).run(parse(EMPTY), pipeline.Options(pipeline.find_target("neon")))
    assert calls == [1, ("neon", ("1", "2"), False)]


def test_the_ir_can_be_observed_after_each_pass_and_stage():
    passes, stages = [], []
    pipeline.run(
        parse(EMPTY),
        after_pass=lambda name, module: passes.append(name),
        after_stage=lambda name, module: stages.append((name, module.body.first.name)),
    )
    assert passes == [step.pass_.name for step in pipeline.standard().steps]
    assert stages == [
        ("canonical", "func.func"),
        ("nest", "func.func"),
        ("target", "func.func"),
        ("lower", "llvm.func"),
    ]


def test_every_registered_pass_loads():
    assert all(callable(pass_.load()) for pass_ in pipeline.passes().values())


def test_passes_that_need_no_machine_load_nothing_heavy():
    script = f"""
import sys
from looptree import pipeline, syntax
pipeline.parse("licm,gvn,lower-to-llvm").run(syntax.parse({EMPTY!r}))
heavy = "numpy", "llvmlite", "islpy", "looptree.loops.search", "importlib.metadata"
print([name for name in heavy if name in sys.modules])
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
