"""Calls of a function that has a `device`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from looptree._jit import typed_arguments
from looptree._jit.compilation import Specialization
from looptree.backend.cuda.arrays import layout_of
from looptree.backend.cuda.calls import Repeat, driver_of
from looptree.backend.cuda.stand_ins import StandIns
from looptree.backend.entry import slot_count
from looptree.frontends.python.array_form import ArrayForm
from looptree.frontends.python.forms import Form, ItemsForm, MaybeForm
from looptree.frontends.python.speculation import Unusual
from looptree.ir import MemRefType
from looptree.target import named

_MOST_REPEATS = 16


def _array_slots(form: Form, first: int = 0) -> Iterator[int]:
    """Where, among a result's slots, the arrays start that Python will not read."""
    if isinstance(form, ArrayForm):
        yield first
    elif isinstance(form, MaybeForm):
        yield from _array_slots(form.present, first + 1)
    for item in form.items if isinstance(form, ItemsForm) else ():
        yield from _array_slots(item, first)
        first += slot_count(item.types)


def stand_ins_for(arguments: Sequence[Any], device: str, with_data: bool) -> tuple[Any, ...]:
    stand_ins = StandIns(arguments)
    return stand_ins.on_host(driver_of(named(device))) if with_data and stand_ins.is_for_device else stand_ins.arguments


def _key(arguments: Sequence[Any]) -> tuple[object, ...] | None:
    """Equal for calls that are laid out alike. None unless all arguments are plain numbers, or arrays on a GPU."""
    key: list[object] = []
    for value in arguments:
        kind = type(value)
        if kind is int or kind is bool or value is None:
            key += kind, value
        elif kind is float:
            key.append(value.hex())
        elif (layout := layout_of(value, key)) and layout.stream:
            key.append(layout)
        elif isinstance(value, np.number):
            key += kind, value.tobytes()
        else:
            return None
    return tuple(key)


class _Known(NamedTuple):
    version: Specialization
    repeat: Repeat
    stand_ins: tuple[Any, ...] | None  # None if it always gives None.


class DeviceCalls:
    """A call that is laid out just as a recent one was, as in a time loop in Python, skips all but the launches."""

    def __init__(self, device: str, choose: Callable[[tuple[Any, ...], int], Specialization]) -> None:
        self._driver, self._choose = driver_of(named(device)), choose
        self._known: dict[tuple[object, ...] | None, _Known] = {}

    def __call__(self, *arguments: Any) -> Any:
        key = _key(arguments)
        known = self._known.pop(key, None)  # No other thread can take it meanwhile.
        if key is not None and known is not None and known.version.is_current():
            version, repeat, given = known
            try:
                frame, has_fetched = repeat.run()
            except Unusual:
                return self._in_full(arguments, None)
            if not has_fetched:
                self._known[key] = known
            outputs = repeat.function.results(frame, list)
            return None if given is None else version.translation.result(outputs, given)
        return self._in_full(arguments, key)

    def _in_full(self, arguments: tuple[Any, ...], key: tuple[object, ...] | None) -> Any:
        if typed_arguments.are_possible() and typed_arguments.is_typed(arguments):
            return typed_arguments.call(self, arguments)
        stand_ins = StandIns(arguments)
        version = self._choose(stand_ins.arguments, 1)
        translation = version.translation
        with stand_ins.calling(self._driver) as setting:
            setting.wanted = (
                {version.compiled: list(_array_slots(translation.returned))} if stand_ins.is_for_device else {}
            )
            result = version.call(stand_ins.arguments)
        repeat, gives_arrays = (
            setting.repeat,
            any(isinstance(x, MemRefType) for x in version.compiled.signature.results),
        )
        is_simple = not (
            gives_arrays or translation.draws or translation.passed or translation.outside_arrays or setting.must_wait
        )
        if key is not None and is_simple and stand_ins.is_for_device and repeat and repeat.function is version.compiled:
            gives_nothing = result is None and not version.compiled.signature.results
            self._known[key] = _Known(version, repeat, None if gives_nothing else stand_ins.arguments)
            for oldest in list(self._known)[:-_MOST_REPEATS]:
                self._known.pop(oldest, None)
        return stand_ins.result(result, setting)
