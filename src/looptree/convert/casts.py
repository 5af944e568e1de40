"""Settles the casts that a conversion leaves: cancel, merge by dominance, and only then materialize."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from looptree.convert.order import dominators_first
from looptree.convert.types import Materialization
from looptree.diagnostics import error
from looptree.dialects.builtin import UnrealizedCast
from looptree.ir import Builder, Op, Rewriter, Type, Value, dominates

_rewriter = Rewriter()


def _types(values: Iterable[Value]) -> tuple[Type, ...]:
    return tuple([value.type for value in values])


def cancel(casts: Iterable[Op]) -> None:
    """cast(cast(x)) -> x, where the types come full circle."""
    for cast in casts:
        values, wanted = cast.operands, _types(cast.results)
        seen = {cast}  # Casts in unreachable blocks can feed each other.
        while _types(values) != wanted:
            source = values[0].owner if values else None
            if not isinstance(source, UnrealizedCast) or source.results != values or source in seen:
                break
            seen.add(source)
            values = source.operands
        else:
            _rewriter.replace(cast, values)


def erase_unused(casts: Iterable[Op]) -> None:
    pending = list(casts)
    while pending:
        cast = pending.pop()
        if cast.parent is not None and not any(result.is_used for result in cast.results):
            pending += [value.owner for value in cast.operands if isinstance(value.owner, UnrealizedCast)]
            _rewriter.erase(cast)


def merge(root: Op, survivors: dict[Op, bool]) -> dict[Op, bool]:
    """Leave one cast right before each user that no equal cast dominates.

    `survivors`, like the result, says of each cast whether it gives back an original value.
    """
    placed: dict[Op, bool] = {}
    latest: dict[tuple[object, ...], Op] = {}

    def serve(value: Value, user: Op) -> Value:
        old = value.owner
        if not isinstance(old, Op) or old not in survivors:
            return value
        inputs = tuple([serve(operand, user) for operand in old.operands])
        key = inputs, _types(old.results)
        # In this order, a cast that does not dominate this user dominates no later one.
        if key not in latest or not dominates(latest[key], user):
            latest[key] = Builder(user).create(UnrealizedCast, *key)
            placed[latest[key]] = survivors[old]
        return latest[key].results[old.results.index(value)]

    users = {user for cast in survivors for result in cast.results for user in result.users if user not in survivors}
    for user in dominators_first(root):
        if user in users:
            _rewriter.set_operands(user, [serve(operand, user) for operand in user.operands])
    erase_unused(survivors)
    return placed


def materialize(cast: Op, callback: Materialization | None) -> bool:
    wanted = _types(cast.results)
    made = callback(Builder(cast), cast.operands, wanted) if callback else None
    if made is None:
        return False
    values = (made,) if isinstance(made, Value) else tuple(made)
    if _types(values) != wanted:
        raise error(f"a materialization gave {spell(_types(values))} where {spell(wanted)} was wanted", cast.span)
    _rewriter.replace(cast, values)
    return True


def spell(types: Sequence[Type]) -> str:
    return f"`{types[0]}`" if len(types) == 1 else f"`({', '.join(map(str, types))})`"
