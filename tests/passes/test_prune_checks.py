"""Pruning removes checks, and changes no result and no error."""

import random

import numpy as np
import pytest

from benchmarks.timing import function_from
from looptree import pipeline
from looptree._jit.compilation import prepare
from looptree.backend.entry import CompiledFunction, entry_ir
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.machine_code import object_code
from looptree.dialects import llvm, lt
from looptree.ir import verify

LEAST, GREATEST = -(2**63), 2**63 - 1
ARRAYS = np.arange(5.0), np.arange(3.0)


def translated(body, passes):
    function = function_from(f"def kernel(a, b, m, n):\n    t = 0.0\n{body}    return t\n")
    translation, options = prepare(function, (*ARRAYS, 0, 0), False, 1)
    pipeline.parse(passes).run(translation.module, options)
    verify(translation.module)
    return translation, options


def runner(body, passes):
    translation, options = translated(body, passes)
    signature = translation.function.function_type
    pipeline.parse("lower-to-llvm").run(translation.module)
    kernel = next(op for op in translation.module.body.ops if isinstance(op, llvm.Func) and op.body.blocks)
    code = object_code(to_llvm_ir(translation.module) + entry_ir(kernel), options.target, level=0)
    compiled = CompiledFunction(code, signature)

    def run(*arguments):
        try:
            return compiled(translation.arguments(arguments))
        except (IndexError, OverflowError) as problem:
            return repr(problem)

    return run


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("    for i in range(1, len(a) - 1):\n        t += a[i - 1] + a[i] + a[i + 1]\n", []),
        ("    for i in range(len(a)):\n        t += a[i + 1] + b[i] + b[i]\n", [lt.Require] * 2),
        ("    for i in range(len(a)):\n        t += a[i - 1]\n", [lt.Subscript]),
        ("    t += a[m]\n    if n:\n        t += a[m] + b[n]\n    t += b[n]\n", [lt.Subscript] * 3),
    ],
)
def test_only_checks_that_may_fail_are_left(body, left):
    module = translated(body, "normalize,prune-checks")[0].module
    assert [type(op) for op in module.walk() if isinstance(op, lt.Require | lt.Subscript)] == left


def random_body(rng):
    def integer(names):
        x, y = rng.choice(names), rng.choice([1, 1, 1, 2, -1, GREATEST, *names])
        return rng.choice([x, x, f"{x} + {y}", f"{x} - {y}", f"{x} - 1", f"{x} * {y}"])

    outer = ["m", "n", "len(a)", "len(b)"]
    start = rng.choice(["0", "0", "1", "-1", "m"])
    lines = [f"for i in range({start}, {integer(outer[1:])}):"]
    lines += [f"    t = 2 * t + {rng.choice('ab')}[{integer(['i', 'i', 'i', 'm'])}]" for _ in range(2)]
    lines += [f"    if t > 2:\n        t -= a[{integer(['i', 'm'])}]".replace("\n", "\n    "), "    t += a[i]"]
    return "".join(f"    {line}\n" for line in lines)


def test_random_loops_give_the_same_results_and_errors():
    outcomes = set()
    for seed in range(40):
        body = random_body(random.Random(seed))
        plain, pruned = (runner(body, passes) for passes in ("normalize", "normalize,prune-checks,dce"))
        for m in (LEAST, -2, 0, 1, 2, GREATEST - 1, GREATEST):
            for n in (LEAST, 0, 1, 3, 6, GREATEST):
                outcome = plain(*ARRAYS, m, n)
                assert pruned(*ARRAYS, m, n) == outcome, (body, m, n)
                outcomes.add(outcome.partition("(")[0] if isinstance(outcome, str) else "value")
    assert outcomes == {"value", "IndexError", "OverflowError"}
