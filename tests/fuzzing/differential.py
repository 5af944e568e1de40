"""Runs one random kernel through the compiler and through CPython."""

import linecache
import random
from collections import Counter
from unittest import mock

import looptree
from looptree.dialects import arith, func, memref
from looptree.ir import Builder, i64, index
from looptree.legality import Refusal
from looptree.pipeline import nests
from looptree.search import choice
from looptree.search.context import Plan
from looptree.transforms.finishing import finish
from tests.fuzzing.chains import random_chain
from tests.fuzzing.programs import HEADER, random_arguments, random_program
from tests.support import outcome


def load_kernel(source, seed):
    name = f"<kernel {seed}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    scope = {}
    exec(compile(source, name, "exec"), scope)
    return scope["kernel"]


def _probed(*arguments, version=nests._version):
    """Make the guarded version of each nest set the kernel's first argument."""
    done = version(*arguments)
    function = done[0]
    while not isinstance(function, func.Func):
        function = function.parent_op
    b = Builder(done[0].regions[0].entry.terminator)
    b.create(memref.Store, (arith.constant(b, 1, i64), function.body.entry.arguments[0], arith.constant(b, 0, index)))
    return done


def check(seed, tally: Counter, source=None):
    """Odd seeds take random legal schedules, and even ones the search's pick."""
    rng = random.Random(seed)
    generated = random_program(rng)
    source = source or generated
    function, search = load_kernel(source, seed), choice.candidates

    def chains(nest, dependences, model, threads):
        tree = nest.tree
        for _ in range(10):
            if (candidate := random_chain(nest.tree, rng)) != nest.tree:
                is_refused = isinstance(finish(candidate, nest, dependences), Refusal)
                tally["chains refused" if is_refused else "chains accepted"] += 1
                if not is_refused and (tree := candidate) and rng.random() < 0.6:
                    break
        return [[Plan(model(nest.tree), tree)]]

    compiled = looptree.jit(function, threads=2, cache=False)

    def run(probe, *arguments):
        try:
            return compiled(probe, *arguments)
        finally:
            tally["runs"] += 1
            tally["fast runs"] += int(probe[0])
            probe[0] = 0

    with (
        mock.patch.object(nests, "_version", _probed),
        mock.patch.object(choice, "candidates", chains if seed % 2 else search),
    ):
        for variant in range(5):
            ours, theirs = (
                outcome(f, lambda variant=variant: random_arguments(seed, variant)) for f in (run, function)
            )
            # With several faults in a call, any of them may be the one reported.
            agree = ours == theirs or (isinstance(ours, type) and isinstance(theirs, type))
            assert agree, f"seed {seed}, variant {variant}:\n{source}"
    tally["programs"] += 1


def shrink(seed):
    """The failing program, without the lines that it fails without."""
    lines = random_program(random.Random(seed)).splitlines(keepends=True)
    for position in range(len(lines) - 2, HEADER.count("\n") - 1, -1):
        shorter = lines[:position] + lines[position + 1 :]
        try:
            check(seed, Counter(), "".join(shorter))
        except AssertionError:
            lines = shorter
        except (SyntaxError, looptree.CompileError):
            pass
    return "".join(lines)
