"""Every benchmark kernel gives CPython's bits on the device."""

import numpy as np
import pytest
from support import assert_matches_python

import looptree
from benchmarks.gpu.__main__ import check
from benchmarks.kernels import KERNELS
from benchmarks.timing import with_plain_range

WITH_MATHS = ("kernel_density", "option_pricing")  # Their `exp` is ours, and not the C library's.
BEST_ON_HOST = ("durbin",)


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_matches_python(name, device, simulator):
    kernel = KERNELS[name]
    function = with_plain_range(kernel.function)
    if name in WITH_MATHS:
        ours, theirs = kernel.arguments(quick=True), kernel.arguments(quick=True)
        looptree.jit(function, device=device, cache=False)(*ours)
        function(*theirs)
        np.testing.assert_allclose(ours[-1], theirs[-1], rtol=1e-13)
    else:
        assert_matches_python(function, lambda: kernel.arguments(quick=True), device=device)
    assert simulator.counts["cuLaunchKernel"] or device == "cuda" or name in BEST_ON_HOST


def test_the_benchmark_s_versions_of_a_case_agree(capsys):
    check(["histogram", "dot"])
    assert capsys.readouterr().out.count("agrees") == 2
