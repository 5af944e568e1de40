import random
import re
import sys
from pathlib import Path

import pytest

from looptree.diagnostics import CompileError
from looptree.syntax import parse, to_text


def in_function(body):
    return f"func.func @f(%a: i32, %x: f32, %c: i1, %n: index, %A: memref<4xf32>) {{\n{body}\nreturn\n}}"


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("%0 = arith.addi %a, %b : i32", 2, "undeclared SSA value `%b`"),
        ("%0 = arith.addi %1, %a : i32\n%1 = arith.addi %a, %a : i32", 2, "does not dominate"),
        ("%0 = arith.addi %0, %a : i32", 2, "does not dominate"),
        ("%a = arith.constant 1 : i32", 2, "redefinition"),
        ("%0 = arith.addi %a, %a : i32\n%0 = arith.addi %a, %a : i32\n", 3, "redefinition"),
        ("%0 = arith.addi %a, %a : i32\n%1 = arith.addi %a, %x : i32\n", 3, "same type"),
        ("%0 = arith.addf %a, %a : i32", 2, "floating-point"),
        ("%0 = arith.extsi %a : i32 to i8", 2, "cannot cast"),
        ("%0 = arith.constant 256 : i8", 2, "out of range"),
        ("%0 = arith.constant 1 : f32", 2, "not a valid f32"),
        ("%0 = arith.constant dense<[1, 2]> : vector<3xi8>", 2, "does not match"),
        ("%0 = arith.adddi %a, %a : i32", 2, "did you mean `arith.addi`"),
        ('%0 = "arith.addi"(%a) : (i32) -> i32', 2, "requires 2 operands"),
        ('%0 = "arith.cmpi"(%a, %a) : (i32, i32) -> i1', 2, "requires attribute `predicate`"),
        ("memref.store %a, %A[%n] : memref<4xf32>", 2, "must have type f32"),
        ("%0 = memref.load %A[] : memref<4xf32>", 2, "needs 1 indices"),
        ("%0 = affine.load %A[%n * %n] : memref<4xf32>", 2, "non-affine"),
        ("call @g() : () -> ()", 2, "does not reference a valid function"),
        ("call @f() : () -> ()", 2, "operands must have types"),
        ("return\narith.addi %a, %a : i32", 2, "last operation"),
        ("cf.br ^nowhere\n^b:", 2, "undefined block"),
        ("cf.br ^b(%a : i32)\n^b:", 2, "successor #0"),
        ("%0 = arith.addi %a, %a : i32\n^b:", 2, "not a terminator"),
        (
            "cf.cond_br %c, ^l, ^r\n^l:\n%0 = arith.addi %a, %a : i32\ncf.br ^r\n^r:\narith.addi %0, %0 : i32",
            7,
            "dominate",
        ),
        ("%0 = scf.if %c -> i32 {\nscf.yield %a : i32\n}", 2, "else block"),
        ("scf.for %i = %n to %n step %n {\nscf.yield %a : i32\n}", 3, "operands in `scf.for`"),
        ("scf.if %c {\nreturn\n}", 2, "terminator `scf.yield`"),
        ("module {\narith.addi %a, %a : i32\n}", 3, "undeclared"),
        ('"demo.op"() {a = #vector.kind<>} : () -> ()', 2, "exactly one word"),
        ('"demo.op"() {a = #nothing} : () -> ()', 2, "undefined alias"),
        ('"demo.op"() {a = "open} : () -> ()', 2, "not closed"),
    ],
)
def test_faults_are_located(body, line, message):
    with pytest.raises(CompileError, match=message) as caught:
        parse(in_function(body), "bad.mlir")
    assert caught.value.diagnostic.span[:2] == ("bad.mlir", line)


def test_a_symbol_is_defined_once():
    with pytest.raises(CompileError, match="2:1: error: redefinition of symbol"):
        parse("func.func private @f()\nfunc.func private @f()")


@pytest.mark.parametrize(
    "text", ['"demo.op"() : () -> ()', "func.func private @f(!demo.t)", "module attributes {a.b = #demo.x} {}"]
)
def test_unregistered_dialects_can_be_refused(text):
    assert "demo." in to_text(parse(text))
    with pytest.raises(CompileError, match="unregistered dialect"):
        parse(text, allow_unregistered=False)


