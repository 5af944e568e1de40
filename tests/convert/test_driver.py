"""The driver, on a toy dialect in which a pair becomes two integers and a token becomes nothing."""

import runpy
from pathlib import Path

import pytest
from lowering_support import named, printed_by_us

from looptree import CompileError
from looptree.convert import Declined, Legality, Patterns, TypeConverter, convert, flat, structural_patterns
from looptree.dialects import arith
from looptree.ir import i32, verify
from looptree.ir.declare import unregistered
from looptree.ir.dominance import dominance_work
from looptree.syntax import parse, to_text

patterns = Patterns()


@patterns.on("toy.make")
def make(rewriter, op, operands):
    rewriter.replace_with_multiple(op, [flat(operands)])


@patterns.on("toy.sum")
def total(rewriter, op, operands):
    rewriter.replace(op, [rewriter.value(arith.AddI, operands[0])])


def rule(type_):
    return {"!toy.pair": (i32, i32), "!toy.token": ()}.get(str(type_))


class Run:
    def __init__(self, text, *, partial=True, structural=False, more=None, callbacks=True):
        self.module, self.calls = parse(text, "toy.mlir"), []
        hooks = {"materialize_source": self._hook("join"), "materialize_target": self._hook("split")}
        types = TypeConverter(rule, **(hooks if callbacks else {}))
        legality = Legality().legal("arith", "func", "cf", "scf", "keep").illegal("toy")
        if structural:
            legality.legal_when(types.is_legal, "func", "cf", "scf", "arith.select")
        before = dominance_work().builds
        self.report = convert(
            self.module, (more or Patterns()) | patterns | structural_patterns(), legality, types, partial=partial
        )
        self.builds = dominance_work().builds - before
        verify(self.module)

    def _hook(self, name):
        def build(b, values, types):
            self.calls.append(name)
            return b.create(unregistered(f"keep.{name}"), values, types).results

        return build


def function(body):
    return f"func.func @f(%a: i32, %b: i32, %c: i1) {{\n{body}\nreturn\n}}"


MAKE = '%p = "toy.make"(%a, %b) : (i32, i32) -> !toy.pair\n'
USE = '"keep.use"(%p) : (!toy.pair) -> ()\n'

EVERY_STRUCTURE = """
func.func @pass(%t: !toy.token, %p: !toy.pair {toy.note}, %n: i32) -> (!toy.pair, !toy.token) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%u = %t, %q = %p) -> (!toy.token, !toy.pair) : i32 {
    %s = "toy.sum"(%q) : (!toy.pair) -> i32
    %odd = arith.trunci %i : i32 to i1
    %next = scf.if %odd -> !toy.pair {
      %m = "toy.make"(%s, %s) : (i32, i32) -> !toy.pair
      scf.yield %m : !toy.pair
    } else {
      scf.yield %q : !toy.pair
    }
    scf.yield %u, %next : !toy.token, !toy.pair
  }
  %w = scf.while (%q = %r#1) : (!toy.pair) -> !toy.pair {
    %s = "toy.sum"(%q) : (!toy.pair) -> i32
    %small = arith.cmpi slt, %s, %n : i32
    scf.condition(%small) %q : !toy.pair
  } do {
  ^bb0(%q: !toy.pair):
    %m = "toy.make"(%n, %c1) : (i32, i32) -> !toy.pair
    scf.yield %m : !toy.pair
  }
  %none = arith.cmpi eq, %n, %c0 : i32
  %chosen = arith.select %none, %p, %w : !toy.pair
  cf.cond_br %none, ^done(%t, %p : !toy.token, !toy.pair), ^switch
^switch:
  cf.switch %n : i32, [default: ^done(%t, %chosen : !toy.token, !toy.pair), 1: ^done(%t, %p : !toy.token, !toy.pair)]
^done(%v: !toy.token, %result: !toy.pair):
  return %result, %v : !toy.pair, !toy.token
}
func.func @main() {
  %two = arith.constant 2 : i32
  %four = arith.constant 4 : i32
  %t = "toy.make"() : () -> !toy.token
  %p = "toy.make"(%two, %four) : (i32, i32) -> !toy.pair
  %r:2 = call @pass(%t, %p, %four) : (!toy.token, !toy.pair, i32) -> (!toy.pair, !toy.token)
  %s = "toy.sum"(%r#0) : (!toy.pair) -> i32
  "vector.print"(%s) : (i32) -> ()
  return
}
"""


def test_signatures_calls_branches_and_regions_convert_without_a_callback_or_a_dominator_tree():
    run = Run(EVERY_STRUCTURE, structural=True)
    assert (run.calls, run.builds, run.report.casts_surviving) == ([], 0, 0)
    assert run.report.casts_inserted > 10
    assert str(named(run.module, "func.func")[0].function_type) == "(i32, i32, i32) -> (i32, i32)"
    assert printed_by_us("lower-to-llvm", to_text(run.module)) == "24\n"


def test_one_materialization_serves_every_user_that_it_dominates():
    chain = "".join(f"cf.br ^b{n}\n^b{n}:\n{USE}scf.if %c {{\n{USE}}}\n" for n in range(200))
    run = Run(function(f'{MAKE}%s = "toy.sum"(%p) : (!toy.pair) -> i32\n%k = arith.addi %s, %s : i32\n{USE}{chain}'))
    assert run.calls == ["join"]
    assert run.builds <= 1
    assert named(run.module, "keep.join")[0].next is named(run.module, "keep.use")[0]


