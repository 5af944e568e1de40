"""Gathers, scatters, sparse rows, groups, moving windows, searches, early exits, and a solver for each element."""

import math
from functools import partial

import numpy as np

from benchmarks.everyday.data import bases, prices, sparse_rows, terrain, triangulated_square, with_gaps
from benchmarks.kernels.registry import generator as rng
from benchmarks.kernels.registry import kernel, prange, random

KERNELS = {}
semiregular = partial(kernel, group="semi-regular", table=KERNELS)


@semiregular(lambda n: (rng.integers(-1, 300, n), with_gaps(rng.normal(5, 2, n)), 300), 1_500_000)
def group_moments(labels, values, groups):
    count = np.zeros(groups, dtype=np.int64)
    mean, squares = np.zeros(groups), np.zeros(groups)
    for i in range(len(values)):
        g = labels[i]
        if g < 0 or np.isnan(values[i]):
            continue
        count[g] += 1
        delta = values[i] - mean[g]
        mean[g] += delta / count[g]
        squares[g] += delta * (values[i] - mean[g])
    return count, mean, squares


@semiregular(lambda n, k: (rng.integers(0, 50, n), with_gaps(random(n, k)), 50), 300_000, 8)
def group_maxima(labels, table, groups):
    top = np.full((groups, table.shape[1]), np.nan)
    for i in range(len(labels)):
        for j in range(table.shape[1]):
            value = table[i, j]
            if value == value and not top[labels[i], j] >= value:
                top[labels[i], j] = value
    return top


@semiregular(lambda k, n: (with_gaps(rng.normal(0, 1, (k, n))), 12, 6), 20, 80_000)
def moving_mean(series, window, least):
    out = np.empty_like(series)
    for row in prange(len(series)):
        total, count = 0.0, 0
        for i in range(series.shape[1]):
            if not math.isnan(series[row, i]):
                total += series[row, i]
                count += 1
            if i >= window and not math.isnan(series[row, i - window]):
                total -= series[row, i - window]
                count -= 1
            out[row, i] = total / count if count >= least else np.nan
    return out


@semiregular(lambda n: (prices(n), 14), 500_000)
def moving_maximum(x, window):
    out = np.empty(len(x))
    ring = np.empty(window + 1, dtype=np.int64)
    front = size = 0
    for i in range(len(x)):
        while size > 0 and x[ring[(front + size - 1) % len(ring)]] <= x[i]:
            size -= 1
        ring[(front + size) % len(ring)] = i
        size += 1
        if ring[front] <= i - window:
            front = (front + 1) % len(ring)
            size -= 1
        out[i] = x[ring[front]]
    return out


@semiregular(lambda n, steps: (*sparse_rows(n, 9), steps), 30_000, 15)
def page_rank(offsets, targets, steps):
    n = len(offsets) - 1
    rank = np.full(n, 1.0 / n)
    for _ in range(steps):
        following = np.full(n, 0.15 / n)
        for page in range(n):
            share = 0.85 * rank[page] / (offsets[page + 1] - offsets[page])
            for k in range(offsets[page], offsets[page + 1]):
                following[targets[k]] += share
        rank = following
    return rank


def _sparse_system(n, sweeps):
    offsets, columns = sparse_rows(n, 12)
    return offsets, columns, -random(len(columns)), random(n), np.zeros(n), sweeps


@semiregular(_sparse_system, 30_000, 12)
def sparse_relaxation(offsets, columns, entries, b, x, sweeps):
    for _ in range(sweeps):
        for i in range(len(b)):
            rest, diagonal = b[i], 30.0
            for k in range(offsets[i], offsets[i + 1]):
                if columns[k] == i:
                    diagonal += entries[k]
                else:
                    rest -= entries[k] * x[columns[k]]
            x[i] = rest / diagonal


@semiregular(lambda n, cells: (100 * random(n, 2), random(n), cells, 100.0), 600_000, 128)
def cloud_in_cell(position, mass, cells, box):
    density = np.zeros((cells, cells))
    for p in range(len(mass)):
        x, y = position[p, 0] / box * cells - 0.5, position[p, 1] / box * cells - 0.5
        i, j = int(np.floor(x)), int(np.floor(y))
        fx, fy = x - i, y - j
        density[i % cells, j % cells] += mass[p] * (1 - fx) * (1 - fy)
        density[(i + 1) % cells, j % cells] += mass[p] * fx * (1 - fy)
        density[i % cells, (j + 1) % cells] += mass[p] * (1 - fx) * fy
        density[(i + 1) % cells, (j + 1) % cells] += mass[p] * fx * fy
    return density


def _bracket(grid, x):
    lo, hi = 0, len(grid) - 1
    while hi - lo > 1:
        mid = (lo + hi) // 2
        if grid[mid] > x:
            hi = mid
        else:
            lo = mid
    return lo


