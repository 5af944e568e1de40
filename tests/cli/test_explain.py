import json
import sys

import pytest
from click.testing import CliRunner
from support import tool

from looptree.cc.driver import llvm_of
from looptree.cli import main

PROGRAM = """\ufeffimport numpy as np, looptree
print("noise")

@looptree.jit
def scale(A, x):
\tfor j in range(A.shape[1]):  # größe
\t\tfor i in range(A.shape[0]):
\t\t\tA[i, j] *= x

def plain(n):
\tfor i in range(n):
\t\tprint(i, file=open("nowhere"))

if __name__ == "__main__":
\tscale(np.ones((7, 5)), 2.0)
"""


@pytest.fixture(autouse=True)
def program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my kernels.py").write_bytes(PROGRAM.replace("\n", "\r\n").encode())


def explain(*words):
    return CliRunner().invoke(main, ["explain", *words], catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (["my kernels.py", "scale", "f32[90,80]", "-0.5"], "scale(float32[90, 80], float)"),
        (["my kernels.py:scale", "np.ones((9, 8))", "x=2"], "scale(float64[9, 8], int)"),
        (["my kernels.py", "scale"], "scale(float64[7, 5], float)"),
        (["my kernels.py"], "scale(float64[7, 5], float)"),
    ],
)
def test_ways_to_give_arguments(words, title):
    report = json.loads(explain(*words, "--json").stdout)
    assert report["title"] == title and report["nests"][0]["line"] == 6


def test_outputs(tmp_path):
    words = ["my kernels.py", "scale", "f64[90,80]", "0.5"]
    assert "Chain\n  unroll i 2\n" in explain(*words, "--schedule", "unroll i 2").stdout
    assert "scf.for" in explain(*words, "--ir", "canonical").stdout
    assert "fmul" in explain(*words, "--llvm").stdout
    assert ".2d" in explain(*words, "--asm", "--target", "neon").stdout
    assert explain(*words, "--html", "a page.html").exit_code == 0
    assert "größe" in (tmp_path / "a page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.py"], "there is no file"),
        (["my kernels.py", "scal", "1"], "its functions are `scale`, `plain`"),
        (["my kernels.py", "scale", "f64[9,9]"], "missing 1 required"),
        (["my kernels.py", "scale", "f64[9,", "1"], "cannot evaluate"),
        (["my kernels.py", "plain", "3"], "my kernels.py:12:"),
        (["my kernels.py", "--html", "no folder/page.html"], "no folder/page.html"),
        (["my kernels.py", "--schedule", "none.schedule"], "none.schedule"),
        (["empty.py"], "calls no jitted function"),
        (["broken.py"], "broken.py:1:"),
        (["raises.py"], "raises.py:2:1: error: running the file raised ZeroDivisionError"),
    ],
)
def test_bad_input(words, message, tmp_path):
    for name, text in {"empty.py": "", "broken.py": "def f(:", "raises.py": "\n1 / 0"}.items():
        (tmp_path / name).write_text(text)
    result = explain(*words)
    assert result.exit_code == 1 and message in result.stderr


def test_c(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPTREE_CLANG", tool("clang-22"))
    (tmp_path / "scale.c").write_text("""void scale(int n, double A[n][n]) {
  for (int j = 0; j < n; j++) {
    for (int i = 0; i < n; i++)
      A[i][j] *= FACTOR;
  }
}
""")
    (nest,) = json.loads(explain("scale.c", "-O3", "-DFACTOR=3", "--json").stdout)["nests"]
    assert nest["line"] == 2 and len(nest["source"]) == 4 and nest["chain"]
    assert "FACTOR" in explain("scale.c", "-O3").stderr


def test_mlir(tmp_path):
    (tmp_path / "scale.mlir").write_text("""func.func @scale(%A: memref<512x512xf64>, %x: f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 512 : index
  scf.for %j = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      %old = memref.load %A[%i, %j] : memref<512x512xf64>
      %new = arith.mulf %old, %x : f64
      memref.store %new, %A[%i, %j] : memref<512x512xf64>
    }
  }
  return
}
""")
    (nest,) = json.loads(explain("scale.mlir", "--json").stdout)["nests"]
    assert nest["line"] == 5 and len(nest["source"]) == 7 and "vectors" in nest["after"]
    assert (
        "vector<2xf64>"
        in explain("scale.mlir", "--schedule", "interchange i j; vectorize i 2; ", "--ir", "nest").stdout
    )
    assert "only that of a Python function" in explain("scale.mlir", "--asm").stderr


def test_llvm_ir(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPTREE_CLANG", tool("clang-22"))
    nest = "for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) a[i * n + j] += 1;"
    (source := tmp_path / "f.c").write_text(f"void f(int n, double *a) {{ {nest} }}")
    (ir := tmp_path / "f.ll").write_text(llvm_of(str(source), []))
    result = CliRunner().invoke(main, ["explain", str(ir), "--json"])
    assert "reorder i j" in json.loads(result.output)["nests"][0]["chain"]
