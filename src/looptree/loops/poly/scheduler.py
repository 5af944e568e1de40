"""Asks isl's scheduler for loops that may be freely interchanged and tiled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from looptree.loops.poly.library import isl
from looptree.loops.poly.sets import OverBudget, basic_set, budget, context, number_columns
from looptree.loops.tree.affine import Affine, Constraints

Space = tuple[Sequence[str], Constraints]
"""A statement's indices, and its domain."""

Order = tuple[int, Sequence[str], int, Sequence[str], Constraints]
"""The source statement and its names in the relation, the sink and its names, and the relation."""

_KINDS = isl.dim_type
_BAND: Any = isl.schedule_node_type.band
_LARGEST_CONSTANT = 32
_LARGEST_FACTOR = 4
_MOST_INDICES = 7  # With more, its time soars within steps that the budget counts as one.
_OPERATIONS = 100_000


def _as_set(constraints: Constraints, parameters: Sequence[str], names: Sequence[str]) -> Any:
    """Any other name is existential."""
    # A large constant bound makes the scheduler crawl. Without it a schedule only has to be valid for more points.
    constraints = tuple(c for c in constraints if abs(c.constant) <= _LARGEST_CONSTANT)
    columns = number_columns([*parameters, *names, *(name for c in constraints for name in c.names)])
    kept = len(parameters) + len(names)
    points = basic_set(constraints, columns).project_out(_KINDS.set, kept, len(columns) - kept).remove_divs()
    points = points.move_dims(_KINDS.param, 0, _KINDS.set, 0, len(parameters))
    for position in range(len(parameters)):
        points = points.set_dim_name(_KINDS.param, position, f"p{position}")
    return points


def outer_band(spaces: Sequence[Space], orders: Sequence[Order], parameters: Sequence[str]) -> list[list[Affine]]:
    """The loops of the outermost permutable band, each as one affine function per statement."""
    if any(len(names) > _MOST_INDICES for names, _ in spaces):
        return []
    systems = [constraints for _, constraints in spaces] + [order[-1] for order in orders]
    if any(abs(factor) > _LARGEST_FACTOR for system in systems for c in system for _, factor in c.terms):
        return []  # The numbers in its tableau would grow, and the budget counts steps, not digits.
    domain = isl.UnionSet.read_from_str(context, "{}")
    for number, (names, constraints) in enumerate(spaces):
        domain = domain.union(
            isl.UnionSet.from_basic_set(_as_set(constraints, parameters, names).set_tuple_name(f"S{number}"))
        )
    validity = isl.UnionMap.read_from_str(context, "{}")
    for source, source_names, sink, sink_names, relation in orders:
        pairs = isl.Map.from_range(isl.Set.from_basic_set(_as_set(relation, parameters, [*source_names, *sink_names])))
        pairs = pairs.move_dims(_KINDS.in_, 0, _KINDS.out, 0, len(source_names))
        validity = validity.union(
            isl.UnionMap.from_map(pairs.set_tuple_name(_KINDS.in_, f"S{source}").set_tuple_name(_KINDS.out, f"S{sink}"))
        )
    validity = validity.coalesce()
    context.set_schedule_whole_component(1)
    context.set_schedule_treat_coalescing(0)
    problem = isl.ScheduleConstraints.on_domain(domain).set_validity(validity).set_proximity(validity)
    try:
        with budget(_OPERATIONS):
            node = problem.compute_schedule().get_root().child(0)
    except OverBudget:
        return []
    if node.get_type() != _BAND or not node.band_get_permutable():
        return []
    rows = node.band_get_partial_schedule()
    names_of = {f"S{number}": names for number, (names, _) in enumerate(spaces)}
    band = [_functions(rows.get_at(member), names_of, parameters) for member in range(node.band_n_member())]
    return [[row[name] for name in names_of] for row in band] if all(len(row) == len(spaces) for row in band) else []


def _functions(row: Any, names_of: Mapping[str, Sequence[str]], parameters: Sequence[str]) -> dict[str, Affine]:
    found: dict[str, Affine] = {}

    def record(_: Any, function: Any) -> None:
        if function.dim(_KINDS.div) == 0 and function.get_denominator_val().is_one():
            statement = function.get_domain_space().get_tuple_name(_KINDS.set)
            terms = {
                n: int(function.get_coefficient_val(_KINDS.in_, p).to_str()) for p, n in enumerate(names_of[statement])
            }
            for position in range(function.dim(_KINDS.param)):
                name = parameters[int(function.get_dim_name(_KINDS.param, position)[1:])]
                terms[name] = int(function.get_coefficient_val(_KINDS.param, position).to_str())
            found[statement] = Affine.of(terms, int(function.get_constant_val().to_str()))

    row.foreach_pw_aff(lambda pieces: pieces.foreach_piece(record))
    return found
