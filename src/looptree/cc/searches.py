"""A loop that only looks for its exit. The fast code skips the iterations before that, and the original does the rest.

Vectors read past the hit, and C does not promise that those elements exist. But memory exists in whole pages, so each
call of the nest stays on the pages that its first iteration reads.
"""

from __future__ import annotations

from itertools import count as numbers

from looptree import pipeline
from looptree.backend.llvm_text import to_llvm_ir
from looptree.cc.budget import Budget
from looptree.cc.nests import FastNest, arguments_for, prefix_for, target_of
from looptree.cc.splicing import Splice, guard_blocks
from looptree.frontends.llvm import terms
from looptree.frontends.llvm.arrays import find_arrays
from looptree.frontends.llvm.emission import Kernel
from looptree.frontends.llvm.polynomials import polynomial
from looptree.frontends.llvm.prelude import MAY_BE_POISON, Verdict, instruction_for
from looptree.frontends.llvm.reader import Unprofitable
from looptree.frontends.llvm.searching import Search
from looptree.frontends.llvm.space import greatest, least
from looptree.frontends.llvm.survey import Survey, survey
from looptree.frontends.llvm.terms import Term, integer, term
from looptree.loops.search import Choice
from looptree.pipeline import Options
from looptree.pipeline.nests import optimize_loops
from looptree.pipeline.schedules import Schedule

_PAGE = 4096
_ONE_BY_ONE = 32  # Iterations. Most searches end sooner than vectors would repay their start.
_LEAST_TRIPS = 128


def optimize_search(search: Search, number: int, is_eager: bool, schedule: str | None, budget: Budget) -> FastNest:
    region, loop, function = search.region, search.loop, search.region.flow.function
    prefix, target = prefix_for(region, number), target_of(function)
    lowering = pipeline.standard().only("target", "lower")
    found = survey(region, prefix)
    budget.analyzed(region.size)
    space, ((start, *others), stops) = found.space, found.limits[loop]
    if others or (not is_eager and any(((stop - start).number or _LEAST_TRIPS) < _LEAST_TRIPS for stop in stops)):
        raise Unprofitable("it is small, so clang does as well")
    count = least(map(space.evaluated, space.constraints(stop - start for stop in stops)))
    skipper = _Skipper(search, found, count)
    space.prelude.leave_unless(terms.compare("sge", count, integer(1 if is_eager else _LEAST_TRIPS)))
    arrays = find_arrays(found)

    found.limits[loop] = [start + polynomial(skipper.begin)], [start + polynomial(skipper.end)]
    loop.flag = search.flag
    kernel = Kernel(found, arrays, f"{prefix}.nest", target.has_fma, search.strides)
    kernel.close()
    options = Options(target, 1, kernel.hints)
    steps = Schedule(f"nest line {loop.span.line}\n{schedule}") if schedule else None
    report, *_ = optimize_loops(kernel.module, options, steps)
    if not isinstance(report.outcome, Choice):
        raise Unprofitable("it can be left early, and its test gains nothing from vectors")
    splice = skipper.splice(arguments_for(found, kernel))
    lowering.run(kernel.module, options)
    budget.emitted(text := to_llvm_ir(kernel.module))
    return FastNest(splice, text, function.attributes, target, "; ".join(map(str, report.outcome.chain)), report)


