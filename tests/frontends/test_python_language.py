"""Statements, helpers and outside names behave as in CPython."""

import itertools
import math
import os
import subprocess
import sys
import types
from collections import namedtuple

import numpy as np
import pytest
from support import assert_matches_python, module, random

import looptree

Point = namedtuple("Point", "x y")
TABLE = np.array([3.0, 1.0, 4.0])
WEIGHTS = [1, 2, 3]
SETTINGS = types.SimpleNamespace(rate=0.5, origin=Point(1.0, 2.0))


def each(*cases):
    return [lambda case=case: tuple(np.copy(x) if isinstance(x, np.ndarray) else x for x in case) for case in cases]


def jumps(A, limit):
    count = 0
    for i in range(len(A)):
        if A[i] < 0.2:
            continue
        for j in range(i):
            if A[j] > limit:
                break
            if j == 7:
                return -count, i
            count += 1
        else:
            count += 100
            continue
        A[i] = count
    n = 0
    while n < 10:
        n += 1
        if n * limit > 4:
            break
    else:
        n = -1
    return count, n


def test_break_continue_else_and_return():
    assert_matches_python(jumps, *each(*((random(n), limit) for n in (0, 5, 20) for limit in (0.1, 0.6, 0.9, 2.0))))


def find(A, wanted):
    for i, x in enumerate(A):
        if x == wanted:
            return i


def collatz(n):
    steps = 0
    while True:
        if n == 1:
            return steps
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1


def best_so_far(A):
    best = None
    for x in A:
        if best is None or x > best:
            best = x
    return best


def test_results_that_may_be_none():
    assert_matches_python(find, *each((np.arange(5), 3), (np.arange(5), 9)))
    assert_matches_python(best_so_far, *each((random(5),), (random(0),)))
    assert_matches_python(collatz, *each((1,), (27,)))


def iterators(A, B):
    total = 0.0
    for k, (x, row) in enumerate(zip(A, B), 1):  # noqa: B905
        total += k * x * row[0]
        row[1] = total
    for x in reversed(A):
        total = total * 0.5 + x
    for i in reversed(range(1, len(A), 2)):
        total -= A[i] * i
    for di, dj in ((0, 1), (1, 0), (-1, 0)):
        if dj == 0 and total > 1:
            break
        total += B[di, dj]
    for i, j in np.ndindex(B.shape):
        total += B[i, j] * (i - j)
    for i, j in itertools.product(range(2), range(3)):
        total += i * j
    for x in B.flat:
        total += x
    return total


def test_iterators():
    assert_matches_python(iterators, *each((random(7), random(5, 2)), (random(2), random(5, 3))))


def tuples(A, pair, k):
    (a, b), c = pair, 3
    a, b = b, a + b
    first, *rest = A.shape + (c, 4)  # noqa: RUF005
    x, y = A[0]
    p = Point(x, y=y)
    return (a, b), first, rest[-1], (1.5, 2.5, 3.5)[k], p, p.y, 0 <= k < 2 != a, A.shape == (3, 2), k in (1, 5)


def test_tuples():
    cases = [(random(3, 2), (1, 2), k) for k in (0, 1, -1, 3)]
    assert_matches_python(tuples, *each(*cases, (random(3, 3), (1, 2), 0)))


class Diverged(ArithmeticError):
    pass


def checks(x, n):
    assert n != 1, "one"
    if n < 0:
        raise ValueError(f"{n} is negative")
    for _ in range(n):
        x *= x
        if x > 1e6:
            raise Diverged("too large")
    return x


def test_assert_and_raise():
    assert_matches_python(checks, *each((2.0, 1), (2.0, -3), (2.0, 2), (2.0, 9)))
    with pytest.raises(ValueError, match=r"^-3 is negative$"):
        looptree.jit(checks)(2.0, -3)


def clamp(x, low=0.25, *, high=None):
    if x < low:
        return low
    if high is not None and x > high:
        return high
    return x


@looptree.jit
def bump(A, by=1.0):
    A[0] += by
    return A[0]


