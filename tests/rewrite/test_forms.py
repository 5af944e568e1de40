"""Each case gives a function's body and the ops that must be left. Every application is checked for descent."""

from functools import partial

import pytest

from looptree.ir import verify
from looptree.passes.cse import cse
from looptree.passes.forms import FORMS, MEASURE, canonicalize
from looptree.passes.refinement import check
from looptree.rewrite import Statistics, normalize
from looptree.rewrite.rules import Structural
from looptree.syntax import parse, to_text

ARGUMENTS = "%x: i32, %y: i32, %c: i1, %d: i1, %i: index, %j: index, %m: memref<4xi32>, %n: memref<4xi32>"
CONSTANTS = """
%true = arith.constant true  %false = arith.constant false  %zero = arith.constant 0 : i32
%0 = arith.constant 0 : index  %1 = arith.constant 1 : index  %4 = arith.constant 4 : index
"""
M = ": memref<4xi32>"
CALL = "func.call @g(%x) : (i32) -> ()"
LOAD = f"memref.load %m[%i] {M}"
PAIR = "%t = tensor.from_elements %x, %y : tensor<2xi32>"
NOT_C = "%not = arith.xori %c, %true : i1"


def module_of(body):
    ending = "" if "return" in body else "return %r : i32" if "%r =" in body else "return %x : i32"
    return parse(
        f"func.func private @g(i32)\nfunc.func @f({ARGUMENTS}) -> i32 {{\n{CONSTANTS}\n{body}\n{ending}\n}}",
        allow_unregistered=True,
    )


def names(module):
    verify(module)
    ignored = ("constant", "module", "func", "return", "yield", "condition")
    return " ".join(name for op in module.walk() if (name := op.name.partition(".")[2]) not in ignored)


def require(condition):
    return f'%q = "looptree.require"({condition}, %x) {{message = "ValueError:no"}} : (i1, i32) -> i32'


def subscript(position):
    return (
        f"%p = arith.constant {position} : index %s = "
        f'"looptree.subscript"(%p, %4) {{message = "IndexError:no"}} : (index, index) -> index'
    )


