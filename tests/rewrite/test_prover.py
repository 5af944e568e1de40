import itertools
import math
import subprocess
import sys

import pytest
import z3
from click.testing import CliRunner

from looptree.cli import main
from looptree.ir import FloatAttr, FloatType, f32, f64, i1, i8, i64
from looptree.ir.types import bit_width
from looptree.passes.forms import FORMS, canonicalize
from looptree.rewrite import NormalForm, RuleError, count_of, expressions
from looptree.rewrite.meanings import BY_NAME, Outcome
from looptree.rewrite.numbers import CONCRETE, Bits, Float
from looptree.rewrite.overlaps import find_overlaps
from looptree.rewrite.prover import prove
from looptree.rewrite.rules import Declarative
from looptree.rewrite.solver import SYMBOLIC, _opaque_operations
from looptree.syntax import parse, to_text


def verdict(text):
    root = BY_NAME[text.partition("(")[0].partition(".")[0]].op_name
    return prove(NormalForm("planted", "", (count_of(root), expressions)).rule("planted", text).equation)


@pytest.mark.parametrize(
    "form", [form for form in FORMS.values() if any(hasattr(r, "text") for r in form.rules)], ids=repr
)
def test_every_shipped_equation_is_proved(form):
    verdicts = {rule.name: prove(rule.equation) for rule in form.rules if isinstance(rule, Declarative)}
    assert form.proved and {name: v for name, v in verdicts.items() if v.status != "proved"} == {}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("addf(x, 0.0) -> x", "x = -0.0"),
        ("divsi(x, 2) -> shrsi(x, 1)", "x = -"),
        ("subf(x, x) -> 0.0", "left side is nan"),
        ("oeq(x, x) -> true", "x = nan"),
        ("mulf.nnan(x, 0.0) -> 0.0", "-0.0"),
        ("select(c, x, false) -> andi(c, x)", "right side is poison"),
        ("addi(addi(x, A), B) -> addi.nsw(x, addi(A, B))", "right side is poison"),
        ("addi.F(addi(x, A), B) -> addi.F(x, addi(A, B))", "F = ns"),
        ("muli(muli(x, 0), y) -> divui(0, y)", "right side is undefined"),
        ("sgt(addi(x, 1), x) -> true", "left side is false"),
        ("subf(x, negf(y)) -> addf.nsz(x, y)", "sign of zero"),
        ("remui(ori(x, -1), 3) -> 0", "1 : i3"),
        ("fma(x, y, -0.0) -> addf(x, y)", "left side"),
        ("mulf(negf(x), y) -> mulf(x, y)", "left side"),
        ("index_cast(i32(index_cast(x))) -> x", "index"),
    ],
)
def test_a_wrong_rule_gets_a_counterexample(text, shown):
    found = verdict(text)
    assert found.status == "wrong" and shown in found.counterexample


@pytest.mark.parametrize(
    "text",
    [
        "sgt(addi.nsw(x, A), x) -> true if sgt(A, 0)",
        "divsi(x, x) -> 1 except i16 i32 i64",
        "fma(x, 1.0, y) -> addf(x, y)",
        "fma(negf(x), negf(y), z) -> fma(x, y, z)",
        "eq(ctpop(x), 0) -> eq(x, 0)",
        "eq(cttz(ori(x, 1)), 0) -> true",
        "eq(ctlz(x), 0) -> slt(x, 0)",
        "isnan(negf(x)) -> isnan(x)",
        "divui(x, A) -> shrui(x, 1) if eq(A, 2) and ne(A, 0)",
        "oeq.nnan(x, x) -> true",
    ],
)
def test_flags_conditions_and_undefined_inputs_are_used(text):
    assert verdict(text).status == "proved"


def test_an_undecided_width_is_a_failure_unless_the_rule_excludes_it(tmp_path):
    text = "divsi(muli.nsw(x, y), y) -> x"
    result = run(rules_file(tmp_path, text), "--no-overlaps")
    assert result.exit_code == 1 and "i8; undecided: i16 i32 i64]" in result.output
    assert verdict(f"{text} except i16 i32 i64") == (("i1", "i3", "i4", "i8"), (), None)


