"""Random numbers are NumPy's own, and leave the generator as NumPy does."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import outcome

import looptree
from tests.numpy_oracle import compiling_quickly, function_of

BOTH = [
    "r.random(), r.random((2, n)), r.uniform(-1, x), r.uniform(size=n), r.standard_normal(), r.normal(1, x, n)",
    "r.exponential(x), r.standard_exponential(n), r.laplace(), r.logistic(1, x), r.gumbel(scale=x), r.poisson(x, n)",
    "r.gamma(x, 2), r.beta(x, 3, n), r.chisquare(x), r.lognormal(), r.standard_t(x), r.standard_cauchy()",
    "r.rayleigh(x), r.standard_gamma(x), r.pareto(x), r.power(x), r.weibull(x), r.wald(1, x), r.vonmises(0, x)",
    "r.binomial(n * 50, 0.3), r.binomial(n, 1 / x, 4), r.geometric(1 / x), r.triangular(0, 1, 1 + abs(x))",
    "r.shuffle(v), r.permutation(n), r.permutation(v), r.choice(n), r.choice(v), r.choice(v, (2, n))",
    "r.choice(v, n, replace=False), r.choice(4, p=np.full(4, 0.25)), r.normal(v, x), r.shuffle(v.reshape(2, 3))",
    "r.multinomial(n, np.full(4, 0.25)), r.dirichlet(v + 1), r.multivariate_normal(v[:2], np.eye(2), n)",
    "r.choice(v, n, p=v / 15), r.choice(6, p=v * x / 37.5), r.multinomial(n, v * x / 37.5), r.f(x, 2, 99)",
    "r.gamma(x / 50, 2, 999), r.beta(x / 50, 0.5, 999), r.binomial(int(x * 900), 0.7, 9999), r.geometric(x / 50, 99)",
]
CASES = [
    *((kind, case) for kind in (np.random.Generator, np.random.RandomState) for case in BOTH),
    (np.random.Generator, "r.integers(n), r.integers(-n, 2**40, n), r.integers(0, 9, 3, np.uint8), r.integers(5)"),
    (np.random.Generator, "r.random(n, np.float32), r.integers(n, endpoint=True), r.permuted(v)"),
    (np.random.RandomState, "r.randint(n), r.randint(-5, n, (2, 2)), r.rand(), r.rand(2, n), r.randn(n), r.randn()"),
]


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_draws_and_the_state_afterwards(kind, case):
    function = function_of(case, ["r", "v", "n", "x"])
    compiled = looptree.jit(function, cache=False)

    def after(run, n, x):
        r, v = kind(np.random.PCG64(n + 9)), np.arange(6.0)
        result = outcome(lambda: (run(r, v, n, x), v), tuple)
        return result if isinstance(result, type) else (result, r.standard_normal(), r.random())

    with compiling_quickly():
        for n, x in ((3, 2.5), (1, 40.0), (0, 1.0), (3, -1.0), (-1, 1.0)):
            assert after(compiled, n, x) == after(function, n, x), (n, x)


def walk(steps):
    np.random.seed(steps)
    position = np.zeros(2)
    for _ in range(steps):
        trial = position + np.random.normal(0, 0.5, 2)
        if np.random.rand() < 1 / (1 + trial[np.random.randint(2)] ** 2):
            position = trial
    return position


def test_the_legacy_functions_share_numpys_global_state():
    expected = walk(50).tolist(), np.random.rand()
    assert (looptree.jit(walk)(50).tolist(), np.random.rand()) == expected


SHARED = np.random.Generator(np.random.MT19937(0))


def draw_many(count):
    total = 0
    for _ in range(count):
        total += SHARED.integers(1000)
    return total


def one_step(r, x):
    return x + r.normal() + np.random.normal()


def test_repeated_calls_draw_from_the_generator_that_each_is_given():
    def draws(function):
        np.random.seed(0)
        generators = [np.random.default_rng(seed) for seed in range(3)]
        return [function(r, 1.0) for r in generators * 2], [r.random() for r in generators]

    assert draws(compiled := looptree.jit(one_step)) == draws(one_step)
    assert compiled._routes


def test_threads_that_share_a_generator_take_turns():
    start, compiled = SHARED.bit_generator.state, looptree.jit(draw_many)
    expected = SHARED.integers(1000, size=800_000).sum()
    SHARED.bit_generator.state = start
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(compiled, [200_000] * 4)) == expected
