"""Random programs on tensors mean the same once buffers are shared, updated in place and freed.

Each is written twice, in MLIR and in Python on immutable tuples.
`python -m tests.mlir.test_random_tensors 500` runs more of them.
"""

import random
import sys
from itertools import count

import pytest

from looptree import mlir, pipeline
from looptree.ir import verify
from looptree.syntax import parse

T = "tensor<?xi32>"
MAP = "affine_map<(i) -> (i)>"
HEAD = f"""func.func private @same(%t: {T}, %u: {T}) -> ({T}, {T}) {{ return %u, %u : {T}, {T} }}
func.func @f(%a: {T}, %b: {T}, %yes: i1, %no: i1, %n: index) -> ({T}, {T}, {T}) {{
%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index
%literal = arith.constant dense<[7, 8, 9]> : tensor<3xi32>
%k = tensor.cast %literal : tensor<3xi32> to {T}"""


class Writer:
    """Every tensor has at least three elements."""

    def __init__(self, seed):
        self.rng, self.numbers = random.Random(seed), count()
        self.mlir, self.python = [HEAD], ["def f(a, b, yes, no, n):", " k = (7, 8, 9)"]
        results = self.pick(self.block(["a", "b", "k"], 1, 9), 3)
        self.emit(1, f"return {listed(results)} : {T}, {T}, {T} }}", f"return {', '.join(results)}")

    def emit(self, depth, text, code):
        self.mlir.append(text)
        self.python.append(" " * depth + code)

    def pick(self, names, number):
        return [self.rng.choice(names[-self.rng.choice([2, 4, 99]) :]) for _ in range(number)]

    def block(self, names, depth, size):
        names = list(names)
        for _ in range(size):
            kinds = [self.simple] * 5 + [self.branch, self.loop, self.repeat] * (depth < 3)
            names += self.rng.choice(kinds)(f"v{next(self.numbers)}", names, depth)
        return names

    def simple(self, r, names, depth):
        (x, y), (i, j) = self.pick(names, 2), self.rng.choices(range(3), k=2)
        truth, element = self.rng.choice(["yes", "no"]), f"%{r}e = tensor.extract %{y}[%c{j}] : {T}\n"
        generic = f'linalg.generic {{indexing_maps = [{MAP}, {MAP}], iterator_types = ["parallel"]}}'
        choices = [
            (f"{element}%{r} = tensor.insert %{r}e into %{x}[%c{i}] : {T}", f"{x}[:{i}] + ({y}[{j}],) + {x}[{i + 1}:]"),
            (f"{element}%{r} = linalg.fill ins(%{r}e : i32) outs(%{x} : {T}) -> {T}", f"({y}[{j}],) * len({x})"),
            (f"%{r} = arith.select %{truth}, %{x}, %{y} : {T}", f"{x} if {truth} else {y}"),
            (f"%{r}, %{r}s = func.call @same(%{x}, %{y}) : ({T}, {T}) -> ({T}, {T})", y),
            (
                f"%{r}s = tensor.extract_slice %{y}[{j % 2}] [2] [1] : {T} to tensor<2xi32>\n"
                f"%{r} = tensor.insert_slice %{r}s into %{x}[{i % 2}] [2] [1] : tensor<2xi32> into {T}",
                f"{x}[:{i % 2}] + {y}[{j % 2}:][:2] + {x}[{i % 2 + 2}:]",
            ),
            (
                f"%{r} = {generic} ins(%{x} : {T}) outs(%{x} : {T}) {{ ^bb0(%{r}i: i32, %{r}o: i32): {element}"
                f"%{r}s = arith.xori %{r}{'io'[i % 2]}, %{r}e : i32  linalg.yield %{r}s : i32 }} -> {T}",
                f"tuple(each ^ {y}[{j}] for each in {x})",
            ),
            (
                f"%{r}d = tensor.dim %{x}, %c0 : {T}\n%{r} = tensor.generate %{r}d {{ ^bb0(%{r}i: index): {element}"
                f"%{r}w = arith.index_cast %{r}i : index to i32  %{r}s = arith.xori %{r}w, %{r}e : i32"
                f"  tensor.yield %{r}s : i32 }} : {T}",
                f"tuple(each ^ {y}[{j}] for each in range(len({x})))",
            ),
        ]
        text, code = self.rng.choice(choices)
        self.emit(depth, text, f"{r} = {code}")
        return [r]

    def body(self, names, depth, targets, before=""):
        values = self.pick(self.block(names, depth + 1, self.rng.randrange(4)), 2)
        self.emit(
            depth + 1,
            f"scf.yield {before}{listed(values)} : {'index, ' * bool(before)}{T}, {T} }}",
            f"{', '.join(targets)} = {', '.join(values)}",
        )

    def branch(self, r, names, depth):
        truth, results = self.rng.choice(["yes", "no"]), [f"{r}a", f"{r}b"]
        self.emit(depth, f"{listed(results)} = scf.if %{truth} -> ({T}, {T}) {{", f"if {truth}:")
        self.body(names, depth, results)
        self.emit(depth, "else {", "else:")
        self.body(names, depth, results)
        return results

    def loop(self, r, names, depth):
        (x, y), carried = self.pick(names, 2), [f"{r}a", f"{r}b"]
        self.emit(depth, f"{listed(carried)} =", f"{r}p, {r}q = {x}, {y}")
        text = f"scf.for %{r}i = %c0 to %n step %c1 iter_args(%{r}p = %{x}, %{r}q = %{y}) -> ({T}, {T}) {{"
        self.emit(depth, text, "for _ in range(n):")
        self.body([*names, f"{r}p", f"{r}q"], depth, [f"{r}p", f"{r}q"])
        self.emit(depth, "", f"{r}a, {r}b = {r}p, {r}q")
        return carried

    def repeat(self, r, names, depth):
        (x, y), types = self.pick(names, 2), f"index, {T}, {T}"
        text = f"""%{r}n, %{r}a, %{r}b = scf.while (%{r}i = %c0, %{r}x = %{x}, %{r}y = %{y}) : ({types}) -> ({types}) {{
          %{r}c = arith.cmpi slt, %{r}i, %n : index
          scf.condition(%{r}c) %{r}i, %{r}x, %{r}y : {types}
        }} do {{ ^bb0(%{r}j: index, %{r}p: {T}, %{r}q: {T}):"""
        self.emit(depth, text, f"{r}p, {r}q = {x}, {y}")
        self.emit(depth, f"%{r}l = arith.addi %{r}j, %c1 : index", "for _ in range(n):")
        self.body([*names, f"{r}p", f"{r}q"], depth, [f"{r}p", f"{r}q"], f"%{r}l, ")
        self.emit(depth, "", f"{r}a, {r}b = {r}p, {r}q")
        return [f"{r}a", f"{r}b"]


def listed(names):
    return ", ".join(f"%{name}" for name in names)


@pytest.mark.parametrize("seed", range(4))
def test_buffers_keep_the_values_of_tensors(seed):
    writer, scope = Writer(seed), {}
    exec("\n".join(writer.python), scope)
    module = parse("\n".join(writer.mlir))
    if seed % 2:
        pipeline.parse("canonicalize,cse,fuse-elementwise,licm").run(module)
        verify(module)
    compiled = mlir.compile(module, optimize=seed % 8 > 5)
    for rest in ((True, False, 3), (False, False, 0), (True, True, 2)):
        arguments = ((1, 2, 3, 4), (16, 32, 48, 64, 80), *rest)
        assert tuple(tuple(result.tolist()) for result in compiled(*arguments)) == scope["f"](*arguments), seed


if __name__ == "__main__":
    for each in range(int(sys.argv[1])):
        test_buffers_keep_the_values_of_tensors(each)
