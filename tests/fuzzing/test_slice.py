from collections import Counter

import pytest

from tests.fuzzing.differential import check


@pytest.mark.parametrize("first", [0, 25])
def test_random_kernels_and_schedules_match_python(first):
    tally = Counter()
    for seed in range(first, first + 25):
        check(seed, tally)
    verdicts = tally["chains accepted"], tally["chains refused"]
    assert min(verdicts) > 0.2 * sum(verdicts)
    assert tally["fast runs"] > 0.5 * tally["runs"]
