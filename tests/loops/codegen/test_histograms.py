"""Histograms of integers on threads."""

import numpy as np
import pytest
from nests import steps
from support import assert_matches_python

import looptree


def binned(x, counts):
    for i in range(len(x)):
        if x[i] > 0.1:
            counts[int(x[i] * 64)] += 1


def by_channel(image, counts):
    for i in range(image.shape[0]):
        for j in range(image.shape[1]):
            for c in range(image.shape[2]):
                counts[c, image[i, j, c]] -= 3


def ranks(x, counts):
    for i in range(len(x)):
        counts[int(x[i] * 64)] += 1
        x[i] = counts[int(x[i] * 64)]


def uniform(*shape):
    return np.random.default_rng(0).random(shape)


@pytest.mark.parametrize("bins", [64, 63, 1 << 20])
def test_each_thread_counts_for_itself(bins):
    assert "parallelize" in steps(binned, uniform(200_000), np.ones(bins, int), threads=2)
    assert_matches_python(binned, lambda: (uniform(200_000), np.ones(bins, int)), threads=2)


def test_rows_of_counts():
    image = (uniform(300, 200, 12) * 256).astype(np.uint8)
    assert "parallelize" in steps(by_channel, image, np.ones((12, 256), np.int32), threads=2)
    assert_matches_python(by_channel, lambda: (image, np.ones((12, 256), np.int32)), threads=2)


@pytest.mark.parametrize(("function", "dtype"), [(binned, float), (ranks, int)])
def test_floats_and_counts_that_are_read_keep_their_order(function, dtype):
    with pytest.raises(looptree.CompileError, match="not parallel"):
        looptree.jit(function, threads=2, cache=False, schedule="parallelize i")(uniform(99), np.ones(64, dtype))
