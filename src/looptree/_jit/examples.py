"""Explains the functions of a Python file, for example arguments that a command line spells."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from looptree._jit.dispatch import JitFunction, jit
from looptree.diagnostics import CompileError, Span, error
from looptree.explain.report import Explanation

_ARRAY = re.compile(r"(bool|[fiuc]\d+|(?:float|u?int|complex)\d+)\[([\d\s,x]*)\]")
_KINDS = {"f": "float", "i": "int", "u": "uint", "c": "complex"}


def explain_file(
    path: Path, words: Sequence[str], fastmath: bool, threads: int | None, schedule: str | None, target: str | None
) -> Explanation:
    """`words` are a function's name and its arguments. Without arguments, the file's own calls are explained."""
    names = run_file(path, as_script=len(words) < 2)
    if not words:
        called = dict.fromkeys(f for f in names.values() if isinstance(f, JitFunction) and f._versions)
        if not called:
            remedy = f"name a function and its arguments: looptree explain {path.name} FUNCTION 'f64[100,100]' ..."
            raise error(f"{path} calls no jitted function when it runs", help=remedy)
        reports = [f._overridden(fastmath, threads, schedule)._explain(None, target) for f in called]
        nests = tuple(nest for report in reports for nest in report.nests)
        return reports[0] if len(reports) == 1 else Explanation("; ".join(x.title for x in reports), {}, nests)
    function = _function_named(words[0], names)._overridden(fastmath, threads, schedule)
    args, kwargs = _evaluate(words[1:], names)
    if len(words) == 1 and function._versions:
        return function._explain(None, target)
    try:
        arguments = function._in_order(args, kwargs)
    except TypeError as problem:
        raise error(str(problem), help="give one example for each parameter, such as 'f64[100,100]' or 0.5") from None
    return function._explain(arguments, target)


def run_file(path: Path, *, as_script: bool) -> dict[str, Any]:
    """The file's globals, after it has run. What it prints goes to standard error."""
    file, module = str(path), ModuleType("__main__" if as_script else f"looptree_explained_{path.stem}")
    module.__file__ = file
    sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
    sys.modules.setdefault(module.__name__, module)
    arguments, sys.argv = sys.argv, [file]
    try:
        with contextlib.redirect_stdout(sys.stderr):
            exec(compile(path.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except SystemExit as stop:
        if stop.code:
            raise error(f"{file} exited with {stop.code!r}", help="name a function and its arguments") from None
    except SyntaxError as problem:
        span = Span(problem.filename or file, problem.lineno or 1, problem.offset or 1)
        raise error(problem.msg, span, help="correct the syntax") from None
    except CompileError:
        raise
    except Exception as problem:
        lines = [frame.lineno or 1 for frame in traceback.extract_tb(problem.__traceback__) if frame.filename == file]
        message = f"running the file raised {type(problem).__name__}: {problem}"
        raise error(message, Span(file, lines[-1] if lines else 1), help="make the file run under `python`") from None
    finally:
        sys.argv = arguments
    return vars(module)


def _function_named(name: str, names: dict[str, Any]) -> JitFunction[Any, Any]:
    found = names.get(name)
    if isinstance(found, JitFunction):
        return found
    if isinstance(plain := getattr(found, "py_func", found), FunctionType):  # It may have Numba's decorator.
        return jit(plain)
    own = [
        f"`{key}`"
        for key, value in names.items()
        if isinstance(value, JitFunction | FunctionType) and value.__module__ == names["__name__"]
    ]
    remedy = f"its functions are {', '.join(own)}" if own else "define one with `def`"
    raise error(f"{names['__file__']} has no function `{name}`", help=remedy)


def _evaluate(texts: Sequence[str], names: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Each text is `f64[100, 100]` or a Python expression, with `name=` before it or not."""
    args, kwargs = [], {}
    for text in texts:
        named = re.fullmatch(r"(\w+)=(?!=)(.*)", text, re.DOTALL)
        try:
            value = _value((named[2] if named else text).strip(), names)
        except Exception as problem:
            remedy = "write an array as `f64[100,100]`, or give a Python expression such as `np.ones(9)` or `0.5`"
            raise error(f"cannot evaluate the argument `{text}`: {problem}", help=remedy) from None
        if named:
            kwargs[named[1]] = value
        else:
            args.append(value)
    return tuple(args), kwargs


def _value(text: str, names: dict[str, Any]) -> Any:
    array = _ARRAY.fullmatch(text)
    if array is None or array[1] in names:
        return eval(text, {"np": np, "numpy": np, **names})
    dtype = re.sub(r"^([fiuc])(?=\d)", lambda kind: _KINDS[kind[1]], array[1])
    return np.zeros([int(size) for size in re.findall(r"\d+", array[2])], dtype)
