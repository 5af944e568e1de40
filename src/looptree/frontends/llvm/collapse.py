"""Undoes OpenMP's `collapse`, whose one loop finds its rows by division. The guard shows that it has whole rows."""

from __future__ import annotations

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.flow import Flow, Loop
from looptree.frontends.llvm.forms import Forms
from looptree.frontends.llvm.terms import Assume, Evaluate, Repeat, Statement, Term, Variable, integer, term

_COUNTER = "%.omp.iv"
_DIVISIONS = ("sdiv", "udiv")


def may_be_collapsed(flow: Flow, loop: Loop) -> bool:
    instructions = [instruction for name in loop.blocks for instruction in flow.blocks[name].instructions]
    is_shared = any(word.startswith(_COUNTER) for instruction in instructions for word in instruction.tokens)
    return is_shared and any(instruction.opcode in _DIVISIONS for instruction in instructions)


def is_collapsed(statements: list[Statement]) -> bool:
    return any(isinstance(statement, Repeat) and statement.quotients for statement in terms.walk(statements))


def uncollapsed(loop: Repeat, finals: dict[Term, Term]) -> Repeat:
    """The loop itself, or a nest that ends in it. `finals` gets what takes the place of its variables' last values."""
    leader = next((variable for variable in loop.variables if variable.name.startswith(_COUNTER)), None)
    if leader is None or not _counts_up(loop, leader) or not (outer := _split(loop, leader, loop, finals)):
        return loop
    around, ends = outer, dict[Term, Term]()
    while inner := _split(loop, loop.variables[-1], outer, ends):
        for variable in around.variables:
            variable.following = ends.get(variable.following, variable.following)
        around.body[-1] = inner
        around = inner
    return outer


def _counts_up(loop: Repeat, leader: Variable) -> bool:
    test, step = loop.condition, leader.following
    if not loop.tests_first or test.opcode != "icmp" or test.detail not in ("slt", "sle", "ult", "ule"):
        return False
    is_stepping = step.opcode == "add" and step.arguments == (leader.carried, integer(1, step.type))
    only_loads = all(isinstance(s, Evaluate) and s.value.opcode == "load" for s in loop.body[: loop.tested])
    reads = [test.arguments[1], *(address for address, _ in terms.accesses(loop.body[: loop.tested]))]
    is_steady = all(part.opcode != "carried" for value in reads for part in terms.subterms(value))
    return is_stepping and only_loads and is_steady and test.arguments[0] is leader.carried


def _quotients(loop: Repeat, leader: Variable, nest: Repeat) -> list[Term]:
    """The divisions of the counter by one and the same row length."""
    forms = Forms([nest], ())
    found = [
        part
        for part in {part for address, _ in terms.accesses(loop.body) for part in terms.subterms(address)}
        if part.opcode in _DIVISIONS
        and part.type == leader.initial.type
        and part.arguments[1].number not in (0, 1)
        and all(x.place is None and x.opcode not in ("carried", "final") for x in terms.subterms(part.arguments[1]))
        and forms.signed(part.arguments[0]).value == forms.of(leader.carried).value
    ]
    found.sort(key=lambda part: part.serial)
    return [part for part in found if part.arguments[1] is found[0].arguments[1]]


def _split(loop: Repeat, leader: Variable, nest: Repeat, finals: dict[Term, Term]) -> Repeat | None:
    """Make `loop` run over one row, and give the loop over the rows."""
    if not (quotients := _quotients(loop, leader, nest)):
        return None
    length, type_, test = quotients[0].arguments[1], leader.initial.type, loop.condition
    zero, one = integer(0, type_), integer(1, type_)

    def exact(opcode: str, *operands: Term) -> Term:
        return term(opcode, type_, *operands, detail=("nsw",))

    outer = Repeat(loop.span, test, body=loop.body[: loop.tested], tested=loop.tested)
    first_row = zero if leader.initial is zero else term("sdiv", type_, leader.initial, length)
    first = exact("mul", first_row, length)
    for variable in loop.variables:
        outer.variables.append(threaded := Variable(variable.name, outer, variable.initial, variable.final))
        variable.initial, finals[variable.final] = threaded.carried, threaded.final
    start = outer.variables[loop.variables.index(leader)]
    needs = [terms.compare("sgt", length, zero), terms.compare("sge", start.initial, zero)]
    needs.append(terms.compare("eq", start.initial, first))
    start.initial, start.following = first, exact("add", start.carried, length)
    needs.append(test.over((exact("sub", start.following, one), test.arguments[1])))
    outer.condition = test.over((start.carried, test.arguments[1]))
    outer.body += [*map(Assume, needs), loop]

    row, column = Variable("%row", outer, first_row, zero), Variable("%column", loop, zero, zero)
    for counter in (row, column):
        counter.following = exact("add", counter.carried, one)
        counter.loop.variables.append(counter)
    outer.quotients = dict.fromkeys(quotients, row.carried)
    loop.body, loop.tested, loop.condition = loop.body[loop.tested :], 0, terms.compare("slt", column.carried, length)
    return outer
