"""Runs random programs through the compiler and through an oracle. Odd seeds take random legal schedules."""

import random
import tempfile
from collections import Counter
from pathlib import Path

import looptree
from benchmarks.timing import function_from
from tests import c_support
from tests.fuzzing import random_mlir
from tests.fuzzing.programs import HEADER, random_arguments, random_program
from tests.fuzzing.steering import counted_run, steered
from tests.mlir_oracle import printed_by_mlir, printed_by_us
from tests.support import outcome

C_BATCH = 6  # Functions in one file, as starting clang takes longer than compiling one.


def check_python(seed, tally, source=None):
    rng = random.Random(seed)
    generated = random_program(rng)
    source = source or generated
    function = function_from(source)
    compiled = looptree.jit(function, threads=2, cache=False)
    with steered(rng, tally, seed % 2):
        for variant in range(5):
            with counted_run(tally):
                ours = outcome(compiled, lambda variant=variant: random_arguments(seed, variant))
            theirs = outcome(function, lambda variant=variant: random_arguments(seed, variant))
            # With several faults in a call, any of them may be the one reported.
            agree = ours == theirs or (isinstance(ours, type) and isinstance(theirs, type))
            assert agree, f"seed {seed}, variant {variant}:\n{source}"
    tally["programs"] += 1


def check_mlir(seed, tally):
    text = random_mlir.random_program(seed)
    with steered(random.Random(seed), tally, seed % 2), counted_run(tally):
        assert printed_by_us(text, threads=2) == printed_by_mlir(text), f"seed {seed}:\n{text.partition('return')[0]}"
    tally["programs"] += 1


def check_c(seed, tally):
    text = c_support.random_program(range(C_BATCH * seed, C_BATCH * (seed + 1)))
    with tempfile.TemporaryDirectory() as directory, steered(random.Random(seed), tally, seed % 2):
        _, trace = c_support.traced_against_clang(Path(directory), text)
    calls = [part.partition(")")[0] for part in trace.split("(")[1:]]
    tally.update({"programs": C_BATCH, "runs": len(calls), "fast runs": sum("+" in call for call in calls)})


CHECKS = {"python": check_python, "mlir": check_mlir, "c": check_c}


def shrink(seed):
    """The failing Python program, without the lines that it fails without."""
    lines = random_program(random.Random(seed)).splitlines(keepends=True)
    for position in range(len(lines) - 2, HEADER.count("\n") - 1, -1):
        shorter = lines[:position] + lines[position + 1 :]
        try:
            check_python(seed, Counter(), "".join(shorter))
        except AssertionError:
            lines = shorter
        except (SyntaxError, looptree.CompileError):
            pass
    return "".join(lines)
