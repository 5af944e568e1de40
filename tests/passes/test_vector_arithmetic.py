"""What is computed with plain arithmetic in place of a call or of one instruction per lane."""

import numpy as np
from support import assert_matches_python


def converted(whole, real, a, b, c):
    for i in range(len(whole)):
        a[i] = whole[i] * 1.0
        b[i] = int(real[i])
        c[i] = float(int(real[i]))


def test_conversions_of_64_bit_integers_are_exact():
    def arguments():
        rng = np.random.default_rng(0)
        whole = rng.integers(-(2**63), 2**63, 4000) >> rng.integers(0, 64, 4000)
        whole[:4] = -(2**63), 2**63 - 1, 2**53 + 1, -(2**31)
        real = np.nextafter(whole / 1.0, 0)
        real[4:8] = -0.5, -0.0, 2.0**31 + 0.5, -(2.0**63)
        return whole, real, np.empty(4000), np.empty(4000, np.int64), np.empty(4000)

    assert_matches_python(converted, arguments)
