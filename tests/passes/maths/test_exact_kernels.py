"""The kernels that give the C library's bits."""

import ctypes
import errno
import json
import re
from pathlib import Path

import numpy as np
import pytest

from looptree import syntax, target
from looptree.backend.machine_code import assembly
from looptree.cc.driver import llvm_of
from looptree.cc.modules import Settings, optimize_module
from looptree.ir import verify
from looptree.ir.records import replace
from looptree.passes.maths import glibc, lanes
from tests.c_support import FLAGS, compare_with_clang, output_of
from tests.maths_support import arguments, differing, kernel, library, llvm_ir, loaded, module_for
from tests.support import tool
from tools.derive_maths import derive

pytestmark = pytest.mark.skipif(
    not (glibc.is_on_this_machine() and target.host().has_fma), reason="exact kernels need FMA and a known glibc"
)
COUNT = 3 << 16


def with_stand_in(text, name, body):
    """The IR, with a function of the C library replaced."""
    declaration = re.search(rf'declare (?:extern_weak )?(\w+ @"{name}"\(.*?\)).*', text)
    return text.replace(declaration[0], f"define internal {declaration[1]} {{ {body} }}")


def with_false_library(text, name):
    """Each result that comes from the library is 77."""
    return with_stand_in(text, name, "ret double 77.0")


@pytest.mark.parametrize(("name", "element"), [(name, str(element)) for name, element in glibc.MARGINS])
def test_bits_are_the_librarys(name, element):
    x, y = arguments(name, element, COUNT, 0)
    text = llvm_ir(module_for(name, element, 16), target.named("avx512"))
    assert ".exact" in text
    assert not len(differing(loaded(text, 16)(x, y), library(name, element)(x, y)))


@pytest.mark.parametrize(
    ("element", "exponent"),
    [*(("f64", n) for n in (0.5, -0.5, 1.0, -1.0, 1.5, 2.0, 3.0, -6.0, -7.0, 31.5, 32.0)), ("f32", 3.0), ("f32", -2.5)],
)
def test_short_powers(element, exponent):
    x, y = arguments("pow", element, COUNT, 1)
    x[-4096:] = np.random.default_rng(0).integers(2**17, 2**27, 4096)  # Their squares and cubes are often ties.
    text = llvm_ir(module_for("pow", element, 8, exponent=exponent))
    assert ".table" not in text
    assert not len(differing(loaded(text, 8)(x, y), library("pow", element, exponent)(x, y)))


@pytest.mark.parametrize("width", [1, 2, 3, 24])
def test_sine_and_cosine_share_one_kernel(width):
    x, cosines = arguments("sincos", "f64", COUNT, 2)
    text = llvm_ir(module_for("sincos", "f64", width))
    assert len(re.findall(r"define .*\.exact", text)) == 1
    sines = loaded(text, width)(x, cosines)
    assert not len(differing(sines, library("sin", "f64")(x, x)))
    assert not len(differing(cosines, library("cos", "f64")(x, x)))


@pytest.mark.parametrize(
    ("name", "low", "high", "most"),
    [("exp", -20, 20, 0.03), ("exp", -9000, -800, 0.001), ("log", 0, 9, 0.01), ("sin", -9, 9, 0.05)],
)
def test_few_lanes_go_to_the_library(name, low, high, most):
    x = np.random.default_rng(0).uniform(low, high, COUNT)
    results = loaded(with_false_library(llvm_ir(module_for(name, "f64", 4)), name))(x, x)
    assert np.mean(results == 77) < most


@pytest.mark.parametrize(("version", "is_known"), [("2.17", False), ("2.28", True), ("2.42", True), ("2.99", False)])
def test_all_lanes_go_to_a_library_of_another_version(version, is_known):
    text = with_false_library(llvm_ir(module_for("exp", "f64", 4)), "exp")
    text = (
        with_stand_in(text, "gnu_get_libc_version", "ret ptr @version")
        + f'@version = constant [5 x i8] c"{version}\\00"'
    )
    x = np.linspace(0, 1, 400)
    assert (loaded(text)(x, x) == 77).all() != is_known


