"""Graphs, trees, heaps, hashing and bit tricks."""

import math
from functools import partial

import numpy as np

from benchmarks.everyday.data import bases, sparse_rows, terrain
from benchmarks.kernels.registry import generator as rng
from benchmarks.kernels.registry import kernel, prange, random

KERNELS = {}
irregular = partial(kernel, group="irregular", table=KERNELS)


def _root(parent, i):
    while parent[i] != i:
        parent[i] = parent[parent[i]]
        i = parent[i]
    return i


@irregular(lambda n: (random(n, n) < 0.59,), 800)
def percolation_clusters(occupied):
    n, m = occupied.shape
    parent = np.arange(n * m)
    for site in range(n * m):
        i, j = site // m, site % m
        if not occupied[i, j]:
            continue
        if i > 0 and occupied[i - 1, j]:
            parent[_root(parent, site)] = _root(parent, site - m)
        if j > 0 and occupied[i, j - 1]:
            a, b = _root(parent, site), _root(parent, site - 1)
            parent[max(a, b)] = min(a, b)
    return parent


def _push(keys, items, size, key, item):
    i = size
    while i > 0 and keys[(i - 1) // 2] > key:
        keys[i], items[i] = keys[(i - 1) // 2], items[(i - 1) // 2]
        i = (i - 1) // 2
    keys[i], items[i] = key, item


def _drop_least(keys, items, size):
    key, item = keys[size], items[size]
    i = 0
    while 2 * i + 1 < size:
        child = 2 * i + 1
        if child + 1 < size and keys[child + 1] < keys[child]:
            child += 1
        if keys[child] >= key:
            break
        keys[i], items[i] = keys[child], items[child]
        i = child
    keys[i], items[i] = key, item


def _roads(n):
    offsets, targets = sparse_rows(n, 5)
    return offsets, targets, 1 + 9 * random(len(targets))


@irregular(_roads, 50_000)
def travel_times(offsets, targets, minutes):
    best = np.full(len(offsets) - 1, np.inf)
    keys, items = np.zeros(len(targets) + 1), np.zeros(len(targets) + 1, dtype=np.int64)
    best[0] = 0.0
    size = 1
    while size:
        time, node = keys[0], items[0]
        size -= 1
        _drop_least(keys, items, size)
        if time > best[node]:
            continue
        for k in range(offsets[node], offsets[node + 1]):
            if time + minutes[k] < best[targets[k]]:
                best[targets[k]] = time + minutes[k]
                _push(keys, items, size, time + minutes[k], targets[k])
                size += 1
    return best


@irregular(lambda m, n: (terrain(m, n) > 0.5,), 700, 800)
def label_regions(mask):
    h, w = mask.shape
    label = np.zeros((h, w), dtype=np.int32)
    regions = 0
    for y in range(h):
        for x in range(w):
            if mask[y, x] and label[y, x] == 0:
                regions += 1
                label[y, x] = regions
                stack = [(y, x)]
                while len(stack) > 0:
                    r, c = stack.pop()
                    for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                        v, u = r + dr, c + dc
                        if 0 <= v < h and 0 <= u < w and mask[v, u] and label[v, u] == 0:
                            label[v, u] = regions
                            stack.append((v, u))
    return label


def _forest(n, trees):
    nodes = np.arange(511)
    is_leaf = (nodes >= 255) | ((nodes > 6) & (random(trees, 511) < 0.12))
    left = np.where(is_leaf, -1, 2 * nodes + 1).astype(np.int32)
    feature = rng.integers(0, 12, (trees, 511), dtype=np.int32)
    return random(n, 12), left, left + 1, feature, random(trees, 511), rng.normal(0, 1, (trees, 511))


@irregular(_forest, 5000, 40)
def forest_prediction(X, left, right, feature, threshold, value):
    out = np.zeros(len(X))
    for i in prange(len(X)):
        for t in range(len(left)):
            node = 0
            while left[t, node] != -1:
                if X[i, feature[t, node]] <= threshold[t, node]:
                    node = left[t, node]
                else:
                    node = right[t, node]
            out[i] += value[t, node]
    return out / len(left)


@irregular(lambda n: (rng.zipf(1.3, n) % 1_000_003,), 1_200_000)
def factorize_keys(keys):
    slots = 1 << 18
    stored, code_at = np.empty(slots, dtype=np.int64), np.full(slots, -1)
    codes = np.empty(len(keys), dtype=np.int64)
    distinct = 0
    for i, key in enumerate(keys):
        slot = (key * 2654435761 >> 7) % slots
        while code_at[slot] >= 0 and stored[slot] != key:
            slot = (slot + 1) % slots
        if code_at[slot] < 0:
            stored[slot], code_at[slot] = key, distinct
            distinct += 1
        codes[i] = code_at[slot]
    return codes


def _bits_set(word):
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count


@irregular(lambda n: (rng.integers(0, 1 << 62, (n, 16)) & rng.integers(0, 1 << 62, (n, 16)),), 700)
def fingerprint_similarity(prints):
    nearest = np.zeros(len(prints))
    for a in prange(len(prints)):
        for b in range(len(prints)):
            both = either = 0
            for k in range(prints.shape[1]):
                both += _bits_set(prints[a, k] & prints[b, k])
                either += _bits_set(prints[a, k] | prints[b, k])
            if a != b:
                nearest[a] = max(nearest[a], both / either)
    return nearest


@irregular(lambda n: (rng.normal(0, 1, n).cumsum(),), 800_000)
def rainflow_ranges(load):
    turns = [load[0]]
    ranges = []
    for i in range(1, len(load) - 1):
        if (load[i] - load[i - 1]) * (load[i + 1] - load[i]) < 0:
            turns.append(load[i])
            while len(turns) >= 3 and abs(turns[-1] - turns[-2]) >= abs(turns[-2] - turns[-3]):
                last = turns.pop()
                ranges.append(abs(turns.pop() - turns.pop()))
                turns.append(last)
    return np.array(ranges)


@irregular(lambda runs, n: (random(runs, 4 * n), n), 100, 4000)
def gillespie_epidemic(uniforms, people):
    duration, peak = np.zeros(len(uniforms)), np.zeros(len(uniforms), dtype=np.int64)
    for run in prange(len(uniforms)):
        healthy, ill, used = people - 5, 5, 0
        while ill > 0:
            infection, recovery = 0.3 * healthy * ill / people, 0.1 * ill
            duration[run] -= math.log(uniforms[run, used]) / (infection + recovery)
            if uniforms[run, used + 1] * (infection + recovery) < infection:
                healthy -= 1
                ill += 1
            else:
                ill -= 1
            used += 2
            peak[run] = max(peak[run], ill)
    return duration, peak


@irregular(lambda n: (np.hypot(*(random(2, n, 1) - random(2, 1, n))), rng.permutation(n), 6), 700)
def two_opt(distance, tour, passes):
    n = len(tour)
    for _ in range(passes):
        for i in range(n - 2):
            for j in range(i + 2, n):
                a, b, c, d = tour[i], tour[i + 1], tour[j], tour[(j + 1) % n]
                if distance[a, c] + distance[b, d] < distance[a, b] + distance[c, d] - 1e-12:
                    lo, hi = i + 1, j
                    while lo < hi:
                        tour[lo], tour[hi] = tour[hi], tour[lo]
                        lo += 1
                        hi -= 1


def _power_mod(base, exponent, modulus):
    result = 1
    while exponent > 0:
        if exponent % 2 == 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent //= 2
    return result


@irregular(lambda n: (1_000_001, n), 60_000)
def fermat_primes(first, count):
    found = 0
    for k in prange(count):
        n = first + 2 * k
        if _power_mod(2, n - 1, n) == 1 and _power_mod(3, n - 1, n) == 1:
            found += 1
    return found


@irregular(lambda n: (bases(n), bases(9)), 1_000_000)
def prefix_matches(text, pattern):
    border = np.zeros(len(pattern), dtype=np.int64)
    k = 0
    for i in range(1, len(pattern)):
        while k > 0 and pattern[i] != pattern[k]:
            k = border[k - 1]
        if pattern[i] == pattern[k]:
            k += 1
        border[i] = k
    reached = np.zeros(len(pattern) + 1, dtype=np.int64)
    k = 0
    for letter in text:
        while k > 0 and (k == len(pattern) or letter != pattern[k]):
            k = border[k - 1]
        if letter == pattern[k]:
            k += 1
        reached[k] += 1
    return reached
