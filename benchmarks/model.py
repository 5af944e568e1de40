"""The cost model against the clock: `python -m benchmarks.model [KERNEL...]`.

Times the search's first, second and third choice, and says how much slower the first is than the best.
"""

import statistics
import sys
from unittest import mock

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.timing import identical, race, run_once, with_plain_range
from looptree.loops import LoopNest

LEADERS = 3
HOPELESS = 3  # A runner-up that the model puts this far behind is not worth the wait.


def compiled_at(rank, function, arguments, search=LoopNest._candidates):
    """The function with each part of its nests at that rank, and those plans."""
    taken = []

    def demoted(*context):
        parts = [
            plans[rank:] if plans[rank:] and plans[rank].cycles < HOPELESS * plans[0].cycles else plans
            for plans in search(*context)
        ]
        taken.extend(plans[0].moves for plans in parts)
        return parts

    compiled = looptree.jit(function, threads=1, cache=False)
    with mock.patch.object(LoopNest, "_candidates", demoted):
        run_once(compiled, arguments)
    return tuple(taken), compiled


def main():
    losses = []
    for name in sys.argv[1:] or KERNELS:
        function, arguments = with_plain_range(KERNELS[name].function), KERNELS[name].arguments()
        # A plan that comes up twice would only time the machine's noise.
        distinct = dict(compiled_at(rank, function, arguments) for rank in range(LEADERS))
        times, outputs = race(dict(enumerate(distinct.values())), arguments, patience=0.8)
        assert all(identical(output, outputs[0]) for output in outputs.values())
        losses.append(times[0] / min(times.values()))
        print(f"{name:20}{losses[-1] - 1:6.0%}", flush=True)
    print(f"geomean {statistics.geometric_mean(losses) - 1:.0%}, worst {max(losses) - 1:.0%}")


if __name__ == "__main__":
    main()