def rewritten(type_, forms):
    module = parse(f"""func.func @f(%x: {type_}) -> {type_} {{
      %ones = arith.constant -1 : {type_}
      %three = arith.constant 3 : {type_}
      %all = arith.ori %x, %ones : {type_}
      %r = arith.remui %all, %three : {type_}
      return %r : {type_}
    }}""")
    canonicalize(module, forms=forms)
    return "remui" not in to_text(module)


def even_widths_only(suffix="", **options):
    form = NormalForm("mine", "", count_of("arith.remui"), **options)
    form.rule("it", f"remui(ori(x, -1), 3) -> 0{suffix}")
    return [form]


def test_a_rule_is_proved_at_the_types_that_it_meets():
    forms = even_widths_only()
    assert rewritten("i6", forms) and rewritten("index", forms) and rewritten("i128", forms)
    with pytest.warns(UserWarning, match="`mine.it` is not used at i7, as it is wrong"):
        assert not rewritten("i7", forms)


def test_a_form_that_was_proved_ahead_keeps_to_the_types_that_were_tried():
    forms = even_widths_only(" except i64", proved=True)
    assert [name for name in ("i6", "i7", "i8", "i64", "index") if rewritten(name, forms)] == ["i8"]
    assert rewritten("i8", ["all"]) and not rewritten("i7", ["all"])


def test_without_z3_an_unproved_rule_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "looptree.rewrite.prover", None)
    with pytest.raises(RuleError, match="needs z3"):
        rewritten("i8", even_widths_only())
    assert rewritten("i8", even_widths_only(proved=True))


@pytest.mark.parametrize(
    ("type_", "numbers", "expected"),
    [
        (f32, (1 + 2**-12, 1 + 2**-12, 2**-80), 1 + 2**-11 + 2**-23),  # Through a double, this would be a tie.
        (f64, (1 + 2**-30, 1 - 2**-30, -1.0), -(2**-60)),
        (f64, (1e308, 2.0, -1e308), 1e308),
        (f64, (1e308, 2.0, -math.inf), -math.inf),
    ],
)
def test_a_fused_multiply_add_is_rounded_once(type_, numbers, expected):
    assert CONCRETE.fma(*(Float(number, type_) for number in numbers)).value == expected


SAMPLES = {
    i1: (0, 1),
    i8: (0, 1, -1, 7, -7, 127, -128),
    i64: (0, -1, 2**53 + 2**29 + 1, 2**24 + 1, 2**24 + 3, -(2**63)),
    f32: (0.0, -0.0, 0.1, -2.5, 200.0, 3e38, math.inf, math.nan),
    f64: (-0.0, 0.1, 1e300, -0.5, 2.0**63),
}


@pytest.mark.parametrize("meaning", BY_NAME.values(), ids=lambda meaning: meaning.name)
def test_folding_and_the_prover_agree(meaning):
    types = {"i": i64 if meaning.is_cast else i8, "a": i8, "b": i1, "I": i8, "F": f32}
    types["f"] = f64 if meaning.is_cast else f32
    *inputs, result = (types[letter] for letter in meaning.signature)

    def lift(m, value, type_):
        return Outcome(m.real(value, type_) if isinstance(type_, FloatType) else m.integer(value, bit_width(type_)))

    def holds(condition):
        return condition if isinstance(condition, bool) else z3.is_true(z3.simplify(condition))

    flags = [flag for flag in meaning.poison if flag][:1]
    for values in itertools.islice(
        itertools.product(*(SAMPLES[type_] for type_ in inputs)), 0, None, len(inputs) * 2 - 1
    ):
        number, term = (
            meaning.evaluate(m, [lift(m, *pair) for pair in zip(values, inputs, strict=True)], result, flags)
            for m in (CONCRETE, SYMBOLIC)
        )
        assert holds(term.undefined) == number.undefined, values
        if not number.undefined:
            assert holds(term.poison) == number.poison, values
        if not number.undefined and not number.poison:
            plain = number.value.signed if isinstance(number.value, Bits) else number.value.value
            assert holds(term.value == lift(SYMBOLIC, plain, result).value), values


