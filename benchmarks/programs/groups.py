"""A group-by on two keys: each group's count, mean and variance, with the largest groups first."""

import numpy as np


def run(shops, products, prices):
    numbers = {}
    keys = []
    counts = []
    means = []
    squares = []
    for i in range(len(prices)):
        key = shops[i], products[i]
        if key not in numbers:
            numbers[key] = len(keys)
            keys.append(key)
            counts.append(0)
            means.append(0.0)
            squares.append(0.0)
        n = numbers[key]
        counts[n] += 1
        change = prices[i] - means[n]
        means[n] += change / counts[n]
        squares[n] += change * (prices[i] - means[n])
    table = np.empty((len(keys), 5))
    for row, n in enumerate(np.argsort(-np.array(counts), kind="mergesort")):
        table[row, 0], table[row, 1] = keys[n]
        table[row, 2], table[row, 3], table[row, 4] = counts[n], means[n], squares[n] / counts[n]
    return table


def arguments(is_small):
    rng, rows = np.random.default_rng(0), 200 if is_small else 2_000_000
    return rng.integers(50, size=rows), rng.zipf(1.3, rows) % 1000, rng.lognormal(size=rows)