CASES = [
    ("%r = arith.addi %zero, %zero : i32", ""),
    ("%k = arith.constant 5 : i32  %r = arith.divsi %k, %zero : i32", "divsi"),
    ("%k = arith.constant 32 : i32  %r = arith.shli %k, %k : i32", "shli"),
    ("%k = arith.constant 1.5 : f32  %r = arith.bitcast %k : f32 to i32", ""),
    ("%k = arith.constant 1.0e20 : f32  %r = arith.fptosi %k : f32 to i32", "fptosi"),
    (
        "%k = arith.constant dense<[1, 2]> : vector<2xi32>  "
        '%s = arith.muli %k, %k : vector<2xi32>  "test.use"(%s) : (vector<2xi32>) -> ()',
        "use",
    ),
    (f"{PAIR} %r = tensor.extract %t[%1] : tensor<2xi32>", ""),
    (f"{PAIR} %r = tensor.extract %t[%4] : tensor<2xi32>", "from_elements extract"),
    (f"{PAIR} %u = tensor.insert %x into %t[%i] : tensor<2xi32> %r = tensor.extract %u[%i] : tensor<2xi32>", ""),
    (
        "%t = tensor.empty(%i) : tensor<?xi32> %s = tensor.dim %t, %0 : tensor<?xi32>"
        " %r = arith.index_cast %s : index to i32",
        "index_cast",
    ),
    (
        f"{PAIR} %u = tensor.cast %t : tensor<2xi32> to tensor<?xi32>"
        " %v = tensor.cast %u : tensor<?xi32> to tensor<2xi32>"
        " %w = tensor.extract_slice %v[0] [2] [1] : tensor<2xi32> to tensor<2xi32>"
        " %r = tensor.extract %w[%i] : tensor<2xi32>",
        "from_elements extract",
    ),
    (
        f"{PAIR} %u = tensor.splat %y : tensor<4xi32>"
        " %v = tensor.insert_slice %t into %u[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>"
        " %w = tensor.extract_slice %v[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>"
        " %r = tensor.extract %w[%0] : tensor<2xi32>",
        "",
    ),
    (
        "%t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>"
        " %u = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>"
        " %r = tensor.extract %u[%i] : tensor<4xi32>",
        "extract",
    ),
    ("%e = arith.extui %c : i1 to i32 %r = arith.select %c, %e, %y : i32", "select"),
    (
        "%k = arith.cmpi sge, %x, %y : i32 %e = arith.select %k, %x, %y : i32 %r = arith.select %k, %zero, %e : i32",
        "cmpi select",
    ),
    (
        "%k = arith.constant 3 : i32 %a = arith.addi %x, %k : i32 %b = arith.subi %y, %a : i32"
        " %r = arith.addi %x, %b : i32",
        "addi",
    ),
    (require("%true"), ""),
    (require("%c"), "require"),
    (require("%false"), "require"),
    (subscript(-4), ""),
    (subscript(4), "subscript"),
    ('cf.assert %true, "fine"  cf.assert %c, "checked"', "assert"),
    (f"%r = scf.if %true -> i32 {{ {CALL} scf.yield %x : i32 }} else {{ scf.yield %y : i32 }}", "call"),
    (f"scf.if %false {{ {CALL} }}", ""),
    ("%r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }", "select"),
    (f"%r = scf.if %c -> i32 {{ {CALL} scf.yield %y : i32 }} else {{ scf.yield %y : i32 }}", "if call"),
    (f"%u = scf.if %c -> i32 {{ {CALL} scf.yield %x : i32 }} else {{ scf.yield %y : i32 }}", "if call"),
    (
        "%r = scf.if %c -> i32 { %q = arith.divsi %x, %y : i32 scf.yield %q : i32 } else { scf.yield %y : i32 }",
        "if divsi",
    ),
    (f"{NOT_C} scf.if %not {{ {CALL} }} else {{ {CALL} {CALL} }}", "if call call call"),
    (f"scf.if %c {{ {CALL} scf.if %c {{ {CALL} }} }}", "if call call"),
    (f"scf.if %c {{ scf.if %d {{ {CALL} }} }}", "select if call"),
    (f"scf.if %c {{ {CALL} }} scf.if %c {{ {CALL} }} else {{ {CALL} }}", "if call call call"),
    (
        f"scf.index_switch %4 case 1 {{ {CALL} scf.yield }} case 4 {{ {CALL} {CALL} scf.yield }} default {{ }}",
        "call call",
    ),
    ("%r = scf.execute_region -> i32 { scf.yield %y : i32 }", ""),
    (f"scf.for %k = %i to %i step %1 {{ {CALL} }}", ""),
    (f"scf.for %k = %0 to %4 step %4 {{ {CALL} }}", "call"),
    (f"scf.for %k = %0 to %i step %4 {{ {CALL} }}", "for call"),
    ("%r = scf.for %k = %0 to %i step %1 iter_args(%a = %x) -> i32 { scf.yield %a : i32 }", ""),
    ("%r = scf.for %k = %0 to %i step %1 iter_args(%a = %x) -> i32 { scf.yield %y : i32 }", "for"),
    (
        f"%u = scf.for %k = %0 to %i step %1 iter_args(%a = %x) -> i32 {{ {CALL} %b = arith.muli %a, %a : i32 "
        "scf.yield %b : i32 }",
        "for call",
    ),
    ("scf.while : () -> () { scf.condition(%c) } do { scf.yield }", "while"),
    (f"scf.while : () -> () {{ {CALL} scf.condition(%false) }} do {{ {CALL} scf.yield }}", "call"),
    (
        "%r = scf.while (%a = %x) : (i32) -> i32 { scf.condition(%c) %a : i32 } do { ^bb0(%b: i32): "
        "scf.yield %b : i32 }",
        "while",
    ),
    (
        "%u = scf.while (%a = %x) : (i32) -> i32 { scf.condition(%c) %y : i32 } do { ^bb0(%b: i32): "
        "scf.yield %y : i32 }",
        "while",
    ),
    (
        "cf.br ^a(%true : i1)  ^b(%late: i1): cf.cond_br %late, ^x, ^y"
        "  ^a(%soon: i1): cf.cond_br %soon, ^b(%soon : i1), ^y"
        "  ^x: return %x : i32  ^y: return %y : i32",
        "",
    ),
    (f"cf.cond_br %true, ^a, ^b  ^a: return %x : i32  ^b: {CALL} return %y : i32", ""),
    ("cf.cond_br %c, ^a, ^b  ^a: cf.br ^e(%x : i32)  ^b: cf.br ^e(%y : i32)  ^e(%r: i32): return %r : i32", "select"),
    (f"{NOT_C} cf.cond_br %not, ^a, ^b  ^a: return %x : i32  ^b: return %y : i32", "cond_br"),
    (
        "cf.br ^a(%x : i32)  ^a(%k: i32): %l = arith.muli %y, %y : i32  cf.cond_br %c, ^a(%l : i32), ^b  "
        "^b: return %y : i32",
        "br cond_br",
    ),
    ("cf.br ^a(%x : i32)  ^a(%k: i32): cf.cond_br %c, ^a(%k : i32), ^b  ^b: return %k : i32", "br cond_br"),
    ("cf.br ^a  ^a: cf.br ^b  ^b: cf.br ^a  ^c: %k = arith.addi %x, %y : i32  return %k : i32", "br br"),
    (
        f"cf.switch %zero : i32, [default: ^a, 0: ^b(%y : i32)]  ^a: {CALL} return %x : i32  "
        "^b(%r: i32): return %r : i32",
        "",
    ),
    (f"scf.parallel (%k, %l) = (%0, %4) to (%i, %1) step (%1, %1) {{ {CALL} }}", ""),
    (f"%t = memref.subview %m[0][4][1] {M} to memref<4xi32>  %r = memref.load %t[%i] {M}", "load"),
    (f"affine.for %k = 3 to 3 {{ {CALL} }}  affine.for %k = 3 to 5 step 2 {{ {CALL} }}", "call"),
    (f"affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%1) {{ {CALL} }} else {{ {CALL} {CALL} }}", "call call"),
    (f"memref.store %x, %m[%i] {M}  %r = {LOAD}", "store"),
    (f"memref.store %x, %m[%i] {M}  memref.store %y, %n[%j] {M}  %r = {LOAD}", "store store load"),
    (f"memref.store %x, %m[%i] {M}  {CALL}  %r = {LOAD}", "store call load"),
    (f"memref.store %x, %m[%0] {M}  memref.store %y, %m[%1] {M}  %r = memref.load %m[%0] {M}", "store store"),
    (f"memref.store %x, %m[%i] {M}  memref.store %y, %m[%i] {M}", "store"),
    (f"memref.store %x, %m[%i] {M}  %r = memref.load %n[%j] {M}  memref.store %y, %m[%i] {M}", "store load store"),
    (f"memref.store %x, %m[%i] {M}  {require('%c')}  memref.store %y, %m[%i] {M}", "store require store"),
    (f"%v = {LOAD}  memref.store %v, %m[%i] {M}", ""),
    (f"%t = memref.alloc() {M}  memref.store %x, %t[%i] {M}  memref.dealloc %t {M}", ""),
    ("%t = memref.alloc(%4) : memref<?xi32>  %r = memref.load %t[%i] : memref<?xi32>", "alloc load"),
    (
        "%t = memref.alloc(%i) : memref<?xi32>  %s = memref.dim %t, %0 : memref<?xi32>  "
        "%r = arith.index_cast %s : index to i32",
        "index_cast",
    ),
    (f"%t = memref.cast %m {M} to memref<?xi32>  %r = memref.load %t[%i] : memref<?xi32>", "load"),
    (f"%t = memref.cast %m {M} to memref<4xi32>  memref.copy %t, %m {M} to memref<4xi32>", ""),
    (
        "%a = affine.apply affine_map<(d0) -> (d0 * 4 + 2)>(%i)  "
        "%b = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%a)  %r = arith.index_cast %b : index to i32",
        "index_cast",
    ),
    (f"%a = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)  %r = affine.load %m[%a] {M}", "load"),
    (f"%a = affine.min affine_map<(d0) -> (d0 + 1, 9)>(%1)  affine.for %k = 0 to %a {{ {CALL} }}", "for call"),
    (
        "affine.for %k = 0 to %i { %s = arith.addi %k, %0 : index"
        f"  %a = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%k)[%s]  memref.store %x, %m[%a] {M} }}",
        "for min store",
    ),
    (
        "affine.for %k = 0 to %i { %s = affine.apply affine_map<(d0) -> (d0 + 1)>(%k)  %t = arith.muli %k, %k : index"
        "  %u = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%k, %t)"
        f"  %a = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%s)[%u]  memref.store %x, %m[%a] {M} }}",
        "for muli apply apply store",
    ),
    (
        f"%s = scf.if %c -> index {{ %v = {LOAD}  %w = arith.index_cast %v : i32 to index  scf.yield %w : index }}"
        f" else {{ scf.yield %i : index }}  scf.if %c {{ affine.for %k = 0 to %s {{ {CALL} }} }}",
        "if load index_cast if for call",
    ),
    (
        "%p:2 = scf.for %k = %0 to %i step %1 iter_args(%a = %x, %b = %y) -> (i32, i32) {"
        f" {CALL}  %s = arith.addi %a, %b : i32  scf.yield %b, %s : i32, i32 }}",
        "for call",
    ),
    (
        "%p:2 = scf.for %k = %0 to %i step %1 iter_args(%a = %x, %b = %y) -> (i32, i32) {"
        " %s = arith.muli %b, %b : i32  scf.yield %b, %s : i32, i32 }  return %p#0 : i32",
        "for muli",
    ),
    (
        "return %x : i32  ^dead: %k = arith.constant 1 : index  %a = arith.addi %b, %k : index"
        "  %b = arith.addi %a, %k : index  return %x : i32",
        "",
    ),
]


