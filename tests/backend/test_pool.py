"""The thread pool as a guest in a C program."""

import pytest
from c_support import run
from support import tool

from looptree.backend import runtime
from looptree.cc import driver
from looptree.target import host

LIBRARY = """
enum { N = 600 };
double A[N][N], B[N][N], C[N][N];
void product(int n) {
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) C[i][j] += A[i][k] * B[k][j];
}
"""
HEAD = """
#include <assert.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>
void looptree_parallel_for(void *task, void *closure, long count, long threads, void *waiting);
static int threads(void) {
    int count = -2;
    DIR *tasks = opendir("/proc/self/task");
    while (readdir(tasks)) count++;
    closedir(tasks);
    return count;
}
// Each of two iterations waits for the other, so a worker runs one.
static _Atomic int arrived;
static volatile double one = 1, third[2];
static void meet(void *unused, long i, long end, long worker) {
    for (arrived++; arrived % 2;) usleep(100);
    third[worker] = one / 3;
}
static void run_two(void) { looptree_parallel_for(meet, 0, 2, 2, 0); }
static _Atomic char visits[5000];
static void visit(void *unused, long i, long end) { while (i < end) visits[i++]++; }
// The first iteration lasts until nearly all the others are done.
static _Atomic long done;
static void lopsided(void *unused, long i, long end) {
    for (; i < end; i++, done++) while (i == 0 && done < 990) usleep(100);
}
"""
PROGRAMS = {
    "each iteration runs once": "for (int n = 0; n < 5000; n += 1 + n / 3) for (int t = 1; t < 200; t *= 3) {"
    " looptree_parallel_for(visit, 0, n, t, 0); for (int i = 0; i < 5000; i++) { assert(visits[i] == (i < n));"
    " visits[i] = 0; } }",
    "a costly iteration holds few others back": "looptree_parallel_for(lopsided, 0, 1000, 2, 0);",
    "workers take the caller's rounding": "for (int up = 0; up < 4; up++) {"
    " fesetround(up % 2 ? FE_UPWARD : FE_TONEAREST); run_two(); assert(third[0] == third[1]); }",
    "workers take no signals": "run_two(); sigset_t set; int got; sigemptyset(&set); sigaddset(&set, SIGUSR1);"
    " sigprocmask(SIG_BLOCK, &set, 0); kill(getpid(), SIGUSR1); usleep(20000); sigwait(&set, &got);",
    "idle workers end and come back": "run_two(); while (threads() > 1) usleep(20000); run_two();",
    "the last thread ends the process": "run_two(); pthread_exit(0);",
    "a child has its own workers": "run_two(); int status; if (!fork()) { run_two(); return 0; }"
    " wait(&status); assert(!status);",
}


def check(directory, body, *inputs):
    (directory / "main.c").write_text(f"{HEAD}int main(int count, char **words) {{ {body} }}")
    run(tool("clang-22"), "-w", "main.c", *inputs, "-lm", "-pthread", cwd=directory, check=True)
    done = run("./a.out", cwd=directory, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture
def pool():
    return [part for part in runtime.exports(host().triple) if part.stem in ("pool", "system")]


@pytest.mark.parametrize("name", PROGRAMS)
def test_pool(tmp_path, pool, name):
    check(tmp_path, PROGRAMS[name], *pool)


def test_workers_end_with_their_library(tmp_path, monkeypatch, pool):
    monkeypatch.setenv("LOOPTREE_CLANG", tool("clang-22"))
    monkeypatch.setattr("os.execv", lambda *_: pytest.fail("the nest was left to clang"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "library.c").write_text(LIBRARY)
    driver.main(["-O2", "--threads=2", "-fPIC", "-shared", "library.c", "-o", "library.so"])
    body = """int most = 0;
    for (int round = 0; round < 8; round++) {
        void *library = dlopen("./library.so", RTLD_NOW);
        ((void (*)(int))dlsym(library, "product"))(600);
        most = threads() > most ? threads() : most;
        dlclose(library);
    }
    assert(most > 1);
    usleep(300000);  // A worker that was left would wake in code that is gone.
    assert(threads() == 1);"""
    check(tmp_path, body, *pool)
