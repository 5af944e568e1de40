import pytest
from lowering_support import after, named, printed_by_mlir, printed_by_us

from looptree import pipeline
from looptree.syntax import parse

GRID = "memref<40x50xf32>"


def nest(body, rows="%c40"):
    return f"scf.for %j = %c0 to %c50 step %c1 {{\nscf.for %i = %c0 to {rows} step %c1 {{\n{body}\n}}\n}}\n"


def copy(source, destination, at="%i, %j"):
    return f"%v = memref.load {source}[{at}] : {GRID}\nmemref.store %v, {destination}[%i, %j] : {GRID}"


def program(body):
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in (0, 1, 39, 40, 50))
    return f"""
    memref.global @grid : {GRID} = dense<1.5>
    func.func private @printMemrefF32(memref<*xf32>)
    func.func @f(%A: {GRID}, %B: {GRID}, %x: f32) {{
      {constants}%T = memref.alloc() : {GRID}
      {body}
      return
    }}
    func.func @main() {{
      %A = memref.get_global @grid : {GRID}
      %x = arith.constant 4.0 : f32
      call @f(%A, %A, %x) : ({GRID}, {GRID}, f32) -> ()
      %shown = memref.cast %A : {GRID} to memref<*xf32>
      call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
      return
    }}"""


FILL = f"memref.store %x, %T[%i, %j] : {GRID}"


@pytest.mark.parametrize(
    ("body", "found"),
    [
        (nest(FILL), ["linalg.generic"]),
        (nest(copy("%A", "%T")), ["memref.copy"]),
        (nest(FILL, rows="%c39"), []),
        (nest(copy("%A", "%B")), []),
        (nest(copy("%A", "%T", at="%c0, %j")), []),
    ],
)
def test_only_whole_fills_and_copies_without_overlap_are_recognized(body, found):
    module = after("recognize-idioms", program(body))
    assert [op.name for op in module.walk() if op.name in ("linalg.generic", "memref.copy")] == found
    assert len(named(module, "scf.for")) == (0 if found else 2)


def test_recognized_idioms_are_optimized_with_their_neighbours():
    add = f"%t = memref.load %T[%i, %j] : {GRID}\n%s = arith.addf %t, %x : f32\nmemref.store %s, %T[%i, %j] : {GRID}"
    text = program(nest(FILL) + nest(add) + nest(copy("%T", "%B")))
    assert len(named(after("recognize-idioms", text), "scf.for")) == 2
    (report,) = pipeline.parse("recognize-idioms,optimize-loops").run(parse(text))
    assert len(report.nest._nest.bodies) == 3
    assert printed_by_us("default", text) == printed_by_us("recognize-idioms,lower-to-llvm", text)
    assert printed_by_us("default", text) == printed_by_mlir(text)
