import os
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import looptree
from looptree._jit import compilation
from looptree.backend import cache
from looptree.cli import main

PROGRAM = """
import sys, numpy as np, looptree
STEP = {step}

@looptree.jit
def add(a):
    for i in range(a.shape[0]):
        a[i] += STEP {operator} 2

a = np.zeros(int(sys.argv[1]))
add(a)
heavy = ("islpy", "looptree.loops.", "looptree.passes.forms", "looptree.passes.to_llvm")
print(a[0], "cold" if any(name.startswith(heavy) for name in sys.modules) else "warm")
"""


def codes():
    return [entry for entry in cache.entries() if not entry.label().endswith("summary")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPTREE_CACHE_DIR", str(tmp_path / "a cache"))
    return tmp_path / "a cache"


@pytest.fixture
def compiles(monkeypatch):
    """Calls a new jitted function, checks its answer, and says whether that took a compilation."""
    lowered, lower = [], compilation.lower
    monkeypatch.setattr(compilation, "lower", lambda *args: lowered.append(1) or lower(*args))

    def call(step=1, dtype=float, **options):
        def add(a):
            for i in range(a.shape[0]):
                a[i] += step

        a = np.zeros(9, dtype)
        lowered.clear()
        looptree.jit(add, **{"threads": 1, **options})(a)
        assert set(a) == {step}
        return bool(lowered)

    return call


def test_a_warm_start_loads_no_optimizer_and_notices_edits(tmp_path):
    def start(size):
        return subprocess.Popen([sys.executable, script, str(size)], stdout=subprocess.PIPE, text=True)

    script = tmp_path / "program.py"
    script.write_text(PROGRAM.format(step=3, operator="*"))
    racers = [start(100) for _ in range(2)]
    assert [racer.communicate()[0].split()[0] for racer in racers] == ["6.0", "6.0"]
    assert len(codes()) == 1
    assert start(300).communicate()[0] == "6.0 warm\n"
    script.write_text(PROGRAM.format(step=3, operator="+"))
    assert start(100).communicate()[0] == "5.0 cold\n"


def test_whatever_changes_the_code_changes_the_key(compiles, monkeypatch):
    variants = [{}, {"step": 2}, {"dtype": np.float32}, {"fastmath": True}, {"threads": 2}, {"schedule": "unroll i 2"}]
    assert all(compiles(**variant) for variant in variants)
    assert not any(compiles(**variant) for variant in variants)
    monkeypatch.setattr(cache, "compiler_version", lambda: "another")
    assert compiles()


def test_cache_false_neither_reads_nor_writes(compiles, folder):
    assert compiles(cache=False) and not folder.exists()
    assert compiles() and compiles(cache=False)


def test_a_damaged_entry_is_a_miss_and_is_replaced(compiles):
    compiles(step=2)
    other = codes()[0].path.read_bytes()
    cache.trim(0)
    compiles()
    path = codes()[0].path
    good = path.read_bytes()
    for damaged in (
        b"",
        good[:-9],
        good[:-99] + bytes([good[-99] ^ 1]) + good[-98:],
        good.replace(b" 1\n", b" 0\n", 1),
        other,
    ):
        path.write_bytes(damaged)
        assert compiles() and not compiles()


def test_a_cache_that_cannot_be_written(compiles, folder, monkeypatch):
    def refuse(*args):
        raise PermissionError

    folder.write_text("a file is in the way")
    assert compiles() and compiles()
    folder.unlink()
    compiles()
    monkeypatch.setattr("pathlib.Path.write_bytes", refuse)
    monkeypatch.setattr("os.utime", refuse)
    assert not compiles() and compiles(step=2) and compiles(step=2)


def test_the_least_recently_used_entries_go_first(monkeypatch):
    monkeypatch.setenv("LOOPTREE_CACHE_MB", "0.0035")
    for age, key in enumerate("abc", 1):
        cache.store(key, bytes(1000))
        os.utime(cache.entries()[0].path, (age, age))
    cache.load("a")
    cache.store("d", bytes(1000))
    assert [key for key in "abcd" if cache.load(key)] == ["a", "c", "d"]


def test_the_command_shows_and_clears_only_its_own_files(compiles, folder, monkeypatch):
    def run(*words):
        return CliRunner().invoke(main, ["cache", *words])

    assert "0 entries" in run().output
    compiles()
    (folder / "notes.code").write_text("mine")
    assert all(part in run().output for part in (str(folder), "2 entries", "add(float64[9])"))
    assert "removed 2 entries" in run("clear").output
    assert [path.name for path in folder.iterdir()] == ["notes.code"]
    monkeypatch.setenv("LOOPTREE_CACHE_MB", "lots")
    assert run().exit_code == 1 and "number of megabytes" in run().output


def test_another_helper_is_another_entry():
    def applied(helper):
        @looptree.jit
        def call(x):
            return helper(x)

        return call(3)

    def double(x):
        return x * 2

    def square(x):
        return x * x

    assert [applied(helper) for helper in (double, square, looptree.jit(double))] == [6, 9, 6]
    assert len(codes()) == 2


def test_no_home_directory_is_a_miss(monkeypatch, tmp_path):
    for name in ("HOME", "XDG_CACHE_HOME", "LOOPTREE_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert looptree.jit(lambda x: x + 1)(1) == 2
    assert not list(tmp_path.iterdir())
