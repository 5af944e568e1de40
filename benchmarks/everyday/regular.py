"""Loops over grids and tables, with helpers, small inner arrays, boundary tests and library functions."""

import math
from functools import partial

import numpy as np

from benchmarks.everyday.data import terrain
from benchmarks.kernels.registry import generator as rng
from benchmarks.kernels.registry import kernel, prange, random

KERNELS = {}
regular = partial(kernel, group="regular", table=KERNELS)


def _normal_cdf(x):
    return 0.5 * (1.0 + math.erf(x / math.sqrt(2.0)))


@regular(lambda n: (rng.uniform(80, 120, n), rng.uniform(70, 130, n), rng.uniform(0.1, 2, n), 0.03, 0.25), 150_000)
def option_prices(spot, strike, years, rate, sigma):
    call = np.empty(len(spot))
    for i in prange(len(spot)):
        spread = sigma * math.sqrt(years[i])
        d1 = (math.log(spot[i] / strike[i]) + (rate + 0.5 * sigma**2) * years[i]) / spread
        call[i] = spot[i] * _normal_cdf(d1) - strike[i] * math.exp(-rate * years[i]) * _normal_cdf(d1 - spread)
    return call


def _great_circle(lat1, lon1, lat2, lon2):
    a = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * 6371.0 * math.asin(math.sqrt(a))


@regular(lambda n: (rng.uniform(-1.2, 1.2, n), rng.uniform(-3, 3, n)), 600)
def station_distances(lat, lon):
    n = len(lat)
    km = np.zeros((n, n))
    for i in prange(n):
        for j in range(i + 1, n):
            km[i, j] = km[j, i] = _great_circle(lat[i], lon[i], lat[j], lon[j])
    return km


@regular(lambda n, steps: (1 - 0.5 * terrain(n, n), 0.25 * terrain(n, n), steps), 200, 40)
def gray_scott(u, v, steps):
    n, m = u.shape
    for _ in range(steps):
        un, vn = u.copy(), v.copy()
        for i in prange(n):
            for j in range(m):
                up, down, left, right = (i - 1) % n, (i + 1) % n, (j - 1) % m, (j + 1) % m
                lu = un[up, j] + un[down, j] + un[i, left] + un[i, right] - 4 * un[i, j]
                lv = vn[up, j] + vn[down, j] + vn[i, left] + vn[i, right] - 4 * vn[i, j]
                reaction = un[i, j] * vn[i, j] ** 2
                u[i, j] += 0.16 * lu - reaction + 0.035 * (1 - un[i, j])
                v[i, j] += 0.08 * lv + reaction - 0.1 * vn[i, j]


@regular(lambda m, n: (terrain(m, n), 2, 1.5, 0.1), 200, 260)
def bilateral_filter(image, radius, sigma_space, sigma_value):
    h, w = image.shape
    out = np.empty_like(image)
    for y in prange(h):
        for x in range(w):
            total = norm = 0.0
            for dy in range(-radius, radius + 1):
                for dx in range(-radius, radius + 1):
                    if 0 <= y + dy < h and 0 <= x + dx < w:
                        value = image[y + dy, x + dx]
                        near = (dx * dx + dy * dy) / (2 * sigma_space**2)
                        weight = math.exp(-near - (value - image[y, x]) ** 2 / (2 * sigma_value**2))
                        total += weight * value
                        norm += weight
            out[y, x] = total / norm
    return out


def _lorenz(state):
    slope = np.empty(3)
    slope[0] = 10.0 * (state[1] - state[0])
    slope[1] = state[0] * (28.0 - state[2]) - state[1]
    slope[2] = state[0] * state[1] - 8.0 / 3.0 * state[2]
    return slope


@regular(lambda n, steps: (rng.normal(1, 0.1, (n, 3)), 0.01, steps), 100, 300)
def lorenz_ensemble(starts, dt, steps):
    ends = np.empty_like(starts)
    for member in prange(len(starts)):
        y = starts[member].copy()
        for _ in range(steps):
            k1 = _lorenz(y)
            k2 = _lorenz(y + 0.5 * dt * k1)
            k3 = _lorenz(y + 0.5 * dt * k2)
            k4 = _lorenz(y + dt * k3)
            y = y + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
        ends[member] = y
    return ends


