"""Ops that never run may use each other in cycles, and every pass must bear that."""

import pytest

from looptree import pipeline, syntax
from looptree.ir import verify

CYCLES = """
func.func @f(%x: i32, %m: memref<4xi32>, %c: complex<f32>) -> i32 {
  return %x : i32
^dead:
  %0 = arith.addi %1, %1 : i32
  %1 = arith.addi %0, %0 : i32
  %s = arith.addi %s, %s : i32
  %t = arith.addi %s, %s : i32
  %v = memref.cast %w : memref<4xi32> to memref<4xi32>
  %w = memref.cast %v : memref<4xi32> to memref<4xi32>
  %i = arith.index_cast %j : i64 to index
  %j = arith.index_cast %i : index to i64
  %l = memref.load %w[%i] : memref<4xi32>
  %z = complex.neg %z : complex<f32>
  %r = scf.for %k = %i to %i step %i iter_args(%a = %r) -> i32 { scf.yield %t : i32 }
  memref.store %r, %v[%i] : memref<4xi32>
  return %l : i32 }
"""


@pytest.mark.parametrize("name", [*pipeline.passes(), "default"])
def test_a_pass_leaves_valid_ir(name):
    module = syntax.parse(CYCLES)
    pipeline.parse(name).run(module)
    verify(module)
    assert "return %x" in syntax.to_text(module) or "llvm.return" in syntax.to_text(module)
