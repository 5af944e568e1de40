"""A long run of one fuzzer."""

import argparse
import faulthandler
import sys
import traceback
from collections import Counter

from tests.fuzzing.differential import CHECKS, Mismatch, shrink

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", choices=CHECKS)
parser.add_argument("first", type=int, help="the first seed")
parser.add_argument("count", type=int, help="how many seeds")
options = parser.parse_args()

faulthandler.enable()
tally = Counter()
for seed in range(options.first, options.first + options.count):
    print(seed, end="\r", file=sys.stderr)
    try:
        CHECKS[options.language](seed, tally)
    except Exception as failure:
        tally["failures"] += 1
        shown = shrink(seed, CHECKS[options.language]) if isinstance(failure, Mismatch) else traceback.format_exc(-3)
        print(f"seed {seed} failed:", shown, sep="\n", flush=True)
print(f"{dict(tally)}; {tally['fast runs'] / max(1, tally['runs']):.0%} of runs took a fast path")
sys.exit(bool(tally["failures"]))
