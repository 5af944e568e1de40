"""Copies of a call's arguments, on which the function can be timed without any effect."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from looptree.backend.entry import address_of
from looptree.frontends.python import Translation
from looptree.ir.records import replace


def copied_parameters(translation: Translation, arguments: Sequence[Any]) -> list[Any]:
    """The IR's parameters. They include any global arrays and objects that the function uses."""
    if not translation.passed:
        return copies(translation.arguments(arguments))
    outside, parameters = [value for value, _ in translation.outside_arrays], [x for _, x in translation.outside_arrays]
    arguments, outside = deepcopy((arguments, outside))
    return replace(translation, outside_arrays=[*zip(outside, parameters, strict=True)]).arguments(arguments)


def copies(arguments: Sequence[Any]) -> list[Any]:
    """Copies that keep the layouts and the overlaps of the arrays."""
    arrays = {id(value): value for value in arguments if isinstance(value, np.ndarray) and value.size}
    regions: list[tuple[int, int, list[Any]]] = []
    for array in sorted(arrays.values(), key=byte_bounds):
        start, stop = byte_bounds(array)
        if regions and start < regions[-1][1]:
            regions[-1] = regions[-1][0], max(stop, regions[-1][1]), [*regions[-1][2], array]
        else:
            regions.append((start, stop, [array]))
    made = {}
    for start, stop, members in regions:
        memory = np.empty(stop - start + 64, np.uint8)
        shift = (start - address_of(memory)) % 64 - start
        for array in members:
            made[id(array)] = copy = np.ndarray(
                array.shape, array.dtype, memory, address_of(array) + shift, array.strides
            )
            copy[...] = array
            copy.flags.writeable = array.flags.writeable
    return [made.get(id(value), value) for value in arguments]
