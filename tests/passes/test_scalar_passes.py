"""licm, unswitch, gvn and their undoing: what they change, what they must not, and that results stay."""

import itertools
import random

import pytest
from lowering_support import after, named, printed_by_mlir, printed_by_us

from looptree import pipeline
from looptree.ir import verify
from looptree.passes.gvn import number_values
from looptree.passes.licm import hoist_invariants
from looptree.passes.unswitch import unswitch_loop
from looptree.syntax import parse, to_text

ARRAY = "memref<8xi32>"
CONSTANTS = "".join(f"%c{n} = arith.constant {n} : index\n" for n in (0, 1, 3, 8))


def function(body, name="f"):
    arguments = f"%A: {ARRAY}, %B: {ARRAY}, %x: i32, %y: i32, %p: i1, %q: i1, %n: index"
    return f"func.func @{name}({arguments}) {{\n{CONSTANTS}{body}\nreturn\n}}\n"


def loop(body, counter="%i", upper="%n"):
    return f"scf.for {counter} = %c0 to {upper} step %c1 {{\n{body}\n}}\n"


def store(value, at="%i"):
    return f"memref.store {value}, %B[{at}] : {ARRAY}\n"


def depth(op):
    return 0 if op is None else depth(op.parent_op) + (op.name == "scf.for")


@pytest.mark.parametrize(
    ("computation", "upper", "loops_around"),
    [
        ("arith.muli %x, %y : i32", "%n", 0),
        ("arith.divsi %x, %y : i32", "%n", 1),
        ("arith.divsi %x, %y : i32", "%c8", 0),
        (f"memref.load %A[%c1] : {ARRAY}", "%c8", 1),
        (f"memref.load %own[%c1] : {ARRAY}", "%c8", 0),
        (f"memref.load %own[%c1] : {ARRAY}", "%n", 1),
    ],
)
def test_licm_hoists_only_what_is_safe(computation, upper, loops_around):
    body = f"%own = memref.alloc() : {ARRAY}\n" + loop(f"%t = {computation}\n" + store("%t"), upper=upper)
    (stored,) = named(after("licm", function(body)), "memref.store")
    assert depth(stored.value.owner) == loops_around


def test_a_utility_changes_only_its_loop():
    body = "%t = arith.muli %x, %y : i32\n%u = arith.muli %y, %x : i32\nscf.if %p {\n" + store("%t") + store("%u") + "}"
    module = parse(function(loop(body) + loop(body)))
    first, second = named(module, "scf.for")
    untouched = [op.name for op in second.walk()]
    assert number_values(first.body) == 1
    assert [op.name for op in hoist_invariants(first)] == ["arith.muli"]
    assert [op.name for op in unswitch_loop(first).regions[0].entry.ops] == ["scf.for", "scf.yield"]
    assert unswitch_loop(first) is None
    assert [op.name for op in second.walk()] == untouched
    verify(module)


def test_unswitch_does_not_branch_on_what_may_be_poison_or_outgrow_its_budget():
    test = "%s = arith.shli %x, %y : i32\n%c = arith.cmpi eq, %s, %x : i32\n"
    assert len(named(after("unswitch", function(loop(f"{test}scf.if %c {{\n{store('%x')}}}"))), "scf.for")) == 1
    twice = function(loop(f"scf.if %p {{\n{store('%x')}}}\nscf.if %q {{\n{store('%y')}}}"))
    assert [len(named(after(f"unswitch{{max-ops={n}}}", twice), "scf.for")) for n in (4, 16, 100)] == [1, 2, 4]


def test_gvn_finds_carried_values_in_lockstep_and_respects_stores():
    body = f"""
    %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x, %c = %x) -> (i32, i32, i32) {{
      %a2 = arith.addi %a, %y : i32
      %b2 = arith.addi %y, %b : i32
      %c2 = arith.subi %c, %y : i32
      scf.yield %a2, %b2, %c2 : i32, i32, i32
    }}
    %first = memref.load %A[%c0] : {ARRAY}
    {store("%r#1", "%c0")}
    %forwarded = memref.load %B[%c0] : {ARRAY}
    %again = memref.load %A[%c0] : {ARRAY}
    {store("%forwarded", "%c1")}{store("%r#2", "%c3")}"""
    module = after("gvn", function(body))
    results = named(module, "scf.for")[0].results
    assert [op.value for op in named(module, "memref.store")] == [results[0], results[0], results[2]]
    assert (len(named(module, "arith.addi")), len(named(module, "memref.load"))) == (1, 2)


NEST = function(
    loop(
        loop(
            f"""%t = memref.load %A[%i] : {ARRAY}
            %scale = arith.muli %x, %y : i32
            %v = scf.if %p -> i32 {{
              %sum = arith.addi %t, %scale : i32
              scf.yield %sum : i32
            }} else {{
              scf.yield %t : i32
            }}
            %old = memref.load %B[%j] : {ARRAY}
            %new = arith.xori %old, %v : i32
            {store("%new", "%j")}""",
            "%j",
        )
    )
)


