"""An `axis` that only the run can tell. The call is translated once for each axis that it could be."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from looptree.frontends.python import merging
from looptree.frontends.python.conversions import integer
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import Array, Items, Scalar, Symbolic, python_int

_NAMES = """
all amax amin any argmax argmin argsort average concatenate count_nonzero cumprod cumsum expand_dims flip max mean
median min nanmax nanmean nanmedian nanmin nanstd nansum nanvar prod ptp sort stack std sum var
"""
_AXIS_IS_SECOND = frozenset(_NAMES.split())
_ADD_AN_AXIS = ("expand_dims", "stack")


def for_each_axis(
    b: Emitter,
    name: str,
    arguments: Sequence[Symbolic],
    keywords: dict[str, Symbolic],
    call: Callable[[list[Symbolic], dict[str, Symbolic]], Symbolic],
) -> Symbolic | None:
    """None unless there is such an axis."""
    is_second = name in _AXIS_IS_SECOND and len(arguments) > 1
    axis, first = arguments[1] if is_second else keywords.get("axis"), next(iter(arguments), None)
    first = first.items[0] if isinstance(first, Items) and first.items and name in ("concatenate", "stack") else first
    if not (isinstance(axis, Scalar) and axis.kind.is_integer and axis.known is None and isinstance(first, Array)):
        return None
    rank, given = first.ndim + (name in _ADD_AN_AXIS), integer(b, axis, "an axis")
    if not rank:
        return None
    error = np.exceptions.AxisError
    b.outside.exceptions[error.__name__] = error
    is_valid = b.all(b.test("sge", given, -rank), b.test("slt", given, rank))
    given = b.checked(is_valid, given, error, f"axis {{0}} is out of bounds for array of dimension {rank}", [given])

    def along(n: int) -> Symbolic:
        if is_second:
            return call([arguments[0], python_int(b, n), *arguments[2:]], keywords)
        return call([*arguments], keywords | {"axis": python_int(b, n)})

    return merging.among(b, b.pick(b.test("slt", given, 0), b.plus(given, rank), given), rank, along)