def mutated(text, rng):
    tokens = re.findall(r"[%#!^@]?[\w.]+|\s+|.", text)
    for _ in range(rng.choice([1, 1, 2])):
        position = rng.randrange(len(tokens))
        similar = [token for token in tokens if token[:1] == tokens[position][:1]]
        odd = ["0", "-1", "9" * 30, "i0", "f32", "index", "?", "unit", "[]", "{}", "²", "\0", '"']
        tokens[position] = rng.choice(
            ["", rng.choice(tokens), rng.choice(similar), rng.choice(similar), rng.choice(odd)]
        )
    return "".join(tokens[: rng.randrange(len(tokens))] if rng.random() < 0.05 else tokens)


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("samples").glob("*.mlir")), ids=lambda path: path.stem)
@pytest.mark.parametrize("generic", [False, True])
def test_mutated_input_gives_a_result_or_a_located_error(path, generic):
    original = path.read_text("utf-8")
    original = to_text(parse(original), generic=True) if generic else original
    rng = random.Random(1)
    for _ in range(100):
        text = mutated(original, rng)
        try:
            module = parse(text)
        except CompileError as problem:
            assert 1 <= problem.diagnostic.span.line <= text.count("\n") + 1
        else:
            parse(to_text(module))


@pytest.mark.parametrize(("opener", "closer"), [("scf.if %c {\n", "}\n"), ('"demo.op"(%c) ({\n', "}) : (i1) -> ()\n")])
def test_regions_nest_a_thousand_deep(opener, closer):
    limit = sys.getrecursionlimit()
    module = parse(in_function(opener * 1000 + closer * 1000))
    for generic in (False, True):
        assert len(list(parse(to_text(module, generic)).walk())) == len(list(module.walk())) > 1000
    assert sys.getrecursionlimit() == limit


DEEP = 100_000
WITH = '"demo.op"() {{a = {}}} : () -> ()'.format
TOO_MUCH = {
    "regions": "module {" * DEEP + "}" * DEEP,
    "arrays": WITH("[" * DEEP + "]" * DEEP),
    "dictionaries": WITH("{a = " * DEEP + "1" + "}" * DEEP),
    "types": WITH("tuple<" * DEEP + ">" * DEEP),
    "llvm types": WITH("!llvm." + "array<1 x " * DEEP + "i1" + ">" * DEEP),
    "elements": WITH("dense<" + "[" * DEEP + "]" * DEEP + "> : tensor<i1>"),
    "parentheses": WITH("affine_map<(i) -> (" + "(" * DEEP + "i" + ")" * DEEP + ")>"),
    "negations": WITH("affine_map<(i) -> (" + "-" * DEEP + "i)>"),
    "sums": WITH("affine_map<(i) -> (i" + " + i" * DEEP + ")>"),
    "locations": '"demo.op"() : () -> () loc(' + '"n"(' * DEEP + "unknown" + ")" * (DEEP + 1),
    "alias chains": "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}]\n" for n in range(1000)),
    "doubling aliases": "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(60)),
}


@pytest.mark.parametrize("text", TOO_MUCH.values(), ids=TOO_MUCH)
def test_excessive_nesting_is_refused(text):
    with pytest.raises(CompileError, match="at most") as caught:
        parse(text)
    assert caught.value.diagnostic.span is not None


def test_the_deepest_attribute_that_is_allowed_prints():
    assert "[" * 195 in str(parse(WITH("[" * 195 + "]" * 195)).body.first.attributes["a"])


@pytest.mark.parametrize("separator", ["\n", " "])
def test_work_grows_linearly(separator):
    def calls(count):
        lines = [f"%{n + 1} = arith.addi %{n}, %a : i32{separator}cf.br ^b{n} ^b{n}:" for n in range(count)]
        text = in_function(separator.join(["%0 = arith.constant 1 : i32", *lines]))
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            to_text(parse(text))
        finally:
            sys.setprofile(None)
        return len(events)

    calls(1)
    assert calls(1000) < 11 * calls(100)
