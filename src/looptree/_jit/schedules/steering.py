"""Puts a schedule in the place of the search."""

from __future__ import annotations

from collections.abc import Callable

from looptree._jit.schedules.format import Line, Section, unknown
from looptree._jit.schedules.schedule import Schedule
from looptree._jit.schedules.steps import apply_step, loop_names, size_problem
from looptree._jit.schedules.trees import read_tree
from looptree.diagnostics import CompileError, error
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.machines.cpu import CostModel
from looptree.loops.search.context import Plan
from looptree.loops.steps.finishing import try_out
from looptree.loops.tree.nodes import Forest, Nest
from looptree.target import Target, host


class Steering:
    """Serves one run of the pipeline. A nest's number is its place in `nests`, from 1."""

    def __init__(self, schedule: Schedule, target: Target | None = None) -> None:
        self._waiting = list(schedule._sections)
        self._target = target or host()
        self.nests: list[Nest] = []

    def __call__(
        self, nest: Nest, dependences: Dependences, search: Callable[[], list[list[Plan]]]
    ) -> list[list[Plan]]:
        self.nests.append(nest)
        section = next((s for s in self._waiting if s.number == len(self.nests)), None) or next(
            (s for s in self._waiting if s.number is None and _starts_in(s, nest)), None
        )
        if section is None:
            return search()
        self._waiting.remove(section)
        if section.is_tree:
            forest, steps = self._tree(section, nest, dependences), ["follow the schedule's tree"]
        else:
            forest, steps = self._chain(section, nest, dependences), [line.text for line in section.lines]
        return [[Plan(CostModel(nest, self._target)(forest), forest, tuple(steps))]]

    def _tree(self, section: Section, nest: Nest, dependences: Dependences) -> Forest:
        forest = read_tree(section.lines, nest)
        problem = size_problem(forest, nest.tree)
        if isinstance(verdict := Refusal(problem) if problem else try_out(forest, nest, dependences), Refusal):
            remedy = "if the function or the kind of its arguments has changed, tune again"
            raise error(f"this tree is refused: {verdict.reason}", section.span, notes=_notes(verdict), help=remedy)
        return forest

    def _chain(self, section: Section, nest: Nest, dependences: Dependences) -> Forest:
        forests = [nest.tree]
        for line in section.lines:
            forests.append(apply_step(forests[-1], line, self._target))
            if problem := size_problem(forests[-1], nest.tree):
                raise error(f"cannot {line.text}: {problem}", line.span, help="use fewer or smaller steps")
        verdict = try_out(forests[-1], nest, dependences)
        if not isinstance(verdict, Refusal):
            return forests[-1]
        # Only the end of the chain has to be legal, so the step to blame is the one after the last legal tree.
        for line, before in zip(section.lines[::-1], forests[-2::-1], strict=True):
            earlier = try_out(before, nest, dependences) if before is not nest.tree else before
            if not isinstance(earlier, Refusal):
                raise error(f"cannot {line.text}: {verdict.reason}", line.span, notes=_notes(verdict), help=_help(line))
            verdict = earlier
        raise error(f"the nest cannot be kept as it is: {verdict.reason}", section.span, help="remove this section")

    def check_all_used(self) -> None:
        for section in self._waiting:
            raise self._unused(section)

    def _unused(self, section: Section) -> CompileError:
        if section.number is None and self.nests:
            names = list(dict.fromkeys(name for nest in self.nests for name in loop_names(nest.tree)))
            line = section.lines[0]
            return unknown("loop", line.tokens[1 + (line.word == "pack")], names)
        message = f"there is no nest {section.number or 1}: the function has {len(self.nests)} that can be scheduled"
        return error(message, section.span, help="`explain` numbers the nests, and says why a loop is left as it is")


def _starts_in(section: Section, nest: Nest) -> bool:
    line = section.lines[0]
    return section.is_tree or line.names[line.word == "pack"] in loop_names(nest.tree)


def _notes(refusal: Refusal) -> tuple[str, ...]:
    places = dict.fromkeys(f"{body.span.file}:{body.span.line}" for body in refusal.bodies if body.span)
    return (*refusal.notes, *([f"see {' and '.join(places)}"] if places else []))


def _help(line: Line) -> str:
    if line.word in ("interchange", "reorder", "tile", "wavefront"):
        return "skew the inner loop by the outer one first, or remove this step"
    if line.word in ("vectorize", "parallelize"):
        return "choose a loop whose iterations are independent, or remove this step"
    return "give the second loop a larger shift, or remove this step" if line.word == "fuse" else "remove this step"