@regular(lambda m, n: (900 * terrain(m, n), 30.0, 5.5, 0.8), 300, 400)
def hillshade(height, cell, azimuth, zenith):
    rows, cols = height.shape
    shade = np.full((rows, cols), np.nan)
    for r in prange(1, rows - 1):
        for c in range(1, cols - 1):
            east = (height[r, c + 1] - height[r, c - 1]) / (2 * cell)
            north = (height[r + 1, c] - height[r - 1, c]) / (2 * cell)
            slope = math.atan(math.sqrt(east * east + north * north))
            aspect = math.atan2(north, -east)
            lit = math.cos(zenith) * math.cos(slope) + math.sin(zenith) * math.sin(slope) * math.cos(azimuth - aspect)
            shade[r, c] = max(0.0, 255 * lit)
    return shade


@regular(lambda n, steps: (rng.uniform(0, 15, n), 0.02, steps), 100, 1200)
def hodgkin_huxley(current, dt, steps):
    spikes = np.zeros(len(current), dtype=np.int64)
    for cell in prange(len(current)):
        v, m, h, n = -65.0, 0.05, 0.6, 0.32
        for _ in range(steps):
            m += dt * (0.1 * (v + 40) / (1 - math.exp(-(v + 40) / 10)) * (1 - m) - 4 * math.exp(-(v + 65) / 18) * m)
            h += dt * (0.07 * math.exp(-(v + 65) / 20) * (1 - h) - h / (1 + math.exp(-(v + 35) / 10)))
            n += dt * (0.01 * (v + 55) / (1 - math.exp(-(v + 55) / 10)) * (1 - n) - math.exp(-(v + 65) / 80) * n / 8)
            before = v
            v += dt * (current[cell] - 120 * m**3 * h * (v - 50) - 36 * n**4 * (v + 77) - 0.3 * (v + 54.4))
            if before < 0 <= v:
                spikes[cell] += 1
    return spikes


def _minmod(a, b):
    if a * b <= 0:
        return 0.0
    return a if abs(a) < abs(b) else b


@regular(lambda n, steps: (terrain(2, n)[0].copy(), 0.4, steps), 4000, 1500)
def limited_advection(q, courant, steps):
    n = len(q)
    flux = np.zeros(n + 1)
    for _ in range(steps):
        for i in range(1, n + 1):
            behind = q[i - 2] if i > 1 else q[0]
            ahead = q[i] if i < n else q[n - 1]
            flux[i] = q[i - 1] + 0.5 * (1 - courant) * _minmod(q[i - 1] - behind, ahead - q[i - 1])
        for i in range(n):
            q[i] -= courant * (flux[i + 1] - flux[i])


@regular(lambda n, steps: (rng.integers(0, 2, (n, n)), steps), 128, 25)
def game_of_life(board, steps):
    n, m = board.shape
    following = np.empty_like(board)
    for _ in range(steps):
        for i in prange(n):
            for j in range(m):
                alive = -board[i, j]
                for di in (-1, 0, 1):
                    for dj in (-1, 0, 1):
                        alive += board[(i + di) % n, (j + dj) % m]
                following[i, j] = 1 if alive == 3 or (alive == 2 and board[i, j] == 1) else 0
        board, following = following, board
    return board


def _periodogram_inputs(n, k):
    t = np.sort(rng.uniform(0, 100, n))
    return t, np.sin(2.2 * t) + rng.normal(0, 0.5, n), np.linspace(0.1, 10, k)


@regular(_periodogram_inputs, 500, 400)
def lomb_scargle(t, y, omega):
    power = np.empty(len(omega))
    for k in prange(len(omega)):
        s2 = c2 = 0.0
        for i in range(len(t)):
            s2 += math.sin(2 * omega[k] * t[i])
            c2 += math.cos(2 * omega[k] * t[i])
        tau = math.atan2(s2, c2) / (2 * omega[k])
        yc = ys = cc = ss = 0.0
        for i in range(len(t)):
            c, s = math.cos(omega[k] * (t[i] - tau)), math.sin(omega[k] * (t[i] - tau))
            yc += y[i] * c
            ys += y[i] * s
            cc += c * c
            ss += s * s
        power[k] = 0.5 * (yc * yc / cc + ys * ys / ss)
    return power


