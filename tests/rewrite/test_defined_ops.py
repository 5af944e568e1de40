import numpy as np
import pytest

from looptree import mlir
from looptree.diagnostics import CompileError
from looptree.ir import DefinedOp, Operand, Result, Shared, i8, i32, op
from looptree.passes.forms import canonicalize
from looptree.rewrite import NormalForm, count_of
from looptree.rewrite.prover import prove
from looptree.syntax import parse, to_text

T = Shared()


@op("defined.mean", syntax="$x `,` $y `:` type($result)")
class Mean(DefinedOp):
    meaning = "addi(andi(x, y), shrsi(xori(x, y), 1))"
    x = Operand(T)
    y = Operand(T)
    result = Result(T)


@op("defined.first", syntax="$x `,` $y `:` type($result)")
class First(DefinedOp):
    meaning = "defined.mean(x, x)"
    x = Operand(T)
    y = Operand(T)
    result = Result(T)


@op("defined.widen", syntax="$x")
class Widen(DefinedOp):
    meaning = "extui(x)"
    x = Operand(i8)
    result = Result(i32)


def form_with(text):
    form = NormalForm("mine", "", count_of(text.partition("(")[0]))
    return form, form.rule("it", text)


def test_it_folds():
    module = parse("""func.func @f() -> i32 {
      %a = arith.constant -128 : i8
      %b = arith.constant -100 : i8
      %m = defined.mean %a, %b : i8
      %w = defined.widen %m
      return %w : i32
    }""")
    canonicalize(module)
    assert "constant 142 : i32" in to_text(module) and "defined" not in to_text(module)


def test_its_equations_are_proved_and_applied():
    form, rule = form_with("defined.mean(x, x) -> x")
    assert prove(rule.equation).status == "proved"
    module = parse("func.func @f(%x: i16) -> i16 { %m = defined.mean %x, %x : i16  return %m : i16 }")
    canonicalize(module, forms=[form])
    assert "return %x" in to_text(module)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("defined.mean(x, y) -> shrsi(addi(x, y), 1)", "left side"),
        ("defined.widen(x) -> extsi(x)", "x = -"),
        ("defined.mean(x, x) -> defined.first(x, divui(1, x))", "undefined"),
    ],
)
def test_its_wrong_equations_get_counterexamples(text, shown):
    assert shown in prove(form_with(text)[1].equation).counterexample


def test_it_runs_without_a_lowering():
    text = (
        "func.func @f(%x: T, %y: T) -> T { %a = defined.first %x, %y : T %m = defined.mean %a, %y : T return %m : T }"
    )
    assert mlir.compile(text.replace("T", "i8"))(127, 125) == 126
    x = np.arange(120, 124, dtype=np.int8)
    assert mlir.compile(text.replace("T", "tensor<4xi8>"))(x, x + 2).tolist() == [121, 122, 123, 124]
    with pytest.raises(CompileError, match="does not suit the types f32"):
        mlir.compile(text.replace("T", "f32"))(1.0, 2.0)


@pytest.mark.parametrize(
    ("name", "text", "cause"), [("stray", "addi(x, z)", "`z` does not occur"), ("bare", "x +", "not a term")]
)
def test_a_bad_meaning_is_explained(name, text, cause):
    op(f"defined.{name}")(type(name, (DefinedOp,), {"meaning": text, "x": Operand(T), "result": Result(T)}))
    with pytest.raises(CompileError, match=f"meaning of `defined.{name}` cannot be read.*{cause}"):
        form_with(f"defined.{name}(x) -> x")
