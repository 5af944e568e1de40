"""Each named linalg op has the maps, the body and the text that MLIR gives it."""

import numpy as np
import pytest
from mlir_oracle import mlir_opt

from looptree import mlir
from looptree.diagnostics import CompileError
from looptree.dialects.linalg import Named, Structured, named, scalars
from looptree.ir.declare import registry
from looptree.syntax import parse, to_text

NAMED = {name: kind for name, kind in sorted(registry.items()) if issubclass(kind, Named)}


def use(head, ranks, elements, tail="", container="memref"):
    """A function that applies an op to its arguments. A rank of None is a scalar."""
    types = [e if r is None else f"{container}<{'?x' * r}{e}>" for r, e in zip(ranks, elements, strict=True)]
    names = [f"%a{n}" for n in range(len(types))]
    inputs = f"ins({', '.join(names[:-1])} : {', '.join(types[:-1])})"
    text = f"{head} {inputs} outs({names[-1]} : {types[-1]}) {tail}"
    signature = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))
    if container == "memref":
        return f"({signature}) {{\n{text}\nreturn\n}}"
    arrow = "" if tail else f"-> {types[-1]}"
    return f"({signature}) -> {types[-1]} {{\n%r = {text} {arrow}\nreturn %r : {types[-1]}\n}}"


def uses():
    for name, kind in NAMED.items():
        if subscripts := getattr(kind, "subscripts", None):
            ranks = [len(part.split()) for part in subscripts.split("|")[1:]]
            zero_points = ["i32"] * (len(ranks) - 3)
            ranks[2:-1] = [None] * len(zero_points)
            is_integral = zero_points or "unsigned" in name
            yield use(name, ranks, ["i32" if is_integral else "f32"] * len(ranks))
            if issubclass(kind, named.Windowed):
                count = subscripts.count("+")
                lists = [f"dense<{list(range(start, start + count))}> : tensor<{count}xi64>" for start in (2, 5)]
                name += " {{strides = {}, dilations = {}}}".format(*lists)
            yield use(name, ranks, ["i8", "i16", *zero_points, "i32"], container="tensor")
    for function, arity in scalars.ARITIES.items():
        kinds = ["i32"] if "unsigned" in function else ["f32"] if arity == 1 or function == "powf" else ["f64", "i8"]
        for element in kinds:
            elements = ["i1" if arity == 3 else element, *[element] * arity]
            yield use(f"linalg.elementwise kind=#linalg.elementwise_kind<{function}>", [2] * len(elements), elements)
            if (name := f"linalg.{function.removesuffix('_signed')}") in NAMED:
                yield use(name, [1] * len(elements), elements, container="tensor")
    unsigned = "{cast = #linalg.type_fn<cast_unsigned>}"
    for elements in ("i1 i1 i1", "i1 i64 i8", "f16 f64 f32", "i8 f32 i32", "index i8 i32", "i1 i32 f32"):
        yield use("linalg.matmul", [2] * 3, elements.split())
        yield use(f"linalg.matmul {unsigned}", [2] * 3, elements.split())
    yield use("linalg.fill_rng_2d", [None, None, None, 2], ["f64", "f64", "i32", "f32"])
    yield use("linalg.dot", [1, 1, 0], ["complex<f32>"] * 3)
    yield use(f"linalg.copy {unsigned}", [1, 1], ["i8", "f32"])
    yield use("linalg.fill {a.b}", [None, 2], ["f32", "f32"], container="tensor")
    yield use("linalg.add", [None, 2, 2], ["f32"] * 3)
    maps = ", ".join(f"affine_map<(m, n, k) -> ({results})>" for results in ("k, m", "n, k", "m, n"))
    yield use(f"linalg.matmul indexing_maps = [{maps}]", [2] * 3, ["f32"] * 3)
    yield use(f"linalg.contract indexing_maps = [{maps}]", [2] * 3, ["f32"] * 3)
    yield use("linalg.transpose", [3, 3], ["f32"] * 2, "permutation = [1, 2, 0] {a.b}", "tensor")
    yield use("linalg.broadcast", [1, 3], ["f32"] * 2, "dimensions = [0, 2]")
    yield use("linalg.reduce { arith.subf }", [3, 1], ["f32"] * 2, "dimensions = [0, 2]", "tensor")
    yield use("linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} }", [2] * 3, ["f32"] * 3)
    yield use("linalg.map", [1, 1], ["f32"] * 2, "(%x: f32, %o: f32) { linalg.yield %x : f32 }", "tensor")


