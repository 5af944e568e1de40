"""1,000 candidates of a 5,000-op loop body, beside cloning it in xDSL: `python -m benchmarks.copies`."""

import time
import tracemalloc

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.parser import Parser

from benchmarks.big_body import big_nest
from looptree.loops import Interchange, LoopNest, Tile, Unroll
from looptree.loops.raising import Hints
from looptree.syntax import to_text
from looptree.target import host

CANDIDATES = 1000
CLONES = 10  # Of xDSL's, since a thousand would take minutes and gigabytes.


def measure(make, count):
    """Seconds and bytes for each of `count` results, all kept alive."""
    start = time.perf_counter()
    kept = [make(number) for number in range(count)]
    seconds = time.perf_counter() - start
    assert len(set(kept)) == count
    tracemalloc.start()
    kept += [make(count + number) for number in range(count)]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return seconds / count, size / count


def main():
    module, loop = big_nest(5000)
    nest = LoopNest([loop], host(), 1, Hints())

    def candidate(number):
        return nest.apply(Interchange("i", "j"), Unroll("j", 2 + number % 7), Tile((("i", 8 + number), ("j", 64))))

    context = Context()
    for name, factory in get_all_dialects().items():
        context.register_dialect(name, factory)
    theirs = Parser(context, to_text(module)).parse_module()
    ours, peer = measure(candidate, CANDIDATES), measure(lambda _: theirs.clone(), CLONES)
    print(f"looptree, interchanged, unrolled and tiled: {ours[0] * 1e6:9.0f} us {ours[1] / 1e3:7.1f} kB each")
    print(f"xDSL, cloned:                               {peer[0] * 1e6:9.0f} us {peer[1] / 1e3:7.1f} kB each")
    print(f"{CANDIDATES} candidates: {ours[0] * CANDIDATES:.3f} s and {ours[1] * CANDIDATES / 1e6:.1f} MB")
    print(f"{peer[0] / ours[0]:,.0f}x as fast, in {peer[1] / ours[1]:,.0f}x less memory")


if __name__ == "__main__":
    main()