@pytest.mark.parametrize(("body", "left"), CASES)
def test_canonicalize_leaves(body, left):
    module = module_of(body)
    canonicalize(module, check=True)
    assert names(module) == left


def test_each_structural_rule_is_proved_where_it_applies_and_lowers_the_measure_of_the_composition(monkeypatch):
    counts, proved = Statistics(), set()

    def checked(rule, apply, target, editor):
        before = module.clone()
        if not apply(target, editor):
            return False
        (finding,) = check(before, module)
        assert finding.status != "wrong", (str(rule), finding.details, str(before))
        proved.update([str(rule)] if finding.status == "proved" else [])
        return True

    rules = [rule for form in FORMS.values() for rule in form.rules if isinstance(rule, Structural)]
    for rule in rules:
        if rule.name not in ("unused-op", "share-constants"):  # These apply everywhere, so they are proved in bulk.
            monkeypatch.setattr(rule, "apply", partial(checked, rule, rule.apply))
    for form in FORMS.values():
        monkeypatch.setattr(form, "measure", MEASURE)
    for body, _ in CASES:
        for forms in ([*FORMS.values()], [FORMS["control-flow"]]):
            normalize(module := module_of(body), forms, check=True, statistics=counts)
            assert check(module_of(body), module)[0].status != "wrong", body
    assert counts.applied["dead-code.unused-op"] and counts.applied["constants.share-constants"]
    assert {str(rule) for rule in rules} - proved == {"dead-code.unused-op", "constants.share-constants"}