class _Skipper:
    """Writes the blocks that count the iterations to skip, and then move the loop's variables on by so many."""

    def __init__(self, search: Search, found: Survey, count: Term) -> None:
        self._search, self._forms, self._prelude = search, found.forms, found.space.prelude
        self._prefix, self._count = self._prelude.prefix, count
        self.begin, self.end = self._own("begin"), self._own("end")
        self._prelude.learn({self.begin: self.begin.detail, self.end: self.end.detail})
        self._numbers = numbers()
        # These are needed whichever way the guard goes.
        self._initial = {x: self._prelude.name(self._forms.shape(x.initial)) for x in search.steps}

    def _own(self, name: str) -> Term:
        return term("input", "i64", detail=f"%{self._prefix}.{name}")

    def _write(self, values: list[Term], iteration: Term) -> tuple[list[str], list[str]]:
        """The instructions that compute the values as they are in that iteration, and their names."""
        lines: list[str] = []
        names = {iteration: iteration.detail} | {x.initial: name for x, name in self._initial.items()}

        def add(text: str) -> str:
            lines.append(f"{(new := f'%{self._prefix}.step{next(self._numbers)}')} = {text}")
            return new

        def name(value: Term) -> str:
            if value in names:
                return str(names[value])
            if value.opcode == "carried":
                names[value] = name(_advanced(value.detail.initial, self._search.steps[value.detail], iteration))
            elif self._forms.is_fixed(value) and iteration not in terms.subterms(value):
                names[value] = self._prelude.name(self._forms.shape(value))
            else:
                is_load = value.opcode == "load"
                text = f"load {value.type}, ptr {name(value.arguments[0])}, align 1" if is_load else None
                names[value] = add(text or instruction_for(value, name))
                if is_load or value.opcode in MAY_BE_POISON:
                    names[value] = add(f"freeze {value.type} {names[value]}")
            return str(names[value])

        return lines, list(map(name, values))

    def _last_on_pages(self) -> Term:
        """The end of the iterations from `begin` on that stay on its pages."""
        counts = []
        for load, stride in self._search.strides.items():
            offset = term("and", "i64", term("ptrtoint", "i64", load.arguments[0]), integer(_PAGE - 1))
            room = term("sub", "i64", integer(_PAGE), offset) if stride > 0 else offset
            counts.append(term("udiv", "i64", room, integer(abs(stride))))
        return least([self._count, term("add", "i64", self.begin, greatest([least(counts), integer(1)]))])

    def splice(self, arguments: list[str]) -> Splice:
        prelude, at, search = self._prelude, f"%{self._prefix}", self._search
        probing, (hit,) = self._write([search.hit], self._own("tried"))
        paging, (end,) = self._write([self._last_on_pages()], self.begin)
        advancing, values = self._write([x.carried for x in search.steps], self._own("skipped"))
        count, first = prelude.name(self._count), prelude.name(least([self._count, integer(_ONE_BY_ONE)]))
        prelude.blame(Verdict.WRAPS)
        verdict = prelude.add(f"select i1 {prelude.holds}, i64 {Verdict.HELD}, i64 {prelude.verdict}")
        slots, advanced = search.region.flow.variables, dict(zip((x.name for x in search.steps), values, strict=True))
        blocks = guard_blocks(prelude, verdict, f"{at}.scan") | {
            f"{at}.scan": [
                f"{at}.tried = phi i64 [0, {at}.test], [{at}.next, {at}.probe]",
                f"{at}.early = icmp slt i64 {at}.tried, {first}",
                f"br i1 {at}.early, label {at}.probe, label {at}.pages",
            ],
            f"{at}.probe": [
                *probing,
                f"{at}.next = add i64 {at}.tried, 1",
                f"br i1 {hit}, label {at}.stop, label {at}.scan",
            ],
            f"{at}.pages": [
                f"{at}.begin = phi i64 [{at}.tried, {at}.scan], [{at}.end, {at}.call]",
                f"{at}.more = icmp slt i64 {at}.begin, {count}",
                f"br i1 {at}.more, label {at}.call, label {at}.stop",
            ],
            f"{at}.call": [
                *paging,
                f"{at}.end = freeze i64 {end}",
                f"{at}.outcome = call {{i1, i64}} @{self._prefix}.nest({', '.join(arguments)})",
                f"{at}.found = extractvalue {{i1, i64}} {at}.outcome, 0",
                f"{at}.position = extractvalue {{i1, i64}} {at}.outcome, 1",
                f"br i1 {at}.found, label {at}.stop, label {at}.pages",
            ],
            f"{at}.stop": [
                f"{at}.passed = phi i64 [{at}.tried, {at}.probe], [{at}.begin, {at}.pages], [{at}.position, {at}.call]",
                f"br label {at}.done",
            ],
            f"{at}.done": [f"br label {at}.plain"],
            f"{at}.plain": [
                f"{at}.skipped = phi i64 [0, {at}.small], [0, {at}.test], [{at}.passed, {at}.done]",
                *advancing,
                *(f"store {slots[name]} {value}, ptr {name}" for name, value in advanced.items() if name in slots),
                f"br label {search.region.entry[1]}",
            ],
        }
        return Splice.of(search.region, prelude, blocks, {}, advanced)


def _advanced(initial: Term, step: int, iterations: Term) -> Term:
    if initial.type == "ptr":
        return term("offset", "ptr", initial, term("mul", "i64", iterations, integer(step)), detail=1)
    distance = term("mul", "i64", iterations, integer(step))
    return term(
        "add", initial.type, initial, distance if initial.width == 64 else term("trunc", initial.type, distance)
    )
