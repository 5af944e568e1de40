"""The loops around the kernel of `vectorize` or `stencil`. The kernel is inlined, and is optimized with them."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from looptree import types
from looptree.frontends.python import arrays, ufuncs
from looptree.frontends.python.arrays import Delayed, View
from looptree.frontends.python.broadcasting import assign, elementwise, operands_of, same_shape
from looptree.frontends.python.context import Context
from looptree.frontends.python.conversions import cast, integer, number
from looptree.frontends.python.declared import DeclaredFrame, NoSignatureFits, widened
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.functions import Frame
from looptree.frontends.python.source import Source
from looptree.frontends.python.values import NONE, Array, Items, Kind, Scalar, Slice, Symbolic, python_int
from looptree.ir import Block, i64

_CATEGORIES = "biufc"


class Vectorized(NamedTuple):
    function: Any
    signatures: tuple[types.Signature, ...]

    def call(self, frame: Frame, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        b, count = frame.b, self.function.__code__.co_argcount
        outputs = [*arguments[count:], *keywords.values()]
        if len(arguments) < count or len(outputs) > 1 or set(keywords) - {"out"}:
            raise b.error(f"`{self.function.__name__}` takes {count} operands and `out`", "check the arguments")
        operands = operands_of(b, [frame.present(x) for x in arguments[:count]])
        signature = self._loop(b, [x.kind for x in operands])
        make_frame = partial(DeclaredFrame, types.Declarations((signature,), error_model="numpy"))

        def element(*numbers: Scalar) -> Scalar:
            given: list[Symbolic] = [cast(b, x, x.kind.strong) for x in numbers]
            value = number(b, frame.present(frame.inline(self.function, given, {}, make_frame)))
            return cast(b, value, Kind(getattr(signature.return_type, "dtype", value.kind.dtype)))

        result: Scalar | Array = elementwise(b, element, operands)
        if isinstance(result, Delayed):  # The kernel can be translated only while its caller is.
            result = result.in_memory()
        return ufuncs.into(b, None if outputs in ([], [NONE]) else outputs[0], result)

    def _loop(self, b: Emitter, kinds: Sequence[Kind]) -> types.Signature:
        """As NumPy picks it: the exact one, or else the first that loses nothing. Python's numbers adapt."""
        exact = tuple(types.Number(kind.dtype.name) for kind in kinds)
        highest = max((_category(kind.dtype) for kind in kinds if not kind.weak), default=-1)

        def takes(type_: Any, kind: Kind) -> bool:
            adapts = kind.weak and _category(kind.dtype) <= min(highest, _category(type_.dtype))
            return adapts or np.can_cast(kind.dtype, type_.dtype)

        loops = self.signatures or [types.Signature(None, exact)]
        fitting = [loop for loop in loops if all(map(takes, loop.args, kinds))]
        if not fitting:
            problem = f"`{self.function.__name__}` has no signature for {', '.join(map(str, kinds))}"
            raise NoSignatureFits(b.error(problem, "convert the operands with `.astype`, or add one").diagnostic)
        is_all_typed = not any(kind.weak for kind in kinds)
        return next((loop for loop in fitting if is_all_typed and loop.args == exact), fitting[0])


def _category(dtype: np.dtype[Any]) -> int:
    return _CATEGORIES.index("i" if dtype.kind == "u" else dtype.kind)


