"""Where arrays are, and what is copied."""

import gc
import pickle
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from cuda_support import SIMULATED, WithDLPack, WithInterface, on_device, view_of
from support import assert_matches_python, random

import looptree
import looptree.mlir

jit = looptree.jit(device=SIMULATED, cache=False)


def smooth(u, v, steps):
    for _ in range(steps):
        u[0] = 1.0
        for i in range(1, len(u) - 1):
            v[i] = 0.5 * (u[i - 1] + u[i + 1])
        for i in range(1, len(u) - 1):
            u[i] = v[i]


def shifted(source, target):
    for i in range(len(target)):
        target[i] += 2 * source[i]


def doubled(x):
    out = np.empty_like(x)
    for i in range(len(x)):
        out[i] = 2 * x[i]
    return out, out[::-2], x, x[1:], np.array([x[0], 1.0]), out[3]


shifted_on_device, doubled_on_device = jit(shifted), jit(doubled)


def test_numpy_arrays_go_in_once_and_come_back_only_if_written(simulator):
    x, y = random(5000), np.zeros(5000)
    shifted_on_device(x, y)
    assert (y == 2 * x).all()
    assert (simulator.counts["bytes in"], simulator.counts["bytes out"]) == (2 * x.nbytes, y.nbytes)


def test_a_time_loop_on_device_arrays_neither_copies_nor_waits(simulator):
    u, v, compiled = random(3000), np.zeros(3000), jit(smooth).with_schedule("map i 64; map i.2 64")
    given = on_device(u), on_device(v)
    for _ in range(2):  # The second call is a repeat.
        simulator.counts.clear()
        compiled(*given, 7)
        smooth(u, v, 7)
        used = {name for name in simulator.counts if name.startswith(("cuMem", "cuStream", "cuLaunch"))}
        assert used == {"cuLaunchKernel"} and simulator.counts["cuLaunchKernel"] == 21
    assert "cuPointerGetAttribute" not in simulator.counts
    assert (np.asarray(given[0]) == u).all()


def running_sums(x, first, factor):
    for i in range(first, len(x)):
        x[i] += factor * x[i - 1]


def test_a_call_is_repeated_with_other_numbers_and_the_host_still_has_room(simulator):
    """The loop runs on the host, in memory that stands for the array."""
    x, compiled = random(5000), jit(running_sums).with_schedule("unroll i 2")
    given = on_device(x)
    for numbers, is_repeat in (((1, 0.5), False), ((1, 0.5), True), ((1, -0.25), True), ((7, 0.0), None)):
        gc.collect()
        simulator.counts.clear()
        compiled(given, *numbers)
        running_sums(x, *numbers)
        assert simulator.counts["bytes out"] == x.nbytes and (np.asarray(given) == x).all()
        assert is_repeat in (None, not simulator.counts["cuPointerGetAttribute"])


class LikeJax(WithDLPack):
    """Its interface is of version 2, its arrays are read-only, and it takes only dense results, in 32 bits."""

    def __init__(self, array):
        super().__init__(array)
        self.streams, self.dtype, self.__dlpack__ = [], np.dtype(np.float32), self.export
        changes = {"version": 2, "stream": None, "data": (array._layout.address, True)}
        self.__cuda_array_interface__ = array.__cuda_array_interface__ | changes

    def export(self, stream, **options):
        self.streams.append(stream)
        return self.array.__dlpack__(stream=stream, **options)

    def from_dlpack(self, array):
        if array._layout.strides:
            raise RuntimeError("only trivial strides")
        array.__dlpack__(stream=99)
        return LikeJax(array)


def test_jax_s_arrays_are_waited_for_and_its_results_keep_their_bits(simulator):
    compiled, given = jit(lambda x: (y := x + x, y[::2], x * np.float64(0.1))), LikeJax(on_device(np.ones(900, "f4")))
    taken, with_gaps, wide = compiled(given)
    assert set(given.streams) == {1} and type(taken) is LikeJax and (np.asarray(with_gaps) == 2).all()
    assert type(wide) is not LikeJax and (np.asarray(wide) == 0.1).all()
    del taken, with_gaps, wide
    gc.collect()
    assert simulator.counts["cuCtxSynchronize"] == 2  # Its own stream may still be reading them.
    with pytest.raises(ValueError, match="read-only"):
        shifted_on_device(given, given)


@pytest.mark.parametrize("kind", [lambda array: array, WithDLPack])
def test_results_stay_on_the_device_as_the_same_kind(kind, simulator):
    x = random(20_000)
    given = kind(on_device(x))
    simulator.counts.clear()
    *arrays, number = results = doubled_on_device(given)
    assert simulator.counts["bytes out"] == 16 and number == 2 * x[3]
    assert results[2] is given and {type(array) for array in arrays} == {type(given)}
    del given, results
    assert all(np.array_equal(ours, theirs) for ours, theirs in zip(arrays, doubled(x), strict=False))


def test_overlapping_and_strided_views(device, simulator):
    def overlapping(pick):
        return lambda: pick(random(4000))

    views = [
        lambda a: (a[:-1], a[1:]),
        lambda a: (a[::2], a[1::2]),
        lambda a: (a[:9], a[::-3][:9]),
        lambda a: (a[:0],) * 2,
    ]
    assert_matches_python(shifted, *map(overlapping, views), device=device)
    # The guard fails for these, so the host does the work, and must leave the gaps alone.
    whole, expected = on_device(x := random(300), device), x.copy()
    looptree.jit(shifted, device=device)(view_of(whole, lambda a: a[:-2:2]), view_of(whole, lambda a: a[2::2]))
    shifted(expected[:-2:2], expected[2::2])
    assert (np.asarray(whole) == expected).all()


