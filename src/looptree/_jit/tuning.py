"""Times the search's leading candidates, one nest's part at a time, and keeps the fastest."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds
from rich.console import Console
from rich.progress import Progress

from looptree._jit.compilation import Example, Request, Specialization, lower, signature_of, specialize
from looptree.backend.entry import address_of
from looptree.backend.session import compiling
from looptree.diagnostics import CompileError
from looptree.loops.nest import LoopNest
from looptree.loops.search import Choice, Plan
from looptree.loops.search.choice import root_context
from looptree.loops.search.threads import with_threads
from looptree.pipeline.schedules import Schedule
from looptree.pipeline.schedules.schedule import HEADER

_MOST_TRIALS = 16
_HOPELESS = 4  # Times the estimate of the search's choice.
_ROUNDS, _PATIENCE = 15, 0.4  # A race ends after this many rounds, or seconds.
_CLEAR_WIN = 0.98


@dataclass
class _Part:
    """A part of a nest, its best plan so far, and the others to try."""

    nest: LoopNest
    choice: Choice
    best: Plan
    rivals: list[Plan]


def copies(arguments: Sequence[Any]) -> list[Any]:
    """Copies that keep the layouts and the overlaps of the arrays."""
    arrays = {id(value): value for value in arguments if isinstance(value, np.ndarray) and value.size}
    regions: list[tuple[int, int, list[Any]]] = []
    for array in sorted(arrays.values(), key=byte_bounds):
        start, stop = byte_bounds(array)
        if regions and start < regions[-1][1]:
            regions[-1] = regions[-1][0], max(stop, regions[-1][1]), [*regions[-1][2], array]
        else:
            regions.append((start, stop, [array]))
    made = {}
    for start, stop, members in regions:
        memory = np.empty(stop - start + 64, np.uint8)
        shift = (start - address_of(memory)) % 64 - start
        for array in members:
            made[id(array)] = copy = np.ndarray(
                array.shape, array.dtype, memory, address_of(array) + shift, array.strides
            )
            copy[...] = array
            copy.flags.writeable = array.flags.writeable
    return [made.get(id(value), value) for value in arguments]


def _race(versions: Sequence[Specialization], arguments: Sequence[Any]) -> list[float]:
    """The best time of each. They take turns, so that noise hits all alike."""
    best, spent = [math.inf] * len(versions), 0.0
    for done in range(_ROUNDS):
        if done >= 2 and spent > _PATIENCE:
            break
        for position, version in enumerate(versions):
            # These include any global arrays that the function uses.
            fresh = copies(version.translation.arguments(arguments))
            start = time.perf_counter()
            version.compiled(fresh)
            seconds = time.perf_counter() - start
            best[position], spent = min(best[position], seconds), spent + seconds
    return best


def _parts(request: Request, arguments: Sequence[Any]) -> list[_Part]:
    translation = request.translate(signature_of(arguments))
    parts = []
    for report in lower(translation, request.options(translation, Example.of(request, translation, arguments)))[1]:
        nest, choice = report.nest, report.outcome
        if nest and nest.number and isinstance(choice, Choice):
            parts += [_Part(nest, choice, plan, _rivals(plan, choice, nest)) for plan in choice.chosen]
    return parts


def _rivals(plan: Plan, choice: Choice, nest: LoopNest) -> list[Plan]:
    others = [other for other in choice.runners_up if other.bodies == plan.bodies]
    leading = [other for other in others if other.cycles < _HOPELESS * plan.cycles] or others[:1]
    # The search gives threads to its choice alone, which also runs against its serial self.
    rivals = [other for other in leading if other.cost != plan.cost]
    if nest.threads > 1:
        context = root_context(nest._nest, nest._dependences)
        rivals = [with_threads(other, context, nest._model, nest.threads) for other in rivals]
    rivals += [other for other in leading if other.cost == plan.cost]
    return list({other.forest: other for other in rivals if other.forest != plan.forest}.values())


def _schedule(parts: Sequence[_Part], notes: Sequence[str] = ()) -> Schedule:
    lines = [HEADER, *(f"# {note}" for note in notes)]
    for nest, choice in {part.nest: part.choice for part in parts}.items():
        chain = choice.chain_with([part.best for part in parts if part.nest is nest])
        lines += ["", f"nest {nest.number}", *(f"  {move}" for move in chain)]
    return Schedule("\n".join(lines))


def _steps(plan: Plan) -> str:
    return "; ".join(str(move.step) for move in plan.moves) or "as written"


def tune(request: Request, arguments: Sequence[Any]) -> tuple[Schedule, Specialization]:
    def compiled(schedule: Schedule | None) -> Specialization:
        with compiling():
            return specialize(request._replace(schedule=schedule), arguments, cache=False)

    def attempt(parts: Sequence[_Part]) -> Specialization | None:
        """Every candidate is compiled from its text, so what is saved is what was timed."""
        try:
            return compiled(_schedule(parts))
        except CompileError:  # Runners-up have not been judged yet.
            return None

    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task(f"tuning {request.function.__name__}", total=None)
        with compiling():
            parts = _parts(request, arguments)
        trials = [(part, rival) for part in sorted(parts, key=lambda part: -part.best.cycles) for rival in part.rivals]
        del trials[_MOST_TRIALS:]
        progress.update(task, total=len(trials) + 1)
        leader = attempt(parts)
        if leader is None:
            parts, trials, leader = [], [], compiled(None)
        (seconds,) = _race([leader], arguments)
        notes = [f"{seconds * 1e3:10.4f} ms  the search's choice"]
        progress.advance(task)
        for part, rival in trials:
            held, part.best = part.best, rival
            challenger = attempt(parts)
            times = _race([leader, challenger], arguments) if challenger else []
            notes += [f"{seconds * 1e3:10.4f} ms  nest {part.nest.number}: {_steps(rival)}" for seconds in times[1:]]
            if challenger and times[1] < _CLEAR_WIN * times[0]:
                leader = challenger
            else:
                part.best = held
            progress.advance(task)
        schedule = _schedule(parts, [f"Tuned for {leader.example.label}, threads={request.threads}:", *notes])
        # A schedule that the function already has competes too.
        if request.schedule is not None:
            times = _race([given := compiled(request.schedule), leader], arguments)
            if times[1] >= _CLEAR_WIN * times[0]:
                schedule, leader = request.schedule, given
        progress.update(task, completed=len(trials) + 1, total=len(trials) + 1)
    return schedule, leader
