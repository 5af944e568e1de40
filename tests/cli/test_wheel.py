import subprocess
import sys
from pathlib import Path

SCRIPT = """
import numpy as np, looptree
assert "installed" in looptree.__file__

@looptree.jit(threads=2)
def double(A):
    B = np.empty(len(A))
    for i in range(len(A)):
        B[i] = 2 * A[i]
    return B

print(double(np.ones(10**6)).sum())
"""


def test_wheel_runs_outside_the_checkout_without_a_compiler(tmp_path):
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=root, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = ["install", "--quiet", "--no-deps", "--no-index", "--target", tmp_path / "installed", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    (tmp_path / "job.py").write_text(SCRIPT)
    bare = {"PYTHONPATH": str(tmp_path / "installed"), "PATH": "", "LOOPTREE_CACHE_DIR": str(tmp_path / "cache")}
    done = subprocess.run([sys.executable, "job.py"], cwd=tmp_path, env=bare, capture_output=True, text=True)
    assert done.stdout == "2000000.0\n", done.stderr
    assert (tmp_path / "installed/looptree/py.typed").exists()
