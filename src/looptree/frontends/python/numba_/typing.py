"""Numba's types beside ours."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numba.core import errors, types
from numba.core.registry import cpu_target
from numba.np.numpy_support import as_dtype, from_dtype

from looptree.diagnostics import CompileError
from looptree.frontends.python import arrays
from looptree.frontends.python.conversions import cast, is_huge, to_integer
from looptree.frontends.python.either import Mixed
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import (
    BOOL,
    COMPLEX,
    DTYPES,
    FLOAT,
    INT,
    NATURAL,
    NONE,
    UINT64,
    Array,
    Items,
    Kind,
    Known,
    Maybe,
    Scalar,
    Symbolic,
    literal,
)

BOOLEAN, INT64, FLOAT64 = BOOL.strong, INT.strong, FLOAT.strong


def not_modelled(b: Emitter, what: object) -> CompileError:
    """Users do not see it: the helper is then left to Numba."""
    return b.error(f"Numba's meaning of {what} is not modelled", "use `looptree.jit` on this helper")


@cache
def typing_context() -> Any:
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context


def kind_of(type_: Any) -> Kind | None:
    """None unless it is a number that we have."""
    if isinstance(type_, types.Number | types.Boolean) and (dtype := as_dtype(types.unliteral(type_))) in DTYPES:
        return Kind(np.dtype(dtype.name))
    return None


def resolve(b: Emitter, function: Any, kinds: Sequence[Kind]) -> tuple[list[Kind], Kind]:
    """The types that Numba converts the numbers to, and the type of the result."""
    try:
        found = typing_context().resolve_function_type(function, tuple(from_dtype(kind.dtype) for kind in kinds), {})
    except errors.NumbaError:
        found = None
    given = [*map(kind_of, (*found.args, found.return_type))] if found else []
    known = [kind for kind in given if kind]
    if len(known) != len(kinds) + 1:
        raise not_modelled(b, function)
    return known[:-1], known[-1]


def type_of(value: Symbolic) -> Any:
    """What Numba would call a value, or None."""
    if isinstance(value, Scalar):
        return from_dtype(value.kind.dtype)
    if isinstance(value, Array):
        view = arrays.in_memory(value)
        layout = "C" if view.is_contiguous else "F" if view.T.is_contiguous else "A"
        return types.Array(from_dtype(view.dtype), view.ndim, layout, readonly=view.writeable is not True)
    if isinstance(value, Items) and value.type is not list:
        items = [*map(type_of, value.items)]
        return None if None in items else types.BaseTuple.from_types(items, value.type)
    return types.none if value == NONE else None


def unboxed(b: Emitter, value: Symbolic) -> Symbolic:
    """Numba has no weak numbers, and none whose type varies."""
    if isinstance(value, Scalar | Array) and value.kind.is_packed:
        raise not_modelled(b, value)
    if isinstance(value, Scalar):
        return value if type(value) is Scalar and not value.kind.weak else _unified(b, value)
    if isinstance(value, Known) and is_huge(value) and UINT64.holds(value.object):
        return literal(b, value.object, UINT64)
    if isinstance(value, Items) and (items := tuple(unboxed(b, item) for item in value.items)) != value.items:
        return Items(items, value.type)
    return value


def _unified(b: Emitter, x: Scalar) -> Scalar:
    cases = getattr(x, "cases", ())
    kind = Kind(np.result_type(x.kind.dtype, *(case.number.kind.dtype for case in cases)))
    return x.to(kind) if isinstance(x, Mixed) else cast(b, x, kind)


def boxed(b: Emitter, value: Symbolic) -> Symbolic:
    """Numba gives Python its own numbers, whatever their width was."""
    if isinstance(value, Scalar):
        x = _unified(b, value)
        if x.kind.is_integer:
            return x.typed(NATURAL) if x.kind == UINT64 else to_integer(b, x)
        return cast(b, x, BOOL if x.kind.is_bool else FLOAT if x.kind.is_float else COMPLEX)
    if isinstance(value, Items):
        return Items([boxed(b, item) for item in value.items], value.type)
    if isinstance(value, Maybe):
        return Maybe(boxed(b, value.value), value.is_present, value.or_none)
    if not isinstance(value, Array | Known):
        raise not_modelled(b, f"returning {value}")
    return value


def converted(b: Emitter, value: Symbolic, type_: Any) -> Symbolic:
    """As a signature or `locals=` has it."""
    if isinstance(value, Scalar) and (kind := kind_of(type_)) and (kind.is_complex or not value.kind.is_complex):
        return cast(b, value, kind)
    if isinstance(value, Items) and isinstance(type_, types.BaseAnonymousTuple) and len(type_) == len(value.items):
        return Items([converted(b, item, inner) for item, inner in zip(value.items, type_, strict=True)])
    if isinstance(value, Array) and isinstance(type_, types.Array):
        if (value.kind, value.ndim) == (kind_of(type_.dtype), type_.ndim):
            return value
    elif value == NONE and type_ == types.none:
        return value
    raise not_modelled(b, f"{value} as `{type_}`")
