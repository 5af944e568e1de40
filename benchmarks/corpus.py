"""How much of a folder of MLIR files round-trips.

    python -m benchmarks.corpus FOLDER [--passes] [--every N] [--generic] [--verbose]

A piece round-trips when mlir-opt prints the same generic text for it and for our output. With `--passes`, the
pieces are instead what mlir-opt makes of the files with each of its usual pipelines.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from looptree.diagnostics import CompileError
from looptree.syntax import parse, to_text

TO_LOOPS = "--one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops"
PIPELINES = (
    "--mlir-print-op-generic",
    "--mlir-print-debuginfo",
    "--canonicalize --cse",
    "--inline --sccp --loop-invariant-code-motion --symbol-dce",
    "--affine-loop-tile=tile-size=4 --affine-parallelize",
    "--lower-affine",
    "--convert-scf-to-cf",
    TO_LOOPS,
    "--expand-strided-metadata --arith-expand",
    f"{TO_LOOPS} --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm",
)
MARKER = "// -----\n"


def mlir_opt(program, pieces, flags):
    """What the program prints for each piece, or None where it fails. One run serves many pieces."""
    command = [program, "--allow-unregistered-dialect", "--mlir-disable-threading", "--split-input-file"]
    command += ["--mlir-print-local-scope"] * (flags == "compare")
    command += ["--mlir-print-op-generic"] if flags == "compare" else flags.split()
    source = ("\n" + MARKER).join(pieces)
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", errors="surrogateescape")
    outputs = done.stdout.split(MARKER)
    if done.returncode >= 0 and len(outputs) == len(pieces):
        return [output.strip() or None for output in outputs]
    if len(pieces) == 1:
        return [None]
    half = len(pieces) // 2
    return mlir_opt(program, pieces[:half], flags) + mlir_opt(program, pieces[half:], flags)


def failures(program, pieces, generic):
    """Why each piece that does not round-trip fails, by name."""
    reasons, printed = {}, {}
    for name, text in pieces.items():
        try:
            printed[name] = to_text(parse(text, name), generic)
        except CompileError as problem:
            reasons[name] = problem.diagnostic.render(text)
    theirs = mlir_opt(program, [pieces[name] for name in printed], "compare")
    ours = mlir_opt(program, list(printed.values()), "compare")
    for name, expected, actual in zip(printed, theirs, ours, strict=True):
        if actual is None:
            reasons[name] = f"{name}: mlir-opt rejects our output"
        elif actual != expected:
            pairs = zip((expected or "").splitlines(), actual.splitlines(), strict=False)
            first = next((f"- {a.strip()}\n+ {b.strip()}" for a, b in pairs if a != b), "")
            reasons[name] = f"{name}: the output differs\n{first}"
    return reasons


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passes", action="store_true", help="check what mlir-opt's passes make of the files")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth file")
    parser.add_argument("--generic", action="store_true", help="print in generic form")
    parser.add_argument("--verbose", action="store_true", help="say why each piece fails")
    parser.add_argument("--mlir-opt", default="mlir-opt-22")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.mlir"))[:: options.every]
    if not paths:
        sys.exit(f"there are no .mlir files under {options.folder}")
    files = {str(path.relative_to(options.folder)): path.read_text("utf-8", "surrogateescape") for path in paths}
    for flags in PIPELINES if options.passes else ("",):
        texts = mlir_opt(options.mlir_opt, list(files.values()), flags) if flags else files.values()
        pieces = {name: text for name, text in zip(files, texts, strict=True) if text is not None}
        reasons = failures(options.mlir_opt, pieces, options.generic)
        if options.verbose:
            print(*reasons.values(), sep="\n")
        passed = len(pieces) - len(reasons)
        print(f"{passed:4} of {len(pieces)} ({passed / max(len(pieces), 1):6.1%})  {flags or 'as written'}", flush=True)


if __name__ == "__main__":
    main()
