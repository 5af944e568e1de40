"""Large inputs compile, and a nest that is too hard is left as it is, with a remark."""

import numpy as np
from nests import reports
from support import assert_matches_python, random

import looptree
from benchmarks.timing import function_from
from looptree.loops.legality import Refusal


def test_many_nests_in_one_function():
    nests = "".join(f"    for i in range(len(x)):\n        x[i] = x[i] * 0.5 + {n}\n" for n in range(40))
    kernel = function_from("def kernel(x):\n" + nests + "    for i in range(38):\n        x[i] += 1\n")
    assert_matches_python(kernel, lambda: (random(37),), lambda: (random(300_000),), threads=2)


def test_a_nest_over_budget_still_compiles():
    stores = "".join(f"        x[i + {n}] = x[i + {n + 1}] * 0.5\n" for n in range(70))
    kernel = function_from("def kernel(x):\n    for i in range(len(x) - 80):\n" + stores)
    (report,) = reports(kernel, random(99))
    assert isinstance(report.outcome, Refusal) and "too many" in report.outcome.reason
    assert_matches_python(kernel, lambda: (random(99),))


def test_subscripts_beyond_32_bits():
    @looptree.jit
    def mark(x, start):
        for i in range(start, len(x)):
            x[i] = i % 100

    x = np.zeros(2**31 + 70, np.int8)  # The system maps only the pages that are touched.
    mark(x, 2**31 - 5)
    assert x[2**31 - 6 :].tolist() == [0, *(i % 100 for i in range(2**31 - 5, len(x)))]


def test_a_nest_of_twelve_loops_is_planned():
    loops = "".join(f"{' ' * (n + 1)}for i{n} in range(len(x)):\n" for n in range(12))
    assert_matches_python(function_from(f"def kernel(x):\n{loops}{' ' * 13}x[i11] = 2.0\n"), lambda: (random(2),))
