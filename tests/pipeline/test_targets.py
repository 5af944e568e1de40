import re
from dataclasses import replace

import pytest
from lowering_support import after, named, printed_by_mlir, printed_by_us

from looptree import CompileError, pipeline, target
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.machine_code import assembly

# An add or a multiply issues every fourth cycle, on one number or on eight.
WIDE = replace(target.named("avx512"), name="test-wide", multiply_ports=0.25, add_ports=0.25, add_latency=3)
SCALAR_DIVIDE = replace(WIDE, name="test-scalar-divide", has_vector_divide=False, divide_cycles=5)


def program(flags=""):
    """for i: v = 1.0 / (1.0 + A[i] * A[i]); B[i] = (1.0 - B[i]) * v"""
    return f"""
    func.func @damp(%A: memref<?xf64>, %B: memref<?xf64>, %n: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %one = arith.constant 1.0 : f64
      scf.for %i = %c0 to %n step %c1 {{
        %a = memref.load %A[%i] : memref<?xf64>
        %square = arith.mulf %a, %a {flags} : f64
        %sum = arith.addf %one, %square {flags} : f64
        %v = arith.divf %one, %sum : f64
        %b = memref.load %B[%i] : memref<?xf64>
        %rest = arith.subf %one, %b : f64
        %new = arith.mulf %rest, %v : f64
        memref.store %new, %B[%i] : memref<?xf64>
      }}
      return
    }}"""


MAIN = """
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1003 : index
  %A = memref.alloc(%n) : memref<?xf64>
  %B = memref.alloc(%n) : memref<?xf64>
  call @fill(%A, %n) : (memref<?xf64>, index) -> ()
  call @fill(%B, %n) : (memref<?xf64>, index) -> ()
  call @damp(%A, %B, %n) : (memref<?xf64>, memref<?xf64>, index) -> ()
  call @damp(%B, %B, %n) : (memref<?xf64>, memref<?xf64>, index) -> ()
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %B[%i] : memref<?xf64>
    %bits = arith.bitcast %x : f64 to i64
    vector.print %bits : i64
  }
  return
}
func.func @fill(%A: memref<?xf64>, %n: index) {
  affine.for %i = 0 to %n {
    %k = arith.index_cast %i : index to i64
    %x = arith.sitofp %k : i64 to f64
    %root = math.sqrt %x : f64
    affine.store %root, %A[%i] : memref<?xf64>
  }
  return
}"""


def vector_work(module):
    """For each loop that has any, the arithmetic that it does on vectors."""
    loops = [
        [op.name for op in loop.body.ops if op.name[-1] in "fa" and "vector" in str(op.result.type)]
        for loop in named(module, "scf.for")
    ]
    return [set(names) for names in loops if names]


@pytest.mark.parametrize(
    ("name", "instruction"), [("avx2", r"vdivpd.*%ymm"), ("avx512", r"vdivpd.*%zmm"), ("neon", r"fdiv\s+v\d+\.2d")]
)
def test_any_machine_emits_assembly_for_a_named_target(name, instruction):
    machine = pipeline.find_target(name)
    text = assembly(to_llvm_ir(after("default", program(), pipeline.Options(machine))), machine)
    assert re.search(instruction, text)
    assert not re.search("fmadd|fmla", text)


def test_an_unknown_target_lists_the_known_ones():
    with pytest.raises(CompileError, match="the targets are host, avx2, avx512, neon"):
        pipeline.find_target("z80")


@pytest.mark.parametrize("machine", [target.named("avx2"), replace(SCALAR_DIVIDE, has_vector_divide=True)])
def test_an_ordinary_target_keeps_one_loop(machine):
    module = after("optimize-loops,target-idioms,dce", program(), pipeline.Options(machine))
    assert {frozenset(work) for work in vector_work(module)} == {
        frozenset({"arith.mulf", "arith.addf", "arith.divf", "arith.subf"})
    }
    assert not named(module, "memref.alloc") + named(module, "memref.alloca")


@pytest.mark.parametrize(("flags", "work"), [("", {"arith.mulf", "arith.addf"}), ("fastmath<contract>", {"math.fma"})])
def test_scalar_division_splits_off_a_vector_loop(flags, work):
    module = after("optimize-loops,target-idioms,dce", program(flags), pipeline.Options(SCALAR_DIVIDE))
    assert work in vector_work(module)
    assert not any("arith.divf" in names for names in vector_work(module))
    assert named(module, "memref.alloc") + named(module, "memref.alloca")


@pytest.mark.parametrize(
    "machine", [SCALAR_DIVIDE, *map(target.named, ("avx2", "avx512", "neon"))], ids=lambda t: t.name
)
def test_every_target_gives_the_same_bits(machine):
    assert printed_by_us("default", program() + MAIN, pipeline.Options(machine)) == printed_by_mlir(program() + MAIN)


def test_an_idiom_runs_late_and_only_for_its_target():
    seen = []
    own = replace(SCALAR_DIVIDE, name="test-with-idiom", has_vector_divide=True)
    target.register(own, lambda root, machine: seen.append((machine.name, bool(named(root, "vector.load")))))
    for machine in (target.named("test-with-idiom"), target.named("avx2")):
        after("default", program(), pipeline.Options(machine))
    assert seen == [("test-with-idiom", True)]
    with pytest.raises(ValueError, match="already named `avx2`"):
        target.register(replace(SCALAR_DIVIDE, name="avx2"))
