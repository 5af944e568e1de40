"""Helpers that tests share."""

import ctypes
import gc
import importlib
import os
import shutil
import sys
import warnings
from collections import deque

import numpy as np
import pytest

import looptree
from looptree.frontends.python.heap.graphs import fields_of
from looptree.frontends.python.identity import is_plain_object

_COMPARED = (ArithmeticError, LookupError, ValueError, NameError, AssertionError, MemoryError, RuntimeError)


def tool(name):
    """The path of an outside program. Without it the test skips, except in CI."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def module(name):
    """An outside Python package, by the same rule."""
    return importlib.import_module(name) if os.environ.get("CI") else pytest.importorskip(name)


def random(*shape, dtype=np.float64, seed=0):
    values = np.random.default_rng([seed, *shape]).random(shape)
    return (values if np.dtype(dtype).kind == "f" else values * 200 - 100).astype(dtype)


def _bits(value):
    if isinstance(value, tuple | list):
        return [_bits(item) for item in value]
    if isinstance(value, dict | deque):
        return type(value), _bits(list(value.items() if isinstance(value, dict) else value))
    if isinstance(value, set | frozenset):
        return type(value), _bits(sorted(value))
    if isinstance(value, np.random.Generator):
        return value.bit_generator.state
    if is_plain_object(value):
        return type(value), _bits(sorted(fields_of(value).items()))
    if value is None:
        return None
    array = np.asarray(value)
    if array.dtype.kind == "c":
        return type(value), _bits([array.real, array.imag])
    canonical = np.where(np.isnan(array), np.nan, array).astype(array.dtype) if array.dtype.kind == "f" else array
    return type(value), array.dtype, array.shape, canonical.tobytes()


def outcome(function, make_arguments):
    """What a call returns and leaves in its arguments, or the type of what it raises."""
    arguments = make_arguments()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
        try:
            return _bits([function(*arguments), *arguments])
        except _COMPARED as problem:
            return type(problem)


def assert_matches_python(function, *argument_makers, **options):
    """Each maker gives fresh arguments, so that views and overlaps survive."""
    compiled = looptree.jit(function, **{"cache": False, **options})
    for make_arguments in argument_makers:
        assert outcome(compiled, make_arguments) == outcome(function, make_arguments), make_arguments()


def allocated():
    """Bytes that malloc has handed out, and Python's own blocks."""

    class Statistics(ctypes.Structure):
        _fields_ = [("words", ctypes.c_size_t * 10)]

    report = getattr(ctypes.CDLL(None), "mallinfo2", None) or pytest.skip("needs glibc")
    report.restype = Statistics
    gc.collect()
    words = report().words
    return np.array([words[4] + words[7], sys.getallocatedblocks()])
