"""Calling MLIR functions on NumPy arrays."""

import numpy as np
import pytest
from support import random

from looptree import mlir, pipeline
from looptree.diagnostics import CompileError
from looptree.syntax import parse, to_text

M = "memref<?x?xf64>"
AFFINE = f"""
func.func @matmul(%A: {M}, %B: {M}, %C: {M}) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : {M}
  %p = memref.dim %A, %c1 : {M}
  %m = memref.dim %B, %c1 : {M}
  affine.for %i = 0 to %n {{ affine.for %j = 0 to %m {{ affine.for %k = 0 to %p {{
    %a = affine.load %A[%i, %k] : {M}
    %b = affine.load %B[%k, %j] : {M}
    %c = affine.load %C[%i, %j] : {M}
    %product = arith.mulf %a, %b : f64
    %sum = arith.addf %c, %product : f64
    affine.store %sum, %C[%i, %j] : {M}
  }} }} }}
  return
}}"""


def generic_matmul(type_):
    result = f"-> {type_}" * type_.startswith("tensor")
    return f"""
    func.func @matmul(%A: {type_}, %B: {type_}, %C: {type_}) {result} {{
      {"%D =" * bool(result)} linalg.generic {{
        indexing_maps = [
          affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
        iterator_types = ["parallel", "parallel", "reduction"]
      }} ins(%A, %B : {type_}, {type_}) outs(%C : {type_}) {{
      ^bb0(%a: f64, %b: f64, %c: f64):
        %product = arith.mulf %a, %b : f64
        %sum = arith.addf %c, %product : f64
        linalg.yield %sum : f64
      }} {result}
      return {f"%D : {type_}" * bool(result)}
    }}"""


MATMULS = {"affine": AFFINE, "linalg": generic_matmul(M), "tensors": generic_matmul("tensor<?x?xf64>")}


@pytest.mark.parametrize("spelling", MATMULS)
def test_a_matmul_is_tiled_and_vectorized(spelling):
    module = parse(MATMULS[spelling])
    reports = pipeline.parse("optimize-loops").run(module)
    steps = " ".join(str(move) for report in reports for move in report.outcome.chain)
    assert "tile" in steps and "vector<" in to_text(module)


@pytest.mark.parametrize("spelling", MATMULS)
def test_a_matmul_keeps_every_bit(spelling):
    matmul = mlir.compile(MATMULS[spelling], threads=2)
    for n, p, m in ((150, 131, 67), (3, 0, 2), (1, 5, 1)):
        a, b, c = random(n, p), random(p, m), random(n, m, seed=1)
        expected = c.copy()
        for k in range(p):
            expected += a[:, k, None] * b[k]
        result = matmul(a, b, c)
        if spelling == "tensors":
            assert np.array_equal(c, random(n, m, seed=1))
        assert np.array_equal(c if result is None else result, expected)


def test_arguments_are_checked():
    matmul, a = mlir.compile(MATMULS["linalg"], optimize=False), np.ones((4, 4))
    frozen = np.ones((4, 4))
    frozen.flags.writeable = False
    matmul(frozen, frozen, a)
    for arguments, exception, words in [
        ((a, a), TypeError, "2 arguments"),
        ((a, a, [[1.0]]), TypeError, "argument 3.*NumPy array"),
        ((a.astype("f4"), a, a), TypeError, "float64 elements"),
        ((a[0], a, a), ValueError, "shape"),
        ((a, a.T, a), ValueError, "C-contiguous"),
        ((a, a, frozen), ValueError, "read-only"),
        ((a, a[:2], a.copy()), ValueError, "disagree on a size: 4 and 2"),
    ]:
        with pytest.raises(exception, match=words):
            matmul(*arguments)
    assert np.array_equal(a, np.full((4, 4), 5.0))


def test_scalars_of_each_kind():
    types = "i1, i8, index, f32, complex<f64>"
    same = mlir.compile(f"""
    func.func @same(%a: i1, %b: i8, %c: index, %d: f32, %e: complex<f64>) -> ({types}) {{
      return %a, %b, %c, %d, %e : {types}
    }}""")
    results = same(True, 200, np.int32(-3), 0.1, 1 + 2j)
    assert results == (True, -56, -3, np.float32(0.1), 1 + 2j)
    assert [result.dtype for result in results] == ["?", "i1", "i8", "f4", "c16"]
    with pytest.raises(OverflowError, match="cannot hold 256"):
        same(True, 256, 0, 0, 0)
    with pytest.raises(TypeError, match="cannot be float"):
        same(True, 1.5, 0, 0, 0)


def test_strided_views_and_arrays_that_a_callee_allocates(tmp_path):
    view = "memref<?xi32, strided<[?], offset: ?>>"
    path = tmp_path / "with space.mlir"
    path.write_text(f"""
    func.func private @new(%n: index) -> memref<?xi32> {{
      %out = memref.alloc(%n) : memref<?xi32>
      return %out : memref<?xi32>
    }}
    func.func @dense(%x: {view}, %n: index) -> memref<?xi32> {{
      %zero = arith.constant 0 : index
      %is_sensible = arith.cmpi sge, %n, %zero : index
      cf.assert %is_sensible, "a {{negative}} size"
      %out = func.call @new(%n) : (index) -> memref<?xi32>
      affine.for %i = 0 to %n {{
        %v = affine.load %x[%i] : {view}
        affine.store %v, %out[%i] : memref<?xi32>
      }}
      return %out : memref<?xi32>
    }}""")
    dense, x = mlir.compile(path), np.arange(60, dtype="i4")[::-3]
    assert [dense(x, n).tolist() for n in (20, 3)] == [x.tolist(), [59, 56, 53]]
    with pytest.raises(AssertionError, match=r"a \{negative\} size"):
        dense(x, -1)


def test_a_parsed_module_is_left_as_it_is():
    module = parse(AFFINE)
    mlir.compile(module, optimize=False)(*(np.ones((2, 2)) for _ in range(3)))
    assert to_text(module) == to_text(parse(AFFINE))


@pytest.mark.parametrize(
    ("text", "entry", "words"),
    [
        ("", None, "defines no function"),
        (AFFINE, "matmull", "did you mean `matmul`"),
        ("func.func @f(%v: vector<4xf32>) { return }", "f", "cannot pass"),
        ("func.func private @absent()\nfunc.func @f() { func.call @absent() : () -> () return }", "f", ":2:.*absent"),
        ('func.func @f() { %t = "other.make"() : () -> tensor<2xf32> return }', "f", "other.make"),
    ],
)
def test_what_cannot_be_called_is_an_error(text, entry, words):
    with pytest.raises(CompileError, match=words):
        mlir.compile(text, entry)()
