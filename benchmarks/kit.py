"""Op order, dominance, memory and fusion in the IR kit, beside xDSL.

Run with `python -m benchmarks.kit`.
"""

import gc
import random
import time

from xdsl.irdl.dominance import DominanceInfo
from xdsl.rewriter import InsertPoint
from xdsl.rewriter import Rewriter as XdslRewriter

from benchmarks.text import bytes_per_op, xdsl_parse
from looptree.ir import Region, Rewriter, dominates
from looptree.passes.fuse_elementwise import fuse_elementwise
from looptree.syntax import parse


def timed(action):
    gc.collect()
    start = time.perf_counter()
    result = action()
    return time.perf_counter() - start, result


def straight_line(ops):
    rng, kinds = random.Random(0), ("addi", "muli", "subi", "xori")
    lines = [
        f"%{n} = arith.{rng.choice(kinds)} %{n - 1}, %{rng.randrange(max(0, n - 8), n)} : i32" for n in range(1, ops)
    ]
    return "\n".join(["func.func @f(%0: i32) -> i32 {", *lines, f"return %{ops - 1} : i32", "}"])


def diamonds(blocks):
    """A row of if-else shapes, of which every fourth is also a loop."""
    lines = ["func.func @f(%c: i1) {", "cf.br ^b0"]
    for n in range(0, blocks, 3):
        leave = f"cf.cond_br %c, ^b{n + 3}, ^b{n}" if n % 12 == 0 else f"cf.br ^b{n + 3}"
        lines.append(f"^b{n}: cf.cond_br %c, ^b{n + 1}, ^b{n + 2}\n^b{n + 1}: cf.br ^b{n + 3}\n^b{n + 2}: {leave}")
    return "\n".join([*lines, f"^b{n + 3}: return", "}"])


def generic_chain(length):
    lines = ["#id = affine_map<(i) -> (i)>", "func.func @f(%t0: tensor<8xf32>) -> tensor<8xf32> {"]
    lines.append("%empty = tensor.empty() : tensor<8xf32>")
    for n in range(length):
        lines.append(
            f'%t{n + 1} = linalg.generic {{indexing_maps = [#id, #id], iterator_types = ["parallel"]}}'
            f" ins(%t{n} : tensor<8xf32>) outs(%empty : tensor<8xf32>) {{ ^bb0(%x: f32, %o: f32):"
            " %y = arith.mulf %x, %x : f32 linalg.yield %y : f32 } -> tensor<8xf32>"
        )
    return "\n".join([*lines, f"return %t{length} : tensor<8xf32>", "}"])


def insert_then_ask(ops, insert, ask, pairs):
    """Seconds for one insert in mid-block and one query. Always the same spot, which is hardest for labels."""
    anchor = ops[len(ops) // 2]

    def batch(copies):
        return all(ask(insert(copy, anchor), ops[-1]) for copy in copies)

    runs = [timed(lambda copies=[anchor.clone() for _ in range(pairs)]: batch(copies)) for _ in range(3)]  # noqa: B008
    assert all(correct for _, correct in runs)
    return sum(seconds for seconds, _ in runs) / (3 * pairs)


def report_order():
    def xdsl_insert(op, anchor):
        XdslRewriter.insert_op(op, InsertPoint.after(anchor))
        return op

    rewriter, ours = Rewriter(), {}
    print("Insert mid-block, then ask is-before")
    for size in (1_000, 10_000, 100_000):
        text = straight_line(size)
        ops = list(parse(text).walk())[2:]
        ours[size] = insert_then_ask(
            ops, lambda op, at: rewriter.insert(op, after=at), lambda a, b: a.is_before(b), 300
        )
        line = f"  {size:7,} ops: {ours[size] * 1e6:6.1f} us"
        if size <= 10_000:
            theirs = insert_then_ask(
                list(xdsl_parse(text).walk())[2:], xdsl_insert, lambda a, b: a.is_before_in_block(b), 100
            )
            line += f"; xDSL {theirs * 1e6:7.1f} us, {theirs / ours[size]:.0f}x"
        print(line)
    print(f"  100,000 ops over 1,000: {ours[100_000] / ours[1_000]:.2f}x")


def build_time(region):
    """Moving the blocks to another region and back leaves this one without a tree."""
    rewriter, times = Rewriter(), []
    for _ in range(3):
        rewriter.move_blocks(rewriter.move_blocks(region, Region()), region)
        seconds, answer = timed(lambda: dominates(region.blocks[1], region.blocks[-1]))
        assert answer
        times.append(seconds)
    return min(times)


def edit_time(region, edits=200):
    """Each edit sends an arm past its join or back, which moves all later blocks in the tree."""
    rewriter, rng, blocks = Rewriter(), random.Random(0), region.blocks

    def edit_and_ask():
        for _ in range(edits // 2):
            arm = 2 + 3 * rng.randrange(len(blocks) // 3 - 2)
            join = blocks[arm + 2]
            for target in (blocks[arm + 5], join):
                rewriter.set_successors(blocks[arm].terminator, [target])
                assert dominates(join, blocks[-1]) == (target is join)

    return timed(edit_and_ask)[0] / edits


def report_dominance():
    print("Dominance: build; edit one edge, then ask")
    builds = {}
    for size in (1_000, 10_000):
        region = parse(diamonds(size)).body.first.body
        builds[size], edit = build_time(region), edit_time(region)
        times = f"build {builds[size] * 1e3:6.1f} ms, edit {edit * 1e3:.3f} ms"
        print(f"  {size:7,} blocks: {times}, {builds[size] / edit:.0f}x cheaper than a rebuild")
    body = xdsl_parse(diamonds(1_000)).body.block.first_op.body
    seconds, info = timed(lambda: DominanceInfo(body))
    assert info.dominates(body.blocks[1], body.blocks[-1])
    print(f"  xDSL builds 1,000 blocks in {seconds * 1e3:.0f} ms, {seconds / builds[1_000]:.0f}x")
    print(f"  build at 10,000 blocks over 1,000: {builds[10_000] / builds[1_000]:.1f}x")


def report_memory():
    ours, theirs = (bytes_per_op(read, straight_line(10_000)) for read in (parse, xdsl_parse))
    print(f"Memory per parsed op: {ours:.0f} B; xDSL {theirs:.0f} B; {ours / theirs:.0%}")


def report_fusion():
    seconds = {}
    for length in (1_000, 10_000):
        module = parse(generic_chain(length))
        seconds[length], _ = timed(lambda module=module: fuse_elementwise(module))
        assert sum(op.name == "linalg.generic" for op in module.walk()) == 1
    times = ", ".join(f"{length:,} ops {spent * 1e3:.0f} ms" for length, spent in seconds.items())
    print(f"fuse-elementwise on a chain: {times}; {seconds[10_000] / seconds[1_000]:.1f}x")


if __name__ == "__main__":
    report_order()
    report_dominance()
    report_memory()
    report_fusion()
