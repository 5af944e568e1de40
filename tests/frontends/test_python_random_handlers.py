"""Random nests of `try`, loops and jumps over shared lists and arrays."""

import random

import numpy as np
import pytest
from support import assert_matches_python

from benchmarks.timing import function_from

_START = """
import numpy as np

def descend(rows, n):
    rows.append(np.full(2, n))
    return 7 // n if n < 2 else descend(rows, n - 3) + rows.pop(0)[n % 3]

def kernel(a, k):
    x, y, rows, table, row = k, 1, [a[:2]], {0: [1]}, a
"""
_SIMPLE = (
    *("x = int(a[y + k])", "y = 7 // (x - k)", "a[x] += y", "x, a[y] = y, x", "y = (y + 1) % 7", "x = x % 5 - 1"),
    *("row = rows.pop()", "rows.append(row + 1)", "row = a[x:] * 2", "rows[y] = row[1:]", "y = int(row[x]) % 9"),
    *("table[x] = [y]", "table[y].append(x)", "x = table.pop(x).pop()", "y = int(descend(rows, x % 8)) % 9"),
)
_KINDS = ("IndexError", "ZeroDivisionError", "LookupError", "(KeyError, ValueError)", "Exception")


def _block(rng, depth, jumps):
    return [f"    {line}" for _ in range(rng.randint(1, 3)) for line in _statement(rng, depth, jumps)]


def _statement(rng, depth, jumps):
    choice = rng.random()
    if choice < 0.15:
        return [f"if (x + y) % 3 == {rng.randrange(3)}:", f"    {rng.choice([*jumps, 'raise ValueError'])}"]
    if choice < 0.55 or not depth:
        return [rng.choice(_SIMPLE)]
    if choice < 0.7:
        return [f"for _ in range({rng.choice(['k', '3'])}):", *_block(rng, depth - 1, [*jumps, "break", "continue"])]
    return _try(rng, depth, jumps)


def _try(rng, depth, jumps):
    lines = ["try:", *_block(rng, depth - 1, jumps)]
    kinds = sorted(rng.sample(_KINDS, rng.randint(0, 2)), key=_KINDS.index)
    for kind in kinds:
        lines += [f"except {kind}:", *_block(rng, depth - 1, [*jumps, "raise"])]
    if kinds and rng.random() < 0.4:
        lines += ["else:", *_block(rng, depth - 1, jumps)]
    if not kinds or rng.random() < 0.3:
        lines += ["finally:", *_block(rng, 0, [])]
    return lines


def program(seed):
    rng, result = random.Random(seed), "return x, y, rows, table, row"
    lines = ["for _ in range(4):", "    try:", *(f"        {line}" for line in _try(rng, 2, [result, "continue"]))]
    lines += ["    except Exception:", "        x = (x + k + 1) % 4", result]
    return _START + "".join(f"    {line}\n" for line in lines)


def check(seed):
    assert_matches_python(function_from(program(seed)), *(lambda k=k: (np.arange(6) % 4, k) for k in range(-1, 6)))


@pytest.mark.parametrize("seed", range(6))
def test_it_matches_python(seed):
    check(seed)
