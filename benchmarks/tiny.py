"""The kernels at tiny sizes beside Numba, call overhead aside: `python -m benchmarks.tiny [--size N] [KERNEL...]`."""

import argparse
import statistics
import time

import numba
import numpy as np

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.timing import copied, function_from, identical, run_once, with_plain_range

CALLS, ROUNDS = 6, 500  # So few arrays that they stay in the first cache.


def seconds_per_call(function, arguments):
    """Each call gets its own arrays, so that no values drift towards infinity or zero."""
    batches = [copied(arguments) for _ in range(CALLS)]
    start = time.perf_counter()
    for batch in batches:
        function(*batch)
    return (time.perf_counter() - start) / CALLS


def nearly_idle(arguments):
    """Its time is the overhead. It touches each array, as taking the GIL back waits for the last access to finish."""
    names = [f"x{n}" for n in range(len(arguments))]
    touches = [
        f"    {name}[{', '.join('0' * np.ndim(x))}] += 1\n"
        for name, x in zip(names, arguments, strict=True)
        if np.ndim(x)
    ]
    return function_from(f"def idle({', '.join(names)}):\n{''.join(touches)}")


def measure(kernel, size):
    function, arguments = with_plain_range(kernel.function), kernel.arguments_up_to(size)
    idle = nearly_idle(arguments)
    contenders = [
        compile_(f) for compile_ in (looptree.jit(threads=1, cache=False), numba.njit) for f in (function, idle)
    ]
    outputs = [run_once(contender, arguments)[1] for contender in contenders]
    assert identical(outputs[0], outputs[2]), kernel.name
    rounds = [[seconds_per_call(contender, arguments) for contender in contenders] for _ in range(ROUNDS)]
    ours, our_overhead, theirs, their_overhead = map(min, zip(*rounds, strict=True))
    return ours - our_overhead, theirs - their_overhead


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="by default, all")
    parser.add_argument("--size", type=int, default=16, help="of every extent")
    options = parser.parse_args()
    ratios = {}
    for name in options.kernels or KERNELS:
        ours, theirs = measure(KERNELS[name], options.size)
        ratios[name] = theirs / ours
        print(f"{name:20}{ours * 1e6:9.2f} µs {ratios[name]:6.2f}x Numba", flush=True)
    worst = min(ratios, key=ratios.get)
    print(f"geomean {statistics.geometric_mean(ratios.values()):.2f}, least {ratios[worst]:.2f} ({worst})")


if __name__ == "__main__":
    main()
