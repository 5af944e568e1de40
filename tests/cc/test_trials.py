"""A compiled program keeps its own loops wherever the fast version would lose."""

import os
import re
import shutil

from c_support import run
from support import tool

from looptree.cc import driver

# The clock is a mock. Only the fast version takes scratch memory, which `slow` makes dear or cheap.
CLOCK = """#include <stdlib.h>
#include <time.h>
long ticks, slow;
void *__real_malloc(size_t), *__real_aligned_alloc(size_t, size_t);
void *__wrap_malloc(size_t size) { ticks += slow; return __real_malloc(size); }
void *__wrap_aligned_alloc(size_t to, size_t size) { ticks += slow; return __real_aligned_alloc(to, size); }
int __wrap_clock_gettime(clockid_t id, struct timespec *t) { *t = (struct timespec){0, ticks += 500000}; return 0; }
void product(int, int, double *, double *, double *);
double a[4096], b[4096], c[4096];
int main(int argc, char **argv) {
    slow = atol(argv[3]);
    for (int call = 0; call < 100; call++) product(atoi(argv[1]), atoi(argv[2]), a, b, c);
}
"""
PRODUCT = """void product(int m, int n, double *a, double *b, double *c) {
    for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}
"""


def test_the_guard_tests_sizes_and_times_both_versions(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPTREE_CLANG", tool("clang-22"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "main.c").write_text(CLOCK)
    (tmp_path / "product.c").write_text(PRODUCT)
    wraps = "-Wl,--wrap=malloc,--wrap=aligned_alloc,--wrap=clock_gettime"
    for flag in ("-ffp-contract=off", "-ffast-math"):
        assert driver.main(["-O2", "-march=native", flag, "main.c", "product.c", wraps, "-o", "program"]) == 0
        shutil.move("program", flag[1:])

    def said(program, *arguments):
        return run(f"./{program}", *arguments, env=os.environ | {"LOOPTREE_STATS": "1"}, check=True).stderr

    def fast_runs(*arguments):
        return int(re.search(r"held in (\d+) of 100", said(*arguments))[1])

    assert "100: there is too little work" in said("ffp-contract=off", 3, 3, 0)
    assert "100: a loop is too short" in said("ffp-contract=off", 1, 64, 0)
    assert fast_runs("ffp-contract=off", 64, 64, -200_000) > 95
    assert fast_runs("ffp-contract=off", 64, 64, 500_000) < 20
    # Here the versions may round differently, so the clock must not choose.
    assert fast_runs("ffast-math", 64, 64, 500_000) == 100
