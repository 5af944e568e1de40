from collections import Counter

import pytest

from tests.fuzzing.differential import CHECKS
from tests.fuzzing.faults import programs_to_find

SLICES = [("python", range(14)), ("python", range(14, 28)), ("mlir", range(10)), ("c", range(2)), ("cuda", range(4))]
SLICES += [("c++", range(1, 2)), ("fortran", range(1, 2))]


@pytest.mark.parametrize(("language", "seeds"), SLICES)
def test_random_programs_and_schedules_match_the_oracle(language, seeds):
    tally = Counter()
    for seed in seeds:
        CHECKS[language](seed, tally)
    assert tally["chains accepted"] and tally["chains refused"]
    assert tally["fast runs"] > 0.25 * tally["runs"]


def test_a_planted_fault_is_found():
    assert programs_to_find("vectorize", range(20))
