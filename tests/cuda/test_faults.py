import math

import numpy as np
import pytest
from cuda_support import SIMULATED, on_device
from support import random

import looptree
from looptree.backend.cuda import driver


def roots(table, picks, out):
    for i in range(len(picks)):
        out[i] = math.sqrt(table[picks[i]])


def test_a_failed_check_raises_and_the_next_call_works(device, simulator):
    compiled, table, out = looptree.jit(roots, device=device, cache=False), random(5000), np.zeros(5000)
    picks = np.arange(5000)[::-1] - 2500
    for wrong in (5000, -5001, 2**62):
        with pytest.raises(IndexError, match=rf"{wrong} .* 5000 \(.*line \d+\)"):
            compiled(table, np.where(np.arange(5000) == 77, wrong, picks), on_device(out, device))
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        compiled(-table, picks, out)
    with pytest.raises(IndexError):
        compiled(table, picks, out[:-1])
    compiled(table, picks, out)
    assert (out == np.sqrt(table[picks])).all()


def counted(picks, counts):
    for t in range(3):
        for i in range(len(picks)):
            counts[picks[i]] += 1
        for i in range(len(counts)):
            counts[i] *= 2


@pytest.mark.parametrize("schedule", ["map i 32; map i.2 32", "offload t; map i 64; map i.2 64"])
def test_nothing_runs_after_a_failure(schedule, device, simulator):
    picks, counts = np.full(500, 10**9), on_device(np.ones(9, np.int64), device)
    with pytest.raises(IndexError):
        looptree.jit(counted, device=device, schedule=schedule, cache=False)(picks, counts)
    assert (np.asarray(counts) == 1).all()


def test_running_out_of_memory(simulator):
    compiled, x = looptree.jit(lambda x: x * x + 1, device=SIMULATED, cache=False), random(50_000)
    simulator.capacity = sum(memory.size for memory in simulator.allocations.values()) + x.nbytes * 3 // 2
    with pytest.raises(MemoryError, match="the GPU has no room for another 400000 bytes"):
        compiled(x)
    assert (compiled(x[:9000]) == x[:9000] * x[:9000] + 1).all()


def test_each_failure_of_the_driver_is_reported(simulator, monkeypatch):
    compiled, table, picks = looptree.jit(roots, device=SIMULATED, cache=False), random(5000), np.arange(5000)
    compiled(table, picks, np.zeros(5000))
    functions = compiled._specialization((table, picks, table.copy())).compiled._driver.table
    for place, name in enumerate(driver.IN_CALLS):
        if simulator.counts[name] and not name.startswith(("cuCtxPop", "cuMemFree")):
            working, failing = functions[place], driver.prototype(name)(lambda *_: 719)
            functions[place] = driver.ctypes.cast(failing, driver.c_void_p).value
            try:
                with pytest.raises(RuntimeError, match=f"failed in {name} with CUDA_ERROR_LAUNCH_FAILED"):
                    compiled(table, picks, np.zeros(5000))
            finally:
                functions[place] = working


def test_without_a_driver_nothing_runs(monkeypatch):
    monkeypatch.setattr(driver, "_LIBRARY", "libnothing.so.1")
    monkeypatch.setattr("looptree.backend.cuda.calls.installed_driver", driver.installed_driver.__wrapped__)
    compiled, out = looptree.jit(roots, device="cuda"), np.zeros(4)
    with pytest.raises(RuntimeError, match="needs NVIDIA's driver"):
        compiled(np.ones(4), np.arange(4), out)
    assert not out.any() and ".entry kernel0" in compiled.explain(np.ones(4), np.arange(4), out).assembly()


def test_without_a_gpu_nothing_runs(simulator):
    none = driver.prototype("cuInit")(lambda _: driver.CUDA_ERROR_NO_DEVICE)
    address = driver.ctypes.cast(none, driver.c_void_p).value
    with pytest.raises(RuntimeError, match="the driver finds none"):
        driver.Driver(lambda name: address if name == "cuInit" else simulator.address_of(name))


def test_wrong_uses():
    with pytest.raises(ValueError, match='give "cuda", "cuda-simulator"'):
        looptree.jit(roots, device="gpu")
    with pytest.raises(TypeError, match="leave `device` out"):
        looptree.cfunc("float64(float64)", device="cuda")(lambda x: x)
    with pytest.raises(looptree.CompileError, match="a step for a GPU"):
        looptree.jit(roots, schedule="map i 32", cache=False)(np.ones(4), np.arange(4), np.zeros(4))
