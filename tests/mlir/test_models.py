"""What exported models hold: globals, weights, the index dialect, packing, and narrow or wide numbers."""

import numpy as np
import pytest
from mlir_oracle import mlir_opt, printed_by_mlir, printed_by_us

from looptree import mlir, pipeline
from looptree.backend.cuda import kernels
from looptree.diagnostics import CompileError
from looptree.mlir import function as compiling
from looptree.syntax import parse, to_text


def assert_round_trips(text):
    for generic in (False, True):
        theirs = mlir_opt(text, *["--mlir-print-op-generic"] * generic)
        assert mlir_opt(to_text(parse(theirs), generic)) == mlir_opt(theirs)


def test_globals_keep_their_values_between_calls():
    text = """
    ml_program.global private mutable @seed(dense<[1, 2]> : tensor<2xi64>) : tensor<2xi64>
    ml_program.global private mutable @count(0 : i32) : i32
    ml_program.global private @step(dense<10> : tensor<2xi64>) : tensor<2xi64>
    func.func @next() -> (tensor<2xi64>, i32) {
      %old = ml_program.global_load @seed : tensor<2xi64>
      %step = ml_program.global_load_const @step : tensor<2xi64>
      %new = arith.addi %old, %step : tensor<2xi64>
      ml_program.global_store @seed = %new : tensor<2xi64>
      %n = ml_program.global_load @count : i32
      %one = arith.constant 1 : i32
      %more = arith.addi %n, %one : i32
      ml_program.global_store @count = %more : i32
      return %old, %n : tensor<2xi64>, i32
    }"""
    step = mlir.compile(text)
    assert [(seed.tolist(), n) for seed, n in (step(), step())] == [([1, 2], 0), ([11, 12], 1)]
    assert_round_trips(text)
    with pytest.raises(CompileError, match="`@step`, which is immutable"):
        parse(text.replace("store @seed", "store @step"))


def weights(value, shape, blobs=""):
    return f"""func.func @f(%i: index) -> f32 {{
      %w = arith.constant {value} : tensor<{shape}xf32>
      %x = tensor.extract %w[%i] : tensor<{shape}xf32>
      return %x : f32
    }}
    {{-# dialect_resources: {{ builtin: {{ {blobs} }} }} #-}}"""


RAMP = np.arange(5000, dtype=np.float32).tobytes().hex().upper()


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (weights("dense_resource<w.1>", 5000, f'v: "0x0400000000000000", w.1: "0x04000000{RAMP}"'), 4999),
        (weights(f'dense<"0x{RAMP}">', 5000), 4999),
        (weights("dense<1.5>", 2**22), 1.5),
    ],
    ids=["resource", "hexadecimal", "splat"],
)
def test_constants_are_data_that_llvm_never_sees(text, last, monkeypatch):
    def program_code(ir, *options):
        assert len(ir) < 3000
        return kernels.program_code(ir, *options)

    monkeypatch.setattr(compiling, "program_code", program_code)
    assert mlir.compile(text, optimize=False)(4999) == last
    assert_round_trips(text)


def test_weights_survive_lowering_and_printing():
    text = weights("dense_resource<w>", 5000, f'w: "0x04000000{RAMP}"')
    for stage in ("nest", "lower"):
        assert mlir_opt(printed := mlir.compile(text).ir(stage)) and printed.count(RAMP) == 1
    assert "[20000 x i8] c" in mlir.compile(text).ir("llvm")


@pytest.mark.parametrize(
    ("blobs", "message"),
    [("", "no data for the resource `w`"), ('w: "0x0400000000"', "1 bytes"), ('w: "0xZ"', "a blob")],
)
def test_missing_weights_are_explained(blobs, message):
    with pytest.raises(CompileError, match=message):
        mlir.compile(weights("dense_resource<w>", 2, blobs))(0)