@semiregular(lambda n, k: (np.geomspace(1e-3, 20, k), random(k), rng.uniform(0.01, 19, n) ** 0.7), 200_000, 3000)
def cross_section_lookup(energies, sections, queries):
    out = np.empty(len(queries))
    for i in prange(len(queries)):
        k = _bracket(energies, queries[i])
        t = (queries[i] - energies[k]) / (energies[k + 1] - energies[k])
        out[i] = sections[k] + t * (sections[k + 1] - sections[k])
    return out


@semiregular(lambda n: (rng.uniform(0, 6.28, n), rng.beta(1, 3, n)), 70_000)
def kepler_equation(mean_anomaly, eccentricity):
    out = np.empty_like(mean_anomaly)
    for i in prange(len(out)):
        e = eccentricity[i]
        E = mean_anomaly[i] if e < 0.8 else math.pi
        for _ in range(50):
            step = (E - e * math.sin(E) - mean_anomaly[i]) / (1 - e * math.cos(E))
            E -= step
            if abs(step) < 1e-12:
                break
        out[i] = E
    return out


@semiregular(lambda m, n: (m, n, -0.8 + 0.156j, 200), 200, 300)
def julia_set(height, width, c, limit):
    escape = np.zeros((height, width), dtype=np.int32)
    for row in prange(height):
        for col in range(width):
            z = complex(3.2 * col / width - 1.6, 2.0 * row / height - 1.0)
            n = 0
            while n < limit and z.real * z.real + z.imag * z.imag <= 4.0:
                z = z * z + c
                n += 1
            escape[row, col] = n
    return escape


def _coastline(n, corners):
    angle = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    radius = 0.7 + 0.2 * np.sin(5 * angle) + rng.normal(0, 0.02, corners)
    return rng.uniform(-1, 1, (n, 2)), np.column_stack((radius * np.cos(angle), radius * np.sin(angle)))


@semiregular(_coastline, 20_000, 300)
def points_in_polygon(points, polygon):
    inside = np.zeros(len(points), dtype=np.bool_)
    for p in prange(len(points)):
        x, y = points[p]
        j = len(polygon) - 1
        for i in range(len(polygon)):
            xi, yi, xj, yj = polygon[i, 0], polygon[i, 1], polygon[j, 0], polygon[j, 1]
            if (yi > y) != (yj > y) and x < (xj - xi) * (y - yi) / (yj - yi) + xi:
                inside[p] = not inside[p]
            j = i
    return inside


@semiregular(lambda n: (*triangulated_square(n), random(n * n)), 300)
def stiffness_action(nodes, triangles, u):
    out = np.zeros(len(u))
    for t in range(len(triangles)):
        corner = triangles[t]
        b, c = np.empty(3), np.empty(3)
        for k in range(3):
            b[k] = nodes[corner[(k + 1) % 3], 1] - nodes[corner[(k + 2) % 3], 1]
            c[k] = nodes[corner[(k + 2) % 3], 0] - nodes[corner[(k + 1) % 3], 0]
        area = 0.5 * abs(b[0] * c[1] - b[1] * c[0])
        for i in range(3):
            for j in range(3):
                out[corner[i]] += (b[i] * b[j] + c[i] * c[j]) / (4 * area) * u[corner[j]]
    return out


@semiregular(lambda n: (bases(n), 8), 4_000_000)
def kmer_spectrum(sequence, k):
    counts = np.zeros(1 << (2 * k), dtype=np.int32)
    mask = (1 << (2 * k)) - 1
    forward = reverse = 0
    for i in range(len(sequence)):
        base = np.int64(sequence[i])
        forward = ((forward << 2) | base) & mask
        reverse = (reverse >> 2) | ((3 - base) << (2 * k - 2))
        if i >= k - 1:
            counts[min(forward, reverse)] += 1
    return counts


@semiregular(lambda n: (rng.normal(0, 1, n), 2, 0.2), 2500)
def sample_entropy(x, m, tolerance):
    shorter = longer = 0
    for i in prange(len(x) - m):
        for j in range(i + 1, len(x) - m):
            k = 0
            while k < m and abs(x[i + k] - x[j + k]) <= tolerance:
                k += 1
            if k == m:
                shorter += 1
                if abs(x[i + m] - x[j + m]) <= tolerance:
                    longer += 1
    return shorter, longer


@semiregular(lambda n, k: (rng.normal(0, 1, (n, 6)), rng.normal(0, 1, (k, 6))), 80_000, 16)
def kmeans_step(points, centres):
    sums = np.zeros_like(centres)
    members = np.zeros(len(centres), dtype=np.int64)
    for i in range(len(points)):
        nearest, least = -1, np.inf
        for c in range(len(centres)):
            distance = 0.0
            for d in range(points.shape[1]):
                distance += (points[i, d] - centres[c, d]) ** 2
            if distance < least:
                nearest, least = c, distance
        sums[nearest] += points[i]
        members[nearest] += 1
    return sums, members


