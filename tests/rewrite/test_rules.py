from pathlib import Path

import pytest

from looptree.diagnostics import CompileError
from looptree.passes.forms import FORMS, canonicalize, register_form
from looptree.passes.forms.manual import manual_page
from looptree.rewrite import NormalForm, RuleError, Statistics, blocks, count_of, expressions, normalize
from looptree.syntax import parse, to_text

PROGRAM = """
func.func @f(%x: i32, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %zero : i32
  %r = scf.if %c -> i32 {
    %b = arith.addi %a, %zero : i32
    %d = arith.muli %two, %b : i32
    scf.yield %d : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
"""


def after(**options):
    module = parse(PROGRAM)
    canonicalize(module, **options)
    return to_text(module)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("addi(x, y) -> addi(y, x)", "stays the same"),
        ("addi(x, A) -> addi(A, x)", "stays the same"),
        ("muli(x, 2) -> addi(x, x)", "repeats `x`"),
        ("addi(x, 1) -> addi(addi(x, 2), -1)", "size goes from"),
        ("addi(x, A) -> addi(x, addi(A, 0))", "stays the same"),
    ],
)
def test_a_rule_that_does_not_descend_is_refused(text, reason):
    form = NormalForm("mine", "", expressions)
    with pytest.raises(RuleError, match=r"`bad` does not lower the measure \(expressions\) of `mine`") as refusal:
        form.rule("bad", text)
    assert reason in str(refusal.value) and refusal.value.diagnostic.span.file == __file__
    assert form.rules == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("addi(x, 0)", "no `->`"),
        ("x + 0 -> x", "write ops as calls"),
        ("addi(x, 0 -> x", "not a term"),
        ("x -> 0", "not an op"),
        ("frob(x) -> x", "none of the ops"),
        ("addi(x) -> x", "takes 2 operands"),
        ("addi(x, 0) -> y", "`y` does not occur"),
        ("addf(x, 0) -> x", "a float and an integer"),
        ("addi.nnan(x, 0) -> x", "no flag"),
        ("addi(x, y) -> x if eq(y, 0)", "only constants"),
        ("addi(A, B) -> A", "left to folding"),
    ],
)
def test_a_malformed_rule_is_explained(text, reason):
    with pytest.raises(RuleError, match=reason):
        NormalForm("mine", "", expressions).rule("bad", text)


def test_forms_that_undo_each_other_end_in_an_error_that_names_the_rules():
    sums = NormalForm("sums", "", count_of("arith.muli"))
    sums.rule("to-sum", "muli(2, x) -> addi(x, x)")
    products = NormalForm("products", "", count_of("arith.addi"))
    products.rule("to-product", "addi(x, x) -> muli(2, x)")
    with pytest.raises(RuleError, match=r"cycle among the rules `products.to-product`, `sums.to-sum`\n"):
        normalize(parse(PROGRAM), [sums, products])


def test_code_that_breaks_its_word_is_caught_at_once_under_check_and_never_hangs():
    form = NormalForm("mine", "", (blocks, expressions))

    @form.structural("swap", "arith.muli")
    def swap(op, editor):
        editor.set_operands(op, op.operands[::-1])
        return True

    with pytest.raises(RuleError, match=r"`swap` did not lower the measure \(blocks, expressions\)"):
        normalize(parse(PROGRAM), [form], check=True)
    with pytest.raises(RuleError, match=r"cycle among the rules `mine\.swap`"):
        normalize(parse(PROGRAM), [form])


def test_forms_and_rules_can_be_chosen():
    assert "addi" not in after() and "addi" in after(forms=["floats"])
    assert "addi" in after(disable=["add-zero"]) and "addi" in after(disable=["integers.add-zero"])
    with pytest.raises(CompileError, match="did you mean `add-zero`"):
        after(disable=["add-zer"])
    with pytest.raises(CompileError, match="the forms are dead-code"):
        after(forms=["nope"])


def test_the_late_mode_only_removes():
    module = parse(PROGRAM)
    canonicalize(module, late=True)
    (product,) = (op for op in module.walk() if op.name == "arith.muli")
    assert product.operands[0].owner.name == "arith.constant" and "addi" not in to_text(module)


def test_a_form_applies_to_one_region_only():
    module = parse(PROGRAM)
    (branch,) = (op for op in module.walk() if op.name == "scf.if")
    canonicalize(branch.regions[0])
    assert [op.parent_op.name for op in module.walk() if op.name == "arith.addi"] == ["func.func"]


def test_a_registered_form_runs_only_where_it_is_chosen():
    form = register_form(NormalForm("test-doubling", "", count_of("arith.muli")))
    form.rule("double", "muli(x, 2) -> addi(x, x)")
    assert "muli" in after() and "muli" not in after(forms=["all", "test-doubling"])


def test_statistics_count_each_rule(capsys):
    counts = Statistics()
    fired = normalize(parse(PROGRAM), FORMS.values(), statistics=counts)
    assert counts.applied["integers.add-zero"] == 2 and sum(counts.applied.values()) == fired
    assert not any(name.startswith("floats") for name in counts.tried)
    after(statistics=True)
    assert "integers.add-zero" in capsys.readouterr().err


def test_work_grows_linearly():
    def tries(count):
        steps = "\n".join(f"%v{n + 1} = arith.addi %v{n}, %one : i32" for n in range(count))
        module = parse(
            f"func.func @f(%v0: i32) -> i32 {{\n%one = arith.constant 1 : i32\n{steps}\nreturn %v{count} : i32\n}}"
        )
        normalize(module, FORMS.values(), statistics=(counts := Statistics()))
        assert to_text(module).count("addi") == 1
        return sum(counts.tried.values())

    assert tries(2000) < 10.5 * tries(200)


def test_the_manual_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "normal-forms.md"
    assert page.read_text(encoding="utf-8") == manual_page() + "\n"
