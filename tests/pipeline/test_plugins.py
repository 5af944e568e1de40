"""The example plug-in, built, installed with pip and found through its entry point."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from lowering_support import printed_by_mlir, run_lowered

PROGRAM = """
func.func @scale(%x: f64) -> f64 {
  %two = arith.constant 2.0 : f64
  %eight = arith.constant 8.0 : f64
  %part = arith.divf %x, %eight : f64
  %twice = arith.mulf %part, %two : f64
  return %twice : f64
}
func.func @main() {
  %x = arith.constant 5.0 : f64
  %y = call @scale(%x) : (f64) -> f64
  vector.print %y : f64
  return
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plug in")
    example = Path(__file__).parents[2] / "examples" / "plugin"
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=example, check=True)
    install = ["install", "--quiet", "--no-deps", "--no-index", "--target", folder / "site", *folder.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return folder / "site"


def opt(site, *arguments, **variables):
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-c", "from looptree.cli import main; main()", "opt", *arguments]
    environment = {**os.environ, "PYTHONPATH": path, **variables}
    return subprocess.run(command, input=PROGRAM, env=environment, capture_output=True, text=True)


def test_it_adds_suppresses_and_reruns_passes_for_its_own_target(site):
    edited = opt(site, "--target", "scalar-divide", "--print-pipeline").stdout
    assert (
        "target(unroll-short-loops,prune-checks,split-long-bodies,tune-scalars,target-idioms,double-by-adding,gvn,licm,dce)"
        in edited
    )
    assert (
        "target(unroll-short-loops,prune-checks,split-long-bodies,tune-scalars,target-idioms,dce)"
        in opt(site, "--target", "avx2", "--print-pipeline").stdout
    )


def test_its_idiom_and_pass_run_and_keep_the_result(site):
    lowered = opt(site, "--target", "scalar-divide", "-p", "default").stdout
    assert "llvm.fdiv" not in lowered
    assert "llvm.fadd" in lowered
    assert run_lowered(lowered) == printed_by_mlir(PROGRAM) == "1.25\n"


def test_it_offers_a_whole_pipeline(site):
    assert run_lowered(opt(site, "-p", "quick").stdout) == "1.25\n"


def test_it_can_be_switched_off(site):
    assert "there is no pass named `quick`" in opt(site, "-p", "quick", LOOPTREE_PLUGINS="none").stderr


def test_a_broken_plug_in_is_named_without_a_traceback(tmp_path):
    record = tmp_path / "broken-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[looptree.plugins]\nbroken = no_such_module:register\n")
    done = opt(tmp_path, "-p", "default")
    assert done.returncode == 1
    assert "the plug-in `broken` failed: ModuleNotFoundError" in done.stderr
    assert "Traceback" not in done.stderr
