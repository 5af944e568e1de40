"""Ints up to 2**64, and wider ones that are masked or reduced at once."""

import itertools
import random

import numpy as np
import pytest

import looptree

MASK = 2**64 - 1
rng = random.Random(0)
EDGES = [0, 1, -1, 7, -(2**63), 2**63 - 1, 2**32, *(rng.getrandbits(63) * sign for sign in (1, 1, -1))]


def splitmix(seed, n):
    state, total = seed, 0.0
    for _ in range(n):
        state = (state + 0x9E3779B97F4A7C15) & MASK
        z = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) % 2**64
        total += (z >> 11) * 2.0**-53 + z / 2**64 + z / MASK
    return state, total


def fnv(seed, n):
    h = 0xCBF29CE484222325
    for byte in np.arange(n).astype(np.uint8):
        h ^= int(byte) + seed % 3
        h *= 0x100000001B3
        h &= MASK
    return h, h % 1000, h.bit_count(), h > seed, float(h)


def rotated(x, k):
    return ((x << k) | (x >> (64 - k))) & MASK


def xorshift(seed, n):
    x = seed & MASK
    for k in range(n):
        x ^= (x << 13) & MASK
        x = rotated(x ^ x >> 7, k) ^ (~x & 0xFF) ^ (-x & MASK)
    return x, (x * x) >> 64, x // 3, (x * 48271 >> 7) & 0xFFFF


def lehmer(seed, n):
    x = seed
    for _ in range(n):
        x = (x * 6364136223846793005 + 1442695040888963407) % (2**61 - 1)
        x = (x * x * x - 5) % 0xFFFFFFFFFFFFFFC5
    return x


@pytest.mark.parametrize("function", [splitmix, fnv, xorshift, lehmer])
def test_hashes_and_generators(function):
    compiled = looptree.jit(function, cache=False)
    for seed in (*EDGES, 2**64 - 2, 2**63, 5):
        assert compiled(seed, 9) == function(seed, 9)


def product_modulo(a, b, m):
    return a * b % m, (a * b * a - b) % m, (a * b + a) & abs(m // 2)


def test_products_are_reduced_exactly():
    compiled = looptree.jit(product_modulo, cache=False)
    spread = [[rng.getrandbits(rng.randint(1, 63)) + 1 for _ in range(3)] for _ in range(3000)]
    for a, b, m in (*itertools.product(EDGES, EDGES, EDGES[1:]), *spread):
        assert compiled(a, b, m) == product_modulo(a, b, m)
    with pytest.raises(ZeroDivisionError):
        compiled(1, 2, 0)


def one_operation(a, y, which):
    x = a & MASK
    if which < 4:
        return x + y if which == 0 else y - x if which == 1 else x * y if which == 2 else x ^ y
    if which < 8:
        return x // y if which == 4 else y // x if which == 5 else x % y if which == 6 else y % x
    return x << y % 70 if which == 8 else x & y if which == 9 else (x - y) >> 1


def test_a_result_is_exact_or_raises():
    compiled = looptree.jit(one_operation, cache=False)
    for a, y, which in itertools.product(EDGES[1:], EDGES[1:], range(11)):
        exact = one_operation(a, y, which)
        if -(2**63) <= exact < 2**64 and (which < 10 or -(2**63) <= (a & MASK) - y < 2**64):
            assert compiled(a, y, which) == exact, (a, y, which)
        elif which < 10:
            with pytest.raises(OverflowError):
                compiled(a, y, which)


def hashes_each(keys, out):
    for i in range(len(keys)):
        z = (int(keys[i]) * 0x9E3779B97F4A7C15) & MASK
        out[i] = (z ^ i) % 1000 + ((z * z) >> 100)


def test_in_a_loop_that_is_optimized():
    keys, found, expected = np.arange(-500, 500), np.zeros(1000, int), np.zeros(1000, int)
    looptree.jit(hashes_each, cache=False)(keys, found)
    hashes_each(keys, expected)
    assert np.array_equal(found, expected)
