"""A costly function of a table's entries is worked out once for each, with CPython's answers."""

import numpy as np
import pytest
from nests import steps
from support import assert_matches_python, random


def pull(starts, sources, rank, degree, out):
    for i in range(len(starts) - 1):
        total = 0.0
        for k in range(starts[i], starts[i + 1]):
            j = sources[k]
            total += 0.85 * rank[j] / degree[j]
        out[i] = total


def clears_as_it_reads(starts, sources, rank, degree, out):
    for i in range(len(starts) - 1):
        total = 0.0
        for k in range(starts[i], starts[i + 1]):
            j = sources[k]
            old = rank[j]
            out[j] = 0.25
            total += old / degree[j]
        out[i] = total


def pull_from_a_slice(starts, sources, rank, degree, out):
    head = rank[:30]
    for i in range(len(starts) - 1):
        total = 0.0
        for k in range(starts[i], starts[i + 1]):
            total += head[sources[k]] / degree[sources[k]]
        out[i] = total


def graph(nodes=40, low=0, high=40, degrees=None):
    generator = np.random.default_rng(1)
    starts = np.arange(nodes + 1) * 9
    sources = generator.integers(low, high, starts[-1]).astype(np.int32)
    return [starts, sources, random(nodes), random(degrees or nodes) + 1, np.zeros(nodes)]


def in_place():
    starts, sources, rank, degree, _ = graph()
    return starts, sources, rank, degree, rank[:]


def test_no_load_moves_past_a_store():
    assert_matches_python(clears_as_it_reads, graph, in_place)


def test_a_negative_subscript_counts_from_the_end_of_its_own_slice():
    assert_matches_python(pull_from_a_slice, lambda: graph(low=-20, high=20), lambda: graph(30, -30, 30))


def test_the_table_is_made_in_vectors():
    assert "vectorize entry" in steps(pull, *graph(4000))


def test_a_table_that_is_seldom_read_is_not_made():
    starts, sources, *_, out = graph(100)
    assert "entry" not in steps(pull, starts, sources, random(9000), random(9000), out)


@pytest.mark.parametrize("threads", [1, 2])
def test_it_serves_only_where_it_is_the_same(threads):
    negative, too_high = (lambda: graph(low=-40)), (lambda: graph(high=41))
    assert_matches_python(
        pull, graph, negative, too_high, lambda: graph(low=-40, degrees=47), in_place, threads=threads
    )