def helpers(A, function, mode="fast", *extra):
    def scaled(x, factor=2):
        return x * factor + offset

    offset = 1.0
    for i in range(len(A)):
        A[i] = clamp(A[i], high=0.75) + clamp(low=0.5, x=A[i]) + function(A[i])
    offset = 3.0
    before = (A + 1) * bump(A, by=2.0)
    return before, scaled(A[1]) if mode == "fast" else (lambda z: -z)(A[1]), len(extra)


def test_helpers_defaults_and_keywords():
    assert_matches_python(helpers, *each((random(6), math.sqrt), (random(6), clamp, "slow", 1, 2)))


def outside(i):
    TABLE[0] += 1
    return TABLE[i] * WEIGHTS[i] + SETTINGS.rate * SETTINGS.origin.y + clamp(0.0)


def test_rebinding_and_changing_what_is_outside_is_noticed(monkeypatch):
    compiled = looptree.jit(outside)
    changes = [
        lambda: TABLE.__setitem__(1, 9.0),
        lambda: monkeypatch.setitem(globals(), "TABLE", np.ones(2)),
        lambda: WEIGHTS.__setitem__(1, 7),
        lambda: monkeypatch.setattr(SETTINGS, "rate", 4.0),
        lambda: monkeypatch.setattr(clamp, "__defaults__", (8.0,)),
        lambda: monkeypatch.setitem(globals(), "clamp", abs),
    ]
    for change in changes:
        compiled(1)
        change()
        assert compiled(1) == outside(1)


def test_rebinding_a_closure_variable_is_noticed():
    step = 1

    @looptree.jit
    def advance(x):
        return x + step

    assert advance(1) == 2
    step = 2.5
    assert advance(1) == 3.5


def test_numba_code_runs_unchanged():
    numba = module("numba")

    @numba.njit
    def square(x):
        return x * x

    def squares(A):
        out = np.empty(len(A), np.float32)
        for i in numba.prange(len(A)):
            out[i] = square(A[i])
        return out

    assert np.array_equal(looptree.jit(squares)(random(9)), (random(9) ** 2).astype(np.float32))


def test_functions_defined_in_ipython(tmp_path):
    module("IPython")
    cells = [
        "import looptree, numpy as np",
        "def helper(x):\n    return x + 1",
        "%time pass\n@looptree.jit\ndef f(A):\n    return helper(A[0])",
        "print('first', f(np.ones(1)))",
        "def helper(x):\n    return x + 2",
        "print('second', f(np.ones(1)))",
        "%%time\n\n@looptree.jit\ndef g(x):\n    return x + 4\nprint('timed', g(1))",
    ]
    script = f"import IPython\nshell = IPython.InteractiveShell.instance()\nfor c in {cells!r}: shell.run_cell(c, True)"
    environment = {**os.environ, "IPYTHONDIR": str(tmp_path)}
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment).stdout
    assert "first 2.0" in output and "second 3.0" in output and "timed 5" in output, output


def test_an_edited_file_is_not_compiled_in_place_of_the_imported_code(tmp_path):
    path, names = tmp_path / "edited.py", {}
    exec(compile("def f(x):\n    return x + 1\n", str(path), "exec"), names)
    path.write_text("def f(x):\n    return x + 2\n")
    with pytest.raises(looptree.CompileError, match="import it again"):
        looptree.jit(names["f"])(1)


def mixes(n):
    x = np.zeros(2) if n else 1.0
    return x


def draws(n):
    return np.random.PCG64(n)


def misspells(n):
    return np.zeros(n, kind=int)


@pytest.mark.parametrize(
    ("function", "line"),
    [
        (mixes, "np.zeros(2) if"),
        (draws, "default_rng"),
        (misspells, "kind=int"),
    ],
)
def test_what_cannot_be_compiled_names_its_line_and_a_remedy(function, line):
    with pytest.raises(looptree.CompileError) as caught:
        looptree.jit(function)(3)
    assert line in str(caught.value) and "help:" in str(caught.value)