@regular(lambda n, bins: (20 * random(n, 3), 20.0, bins), 1100, 100)
def pair_correlation(position, box, bins):
    counts = np.zeros(bins)
    d = np.zeros(3)
    width = box / 2 / bins
    for i in range(len(position) - 1):
        for j in range(i + 1, len(position)):
            for k in range(3):
                d[k] = position[i, k] - position[j, k]
                d[k] -= box * round(d[k] / box)
            r = math.sqrt(d[0] ** 2 + d[1] ** 2 + d[2] ** 2)
            if r < box / 2:
                counts[int(r / width)] += 2
    return counts


def _cross(a, b):
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _coil(n, m):
    turn = np.linspace(0, 20 * np.pi, m)
    return rng.uniform(-0.7, 0.7, (n, 3)), np.column_stack((np.cos(turn), np.sin(turn), turn / 60))


@regular(_coil, 2000, 800)
def biot_savart(points, wire):
    field = np.zeros_like(points)
    for p in prange(len(points)):
        for s in range(len(wire) - 1):
            piece = (wire[s + 1, 0] - wire[s, 0], wire[s + 1, 1] - wire[s, 1], wire[s + 1, 2] - wire[s, 2])
            r = (points[p, 0] - wire[s, 0], points[p, 1] - wire[s, 1], points[p, 2] - wire[s, 2])
            distance = math.sqrt(r[0] * r[0] + r[1] * r[1] + r[2] * r[2])
            turned = _cross(piece, r)
            for k in range(3):
                field[p, k] += 1e-7 * turned[k] / (distance * distance * distance)
    return field


@regular(lambda m, n: (rng.normal(0, 1, m).cumsum(), rng.normal(0, 1, n).cumsum(), 300), 3000, 3000)
def time_warping(a, b, band):
    cost = np.full((2, len(b) + 1), np.inf)
    cost[0, 0] = 0.0
    for i in range(1, len(a) + 1):
        now, before = i % 2, (i - 1) % 2
        cost[now, :] = np.inf
        for j in range(max(1, i - band), min(len(b), i + band) + 1):
            cost[now, j] = (a[i - 1] - b[j - 1]) ** 2 + min(cost[before, j], cost[now, j - 1], cost[before, j - 1])
    return math.sqrt(cost[len(a) % 2, len(b)])


def _hidden_markov(n, states):
    emit = np.log(rng.dirichlet(np.ones(20), states))
    return rng.integers(0, 20, n), np.log(rng.dirichlet(np.ones(states), states)), emit


@regular(_hidden_markov, 30_000, 12)
def viterbi(observed, move, emit):
    n, states = len(observed), len(move)
    score = np.zeros((n, states))
    origin = np.zeros((n, states), dtype=np.int32)
    for t in range(1, n):
        for s in range(states):
            best, where = -np.inf, 0
            for r in range(states):
                if score[t - 1, r] + move[r, s] > best:
                    best, where = score[t - 1, r] + move[r, s], r
            score[t, s] = best + emit[s, observed[t]]
            origin[t, s] = where
    path = np.empty(n, dtype=np.int64)
    path[-1] = np.argmax(score[-1])
    for t in range(n - 2, -1, -1):
        path[t] = origin[t + 1, path[t + 1]]
    return path


_SECTIONS = np.array([[0.02, 0.04, 0.02, -1.5, 0.58], [1, 2, 1, -1.6, 0.7], [1, -2, 1, -1.9, 0.92]])


@regular(lambda channels, n: (rng.normal(0, 1, (channels, n)), _SECTIONS), 16, 60_000)
def biquad_cascade(signal, sections):
    out = np.empty_like(signal)
    for channel in prange(len(signal)):
        state = np.zeros((len(sections), 2))
        for t in range(signal.shape[1]):
            x = signal[channel, t]
            for s in range(len(sections)):
                y = sections[s, 0] * x + state[s, 0]
                state[s, 0] = sections[s, 1] * x - sections[s, 3] * y + state[s, 1]
                state[s, 1] = sections[s, 2] * x - sections[s, 4] * y
                x = y
            out[channel, t] = x
    return out


@regular(lambda m, n: (rng.integers(0, 256, (m, n, 3), dtype=np.uint8),), 600, 800)
def hue_and_saturation(rgb):
    out = np.zeros((rgb.shape[0], rgb.shape[1], 2), dtype=np.float32)
    for y in prange(rgb.shape[0]):
        for x in range(rgb.shape[1]):
            r, g, b = rgb[y, x, 0] / 255.0, rgb[y, x, 1] / 255.0, rgb[y, x, 2] / 255.0
            top = max(r, g, b)
            chroma = top - min(r, g, b)
            if chroma == 0:
                continue
            if top == r:
                hue = ((g - b) / chroma) % 6
            elif top == g:
                hue = (b - r) / chroma + 2
            else:
                hue = (r - g) / chroma + 4
            out[y, x, 0] = 60 * hue
            out[y, x, 1] = chroma / top
    return out


