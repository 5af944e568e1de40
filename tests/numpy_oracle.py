"""Runs the cases of `numpy_cases.py` against NumPy, on dtypes, layouts and values drawn from a seed.

python -m tests.numpy_oracle FIRST_SEED COUNT [PATTERN [DTYPE DTYPE]]     # More seeds, for the cases that match.

In a case, `a` and `b` are matrices of one shape, `v` and `w` are as long as their rows, `t` is a stack of such
matrices, `s` is square, `m` is a mask for `a`, `i` holds indices of `v`, and `k`, `x` and `z` are an int, a float
and a NumPy scalar. `b`, `w` and `z` have one dtype, and the other arrays another.
"""

import ast
import itertools
import linecache
import re
import sys
import warnings
import zlib
from contextlib import contextmanager
from functools import partial
from unittest import mock

import numpy as np

import looptree
from looptree import pipeline
from looptree._jit import compilation
from looptree.frontends.python import signature_of
from tests.numpy_cases import CASES

_VARIABLES = "abvwtsmikxz"
_DTYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f4", "f8", "f8", "f8", "c8", "c16"]
_LAYOUTS = ["C", "C", "C", "F", "F", "permuted", "sliced", "reversed", "broadcast"]
_SHAPES = [(2, 3, 5), (3, 2, 4), (2, 2, 135), (2, 0, 3), (2, 3, 0), (1, 3, 1), (2, 1, 4)]
_names = itertools.count()


def split(case):
    """The marks and the statements. The last statement is the result."""
    marks, _, rest = case.partition(" ")
    return (marks, rest) if set(marks) <= set("~=?") else ("", case)


def function_of(statements, parameters):
    *steps, result = statements.split("; ")
    text = f"def f({', '.join(parameters)}):\n" + "".join(f"    {line}\n" for line in (*steps, f"return {result}"))
    path, names = f"<NumPy case {next(_names)}>", {"np": np}
    linecache.cache[path] = len(text), None, text.splitlines(True), path
    exec(compile(text, path, "exec"), names)
    return names["f"]


def _values(rng, shape, dtype, is_special):
    dtype = np.dtype(dtype)
    if dtype.kind == "c":
        parts = [_values(rng, shape, f"f{dtype.itemsize // 2}", is_special) for _ in range(2)]
        return np.stack(parts, -1).view(dtype)[..., 0].copy()
    if dtype.kind in "mM":
        ticks = rng.integers(-6, 7, shape) * rng.choice([1, 500], shape)
        return np.where(rng.random(shape) < 0.3 * is_special, np.iinfo(np.int64).min, ticks).view(dtype)
    values = rng.integers(0 if dtype.kind in "bu" else -6, 2 if dtype.kind == "b" else 7, shape).astype(dtype)
    if dtype.kind == "f":
        values = np.asarray(values / dtype.type(2))
        special = [np.nan, np.inf, -np.inf, -0.0, 0.0, 1e-3]
    else:
        special = [0, 1] if dtype.kind == "b" else [np.iinfo(dtype).min, np.iinfo(dtype).max, 0, 100]
    special = np.array(special, dtype)
    if is_special and rng.random() < 0.1:
        return np.full(shape, rng.choice(special))
    return np.where(rng.random(shape) < 0.3 * is_special, rng.choice(special, shape), values)


def _laid_out(array, layout):
    if layout == "permuted" and array.ndim == 3:
        return array.swapaxes(0, 1).copy().swapaxes(0, 1)
    if layout == "sliced":
        return np.repeat(array, 2, 0)[::2]
    if layout in ("reversed", "permuted"):
        return array.T[::-1].copy()[::-1].T
    return np.broadcast_to(array[:1], array.shape) if layout == "broadcast" else np.array(array, order=layout)


def _arguments(parameters, seed, dtypes, layouts, shape, is_special):
    rng, (first, second), (_, rows, columns) = np.random.default_rng(seed), dtypes, shape
    stretched = (1, columns) if is_special and shape == _SHAPES[1] else shape[1:]
    arrays = {"a": (shape[1:], first), "b": (stretched, second), "v": (columns, first), "w": (columns, second)}
    arrays |= {"t": (shape, first), "s": ((rows, rows), first), "m": (shape[1:], "?")}
    made = {name: _laid_out(_values(rng, *form, is_special), layouts[name]) for name, form in arrays.items()}
    made["i"] = rng.integers(-columns, columns + is_special, 3) if columns else np.zeros(0, int)
    made["k"] = int(rng.choice([-1, 0, 300, -200] if is_special else [1, 2, 3]))
    made["x"] = float(rng.choice([np.nan, np.inf, -0.0, -1.5, 300.5] if is_special else [0.5, 2.0]))
    made["z"] = _values(rng, 1, second, 3 * is_special)[0]
    return [made[name] for name in parameters]


