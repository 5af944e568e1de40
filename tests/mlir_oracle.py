"""Runs MLIR programs with MLIR's own lowerings, and with ours."""

import contextlib
import io
import subprocess
from pathlib import Path

from looptree import mlir, pipeline, syntax, target
from looptree.ir import Rewriter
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


def printed_by_mlir(text, *first):
    """What `@main` prints under mlir-runner. `first` are passes to run before the lowerings."""
    runner = tool("mlir-runner-22")
    folder = Path(runner).resolve().parent.parent / "lib"
    libraries = [str(min(folder.glob(f"libmlir_{name}_utils.so*"))) for name in ("c_runner", "runner")]
    lowered = _output([tool("mlir-opt-22"), *first, *_LOWERINGS.split()], text)
    return _output([runner, "--entry-point-result=void", f"--shared-libs={','.join(libraries)}"], lowered)


def printed_by_us(source, **options):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        mlir.compile(source, "main", **options)()
    return output.getvalue()


def stages_of(text, threads):
    """The IR that is printed after each stage of the standard pipeline."""
    texts = {}

    def record(stage, module):
        for op in list(module.walk()):
            if op.name == "llvm.store" and getattr(op.operands[1].owner, "name", "") == "llvm.inttoptr":
                Rewriter().erase(op)  # The fuzzer's probe, which writes to an address of this process.
        texts[stage] = syntax.to_text(module)

    pipeline.run(syntax.parse(text), pipeline.Options(target.host(), threads), after_stage=record)
    return texts
