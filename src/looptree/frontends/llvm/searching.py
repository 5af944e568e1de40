"""Recognizes a counted loop that writes nothing, and only looks for the iteration in which to leave."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.execution import Region, execute_alone
from looptree.frontends.llvm.flow import Flow, Loop
from looptree.frontends.llvm.forms import PLAIN, Forms
from looptree.frontends.llvm.instructions import SIZES
from looptree.frontends.llvm.reader import Unsupported
from looptree.frontends.llvm.terms import Assume, Branch, Evaluate, Repeat, Statement, Term, Variable, integer, term

_LONGEST_STRIDE = 32  # Bytes.
_IN_TEST = {*PLAIN, "fabs", "fmuladd", "fneg"}
_EARLY = "it can be left early"


@dataclass(frozen=True)
class Search:
    """`loop` runs to its limit. Its results are whether `hit` has held, and in which iteration, counted from 0."""

    region: Region
    loop: Repeat
    hit: Term
    flag: Variable
    steps: dict[Variable, int]  # Of the variables that an iteration hands to the next.
    strides: dict[Term, int]  # Of its loads, in bytes. Each iteration that begins makes them all.


def search_in(flow: Flow, source: Loop, replaced: Collection[str] = ()) -> Search:
    region = execute_alone(flow, source, replaced)
    (loop,) = terms.outermost(region.statements)
    own = loop.variables[: loop.variables.index(loop.flag)] if loop.flag else loop.variables
    hit = loop.flag.following if loop.flag else _split_test(loop)
    if loop.flag:
        hit = _anywhere(hit, {})
        loop.body[loop.tested :] = _without_leaving(loop.body[loop.tested :], hit, {})
        for variable in own:
            variable.following = _on_staying(_anywhere(variable.following, {}), hit, {})
    loads = [s.value for s in loop.body if isinstance(s, Evaluate) and s.value.opcode == "load"]
    if not loop.tests_first or len(loads) + sum(isinstance(s, Assume) for s in loop.body) < len(loop.body):
        raise Unsupported(_EARLY)

    forms = Forms([loop], ())
    live = (x for x in own if x.name not in flow.variables or flow.is_live(x.name, source.header))
    steps = {x: _step_of(x, forms) for x in live if x.following is not x.carried}
    strides = {load: _stride_of(load, loop, forms) for load in loads if not forms.is_fixed(load)}
    parts = [x for value in (hit, *loads) for x in terms.subterms(value) if not forms.is_fixed(x)]
    known = {*loads, *(variable.carried for variable in steps)}
    is_plain = all(x in known or (x.opcode in _IN_TEST and x.place is None) for x in parts)
    is_tested_early = any(isinstance(s, Evaluate) and s.value in strides for s in loop.body[: loop.tested])
    if not strides or not is_plain or is_tested_early:
        raise Unsupported(_EARLY)

    flag = Variable("%found", loop, integer(0, "i1"), hit)
    count, position = (Variable(name, loop, integer(0), integer(0)) for name in ("%count", "%position"))
    count.following = term("add", "i64", count.carried, integer(1), detail=("nsw",))
    position.following = terms.select(hit, count.carried, position.carried)
    loop.variables, loop.flag = [*steps, count, flag, position], None
    region.results = {"found": flag.final, "position": position.final}
    return Search(region, loop, hit, flag, steps, strides)


def _without_leaving(body: list[Statement], hit: Term, facts: dict[Term, bool]) -> list[Statement]:
    """What only the iteration that leaves does is left to the original loop."""
    if _truth_of(hit, facts):
        return []
    kept = []
    for statement in body:
        if isinstance(statement, Branch):
            sides = zip(statement.bodies, _either_way(_anywhere(statement.condition, {}), facts), strict=True)
            if not any(_without_leaving(side, hit, known) for side, known in sides):
                continue
        kept.append(statement)
    return kept


def _on_staying(value: Term, hit: Term, facts: dict[Term, bool]) -> Term:
    """What it is in an iteration that does not leave."""
    if value.opcode == "select" and hit in (value.arguments[0], terms.negated(value.arguments[0])):
        return _on_staying(value.arguments[2 if hit is value.arguments[0] else 1], hit, facts)
    if value.opcode == "select":
        if_true, if_false = _either_way(value.arguments[0], facts)
        if _truth_of(hit, if_true):
            return _on_staying(value.arguments[2], hit, if_false)
        if _truth_of(hit, if_false):
            return _on_staying(value.arguments[1], hit, if_true)
    return value


def _either_way(test: Term, facts: dict[Term, bool]) -> list[dict[Term, bool]]:
    return [facts | {test: holds, terms.negated(test): not holds} for holds in (True, False)]


def _truth_of(condition: Term, facts: dict[Term, bool]) -> bool | None:
    if condition.number is not None or condition in facts:
        return facts.get(condition, bool(condition.number))
    match condition.opcode, condition.arguments:
        case "select", (test, x, y) if test in facts:
            return _truth_of(x if facts[test] else y, facts)
        case "xor", (x, y) if y.number == 1:
            return None if (truth := _truth_of(x, facts)) is None else not truth
        case "icmp", (x, y) if x.opcode == "select" and x.arguments[0] in facts:
            side = x.arguments[1 if facts[x.arguments[0]] else 2]
            return _truth_of(terms.compare(condition.detail, side, y), facts)
    return None


def _anywhere(value: Term, done: dict[Term, Term]) -> Term:
    """With the results of the dropped branches as plain selects."""
    if value not in done:
        is_pure = value.arguments and (value.place is None or isinstance(value.place, Branch))
        done[value] = value.over(tuple(_anywhere(x, done) for x in value.arguments)) if is_pure else value
    return done[value]


def _split_test(loop: Repeat) -> Term:
    """while (i < n && c)  ->  while (i < n) if (!c) break. Gives the condition for leaving."""
    test, branch = loop.condition, loop.body[loop.tested - 1] if loop.tested else None
    if not isinstance(branch, Branch) or test.place is not branch or test.arguments[2].number != 0:
        raise Unsupported(_EARLY)
    if branch.bodies[1] or len(branch.results) > 1 or loop.body[loop.tested :]:
        raise Unsupported(_EARLY)
    loop.condition, loop.body, loop.tested = branch.condition, [*loop.body[:-1], *branch.bodies[0]], loop.tested - 1
    return terms.negated(test.arguments[1])


def _step_of(variable: Variable, forms: Forms) -> int:
    step = forms.step(variable)
    if step is None or step.checks or step.value.number is None or not forms.is_fixed(variable.initial):
        raise Unsupported(_EARLY)
    return step.value.number


def _stride_of(load: Term, loop: Repeat, forms: Forms) -> int:
    stride, rest = forms.of(load.arguments[0]).value.divided((loop.counter,))
    if stride.number is None or not SIZES[load.type] <= abs(stride.number) <= _LONGEST_STRIDE:
        raise Unsupported(_EARLY)
    if not forms.are_fixed(rest):
        raise Unsupported(_EARLY)
    return stride.number
