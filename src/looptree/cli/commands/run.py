"""`looptree run`: compiles one function of an MLIR file and calls it."""

from __future__ import annotations

import ctypes
import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from looptree.cli.crashes import reporting_crashes
from looptree.cli.sources import read_source
from looptree.diagnostics import CompileError, error


@click.command(short_help="Compile and run a function of an MLIR file.")
@click.argument("file", default="-")
@click.argument("arguments", nargs=-1)
@click.option("-e", "--entry", metavar="NAME", help="The function to call; by default `main`, or the only public one.")
@click.option("--threads", type=click.IntRange(min=1), metavar="N", help="By default, every core.")
@click.option("--optimize/--no-optimize", default=True, help="Optimize the loops (the default).")
@click.option("--shared-libs", multiple=True, metavar="LIB,LIB", help="Libraries that define external functions.")
def command(
    file: str, arguments: Sequence[str], entry: str | None, threads: int | None, optimize: bool, shared_libs: list[str]
) -> None:
    """Compile a function of FILE, or of standard input for `-`, call it, and print its results.

    Each of the ARGUMENTS is a number, a nested list such as `[[1, 2], [3, 4]]`, or a .npy file.
    Put `--` before a negative number.
    """
    from looptree import mlir

    source = read_source(file)
    for path in (path for paths in shared_libs for path in paths.split(",") if path):
        try:
            ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
        except OSError as problem:
            raise error(f"cannot load the library: {problem}") from None
    try:
        with reporting_crashes():
            function = mlir.compile(source.text, entry, filename=source.name, threads=threads, optimize=optimize)
            results = _call(function, arguments)
    except CompileError as problem:
        click.echo(source.quoting(problem.diagnostic), err=True)
        raise click.exceptions.Exit(1) from None
    ctypes.CDLL(None).fflush(None)  # What the program printed through C comes before its results.
    for result in results:
        click.echo(_shown(result))


def _call(function: Any, words: Sequence[str]) -> Sequence[Any]:
    from looptree.mlir.arguments import from_literal

    inputs = function.type.inputs
    if len(words) != len(inputs):
        raise error(
            f"`{function.name}` takes {len(inputs)} argument{'s' * (len(inputs) != 1)}, but got {len(words)}",
            notes=(f"its type is {function.type}",),
            help="give each after the file name, as a number, a nested list or a .npy file",
        )
    try:
        arguments = [from_literal(_read(word), type_) for word, type_ in zip(words, inputs, strict=True)]
        with _interruptible():
            result = function(*arguments)
    except (TypeError, ValueError, ArithmeticError, AssertionError) as problem:
        raise error(str(problem)) from None
    return [result] if len(function.type.results) == 1 else result or ()


@contextmanager
def _interruptible() -> Iterator[None]:
    """Machine code never looks for Python's `KeyboardInterrupt`, so let Ctrl-C end the process."""
    saved = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, saved)


def _read(word: str) -> Any:
    import numpy as np

    if word.endswith(".npy"):
        try:
            return np.load(word, allow_pickle=False)
        except (OSError, ValueError, EOFError) as problem:
            raise error(f"cannot read the array in `{word}`: {getattr(problem, 'strerror', problem)}") from None
    for read in (json.loads, float, complex):
        try:
            return read(word)
        except ValueError:
            continue
    raise error(f"cannot read the argument `{word}`", help="give a number, a nested list or a .npy file")


def _shown(result: Any) -> str:
    import numpy as np

    if isinstance(result, np.ndarray):
        return np.array2string(result, separator=", ", threshold=sys.maxsize, formatter={"all": _shown})
    return str(result).lower()
