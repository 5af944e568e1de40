"""A fast nest gives what clang's own code gives, under each clang."""

import os
import re
import sys

import pytest
from c_support import PRELUDE, compare_with_clang, run
from support import tool

from looptree.cc.driver import llvm_of
from looptree.cc.modules import Settings, optimize_module

CLANGS = ["clang-19", "clang-22", pytest.param(os.environ.get("NEWEST_CLANG", "clang-23"), id="newest")]
NEST = "for (int j = 0; j < n; j++) for (int i = 0; i < n; i++)"


def agree(directory, monkeypatch, clang, bodies, calls, **options):
    """Builds a function of each body. Gives the first remark on each."""
    monkeypatch.setenv("LOOPTREE_CLANG", tool(clang))
    text = f"#include <errno.h>\n#include <float.h>\n{PRELUDE}"
    first = text.count("\n") + 1
    for number, body in enumerate(bodies):
        text += f"__attribute__((noinline)) void f{number}(int n, double *a, double *b) {{ {body} }}\n"
    names = ", ".join(f"f{number}" for number in range(len(bodies)))
    text += f"""void (*volatile all[])(int, double *, double *) = {{{names}}};
    int main(void) {{ for (int k = 0; k < {len(bodies)}; k++) {{ double *a = pool, *b = pool + AREA; {calls} }} }}"""
    outcomes, _ = compare_with_clang(directory, text, clang=clang, level="-O2", **options)
    return [next(x.message for x in outcomes if x.span.line == first + n) for n in range(len(bodies))]


@pytest.mark.parametrize("clang", CLANGS)
def test_float_constants(tmp_path, monkeypatch, clang):
    body = (
        f"{NEST} {{ float x = b[i * n + j], least = x < FLT_MAX ? x : FLT_MAX; least = least > -INFINITY ? least : 0;"
        " a[j] += least * (1.0f / 3) + x * 0.1f + x * M_PI + x * 1e-45f + copysign(1, x > 0 ? NAN : -NAN); }"
    )
    (message,) = agree(tmp_path, monkeypatch, clang, [body], 'reset(); all[k](W, a, b); report("", 0);')
    assert message.startswith("optimized")


@pytest.mark.parametrize("flags", [[], ["-fno-math-errno"]], ids=" ".join)
@pytest.mark.parametrize("clang", CLANGS)
def test_powers(tmp_path, monkeypatch, clang, flags):
    powers = [
        "pow(x, 2) + pow(x, -1) + pow(8, x) + pow(.25, x) + pow(10, x) + pow(x, 3)",
        "pow(eight, x)",
        "pow(x, .5)",
    ]
    bodies = [
        f"double eight = 8; if (n < 0) return; {NEST} {{ double x = b[i] * 9 + j; a[i * n + j] = {p}; }}"
        for p in powers
    ]
    messages = agree(tmp_path, monkeypatch, clang, bodies, 'reset(); all[k](W, a, b); report("", 0);', flags=flags)
    assert [message.startswith("optimized") for message in messages] == [True, True, bool(flags)]


@pytest.mark.parametrize("threads", [1, 2])
def test_errno_is_that_of_the_last_call_that_failed(tmp_path, monkeypatch, threads):
    values = ["sqrt(x)", "x > 0 ? log(x) : 0", "log(x)", "expf(x) + sin(x)", "pow(x, 1.5)"]
    bodies = [f"{NEST} {{ double x = b[i * n + j]; a[j] += {value}; }}" for value in values]
    bodies.append(f"{NEST} {{ acos(b[i * n + j]); a[j] += 1; }}")
    bodies = bodies if threads == 1 else bodies[2:3]
    # The second value comes later in memory, but earlier in the loops.
    calls = """double odd[] = {1, -1, 0, 800, -800, -103.5, 1e300, INFINITY, -INFINITY, NAN};
    for (int p = 0; p < 10; p++) for (int q = 0; q < 10; q++) {
        reset(); for (int i = 0; i < AREA; i++) b[i] = fabs(b[i]) + 0.1;
        b[3 * 29 + 20] = odd[p]; b[20 * 29 + 3] = odd[q];
        errno = 5; all[k](29, a, b); printf("%d %d %d %d\\n", k, p, q, errno);
    }"""
    messages = agree(tmp_path, monkeypatch, "clang-22", bodies, calls, threads=threads)
    assert all(message.startswith("optimized") for message in messages)


SUMS = f"void f(int n, double *a, double *b) {{ {NEST} a[j] += b[i * n + j] * 0.5; }}"


def optimized(directory, monkeypatch, flags=(), edit=lambda text: text):
    monkeypatch.setenv("LOOPTREE_CLANG", tool("clang-22"))
    (directory / "f.c").write_text(SUMS)
    return optimize_module(edit(llvm_of(str(directory / "f.c"), flags)), "f.c", Settings())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("5.000000e-01", "novel 5.000000e-01"),
        ("5.000000e-01", "+novel"),
        ("mul nsw", "mul nsw novel"),
        ("load double", "load novel double"),
        ("align 8, !dbg", "align 8, novel 1, !dbg"),
        ("@llvm.fmuladd.f64(double %", "@llvm.fmuladd.f64(double novel %"),
        ("nounwind uwtable", "nounwind novel uwtable"),
        ("ptr noundef %a", "ptr novel %a"),
        ("br i1", "br novel i1"),
    ],
)
def test_an_unknown_word_leaves_the_nest_alone(tmp_path, monkeypatch, old, new):
    text, outcomes = optimized(tmp_path, monkeypatch, edit=lambda text: text.replace(old, new))
    assert "novel`, which looptree does not know" in outcomes[0].message and ".nest" not in text


def test_a_fast_nest_is_hardened_like_its_function(tmp_path, monkeypatch):
    flags = ["-fstack-protector-all", "-mno-red-zone", "-mspeculative-load-hardening", "-fno-omit-frame-pointer"]
    header = re.search(r"define internal .*\.nest.*", optimized(tmp_path, monkeypatch, flags)[0])[0]
    assert all(
        word in header for word in ("sspreq", "noredzone", "speculative_load_hardening", '"frame-pointer"="all"')
    )


def test_ccache_tells_the_clangs_apart(tmp_path):
    (tmp_path / "a.c").write_text("int f(void) { return 1; }\n")
    os.utime(tmp_path / "a.c", (0, 0))
    (tmp_path / "looptree").write_text(f"#!{sys.executable}\nfrom looptree.cli import main; main()\n")
    (tmp_path / "looptree").chmod(0o755)
    environment = {**os.environ, "CCACHE_DIR": str(tmp_path / "cache")}
    for version in (22, 19, 22):
        environment["LOOPTREE_CLANG"] = tool(f"clang-{version}")
        run(tool("ccache"), "./looptree", "cc", "-O2", "-c", "a.c", cwd=tmp_path, env=environment, check=True)
        assert f"clang version {version}".encode() in (tmp_path / "a.o").read_bytes()
    assert "preprocessed_cache_hit\t1" in run("ccache", "--print-stats", env=environment).stdout
