"""Estimates the cycles of a candidate, without generating its bounds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from looptree.loops.machines.cpu.core import CoreModel
from looptree.loops.machines.cpu.extents import Extents
from looptree.loops.machines.cpu.traffic import Profile, TrafficModel, merge
from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.nodes import Forest, If, Loop, Nest, Node, Statement, walk
from looptree.target import Target

_CODE_SIZE = 0.012
_LAUNCH_CYCLES = 4000  # To hand a loop to workers that are already awake.


class Cost(NamedTuple):
    core: float
    memory: float
    copies: float  # Of the most unrolled statement. More code must buy more speed, the more so in a long function.

    @property
    def cycles(self) -> float:
        return (self.core + self.memory) * (1 + _CODE_SIZE * (self.copies - 1))


class _Estimate(NamedTuple):
    core: float
    waits: tuple[float, ...]  # Per cache, if nothing outside the node is reused.
    profile: Profile


class CostModel:
    """`work` counts what the model has evaluated, which is what the search's budget limits."""

    def __init__(self, nest: Nest, target: Target) -> None:
        self.target = target
        self.extents = Extents(nest)
        self.work, self._effort = 0, nest.effort
        self._core = CoreModel(target)
        self._traffic = TrafficModel(nest, target, self.extents)
        self._known: dict[tuple[Forest, tuple[Loop, ...]], _Estimate] = {}

    def __call__(self, forest: Forest, around: Sequence[Loop] = ()) -> Cost:
        """The cost of `forest` over all iterations of the loops around it."""
        loops = tuple(around)
        estimate = self._forest(forest, loops)
        for depth in range(len(loops) - 1, -1, -1):
            estimate = self._with_reuse(estimate, depth, False)
        marks = [node.marks for node in (*loops, *walk(forest)) if isinstance(node, Loop)]
        copies = max([1, *(max(own.jam, own.lanes * 8 // self.target.vector_bytes) for own in marks)])
        return Cost(
            estimate.core,
            sum(estimate.waits) + self._traffic.fresh_memory(estimate.profile[0]),
            1 + (copies - 1) / self._effort,
        )

    def _with_reuse(self, body: _Estimate, depth: int, is_innermost: bool) -> _Estimate:
        """If one iteration of a loop fits a cache, the whole loop brings each line in once."""
        traffic, profile = self._traffic, body.profile
        waits = [
            min(wait, traffic.cycles(profile[depth], level))
            if is_innermost or traffic.fits(profile[depth + 1], level)
            else wait
            for level, wait in enumerate(body.waits)
        ]
        return _Estimate(body.core, tuple(waits), profile[: depth + 1])

    def _forest(self, forest: Forest, loops: tuple[Loop, ...]) -> _Estimate:
        if (forest, loops) not in self._known:
            parts = [self._node(node, loops) for node in forest if not isinstance(node, Statement)]
            weights, is_innermost = [1.0] * len(parts), not parts
            straight = {node: self.extents.likelihood(node) for node in forest if isinstance(node, Statement)}
            for weight in dict.fromkeys(straight.values()):
                parts.append(self._straight([s for s in straight if straight[s] == weight], loops, is_innermost))
                weights.append(weight)
            self._known[forest, loops] = _combined(parts, weights)
        return self._known[forest, loops]

    def _node(self, node: Node, loops: tuple[Loop, ...]) -> _Estimate:
        if isinstance(node, Loop):
            return self._with_reuse(self._forest(node.body, (*loops, node)), len(loops), node.height == 1)
        if not isinstance(node, If) or not node.otherwise:
            return self._forest(node.children, loops)
        # A test between two tile indices fails along a diagonal.
        statement = node.body[-1].statements[-1]
        levels = self.extents.levels(statement, _path(node.body, loops))
        tiles = {level.name: level.trips for level in levels if level.tile > 0}
        share = max(0, 1 - 1.5 / max(tiles.values(), default=2)) ** len(node.conditions)
        outside = 1 if isinstance(node.otherwise[0], If) else 1 - share
        if any(sum(name in tiles for name in c.names) > 1 for c in statement.domain):
            share = outside = 1 - share  # Both branches are for tiles on a diagonal.
        # The statement has lost triangular constraints, and so seems to run more often.
        inside = share * self.extents.volume(Statement.of(statement.body)) / self.extents.volume(statement)
        return _combined([self._forest(node.body, loops), self._forest(node.otherwise, loops)], [inside, outside])

    def _straight(self, statements: Sequence[Statement], loops: tuple[Loop, ...], is_innermost: bool) -> _Estimate:
        levels = {statement: self.extents.levels(statement, loops) for statement in statements}
        volumes = {statement: math.prod([level.trips for level in own]) for statement, own in levels.items()}
        self.work += sum(20 + len(statement.action.evaluated) for statement in statements)
        core, remaining = 0.0, list(statements)
        while remaining:
            # Statements that run about equally often share an iteration; rarer ones run apart.
            lead = max(remaining, key=volumes.__getitem__)
            group = [statement for statement in remaining if 3 * volumes[statement] >= volumes[lead]]
            remaining = [statement for statement in remaining if statement not in group]
            registers = {
                cell.array
                for statement in group
                for cell, _ in statement.action.accesses
                if not cell.array.memref
                and not cell.names.intersection(
                    loop.index for loop in loops[self.extents.private_depth(cell.array, cell.names, loops) :]
                )
            }
            core += self._core.cycles(
                tuple(s.action for s in group), lead.domain, levels[lead], registers, is_innermost
            )
        followed = self._traffic.followed_rows(statements)
        profiles = [self._traffic.profile(statement, loops, levels[statement], followed) for statement in statements]
        profile = [merge(column) for column in zip(*profiles, strict=True)]
        return _Estimate(
            core, tuple(self._traffic.cycles(profile[-1], level) for level in range(len(self.target.caches))), profile
        )

    def trips(self, loop: Loop, around: Sequence[Loop]) -> tuple[float, float, float]:
        """How often a loop is entered, its steps each time, and its innermost iterations in all."""
        levels = max(
            (
                self.extents.levels(c.node, (*around, *c.loops))
                for c in cursors((loop,))
                if isinstance(c.node, Statement)
            ),
            key=lambda own: math.prod([level.trips for level in own]),
        )
        counts = [level.trips for level in levels]
        return math.prod(counts[: len(around)]), counts[len(around)] / loop.marks.width, math.prod(counts)

    def in_parallel(self, cycles: float, launches: float, steps: float, threads: int) -> float:
        """The time for work of `cycles` in all, shared out `launches` times in `steps` parts."""
        busy = steps / math.ceil(steps / threads) if steps < 4 * threads else threads
        return cycles / max(1, busy) + launches * _LAUNCH_CYCLES

    def grain(self, cycles: float, iterations: float) -> int:
        """How many innermost iterations repay waking the threads."""
        return max(1, round(self.target.thread_start_cycles * iterations / max(cycles, 1)))


def _path(forest: Forest, loops: tuple[Loop, ...]) -> tuple[Loop, ...]:
    """The loops around the last statement of a forest."""
    return (*loops, *[cursor for cursor in cursors(forest) if isinstance(cursor.node, Statement)][-1].loops)


def _combined(parts: Sequence[_Estimate], weights: Sequence[float]) -> _Estimate:
    if len(parts) == 1 and weights[0] == 1:
        return parts[0]
    waits = [[wait * weight for wait in part.waits] for part, weight in zip(parts, weights, strict=True)]
    return _Estimate(
        sum(part.core * weight for part, weight in zip(parts, weights, strict=True)),
        tuple(map(sum, zip(*waits, strict=True))),
        [merge(column) for column in zip(*(part.profile for part in parts), strict=False)],
    )
