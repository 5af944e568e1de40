"""What a boolean mask picks from an array. It stays spread out over the mask's shape for as long as that will do."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

from looptree.dialects import arith, memref
from looptree.frontends.python import arrays
from looptree.frontends.python.arrays import Delayed, Indices, View
from looptree.frontends.python.conversions import truth
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.values import INT, Array, DType, Scalar, choice, literal, python_int
from looptree.ir import Value, i64


class Masked(Delayed):
    """`spread[mask]`, where `spread` has the mask's shape and never raises. Assignments and sums make no copy."""

    def __init__(self, b: Emitter, mask: Array, spread: Array, count: Int) -> None:
        self.mask, self.spread = mask, spread
        super().__init__(b, spread.dtype, [count], lambda at, extents: self.in_memory().at(b, at, extents))

    def _computed(self, b: Emitter) -> View:
        return _compressed(
            b, self.mask, self.spread.shape, self.shape[0], self.dtype, (), lambda at: [self.spread.at(b, at)]
        )

    def padded(self, b: Emitter, neutral: Scalar) -> Delayed:
        """In the mask's shape, with a number that changes no result in the other places."""

        def element(at: Indices) -> Scalar:
            return choice(b, self.mask.at(b, at).value, self.spread.at(b, at), neutral)

        layout = arrays.elementwise_layout(b, self.spread.shape, [self.spread])
        return Delayed.of(b, self.dtype, self.spread.shape, element, [self.mask, self.spread], layout)


def key_of(array: Array) -> Hashable:
    """Equal for arrays that have equal elements, if no store comes between them."""
    if isinstance(array, View):
        return array.memref, array.dtype, array.shape, array.origin, array.steps
    return array.key if isinstance(array, Delayed) else array


def count(b: Emitter, mask: Array, shape: Indices) -> Int:
    def step(at: Indices, state: Sequence[Scalar]) -> list[Scalar]:
        return [_advanced(b, state[0], truth(b, mask.at(b, at)))]

    found = arrays.fold(b, shape, [literal(b, 0, INT)], step)[0].value
    b.sizes.add(found)
    return found


def _advanced(b: Emitter, position: Scalar, is_chosen: Value) -> Scalar:
    return Scalar(b.op(arith.AddI, position.value, arith.resize(b, is_chosen, i64, signed=False)), INT)


def _compressed(
    b: Emitter,
    mask: Array,
    shape: Indices,
    length: Int,
    dtype: DType,
    row: Sequence[int],
    elements: Callable[[Indices], Sequence[Scalar]],
) -> View:
    """Without a branch: every element is stored, and the position moves on past the chosen ones."""
    roomy = arrays.allocate(b, [b.plus(length, 1), *row], dtype)

    def step(at: Indices, state: Sequence[Scalar]) -> list[Scalar]:
        is_chosen = truth(b, mask.at(b, at))
        place = b.op(arith.MinSI, state[0].value, length)  # Another thread may have changed the mask.
        for column, element in enumerate(elements(at)):
            roomy.store(b, [place, column] if row else [place], element)
        return [_advanced(b, state[0], is_chosen)]

    arrays.fold(b, shape, [literal(b, 0, INT)], step)
    sizes = [length, *row]
    strides = [b.index(b.times(b.product(row), 1 + roomy.kind.is_complex)), *[b.index(1)] * len(row)]
    type_ = memref.type_of(roomy.memref)
    exact = memref.reinterpret(b, roomy.memref, type_, b.index(0), [*map(b.index, sizes)], strides)
    return View.whole(exact, dtype, sizes, roomy.storage)


def nonzero(b: Emitter, array: Array, shape: Indices) -> list[View]:
    """For each axis, the indices of the true elements. As in NumPy, they are the columns of one array."""
    view, row = arrays.in_memory(array), [len(shape)] if len(shape) > 1 else []
    length = count(b, view, shape)
    table = _compressed(b, view, shape, length, INT.dtype, row, lambda at: [python_int(b, n) for n in at])
    return [table.T.block(b, [axis]) for axis in range(len(shape))] if row else [table]