def _outcome(function, arguments):
    """The result and the arguments, or the exception; and whether NumPy had to cast a number that has no such value."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(*arguments), arguments
        except looptree.CompileError as problem:
            if problem.diagnostic.span:
                raise
            result = problem
        except Exception as problem:
            result = problem
    return result, any("encountered in cast" in str(warning.message) for warning in caught)


def _layout(array):
    moving = [axis for axis in range(array.ndim) if array.shape[axis] > 1 and array.size]
    order = sorted(moving, key=lambda axis: -abs(array.strides[axis]))
    return order, array.flags.c_contiguous, array.flags.f_contiguous, array.flags.writeable


def _compare(ours, theirs, marks, arguments, skips_values):
    assert type(ours) is type(theirs), f"{type(ours)} for {type(theirs)}"
    if isinstance(theirs, tuple | list):
        assert len(ours) == len(theirs), "the lengths differ"
        for pair in zip(ours, theirs, strict=True):
            _compare(*pair, marks, arguments, skips_values)
        return
    if not isinstance(theirs, np.ndarray | np.generic | float | complex):
        assert ours == theirs, f"{ours} for {theirs}"
        return
    x, y = np.asarray(ours), np.asarray(theirs)
    assert (x.dtype, x.shape) == (y.dtype, y.shape), f"{x.dtype}{x.shape} for {y.dtype}{y.shape}"
    assert _layout(x) == _layout(y), f"the layout is {_layout(x)} for {_layout(y)}"
    for mine, other in zip(*arguments, strict=True):
        assert np.shares_memory(x, mine) == np.shares_memory(y, other), "only one is a view of an argument"
    if not skips_values:
        _compare_values(x, y, marks)


def _compare_values(x, y, marks):
    def require(agree):
        assert agree.all(), f"{x[~agree][:4]} for {y[~agree][:4]} at {np.argwhere(~agree)[:4].tolist()}"

    if y.dtype.kind in "mM":
        x, y = x.view(np.int64), y.view(np.int64)
    if y.dtype.kind not in "fc":
        require(np.asarray(x == y))
        return
    scale = np.abs(y[np.isfinite(y)]).max(initial=1)
    slack = 64 * np.finfo(y.dtype).eps * ("~" in marks)
    for p, q in ((x.real, y.real), (x.imag, y.imag)):
        require(np.asarray(np.isclose(p, q, slack, slack * scale, equal_nan=True)))
        if "=" not in marks:
            require(np.asarray((p != 0) | (q != 0) | (np.signbit(p) == np.signbit(q))))


@contextmanager
def compiling_quickly():
    """Without the loop optimizer, which has its own fuzzers, and with LLVM's quickest code."""
    plain = pipeline.parse("canonical(dce),lower(lower-to-llvm)")
    with (
        mock.patch.object(pipeline, "standard", lambda _: plain),
        mock.patch.object(compilation, "program_code", partial(compilation.program_code, level=0)),
    ):
        yield


def _run(function, parameters, marks, rng, dtypes):
    """Every set of arguments that one compiled version takes. False if NumPy takes none."""
    layouts = {name: rng.choice(_LAYOUTS) for name in _VARIABLES}
    compiled, signature, has_run = looptree.jit(function, cache=False, threads=1), None, False
    for shape, is_special in itertools.product(_SHAPES, (False, True)):
        make = partial(_arguments, parameters, rng.integers(2**32), dtypes, layouts, shape, is_special)
        signature = signature or signature_of(make())
        if signature_of(make()) != signature:
            continue
        (theirs, is_undefined), (ours, _) = _outcome(function, make()), _outcome(compiled, make())
        if isinstance(ours, looptree.CompileError):  # A refusal, made as it runs.
            continue
        try:
            if isinstance(theirs, Exception) or isinstance(ours, Exception):
                assert isinstance(ours, Exception), f"no error for {theirs!r}"
                assert isinstance(theirs, type(ours)), f"{ours!r} for {theirs!r}"
                continue
            is_open = is_undefined or (is_special and "?" in marks and "c" in "".join(dtypes))
            with np.errstate(all="ignore"):
                _compare(ours, theirs, marks, (ours[1], theirs[1]), is_open)
        except AssertionError as problem:
            given = [f"{name} = {value!r}" for name, value in zip(parameters, make(), strict=True)]
            problem.add_note("\n".join([f"on {dtypes}, {[str(layouts[name]) for name in parameters]}", *given]))
            raise
        has_run = True
    return has_run


def check(case, seed, dtypes=None):
    """Unless a pair of dtypes is given, draws them until the case compiles. It must for one of the common ones."""
    marks, statements = split(case)
    used = {node.id for node in ast.walk(ast.parse(statements)) if isinstance(node, ast.Name)}
    parameters = [name for name in _VARIABLES if name in used]
    function = function_of(statements, parameters)
    rng = np.random.default_rng([seed, zlib.crc32(case.encode())])
    drawn = [(first, first if rng.random() < 0.4 else second) for first, second in rng.choice(_DTYPES, (3, 2)).tolist()]
    refusal = None
    for pair in [dtypes] if dtypes else [*drawn, *[("f8", "f8"), ("i8", "i8")] * 3]:
        try:
            with compiling_quickly():
                if _run(function, parameters, marks, rng, pair):
                    return
        except looptree.CompileError as problem:
            refusal = problem
    raise AssertionError(f"it never ran: {refusal}")


def main(first, count, pattern="", *dtypes):
    np.set_printoptions(threshold=40, linewidth=160)
    failures = 0
    for case in (case for case in CASES if re.search(pattern, case)):
        for seed in range(int(first), int(first) + int(count)):
            try:
                check(case, seed, dtypes)
            except Exception as problem:
                print(f"--- {case}   (seed {seed})", repr(problem), *getattr(problem, "__notes__", ()), sep="\n")
                failures += 1
                break
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
