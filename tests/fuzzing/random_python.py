"""One random Python kernel for each seed."""

import ast
import random
import re
from typing import NamedTuple

from tests.fuzzing.arguments import OTHER_PARAMETERS, PARAMETERS, random_arguments
from tests.fuzzing.calls import carried_maths, containers, random_numbers
from tests.fuzzing.idioms import IDIOMS, widened
from tests.fuzzing.programs import Writer, free_form

_NARROW = ["int8", "uint8", "uint8", "int16", "uint16", "int32", "uint32"]
_SHAPES = [*IDIOMS, *[carried_maths] * 5, *[containers] * 4, *[random_numbers] * 2]
_ELEMENTS = {widened: _NARROW, carried_maths: ["float64", "float64", "float32"], random_numbers: ["float64"]}
_HEADER = """\
import heapq
import math
from collections import deque

import numpy as np

from tests.fuzzing.arguments import Body


def blend(a, b):
    if a > b:
        return a - b
    return b


def row_sum(M, i, count):
    total = M[i, 0]
    for k in range(count):
        total += M[i, k]
    return total


"""


class Kernel(NamedTuple):
    seed: int
    lines: list[str]
    element: str
    top: int  # The sizes stay below it, so that CPython is soon done.
    shape: str

    @property
    def source(self):
        heading = f"def kernel({', '.join([PARAMETERS, *self._others])}):"
        return _HEADER + "\n    ".join([heading, *self.lines]) + "\n"

    @property
    def _others(self):
        words = set(re.findall(r"\w+", " ".join(self.lines)))
        return [name for name in OTHER_PARAMETERS if name in words]

    def arguments(self, variant):
        return random_arguments(self.seed, variant, self.element, self.top, self._others)

    def __str__(self):
        return "\n".join([f"seed {self.seed}, {self.element}:", *self.lines])


def _as_whiles(lines, rng):
    """The same kernel, with some of its `for` loops counted by hand."""
    respelled, steps = [], []
    for line in [*lines, ""]:
        indent = line[: len(line) - len(line.lstrip())]
        while steps and len(indent) <= steps[-1][0]:
            respelled.append(steps.pop()[1])
        header = re.fullmatch(r" *for (\w+) in (range\(.*\)):", line)
        if not header or "K[" in line.partition(",")[0] or rng.random() < 0.3:
            respelled.append(line)
            continue
        name, limits = header[1], [ast.unparse(x) for x in ast.parse(header[2]).body[0].value.args]
        start, stop, step = (["0", *limits, "1"] if len(limits) == 1 else [*limits, "1"])[:3]
        if not re.fullmatch(r"-?\d+", step):
            respelled.append(line)
            continue
        ahead, behind, last = ("<", ">", f"{stop} - 1") if int(step) > 0 else (">", "<", f"{stop} + 1")
        test = rng.choice([f"{name} {ahead} {stop}", f"{name} {ahead}= {last}", f"{stop} {behind} {name}"])
        respelled += [f"{indent}{name} = {start}", f"{indent}while {test}:"]
        steps.append((len(indent), f"{indent}    {name} {'+' if int(step) > 0 else '-'}= {abs(int(step))}"))
    return respelled[:-1]


def random_kernel(seed, shape=None):
    rng = random.Random(seed)
    shape = shape or (rng.choice(_SHAPES) if rng.random() < 0.78 else free_form)
    writer = Writer(rng, rng.choice(_ELEMENTS.get(shape, [None])))
    lines = shape(writer)
    text = "\n".join(lines)
    depth = max((len(line) - len(line.lstrip())) // 4 + 1 for line in ["", *lines] if "for " in line or not line)
    depth += ("row_sum" in text) + (":" in text.replace(":\n", ""))
    if "continue" not in text and rng.random() < 0.12:
        lines = _as_whiles(lines, rng)
    return Kernel(seed, lines, writer.element, {1: 120, 2: 72, 3: 27}.get(depth, 20), shape.__name__)
