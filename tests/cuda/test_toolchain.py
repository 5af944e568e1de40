"""What can be checked against NVIDIA's and MLIR's own tools and headers, without a GPU."""

import ctypes
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from cuda_support import assembled, ptx_of, toolkit_file
from support import tool

import looptree
from benchmarks.kernels import KERNELS
from benchmarks.timing import with_plain_range
from looptree import syntax
from looptree.backend import runtime
from looptree.backend.cuda import driver, simulator
from looptree.cli.commands.opt import command as opt


def product(A, B, C):
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


@pytest.mark.parametrize(("dtype", "fastmath"), [(np.float64, False), (np.float32, True)])
def test_a_large_product_has_tiles_in_registers_and_shared_memory(dtype, fastmath, tmp_path):
    report = looptree.jit(product, device="cuda", fastmath=fastmath).explain(*np.empty((3, 4096, 4096), dtype))
    assert report.nests[0].chain == ("map i 16 cells 8", "map j 16 cells 8", "stage k 16")
    ptx = ptx_of(report)
    # The driver fuses only a `mul` and an `add` that name no rounding.
    assert ("fma.rn" in ptx) == fastmath and not re.search(r"\b(mul|add)\.f(32|64)|\.ftz|\.approx", ptx)
    assert "ld.shared" in ptx and "ld.global.nc" in ptx
    assert int(re.search(r"(\d+) bytes spill stores", assembled(ptx, tmp_path))[1]) < 256


@pytest.mark.parametrize("name", ["distance_histogram", "option_pricing"])
def test_ptxas_takes_the_kernels(name, tmp_path):
    kernel = KERNELS[name]
    report = looptree.jit(with_plain_range(kernel.function), device="cuda").explain(*kernel.arguments(quick=True))
    assert "Compiling entry function 'kernel0'" in assembled(ptx_of(report), tmp_path)


def gathered(table, picks, rows):
    for i in range(len(picks)):
        for j in range(picks.shape[1]):
            rows[i] += table[picks[i, j]]


def test_warps_join_totals_and_a_failed_thread_is_not_waited_for(tmp_path):
    compiled = looptree.jit(gathered, device="cuda", schedule="blocks i; map j 256")
    ptx = ptx_of(compiled.explain(np.ones(9, int), np.ones((9, 9), int), np.ones(9, int)))
    assert "shfl.sync.bfly.b32" in ptx and "barrier.sync" in ptx and "bar.sync" not in ptx
    assert "64 bytes smem" in assembled(ptx, tmp_path)


def test_the_driver_s_interface_is_that_of_its_header(tmp_path):
    header = toolkit_file("include/cuda.h")
    lines = ["#include <cuda.h>", '#include "driver.h"', "#define CHECK(claim) _Static_assert(claim, #claim);"]
    lines.append(f"Driver table = {{{', '.join(driver.IN_CALLS)}}};")
    lines += [f"CHECK(offsetof(Driver, {name}) == {8 * n})" for n, name in enumerate(driver.IN_CALLS)]
    lines.append("CHECK(OUT_OF_MEMORY == (int)CUDA_ERROR_OUT_OF_MEMORY)")
    numbers = {name: x for name, x in (vars(driver) | vars(simulator)).items() if name.startswith(("CU_", "CUDA_"))}
    lines += [f"CHECK((size_t){name} == {number})" for name, number in numbers.items()]
    lines.append(f"CHECK(sizeof(CUmemPoolProps) == {ctypes.sizeof(driver.PoolProperties)})")
    fields = zip(
        ("allocType", "handleTypes", "location.type", "location.id"), driver.PoolProperties._fields_, strict=False
    )
    lines += [
        f"CHECK(offsetof(CUmemPoolProps, {x}) == {getattr(driver.PoolProperties, y).offset})" for x, (y, _) in fields
    ]
    for name, ours in driver.PARAMETERS.items():
        plain = name.removesuffix("_v2")
        declared = re.search(rf"^CUresult CUDAAPI {plain}\((.*?)\);", header.read_text(), re.M | re.S)[1]
        types = [re.sub(r"\w+$", "", part.strip()) for part in declared.split(",") if part != "void"]
        lines += [f"CHECK(sizeof({theirs}) == {ctypes.sizeof(x)})" for theirs, x in zip(types, ours, strict=True)]
        lines.append(f"void *{plain}_is = {plain}; // {name}")
    (tmp_path / "check.c").write_text("\n".join(lines))
    folders = [f"-I{header.parent}", f"-I{Path(runtime.__file__).parent}"]
    command = [
        tool("clang-22"),
        *folders,
        "-Werror",
        "-Wno-gnu-folding-constant",
        "-S",
        "-emit-llvm",
        "-o",
        "-",
        "check.c",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    # These are the very symbols that a C program would link to.
    assert set(re.findall(r"^declare .*@(cu\w+)", done.stdout, re.M)) == set(driver.PARAMETERS)


SUMS = """
func.func @sums(%A: memref<900x800xi32>, %B: memref<800x700xi32>, %C: memref<900x700xi32>) -> i32 {
  linalg.matmul ins(%A, %B : memref<900x800xi32>, memref<800x700xi32>) outs(%C : memref<900x700xi32>)
  %zero = arith.constant 0 : i32
  %total = affine.for %i = 0 to 900 iter_args(%sum = %zero) -> i32 {
    %x = affine.load %C[%i, 0] : memref<900x700xi32>
    %more = arith.addi %sum, %x : i32
    affine.yield %more : i32
  }
  return %total : i32
}"""


def test_opt_prints_launches_that_mlir_outlines():
    printed = CliRunner().invoke(opt, ["--target", "cuda"], SUMS, catch_exceptions=False).stdout
    assert "gpu.launch" in printed and "gpu.barrier" in printed and syntax.parse(printed)
    done = subprocess.run(
        [tool("mlir-opt-22"), "--gpu-kernel-outlining"], input=printed, capture_output=True, text=True
    )
    assert "gpu.launch_func" in done.stdout, done.stderr
    assert ".entry kernel0" in CliRunner().invoke(opt, ["--target", "cuda", "--emit", "asm"], SUMS).stdout
