"""Ways of drawing that take the same numbers from a generator as the libraries' own, which do not compile."""

import math
from bisect import bisect_right
from itertools import accumulate
from typing import Any

from looptree.frontends.python.library import demand


def _below(self: Any, n: Any) -> Any:
    limit = int(n)
    bits = limit.bit_length()
    drawn = self.getrandbits(bits)
    while drawn >= limit:
        drawn = self.getrandbits(bits)
    return drawn


def _randrange(self: Any, start: Any, stop: Any = None, step: Any = 1) -> Any:
    numbers = range(start) if stop is None else range(start, stop, step)
    if len(numbers) == 0:
        raise ValueError("empty range for randrange()")
    return numbers.start + numbers.step * _below(self, len(numbers))


def _randint(self: Any, a: Any, b: Any) -> Any:
    return _randrange(self, a, b + 1)


def _gauss(self: Any, mu: Any = 0.0, sigma: Any = 1.0) -> Any:
    """Box and Muller's method makes two numbers at a time."""
    normal = self._swap_spare(math.nan)
    if math.isnan(normal):
        angle = self.random() * math.tau
        radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
        normal = math.cos(angle) * radius
        self._swap_spare(math.sin(angle) * radius)
    return mu + normal * sigma


def _sample(self: Any, population: Any, k: Any) -> Any:
    """From few items, each that is drawn is replaced by the last. From many, a repeated draw is made again."""
    demand(isinstance(population, (list, tuple, range)), "`sample` takes a list, a tuple or a range", "make a list")
    count, chosen = len(population), []
    if not 0 <= k <= count:
        raise ValueError("Sample larger than population or is negative")
    if count <= 21 + (1 << 2 * math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
        left = list(population)
        for last in range(count - 1, count - 1 - k, -1):
            at = _below(self, last + 1)
            chosen.append(left[at])
            left[at] = left[last]
    else:
        taken = set()
        while len(chosen) < k:
            at = _below(self, count)
            if at not in taken:
                taken.add(at)
                chosen.append(population[at])
    return chosen


def _choices(self: Any, population: Any, weights: Any = None, *, cum_weights: Any = None, k: Any = 1) -> Any:
    demand(weights is None or cum_weights is None, "this has both kinds of weights", "give only one")
    count = len(population)
    if weights is None and cum_weights is None:
        return [population[math.floor(self.random() * count)] for _ in range(k)]
    bounds = cum_weights if weights is None else list(accumulate(weights))
    if len(bounds) != count:
        raise ValueError("The number of weights does not match the population")
    total = bounds[-1] + 0.0
    if total <= 0 or not math.isfinite(total):
        raise ValueError("Total of weights must be finite and greater than zero")
    return [population[bisect_right(bounds, self.random() * total, 0, count - 1)] for _ in range(k)]


METHODS = {"_randbelow": _below, "randrange": _randrange, "randint": _randint, "gauss": _gauss}
METHODS |= {"sample": _sample, "choices": _choices}
