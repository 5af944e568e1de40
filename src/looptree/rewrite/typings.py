"""The scalar types at which equations are proved ahead of their use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product

from looptree.ir import IntegerType, Type, f16, f32, f64, i64, index
from looptree.ir.types import bit_width
from looptree.rewrite.terms import Equation

_INTEGERS = tuple(map(IntegerType, (1, 3, 4, 8, 16, 32, 64)))  # One width is odd, where many a false rule shows.
_FOR_CASTS = tuple(map(IntegerType, (1, 8, 16, 32, 64)))
_FLOATS = (f16, f32, f64)


def _choices(equation: Equation) -> dict[str, Sequence[Type]]:
    return {"i": (*_FOR_CASTS, index) if equation.casts else _INTEGERS, "f": _FLOATS, "a": (i64,)}


def usual_typings(equation: Equation) -> list[dict[int, Type]]:
    """Those that `looptree prove` tries, narrowest first."""
    choices = _choices(equation)
    options = [choices[kind] if isinstance(kind, str) else (kind,) for kind in equation.sorts.values()]
    found = (dict(zip(equation.sorts, types, strict=True)) for types in product(*options))
    return sorted(filter(equation.allows, found), key=lambda types: sum(map(bit_width, types.values())))


def representative(equation: Equation, types: Mapping[int, Type]) -> dict[int, Type]:
    """The typing whose proof covers this one.

    Only casts tell `index` from `i64`. A value of any type can only be selected, so one type stands for all.
    """
    return {
        sort: i64 if kind == "a" or (kind == "i" and types[sort] is index and not equation.casts) else types[sort]
        for sort, kind in equation.sorts.items()
    }


def is_usual(equation: Equation, types: Mapping[int, Type]) -> bool:
    choices = _choices(equation)
    return all(types[sort] in choices[kind] for sort, kind in equation.sorts.items() if isinstance(kind, str))
