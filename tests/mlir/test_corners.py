"""Programs at the edges of what MLIR allows."""

import numpy as np
import pytest

from looptree import CompileError, mlir, pipeline, syntax
from looptree.passes.forms import canonicalize

INDICES = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(5))


def run(body, result, *arguments, signature=""):
    return mlir.compile(f"func.func @main({signature}) -> {result} {{\n{INDICES}{body}\n}}")(*arguments)


def test_a_function_may_be_named_like_one_of_the_c_library():
    text = "func.func @exp(%x: f64) -> f64 { %y = math.exp %x : f64\n return %y : f64 }"
    assert mlir.compile(text)(1.0) == pytest.approx(np.e)


def test_each_iteration_has_its_own_unranked_descriptor():
    body = """
    %m = memref.alloc(%c0) : memref<?xf64>
    %u = memref.cast %m : memref<?xf64> to memref<*xf64>
    %r:2 = scf.for %i = %c1 to %c4 step %c1 iter_args(%last = %u, %s = %c0) -> (memref<*xf64>, index) {
      %a = memref.alloc(%i) : memref<?xf64>
      %v = memref.cast %a : memref<?xf64> to memref<*xf64>
      %d = memref.dim %last, %c0 : memref<*xf64>
      %t = arith.addi %s, %d : index
      scf.yield %v, %t : memref<*xf64>, index
    }
    %n = memref.dim %r#0, %c0 : memref<*xf64>
    %total = scf.for %i = %c0 to %n step %c1 iter_args(%s = %r#1) -> index {
      %t = arith.addi %s, %i : index
      scf.yield %t : index
    }
    return %total : index"""
    assert run(body, "index") == (0 + 1 + 2) * 2


def test_an_allocation_has_the_alignment_that_it_asks_for():
    body = "%m = memref.alloc() {alignment = 4096} : memref<8xf64>\n return %m : memref<8xf64>"
    assert run(body, "memref<8xf64>").ctypes.data % 4096 == 0


def test_loops_nested_a_thousand_deep_run():
    loops = "".join(f"scf.for %i{n} = %c0 to %n step %c1 {{\n" for n in range(1000))
    body = loops + "memref.store %c4, %m[] : memref<index>\n" + "}" * 1000 + "\nreturn %n : index"
    cell = np.zeros((), np.int64)
    run(body, "index", 1, cell, signature="%n: index, %m: memref<index>")
    assert cell == 4


@pytest.mark.parametrize(
    ("type_", "value"), [("f32", "0x7FA00000"), ("tensor<2xui8>", "dense<[255, 1]>")], ids=["NaN", "unsigned"]
)
def test_folding_a_select_keeps_the_bits(type_, value):
    module = syntax.parse(f"""func.func @f() -> {type_} {{
      %t = arith.constant true
      %x = arith.constant {value} : {type_}
      %y = arith.select %t, %x, %x : {type_}
      return %y : {type_} }}""")
    canonicalize(module)
    assert value in syntax.to_text(module) and "select" not in syntax.to_text(module)


def test_an_alias_inside_another_dialects_type_is_expanded():
    text = "#map = affine_map<(d0) -> (d0 + 1)>\nfunc.func private @f(!async.value<memref<4xf32, #map>>)"
    assert "d0 + 1" in syntax.to_text(syntax.parse(text))


def test_a_comment_ends_at_a_carriage_return():
    assert "@f" in syntax.to_text(syntax.parse("// a comment\rfunc.func private @f()\r"))


@pytest.mark.parametrize("passes", ["cse", "gvn", "licm", "canonicalize{forms=integers,constants}", "default"])
def test_an_unreachable_block_may_use_a_value_before_its_definition(passes):
    module = syntax.parse("""func.func @f(%x: i32) -> i32 {
      %one = arith.constant 1 : i32
      %zero = arith.constant 0 : i32
      %y = arith.addi %one, %zero : i32
      return %y : i32
    ^dead:
      %a = arith.addi %b, %y : i32
      %b = arith.addi %a, %y : i32
      %c = arith.muli %c, %b : i32
      return %c : i32
    }""")
    assert mlir.compile(module, optimize=False)(5) == 1
    pipeline.parse(passes).run(module)
    assert mlir.compile(module)(5) == 1


def test_an_enormous_vector_is_refused():
    type_ = "vector<1000000000xi32>"
    body = f"%v = arith.constant dense<1> : {type_}\n%s = vector.reduction <add>, %v : {type_} into i32\n"
    with pytest.raises(CompileError, match="lanes"):
        run(body + "return %s : i32", "i32")
