import pytest
from mlir_oracle import mlir_opt

from looptree import pipeline
from looptree.ir import verify
from looptree.passes.refinement import check
from looptree.syntax import parse

START = "%0 = arith.constant 0 : index %1 = arith.constant 1 : index %two = arith.constant 2 : i32"


def after(passes, body, others=""):
    before = parse(f"{others} func.func @f(%x: i32, %c: i1, %n: index) -> i32 {{ {START} {body} return %r : i32 }}")
    pipeline.parse(passes).run(module := before.clone())
    verify(module)
    assert mlir_opt(str(module)) and [finding.status for finding in check(before, module)] == ["proved"]
    return module


STEP = """%same = arith.cmpi eq, %v, %two : i32
  %w = scf.if %same -> i32 { scf.yield %two : i32 } else { scf.yield %x : i32 }"""
DOUBLE = "func.func private @double(%v: i32) -> i32 { %d = arith.addi %v, %v : i32 return %d : i32 }"


@pytest.mark.parametrize(
    ("body", "result"),
    [
        (f"%r = scf.for %i = %0 to %n step %1 iter_args(%v = %two) -> i32 {{ {STEP} scf.yield %w : i32 }}", 2),
        ("%r = affine.for %i = 0 to %n iter_args(%v = %x) -> i32 { affine.yield %two : i32 }", None),
        (
            f"%r = scf.while (%v = %two) : (i32) -> i32 {{ {STEP} scf.condition(%c) %w : i32 }}"
            " do { ^bb0(%u: i32): scf.yield %u : i32 }",
            2,
        ),
        (
            "cf.br ^a(%two : i32) ^a(%r: i32): cf.switch %r : i32, [default: ^a(%x : i32), 2: ^b]"
            " ^b: cf.cond_br %c, ^a(%r : i32), ^c ^c:",
            2,
        ),
        ("%r = func.call @double(%two) : (i32) -> i32", 4),
        ("%r = func.call @double(%two) : (i32) -> i32 %s = func.call @double(%x) : (i32) -> i32", None),
        ("%r = scf.index_switch %1 -> i32 case 1 { scf.yield %two : i32 } default { scf.yield %x : i32 }", 2),
    ],
)
def test_sccp(body, result):
    returned = after("sccp", body, DOUBLE * ("@double" in body)).body.last.body.blocks[-1].terminator.operands[0]
    assert getattr(getattr(returned.owner, "value", None), "value", None) == result


M = "memref<2xi32>"
CELLS = f"%m = memref.alloca() : {M} memref.store %x, %m[%0] : {M} memref.store %two, %m[%1] : {M}"
BUMP = f"""%a = memref.load %m[%0] : {M}  %b = affine.load %m[1] : {M}  %s = arith.addi %a, %b : i32
  memref.store %s, %m[%1] : {M}"""


@pytest.mark.parametrize(
    ("body", "is_promoted"),
    [
        (BUMP, True),
        (f"scf.for %i = %0 to %n step %1 {{ scf.if %c {{ {BUMP} }} }}", True),
        (f"affine.for %i = 0 to %n {{ affine.if affine_set<(d) : (d - 1 >= 0)>(%i) {{ {BUMP} }} }}", True),
        (
            f"scf.while : () -> () {{ %v = memref.load %m[%1] : {M} %go = arith.cmpi slt, %v, %x : i32"
            f" scf.condition(%go) }} do {{ {BUMP} scf.yield }}",
            True,
        ),
        (f"cf.cond_br %c, ^a, ^b ^a: {BUMP} %go = arith.cmpi slt, %s, %x : i32 cf.cond_br %go, ^a, ^b ^b:", True),
        (f"scf.index_switch %n case 3 {{ {BUMP} scf.yield }} default {{ }}", True),
        (f"memref.store %x, %m[%n] : {M}", False),
        (f'"other.use"(%m) : ({M}) -> ()', False),
        (f"scf.parallel (%i) = (%0) to (%1) step (%1) {{ {BUMP} }}", False),
    ],
)
def test_mem2reg(body, is_promoted):
    module = after("mem2reg", f"{CELLS} {body} %r = memref.load %m[%1] : {M}")
    assert ("memref" not in str(module)) == is_promoted
