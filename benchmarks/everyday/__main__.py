"""Everyday kernels beside Numba, with every result checked: `python -m benchmarks.everyday`."""

import argparse
import importlib
import statistics
from unittest import mock

import numpy as np

import looptree
from benchmarks.timing import first_call, for_numba, race, run_once, with_plain_range

LOSS = 0.9
LIBRARY = {"append", "pop", "sort", "argsort", "searchsorted", "median", "percentile", "unique", "dot"}


def leaves(outputs):
    for output in outputs:
        if isinstance(output, tuple):
            yield from leaves(output)
        elif output is not None:
            yield np.asarray(output)


def check(kernel, ours, expected):
    for mine, theirs in zip(leaves(ours), leaves(expected), strict=True):
        if kernel.exact:
            np.testing.assert_array_equal(mine, theirs, err_msg=kernel.name)
        else:
            np.testing.assert_allclose(mine, theirs, rtol=1e-7, atol=1e-9, err_msg=kernel.name)


def check_against_cpython(kernel):
    function, arguments = with_plain_range(kernel.function), kernel.arguments(quick=True)
    check(kernel, run_once(looptree.jit(function, cache=False), arguments)[1], run_once(function, arguments)[1])


def cause_of_loss(kernel, contenders, options):
    """The likeliest one, judged by how the loops run when they are left as written."""
    function, arguments = with_plain_range(kernel.function), kernel.arguments()
    plain = looptree.jit(function, threads=1, cache=False)
    with mock.patch("looptree.pipeline.nest_stage.optimize"):
        run_once(plain, arguments)
    times, _ = race({"plain": plain, "numba": contenders["numba"]}, arguments, rounds=options.rounds, patience=0.5)
    ratio = times["numba"] / times["plain"]
    if ratio >= LOSS:
        cause = "misranked"
    elif kernel.group == "array" or LIBRARY.intersection(function.__code__.co_names):
        cause = "library"
    elif is_parallel(kernel, options) or numba_vectorizes(kernel):
        nests = contenders["ours"].explain(*arguments).nests
        cause = "not raised" if not nests or any(nest.left_because for nest in nests) else "not proposed, or misranked"
    else:
        cause = "poor plain code"
    return f"{cause} (as written: {ratio:.2f})"


def numba_vectorizes(kernel):
    compiled = for_numba(kernel.function)  # Code from its cache cannot be inspected.
    run_once(compiled, kernel.arguments(quick=True))
    return "vector.body" in compiled.inspect_llvm(compiled.signatures[0])


def is_parallel(kernel, options):
    return options.threads > 1 and "prange" in kernel.function.__code__.co_names


def measure(kernel, options):
    """Prints the kernel's row. Returns the speed over Numba's, and the first call's time over Numba's if asked for."""
    arguments = kernel.arguments()
    contenders = {
        "ours": looptree.jit(with_plain_range(kernel.function), threads=options.threads, cache=False),
        "numba": for_numba(kernel.function, is_parallel(kernel, options), options.numba_cache),
    }
    for compiled in contenders.values():
        run_once(compiled, arguments)
    times, outputs = race(contenders, arguments, rounds=options.rounds, patience=0.5)
    check(kernel, outputs["ours"], outputs["numba"])
    ratio, first = times["numba"] / times["ours"], None
    row = f"{kernel.name:24}{kernel.group:14}{times['numba'] * 1e3:9.1f}{times['ours'] * 1e3:9.1f}{ratio:7.2f}"
    if options.first_call:
        first = first_call("looptree", options.module, kernel.name) / first_call("numba", options.module, kernel.name)
        row += f"{first:12.2f}"
    if ratio < LOSS:
        row += f"  {cause_of_loss(kernel, contenders, options)}"
    print(row, flush=True)
    return ratio, first


def summarize(kernels, results):
    ratios = {name: ratio for name, (ratio, _) in results.items()}
    for group in dict.fromkeys(kernels[name].group for name in ratios):
        members = [ratio for name, ratio in ratios.items() if kernels[name].group == group]
        print(f"{group}: geomean {statistics.geometric_mean(members):.2f} of {len(members)}")
    losses = sum(ratio < LOSS for ratio in ratios.values())
    print(f"All: geomean {statistics.geometric_mean(ratios.values()):.2f}; {losses} of {len(ratios)} below {LOSS}")
    if firsts := [first for _, first in results.values() if first is not None]:
        print(f"First call over Numba's: median {statistics.median(firsts):.2f}, worst {max(firsts):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="names of kernels or of groups; by default, all")
    parser.add_argument("--module", default=__package__, help="another module with a table named KERNELS")
    parser.add_argument("--threads", type=int, default=1, help="with more than one, Numba runs prange in parallel")
    parser.add_argument("--rounds", type=int, default=4, help="how often each takes its turn")
    parser.add_argument("--first-call", action="store_true", help="also time first calls, in fresh processes")
    parser.add_argument("--numba-cache", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--quick", action="store_true", help="only check the answers against CPython, at small sizes")
    options = parser.parse_args()
    kernels = importlib.import_module(options.module).KERNELS
    names = set(options.kernels or kernels)
    if unknown := names - kernels.keys() - {kernel.group for kernel in kernels.values()}:
        parser.error(f"no kernel is named {', '.join(sorted(unknown))}; choose from {', '.join(kernels)}")
    chosen = [kernel for kernel in kernels.values() if names & {kernel.name, kernel.group}]
    if options.quick:
        for kernel in chosen:
            check_against_cpython(kernel)
        return print(f"{len(chosen)} kernels match CPython")

    import numba

    numba.set_num_threads(options.threads)
    print(f"{'Kernel':38}{'Numba, ms':>9}{'ours, ms':>9}{'ratio':>7}{'  first call' if options.first_call else ''}")
    summarize(kernels, {kernel.name: measure(kernel, options) for kernel in chosen})


if __name__ == "__main__":
    main()
