"""Jitted functions in other processes."""

import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
from support import random

import looptree
from looptree.backend.session import compiling


def make_norm(weight):
    @looptree.jit(threads=2)
    def norm(a):
        total = 0.0
        for i in range(a.shape[0]):
            total += weight * a[i] * a[i]
        return total

    return norm


def test_an_importable_function_pickles_by_name(tmp_path, monkeypatch):
    (tmp_path / "pickled_kernels.py").write_text("import looptree\n@looptree.jit\ndef twice(x):\n    return 2 * x\n")
    monkeypatch.syspath_prepend(tmp_path)
    from pickled_kernels import twice

    assert twice(2) == 4
    assert pickle.loads(pickle.dumps(twice)) is twice is copy.deepcopy(twice)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(twice, [1, 2.5]) == [2, 5.0]
        assert pool.apply(make_norm(2), [np.ones(3)]) == 6


def test_options_and_schedules_travel():
    norm, a = looptree.jit(make_norm(3).py_func, fastmath=True, schedule="vectorize i 2"), random(99)
    clone = pickle.loads(pickle.dumps(norm))
    assert clone(a) == norm(a)
    assert clone.explain(a).nests[0].chain == ("vectorize i 2",)
    tuned = make_norm(3)
    tuned.tune(a)
    assert pickle.loads(pickle.dumps(tuned))._tuned == tuned._tuned != {}


def test_source_travels_to_where_the_file_is_missing(tmp_path):
    script = tmp_path / "gone.py"
    script.write_text("""
import pickle, sys, looptree
OFFSET = 5
@looptree.jit
def shifted(x):
    return x + OFFSET
sys.stdout.buffer.write(pickle.dumps(shifted))
""")
    payload = subprocess.run([sys.executable, script], capture_output=True, check=True).stdout
    script.unlink()
    assert pickle.loads(payload)(1) == 6


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_fork_while_another_thread_compiles():
    started = threading.Event()

    def compile_():
        with compiling():
            started.set()
            make_norm(4)(np.ones(2))

    thread = threading.Thread(target=compile_)
    thread.start()
    started.wait()
    child = multiprocessing.get_context("fork").Process(target=lambda: os._exit(int(make_norm(5)(np.ones(2)))))
    child.start()
    child.join(30)
    child.kill()
    thread.join()
    assert child.exitcode == 10


def test_a_local_dask_cluster():
    from distributed import Client, LocalCluster

    norm, chunks = make_norm(0.5), [random(1000, seed=seed) for seed in range(8)]
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster, Client(cluster) as client:
        assert client.gather(client.map(norm, chunks)) == [norm.py_func(chunk) for chunk in chunks]
        with pytest.raises(looptree.CompileError):
            client.submit(norm, object()).result()


def test_a_notebook_sends_its_cells_along(tmp_path):
    cells = [
        "import pickle, looptree\ndef helper(x):\n    return x + 1\n",
        "@looptree.jit\ndef inner(x):\n    return helper(x) * 2\n",
        "@looptree.jit\ndef outer(x):\n    return inner(x) + helper(x)\n",
        "open('sent', 'wb').write(pickle.dumps(outer))",
    ]
    script = (
        f"from IPython import InteractiveShell as S\nfor cell in {cells!r}: S.instance().run_cell(cell).raise_error()"
    )
    environment = {**os.environ, "IPYTHONDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert pickle.loads((tmp_path / "sent").read_bytes())(1) == 6


def test_only_the_definitions_travel(tmp_path):
    script = tmp_path / "private.py"
    script.write_text("""
import pickle, sys, looptree
TOKEN = "hidden"; step = lambda x: (x +
    1); OTHER = "hidden"
class Steps:
    @staticmethod  # hidden
    def double(x):
        return 2 * x  # hidden
double = Steps.double
@looptree.jit(
    cache="hidden" == 1)
def both(x):
    return double(step(x))
sys.stdout.buffer.write(pickle.dumps(both))
""")
    payload = subprocess.run([sys.executable, script], capture_output=True, check=True).stdout
    assert b"hidden" not in payload
    assert pickle.loads(pickle.dumps(pickle.loads(payload)))(1) == 4


def test_an_unsupported_platform_is_one_sentence():
    program = "import os, sys; sys.maxsize = 2**31 - 1; import looptree"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert printed.splitlines()[-1].startswith("ImportError: looptree needs a 64-bit Python")
