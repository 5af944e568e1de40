import pytest

from looptree.diagnostics import CompileError
from looptree.ir import (
    Derived,
    Effects,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    OptionalOperand,
    Property,
    Result,
    Shared,
    SingleBlock,
    Type,
    attribute,
    i64,
    op,
)
from looptree.ir.constraints import instance_of
from looptree.ir.effects import effects_of
from looptree.syntax import parse, to_text


@attribute("stock.shelf")
class Shelf(Type):
    sizes: tuple[int, ...]
    item: Type
    label: str


ShelfT = Shared(instance_of("a shelf", Shelf))


@op("stock.done", syntax="attr-dict")
class Done(Op):
    is_terminator = True


@op("stock.fill", syntax="$order $shelf `[` $items `]` (`or` $spare^)? attr-dict `:` type($result) $check")
class Fill(Op):
    order = Property(IntegerAttr, cases=("front", "back"))
    shelf = Operand(ShelfT)
    items = Operands(Derived("shelf", lambda shelf: shelf.item))
    spare = OptionalOperand(i64)
    result = Result(ShelfT)
    check = SingleBlock(Done)


TEXT = """module {
  func.func @f(%s: !stock.shelf<(2, 3), f32, "top">, %x: f32, %n: i64) {
    %0 = stock.fill back %s[%x, %x] or %n : !stock.shelf<(2, 3), f32, "top"> {
    }
    return
  }
}
"""


def test_one_declaration_gives_syntax_and_accessors():
    module = parse(TEXT, allow_unregistered=False)
    fill = next(inner for inner in module.walk() if isinstance(inner, Fill))
    assert ([item.hint for item in fill.items], fill.spare.hint, fill.order.value) == (["x", "x"], "n", 1)
    assert fill.result.type.sizes == (2, 3)
    assert to_text(module) == to_text(parse(to_text(module, generic=True))) == TEXT


def test_one_declaration_gives_the_verifier():
    with pytest.raises(CompileError, match="`items` must have type f32, f32 to match `shelf`"):
        parse(TEXT.replace("[%x, %x]", "[%x, %n]"))


def test_a_faulty_syntax_names_its_op():
    @op("stock.broken", syntax="$missing")
    class Broken(Op): ...

    with pytest.raises(TypeError, match=r"`stock\.broken` names `\$missing`"):
        to_text(Broken())


def test_a_malformed_op_prints_in_generic_form():
    assert to_text(Fill()) == '"stock.fill"() : () -> ()\n'


@pytest.mark.parametrize(("kind", "arrow", "pure"), [("tensor", "-> tensor<f32>", True), ("memref", "", False)])
def test_a_generic_touches_memory_only_through_memrefs(kind, arrow, pure):
    text = f"""func.func @f(%t: {kind}<f32>) {{
      linalg.generic {{indexing_maps = [affine_map<() -> ()>], iterator_types = []}} outs(%t : {kind}<f32>) {{
      ^bb0(%x: f32): linalg.yield %x : f32 }} {arrow}
      return }}"""
    generic = next(inner for inner in parse(text).walk() if inner.name == "linalg.generic")
    assert (effects_of(generic) is Effects.NONE) == pure
