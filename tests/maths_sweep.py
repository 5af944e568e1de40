"""Compares the exact kernels with the C library on very many arguments.

    python -m tests.maths_sweep [--count 1e9] [--margin 1] [exp:f64 sin:f32 pow:f64:1.5 ...]

A float32 function of one argument is tried on all 2 ** 32. With `--margin 0.9` the kernels keep only that part of
their safety margin, to show that there is some to spare.
"""

import argparse
import sys

import numpy as np

from looptree.passes.maths import glibc
from tests.maths_support import BINARY, arguments, differing, kernel, library

BLOCK = 1 << 15
VARIATIONS = 256  # Of each block of drawn arguments.


def drawn(name, element, count):
    """Blocks of arguments. Drawing is slow, so most are earlier ones with other low bits."""
    random = np.random.default_rng(0)
    for seed in range(-(-count // (BLOCK * VARIATIONS))):
        x, y = arguments(name, element, BLOCK, seed)
        yield x, y
        unsigned, changing = f"u{x.itemsize}", np.finfo(x.dtype).nmant * 3 // 4
        for flips in random.integers(1, 1 << changing, VARIATIONS - 1, unsigned):
            yield (x.view(unsigned) ^ flips).view(x.dtype), y


def every_float32():
    first = np.arange(BLOCK, dtype=np.uint32)
    for start in range(0, 1 << 32, BLOCK):
        x = (first + np.uint32(start)).view(np.float32)
        yield x, x


def sweep(case, count):
    name, element, *constant = case.split(":")
    exponent = float(constant[0]) if constant else None
    ours, theirs = kernel(name, element, 16, exponent=exponent), library(name, element, exponent)
    is_exhaustive = element == "f32" and name not in BINARY
    tried = wrong = 0
    for x, y in every_float32() if is_exhaustive else drawn(name, element, count):
        positions = differing(ours(x, y), theirs(x, y))
        if len(positions) and not wrong:
            print(f"{case} differs at {float(x[positions[0]]).hex()}, {float(y[positions[0]]).hex()}")
        tried, wrong = tried + len(x), wrong + len(positions)
    print(f"{case}: {wrong} of {tried:,} differ", flush=True)
    return wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    everything = [f"{name}:{element}" for name, element in glibc.MARGINS]
    parser.add_argument("cases", nargs="*", default=[*everything, "pow:f64:1.5", "pow:f64:-7", "pow:f32:-2.5"])
    parser.add_argument("--count", type=float, default=1e9)
    parser.add_argument("--margin", type=float, default=1)
    options = parser.parse_args()
    for key, margin in glibc.MARGINS.items():
        glibc.MARGINS[key] = lambda estimate, margin=margin: margin(estimate) * options.margin
    return sum(sweep(case, int(options.count)) for case in options.cases) > 0


if __name__ == "__main__":
    sys.exit(main())
