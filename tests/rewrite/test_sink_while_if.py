import pytest
from rewrite.random_programs import BUFFER
from rewrite.test_random_programs import printed

from looptree.ir import verify
from looptree.passes.forms import canonicalize
from looptree.passes.sink_while_if import sink_while_if
from looptree.syntax import parse, to_text

LOOP = f"""
func.func private @note(i32)
func.func @f0(%a: i32, %b: i32, %x: f64, %m: {BUFFER}, %n: {BUFFER}) -> i32 {{
  %0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %own = memref.alloca() : {BUFFER}
  %r:3 = scf.while (%i = %zero) : (i32) -> (i32, i32, i32) {{
    %three = arith.constant 3 : i32
    %square = arith.muli %i, %i : i32
    %c = arith.cmpi slt, %i, %three : i32
    %v = scf.if %c -> i32 {{
      %loaded = memref.load %m[%0] : {BUFFER}
      %sum = arith.addi %loaded, %square : i32
      %more = arith.addi %sum, %three : i32
      THEN
      scf.yield %more : i32
    }} else {{
      ELSE
      scf.yield %square : i32
    }}
    CROSSED
    scf.condition(%c) %v, %i, %v : i32, i32, i32
  }} do {{
  ^bb0(%p: i32, %k: i32, %q: i32):
    func.call @note(%p) : (i32) -> ()
    func.call @note(%q) : (i32) -> ()
    %one = arith.constant 1 : i32
    %next = arith.addi %k, %one : i32
    scf.yield %next : i32
  }}
  %result = arith.addi %r#0, %r#2 : i32
  return %result : i32
}}
"""
STORE = f"memref.store %i, %n[%0] : {BUFFER}"


def loop(then="", otherwise="", crossed=""):
    return LOOP.replace("THEN", then).replace("ELSE", otherwise).replace("CROSSED", crossed)


@pytest.mark.parametrize(
    ("parts", "sinks"),
    [
        ({}, True),
        ({"then": STORE}, True),
        ({"crossed": f"memref.store %i, %own[%0] : {BUFFER}"}, True),
        ({"crossed": f"%other = memref.load %n[%0] : {BUFFER}"}, True),
        ({"crossed": STORE}, False),
        ({"crossed": "func.call @note(%i) : (i32) -> ()"}, False),
        ({"crossed": "%used = arith.addi %v, %v : i32"}, False),
        ({"then": STORE, "crossed": f"%other = memref.load %m[%0] : {BUFFER}"}, False),
        ({"otherwise": STORE}, False),
        ({"otherwise": "%ratio = arith.divsi %a, %i : i32"}, False),
    ],
)
def test_the_branch_sinks_only_where_effects_allow(parts, sinks):
    module = parse(loop(**parts))
    sink_while_if(module)
    verify(module)
    assert ("scf.if" not in to_text(module)) == sinks
    if sinks:
        assert printed(to_text(module), [0]) == printed(loop(**parts), [0])


def test_canonicalize_leaves_the_branch_where_it_is():
    module = parse(loop())
    canonicalize(module)
    assert "scf.if" in to_text(module)
    assert printed(to_text(module), [0]) == printed(loop(), [0])
