"""Describes a call's result to backend/runtime/results.c, which then builds it without running any Python."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from typing import Any

import numpy as np

from looptree.backend.entry import slot_count, stride_unit
from looptree.frontends.python.array_form import ArrayForm
from looptree.frontends.python.emptiness import OrEmptyForm
from looptree.frontends.python.forms import Fixed, Form, ItemsForm, MaybeForm
from looptree.frontends.python.heap.graphs import ITEM
from looptree.frontends.python.heap.rows import Row
from looptree.frontends.python.heap.schemas import ReferenceForm
from looptree.frontends.python.number_form import NumberForm
from looptree.frontends.python.values import NONE, Kind, Known
from looptree.ir import Type

MOST_AXES = 30
_VARIES = 2


class _Give(IntEnum):
    CONSTANT = 0
    INTEGER = 1
    REAL = 2
    COMPLEX = 3
    TRUTH = 4
    BITS = 5
    ARRAY = 6
    TUPLE = 7
    LIST = 8
    OPTIONAL = 9
    NATURAL = 10
    TAGGED = 11
    MADE = 12


_PYTHON_NUMBERS = {"i": _Give.INTEGER, "u": _Give.NATURAL, "f": _Give.REAL, "c": _Give.COMPLEX}


class _NeedsPython(Exception):
    pass


class Gives:
    """`table` holds the steps, and is empty if Python has to build the result."""

    def __init__(self, form: Form, results: Sequence[Type]) -> None:
        self.table: list[bytes] = []
        self.named: list[object] = []  # The table holds their addresses.
        self._lists: set[Form] = set()
        try:
            if self._describe(form) != slot_count(results):
                raise _NeedsPython
        except _NeedsPython:
            self.table.clear()

    def _step(self, kind: _Give, slots: int, subject: object = None, *details: int, at: int | None = None) -> int:
        """A step that holds others goes `at` the place where they start."""
        at = len(self.table) if at is None else at
        self.named.append(subject)
        address = id(subject) if subject is not None or kind == _Give.CONSTANT else 0
        words = (kind, len(self.table) - at + 1, slots, address, *details)
        self.table.insert(at, struct.pack(f"{len(words)}Q", *words).ljust(72, b"\0"))
        return slots

    def _describe(self, form: Form) -> int:
        """Gives the number of slots that the value takes."""
        start = len(self.table)
        match form:
            case Kind():
                return self._number(form)
            case NumberForm(kinds, kept):
                slots = sum(map(self._number, kinds + kept))
                return slots if form.plain else self._step(_Give.TAGGED, 1 + slots, at=start)
            case Fixed(Known(constant)):
                return self._step(_Give.CONSTANT, 0, constant)
            case ArrayForm() if form.type.rank <= MOST_AXES:
                is_complex, varies = form.dtype.kind == "c", not isinstance(form.writeable, bool)
                layout = (form.type.rank - is_complex, stride_unit(form.type), form.transposed, is_complex)
                writeable = _VARIES if form.writeable is None else int(form.writeable)
                return self._step(_Give.ARRAY, slot_count([form.type]) + varies, form.dtype, *layout, writeable)
            case ItemsForm(items, type_):
                slots = sum(map(self._describe, items))
                return self._step(_Give.TUPLE, slots, _converter(type_), len(items), at=start)
            case OrEmptyForm(array, dtype):
                slots = 1 + self._describe(array) + self._step(_Give.MADE, 0, partial(np.empty, 0, dtype))
                return self._step(_Give.TAGGED, slots, at=start)
            case MaybeForm():
                return self._step(_Give.OPTIONAL, 1 + self._describe(form.present), None, id(None), at=start)
            case ReferenceForm(schema) if schema.type is list and form not in self._lists:  # Two may be one list.
                self._lists.add(form)
                row = Row({ITEM: schema.fields.get(ITEM, Fixed(NONE))})
                if not row.references:
                    self._describe(row.fields[ITEM])
                    return self._step(_Give.LIST, 1, None, at=start)
        raise _NeedsPython

    def _number(self, kind: Kind) -> int:
        parts = len(kind.types)
        if kind.is_bool:
            true, false = (True, False) if kind.weak else (np.True_, np.False_)
            return self._step(_Give.TRUTH, 1, true, id(false))
        if kind.weak:
            return self._step(_PYTHON_NUMBERS[kind.dtype.kind], parts)
        if kind.dtype.kind not in "iufc" or kind.dtype == np.float16:
            raise _NeedsPython
        return self._step(_Give.BITS, parts, kind.dtype.type, parts, kind.dtype.itemsize // parts)


def _converter(type_: Any) -> object:
    """What makes a sequence of that type from a plain tuple."""
    if type_ in (tuple, list):
        return None if type_ is tuple else list
    if not issubclass(type_, tuple):
        raise _NeedsPython
    return partial(tuple.__new__, type_)
