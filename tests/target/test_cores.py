"""The numbers for each family of processors are those of LLVM's scheduling models."""

import json

import pytest
from support import tool

from looptree import target
from tests.c_support import run

X86 = "x86_64-unknown-linux-gnu", ["vaddpd %zmm0,%zmm1,%zmm2", "vmulpd %zmm0,%zmm1,%zmm2", "vdivpd %zmm0,%zmm1,%zmm2"]
ARM = "aarch64-unknown-linux-gnu", [f"{op} v0.2d,v1.2d,v2.2d" for op in ("fadd", "fmul", "fdiv")]


@pytest.mark.parametrize(("cpu", "machine"), [("skylake-avx512", X86), ("neoverse-n1", ARM), ("neoverse-v1", ARM)])
def test_numbers_are_llvms(cpu, machine):
    triple, instructions = machine
    command = [tool("llvm-mca-22"), "--json", f"-mtriple={triple}", f"-mcpu={cpu}"]
    (region,) = json.loads(run(*command, input="\n".join(instructions), check=True).stdout)["CodeRegions"]
    add, multiply, divide = region["InstructionInfoView"]["InstructionList"]
    ours = target.describe(triple, cpu, "+avx512f" if machine is X86 else "+neon")
    assert (ours.add_latency, ours.multiply_latency) == (add["Latency"], multiply["Latency"])
    assert (1 / ours.add_ports, 1 / ours.multiply_ports) == (add["RThroughput"], multiply["RThroughput"])
    assert ours.divide_cycles * max(1, ours.vector_bytes / ours.divider_bytes) == divide["RThroughput"]


@pytest.mark.parametrize(("cpu", "latency"), [("znver5", 3), ("icelake-server", 4), ("haswell", 4), ("x86-64", 3)])
def test_a_processor_finds_its_family(cpu, latency):
    assert target.describe(X86[0], cpu, "").add_latency == latency