def test_users_that_do_not_dominate_each_other_get_their_own():
    run = Run(
        function(f"{MAKE}cf.cond_br %c, ^x, ^y\n^x:\n{USE}cf.br ^z\n^y:\n{USE}cf.br ^w\n^z:\n{USE}return\n^w:\n{USE}")
    )
    assert run.calls == ["join", "join"]
    assert run.builds <= 1


def test_replacements_may_come_from_different_blocks_and_regions_even_after_the_op():
    late = Patterns()

    @late.on("toy.make")
    def from_marked(rewriter, op, operands):
        marked = named(op.parent_op, "keep.part")
        rewriter.replace_with_multiple(op, [[part.result for part in marked]])

    part = '"keep.part"() : () -> i32\n'
    run = Run(function(f"{MAKE}cf.br ^x\n^x:\n%x = {part}scf.if %c {{\n%y = {part}{USE}{USE}}}"), more=late)
    (join,) = named(run.module, "keep.join")
    assert [value.owner for value in join.operands] == named(run.module, "keep.part")
    assert join.next.name == "keep.use"


def test_an_unconverted_definition_is_taken_apart_once():
    sums = "".join(f'%s{n} = "toy.sum"(%p) : (!toy.pair) -> i32\n' for n in range(5))
    assert Run(function(f'%p = "keep.source"() : () -> !toy.pair\n{sums}')).calls == ["split"]


def test_a_value_that_became_nothing_is_rebuilt_in_each_function():
    body = '%t = "toy.make"() : () -> !toy.token\n"keep.use"(%t, %t) : (!toy.token, !toy.token) -> ()'
    assert Run(function(body) + function(body).replace("@f", "@g")).calls == ["join", "join"]


def test_edits_apply_at_once():
    spying, seen = Patterns(), []

    @spying.on("toy.sum")
    def spy(rewriter, op, operands):
        seen.extend(other.name for other in op.parent.ops)
        raise Declined

    Run(function(f'{MAKE}%s = "toy.sum"(%p) : (!toy.pair) -> i32'), more=spying)
    assert seen == ["builtin.unrealized_conversion_cast", "toy.sum", "func.return"]


def test_a_partial_conversion_leaves_unknown_ops_and_casts_and_a_full_one_does_not():
    unknown = function(f'{MAKE}"other.use"(%p) : (!toy.pair) -> ()')
    run = Run(unknown, callbacks=False)
    assert [op.name for op in run.report.unconverted] == ["other.use"]
    assert len(named(run.module, "builtin.unrealized_conversion_cast")) == 1
    with pytest.raises(CompileError, match=r"toy.mlir:3:1: error: cannot convert `other.use`"):
        Run(unknown, partial=False)
    with pytest.raises(CompileError, match=r"`keep.use` needs `!toy.pair`, but the conversion left `\(i32, i32\)`"):
        Run(function(MAKE + USE), partial=False, callbacks=False)


def test_a_failure_names_the_op_its_place_and_the_patterns_tried():
    fussy = Patterns()

    @fussy.on("toy.odd")
    def when_small(rewriter, op, operands):
        raise Declined("it is too large")

    @fussy.on("toy")
    def idle(rewriter, op, operands):
        pass

    with pytest.raises(CompileError) as caught:
        Run(function('"toy.odd"() : () -> ()'), more=fussy)
    problem = caught.value.diagnostic
    assert (problem.message, problem.span.line) == ("cannot convert `toy.odd`", 2)
    assert problem.notes == (
        "the pattern `when_small` declined: it is too large",
        "the pattern `idle` left it as it was",
    )


def test_what_a_pattern_makes_is_converted_too_and_a_cycle_is_an_error():
    def renaming(**names):
        steps = Patterns()
        for old, new in names.items():

            def rename(rewriter, op, operands, new=new):
                made = rewriter.create(unregistered(f"toy.{new}"), op.operands, [v.type for v in op.results])
                rewriter.replace(op, made.results)

            rename.__name__ = f"{old}_to_{new}"
            steps.on(f"toy.{old}")(rename)
        return steps

    text = function(f'{MAKE}%s = "toy.ping"(%p) : (!toy.pair) -> i32')
    run = Run(text, more=renaming(ping="pong", pong="sum"), partial=False)
    assert [op.name for op in named(run.module, "func.func")[0].body.entry.ops] == ["arith.addi", "func.return"]
    with pytest.raises(CompileError, match="does not end: it goes round `ping_to_pong`, `pong_to_ping`"):
        Run(text, more=renaming(ping="pong", pong="ping"))


def test_declining_after_an_edit_is_an_error():
    hasty = Patterns()

    @hasty.on("toy.make")
    def too_late(rewriter, op, operands):
        arith.constant(rewriter, 0, i32)
        raise Declined

    with pytest.raises(CompileError, match=r"`too_late` declined `toy.make` after it had changed the IR"):
        Run(function(MAKE), more=hasty)


def test_the_example_dialect_is_short_and_right(capsys):
    example = Path(__file__).parents[2] / "examples" / "convert_dialect.py"
    assert len(example.read_text().splitlines()) < 60
    runpy.run_path(str(example), run_name="__main__")
    assert printed_by_us("lower-to-llvm", capsys.readouterr().out) == "5\n"