@semiregular(lambda m, n: (terrain(m, n), 0.3), 700, 900)
def rotate_image(image, angle):
    h, w = image.shape
    out = np.zeros_like(image)
    c, s = math.cos(angle), math.sin(angle)
    for y in prange(h):
        for x in range(w):
            u = c * (x - w / 2) - s * (y - h / 2) + w / 2
            v = s * (x - w / 2) + c * (y - h / 2) + h / 2
            left, top = math.floor(u), math.floor(v)
            for dy in range(2):
                for dx in range(2):
                    weight = (1 - abs(u - left - dx)) * (1 - abs(v - top - dy))
                    out[y, x] += weight * image[min(max(top + dy, 0), h - 1), min(max(left + dx, 0), w - 1)]
    return out


@semiregular(lambda n: (np.sort(rng.uniform(0, n / 20, n)), np.sort(rng.uniform(0, n / 20, n)), 0.5, 0.01), 150_000)
def spike_correlogram(first, second, reach, width):
    counts = np.zeros(int(2 * reach / width) + 1, dtype=np.int64)
    start = 0
    for t in first:
        while start < len(second) and second[start] < t - reach:
            start += 1
        for j in range(start, len(second)):
            lag = second[j] - t
            if lag >= reach:
                break
            counts[int((lag + reach) / width)] += 1
    return counts


def _ratings(n):
    users, items = rng.integers(0, 2000, n), (800 * random(n) ** 2).astype(np.int64)
    return users, items, rng.integers(1, 6, n).astype(np.float64), 0.3 * random(2000, 16), 0.3 * random(800, 16)


@semiregular(_ratings, 300_000)
def factorization_epoch(users, items, ratings, P, Q):
    loss = 0.0
    for n in range(len(ratings)):
        u, i = users[n], items[n]
        error = ratings[n]
        for f in range(P.shape[1]):
            error -= P[u, f] * Q[i, f]
        loss += error * error
        for f in range(P.shape[1]):
            p, q = P[u, f], Q[i, f]
            P[u, f] += 0.01 * (error * q - 0.02 * p)
            Q[i, f] += 0.01 * (error * p - 0.02 * q)
    return loss


def _collisions(n):
    offsets = np.concatenate(([0], rng.poisson(2.5, n).cumsum()))
    k = offsets[-1]
    return offsets, rng.exponential(30, k), rng.normal(0, 1.3, k), rng.uniform(-3.14, 3.14, k), rng.choice([-1, 1], k)


@semiregular(_collisions, 200_000)
def dimuon_masses(offsets, pt, eta, phi, charge):
    spectrum = np.zeros(120, dtype=np.int64)
    for event in range(len(offsets) - 1):
        for a in range(offsets[event], offsets[event + 1]):
            for b in range(a + 1, offsets[event + 1]):
                if charge[a] == charge[b] or pt[a] < 10 or pt[b] < 10:
                    continue
                mass = math.sqrt(2 * pt[a] * pt[b] * (math.cosh(eta[a] - eta[b]) - math.cos(phi[a] - phi[b])))
                if mass < 120:
                    spectrum[int(mass)] += 1
    return spectrum


@semiregular(lambda n: (prices(n), 0.002, 0.001, 500), 40_000)
def barrier_labels(close, gain, loss, horizon):
    label = np.zeros(len(close), dtype=np.int8)
    held = np.zeros(len(close), dtype=np.int64)
    for i in prange(len(close)):
        for j in range(i + 1, min(i + horizon, len(close))):
            change = close[j] / close[i] - 1
            if change >= 4 * gain or change <= -8 * loss:
                label[i] = 1 if change > 0 else -1
                held[i] = j - i
                break
    return label, held


@semiregular(
    lambda m, n: ((31.99 * terrain(m, n)).astype(np.uint8), np.array([[0, 1], [1, 1], [1, 0], [1, -1]])), 900, 1000
)
def cooccurrence(image, shifts):
    h, w = image.shape
    matrix = np.zeros((len(shifts), 32, 32), dtype=np.uint32)
    for s in prange(len(shifts)):
        for y in range(h):
            for x in range(w):
                v, u = y + shifts[s, 0], x + shifts[s, 1]
                if v >= 0 and v < h and u >= 0 and u < w:
                    matrix[s, image[y, x], image[v, u]] += 1
    return matrix


@semiregular(lambda n, steps: (np.linspace(0.01, 10, n), np.array([0.5, 1.0, 1.5]), steps), 300, 12)
def savings_policy(assets, incomes, steps):
    value = np.zeros((len(incomes), len(assets)))
    for _ in range(steps):
        expected = (value[0] + value[1] + value[2]) / 3
        for z in range(len(incomes)):
            for i in prange(len(assets)):
                best = -1e10
                for j in range(len(assets)):
                    consumption = 1.03 * assets[i] + incomes[z] - assets[j]
                    if consumption <= 0:
                        break
                    best = max(best, math.log(consumption) + 0.95 * expected[j])
                value[z, i] = best
    return value
