"""Our lowering against MLIR's own, by what programs print."""

import subprocess
from pathlib import Path

import pytest
from lowering_support import (
    after,
    comparable,
    named,
    output_of,
    printed_by_mlir,
    printed_by_us,
    run_lowered,
    runner_libraries,
)
from support import tool

from looptree import CompileError
from looptree.backend.llvm_text import to_llvm_ir
from looptree.syntax import to_text

PROGRAMS = {path.stem: path.read_text() for path in sorted((Path(__file__).parent / "programs").glob("*.mlir"))}


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("passes", ["lower-to-llvm", "gvn,licm,unswitch,default"])
def test_mlir_runs_our_output_with_its_own_results(name, passes):
    lowered = to_text(after(passes, PROGRAMS[name]))
    assert "define void @main" in output_of([tool("mlir-translate-22"), "--mlir-to-llvmir"], lowered)
    assert run_lowered(lowered) == printed_by_mlir(PROGRAMS[name])


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("clang", ["clang-19", "clang-22"])
def test_clang_compiles_our_llvm_ir(name, clang, tmp_path):
    text = to_llvm_ir(after("lower-to-llvm", PROGRAMS[name])).replace('@"main"', "@program")
    text += "define i32 @main() {\ncall void @program()\nret i32 0\n}\n"
    libraries = runner_libraries()
    link = [*libraries, "-lm", f"-Wl,-rpath,{Path(libraries[0]).parent}"]
    output_of([tool(clang), "-O1", "-x", "ir", "-", "-x", "none", *link, "-o", tmp_path / "program"], text)
    assert comparable(output_of([tmp_path / "program"], "")) == printed_by_mlir(PROGRAMS[name])


@pytest.mark.parametrize("name", PROGRAMS)
def test_lowered_text_reads_back_and_lowers_to_itself(name):
    lowered = to_text(after("lower-to-llvm", PROGRAMS[name]))
    assert to_llvm_ir(after("lower-to-llvm", lowered)) == to_llvm_ir(after("lower-to-llvm", PROGRAMS[name]))


def test_complex_numbers_become_two_floats_except_in_memory():
    module = after("split-complex", PROGRAMS["complex"])
    whole = {op.name for op in module.walk() for value in op.results if str(value.type) == "complex<f64>"}
    assert whole == {"memref.load", "complex.create"}
    assert len(named(module, "complex.re")) == len(named(module, "memref.load"))
    assert printed_by_mlir(to_text(module)) == printed_by_mlir(PROGRAMS["complex"])
    assert printed_by_us("split-complex,lower-to-llvm", PROGRAMS["complex"]) == printed_by_mlir(PROGRAMS["complex"])


def test_a_memref_is_a_pointer_an_offset_sizes_and_strides():
    (function,) = named(after("lower-to-llvm", "func.func @f(%m: memref<?x4xf32>) { return }"), "llvm.func")
    assert [str(type_) for type_ in function.function_type.inputs] == ["!llvm.ptr", *["i64"] * 5]


def test_a_strided_allocation_holds_its_last_element():
    spaced = "memref<2x3xi32, strided<[100000, 2], offset: 7>>"
    program = f"""func.func @main() {{
      %one = arith.constant 1 : index
      %x = arith.constant 9 : i32
      %m = memref.alloc() : {spaced}
      memref.store %x, %m[%one, %one] : {spaced}
      %flat = memref.reinterpret_cast %m to offset: [0], sizes: [100010], strides: [1] : {spaced} to memref<100010xi32>
      %at = arith.constant 100009 : index
      %y = memref.load %flat[%at] : memref<100010xi32>
      vector.print %y : i32
      return
    }}"""
    assert printed_by_us("lower-to-llvm", program) == "9\n"


def test_code_outside_a_function_is_refused():
    with pytest.raises(CompileError, match="is outside any function"):
        after("lower-to-llvm", "%x = arith.constant 1 : i32")


def test_a_failed_assertion_says_why_and_aborts():
    program = 'func.func @main() { %no = arith.constant false\n cf.assert %no, "out of {order}"\n return }'
    command = [tool("mlir-runner-22"), "--entry-point-result=void"]
    done = subprocess.run(command, input=to_text(after("lower-to-llvm", program)), capture_output=True, text=True)
    assert done.returncode != 0
    assert done.stdout == "out of {order}\n"


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('"toy.mystery"() : () -> ()', "cannot convert `toy.mystery`"),
        ("%t = arith.constant dense<1> : vector<[2]xi32>", r"`vector<\[2\]xi32>` cannot be lowered"),
        ("%m = memref.alloc() : memref<4xf32, affine_map<(i) -> (i mod 2)>>", "whose layout is fixed"),
    ],
)
def test_what_cannot_be_lowered_is_located(body, complaint):
    with pytest.raises(CompileError, match=complaint) as caught:
        after("lower-to-llvm", f"func.func @f() {{\n  {body}\n  return\n}}")
    assert caught.value.diagnostic.span.line == 2