def test_the_index_dialect():
    names = "add sub mul and or xor shl shrs shru maxs maxu mins minu divs divu rems remu ceildivs ceildivu floordivs"
    lines = [f"%{name} = index.{name} %a, %b vector.print %{name} : index" for name in names.split()]
    lines += [f"%{name} = index.cmp {name}(%a, %b) vector.print %{name} : i1" for name in ("eq", "slt", "ult")]
    text = f"""func.func @main() {{
      %a = index.constant -7
      %b = index.constant 2
      {chr(10).join(lines)}
      %narrow = index.casts %a : index to i8
      %wide = index.castu %narrow : i8 to index
      %bits = index.sizeof
      %true = index.bool.constant true
      %chosen = arith.select %true, %wide, %bits : index
      vector.print %chosen : index
      vector.print %bits : index
      return
    }}"""
    assert printed_by_us(text) == printed_by_mlir(text)
    assert_round_trips(text)


@pytest.mark.parametrize("sizes", [("5x6", "2x3x3x2"), ("?x?", "?x?x3x2")])
def test_pack_and_unpack(sizes):
    plain, packed = (f"tensor<{size}xf32>" for size in sizes)
    tiles = "outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]"
    text = f"""func.func @f(%x: {plain}, %room: {packed}, %fill: f32) -> ({packed}, {plain}) {{
      %p = linalg.pack %x padding_value(%fill : f32) {tiles} into %room : {plain} -> {packed}
      %u = linalg.unpack %p {tiles} into %x : {packed} -> {plain}
      return %p, %u : {packed}, {plain}
    }}"""
    x = np.arange(30, dtype=np.float32).reshape(5, 6)
    tiled, restored = mlir.compile(text)(x, np.zeros((2, 3, 3, 2), np.float32), -1)
    padded = np.pad(x, ((0, 1), (0, 0)), constant_values=-1)
    assert np.array_equal(tiled, padded.reshape(3, 2, 2, 3).transpose(2, 0, 3, 1)) and np.array_equal(restored, x)
    assert_round_trips(text)
    assert to_text(parse(text.replace("linalg.", "tensor."))) == to_text(parse(text))
    with pytest.raises(CompileError, match="tiles that do not make"):
        parse(text.replace("[3, 2]", "[2, 3]"))


def test_softmax():
    T, M = "tensor<?x9xf64>", "memref<?x9xf64>"
    text = f"""func.func @f(%x: {T}, %m: {M}) -> {T} {{
      %s = linalg.softmax dimension(0) ins(%x : {T}) outs(%x : {T}) -> {T}
      linalg.softmax dimension(1) ins(%m : {M}) outs(%m : {M})
      return %s : {T}
    }}"""
    x = np.random.default_rng(0).normal(size=(4, 9)) + 1000
    rows, powers = x.copy(), np.exp(x - 1000)
    np.testing.assert_allclose(mlir.compile(text)(x, rows), powers / powers.sum(0), rtol=1e-12)
    np.testing.assert_allclose(rows, powers / powers.sum(1, keepdims=True), rtol=1e-12)
    assert_round_trips(text)


def test_an_expansion_may_leave_its_static_shape_out():
    text = (
        "%t = tensor.empty() : tensor<6xf32> %u = tensor.expand_shape %t [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>"
    )
    assert "output_shape [2, 3]" in to_text(parse(text))


def test_the_rarer_vector_ops():
    scans = [
        f"""%s{n}:2 = vector.scan <{kind}>, %grid, %{start} {{inclusive = {inclusive}, reduction_dim = {axis}}}
          : vector<2x4xi32>, vector<{4 - 2 * axis}xi32>
        vector.print %s{n}#0 : vector<2x4xi32>
        vector.print %s{n}#1 : vector<{4 - 2 * axis}xi32>"""
        for n, (kind, start, inclusive, axis) in enumerate([("add", "two", "true", 1), ("mul", "four", "false", 0)])
    ]
    text = f"""func.func @main() {{
      %zero = arith.constant 0 : index
      %grid = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : vector<2x4xi32>
      %two = arith.constant dense<[10, 20]> : vector<2xi32>
      %four = arith.constant dense<[3, 5, 7, 9]> : vector<4xi32>
      %mask = arith.constant dense<[false, true, false, true]> : vector<4xi1>
      %m = memref.alloca() {{alignment = 64}} : memref<4xi32>
      %whole = vector.type_cast %m : memref<4xi32> to memref<vector<4xi32>>
      memref.store %four, %whole[] : memref<vector<4xi32>>
      %spread = vector.expandload %m[%zero], %mask, %four
        : memref<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
      vector.compressstore %m[%zero], %mask, %four : memref<4xi32>, vector<4xi1>, vector<4xi32>
      %stored = memref.load %whole[] : memref<vector<4xi32>>
      vector.print %spread : vector<4xi32>
      vector.print %stored : vector<4xi32>
      {chr(10).join(scans)}
      return
    }}"""
    assert [line.strip("( )").replace(" ", "") for line in printed_by_us(text).splitlines()] == [
        *("3,3,7,5", "5,9,7,9", "1,3,6,10),(5,11,18,26", "10,26", "3,5,7,9),(3,10,21,36", "3,10,21,36")
    ]
    assert_round_trips(text)


