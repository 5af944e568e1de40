"""What the recipes of Numba's typed containers cannot say in Python. Each function here is a name for a step."""

from __future__ import annotations

from functools import partial
from typing import Any

from looptree import types
from looptree.frontends.python import lists
from looptree.frontends.python.container_steps import STEPS
from looptree.frontends.python.conversions import cast, constant
from looptree.frontends.python.either import Either, in_each_case
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import Form, ItemsForm
from looptree.frontends.python.heap.schemas import Instance, List
from looptree.frontends.python.number_form import NumberForm
from looptree.frontends.python.objects import Objects
from looptree.frontends.python.texts import is_text
from looptree.frontends.python.values import (
    BOOL,
    COMPLEX,
    FLOAT,
    INT,
    NATURAL,
    NONE,
    Array,
    Items,
    Kind,
    Scalar,
    Symbolic,
)

_REMEDY = "write `[]` or `{}`, or import `List` and `Dict` from `looptree.typed`"
_PYTHONS = {"b": BOOL, "i": INT, "u": INT, "f": FLOAT, "c": COMPLEX}


def stored(type_: Any, value: Any) -> Any:
    """As a container holds it whose items have that type of Numba's. With None it keeps its own."""


def fetched(value: Any) -> Any:
    """With Python's numbers in place of NumPy's."""


def demand_one_type(items: Any, one: Any) -> None:
    """Numba would convert the items of this list to the type of the first."""


def _converted(b: Emitter, type_: types.Type | None, value: Symbolic) -> Symbolic:
    match value, type_:
        case Either(), types.Number():
            return in_each_case(b, partial(_converted, b, type_), value)
        case Scalar(), types.Number() | None if not value.kind.is_packed and not isinstance(value, Either):
            return cast(b, value, Kind(value.kind.dtype if type_ is None else type_.dtype))
        case Items(items), None if value.type is tuple:
            return Items(_converted(b, None, item) for item in items)
        case Items(items), types.Tuple() if value.type is tuple and len(items) == len(type_.items):
            return Items(map(partial(_converted, b), type_.items, items))
        case Array(), None:
            return value
        case Array(), types.Array(item=types.Number() as item) if (value.dtype, value.ndim) == (item.dtype, type_.ndim):
            return value
    is_container = isinstance(value, Instance) and hasattr(value.schema.type, "_for_numba_")
    if (is_container or is_text(value)) and type(type_) in (type(None), types.Type):
        return value
    raise b.error(f"Numba's container cannot hold {value} here", _REMEDY)


def _stored(frame: Objects, type_: Symbolic, value: Symbolic) -> Symbolic:
    declared = constant(frame.b, type_, "the type of the items")
    return _converted(frame.b, None if declared is None else types.as_type(declared), frame.present(value))


def _fetched(frame: Objects, value: Symbolic) -> Symbolic:
    if isinstance(value, Items):
        return Items(_fetched(frame, item) for item in value.items)
    if not isinstance(value, Scalar):
        return value
    return cast(frame.b, value, NATURAL if value.kind.dtype == NATURAL.dtype else _PYTHONS[value.kind.dtype.kind])


def _is_of_one_type(form: Form, value: Symbolic) -> bool:
    if isinstance(form, ItemsForm) and isinstance(value, Items):
        return all(map(_is_of_one_type, form.items, value.items))
    return not isinstance(value, Scalar) or not isinstance(form, NumberForm) or form.kinds + form.kept == (value.kind,)


def _demand_one_type(frame: Objects, items: List, value: Symbolic) -> Symbolic:
    if not _is_of_one_type(lists.item_form(frame.b, items), value):
        raise frame.b.error("the items of this container of Numba's differ in type", "convert them, or give their type")
    return NONE


STEPS.update({stored: _stored, fetched: _fetched, demand_one_type: _demand_one_type})
