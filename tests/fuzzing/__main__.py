import faulthandler
import sys
import traceback
from collections import Counter

from tests.fuzzing.differential import check, shrink

faulthandler.enable()
first, count = map(int, sys.argv[1:])
tally = Counter()
for seed in range(first, first + count):
    print(seed, end="\r", file=sys.stderr)
    try:
        check(seed, tally)
    except AssertionError:
        tally["failures"] += 1
        print(f"seed {seed} failed; shrunk:\n{shrink(seed)}", flush=True)
    except Exception:
        tally["failures"] += 1
        print(f"seed {seed} failed", traceback.format_exc(limit=-3), flush=True)
print(dict(tally))
sys.exit(bool(tally["failures"]))