def conversion(name, source, target):
    A, B = f"tensor<?x{source}>", f"tensor<?x{target}>"
    text = f"func.func @f(%x: {A}) -> {B} {{ %y = arith.{name} %x : {A} to {B} return %y : {B} }}"
    return mlir.compile(text, optimize=False)


def test_narrow_floats_are_rounded_once_to_even():
    halves = np.arange(0x7C01, dtype=np.uint16).view(np.float16).astype(np.float64)
    ties = (halves[:-2] + halves[1:-1]) / 2
    x = np.concatenate([halves, -ties, np.nextafter(ties, 0), np.nextafter(ties, 1e9), [65519.9, 65520, 1e-300, 1e300]])
    with np.errstate(over="ignore"):
        assert conversion("truncf", "f64", "f16")(x).tobytes() == x.astype(np.float16).tobytes()
    x = np.array([1 + 2**-8, 1 + 2**-8 + 2**-40, 1 + 3 * 2**-8, -(2.0**-133), 1e39, np.nan])
    expected = [1, 1 + 2**-7, 1 + 2**-6, -(2.0**-133), np.inf, np.nan]
    np.testing.assert_array_equal(conversion("truncf", "f64", "bf16")(x), expected)
    np.testing.assert_array_equal(conversion("extf", "bf16", "f64")(x[:3].astype(np.float32)), [1, 1, 1 + 2**-6])
    add = "func.func @f(%x: T, %y: T) -> T { %z = arith.addf %x, %y : T return %z : T }"
    assert [mlir.compile(add.replace("T", name))(256, 1.1) for name in ("f16", "bf16")] == [257, 258]


def test_wide_integers():
    lines = [f"%{name} = arith.{name} %x, %y : i128" for name in ("divsi", "remsi", "divui", "remui")]
    compute = mlir.compile(f"""func.func @f(%x: i128, %y: i128) -> (i128, i128, i128, i128, f64, f32, i128) {{
      {chr(10).join(lines)}
      %double = arith.sitofp %x : i128 to f64
      %single = arith.uitofp %y : i128 to f32
      %whole = arith.fptosi %double : f64 to i128
      return %divsi, %remsi, %divui, %remui, %double, %single, %whole : i128, i128, i128, i128, f64, f32, i128
    }}""")
    for x, y in ((-(3**79), 2**70), (2**120 + 2**67 + 1, 2**24), (-7, 2), (5, 2**100), (2**126, 3)):
        quotient, unsigned = abs(x) // y * (1 if x > 0 else -1), x % 2**128
        expected = quotient, x - quotient * y, unsigned // y, unsigned % y, float(x), float(y), int(float(x))
        assert compute(x, y) == expected


def layers(count):
    T = "tensor<8x8xf32>"
    lines = [f"func.func @f(%x0: {T}, %w: {T}) -> {T} {{ %room = tensor.empty() : {T}"]
    for n in range(count):
        lines.append(f"%c{n} = arith.constant {n % 2}.0 : f32")
        lines.append(f"%s{n} = linalg.fill ins(%c{n} : f32) outs(%room : {T}) -> {T}")
        lines.append(f"%x{n + 1} = linalg.matmul ins(%x{n}, %w : {T}, {T}) outs(%s{n} : {T}) -> {T}")
    return "\n".join([*lines, f"return %x{count} : {T} }}"])


def test_equal_layers_are_planned_once():
    assert len(pipeline.run(parse(layers(40)))) == 2  # The product and the fill.
    x, shift = np.arange(64, dtype=np.float32).reshape(8, 8), np.roll(np.eye(8, dtype=np.float32), 1, 1)
    assert np.array_equal(mlir.compile(layers(14))(x, shift), np.roll(x, 14, 1) + 7)
