"""Whole-array expressions, slices and NumPy's functions, inside loops and outside."""

from functools import partial

import numpy as np

from benchmarks.everyday.data import prices, terrain, with_gaps
from benchmarks.kernels.registry import generator as rng
from benchmarks.kernels.registry import kernel, prange, random

KERNELS = {}
array_style = partial(kernel, group="array", exact=False, table=KERNELS)


@array_style(lambda n, steps: (rng.normal(0, 1, (n, 20)), rng.integers(0, 2, n).astype(np.float64), steps), 5000, 80)
def logistic_descent(X, y, steps):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        p = 1 / (1 + np.exp(-(X @ w)))
        w -= 0.5 * (X.T @ (p - y) / len(y) + 0.01 * w)
    return w


@array_style(lambda n: (prices(n), 20), 60_000)
def bollinger_bands(close, window):
    upper, lower = np.zeros(len(close)), np.zeros(len(close))
    for i in prange(window, len(close)):
        recent = close[i - window : i]
        upper[i] = recent.mean() + 2 * recent.std()
        lower[i] = recent.mean() - 2 * recent.std()
    return upper, lower


@array_style(lambda m, n: (terrain(m, n),), 200, 220)
def despeckle(image):
    out = image.copy()
    for y in prange(1, image.shape[0] - 1):
        for x in range(1, image.shape[1] - 1):
            out[y, x] = np.median(image[y - 1 : y + 2, x - 1 : x + 2])
    return out


@array_style(lambda n, steps: (1 + 0.1 * terrain(n, n), steps), 150, 100)
def shallow_water(h, steps):
    u, v = np.zeros_like(h), np.zeros_like(h)
    for _ in range(steps):
        u[:, :-1] -= 0.1 * (h[:, 1:] - h[:, :-1])
        v[:-1, :] -= 0.1 * (h[1:, :] - h[:-1, :])
        h[1:, 1:] -= 0.1 * (u[1:, 1:] - u[1:, :-1] + v[1:, 1:] - v[:-1, 1:])
        h[0, :] = h[1, :]
        h[:, 0] = h[:, 1]


@array_style(lambda n: (rng.normal(0, 1, (n, 2)).cumsum(0),), 8000)
def kalman_track(measured):
    F = np.eye(4)
    F[0, 2] = F[1, 3] = 0.1
    x, P = np.zeros(4), np.eye(4)
    track = np.empty((len(measured), 4))
    for t in range(len(measured)):
        x = F @ x
        P = F @ P @ F.T + 0.01 * np.eye(4)
        for axis in range(2):
            gain = P[:, axis] / (P[axis, axis] + 0.5)
            x = x + gain * (measured[t, axis] - x[axis])
            P = P - np.outer(gain, P[axis])
        track[t] = x
    return track


@array_style(lambda n, steps: (rng.normal(0, 1, n) + 3 * rng.integers(0, 3, n), steps), 10_000, 25)
def mixture_fit(x, steps):
    mean, variance, share = np.array([-1.0, 2.0, 7.0]), np.ones(3), np.full(3, 1 / 3)
    belief = np.empty((3, len(x)))
    for _ in range(steps):
        for k in range(3):
            belief[k] = share[k] * np.exp(-0.5 * (x - mean[k]) ** 2 / variance[k]) / np.sqrt(2 * np.pi * variance[k])
        belief /= belief.sum(axis=0)
        for k in range(3):
            weight = belief[k].sum()
            mean[k] = (belief[k] * x).sum() / weight
            variance[k] = (belief[k] * (x - mean[k]) ** 2).sum() / weight
            share[k] = weight / len(x)
    return mean, variance, share


@array_style(lambda k, n: (rng.standard_t(3, (k, n)),), 200, 2000)
def sigma_clipping(frames):
    sky = np.empty(len(frames))
    for f in range(len(frames)):  # Numba's prange gives wrong results here.
        kept = frames[f]
        for _ in range(4):
            kept = kept[np.abs(kept - kept.mean()) < 3 * kept.std()]
        sky[f] = kept.mean()
    return sky


@array_style(lambda n, q: (rng.normal(0, 1, (n, 8)), random(n), rng.normal(0, 1, (q, 8)), 5), 1500, 80)
def nearest_neighbours(train, target, queries, k):
    out = np.empty(len(queries))
    for q in prange(len(queries)):
        distance = np.sqrt(((train - queries[q]) ** 2).sum(axis=1))
        out[q] = target[np.argsort(distance)[:k]].mean()
    return out


@array_style(lambda n, draws: (rng.lognormal(0, 1, n), rng.integers(0, n, (draws, n))), 300, 500)
def bootstrap_gini(income, picks):
    gini = np.empty(len(picks))
    for b in prange(len(picks)):
        running = np.cumsum(np.sort(income[picks[b]]))
        gini[b] = 1 - 2 * running.sum() / (len(running) * running[-1])
    return np.percentile(gini, 2.5), np.percentile(gini, 97.5)


@array_style(lambda years, n: (with_gaps(rng.normal(14, 5, (12 * years, n))),), 40, 1500)
def monthly_anomalies(temperature):
    anomaly = np.empty_like(temperature)
    for station in prange(temperature.shape[1]):
        for month in range(12):
            values = temperature[month::12, station]
            anomaly[month::12, station] = np.where(np.isnan(values), 0.0, values - np.nanmean(values))
    return anomaly


@array_style(lambda n: (rng.normal(0, 1.2, (n, 3)) + np.arange(n)[:, None] * [1.0, 0.3, 0.1],), 40_000)
def dihedral_angles(chain):
    angle = np.empty(len(chain) - 3)
    for i in prange(len(angle)):
        a, b, c = chain[i + 1] - chain[i], chain[i + 2] - chain[i + 1], chain[i + 3] - chain[i + 2]
        first, second = np.cross(a, b), np.cross(b, c)
        angle[i] = np.arctan2(np.linalg.norm(b) * np.dot(a, second), np.dot(first, second))
    return angle
