"""Declares a dialect of fractions, and converts each fraction to two integers."""

from looptree.convert import Legality, Patterns, TypeConverter, convert, flat, structural_patterns
from looptree.dialects import arith
from looptree.ir import Type, attribute, i64
from looptree.syntax import parse, to_text

PROGRAM = """
func.func @square(%x: !ratio.number) -> !ratio.number {
  %y = "ratio.mul"(%x, %x) : (!ratio.number, !ratio.number) -> !ratio.number
  return %y : !ratio.number
}
func.func @main() {
  %seven = arith.constant 7 : i64
  %three = arith.constant 3 : i64
  %x = "ratio.make"(%seven, %three) : (i64, i64) -> !ratio.number
  %y = call @square(%x) : (!ratio.number) -> !ratio.number
  %whole = "ratio.floor"(%y) : (!ratio.number) -> i64
  vector.print %whole : i64
  return
}
"""


@attribute("ratio.number")
class Ratio(Type):
    """A numerator over a denominator."""


patterns = Patterns()


@patterns.on("ratio.make")
def make(rewriter, op, operands):
    rewriter.replace_with_multiple(op, [flat(operands)])


@patterns.on("ratio.mul")
def multiply(rewriter, op, operands):
    rewriter.replace_with_multiple(op, [[rewriter.value(arith.MulI, pair) for pair in zip(*operands, strict=True)]])


@patterns.on("ratio.floor")
def floor(rewriter, op, operands):
    rewriter.replace(op, [rewriter.value(arith.FloorDivSI, operands[0])])


types = TypeConverter(lambda type_: (i64, i64) if isinstance(type_, Ratio) else None)
legality = Legality().illegal("ratio").legal_when(types.is_legal)

if __name__ == "__main__":
    module = parse(PROGRAM)
    convert(module, patterns | structural_patterns(), legality, types)
    print(to_text(module))
