import random

import numpy as np
import pytest
from mlir_oracle import printed_by_mlir, printed_by_us

from looptree import mlir, pipeline
from looptree.ir import Op, verify
from looptree.ir.dominance import dominance_work
from looptree.passes.fuse_elementwise import fuse_elementwise
from looptree.syntax import parse, to_text

T = "tensor<3x3xi64>"
SUM = "%r = arith.addi %x0, %x0 : i64"


def generic(name, inputs, body=SUM, out="%e", maps=None, kinds='"parallel", "parallel"'):
    maps = ", ".join(f"affine_map<(i, j) -> ({m})>" for m in maps or ["i, j"] * (len(inputs) + 1))
    ins = f"ins({', '.join(inputs)} : {', '.join([T] * len(inputs))})" if inputs else ""
    arguments = "".join(f"%x{n}: i64, " for n in range(len(inputs)))
    return (
        f"{name} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} {ins} outs({out} : {T})"
        f" {{ ^bb0({arguments}%o: i64): {body} linalg.yield %r : i64 }} -> {T}\n"
    )


def show(name):
    return f"func.call @show({name}) : ({T}) -> ()\n"


def program(*body):
    return f"""
    func.func private @printI64(i64)
    func.func private @printNewline()
    func.func private @show(%t: {T}) {{
      affine.for %i = 0 to 3 {{ affine.for %j = 0 to 3 {{
        %v = tensor.extract %t[%i, %j] : {T}
        func.call @printI64(%v) : (i64) -> ()
        func.call @printNewline() : () -> ()
      }} }}
      return
    }}
    func.func @main() {{
      %a = arith.constant dense<[[1, 2, 3], [5, 7, 11], [13, 17, 19]]> : {T}
      %e = tensor.empty() : {T}
      %yes = arith.constant true
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      {"".join(body)}
      return
    }}"""


def generics(module):
    return [op for op in module.walk() if op.name == "linalg.generic"]


def fused(text):
    """How many generics remain. The program must print what it did."""
    module = parse(text)
    fuse_elementwise(module)
    verify(module)
    assert printed_by_us(module, optimize=False) == printed_by_mlir(text)
    return len(generics(module))


