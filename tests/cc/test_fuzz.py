"""Random C nests, on empty, small and overlapping arrays, against clang -O0."""

import os

import pytest
from c_support import compare_with_clang, random_program

BATCHES = int(os.environ.get("LOOPTREE_FUZZ_BATCHES", 3))


@pytest.mark.parametrize("batch", range(BATCHES))
def test_random_nests_match_clang(tmp_path, batch):
    outcomes, fast_runs = compare_with_clang(tmp_path, random_program(range(6 * batch, 6 * batch + 6)))
    assert sum(outcome.report is not None for outcome in outcomes) >= 4
    assert fast_runs >= 10
