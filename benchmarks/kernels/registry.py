"""How a kernel is declared, and the inputs that several share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

try:
    from numba import prange
except ImportError:
    prange = range

__all__ = ["KERNELS", "generator", "kernel", "positive_definite", "prange", "random"]


@dataclass(frozen=True)
class Kernel:
    """`prange` marks the loops that Numba may run in parallel; looptree is given plain `range`."""

    name: str
    group: str
    function: Callable
    inputs: Callable
    large: tuple[int, ...]
    small: tuple[int, ...]
    exact: bool = True  # False where NumPy leaves the order of a sum, or the last place of a function, open.

    def arguments(self, quick: bool = False) -> tuple:
        return self._at(self.small if quick else self.large)

    def arguments_up_to(self, size: int) -> tuple:
        return self._at([min(size, large) for large in self.large])

    def _at(self, sizes) -> tuple:
        generator.bit_generator.state = np.random.default_rng(0).bit_generator.state
        return self.inputs(*sizes)


KERNELS: dict[str, Kernel] = {}
generator = np.random.default_rng(0)


def kernel(inputs, *large, small=None, group="classic", exact=True, table=KERNELS):
    """Register a function with the maker of its arguments and the sizes to give that."""

    def register(function):
        reduced = small or tuple(size if size <= 12 else 21 + size % 7 + 2 * n for n, size in enumerate(large))
        table[function.__name__] = Kernel(function.__name__, group, function, inputs, large, reduced, exact)
        return function

    return register


def random(*shape, dtype=np.float64):
    return generator.random(shape).astype(dtype)


def positive_definite(n):
    matrix = random(n, n)
    return (matrix + matrix.T) / 2 + n * np.eye(n)
