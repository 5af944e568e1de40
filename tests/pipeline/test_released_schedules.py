"""Schedules that earlier releases saved are still followed."""

import re
from pathlib import Path

import numpy as np
import pytest

import looptree
from tests.pipeline.released import kernels


@pytest.mark.parametrize("kernel", kernels.KERNELS, ids=lambda kernel: kernel.__name__)
def test_a_saved_tree_is_followed(kernel):
    path = Path(kernels.__file__).with_name(f"{kernel.__name__}.schedule")
    compiled = looptree.jit(kernel, threads=2, cache=False, schedule=path)
    ours, expected = kernels.make_args(101), kernels.make_args(101)
    compiled(*ours)
    looptree.jit(kernel, cache=False)(*expected)
    assert all(map(np.array_equal, ours, expected))
    saved = re.findall(r"(?m)^ +for (\S+)", path.read_text().replace(":", "_tile"))
    assert set(saved) == set(re.findall(r"(?m)^ *for (\S+)", compiled.explain().nests[0].after))
