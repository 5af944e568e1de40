"""IR that earlier releases printed, with their own ops in it, still opens and runs."""

from pathlib import Path

import numpy as np
import pytest

from looptree import mlir


@pytest.mark.parametrize("optimize", [False, True])
def test_optimized_ir_runs(optimize):
    path = Path(__file__).with_name("released") / "lookup.mlir"
    assert "looptree.disjoint" in path.read_text()
    table, index = np.arange(50.0), np.random.default_rng(0).integers(-9, 50, (301, 203), np.int32)
    out = np.full(index.shape, -1.0)
    mlir.compile(path, "lookup", optimize=optimize)(table, index, out)
    assert np.array_equal(out, np.where(index >= 0, np.sqrt(table[index]), -1))
