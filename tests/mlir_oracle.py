"""Runs MLIR programs with MLIR's own lowerings, and with ours."""

import contextlib
import io
import subprocess
from pathlib import Path

from looptree import mlir
from tests.support import tool

# Not `--arith-expand`, whose `maximumf` takes -0.0 for 0.0.
_LOWERINGS = (
    "--one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --convert-bufferization-to-memref"
    " --affine-expand-index-ops --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-arith-to-llvm"
    " --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts"
)


def _output(command, text):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def mlir_opt(text, *flags):
    return _output([tool("mlir-opt-22"), "--allow-unregistered-dialect", *flags], text)


def printed_by_mlir(text):
    """What `@main` prints under mlir-runner."""
    runner = tool("mlir-runner-22")
    folder = Path(runner).resolve().parent.parent / "lib"
    libraries = [str(min(folder.glob(f"libmlir_{name}_utils.so*"))) for name in ("c_runner", "runner")]
    lowered = _output([tool("mlir-opt-22"), *_LOWERINGS.split()], text)
    return _output([runner, "--entry-point-result=void", f"--shared-libs={','.join(libraries)}"], lowered)


def printed_by_us(source, **options):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        mlir.compile(source, "main", **options)()
    return output.getvalue()
