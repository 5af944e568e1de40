import pytest
from click.testing import CliRunner
from rewrite.test_sink_while_if import STORE, loop

from looptree import pipeline
from looptree.cli import main
from looptree.passes import sink_while_if
from looptree.passes.refinement import check
from looptree.syntax import parse

M = "memref<?xi32>"


def verdict(before, after, **options):
    head = (
        f"func.func private @g(i32) -> i32 func.func @f(%x: i32, %y: i32, %c: i1, %i: index, %m: {M}, %n: {M}) -> i32"
    )
    start = "%0 = arith.constant 0 : index %1 = arith.constant 1 : index %one = arith.constant 1 : i32"
    texts = (f"{head} {{ {start} {body} return %{'r' if '%r' in body else 'x'} : i32 }}" for body in (before, after))
    (finding,) = check(*map(parse, texts), **options)
    return " ".join((finding.status, *finding.details))


PUT, GET = f"memref.store %x, %m[%i] : {M}", f"%r = memref.load %n[%0] : {M}"
CALL = "func.call @g({}) : (i32) -> i32"
SUM = (
    "%r = scf.for %k = {} to %i step %1 iter_args(%s = %x) -> i32 {{ %t = arith.addi %s, %y : i32 scf.yield %t : i32 }}"
)
JUMPS = """cf.br ^test(%0, %x : index, i32)
  ^test(%k: index, %r: i32): %more = arith.cmpi {}, %k, %i : index  cf.cond_br %more, ^body, ^end
  ^body: %t = arith.addi %r, %y : i32  %l = arith.addi %k, %1 : index  cf.br ^test(%l, %t : index, i32)
  ^end:"""
DIVIDE = "%q = arith.divsi %x, %y : i32"
OWN = f"%t = memref.alloc(%1) : {M} memref.store %x, %t[%0] : {M}"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (f"{PUT} {GET}", f"{GET} {PUT}", "result #0 was"),  # The arguments may overlap.
        (f"{OWN} {GET}", f"{GET} {OWN}", "proved"),
        (PUT, "", "at the end, a cell"),
        ("", f"%v = memref.load %m[%i] : {M}", "undefined behaviour"),
        (DIVIDE, "", "proved"),
        (f"scf.if %c {{ {DIVIDE} }}", DIVIDE, "%c = false"),
        ("%r = arith.addi %x, %y overflow<nsw> : i32", "%r = arith.addi %y, %x : i32", "proved"),
        ("%r = arith.addi %x, %y : i32", "%r = arith.addi %x, %y overflow<nsw> : i32", "is now poison"),
        (SUM.format("%0"), JUMPS.format("slt"), "proved"),
        (SUM.format("%0"), JUMPS.format("sle"), "result #0 was"),
        (SUM.format("%0"), SUM.format("%1"), "result #0 was"),
        (f"{CALL.format('%x')} {CALL.format('%y')}", f"{CALL.format('%y')} {CALL.format('%x')}", "operand #0 was"),
        (f"{CALL.format('%x')} {GET}", f"{GET} {CALL.format('%x')}", "result #0 was"),
        (f"{PUT} {CALL.format('%x')} {PUT}", f"{CALL.format('%x')} {PUT}", "at a call of @g"),
        (CALL.format("%x"), "", "wrong"),
        ('cf.assert %c, "no"', "", "fails only in the old code"),
        (
            f"{OWN} %r = memref.load %t[%0] : {M} memref.dealloc %t : {M}",
            f"{OWN} memref.dealloc %t : {M} %r = memref.load %t[%0] : {M}",
            "undefined behaviour",
        ),
        ("", '"other.op"() ({ "other.end"() : () -> () }) : () -> ()', "unchecked `other.op` is not modelled"),
        (
            "",
            "%big = arith.constant 9 : index %e = arith.maxsi %i, %big : index scf.for %k = %0 to %e step %1 {}",
            "every run",
        ),
    ],
)
def test_verdicts(before, after, expected):
    assert expected in verdict(before, after)


def test_a_fault_beyond_the_bound_shows_once_that_is_raised():
    late = SUM.format("%0").replace("%i step", "%e step")
    capped = f"%four = arith.constant 4 : index %e = arith.minsi %i, %four : index {late}"
    assert verdict(SUM.format("%0"), capped) == "proved" and "%i = 5" in verdict(SUM.format("%0"), capped, bound=5)


def opt(text, *arguments):
    return CliRunner().invoke(main, ["opt", "--verify-passes", *arguments], input=text)


def test_a_planted_miscompile_of_sink_while_if_is_caught(monkeypatch):
    sinks, must_stay = loop(), loop(crossed=STORE)
    assert "sink-while-if: @f0 is proved, for loops of up to 3 trips" in opt(sinks, "--sink-while-if").output
    assert "changed nothing" in opt(must_stay, "--sink-while-if").output
    monkeypatch.setattr(sink_while_if, "_commute", lambda *_: True)
    result = opt(must_stay, "--sink-while-if")
    assert result.exit_code == 1 and "error: `sink-while-if` changes what `@f0` does" in result.output
    assert "note: with %m of shape" in result.output and "but is now" in result.output


def test_an_optimized_nest_is_proved_with_its_guard():
    A = "memref<2x2xi32>"
    before = parse(f"""func.func @f(%a: {A}, %b: {A}) {{
      affine.for %j = 0 to 2 {{ affine.for %i = 0 to 2 {{
        %x = affine.load %a[%i, %j] : {A}
        %y = arith.addi %x, %x : i32
        affine.store %y, %b[%i, %j] : {A}
      }} }}
      return
    }}""")
    pipeline.parse("optimize-loops").run(after := before.clone())
    assert "looptree.disjoint" in str(after) and check(before, after)[0].status == "proved"
    unguarded = (
        str(after)
        .replace('"looptree.disjoint"(%a, %b)', '"looptree.injective"(%a)')
        .replace(f"({A}, {A}) -> i1", f"({A}) -> i1")
    )
    assert check(before, parse(unguarded))[0].status == "wrong"
