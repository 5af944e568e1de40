"""Many threads, many calls, and Ctrl-C."""

import gc
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from support import allocated, random

import looptree
from looptree.backend import cache


def make_adder(amount):
    def add(a):
        for i in range(a.shape[0]):
            a[i] += amount

    return add


def test_eight_threads_compile_and_call_at_once():
    shared, barrier = looptree.jit(make_adder(1), threads=2), threading.Barrier(8)

    def work(number):
        own = looptree.jit(make_adder(number))
        a = np.zeros(50_000, [np.float64, np.float32, np.int32, np.int64][number % 4])
        barrier.wait()
        for _ in range(100):
            shared(a)
            own(a)
        return set(a.tolist())

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(8))) == [{100 * (number + 1)} for number in range(8)]
    assert len(shared._versions) == 4


def scratch(a, position):
    b = np.zeros(a.shape[0])
    for i in range(a.shape[0]):
        b[i] = a[i]
    return b[position]


def fresh(a, position):
    b = np.zeros(a.shape[0])
    b[position] = 1
    return b


@pytest.mark.parametrize(
    ("function", "size", "position", "calls"),
    [(scratch, 16, 3, 1_000_000), (fresh, 1000, 3, 5000), (scratch, 1000, 1000, 1000), (fresh, 1000, 1000, 1000)],
)
def test_calls_leak_nothing(function, size, position, calls):
    compiled, a = looptree.jit(function, threads=1), random(size)

    def raised(count):
        errors = 0
        for _ in range(count):
            try:
                compiled(a, position)
            except IndexError:
                errors += 1
        return errors

    raised(10)
    references, before = sys.getrefcount(a), allocated()
    assert raised(calls) == calls * (position == size)
    assert all(allocated() - before < [200_000, 300])
    assert sys.getrefcount(a) == references


def interrupted_at(event, call):
    """Send Ctrl-C when `call` has entered so many functions. Gives how many it entered, if it finished."""
    entered = 0

    def count(frame, kind, _):
        nonlocal entered
        entered += kind == "call"
        if entered == event:
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    try:
        sys.setprofile(count)
        call()
    except KeyboardInterrupt:
        return None
    finally:
        sys.setprofile(None)
    return entered


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.skipif(not callable(signal.getsignal(signal.SIGINT)), reason="Ctrl-C is ignored in this process")
def test_ctrl_c_anywhere_in_a_compile(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPTREE_CACHE_DIR", str(tmp_path))
    handler = signal.getsignal(signal.SIGINT)
    looptree.jit(make_adder(-1))(np.zeros(9))
    total = interrupted_at(-1, lambda: looptree.jit(make_adder(-2))(np.zeros(9)))
    stopped = 0
    for amount, share in enumerate([*np.linspace(0.001, 0.9, 12), *np.linspace(0.93, 0.999, 6)], 2):
        compiled, a = looptree.jit(make_adder(amount)), np.zeros(9)
        stopped += interrupted_at(int(share * total), lambda f=compiled: f(np.zeros(9))) is None
        with ThreadPoolExecutor(1) as other:
            other.submit(compiled, a).result(60)
        assert set(a) == {amount}
        assert gc.isenabled() and signal.getsignal(signal.SIGINT) is handler
    assert stopped >= 10
    assert {path.suffix for path in tmp_path.iterdir()} == {".code"}


def test_ctrl_c_during_the_first_imports(tmp_path):
    script = tmp_path / "first.py"
    script.write_text("""
import signal, sys, numpy as np, looptree
signal.signal(signal.SIGINT, signal.default_int_handler)

@looptree.jit(cache=False)
def add(a):
    for i in range(a.shape[0]):
        a[i] += 1

def watch(frame, kind, _):
    if kind == "return" and frame.f_code.co_name == "<module>" and frame.f_globals["__name__"].endswith(".scf"):
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

a = np.zeros(3)
try:
    sys.setprofile(watch)
    add(a)
except KeyboardInterrupt:
    add(a)
    print(a.sum())
""")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout == "3.0\n"


def test_ctrl_c_during_a_cache_write(tmp_path, monkeypatch):
    def half(path, content):
        with open(path, "wb") as file:
            file.write(content[: len(content) // 2])
        raise KeyboardInterrupt

    monkeypatch.setenv("LOOPTREE_CACHE_DIR", str(tmp_path))
    cache.store("key", b"old")
    monkeypatch.setattr("pathlib.Path.write_bytes", half)
    with pytest.raises(KeyboardInterrupt):
        cache.store("key", b"new")
    assert cache.load("key") == b"old"
    assert len(list(tmp_path.iterdir())) == 1


@pytest.fixture
def hears_ctrl_c():
    """A shell's background jobs start with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("hears_ctrl_c")
@pytest.mark.parametrize("is_routed", [False, True])
def test_ctrl_c_after_the_native_code_is_seen_and_leaks_nothing(is_routed):
    compiled, a = looptree.jit(fresh, threads=1), random(2000)
    for _ in range(4):
        compiled(a, 3)
    (versions,) = compiled._versions.values()

    def call():
        with suppress(IndexError):
            compiled(a, 2000) if is_routed else versions.all[0].call([a, 2000])

    call()
    events, before = interrupted_at(0, call), allocated()
    assert all(interrupted_at(event, call) is None for event in range(1, events + 1))
    assert (allocated() - before)[0] < a.nbytes
