"""`looptree demo`: a few kernels, before and after."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any

import click
import numpy as np
from rich.console import Console
from rich.panel import Panel
from rich.syntax import Syntax
from rich.table import Table

from looptree import jit
from looptree._jit.compilation import lower, prepare
from looptree.loops.search import Choice
from looptree.loops.tree.printing import show


def matmul(A: Any, B: Any, C: Any) -> None:
    for i in range(A.shape[0]):
        for j in range(B.shape[1]):
            acc = C[i, j]
            for k in range(A.shape[1]):
                acc += A[i, k] * B[k, j]
            C[i, j] = acc


def column_norms(A: Any, norms: Any) -> None:
    for j in range(A.shape[1]):
        total = 0.0
        for i in range(A.shape[0]):
            total += A[i, j] * A[i, j]
        norms[j] = math.sqrt(total)


def smooth(A: Any, B: Any) -> None:
    for i in range(1, A.shape[0] - 1):
        for j in range(1, A.shape[1] - 1):
            B[i, j] = 0.25 * (A[i - 1, j] + A[i + 1, j] + A[i, j - 1] + A[i, j + 1])


_KERNELS: list[tuple[Any, list[tuple[int, ...]]]] = [
    (matmul, [(150, 130), (130, 170), (150, 170)]),
    (column_norms, [(1200, 900), (900,)]),
    (smooth, [(700, 900), (700, 900)]),
]


def _timed(function: Callable[..., None], arguments: list[Any]) -> tuple[float, list[Any]]:
    copies = [argument.copy() for argument in arguments]
    start = time.perf_counter()
    function(*copies)
    return time.perf_counter() - start, copies


@click.command("demo")
def command() -> None:
    """Compile a few kernels, show each nest before and after, check the answers and time them."""
    console, generator = Console(), np.random.default_rng(0)
    table = Table("kernel", "CPython", "looptree", "speed-up", "answer")
    all_match = True
    for function, shapes in _KERNELS:
        arguments = [generator.random(shape) for shape in shapes]
        for report in lower(*prepare(function, arguments, False, 1))[1]:
            if report.nest and isinstance(report.outcome, Choice):
                for title, tree in (("before", report.nest._as_written), ("after", report.outcome.tree)):
                    code = Syntax(show(tree), "python", word_wrap=True, background_color="default")
                    console.print(Panel(code, title=f"{function.__name__}: {title}"))
        compiled = jit(function, cache=False)
        fast, result = min((_timed(compiled, arguments) for _ in range(4)), key=lambda run: run[0])
        slow, expected = _timed(function, arguments)
        matches = all(x.tobytes() == y.tobytes() for x, y in zip(result, expected, strict=True))
        all_match &= matches
        times = (f"{slow * 1e3:.0f} ms", f"{fast * 1e3:.2f} ms", f"{slow / fast:,.0f}x")
        table.add_row(function.__name__, *times, "identical" if matches else "DIFFERENT")
    console.print(table)
    raise SystemExit(0 if all_match else 1)
