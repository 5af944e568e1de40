"""`looptree opt -p canonicalize,cse` beside `xdsl-opt`, end to end, and its growth with the input."""

import argparse
import compileall
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import looptree

_OPS_PER_FUNCTION = 2000


def function(name, count, rng):
    """Arithmetic, comparisons and memory accesses, with constants, identities and repeats among them."""
    lines, values, earlier = [], ["%a", "%b"], []

    def emit(text):
        lines.append(f"  %v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    slots = [emit(f"arith.constant {slot} : index") for slot in range(8)]
    while len(lines) < count - 2:
        x, y, kind = values[-1], rng.choice(values[-8:]), rng.random()
        op = rng.choice(("addi", "addi", "subi", "muli", "xori"))
        if kind < 0.25:
            value = emit(f"arith.{op} {x}, {emit(f'arith.constant {rng.choice((0, 1, 1, 2, 3, 5))} : i32')} : i32")
        elif kind < 0.35 and earlier:
            value = emit(f"arith.addi {x}, {emit(rng.choice(earlier[-20:]))} : i32")
        elif kind < 0.42:
            value = emit(f"arith.select {emit(f'arith.cmpi slt, {x}, %a : i32')}, {y}, {x} : i32")
        elif kind < 0.52:
            value = emit(f"arith.addi {x}, {emit(f'memref.load %in[{rng.choice(slots)}] : memref<8xi32>')} : i32")
        elif kind < 0.57:
            lines.append(f"  memref.store {x}, %out[{rng.choice(slots)}] : memref<8xi32>")
            continue
        else:
            earlier.append(f"arith.{op} {x}, {rng.choice((y, '%b')) if y != x else '%a'} : i32")
            value = emit(earlier[-1])
        values.append(value)
    head = f"func.func @{name}(%a: i32, %b: i32, %in: memref<8xi32>, %out: memref<8xi32>) -> i32 {{"
    return "\n".join([head, *lines, f"  func.return {values[-1]} : i32", "}\n"])


def program(count):
    rng = random.Random(0)
    return "".join(function(f"f{n}", _OPS_PER_FUNCTION, rng) for n in range(max(1, count // _OPS_PER_FUNCTION)))


def timed(command, path, rounds):
    best = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        output = subprocess.run([*command, path], check=True, capture_output=True, text=True).stdout
        best = min(best, time.perf_counter() - start)
    return best, output


def ops_in(text):
    return len(re.findall(r"\b(?:arith\.|memref\.(?:load|store)|func\.func|return)", text))


def results(text):
    """What the first function returns and stores for some inputs, by a small interpreter of its own."""
    a, b = np.random.default_rng(0).integers(-1000, 1000, (2, 16), dtype=np.int32)
    head, _, body = text[text.index("func.func") :].partition("\n")
    memory = [[a * slot + b for slot in range(8)], [a * 0] * 8]
    known = dict(zip(re.findall(r"%\w+", head), (a, b, *memory), strict=True))
    binary = {"addi": np.add, "subi": np.subtract, "muli": np.multiply, "xori": np.bitwise_xor}
    tests = {"slt": np.less, "sgt": np.greater}
    for line in body.splitlines():
        name, _, rest = line.strip().rpartition(" = ")
        op, word = re.split(r"[ ,]", rest.removeprefix("arith.").removeprefix("memref."))[:2]
        operands = [known[operand] for operand in re.findall(r"%[\w.$-]+", rest)]
        if op.endswith("return"):
            return np.array([operands[0] + a * 0, *(cell + a * 0 for cell in memory[1])])
        if op == "constant":
            known[name] = np.int32({"true": 1, "false": 0}.get(word, word))
        elif op == "store":
            operands[1][operands[2]] = operands[0]
        elif op == "load":
            known[name] = operands[0][operands[1]]
        else:
            known[name] = {**binary, "cmpi": tests.get(word), "select": np.where}[op](*operands)
    raise ValueError("the function does not return")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=20_000)
    count = parser.parse_args().ops
    xdsl = shutil.which("xdsl-opt", path=str(Path(sys.executable).parent)) or shutil.which("xdsl-opt")
    if xdsl is None:
        sys.exit("xdsl-opt is not installed: run `pip install 'looptree[bench]'`")
    compileall.compile_dir(Path(looptree.__file__).parent, quiet=1)
    ours = [sys.executable, "-c", "from looptree.cli import main; main()", "opt", "-p", "canonicalize,cse"]
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.mlir"), Path(folder, "large.mlir")
        small.write_text(text := program(count))
        large.write_text(program(10 * count))
        mine, my_output = timed(ours, small, 3)
        theirs, their_output = timed([xdsl, "-p", "canonicalize,cse"], small, 2)
        grown, _ = timed(ours, large, 1)
    with np.errstate(over="ignore"):
        if not np.array_equal(results(text), results(my_output)):
            sys.exit("the optimized program computes something else")
    print(f"{ops_in(text):,} ops")
    print(f"  looptree opt {mine:6.2f} s, leaves {ops_in(my_output):,} ops")
    print(f"  xdsl-opt     {theirs:6.2f} s, leaves {ops_in(their_output):,} ops")
    print(f"  looptree is {theirs / mine:.1f}x as fast")
    print(f"ten times the ops: {grown:.2f} s, which is {grown / mine:.1f}x the time")


if __name__ == "__main__":
    main()