def test_opaque_arithmetic_assumes_only_what_is_true():
    """With each unknown function standing for the real operation, it must give the real results."""
    sort, nearest = z3.Float32(), z3.RNE()
    x, y, z = (z3.Var(position, sort) for position in range(3))
    exact = {"sum": x + y, "product": x * y, "quotient": x / y, "root": z3.fpSqrt(nearest, x)}
    real = [(z3.Function(f"{name} of f32", *[sort] * term.num_args()), term) for name, term in exact.items()]
    real.append((z3.Function("fma of f32", *[sort] * 4), z3.fpFMA(nearest, x, y, z)))
    numbers = [SYMBOLIC.real(value, f32) for value in (0.0, -0.0, 1.0, -1.0, -0.3, math.inf, math.nan)]
    for operation, body in _opaque_operations(f32):
        known = z3.substitute_funs(body, *real)
        for values in itertools.product(numbers, repeat=operation.arity() - 1):
            assert z3.is_true(z3.simplify(z3.substitute_vars(known, nearest, *values) == operation(nearest, *values)))


def test_a_wide_integer_is_rounded_to_a_float_only_once():
    exact = CONCRETE.from_integer(Bits(2**53 + 2**29 + 1, 64), f32, signed=True)
    assert (
        isinstance(exact, Float) and exact.value == 2**53 + 2**30 != FloatAttr.of(float(2**53 + 2**29 + 1), f32).value
    )


def test_overlaps_are_reported_unless_they_meet_again():
    form = NormalForm("mine", "", (count_of("arith.muli"), expressions))
    form.rule("to-sum", "muli(x, 2) -> addi(x, x)")
    form.rule("to-shift", "muli(x, 2) -> shli(x, 1)")
    (overlap,) = find_overlaps(form.rules, form.rules)
    assert (overlap.term, overlap.ends) == ("muli(x, 2)", ("addi(x, x)", "shli(x, 1)"))
    joining = NormalForm("joining", "", count_of("arith.addi"))
    joining.rule("sum-to-shift", "addi(x, x) -> shli(x, 1)")
    assert list(find_overlaps(form.rules, form.rules + joining.rules)) == []


def run(*arguments):
    return CliRunner().invoke(main, ["prove", *map(str, arguments)])


def rules_file(tmp_path, text):
    path = tmp_path / "my rules.py"
    path.write_text(
        f"from looptree.rewrite import *\nMINE = NormalForm('mine', '', expressions)\nMINE.rule('it', {text!r})\n"
    )
    return path


def test_the_command_states_widths_and_lists_structural_rules():
    result = run("--rule", "add-zero", "--rule", "known-if")
    assert result.exit_code == 0
    assert "[i1 i3 i4 i8 i16 i32 i64]" in result.output and "tested   control-flow.known-if" in result.output


def test_the_command_fails_on_a_wrong_rule_in_a_users_module(tmp_path):
    result = run(rules_file(tmp_path, "addf(x, 0.0) -> x"))
    assert result.exit_code == 1 and "counterexample: with x = -0.0" in result.output and "rules.py:3" in result.output
    assert run(rules_file(tmp_path, "subi(ori(x, y), ori(y, x)) -> 0")).exit_code == 0


def test_the_command_explains_bad_input(tmp_path):
    (tmp_path / "empty.py").write_text("")
    (tmp_path / "broken.py").write_text("x = (\n")
    for arguments, message in (
        ([tmp_path / "missing.py"], "no such file"),
        ([tmp_path / "empty.py"], "holds no normal form"),
        ([tmp_path / "broken.py"], "SyntaxError"),
        (["no_such_module"], "cannot load"),
        ([rules_file(tmp_path, "addi(x, y) -> addi(y, x)")], "does not lower"),
        (["--form", "nope"], "the forms are"),
    ):
        result = run(*arguments)
        assert result.exit_code == 1 and message in result.output and isinstance(result.exception, SystemExit)


def test_compiling_never_imports_z3():
    script = "import sys, looptree.passes.forms, looptree.passes.cse; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_shipped_rules_gain_no_overlaps():
    rules = [rule for form in FORMS.values() for rule in form.rules]
    assert len(list(find_overlaps([rule for rule in rules if isinstance(rule, Declarative)], rules))) <= 50
