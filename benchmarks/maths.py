"""Maths functions on one thread: each beside the C library and NumPy, and loops that call them beside Numba.

    python -m benchmarks.maths [NAME ...]

Results of `math` functions must equal the library's bit for bit. The loops are those that the kernels were tuned on.
"""

import math
import statistics
import sys
from functools import partial

import numpy as np

import looptree
from benchmarks.timing import for_numba, function_from, identical, race

COUNT = 50_000
EXACT = ("exp", "exp2", "log", "log2", "pow", "sin", "cos", "tan", "asin", "acos", "atan", "atan2")
UFUNCS = ("exp", "log", "sin", "tanh", "expm1", "log1p", "asin", "pow")
RANGES = {"log": (0, 10), "log2": (0, 10), "log1p": (0, 10), "pow": (0, 10), "asin": (-1, 1), "acos": (-1, 1)}


def normal_cdf(d):
    k = 1 / (1 + 0.2316419 * abs(d))
    w = (
        0.39894228
        * math.exp(-0.5 * d * d)
        * k
        * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))))
    )
    if d > 0:
        w = 1 - w
    return w


def black_scholes(S, K, T, r, v, call):
    for i in range(len(S)):
        d1 = (math.log(S[i] / K[i]) + (r + 0.5 * v * v) * T[i]) / (v * math.sqrt(T[i]))
        d2 = d1 - v * math.sqrt(T[i])
        call[i] = S[i] * normal_cdf(d1) - K[i] * math.exp(-r * T[i]) * normal_cdf(d2)
    return call


def kernel_density(x, g, h):
    out = np.zeros(len(g))
    for i in range(len(g)):
        s = 0.0
        for j in range(len(x)):
            u = (g[i] - x[j]) / h
            s += math.exp(-0.5 * u * u)
        out[i] = s / (len(x) * h * math.sqrt(2 * math.pi))
    return out


def log_likelihood(x, y, a, b):
    s = 0.0
    for i in range(len(x)):
        p = 1 / (1 + math.exp(-(a * x[i] + b)))
        s += y[i] * math.log(p) + (1 - y[i]) * math.log(1 - p)
    return s


def entropy(p):
    s = 0.0
    for i in range(len(p)):
        if p[i] > 0:
            s -= p[i] * math.log(p[i])
    return s


def haversine(lat, lon):
    n = len(lat)
    d = np.empty((n, n))
    for i in range(n):
        for j in range(n):
            a = (
                math.sin((lat[j] - lat[i]) / 2) ** 2
                + math.cos(lat[i]) * math.cos(lat[j]) * math.sin((lon[j] - lon[i]) / 2) ** 2
            )
            d[i, j] = 2 * 6371 * math.asin(math.sqrt(a))
    return d


def logistic_gradient(X, y, w):
    n, m = X.shape
    g = np.zeros(m)
    for i in range(n):
        z = 0.0
        for k in range(m):
            z += X[i, k] * w[k]
        e = 1 / (1 + math.exp(-z)) - y[i]
        for k in range(m):
            g[k] += e * X[i, k]
    return g


def fourier(x):
    n = len(x)
    re = np.zeros(n)
    im = np.zeros(n)
    for k in range(n):
        for t in range(n):
            a = 2 * math.pi * k * t / n
            re[k] += x[t] * math.cos(a)
            im[k] -= x[t] * math.sin(a)
    return re + im


def softmax(X):
    n, m = X.shape
    o = np.empty_like(X)
    for i in range(n):
        top = X[i, 0]
        for j in range(m):
            top = max(top, X[i, j])
        s = 0.0
        for j in range(m):
            o[i, j] = math.exp(X[i, j] - top)
            s += o[i, j]
        for j in range(m):
            o[i, j] /= s
    return o


def morse(P, cut):
    e = 0.0
    n = len(P)
    for i in range(n):
        for j in range(i + 1, n):
            r = math.sqrt((P[i, 0] - P[j, 0]) ** 2 + (P[i, 1] - P[j, 1]) ** 2 + (P[i, 2] - P[j, 2]) ** 2)
            if r < cut:
                e += (1 - math.exp(-1.5 * (r - 1))) ** 2
    return e