@pytest.mark.parametrize(
    ("type_", "op", "left"),
    [
        ("vector<4xi32>", "subi", ""),
        ("tensor<4xi32>", "subi", ""),
        ("tensor<?xi32>", "subi", "subi"),
        ("i128", "subi", "subi"),
        ("f32", "subf", "subf"),
    ],
)
def test_rules_respect_types(type_, op, left):
    module = parse(f"func.func @f(%x: {type_}) -> {type_} {{ %r = arith.{op} %x, %x : {type_} return %r : {type_} }}")
    canonicalize(module)
    assert names(module) == left


def test_moving_a_constant_keeps_the_flags():
    module = module_of("%k = arith.constant 3 : i32  %r = arith.muli %k, %x overflow<nsw> : i32")
    canonicalize(module)
    assert "muli %x, %k overflow<nsw>" in to_text(module)


def test_cells_of_a_self_overlapping_buffer_are_not_told_apart():
    type_ = "memref<4xi32, strided<[?]>>"
    module = parse(f"""func.func @f(%m: {type_}, %x: i32, %y: i32) -> i32 {{ {CONSTANTS}
        memref.store %x, %m[%0] : {type_}  memref.store %y, %m[%1] : {type_}
        %r = memref.load %m[%0] : {type_}  return %r : i32 }}""")
    canonicalize(module)
    assert names(module) == "store store load"


