"""What the optimizer needs for scratch memory that may be missing."""

import numpy as np

from looptree import mlir

TEXT = """
func.func @f(%out: memref<?xindex>, %bytes: index) -> i1 {
  %scratch = memref.alloc(%bytes) {looptree.optional} : memref<?xi8>
  %has = "looptree.allocated"(%scratch) : (memref<?xi8>) -> i1
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = memref.dim %out, %c0 : memref<?xindex>
  "looptree.parallel"(%n, %c3) ({
  ^bb0(%begin: index, %end: index, %thread: index):
    scf.for %i = %begin to %end step %c1 {
      memref.store %thread, %out[%i] : memref<?xindex>
    }
    "looptree.done"() : () -> ()
  }) : (index, index) -> ()
  memref.dealloc %scratch : memref<?xi8>
  return %has : i1
}
"""


def test_an_optional_allocation_fails_quietly_and_threads_know_their_numbers():
    f, out = mlir.compile(TEXT, optimize=False), np.full(1000, -1)
    assert [bool(f(out, size)) for size in (0, 100, 1 << 62)] == [True, True, False]
    assert set(out) <= {0, 1, 2}
