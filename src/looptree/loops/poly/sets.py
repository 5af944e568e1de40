"""Sets of integer points, given by affine constraints on names."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from looptree.loops.poly.elimination import FALSE, reduced
from looptree.loops.poly.library import isl
from looptree.loops.tree.affine import Affine, Constraints, equal, variable

context = isl.Context()
_KINDS = isl.dim_type
_COLUMNS = (_KINDS.cst, _KINDS.set, _KINDS.param, _KINDS.div)


class OverBudget(Exception):
    """A question took more work than allowed. What is unproved is illegal."""


@contextmanager
def budget(operations: int) -> Iterator[None]:
    """Limit isl's work. The limit counts operations, so outcomes do not depend on the machine."""
    outer = context.get_max_operations()
    context.reset_operations()
    context.set_max_operations(operations)
    try:
        yield
    except isl.Error as problem:
        raise OverBudget(str(problem)) from None
    finally:
        context.reset_operations()
        context.set_max_operations(outer)


@cache
def _space(dimensions: int) -> Any:
    return isl.Space.set_alloc(context, 0, dimensions)


def _value(number: int) -> Any:
    return number if abs(number) < 2**62 else isl.Val.read_from_str(context, str(number))


def basic_set(constraints: Sequence[Affine], columns: dict[str, int]) -> Any:
    """The isl set whose dimensions are the names in `columns`, which count from 1."""
    none = isl.Mat.alloc(context, 0, len(columns) + 1)
    rows = none.add_zero_rows(len(constraints))
    for row, (terms, offset) in enumerate(constraints):
        for name, coefficient in terms:
            rows = rows.set_element_val(row, columns[name], _value(coefficient))
        if offset:
            rows = rows.set_element_val(row, 0, _value(offset))
    return isl.BasicSet.from_constraint_matrices(_space(len(columns)), none, rows, *_COLUMNS)


def number_columns(names: Iterable[str]) -> dict[str, int]:
    return {name: column for column, name in enumerate(dict.fromkeys(names), 1)}


class Polyhedron:
    """The integer points that satisfy some constraints. Parameters are names like any other."""

    __slots__ = ("_columns", "_set")

    def __init__(self, constraints: Sequence[Affine], names: Iterable[str] = ()) -> None:
        """`names` adds those that later questions mention and the constraints may not."""
        self._columns = number_columns([*names, *[name for c in constraints for name, _ in c.terms]])
        self._set = basic_set(constraints, self._columns)

    def where(self, *constraints: Affine) -> Polyhedron:
        narrowed = object.__new__(Polyhedron)
        narrowed._columns = self._columns
        narrowed._set = self._set.intersect(basic_set(constraints, self._columns))
        return narrowed

    def is_empty(self) -> bool:
        return bool(self._set.is_empty())

    def maximum(self, affine: Affine) -> float:
        """Infinite if unbounded, and minus infinity for an empty set."""
        objective = isl.Aff.zero_on_domain(isl.LocalSpace.from_space(_space(len(self._columns))))
        for name, coefficient in affine.terms:
            if name not in self._columns:
                return -math.inf if self.is_empty() else math.inf
            objective = objective.set_coefficient_val(_KINDS.in_, self._columns[name] - 1, _value(coefficient))
        value = self._set.max_val(objective)
        if value.is_int():
            return int(value.to_str()) + affine.constant
        return math.inf if value.is_infty() else -math.inf

    def minimum(self, affine: Affine) -> float:
        return -self.maximum(-affine)

    def sample(self) -> dict[str, int]:
        """Some point of a set that is not empty."""
        point = self._set.sample_point()
        return {name: int(point.get_coordinate_val(_KINDS.set, c - 1).to_str()) for name, c in self._columns.items()}


@lru_cache(maxsize=4096)
def is_empty(constraints: Constraints) -> bool:
    core = reduced(constraints)
    return core == FALSE or (bool(core) and Polyhedron(core).is_empty())


def implies(known: Constraints, constraint: Affine) -> bool:
    if any(terms == constraint.terms and offset <= constraint.constant for terms, offset in known):
        return True
    return is_empty((*known, constraint.negated()))


Piece = tuple[Constraints, Sequence[Constraints], Sequence[str], Sequence[Affine]]
"""Constraints, the sets to leave out, the names that it ranges over, and its map to the whole."""


def partition_fault(whole: Sequence[Piece], parts: Sequence[Piece], *, overlap: bool = False) -> str | None:
    """How the images of `parts` fail to be exactly those of `whole`, each point once; else None."""
    pieces = (*whole, *parts)
    point = [f"#{position}" for position in range(len(pieces[0][3]))]
    shared = [
        name
        for constraints, excluded, own, image in pieces
        for c in (*constraints, *image, *[c for group in excluded for c in group])
        for name in c.names
        if name not in own
    ]

    def image_of(piece: Piece) -> Any:
        constraints, excluded, own, image = piece
        private = {name: variable(f"{name}#") for name in own}
        columns = number_columns([*point, *shared, *[f"{name}#" for name in own]])
        links = [c for name, value in zip(point, image, strict=True) for c in equal(variable(name), value)]
        points = isl.Set.from_basic_set(basic_set([c.substitute(private) for c in (*constraints, *links)], columns))
        for group in excluded:
            points = points.subtract(isl.Set.from_basic_set(basic_set([c.substitute(private) for c in group], columns)))
        return points.project_out(_KINDS.set, len(columns) - len(own), len(own))

    expected = image_of(whole[0])
    for piece in whole[1:]:
        expected = expected.union(image_of(piece))
    covered = isl.Set.empty(expected.get_space())
    for piece in parts:
        points = image_of(piece)
        if not overlap and not points.is_disjoint(covered):
            return "twice"
        covered = covered.union(points)
    if not covered.is_subset(expected):
        return "extra"
    return None if expected.is_subset(covered) else "missing"