def test_deep_nests_need_no_recursion():
    module = module_of("scf.for %k = %0 to %i step %1 {" + "scf.if %c {" * 1050 + CALL + "}" * 1051)
    cse(module)
    canonicalize(module)
    assert names(module) == "for if call"


SUM = "%r = arith.subi %a, %b : i32"
STORE = f"memref.store %x, %n[%j] {M}"
USE = "func.call @g(%b) : (i32) -> ()"


@pytest.mark.parametrize(
    ("body", "left"),
    [
        (f"%a = arith.muli %x, %y : i32  %b = arith.muli %y, %x : i32  {SUM}", "muli subi"),
        (f"%a = arith.muli %x, %y overflow<nsw> : i32  %b = arith.muli %x, %y : i32  {SUM}", "muli muli subi"),
        (f"%a = {LOAD}  %b = {LOAD}  {SUM}", "load subi"),
        (f"%a = {LOAD}  {STORE}  %b = {LOAD}  {SUM}", "load store load subi"),
        (f"%a = {LOAD}  {CALL}  %b = {LOAD}  {SUM}", "load call load subi"),
        (f"%a = {LOAD}  scf.if %c {{ {STORE} }}  %b = {LOAD}  {SUM}", "load if store load subi"),
        (
            f"%a = {LOAD}  %t = memref.alloca() {M}  memref.store %x, %t[%i] {M}  %b = {LOAD}  {SUM}",
            "load alloca store subi",
        ),
        (f"%r = {LOAD}  scf.if %c {{ %b = {LOAD} {USE} }}", "load if call"),
        (f"%r = {LOAD}  scf.for %k = %0 to %i step %1 {{ %b = {LOAD} {USE} }}", "load for load call"),
        (f"scf.if %c {{ %b = arith.muli %x, %y : i32 {USE} }}  %r = arith.muli %x, %y : i32", "if muli call muli"),
        (
            f"%r = {LOAD}  cf.br ^a  ^a: %b = {LOAD} {USE} cf.cond_br %c, ^a, ^b  ^b: return %r : i32",
            "load br load call cond_br",
        ),
        (f"%r = {LOAD}  cf.cond_br %c, ^a, ^b  ^a: %b = {LOAD} return %b : i32  ^b: return %r : i32", "load cond_br"),
        (
            f"%a = memref.alloc() {M}  %b = memref.alloc() {M}  memref.copy %a, %b {M} to memref<4xi32>",
            "alloc alloc copy",
        ),
        (f"{require('%c')}  {require('%c').replace('%q', '%u')}", "require"),
    ],
)
def test_cse_leaves(body, left):
    module = module_of(body)
    cse(module)
    assert names(module) == left


def test_cse_looks_at_each_repeated_load_a_bounded_number_of_times(monkeypatch):
    from looptree.passes import cse as module_under_test

    looks = []
    touched_by = module_under_test.touched_by
    monkeypatch.setattr(module_under_test, "touched_by", lambda op: looks.append(op) or touched_by(op))
    loads = "\n".join(f"%l{k} = {LOAD}  memref.store %l{k}, %t[%i] {M}" for k in range(1000))
    module = module_of(f"%t = memref.alloca() {M}\n{loads}")
    cse(module)
    assert names(module).count("load") == 1 and len(looks) < 2100
