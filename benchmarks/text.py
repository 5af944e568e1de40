"""Parsing, printing, start-up and memory beside xDSL, and how parsing scales.

    python -m benchmarks.text

Our time for parsing includes verification, and xDSL's does not. Times are the processor's, the best of three.
"""

import gc
import io
import random
import resource
import subprocess
import sys
import time
import tracemalloc

from xdsl.context import Context
from xdsl.dialects import affine, arith, builtin, cf, func, math, memref, scf
from xdsl.parser import Parser
from xdsl.printer import Printer

from looptree.syntax import parse, to_text

SMALL = "func.func @f(%a: i32) -> i32 {\n  %b = arith.addi %a, %a : i32\n  return %b : i32\n}\n"
START_UP = {
    "looptree": f"from looptree.syntax import parse, to_text; to_text(parse({SMALL!r}))",
    "xDSL": "from xdsl.context import Context; from xdsl.parser import Parser; "
    "from xdsl.dialects import arith, builtin, func; c = Context(); "
    "[c.load_dialect(d) for d in (builtin.Builtin, arith.Arith, func.Func)]; "
    f"str(Parser(c, {SMALL!r}).parse_module())",
}


def straight_line(count):
    """One function of integer arithmetic, in which every tenth op is a constant never seen before."""
    rng = random.Random(0)
    lines = ["func.func @chain(%a: i32) -> i32 {", "  %0 = arith.addi %a, %a : i32"]
    for n in range(1, count):
        operands = f"%{n - 1}, %{rng.randrange(max(0, n - 20), n)}"
        op = f"constant {n}" if n % 10 == 0 else f"{rng.choice(['addi', 'muli', 'subi', 'xori'])} {operands}"
        lines.append(f"  %{n} = arith.{op} : i32")
    return "\n".join([*lines, f"  return %{count - 1} : i32", "}\n"])


def loop_nests(count):
    """Many small functions, each with a nest of two loops over buffers of one of eight sizes."""
    functions = []
    for n in range(count // 16):
        buffer = f"memref<?x{8 << n % 8}xf64>"
        functions.append(f"""func.func @f{n}(%A: {buffer}, %B: {buffer}, %n: index, %s: f64) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {{
    scf.for %j = %c0 to %n step %c1 {{
      %0 = memref.load %A[%i, %j] : {buffer}
      %1 = memref.load %B[%j, %i] : {buffer}
      %2 = arith.mulf %0, %s : f64
      %3 = arith.addf %2, %1 : f64
      %4 = arith.cmpf olt, %3, %s : f64
      %5 = arith.select %4, %3, %s : f64
      memref.store %5, %B[%i, %j] : {buffer}
    }}
  }}
  return
}}
""")
    return "".join(functions)


def xdsl_parse(text):
    context = Context()
    for dialect in (builtin.Builtin, func.Func, arith.Arith, cf.Cf, math.Math, scf.Scf, memref.MemRef, affine.Affine):
        context.load_dialect(dialect)
    return Parser(context, text).parse_module()


def xdsl_print(module):
    stream = io.StringIO()
    Printer(stream).print_op(module)
    return stream.getvalue()


def best(function, argument, repeats=3):
    times = []
    for _ in range(repeats):
        result = None
        gc.collect()
        start = time.process_time()
        result = function(argument)
        times.append(time.process_time() - start)
    return min(times), result


def start_up(code):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(3):
        before = spent()
        subprocess.run([sys.executable, "-c", code], check=True)
        times.append(spent() - before)
    return min(times)


def bytes_per_op(read, text):
    """The memory that a parsed module holds, not counting what the first use of a reader loads."""
    read(SMALL)
    gc.collect()
    tracemalloc.start()
    module = read(text)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / count_ops(module)


def count_ops(module):
    return sum(1 for _ in module.walk())


def main():
    inputs = {
        "straight line": straight_line(4000),
        "loop nests": loop_nests(4000),
        "loop nests, generic": to_text(parse(loop_nests(4000)), generic=True),
    }
    print(f"{'ops per second':28}{'looptree':>10}{'xDSL':>10}{'ratio':>8}")
    for name, text in inputs.items():
        (ours, module), (theirs, xdsl_module) = best(parse, text), best(xdsl_parse, text)
        count = count_ops(module)
        assert count == count_ops(xdsl_module)
        rows = [("parse", ours, theirs)]
        if "generic" not in name:
            (ours, printed), (theirs, _) = best(to_text, module), best(xdsl_print, xdsl_module)
            assert xdsl_parse(printed).is_structurally_equivalent(xdsl_module)
            rows.append(("print", ours, theirs))
        for verb, ours, theirs in rows:
            print(f"{verb + ' ' + name:28}{count / ours:10,.0f}{count / theirs:10,.0f}{theirs / ours:7.1f}x")
    ours, theirs = map(start_up, START_UP.values())
    print(f"{'start-up, seconds':28}{ours:10.3f}{theirs:10.3f}{theirs / ours:7.1f}x")
    ours, theirs = (bytes_per_op(read, straight_line(2000)) for read in (parse, xdsl_parse))
    print(f"{'bytes per op':28}{ours:10.0f}{theirs:10.0f}{ours / theirs:8.0%}")
    small, large = (best(lambda text: to_text(parse(text)), straight_line(n), 1)[0] / n for n in (20_000, 200_000))
    print(f"parse and print, time per op at 200,000 ops over that at 20,000: {large / small:.2f}")


if __name__ == "__main__":
    main()
