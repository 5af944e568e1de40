"""Helpers that are functions of their own, and the memory of objects."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree
from looptree._jit.compilation import prepare
from looptree.dialects import func, scf


def is_even(n):
    return n == 0 or is_odd(n - 1)


def is_odd(n):
    return n != 0 and is_even(n - 1)


def merged(a):
    if len(a) < 2:
        return a
    left, right = merged(a[: len(a) // 2]), merged(a[len(a) // 2 :])
    both, i, j = np.empty(len(a)), 0, 0
    for k in range(len(a)):
        if j == len(right) or (i < len(left) and left[i] <= right[j]):
            both[k], i = left[i], i + 1
        else:
            both[k], j = right[j], j + 1
    return both


def recursions(a, n):
    calls, found = 0, []

    def choose(start, chosen):
        nonlocal calls
        calls += 1
        if len(chosen) == 2:
            found.append(chosen.copy())
            return
        for k in range(start, len(a) % 5):
            chosen.append(k)
            choose(k + 1, chosen)
            chosen.pop()

    choose(0, [])
    return is_even(n), merged(a), found, calls


def test_recursion():
    assert_matches_python(recursions, lambda: (random(0), 0), lambda: (random(39), 301), lambda: (random(3), -1))


@looptree.jit
def endless(n):
    return endless(n + 1) - endless(n + 2) if n else 0


def test_runaway_recursion_stops_before_the_stack_ends():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**9)
    try:
        with pytest.raises(RecursionError):
            endless(1)
    finally:
        sys.setrecursionlimit(limit)


def test_recursion_knows_the_stack_of_each_thread():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**9)
    try:
        with pytest.raises(RecursionError):
            endless(1)
        usual = threading.stack_size(256 << 10)
        with ThreadPoolExecutor(1) as pool:
            assert isinstance(pool.submit(endless, 1).exception(), RecursionError)
        assert threading.stack_size(usual) == 256 << 10
    finally:
        sys.setrecursionlimit(limit)


def smoothed(a):
    b = a.copy()
    for _ in range(2):
        for i in range(1, len(a)):
            b[i] += 0.5 * b[i - 1]
    return b


def four(a):
    return smoothed(smoothed(smoothed(smoothed(a))))


def sixteen(a):
    return four(four(four(four(a))))


def also_in_a_loop(a):
    b = sixteen(a)
    for _ in range(3):
        b += smoothed(a)
    return b


def test_a_helper_is_not_copied_for_each_of_many_calls():
    module = prepare(also_in_a_loop, [random(9)], False, 1)[0].module
    loops = [op for op in module.walk() if isinstance(op, scf.For)]
    assert len(loops) < 16
    assert not any(isinstance(op, func.Call) for loop in loops for op in loop.walk())
    assert_matches_python(also_in_a_loop, lambda: (random(9),))


class Link:
    def __init__(self, rest, values):
        self.rest, self.values = rest, values


def deepest(level, k):
    scratch = [np.ones(3)]
    return deepest(level - 1, k) + scratch[0][0] if level else scratch[0][k]


def churn(n):
    kept, total = Link(None, np.zeros(1)), 0.0
    for i in range(n):
        table = {i: [np.full(4, i)]}
        kept = Link(kept if i % 4 else None, table[i][0] * 0.5)
        try:
            total += deepest(3, i % 6) + kept.values[0]
        except IndexError:
            total -= 1
    return total


def test_what_nothing_reaches_is_freed_during_the_call():
    jitted = looptree.jit(churn)
    assert jitted(50) == churn(50)
    version = jitted._specialization((50,))
    assert len(version.compiled([20_000]).blocks) < 60


def never_ends(n):
    kept = []
    while True:
        try:
            kept = [np.ones(n), *kept[:3]]
            n += deepest(3, 0) > 9
        except BaseException:
            return 0


def test_a_signal_ends_the_call_whatever_it_catches():
    def interrupt(*_):
        raise KeyboardInterrupt

    jitted = looptree.jit(never_ends)
    assert jitted(-1) == 0
    earlier = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            jitted(100)
    finally:
        signal.signal(signal.SIGVTALRM, earlier)
