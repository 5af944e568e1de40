"""MLIR and our own reader both accept the IR that each stage of the compiler leaves."""

import math
import subprocess

import numpy as np
import pytest
from support import random, tool

from looptree._jit.compilation import lower, prepare
from looptree.ir import verify
from looptree.syntax import parse, to_text


def product(C, A, B):
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def irregular(x, picks):
    out = np.zeros(len(picks))
    total = 0
    for i in range(len(picks)):
        if x[picks[i]] > 0.5:
            out[i] = math.sqrt(x[picks[i]])
        while total < i // 3:
            total += 2
    return out, total


CALLS = {product: [random(200, 200), random(200, 200), random(200, 200)], irregular: [random(99), np.arange(99)]}


@pytest.mark.parametrize("function", CALLS)
def test_every_stage_is_valid_mlir(function):
    texts = []

    def record(stage, module):
        verify(module)
        texts.extend(to_text(module, generic) for generic in (False, True))

    lower(*prepare(function, CALLS[function], False, 2), after_stage=record)
    assert len(texts) >= 8
    command = [tool("mlir-opt-22"), "--split-input-file"]
    done = subprocess.run(command, input="// -----\n".join(texts), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:2000]
    for text in (texts[0], texts[2], texts[-2]):
        assert to_text(parse(text)) == text
