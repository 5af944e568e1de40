import pytest
from mlir_oracle import mlir_opt, printed_by_mlir, printed_by_us

from looptree import pipeline
from looptree.ir import verify
from looptree.syntax import parse, to_text

PROGRAM = """
func.func private @square(%x: index) -> index { %y = arith.muli %x, %x : index  return %y : index }
func.func private @triangle(%n: index) -> index {
  %cell = memref.alloca() : memref<index>
  affine.store %n, %cell[] : memref<index>
  affine.for %i = 0 to %n {
    %old = affine.load %cell[] : memref<index>
    %more = func.call @square(%i) : (index) -> index
    %new = arith.addi %old, %more : index
    affine.store %new, %cell[] : memref<index>
  }
  %total = affine.load %cell[] : memref<index>
  return %total : index
}
func.func @least(%x: index, %y: index) -> index {
  %less = arith.cmpi slt, %x, %y : index
  cf.cond_br %less, ^first, ^second
^first:
  return %x : index
^second:
  return %y : index
}
func.func private @down(%n: index) -> index {
  %one = arith.constant 1 : index
  %more = arith.cmpi sgt, %n, %one : index
  %r = scf.if %more -> index {
    %m = arith.subi %n, %one : index
    %rest = func.call @down(%m) : (index) -> index
    %sum = arith.addi %rest, %n : index
    scf.yield %sum : index
  } else { scf.yield %n : index }
  return %r : index
}
func.func private @kept(%x: index) -> index attributes {no_inline} { return %x : index }
func.func @main() {
  %one = arith.constant 1 : index
  %end = arith.constant 6 : index
  %nine = func.call @square(%end) : (index) -> index
  scf.for %n = %one to %end step %one {
    %t = func.call @triangle(%n) : (index) -> index
    %l = func.call @least(%t, %nine) : (index, index) -> index
    %d = func.call @down(%l) : (index) -> index
    %k = func.call @kept(%d) : (index) -> index
    vector.print %k : index
  }
  return
}"""


def after(passes, text):
    module = parse(text)
    pipeline.parse(passes).run(module)
    verify(module)
    return module


def calls_in_main(module):
    return [op.callee.name for op in module.body.last.walk() if op.name == "func.call"]


def names(module):
    return [op.attributes["sym_name"].value for op in module.walk() if "sym_name" in op.attributes]


@pytest.mark.parametrize(
    ("passes", "left"),
    [
        ("inline", ["down", "kept"]),
        ("inline{max-ops=8}", ["triangle", "down", "kept"]),
        ("inline-in-loops", ["square", "down", "kept"]),
    ],
)
def test_inlining_keeps_the_results(passes, left):
    module = after(passes, PROGRAM)
    assert calls_in_main(module) == left and ("triangle" in names(module)) == ("triangle" in left)
    assert printed_by_mlir(to_text(module)) == printed_by_us(module, optimize=False) == "1\n6\n36\n171\n630\n"


def test_doubling_calls_stop_at_the_limit():
    lines = ["func.func private @f0()"]
    lines += [f"func.func @f{n + 1}() {{ {f'call @f{n}() : () -> () ' * 2} return }}" for n in range(40)]
    assert sum(1 for _ in after("inline{max-ops=100}", "\n".join(lines)).walk()) < 4000


def test_a_call_does_not_hide_a_product_from_the_optimizer():
    M = "memref<64x64xf32>"
    module = after(
        "canonical(inline-in-loops),nest(optimize-loops)",
        f"""func.func private @mac(%a: f32, %b: f32, %c: f32) -> f32 {{
          %p = arith.mulf %a, %b : f32
          %s = arith.addf %c, %p : f32
          return %s : f32
        }}
        func.func @f(%A: {M}, %B: {M}, %C: {M}) {{
          affine.for %i = 0 to 64 {{ affine.for %j = 0 to 64 {{ affine.for %k = 0 to 64 {{
            %a = affine.load %A[%i, %k] : {M}
            %b = affine.load %B[%k, %j] : {M}
            %c = affine.load %C[%i, %j] : {M}
            %s = func.call @mac(%a, %b, %c) : (f32, f32, f32) -> f32
            affine.store %s, %C[%i, %j] : {M}
          }} }} }}
          return
        }}""",
    )
    assert "vector.store" in to_text(module) and "inline-in-loops" in str(pipeline.standard())


def test_symbol_dce_keeps_what_mlir_keeps():
    text = """
    memref.global "private" @used : memref<1xi32> = dense<1>
    memref.global "private" @unused : memref<1xi32> = dense<1>
    func.func private @ping() { call @pong() : () -> () return }
    func.func private @pong() { %g = memref.get_global @unused : memref<1xi32> call @ping() : () -> () return }
    func.func private @listed()
    func.func private @helper() { %g = memref.get_global @used : memref<1xi32> return }
    func.func @api() attributes {my.table = [{entry = @listed}]} { call @helper() : () -> () return }
    module @inner { func.func private @helper() { return } }"""
    assert names(after("symbol-dce", text)) == names(parse(mlir_opt(text, "--symbol-dce")))
