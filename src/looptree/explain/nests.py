"""Turns what the nest stage recorded into plain facts."""

from __future__ import annotations

import linecache
from collections.abc import Iterable, Sequence
from itertools import combinations

from looptree.diagnostics import Span
from looptree.explain.refusals import refused_steps
from looptree.explain.report import Candidate, NestExplanation, RefusedStep
from looptree.loops import poly
from looptree.loops.legality import Refusal
from looptree.loops.search import Choice
from looptree.loops.steps.bounds import with_bounds
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.nodes import Nest
from looptree.loops.tree.printing import show, show_constraints, show_expr
from looptree.pipeline.nests import NestReport

_MOST_LINES = 80
_MOST_RUNNERS_UP = 8


def explain_nests(reports: Iterable[NestReport], numbered: Sequence[Nest] = ()) -> tuple[NestExplanation, ...]:
    """`numbered` lists the nests that a schedule can name."""
    numbers = {id(nest): number for number, nest in enumerate(numbered, 1)}
    return tuple(_explain(report, numbers.get(id(report.nest))) for report in reports)


def _explain(report: NestReport, number: int | None) -> NestExplanation:
    nest, outcome, span = report.nest, report.outcome, report.span
    file, line = (span.file, span.line) if span else (None, None)
    source = _source(span, nest)
    before = show(report.nest_as_written())
    if nest is None or not isinstance(outcome, Choice):
        reason = outcome.reason if isinstance(outcome, Refusal) else None
        return NestExplanation(number, file, line, source, before, after=before, left_because=reason)
    cycles = sum(plan.cycles for plan in outcome.chosen)
    refused = [_refused("; ".join(plan.steps), refusal, None) for plan, refusal in outcome.refused]
    refused += [_refused(*attempt) for attempt in refused_steps(nest)]
    return NestExplanation(
        number,
        file,
        line,
        source,
        before,
        normalized=None if (normalized := show(with_bounds(nest.tree))) == before else normalized,
        after=show(outcome.tree),
        chain=tuple(step for plan in outcome.chosen for step in plan.steps),
        cycles=round(cycles),
        original_cycles=round(outcome.original_cycles),
        guard=_guard(nest),
        runners_up=_runners_up(outcome, cycles),
        refused=tuple(dict.fromkeys(refused)),
    )


def _refused(step: str, refusal: Refusal, remedy: str | None) -> RefusedStep:
    lines = tuple(dict.fromkeys(body.span.line for body in refusal.bodies if body.span))
    return RefusedStep(step, refusal.reason, " ".join(refusal.notes) or None, lines, remedy)


def _source(span: Span | None, nest: Nest | None) -> tuple[str, ...]:
    """From the first loop to the end of the block that holds the last statement."""
    lines = [line.rstrip().expandtabs(4) for line in linecache.getlines(span.file)[span.line - 1 :]] if span else []
    if span is None or not lines:
        return ()

    def indent(line: str) -> int:
        return len(line) - len(line.lstrip())

    spans = [body.span for body in (nest.bodies if nest else ()) if body.span and body.span.file == span.file]
    # A statement from an inlined helper lies outside the loop's own block.
    block = next((n for n, line in enumerate(lines) if line and indent(line) < indent(lines[0])), len(lines))
    end = 1 + max([0, *(s.line - span.line for s in spans if s.line - span.line < block)])
    while end < block and (not lines[end] or indent(lines[end]) > indent(lines[0]) or lines[end].strip() in "{})"):
        end += 1
    shown = "\n".join(line[indent(lines[0]) :] for line in lines[: min(end, _MOST_LINES)])
    return (*shown.rstrip().split("\n"), *["..."] * (end > _MOST_LINES))


def _runners_up(choice: Choice, cycles: float) -> tuple[Candidate, ...]:
    """Each is priced as the whole nest with one part replaced, so that it compares with the choice."""
    found: dict[tuple[str, ...], Candidate] = {}
    for chosen in choice.chosen:
        rivals = [plan for plan in choice.runners_up if plan.bodies == chosen.bodies and plan.cost != chosen.cost]
        for plan in rivals:
            steps = tuple(step for part in choice.chosen for step in (plan if part is chosen else part).steps)
            found.setdefault(steps, Candidate(steps, round(cycles - chosen.cycles + plan.cycles)))
    return tuple(sorted(found.values(), key=lambda candidate: candidate.cycles)[:_MOST_RUNNERS_UP])


def _guard(nest: Nest) -> tuple[str, ...]:
    tests = [f"`{show_expr(condition)}`" for condition in nest.assumptions.conditions]
    tests += _requirements(_widest(nest.assumptions.excluded))
    written: dict[str, bool] = {}
    for body in nest.bodies:
        for cell, writes in body.action.accesses:
            if cell.array.memref is not None:
                written[cell.array.name] = written.get(cell.array.name, False) or writes
    apart = {name: [f"`{name}`"] for name in written}
    for first, second in combinations(sorted(written, key=lambda name: not written[name]), 2):
        apart[first].append(f"`{second}`")
    tests += [
        f"`{name}` does not overlap {', '.join(['itself', *others[1:]])}"
        for name, others in apart.items()
        if written[name]
    ]
    return (*tests, *(["no size is so large that a subscript could overflow"] if nest.parameters else []))


def _requirements(excluded: Sequence[Constraints]) -> list[str]:
    """That no case occurs, said as what some sizes need when the others are as in the case."""
    needs: dict[frozenset[Affine], list[Affine]] = {}
    for case in excluded:
        *premises, fault = sorted(case, key=lambda constraint: len(constraint.terms)) or [Affine()]
        needs.setdefault(frozenset(premises), []).append(fault.negated())
    return [
        ", ".join(f"`{show_constraints((need,))}`" for need in needed)
        + (f", if `{show_constraints(tuple(sorted(premises)))}`" if premises else "")
        for premises, needed in needs.items()
    ]


def _widest(cases: Sequence[Constraints]) -> list[Constraints]:
    """Without the cases that cannot occur, and those that lie within another."""
    kept: list[Constraints] = []
    for case in sorted(dict.fromkeys(cases), key=lambda case: (len(case), -sum(c.constant for c in case))):
        if not poly.is_empty(case) and not any(all(poly.implies(case, c) for c in other) for other in kept):
            kept.append(case)
    return kept