PRODUCER = generic("%p", ["%a"])
PRODUCT = "%r = arith.muli %x0, %x1 : i64"
CASES = {
    "chain": (1, PRODUCER, generic("%q", ["%p"]), generic("%s", ["%q"]), show("%s")),
    "updated in place": (1, PRODUCER, generic("%s", ["%p"], out="%p"), show("%s")),
    "diamond": (1, PRODUCER, generic("%q", ["%p"]), generic("%s", ["%q", "%p"], PRODUCT), show("%s")),
    "transposed": (1, generic("%p", ["%a"], maps=["i, j", "j, i"]), generic("%s", ["%p", "%a"], PRODUCT), show("%s")),
    "later user": (1, PRODUCER, generic("%s", ["%p"]), show("%p"), show("%s")),
    "earlier user": (
        1,
        PRODUCER,
        show("%p"),
        f"%f = tensor.empty() : {T}\n",
        generic("%s", ["%p"], out="%f"),
        show("%s"),
    ),
    "user in a later block": (1, PRODUCER, generic("%s", ["%p"]), "cf.br ^next\n^next:\n", show("%p"), show("%s")),
    "consumer in a branch": (1, PRODUCER, "scf.if %yes {\n", generic("%s", ["%p"]), show("%s"), "}\n"),
    "user outside the branch": (2, PRODUCER, "scf.if %yes {\n", generic("%s", ["%p"]), show("%s"), "}\n", show("%p")),
    "consumer in a loop": (
        2,
        PRODUCER,
        "scf.for %n = %c0 to %c2 step %c2 {\n",
        generic("%s", ["%p"]),
        show("%s"),
        "}\n",
    ),
    "read in two orders": (
        2,
        PRODUCER,
        generic("%s", ["%p", "%p"], PRODUCT, maps=["i, j", "j, i", "i, j"]),
        show("%s"),
    ),
    "one row kept": (2, PRODUCER, generic("%s", ["%p"], maps=["1, j", "i, j"]), show("%p"), show("%s")),
    "the consumer needs the user": (
        2,
        PRODUCER,
        f"%k = tensor.extract %p[%c0, %c0] : {T}\n",
        generic("%s", ["%p"], "%r = arith.addi %x0, %k : i64"),
        show("%s"),
    ),
    "the producer is a reduction": (
        2,
        generic("%p", ["%a"], "%r = arith.addi %x0, %o : i64", "%a", ["i, j", "i, 0"], '"parallel", "reduction"'),
        generic("%s", ["%p"]),
        show("%s"),
    ),
    "only the producer gives a size": (
        1,
        generic("%p", [], "%i = linalg.index 1 : index %r = arith.index_cast %i : index to i64"),
        generic("%s", ["%p"], "%r = arith.addi %x0, %o : i64", "%a", ["i, j", "i, 0"], '"parallel", "reduction"'),
        show("%s"),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_fuses_exactly_where_it_may(case):
    remaining, *body = CASES[case]
    assert fused(program(*body)) == remaining


def random_graph(seed):
    rng, values, lines = random.Random(seed), ["%a"], []
    for n in range(8):
        inputs = [rng.choice(values[-3:]) for _ in range(2)]
        maps = rng.choices(["i, j", "j, i", "1, j", "i, i"], [12, 3, 1, 1], k=2) + rng.choices(["i, j", "j, i"])
        out = rng.choice(["%e", "%e", rng.choice(values)])
        body = f"%i = linalg.index {n % 2} : index %k = arith.index_cast %i : index to i64"
        body += " %m = arith.muli %x0, %x1 : i64 %n = arith.addi %m, %k : i64"
        body += f" %r = arith.subi %n, {'%x0' if out == '%e' else rng.choice(['%x1', '%o'])} : i64"
        values.append(f"%t{n}")
        lines += [generic(values[-1], inputs, body, out, maps), show(rng.choice(values)) * (rng.random() < 0.3)]
    return program(*lines, show(values[-1]))


@pytest.mark.parametrize("seed", range(12))
def test_random_graphs_keep_their_results(seed):
    assert fused(random_graph(seed)) < 8


def test_bodies_move_and_mlir_reads_the_result():
    text = program(*CASES["earlier user"][1:])
    module = parse(text)
    arithmetic = [op for op in module.walk() if op.name == "arith.addi"]
    fuse_elementwise(module)
    assert generics(module)[0].body.ops[:-1] == arithmetic
    assert printed_by_mlir(to_text(module)) == printed_by_mlir(text)


def test_work_is_linear_even_if_every_link_is_also_used(monkeypatch):
    operands_set = []
    use = Op._use
    monkeypatch.setattr(Op, "_use", lambda op, operands: operands_set.append(len(operands)) or use(op, operands))

    def work(length):
        names = ["%a", *(f"%t{n}" for n in range(length))]
        chain = [generic(names[n + 1], [names[n]]) for n in range(length)]
        module = parse(program(*chain, "cf.br ^next\n^next:\n", *map(show, names)))
        operands_set.clear()
        builds = dominance_work().builds
        fuse_elementwise(module)
        assert len(generics(module)) == 1 and dominance_work().builds - builds <= 1
        return sum(operands_set) + len(operands_set)

    assert work(400) < 4.2 * work(100)


def test_named_ops_fuse_and_the_standard_pipeline_repeats_no_arithmetic():
    T = "tensor<4x4xf64>"
    text = f"""func.func @f(%x: {T}, %y: {T}) -> {T} {{
      %t = linalg.transpose ins(%y : {T}) outs(%y : {T}) permutation = [1, 0]
      %square = linalg.square ins(%x : {T}) outs(%x : {T}) -> {T}
      %sum = linalg.add ins(%square, %y : {T}, {T}) outs(%x : {T}) -> {T}
      %product = linalg.matmul ins(%sum, %t : {T}, {T}) outs(%x : {T}) -> {T}
      return %product : {T}
    }}"""
    x, y = np.arange(32.0).reshape(2, 4, 4)
    for passes, count in (("fuse-elementwise", 1), (str(pipeline.standard().only("canonical")), 2)):
        function = mlir.compile(text, pipeline=passes)
        assert function.ir("fuse-elementwise").count("outs(") == count
        assert np.array_equal(function(x, y), x + (x * x + y) @ y.T)
