"""One random Python kernel for each seed."""

import random
from typing import NamedTuple

from tests.fuzzing.arguments import PARAMETERS, random_arguments
from tests.fuzzing.idioms import IDIOMS, widened
from tests.fuzzing.programs import Writer, free_form

_NARROW = ["int8", "uint8", "uint8", "int16", "uint16", "int32", "uint32"]
_HEADER = f"""\
import numpy as np


def blend(a, b):
    if a > b:
        return a - b
    return b


def row_sum(M, i, count):
    total = M[i, 0]
    for k in range(count):
        total += M[i, k]
    return total


def kernel({PARAMETERS}):
"""


class Kernel(NamedTuple):
    seed: int
    lines: list[str]
    element: str
    top: int  # The sizes stay below it, so that CPython is soon done.

    @property
    def source(self):
        return _HEADER + "".join(f"    {line}\n" for line in self.lines)

    def arguments(self, variant):
        return random_arguments(self.seed, variant, self.element, self.top)

    def __str__(self):
        return "\n".join([f"seed {self.seed}, {self.element}:", *self.lines])


def random_kernel(seed):
    rng = random.Random(seed)
    shape = rng.choice(IDIOMS) if rng.random() < 0.7 else free_form
    writer = Writer(rng, rng.choice(_NARROW) if shape is widened else None)
    lines = shape(writer)
    text = "\n".join(lines)
    depth = max((len(line) - len(line.lstrip())) // 4 + 1 for line in ["", *lines] if "for " in line or not line)
    depth += ("row_sum" in text) + (":" in text.replace(":\n", ""))
    return Kernel(seed, lines, writer.element, {1: 120, 2: 72, 3: 27}.get(depth, 20))