def test_what_another_thread_writes_between_the_elements_is_kept(simulator, monkeypatch):
    table, launch = np.zeros((3000, 2)), simulator._simulate

    def meanwhile(*arguments):
        table[:, 1] = 7
        return launch(*arguments)

    monkeypatch.setattr(simulator, "_simulate", meanwhile)
    shifted_on_device(np.ones(3000), table[:, 0])
    assert (table == [2, 7]).all()


def test_a_call_joins_the_stream_of_its_arrays(simulator):
    x, y = on_device(random(5000)), on_device(np.zeros(5000))

    def calls(first, second):
        simulator.streams = []
        shifted_on_device(WithInterface(x, stream=first), WithInterface(y, stream=second))
        return simulator.streams

    launch, wait = "cuLaunchKernel", "cuStreamSynchronize"
    assert calls(77, 77) == [(launch, 77)]
    assert calls(77, 88) == [(wait, 88), (launch, 77), (wait, 77)]
    assert calls(None, None) == [(launch, 1), (wait, 1)]
    with pytest.raises(ValueError, match="read-only"):
        shifted_on_device(x, WithInterface(y, data=(y._layout.address, True)))
    with pytest.raises(RuntimeError, match="cuPointerGetAttribute"):
        shifted_on_device(x, WithInterface(y, data=(4096, False)))


def test_a_tensor_runs_on_the_current_stream_of_pytorch(simulator, monkeypatch):
    class Tensor(WithInterface):
        __module__, device, is_conj, is_neg = "torch", 0, bool, bool

    streams = SimpleNamespace(current_stream=lambda device: SimpleNamespace(cuda_stream=55))
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(Tensor=Tensor, cuda=streams, from_dlpack=Tensor))
    given, simulator.streams = Tensor(on_device(x := random(5000)), stream=None), []
    result = jit(lambda x: x + 1)(given)
    assert {stream for _, stream in simulator.streams} == {55}
    assert type(result) is Tensor and (np.asarray(result.array) == x + 1).all()


def mixed(x, rng):
    """Code for the host, between kernels."""
    rows, error = [], 1.0
    while error > 0.2:
        y = x * 0.5 + rng.random() * 0.01
        x[:] = y[::-1]
        x[3] += x[4]
        x[:100] = np.sort(x[:100])
        error = np.max(np.abs(x))
        rows.append(y)
    for row in rows:
        row += x
    return rows, np.cumsum(x)


def test_the_host_and_the_device_see_each_other_s_writes(device, simulator):
    assert_matches_python(mixed, lambda: (random(40_000), np.random.default_rng(1)), device=device)
    assert simulator.counts["cuLaunchKernel"] > 8 or device == "cuda"


def test_a_device_array_is_not_left_in_a_list():
    with pytest.raises(TypeError, match="return it in a tuple"):
        jit(lambda x: [x[n:] for n in range(len(x))])(on_device(random(3)))


def test_threads_may_call_at_once(simulator):
    outputs = [np.zeros(5000) for _ in range(4)]
    threads = [threading.Thread(target=shifted_on_device, args=(np.full(5000, n), y)) for n, y in enumerate(outputs)]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    assert [set(y) for y in outputs] == [{0}, {2}, {4}, {6}]


def test_kernels_come_from_the_disk_cache_and_the_device_is_pickled(simulator, monkeypatch):
    x, y = random(5000), np.zeros(5000)
    looptree.jit(shifted)(x, y)
    looptree.jit(shifted, device=SIMULATED)(x, y)
    monkeypatch.setattr("looptree._jit.compilation._machine_code", None)
    pickle.loads(pickle.dumps(looptree.jit(shifted, device=SIMULATED)))(x, y)
    assert simulator.counts["cuLaunchKernel"] == 2 and (y == 2 * x + 2 * x + 2 * x).all()


PRODUCT = """
func.func @main(%a: tensor<70x50xf32>, %b: tensor<50x90xf32>) -> tensor<70x90xf32> {
  %zero = arith.constant dense<0.0> : tensor<70x90xf32>
  %c = linalg.matmul ins(%a, %b : tensor<70x50xf32>, tensor<50x90xf32>) outs(%zero : tensor<70x90xf32>) -> tensor<70x90xf32>
  return %c : tensor<70x90xf32>
}"""  # noqa: E501


def test_mlir_takes_a_device(device, simulator):
    a, b = random(70, 50, dtype=np.float32), random(50, 90, dtype=np.float32)
    expected, product = (
        looptree.mlir.compile(PRODUCT, optimize=False)(a, b),
        looptree.mlir.compile(PRODUCT, device=device),
    )
    assert (product(a, b) == expected).all() and "gpu.launch" in product.ir()
    result = product(on_device(a, device), on_device(b, device))
    assert hasattr(result, "__cuda_array_interface__") and (np.asarray(result) == expected).all()
    with pytest.raises(TypeError, match="would need a copy"):
        product(on_device(np.asfortranarray(a), device), b)
