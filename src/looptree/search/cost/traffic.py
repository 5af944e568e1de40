"""The cycles that a nest waits for caches and memory."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from looptree.dialects import memref
from looptree.ir.types import byte_width
from looptree.raising.hints import USUAL_SIZE
from looptree.search.cost.extents import Extents, Level
from looptree.target import Target
from looptree.tree.actions import Action
from looptree.tree.affine import Affine
from looptree.tree.expressions import Array, Load
from looptree.tree.nodes import Loop, Nest, Statement

_STREAMS = 12  # Rows that the prefetcher can follow at once.
_USABLE = 0.7  # The share of a cache that holds data without conflicts.
_WRITE_FACTOR = 1.6
_FRESH_PAGE_CYCLES = 25  # Per line of a large temporary, which the system must first clear and map.


class _Stream(NamedTuple):
    """Accesses to one array that differ only by constants."""

    cell: Load
    terms: tuple[tuple[tuple[str, int], ...] | None, ...]  # Per dimension; None if not affine.
    spreads: tuple[int, ...]
    writes: bool


class Touched(NamedTuple):
    """What one execution of a loop touches of one stream."""

    space: float  # Bytes of cache that it takes up.
    lines: float  # Over all executions of the loop.
    jumps: float


Profile = list[dict[object, Touched]]
"""For each depth: what the loops from there inwards touch."""


class TrafficModel:
    def __init__(self, nest: Nest, target: Target, extents: Extents) -> None:
        self._shapes, self._target, self._extents = nest.shapes, target, extents
        self._streams = cache(_streams)
        self._profiles: dict[tuple[object, ...], Profile] = {}

    def profile(self, statement: Statement, loops: Sequence[Loop], levels: tuple[Level, ...]) -> Profile:
        profile: Profile = [{} for _ in range(len(levels) + 1)]
        for stream in self._streams(statement.action):
            private = self._extents.private_depth(stream.cell.array, stream.cell.names, loops)
            key = (stream, levels, private)
            if key not in self._profiles:
                self._profiles[key] = self._stream_profile(stream, levels, private)
            for merged, own in zip(profile, self._profiles[key], strict=True):
                merged.update(own)
        return profile

    def _stream_profile(self, stream: _Stream, levels: Sequence[Level], private: int) -> Profile:
        array, line = stream.cell.array, self._target.line_bytes
        size = byte_width(array.element)
        shape = (*(math.inf,) * array.private, *self._shapes.get(array, (USUAL_SIZE,) * len(stream.terms)))
        is_dense = array.memref is None or memref.type_of(array.memref).has_unit_stride
        ranges = {level.name: float(min(level.marks.width, level.trips)) for level in levels if level.tile <= 0}
        runs = [1.0]
        for level in levels:
            runs.append(runs[-1] * max(1, level.trips / level.marks.width))
        profile: Profile = []
        streak, is_followed = float(line), True
        for depth in range(len(levels), -1, -1):
            if private <= depth < len(levels):
                level = levels[depth]
                ranges[level.name] = level.trips * (ranges.get(level.name, 1) if level.tile > 0 else 1)
            moves = math.prod([ranges.get(name, 1) for name in stream.cell.names])
            spans = [
                min(
                    limit,
                    max(moves, 16 * (None in stream.cell.subscripts))
                    if terms is None
                    else spread + 1 + sum([abs(c) * (ranges.get(n, 1) - 1) for n, c in terms]),
                )
                for terms, spread, limit in zip(stream.terms, stream.spreads, shape, strict=False)
            ]
            run, rows, pitch = _rows(spans, shape, size, is_dense, array)
            lines = rows * (run + line - size) / line if run > size else rows
            if None in stream.terms[-1:]:
                run, lines = line, min(moves, math.prod(shape[-1:]) * size / line) * rows
            if is_followed and (is_followed := rows <= _STREAMS or array.memref is None):
                streak = max(streak, run)
            # Rows far apart crowd into few cache sets, the more so at a pitch with many factors of two.
            crowding = 1 if rows <= 8 or run >= 1024 else min(8, max(1.5, (pitch & -pitch) / max(run, line) / 2))
            total = lines * runs[depth] * (_WRITE_FACTOR if stream.writes else 1)
            outside = {level.name for level in levels[:depth]}
            key = (
                array,
                *[t if not t else tuple([term for term in t if term[0] in outside]) for t in stream.terms],
                *_fixed(stream),
            )
            profile.append({key: Touched(lines * line * crowding, total, total)})
        return [
            {key: Touched(t.space, t.lines, t.lines * min(1, line / streak)) for key, t in touched.items()}
            for touched in profile[::-1]
        ]

    def cycles(self, touched: dict[object, Touched], level: int) -> float:
        """The cost of bringing this into one level of cache."""
        cache_ = self._target.caches[level]
        return sum([t.lines * cache_.line_cycles + t.jumps * cache_.jump_cycles for t in touched.values()])

    def fits(self, touched: dict[object, Touched], level: int) -> bool:
        return sum([t.space for t in touched.values()]) <= _USABLE * self._target.caches[level].size

    def fresh_memory(self, touched: dict[object, Touched]) -> float:
        spaces = [t.space for key, t in touched.items() if key[0].memref is None]  # type: ignore[index]
        return sum(space for space in spaces if space > 1 << 20) / self._target.line_bytes * _FRESH_PAGE_CYCLES / 2


def merge(profiles: Sequence[dict[object, Touched]]) -> dict[object, Touched]:
    merged = dict(profiles[0])
    for profile in profiles[1:]:
        for key, touched in profile.items():
            other = merged.get(key)
            merged[key] = touched if other is None else Touched(*map(max, touched, other))
    return merged


def _fixed(stream: _Stream) -> list[object]:
    return [s for s, terms in zip(stream.cell.subscripts[:-1], stream.terms, strict=False) if terms == ()]


def _rows(
    spans: Sequence[float], shape: Sequence[float], size: int, is_dense: bool, array: Array
) -> tuple[float, float, int]:
    """A box of an array as runs of consecutive bytes: their length, their number and their pitch."""
    if array.memref is None and not array.sizes:
        return math.prod(spans) * size, 1, 1
    run, pitch, remaining = float(size), size, list(spans)
    while is_dense and remaining and (run >= 0.8 * pitch or pitch <= 64):
        span = remaining.pop()
        run, pitch = (
            pitch * span,
            pitch * int(min(shape[len(remaining)], max(span, 1) if array.memref is None else math.inf)),
        )
    return run, math.prod(remaining), max(pitch, 1)


def _streams(action: Action) -> list[_Stream]:
    groups: dict[tuple[object, ...], list[tuple[Load, bool]]] = {}
    for cell, writes in action.accesses:
        linear = [(s.terms or s.constant) if isinstance(s, Affine) else None for s in cell.subscripts]
        linear[-1:] = [() if isinstance(last, int) else last for last in linear[-1:]]
        groups.setdefault((cell.array, *linear), []).append((cell, writes))
    streams = []
    for group in groups.values():
        cell = group[0][0]
        offsets = [[s.constant if isinstance(s, Affine) else 0 for s in other.subscripts] for other, _ in group]
        spreads = tuple(max(column) - min(column) for column in zip(*offsets, strict=True))
        terms = tuple(s.terms if isinstance(s, Affine) else None for s in cell.subscripts)
        streams.append(_Stream(cell, terms, spreads, any(writes for _, writes in group)))
    return streams
