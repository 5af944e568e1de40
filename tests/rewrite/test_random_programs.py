import re
import subprocess
from pathlib import Path

import pytest
from rewrite.random_programs import caller, functions
from support import tool

from looptree.ir import verify
from looptree.passes.cse import cse
from looptree.passes.forms import FORMS, MEASURE, canonicalize
from looptree.passes.sink_while_if import sink_while_if
from looptree.rewrite import NormalForm, Statistics, normalize
from looptree.syntax import parse, to_text

SEEDS = range(10)
LOWERING = (
    "--lower-affine --arith-expand --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm "
    "--reconcile-unrealized-casts"
)


def printed(text, seeds):
    """What MLIR's own lowerings and runner make the functions print."""
    runner = Path(tool("mlir-runner-22")).resolve()
    library = next(runner.parent.parent.glob("lib/libmlir_c_runner_utils.so*"))
    body = re.sub(r"\A\s*module \{|\}\s*\Z", "", text) if text.lstrip().startswith("module") else text
    program = body.replace("func.func private @note(i32)", "") + caller(seeds)
    lowered = subprocess.run([tool("mlir-opt-22"), *LOWERING.split()], input=program, text=True, capture_output=True)
    assert not lowered.returncode, lowered.stderr[:2000]
    command = [runner, "-entry-point-result=void", f"-shared-libs={library}"]
    return subprocess.run(command, input=lowered.stdout, text=True, capture_output=True, check=True, timeout=100).stdout


@pytest.fixture(scope="module")
def expected():
    return printed(functions(SEEDS), SEEDS)


NAMES = [name for name in (*FORMS, "all") if name != "tensors"]  # These programs have none.
PASSES = {name: lambda module, name=name: canonicalize(module, forms=[name]) for name in NAMES}
PASSES |= {"late": lambda module: canonicalize(module, late=True), "cse": cse, "sink-while-if": sink_while_if}


@pytest.mark.parametrize("name", PASSES)
def test_results_stay_and_a_second_run_changes_nothing(name, expected):
    module = parse(functions(SEEDS))
    original = to_text(module)
    PASSES[name](module)
    verify(module)
    once = to_text(module)
    assert once != original
    assert printed(once, SEEDS) == expected
    PASSES[name](module)
    assert to_text(module) == once


@pytest.mark.parametrize("whole", [False, True])
def test_every_application_lowers_its_own_measure_and_that_of_the_composition(whole, monkeypatch):
    for form in FORMS.values() if whole else ():
        monkeypatch.setattr(form, "measure", MEASURE)
    counts = Statistics()
    for seed in range(5):
        normalize(parse(functions([seed])), FORMS.values(), check=True, statistics=counts)
    assert sum(map(bool, counts.applied.values())) > 30


def test_every_equation_lowers_the_measure_of_the_composition():
    composition = NormalForm("composition", "All forms hold.", MEASURE)
    for rule in (rule for form in FORMS.values() for rule in form.rules if hasattr(rule, "text")):
        composition.rule(rule.name, rule.text)
    assert len(composition.rules) > 200
