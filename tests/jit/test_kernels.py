"""Every benchmark kernel gives CPython's bits, with the plan chosen for a large call."""

import pytest
from support import assert_matches_python

from benchmarks.kernels import KERNELS
from benchmarks.timing import with_plain_range


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_matches_python(name):
    kernel = KERNELS[name]
    assert_matches_python(with_plain_range(kernel.function), lambda: kernel.arguments(quick=True), threads=2)
