"""The example plug-in's step and rule, found through its entry point, in each place where loops are optimized."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import tool

EXAMPLE = Path(__file__).parents[2] / "examples" / "loop_plugin" / "looptree_crossing_plugin.py"
PYTHON = """
import numpy as np
import looptree

def mirror(a, b):
    for i in range(len(a)):
        a[i] = a[len(a) - 1 - i] + b[i]

searched = looptree.jit(mirror, threads=1, cache=False)
(nest,) = searched.explain(np.ones(9000, "f"), np.ones(9000, "f")).nests
for compiled in (searched, searched.with_schedule(nest.schedule)):
    for size in (9000, 101, 2, 0):
        a, b = np.random.default_rng(size).random((2, size), "f")
        expected = a.copy()
        mirror(expected, b)
        compiled(a, b)
        assert (a == expected).all()
print(nest.schedule)
"""
MLIR = """
func.func @mirror(%a: memref<9000xf32>) {
  affine.for %i = 0 to 9000 {
    %x = affine.load %a[8999 - %i] : memref<9000xf32>
    %y = arith.mulf %x, %x : f32
    affine.store %y, %a[%i] : memref<9000xf32>
  }
  return
}"""
C = """
void mirror(int n, float (*a)[9000]) {
  for (int r = 0; r < n; r++)
    for (int i = 0; i < 9000; i++) a[r][i] = a[r][8999 - i] / (a[r][i] + 1);
}"""


@pytest.fixture
def run(tmp_path):
    record = tmp_path / "crossing-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: crossing\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[looptree.plugins]\ncrossing = {EXAMPLE.stem}:register\n")
    shutil.copy(EXAMPLE, tmp_path)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])}

    def output(name, text, *words):
        (tmp_path / name).write_text(text)
        command = ["-c", "from looptree.cli import main; main()", *words] if words else []
        done = subprocess.run(
            [sys.executable, *command, name], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    return output


def test_it_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 60


def test_the_search_picks_it_and_its_chain_replays(run):
    assert run("mirror.py", PYTHON).startswith("nest 1; cross i; vectorize i")


def test_in_opt(run):
    assert "cross i; vectorize i" in run("mirror.mlir", MLIR, "opt", "-p", "optimize-loops", "--remarks")
    assert "vector<4xf32>" in run("m.mlir", MLIR, "opt", "-p", "optimize-loops", "--schedule", "cross i; vectorize i 4")


def test_in_cc(run):
    tool("clang-22")
    assert "cross i" in run("mirror.c", C, "cc", "-O2", "-c", "-Rpass=looptree")