def test_an_unswitched_nest_becomes_perfect_again():
    assert len(named(after("licm,unswitch", NEST), "scf.for")) == 4
    module = after("licm,unswitch,undo-unswitch,dce", NEST)
    assert [op.name for op in named(module, "scf.for")[0].body.ops] == ["scf.for", "scf.yield"]
    assert [len(named(module, name)) for name in ("scf.for", "memref.load", "memref.store")] == [2, 2, 1]


def test_unrelated_loops_are_not_merged():
    other = loop(f"memref.store %y, %A[%i] : {ARRAY}")
    module = after("undo-unswitch", function(f"scf.if %p {{\n{loop(store('%x'))}}} else {{\n{other}}}"))
    assert len(named(module, "scf.for")) == 2


def test_the_optimizer_chooses_the_same_plan_after_licm_and_unswitch():
    def plans(passes):
        reports = pipeline.parse(passes).run(parse(NEST))
        return [[plan.moves for plan in report.outcome.chosen] for report in reports]

    assert plans("licm,unswitch,optimize-loops") == plans("optimize-loops") != []


class Generator:
    """Random nests with invariant and varying branches, carried values, and arrays that may be one."""

    def __init__(self, seed):
        self.random, self.names = random.Random(seed), (f"%v{n}" for n in itertools.count())

    def block(self, values, indices, room):
        pick, lines, values = self.random.choice, [], list(values)
        for _ in range(self.random.randint(1, 4)):
            new, cell = next(self.names), f"{pick(['%A', '%B'])}[{pick(indices)}] : {ARRAY}"
            kind = pick(["math", "math", "load", "store"] + ["if", "for", "for"] * bool(room))
            if kind == "store":
                lines.append(f"memref.store {pick(values)}, {cell}")
                continue
            if kind == "math":
                lines.append(f"{new} = arith.{pick(['addi', 'muli', 'subi'])} {pick(values)}, {pick(values)} : i32")
            elif kind == "load":
                lines.append(f"{new} = memref.load {cell}")
            elif kind == "if":
                lines.append(f"{new}c = arith.cmpi slt, {pick(values)}, {pick(values)} : i32")
                then, otherwise = (self.yielding(values, indices, room - 1) for _ in range(2))
                lines.append(f"{new} = scf.if {pick(['%p', '%q', new + 'c'])} -> i32 {then} else {otherwise}")
            else:
                body = self.yielding([*values, f"{new}a"], [*indices, f"{new}i"], room - 1)
                head = f"scf.for {new}i = %c0 to {pick(['%n', '%c3'])} step %c1 iter_args({new}a = {pick(values)})"
                lines.append(f"{new} = {head} -> i32 {body}")
            values += [new, new]
        return "\n".join(lines), values[-1]

    def yielding(self, values, indices, room):
        text, last = self.block(values, indices, room)
        return f"{{\n{text}\nscf.yield {last} : i32\n}}"


def random_program(seeds):
    functions, calls = [], []
    for seed in seeds:
        body, last = Generator(seed).block(["%x", "%y"], ["%c0", "%c1"], 3)
        functions.append(function(f"{body}\n{store(last, '%c3')}", f"f{seed}"))
        for second, p, q, n in itertools.product(("%A", "%B"), ("%yes", "%no"), ("%yes", "%no"), ("%c0", "%c8")):
            types = f"({ARRAY}, {ARRAY}, i32, i32, i1, i1, index) -> ()"
            calls.append(f"call @reset(%A, %B) : ({ARRAY}, {ARRAY}) -> ()")
            calls.append(f"call @f{seed}(%A, {second}, %x, %y, {p}, {q}, {n}) : {types}")
    reset = "".join(
        f"""%{name}0 = vector.load %{name}[%c0] : {ARRAY}, vector<8xi32>
        vector.print %{name}0 : vector<8xi32>
        vector.store %start, %{name}[%c0] : {ARRAY}, vector<8xi32>
        """
        for name in "AB"
    )
    return f"""{"".join(functions)}
    memref.global @a : {ARRAY} = dense<0>
    memref.global @b : {ARRAY} = dense<0>
    func.func @reset(%A: {ARRAY}, %B: {ARRAY}) {{
      {CONSTANTS}%start = arith.constant dense<[3, -1, 4, 1, -5, 9, 2, 6]> : vector<8xi32>
      {reset}return
    }}
    func.func @main() {{
      {CONSTANTS}%x = arith.constant 7 : i32
      %y = arith.constant -3 : i32
      %yes = arith.constant true
      %no = arith.constant false
      %A = memref.get_global @a : {ARRAY}
      %B = memref.get_global @b : {ARRAY}
      {chr(10).join(calls + calls[:1])}
      return
    }}"""


@pytest.mark.parametrize(
    ("passes", "count"),
    [
        ("licm,gvn", 16),
        ("unswitch", 16),
        ("licm,unswitch,undo-unswitch", 16),
        ("unswitch,licm,gvn,undo-unswitch", 16),
        ("licm,unswitch,optimize-loops", 5),
    ],
)
def test_random_programs_keep_their_results(passes, count):
    program = random_program(range(count))
    changed = to_text(after(passes, program))
    assert changed != to_text(parse(program))
    assert printed_by_us("lower-to-llvm", changed) == printed_by_mlir(program)