def test_all_lanes_go_to_a_library_that_is_not_glibc(tmp_path):
    text = with_false_library(llvm_ir(module_for("exp", "f64", 4)), "exp")
    (tmp_path / "kernel.ll").write_text(text.replace("gnu_get_libc_version", "no_such_function"))
    (tmp_path / "main.c").write_text("""
        #include <stdio.h>
        void apply(long, double *, double *, double *);
        double x[400];
        int main(void) { apply(400, x, x, x); printf("%g", x[399]); }""")
    assert output_of(tmp_path / "main.c", tmp_path / "kernel.ll").stdout == "77"


def test_in_c(tmp_path):
    outcomes, runs = compare_with_clang(
        tmp_path,
        """
        #include <math.h>
        #include <stdio.h>
        double a[40][67], b[40][67];
        float c[40][67];
        #define EACH for (int i = 0; i < 40; i++) for (int j = 0; j < n; j++)
        void first(int n) { EACH a[i][j] = exp(0.3 * i - j) * sin(0.1 * j + i) + cos(0.1 * j + i); }
        void second(int n) { EACH b[i][j] = exp(a[i][j] * 1e-5) + pow(a[i][j], 3), c[i][j] = sinf(a[i][j]); }
        int main(void) { int n = 67; first(n); second(n); EACH printf("%a %a %a\\n", a[i][j], b[i][j], c[i][j]); }
        """,
        flags=["-fno-math-errno"],
    )
    assert runs == 2, outcomes
    assert "maths.sin.cos.f64" in (tmp_path / "optimized.ll").read_text()


@pytest.mark.parametrize(
    ("name", "bad", "code"), [("exp", -1000, errno.ERANGE), ("exp", 1000, errno.ERANGE), ("log", -1, errno.EDOM)]
)
def test_errno_is_set(name, bad, code):
    apply, x = kernel(name, "f64", 4, target=replace(target.host(), keeps_errno=True)), np.linspace(1, 2, 400)
    for expected in (0, code):
        ctypes.set_errno(0)
        apply(x, x)
        assert ctypes.get_errno() == expected
        x[201] = bad


@pytest.mark.parametrize("change", [{"has_fma": False}, {"triple": "x86_64-unknown-linux-musl"}])
def test_other_machines_call_the_library(change):
    assert ".maths." not in llvm_ir(module_for("exp", "f64", 4), replace(target.named("avx2"), **change))


@pytest.mark.parametrize(
    ("name", "instruction"),
    [("avx2", r"vfmadd\w+pd.*ymm"), ("avx512", r"vfmadd\w+pd.*zmm"), ("neon", r"fmla\s+v\d+\.2d")],
)
def test_each_target_gets_vectors(name, instruction):
    machine = target.named(name)
    module = module_for("sin", "f64", machine.vector_bytes // 8)
    assert re.search(instruction, assembly(llvm_ir(module, machine), machine))
    verify(syntax.parse(syntax.to_text(module)))


def test_the_committed_numbers_are_the_derived_ones():
    assert json.loads(Path(lanes.__file__).with_name("numbers.json").read_text()) == derive()


@pytest.mark.parametrize("flags", [[], ["-fno-math-errno"]])
def test_a_single_c_loop_is_taken_if_it_has_a_call(tmp_path, flags):
    tool("clang-22")
    (source := tmp_path / "loop.c").write_text("""
        #include <math.h>
        double sum(int n, double *x) { double s = 0; for (int i = 0; i < n; i++) s += log(x[i]); return s; }
        void map(int n, float *x) { for (int i = 0; i < n; i++) x[i] = expf(x[i]); }
        void roots(int n, double *x) { for (int i = 0; i < n; i++) x[i] = sqrt(x[i]); }""")
    _, outcomes = optimize_module(llvm_of(str(source), [*FLAGS, *flags]), str(source), Settings())
    assert [outcome.report is not None for outcome in outcomes] == [True, True, False], outcomes
