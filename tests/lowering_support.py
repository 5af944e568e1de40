"""Runs MLIR programs that print, as MLIR lowers them and as we do."""

import re
import subprocess
from functools import cache
from pathlib import Path

from support import tool

from looptree import pipeline
from looptree.ir import verify
from looptree.syntax import parse, to_text

_MLIR_LOWERING = (
    "--convert-linalg-to-loops --convert-vector-to-scf=full-unroll --lower-vector-multi-reduction "
    "--convert-complex-to-standard --convert-math-to-funcs --scf-forall-to-for --expand-realloc "
    "--expand-strided-metadata --lower-affine --convert-scf-to-cf --arith-expand --convert-vector-to-llvm "
    "--convert-to-llvm --reconcile-unrealized-casts"
)


def output_of(command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:3000]
    return done.stdout


def runner_libraries():
    folder = Path(tool("mlir-runner-22")).resolve().parent.parent / "lib"
    return [str(next(folder.glob(f"libmlir_{name}_utils.so*"))) for name in ("c_runner", "runner")]


def comparable(printed):
    return re.sub(r"0x\w+", "ADDRESS", printed).replace("-nan", "nan")


def run_lowered(text):
    libraries = f"--shared-libs={','.join(runner_libraries())}"
    return comparable(output_of([tool("mlir-runner-22"), "--entry-point-result=void", libraries], text))


@cache
def printed_by_mlir(text):
    return run_lowered(output_of([tool("mlir-opt-22"), *_MLIR_LOWERING.split()], text))


def after(passes, text, options=None):
    """The module after a pipeline, verified after each pass."""
    module = parse(text, "test.mlir")
    pipeline.parse(passes).run(module, options, after_pass=lambda name, root: verify(root))
    return module


def printed_by_us(passes, text, options=None):
    return run_lowered(to_text(after(passes, text, options)))


def named(root, name):
    return [op for op in root.walk() if op.name == name]