@regular(lambda n, steps: (rng.uniform(80, 120, n), 100.0, 0.05, 0.3, steps), 150, 500)
def american_put(spots, strike, rate, sigma, steps):
    up = math.exp(sigma / math.sqrt(steps))
    discount = math.exp(-rate / steps)
    p = (1 / discount - 1 / up) / (up - 1 / up)
    worth = np.empty(len(spots))
    for k in prange(len(spots)):
        price, value = np.empty(steps + 1), np.empty(steps + 1)
        for j in range(steps + 1):
            price[j] = spots[k] * math.exp((2 * j - steps) * math.log(up))
            value[j] = max(strike - price[j], 0.0)
        for level in range(steps - 1, -1, -1):
            for j in range(level + 1):
                price[j] *= up
                value[j] = max(discount * (p * value[j + 1] + (1 - p) * value[j]), strike - price[j])
        worth[k] = value[0]
    return worth


def _weather(days, cells):
    return rng.gamma(0.4, 8, (days, cells)), rng.normal(6, 8, (days, cells)), rng.uniform(80, 300, cells)


@regular(_weather, 730, 600)
def snow_and_soil(rain, temperature, capacity):
    days, cells = rain.shape
    runoff = np.zeros((days, cells))
    for c in prange(cells):
        snow, soil = 0.0, 0.5 * capacity[c]
        for d in range(days):
            if temperature[d, c] < 0:
                snow += rain[d, c]
                water = 0.0
            else:
                melt = min(snow, 3.0 * temperature[d, c])
                snow -= melt
                water = rain[d, c] + melt
            runoff[d, c] = water * (soil / capacity[c]) ** 1.7
            soil += water - runoff[d, c]
            soil = min(capacity[c], soil - 0.2 * max(temperature[d, c], 0.0) * soil / capacity[c])
    return runoff


@regular(lambda q, n: (rng.normal(0, 2, (q, 3)), 10 * random(n, 3), rng.uniform(1, 8, n)), 400, 700, exact=False)
def structure_factor(wavevectors, atoms, form):
    intensity = np.empty(len(wavevectors))
    for q in prange(len(wavevectors)):
        amplitude = 0j
        for a in range(len(atoms)):
            phase = 0.0
            for k in range(3):
                phase += wavevectors[q, k] * atoms[a, k]
            amplitude += form[a] * np.exp(1j * phase)
        intensity[q] = abs(amplitude) ** 2
    return intensity


@regular(lambda m, n: (255 * terrain(m, n),), 700, 900)
def error_diffusion(grey):
    h, w = grey.shape
    for y in range(h):
        for x in range(w):
            level = 255.0 if grey[y, x] > 127 else 0.0
            error = grey[y, x] - level
            grey[y, x] = level
            if x + 1 < w:
                grey[y, x + 1] += error * 7 / 16
            if y + 1 < h:
                if x > 0:
                    grey[y + 1, x - 1] += error * 3 / 16
                grey[y + 1, x] += error * 5 / 16
                if x + 1 < w:
                    grey[y + 1, x + 1] += error / 16


@regular(lambda n: (np.eye(3) + rng.normal(0, 0.05, (n, 3, 3)), 120.0, 80.0), 100_000)
def von_mises_stress(deformation, lame, shear):
    out = np.empty(len(deformation))
    for e in prange(len(deformation)):
        F = deformation[e]
        strain = np.zeros((3, 3))
        for i in range(3):
            for j in range(3):
                for k in range(3):
                    strain[i, j] += 0.5 * F[k, i] * F[k, j]
            strain[i, i] -= 0.5
        volume = strain[0, 0] + strain[1, 1] + strain[2, 2]
        pressure = (lame + 2 * shear / 3) * volume
        total = 0.0
        for i in range(3):
            for j in range(3):
                stress = 2 * shear * strain[i, j] + (lame * volume - pressure if i == j else 0.0)
                total += stress * stress
        out[e] = math.sqrt(1.5 * total)
    return out