class Generalized(NamedTuple):
    """The kernel of `guvectorize`, for operands that have only their core axes."""

    function: Any
    ranks: tuple[int, ...]  # Those that the kernel sees.

    def call(self, frame: Frame, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        if keywords or tuple(x.ndim if isinstance(x, Array) else 0 for x in arguments) != self.ranks:
            problem = f"compiled code must give `{self.function.__name__}` its outputs, and no axes to loop over"
            raise frame.b.error(problem, "loop over the other axes here, or call it from Python")
        frame.inline(self.function, arguments, {}, partial(DeclaredFrame, types.Declarations(error_model="numpy")))
        return NONE


class _Relative(Symbolic):
    """An array whose subscripts count from the element that is being computed."""

    def __init__(self, view: View, centre: Sequence[Int], offsets: list[list[Int]]) -> None:
        self.view, self.centre, self.offsets = view, centre, offsets

    def __str__(self) -> str:
        return "an array of a stencil, which can only be subscripted"


class _StencilFrame(DeclaredFrame):
    def __init__(
        self, context: Context, source: Source, definition: ast.FunctionDef | ast.Lambda, outer: Frame | None = None
    ) -> None:
        super().__init__(types.Declarations(), context, source, definition, outer)

    def inner_frame(self, definition: ast.FunctionDef | ast.Lambda) -> Frame:
        return _StencilFrame(self.context, self.source, definition, self)

    def item(self, owner: Symbolic, key: Symbolic) -> Symbolic:
        if not isinstance(owner, _Relative):
            return super().item(owner, key)
        b, parts = self.b, key.items if isinstance(key, Items) else [key]
        if len(parts) != owner.view.ndim:
            raise b.error(f"{owner.view} needs one relative subscript for each axis", "add or remove subscripts")

        def moved(part: Symbolic, axis: int, beyond: int = 0) -> Symbolic:
            if isinstance(part, Slice):
                return Slice(moved(part.bounds[0], axis), moved(part.bounds[1], axis, 1), part.bounds[2])
            offset = integer(b, part, "a relative subscript")
            owner.offsets[axis].append(b.minus(offset, beyond))
            return python_int(b, b.plus(owner.centre[axis], offset))

        value = super().item(owner.view, Items(moved(part, axis) for axis, part in enumerate(parts)))
        return widened(b, value) if isinstance(value, Scalar) else value


class Stencil(NamedTuple):
    function: Any
    neighborhood: Sequence[Sequence[int]] | None
    cval: Any
    standard_indexing: Sequence[str]

    def call(self, frame: Frame, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        b, named = frame.b, dict(keywords)
        out = named.pop("out", NONE)
        given = dict(zip(inspect.signature(self.function).parameters, arguments, strict=False)) | named
        views = {
            name: arrays.in_memory(x)
            for name, x in given.items()
            if isinstance(x, Array) and name not in self.standard_indexing
        }
        first = next(iter(views.values()), None)
        if first is None or any(view.ndim != first.ndim for view in views.values()) or len(arguments) > len(given):
            raise b.error("a stencil takes arrays of one rank", "name any other array in `standard_indexing`")
        offsets: list[list[Int]] = [[0] for _ in first.shape]

        def element(at: Sequence[Int]) -> Scalar:
            relative = {name: _Relative(view, at, offsets) for name, view in views.items()}
            return number(b, frame.present(frame.inline(self.function, [], given | relative, _StencilFrame)))

        with b.on_trial():
            kind = element(Block([i64] * first.ndim).arguments).kind.strong
        reach = self._reach(b, offsets)
        result = self._output(frame, out, first, kind)
        sizes = [
            b.at_least_zero(b.minus(size, before + after))
            for size, (before, after) in zip(first.shape, reach, strict=True)
        ]

        def fill(indices: Sequence[Int]) -> None:
            at = [b.plus(index, before) for index, (before, _) in zip(indices, reach, strict=True)]
            result.store(b, at, element(at))

        result.prepare_to_write(b)
        arrays.for_each(b, sizes, fill)
        return result

    def _reach(self, b: Emitter, offsets: Sequence[Sequence[Int]]) -> list[tuple[int, int]]:
        """How wide the border is before and after each axis."""
        known = [[x for x in axis if isinstance(x, int)] for axis in offsets]
        if self.neighborhood is None and known != offsets:
            remedy = "give the least and the greatest offset for each axis, as in `neighborhood=((-2, 2),)`"
            raise b.error("the subscripts of this stencil are not constants", remedy)
        spans = self.neighborhood or known
        if len(spans) != len(offsets):
            raise b.error(f"`neighborhood` has {len(spans)} axes, and the array {len(offsets)}", "give a pair for each")
        return [(-min(0, *span), max(0, *span)) for span in spans]

    def _output(self, frame: Frame, out: Symbolic, like: View, kind: Kind) -> View:
        b = frame.b
        if isinstance(out, Array) and out.ndim == like.ndim:
            view = arrays.in_memory(out)
            same_shape(b, view.shape, like.shape)
        elif out == NONE:
            view = arrays.allocate(b, like.shape, kind.dtype)
        else:
            raise b.error(f"`out` must be an array like the first argument, not {out}", "leave it out")
        if out == NONE or self.cval is not None:
            assign(
                b,
                view,
                cast(b, number(b, frame.context.adopt(0 if self.cval is None else self.cval, "cval")), view.kind),
            )
        return view