def power_law(x, a, out):
    for i in range(len(x)):
        out[i] = 3 * x[i] ** a
    return out


def decaying_mean(x, t, out):
    s = 0.0
    for i in range(1, len(x)):
        w = math.exp(-abs(t[i] - t[i - 1]))
        s = w * s + (1 - w) * x[i]
        out[i] = s
    return out


def pendulum(n):
    th = 1.0
    w = 0.0
    for i in range(n):
        w -= 0.001 * math.sin(th)
        th += 0.001 * w
    return th


def random(*shape, seed=0):
    return np.random.default_rng(seed).random(shape)


def several(count):
    return [random(COUNT, seed=seed) for seed in range(count)]


LOOPS = {
    black_scholes: lambda: [*(x + 1 for x in several(3)), 0.02, 0.3, np.empty(COUNT)],
    kernel_density: lambda: [random(1000), random(200, seed=1), 0.1],
    log_likelihood: lambda: [*several(2), 1.5, -0.3],
    entropy: lambda: [np.maximum(random(COUNT) - 0.2, 0)],
    haversine: lambda: [random(300), 3 * random(300, seed=1)],
    logistic_gradient: lambda: [random(COUNT, 8), random(COUNT).round(), random(8) - 0.5],
    fourier: lambda: [random(300)],
    softmax: lambda: [9 * random(300, 300)],
    morse: lambda: [9 * random(400, 3), 7.0],
    power_law: lambda: [random(COUNT), 1.7, np.empty(COUNT)],
    decaying_mean: lambda: several(3),
    pendulum: lambda: [COUNT],
}


def speed_up(peer, function, arguments, agree):
    contenders = {"peer": peer, "looptree": looptree.jit(function, threads=1)}
    for contender in contenders.values():
        contender(*arguments)
    best, outputs = race(contenders, arguments, rounds=8, patience=0.2)
    if not agree(outputs["peer"], outputs["looptree"]):
        sys.exit(f"{function.__name__}: the results differ")
    return best["peer"] / best["looptree"]


def arguments_for(name, dtype):
    low, high = RANGES.get(name, (-10, 10))
    x, y = several(2)
    return [z.astype(dtype) for z in (low + (high - low) * x, 6 * y - 3, x)]


def against_library(name):
    """Numba's loop calls the C library for each number."""
    call = f"math.{name}(x[i], y[i])" if name in ("pow", "atan2") else f"math.{name}(x[i])"
    loop = function_from(f"import math\ndef {name}(x, y, out):\n for i in range(len(x)):\n  out[i] = {call}")
    return speed_up(for_numba(loop), loop, arguments_for(name, np.float64), identical)


def against_numpy(name, dtype):
    call = f"np.{name}({'x, y' if name == 'pow' else 'x'}, out=out)"
    function = function_from(f"import numpy as np\ndef {name}(x, y, out):\n {call}")
    tolerance = 8 * np.finfo(dtype).eps
    return speed_up(
        function, function, arguments_for(name, dtype), lambda a, b: np.allclose(a[2], b[2], tolerance, tolerance)
    )


def report(title, cases, names):
    print(title)
    ratios = []
    for name, measure in cases:
        if not names or name.split()[0] in names:
            ratios.append(measure())
            print(f"  {name:20}{ratios[-1]:6.2f}x", flush=True)
    if ratios:
        print(f"  {'geomean':20}{statistics.geometric_mean(ratios):6.2f}x")


def against_numba(loop):
    return speed_up(for_numba(loop), loop, LOOPS[loop](), identical)


def main(names):
    report("Over the C library, with its bits", [(x, partial(against_library, x)) for x in EXACT], names)
    ufuncs = [(f"{x} {dtype}", partial(against_numpy, x, dtype)) for dtype in ("float64", "float32") for x in UFUNCS]
    report("Over NumPy's ufuncs", ufuncs, names)
    report("Over Numba, with its bits", [(loop.__name__, partial(against_numba, loop)) for loop in LOOPS], names)


if __name__ == "__main__":
    main(sys.argv[1:])
