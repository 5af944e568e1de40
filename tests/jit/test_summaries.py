"""A warm start skips translation, and still notices every change."""

import linecache

import numpy as np
import pytest

from looptree._jit import compilation

PROGRAM = """
import enum, math, types
from collections import namedtuple
import numpy as np
import looptree

settings = types.ModuleType("settings")
settings.gain = 2
Pair = namedtuple("Pair", "low high")
TABLE, STEPS, ZERO = np.arange(3.0), [1, 2], 0.0
class Mode(enum.IntEnum):
    FAST = 1
class Limits:
    top = 10
class Negative(Exception):
    pass

def shift(x, by=1, *, again=0):
    return x + by + again

def make(weight):
    @looptree.jit
    def program(x, apply):
        if x < 0:
            raise Negative("below zero")
        total = apply(x) * weight * settings.gain + TABLE[1] + STEPS[1] + Mode.FAST + Limits.top
        return Pair(low=math.copysign(1, ZERO), high=total)
    return program

program = make(3)
"""
EDITS = [
    ("gain = 2", "gain = 2.5"),
    ("low high", "high low"),
    ("arange(3.0)", "arange(3)"),
    ("[1, 2]", "[1, 5]"),
    ("], 0.0", "], -0.0"),
    ("FAST = 1", "FAST = 4"),
    ("top = 10", "top = 11"),
    ("by=1", "by=2"),
    ("again=0", "again=1"),
    ("x + by", "x - by"),
    ("make(3)", "make(4)"),
]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs a program afresh, checks its answer, and gives its names and whether it was translated."""
    monkeypatch.setenv("LOOPTREE_CACHE_DIR", str(tmp_path / "cache"))
    translated, translate = [], compilation.translate
    monkeypatch.setattr(compilation, "translate", lambda *a, **k: translated.append(1) or translate(*a, **k))

    def run(text):
        (file := tmp_path / "program.py").write_text(text)
        linecache.clearcache()
        names, before = {"__name__": "program"}, len(translated)
        exec(compile(text, file, "exec"), names)
        program = names["program"]
        assert repr(program(1, names["shift"])) == repr(program.py_func(1, names["shift"]))
        return names, len(translated) > before

    return run


def test_every_edit_is_noticed(start):
    assert start(PROGRAM)[1]
    for old, new in EDITS:
        assert old in PROGRAM and start(PROGRAM.replace(old, new))[1]
    assert not start(PROGRAM)[1]


def test_a_loaded_version_is_bound_to_the_objects_of_this_run(start):
    start(PROGRAM)
    names, is_translated = start(PROGRAM.replace("arange(3.0)", "ones(3)"))
    program, shift = names["program"], names["shift"]
    assert not is_translated and type(program(1, shift)) is names["Pair"]
    with pytest.raises(names["Negative"]):
        program(-1, shift)
    for change in (
        lambda: names["TABLE"].fill(np.pi),
        names["STEPS"].reverse,
        lambda: vars(names["settings"]).update(gain=7),
    ):
        change()
        assert program(1, shift) == program.py_func(1, shift)
