"""Turns what the nest stage recorded into plain facts."""

from __future__ import annotations

import linecache
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from typing import Any

from looptree.diagnostics import Span
from looptree.explain.notes import about_guard, about_left_loop, about_loops
from looptree.explain.places import about_places
from looptree.explain.refusals import refused_steps
from looptree.explain.report import Candidate, Measurement, NestExplanation, RefusedStep
from looptree.ir import Value
from looptree.loops import poly
from looptree.loops.finishing import with_bounds
from looptree.loops.legality import Refusal
from looptree.loops.legality.guard import guard_of
from looptree.loops.nest import LoopNest
from looptree.loops.search import Choice
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.nodes import Nest
from looptree.loops.tree.printing import show, show_constraints, show_expr
from looptree.pipeline.nests import NestReport
from looptree.pipeline.schedules.format import SPECIALIZE
from looptree.pipeline.schedules.trees import write_tree

_MOST_LINES = 80
_MOST_RUNNERS_UP = 8


def explain_nests(
    reports: Sequence[NestReport],
    measured: Sequence[Measurement] = (),
    *,
    given: Mapping[Value, Any] | None = None,
    is_specialized: bool = False,
    has_device: bool = False,
) -> tuple[NestExplanation, ...]:
    """`given` has the call's arguments. The copies of an inner nest that fare alike are shown once."""
    found: dict[NestExplanation, list[Measurement]] = {}
    for position, report in enumerate(reports):
        explained = _explain(report, given or {})
        if is_specialized and explained.chain:
            explained = replace(explained, chain=(SPECIALIZE, *explained.chain))
        if has_device and explained.left_because:
            explained = replace(explained, notes=("it runs on the host", *explained.notes))
        found.setdefault(explained, []).extend(measured[position : position + 1])
    return tuple(replace(nest, measured=_total(parts)) if parts else nest for nest, parts in found.items())


def _total(parts: Sequence[Measurement]) -> Measurement:
    seconds, *counts = zip(*map(astuple, parts), strict=True)
    return Measurement(None if None in seconds else sum(seconds), *map(sum, counts))


def _explain(report: NestReport, given: Mapping[Value, Any]) -> NestExplanation:
    nest, outcome, span = report.nest, report.outcome, report.span
    file, line = (span.file, span.line) if span else (None, None)
    source = _source(span, nest._nest if nest else None)
    number, before = (nest.number, show(nest._as_written)) if nest else (None, "")
    if nest is None or not isinstance(outcome, Choice):
        reason = outcome.reason if isinstance(outcome, Refusal) else None
        return NestExplanation(
            number,
            file,
            line,
            source,
            before,
            after=before,
            left_because=reason,
            notes=tuple(about_left_loop(reason or "")),
        )
    refused = [_refused("; ".join(map(str, outcome.chain_with([plan]))), why, None) for plan, why in outcome.refused]
    refused += [_refused(*attempt) for attempt in refused_steps(nest)]
    return NestExplanation(
        number,
        file,
        line,
        source,
        before,
        normalized=None if (normalized := show(with_bounds(nest.tree))) == before else normalized,
        after=show(outcome.tree),
        chain=_chain(nest, outcome),
        cycles=round(outcome.cycles),
        original_cycles=round(outcome.original_cycles),
        guard=_guard(nest._nest),
        runners_up=_runners_up(outcome),
        refused=tuple(dict.fromkeys(refused)),
        notes=(
            *(about_guard(nest._nest, given) if given else ()),
            *(about_places(outcome.tree) if nest.target.gpu else ()),
            *about_loops(outcome.tree),
        ),
    )


def _chain(nest: LoopNest, choice: Choice) -> tuple[str, ...]:
    """A tree that a schedule gave whole is one long step."""
    forest = tuple(node for plan in choice.chosen for node in plan.forest)
    if (chain := choice.chain) or forest == nest.tree:
        return tuple(map(str, chain))
    return ("\n" + "\n".join(write_tree(forest, nest._nest)),)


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


def _runners_up(choice: Choice) -> tuple[Candidate, ...]:
    """Each is priced as the whole nest with one part replaced, so that it compares with the choice."""
    rivals = [
        (round(choice.cycles - chosen.cycles + plan.cycles), plan)
        for chosen in choice.chosen
        for plan in choice.runners_up
        if plan.bodies == chosen.bodies and plan.cost != chosen.cost
    ]
    leading = sorted(rivals, key=lambda pair: pair[0])[:_MOST_RUNNERS_UP]
    return tuple(
        dict.fromkeys(Candidate(tuple(map(str, choice.chain_with([plan]))), cycles) for cycles, plan in leading)
    )


def _guard(nest: Nest) -> tuple[str, ...]:
    guard = guard_of(nest)
    tests = [f"`{show_expr(condition)}`" for condition in guard.conditions]
    tests += _requirements(_widest(guard.excluded))
    names = {cell.array.memref: f"`{cell.array.name}`" for b in nest.bodies for cell, _ in b.action.accesses}
    written = {cell.array.memref for body in nest.bodies for cell in body.action.writes}
    apart = {array: ["itself"] for array in guard.injective}
    for pair in guard.disjoint:
        first, second = pair if pair[0] in written else pair[::-1]
        apart.setdefault(first, []).append(names[second])
    tests += [f"{names[array]} does not overlap {', '.join(others)}" for array, others in apart.items()]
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
