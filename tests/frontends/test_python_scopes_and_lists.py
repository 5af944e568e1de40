"""Assignments inside expressions and inner functions, comprehensions, and lists that grow."""

import warnings

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree


def walrus(a, k):
    n = 0
    while (n := n + 1) < len(a) and (x := a[n]) < 0.9:
        if x < 0.3:
            continue
        a[n] = -x
    else:
        k += 10
    return n, k, k > 11 and (n := -n) < 0, n, x


def counters(a, k):
    count, total = 0, 0.0

    def bump():
        nonlocal count
        count += 1
        return count

    def add(x):
        nonlocal total
        if x > 0.5 and bump() > k:
            return
        total += float(x) * count

    for x in a:
        add(x)
    while bump() % 4:
        pass
    return count + bump() + count, total


def flat_subscripts(a, k):
    A = a.reshape(-1, 2)
    A.T.flat[k + 2] += 1
    A.flat[-1] = A[::-1].flat[3 * k]


def stack_of_pairs(a, k):
    pending, found = [(0, len(a))], []
    while pending:
        low, high = pending.pop(-k)
        if high - low == 1:
            found.append((low, a[low]))
        elif high > low:
            pending += [(low, (low + high) // 2), ((low + high) // 2, high)]
    return found, len(found)


def rows_that_move(a, k):
    previous = [0] * (k + 1)
    for x in a:
        row = [x]
        for n, above in enumerate(previous):
            row.append(above + row[n])
        row[-1] *= 2
        previous = row
    return np.array(previous) + 0.0, float(max(previous)), 0 in previous


def appends_from_a_closure(a, k):
    kept = []

    def keep(n):
        if n not in kept:
            kept.append(n)

    for x in a:
        keep(int(x * 4) + k)
    kept.sort()
    kept.reverse()
    return kept[::2] + [7], a[kept], kept.pop()  # noqa: RUF005


def lends_its_list(a, k):
    items = [k]
    for _ in range(len(a) % 4):
        if items is not None:
            items.append((lambda x: sum(x))(items) + len(items + items))
    first, second = items[:2]
    return first, second, items


def comprehensions(a, k):
    x = 5
    pairs = [(x, y) for x in range(k + 1) for y in range(x) if x != y + 2]
    table = np.array([[i * x + j for j in range(3)] for i in range(k + 1)])
    return pairs, x, table, sum(n * n for n in range(k)), any(a[n] > 0 for n in range(99)), min(n % 3 for n in range(k))


def keys_and_order(a, k):
    low, high = map(int, (k, k + 2))
    best = max(range(len(a)), key=lambda n: a[n])
    return best, (1, k) < (low, 1), (k, 1) <= (k,), list(range(high)[::-2]), range(k, 9, 2)[-1]


@pytest.mark.parametrize(
    "function",
    [
        *(walrus, counters, flat_subscripts, stack_of_pairs, rows_that_move),
        *(appends_from_a_closure, lends_its_list, comprehensions, keys_and_order),
    ],
)
def test_it_matches_python(function):
    assert_matches_python(function, *(lambda k=k, n=n: (random(n), k) for k in range(3) for n in (0, 6, 40)))


TOTAL = 0


def assigns_a_global(n):
    global TOTAL
    TOTAL += n


def test_assigning_a_global_is_refused():
    with pytest.raises(looptree.CompileError, match=r"lists.py:\d+.*be changed"):
        looptree.jit(assigns_a_global)(2)


double, halve = lambda x: 2 * x, lambda x, by=2: x / by


class Model:
    __scale = 3

    @staticmethod
    def step(__x):
        __y = double(__x) * Model.__scale
        return halve(__y)


def test_lambdas_and_private_names():
    assert_matches_python(Model.step, lambda: (5,))


def histogram(data, counts):
    for i in range(len(data)):
        counts[data[i]] += 1


def row_totals(A, totals):
    for i, j in np.ndindex(A.shape):
        A[i, j] += 1
    for i in range(len(A)):
        for j in range(A.shape[1]):
            totals[i] = totals[i] + A[i, j]


@pytest.mark.parametrize(
    ("function", "shape", "cell"), [(histogram, 3, "counts[data[i]]"), (row_totals, (3, 3), "totals[i]")]
)
def test_a_narrow_cell_that_accumulates_warns(function, shape, cell):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        looptree.jit(function)(np.ones(shape, np.uint8), np.zeros(3, np.uint8))
    assert [str(warning.message).partition(",")[0] for warning in caught] == [f"`{cell}` accumulates in uint8"]
