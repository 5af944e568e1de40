"""A long run of one fuzzer."""

import argparse
import faulthandler
import multiprocessing
import signal
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from tests.fuzzing.differential import CHECKS, Mismatch, shrink

_MOST_SECONDS = 120  # Of processor time for one seed. The signal then ends the worker.


def _tried(language, seed):
    """In a worker, so that a crash loses one seed."""
    faulthandler.enable()
    signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
    tally, start = Counter(), time.process_time()
    try:
        CHECKS[language](seed, tally)
    except Exception as failure:
        tally["failures"] += 1
        shown = shrink(seed, CHECKS[language]) if isinstance(failure, Mismatch) else traceback.format_exc(-3)
        print(f"{language} seed {seed} failed:", shown, sep="\n", flush=True)
    once = {name: 1 for name in tally if name.startswith(("took ", "was "))}
    return Counter({**tally, **once, "seconds": time.process_time() - start})


def _run(language, seeds):
    tally, workers = Counter(), None
    for seed in seeds:
        print(seed, end="\r", file=sys.stderr)
        workers = workers or ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
        try:
            tally += workers.submit(_tried, language, seed).result()
        except BrokenProcessPool:
            print(f"{language} seed {seed} failed: it crashed, or did not end", flush=True)
            tally["failures"] += 1
            workers = None
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=CHECKS)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="how many seeds")
    options = parser.parse_args()
    tally = _run(options.language, range(options.first, options.first + options.count))
    print(
        f"{options.language}: {tally['programs']} programs and {tally['failures']} failures in {tally['seconds']:.0f} s"
    )
    print(f"{tally['fast runs']} of {tally['runs']} runs took a fast path, and {tally['raising runs']} raised")
    for verb in ("took ", "was "):
        shares = [
            f"{name[len(verb) :]} {n / options.count:.1%}" for name, n in tally.most_common() if name.startswith(verb)
        ]
        print(f"The share of seeds whose program {verb}each: {', '.join(shares)}\n" * bool(shares), end="")
    sys.exit(bool(tally["failures"]))