TEXT = "\n".join(f"func.func @f{n}{text}" for n, text in enumerate(uses()))


def meaning(text):
    return mlir_opt(text, "--mlir-print-op-generic", "--mlir-print-local-scope").splitlines()


@pytest.mark.parametrize("generic", [False, True])
def test_mlir_reads_our_text_as_it_reads_the_input(generic):
    assert meaning(to_text(parse(TEXT), generic)) == meaning(TEXT)


def test_what_mlir_prints_is_read_and_keeps_its_custom_form():
    for flags in ((), ("--mlir-print-op-generic",)):
        ours = to_text(parse(mlir_opt(TEXT, *flags)))
        assert '"linalg.' not in ours and meaning(ours) == meaning(TEXT)


def test_the_maps_and_iterators_are_those_of_mlir():
    def loops(text):
        return [(op.maps, op.iterators) for op in parse(text).walk() if isinstance(op, Structured)]

    assert loops(TEXT) == loops(mlir_opt(TEXT, "--linalg-generalize-named-ops"))


def test_a_body_that_the_name_does_not_imply_is_kept():
    text = to_text(parse("func.func @f" + use("linalg.add", [1] * 3, ["i32"] * 3)), generic=True)
    assert "arith.subi" in to_text(parse(text.replace("arith.addi", "arith.subi")))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (use("linalg.exp", [1, 1], ["i32"] * 2), "cannot compute `exp` of i32"),
        (use("linalg.add", [1, 1], ["i32"] * 2), "needs 2 inputs and one output"),
        (use("linalg.matmul", [2, 1, 2], ["i32"] * 3), "operand #1 has 1 dimensions"),
        (use("linalg.contract", [2, 2, 2], ["i32"] * 3), "one indexing map for each"),
        (use("linalg.transpose", [2, 2], ["i32"] * 2, "permutation = [1, 1]"), "needs a permutation"),
    ],
)
def test_mistakes_are_located(text, complaint):
    with pytest.raises(CompileError, match=f":2:1: error: .*{complaint}"):
        parse("func.func @f" + text)


def test_a_layer_of_named_ops_runs():
    layer = mlir.compile("""
    !rows = tensor<?x3xf64>
    func.func @f(%x: tensor<?x5xf64>, %w: tensor<3x5xf64>, %bias: tensor<3xf64>, %out: !rows) -> tensor<3xf64> {
      %zero = arith.constant 0.0 : f64
      %room = tensor.empty() : tensor<5x3xf64>
      %wt = linalg.transpose ins(%w : tensor<3x5xf64>) outs(%room : tensor<5x3xf64>) permutation = [1, 0]
      %start = linalg.broadcast ins(%bias : tensor<3xf64>) outs(%out : !rows) dimensions = [0]
      %y = linalg.matmul ins(%x, %wt : tensor<?x5xf64>, tensor<5x3xf64>) outs(%start : !rows) -> !rows
      %zeros = linalg.fill ins(%zero : f64) outs(%out : !rows) -> !rows
      %relu = linalg.max ins(%y, %zeros : !rows, !rows) outs(%y : !rows) -> !rows
      %sums = linalg.reduce { arith.addf } ins(%relu : !rows) outs(%bias : tensor<3xf64>) dimensions = [0]
      return %sums : tensor<3xf64>
    }""")
    x, w, bias = np.arange(35.0).reshape(7, 5) - 20, np.arange(15.0).reshape(3, 5) - 6, np.array([1.0, -2, 3])
    assert layer(x, w, bias, np.ones((7, 3))).tolist() == (np.maximum(x @ w.T + bias, 0).sum(0) + bias).tolist()
