"""Nests that only MLIR can spell come through the nest stage as valid IR."""

import pytest

from looptree.ir import verify
from looptree.loops.legality import Refusal
from looptree.pipeline import Options
from looptree.pipeline.nests import optimize_loops
from looptree.syntax import parse
from looptree.target import host


def optimized(arguments, before, body, loop="scf.for"):
    module = parse(f"""
    func.func @f(%n: index, {arguments}) {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      {before}
      {loop} %i = %zero to %n step %one {{
        scf.for %j = %zero to %n step %one {{ {body} }}
      }}
      return
    }}""")
    reports = optimize_loops(module, Options(host()))
    verify(module)
    return module, reports


def copy(element):
    return f"%x = memref.load %a[%i] : memref<?x{element}>\n memref.store %x, %b[%j] : memref<?x{element}>"


@pytest.mark.parametrize("element", ["complex<f64>", "i7", "bf16"])
def test_unusual_elements_are_left_alone(element):
    reports = optimized(f"%a: memref<?x{element}>, %b: memref<?x{element}>", "", copy(element))[1]
    assert reports and all(isinstance(report.outcome, Refusal) for report in reports)


@pytest.mark.parametrize(
    "source", ["memref.alloc(%n) : memref<?xf32>", "memref.cast %u : memref<*xf32> to memref<?xf32>"]
)
def test_unwritten_and_unranked_sources(source):
    (report,) = optimized("%u: memref<*xf32>, %b: memref<?xf32>", f"%a = {source}", copy("f32"))[1]
    assert not isinstance(report.outcome, Refusal)


def test_an_unsigned_loop_stays_around_its_optimized_body():
    module, (_, report) = optimized("%a: memref<?xf32>, %b: memref<?xf32>", "", copy("f32"), "scf.for unsigned")
    (outer,) = [op for op in module.walk() if op.name == "scf.for" and op.is_unsigned]
    assert outer.parent_op.name == "func.func" and report.outcome.tree[0].height == 1


def test_an_unchecked_load_stays_under_its_branch():
    body = """
      %flag = memref.load %b[%j] : memref<?xf32>
      %taken = arith.cmpf oeq, %flag, %flag : f32
      %x = scf.if %taken -> f32 {
        %y = memref.load %a[%j] : memref<?xf32>
        scf.yield %y : f32
      } else { scf.yield %flag : f32 }
      memref.store %x, %b[%j] : memref<?xf32>"""
    module, _ = optimized("%a: memref<?xf32>, %b: memref<?xf32>", "", body)
    loads = [op for op in module.walk() if op.name.endswith("load") and op.operands[0].hint == "a"]
    assert loads and all(op.parent_op.name == "scf.if" and op.name != "vector.load" for op in loads)


def test_a_division_stays_under_its_branch_though_an_inner_test_is_decided():
    body = """
      %x = memref.load %a[%j] : memref<?xi64>
      %y = memref.load %b[%j] : memref<?xi64>
      %differ = arith.cmpi ne, %x, %y : i64
      %r = scf.if %differ -> i64 {
        %always = arith.cmpi slt, %j, %n : index
        %v = scf.if %always -> i64 {
          %q = arith.divsi %x, %y : i64
          %p = arith.addi %q, %x : i64
          scf.yield %p : i64
        } else { scf.yield %x : i64 }
        scf.yield %v : i64
      } else { scf.yield %y : i64 }
      memref.store %r, %a[%j] : memref<?xi64>"""
    _, (report,) = optimized("%a: memref<?xi64>, %b: memref<?xi64>", "", body)
    dividing = [body.action for body in report.nest._nest.bodies if body.action.value.unsafe]
    assert dividing and all(action.predicates for action in dividing)


def test_a_sum_that_must_not_wrap_keeps_its_order():
    body = """
      %x = memref.load %a[%j] : memref<?xi32>
      %total = memref.load %b[%i] : memref<?xi32>
      %less = arith.subi %total, %x overflow<nuw> : i32
      memref.store %less, %b[%i] : memref<?xi32>"""
    _, (report,) = optimized("%a: memref<?xi32>, %b: memref<?xi32>", "", body)
    assert [body.action.reduction for body in report.nest._nest.bodies] == [None]
