"""`looptree cc` as a stand-in for clang."""

import os
import sys
from pathlib import Path

import pytest
from c_support import run
from support import tool

from looptree.cc import driver, nests

CC = [sys.executable, "-c", "from looptree.cli import main; main()", "cc"]
KERNEL = """#include "size.h"
void sums(int n, const double *a, double *sums) {
    int unused;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) sums[j] += a[i * n + j] * SCALE;
}
"""
MAIN = """#include <stdio.h>
void sums(int, const double *, double *);
double a[900 * 900], out[900];
int main(void) {
    for (int i = 0; i < 900 * 900; i++) a[i] = 1.0 / (i + 1);
    sums(900, a, out);
    printf("%a %a\\n", out[0], out[899]);
}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPTREE_CLANG", tool("clang-22"))
    monkeypatch.chdir(tmp_path)
    Path("my include").mkdir()
    Path("my include/size.h").write_text("#define SCALE FACTOR\n")
    Path("kérnel one.c").write_text(KERNEL, encoding="utf-8-sig", newline="\r\n")
    Path("main.c").write_text(MAIN)


COMMON = ["-O2", "-I", "my include", "-DFACTOR=3"]


def both(*arguments):
    return run(os.environ["LOOPTREE_CLANG"], *arguments), run(*CC, *arguments)


def expected_output():
    run(tool("clang-22"), *COMMON, "kérnel one.c", "main.c", "-o", "reference", check=True)
    return run("./reference").stdout


@pytest.mark.parametrize("clang", ["clang-19", "clang-22"])
def test_compiles_and_links_several_sources(monkeypatch, clang):
    monkeypatch.setenv("LOOPTREE_CLANG", tool(clang))
    Path("flags").write_text('-O2 -g -fPIC -I "my include" -DFACTOR=3 --remarks')
    done = run(*CC, "@flags", "-x", "c", "kérnel one.c", "main.c", "-lm")
    assert done.returncode == 0
    assert "kérnel one.c:4:5: remark: optimized: " in done.stderr
    assert "main.c:5:5: remark: left to clang: " in done.stderr
    assert run("./a.out").stdout == expected_output()


def test_diagnostics_and_dependencies_are_clangs():
    arguments = [*COMMON, "-Wall", "-lm", "-MMD", "-MP", "-S", "kérnel one.c"]
    theirs = run(tool("clang-22"), *arguments)
    dependencies = Path("kérnel one.d").read_text()
    Path("kérnel one.d").unlink()
    ours = run(*CC, *arguments)
    assert (ours.returncode, ours.stderr) == (0, theirs.stderr) and "unused variable" in ours.stderr
    assert Path("kérnel one.d").read_text() == dependencies
    assert "looptree0.nest" in Path("kérnel one.s").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["--version"],
        [],
        [*COMMON, "-E", "kérnel one.c"],
        [*COMMON, "-O0", "-S", "-o", "-", "kérnel one.c"],
        [*COMMON, "-S", "-o", "-", "main.c"],
        [*COMMON, "-Wall", "-Werror", "-c", "kérnel one.c"],
        [*COMMON, "-fno-such-flag", "main.c"],
        [*COMMON, "missing.c"],
        [*COMMON, "-Wall", "kérnel one.c"],
    ],
    ids=" ".join,
)
def test_is_exactly_clang(arguments):
    theirs, ours = both(*arguments)
    assert (ours.returncode, ours.stdout, ours.stderr) == (theirs.returncode, theirs.stdout, theirs.stderr)


def test_threads_in_two_files():
    Path("second.c").write_text(KERNEL.replace("void sums", "void other") + "int state, count;\n")
    done = run(*CC, *COMMON, "--threads=2", "kérnel one.c", "second.c", "main.c")
    assert (done.returncode, done.stderr) == (0, "")
    assert b"looptree_parallel_for" in Path("a.out").read_bytes()
    assert run("./a.out").stdout == expected_output()


def test_internal_failure_leaves_the_nest_to_clang(monkeypatch, capfd):
    monkeypatch.setattr(nests, "find_arrays", lambda *_: 1 / 0)
    commands = []
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command[1:]))
    driver.main([*COMMON, "-Rpass-missed=looptree", "-c", "kérnel one.c"])
    assert "kérnel one.c:4:5: remark: left to clang: internal error" in capfd.readouterr().err
    assert commands == [[*COMMON, "-Rpass-missed=looptree", "-c", "kérnel one.c"]]


def test_without_clang_it_says_what_to_install(monkeypatch):
    monkeypatch.delenv("LOOPTREE_CLANG")
    monkeypatch.setenv("PATH", "my include")
    done = run(*CC, "main.c")
    assert done.returncode == 1 and "apt install clang-22" in done.stderr and "Traceback" not in done.stderr


def test_cmake_project():
    cmake, _ = tool("cmake"), tool("make")
    Path("CMakeLists.txt").write_text(
        'cmake_minimum_required(VERSION 3.13)\nproject(sums C)\nadd_library(kernel SHARED "kérnel one.c")\n'
        'target_include_directories(kernel PRIVATE "my include")\ntarget_compile_definitions(kernel PRIVATE FACTOR=3)\n'
        "add_executable(sums main.c)\ntarget_link_libraries(sums kernel)\n"
    )
    Path("looptree").write_text(f"#!{sys.executable}\n{CC[2]}\n")
    Path("looptree").chmod(0o755)
    environment = {**os.environ, "CC": f"{Path('looptree').absolute()} cc"}
    run(cmake, "-B", "build", "-DCMAKE_BUILD_TYPE=Release", env=environment, check=True)
    run(cmake, "--build", "build", check=True)
    assert b"looptree0.nest" in Path("build/libkernel.so").read_bytes()
    assert run("build/sums").stdout == expected_output()


def test_clang_does_not_vectorize_jammed_rows_into_gathers(tmp_path):
    tool("clang-22")
    (tmp_path / "solve.c").write_text("""void solve(int n, double (*L)[2000], double *x) {
        for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) x[i] -= L[i][j] * x[j]; x[i] /= L[i][i]; } }""")
    flags = ["-O3", "--target=x86_64-linux-gnu", "-march=znver4", "-S", "-o", "-"]
    assembly = run(*CC, *flags, "solve.c", cwd=tmp_path).stdout
    assert ".nest" in assembly and "gather" not in assembly


def test_a_small_constant_table_of_integers_is_left_for_clang_to_fold(tmp_path):
    tool("clang-22")
    source = """%s int K[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
    void edges(int h, int w, const unsigned char *a, int *out) {
        for (int y = 0; y < h; y++) for (int x = 0; x < w - 2; x++) {
            int sum = 0;
            for (int p = 0; p < 3; p++) for (int q = 0; q < 3; q++) sum += a[(y + p) * w + x + q] * K[p][q];
            out[y * w + x] = sum; } }"""
    for qualifier, remark in (("static const", "folding a constant table"), ("", "optimized")):
        (tmp_path / "edges.c").write_text(source % qualifier)
        assert remark in run(*CC, "-O3", "-march=native", "--remarks", "-c", "edges.c", cwd=tmp_path).stderr
