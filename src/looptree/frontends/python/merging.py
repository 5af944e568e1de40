"""Gives a value one representation where paths meet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from looptree.dialects import arith, memref, scf
from looptree.frontends.python import arrays, descriptors, lists
from looptree.frontends.python.arrays import View
from looptree.frontends.python.conversions import convert, is_huge, number
from looptree.frontends.python.either import Case, Either, cases_of, in_each_case
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.lists import List
from looptree.frontends.python.values import (
    DEAD,
    INT,
    NONE,
    Array,
    DType,
    Items,
    Iteration,
    Kind,
    Known,
    Maybe,
    Range,
    Scalar,
    Slice,
    Symbolic,
    literal,
    promote,
    sequence_of,
)
from looptree.ir import Block, MemRefType, Region, Type, Value, i1
from looptree.ir.records import record, replace


@record
class _ArrayForm:
    type: MemRefType
    dtype: DType
    transposed: bool
    is_dense: bool
    writeable: bool | str  # Or _VARIES, and then a flag travels with the array.


@record
class _ItemsForm:
    items: tuple[Form, ...]
    type: Any


@record
class _MaybeForm:
    present: Form
    or_none: bool


@record
class _EitherForm:
    """Travels as a flag and a number for each type."""

    kinds: tuple[Kind, ...]


@record
class _ListForm:
    item: lists.Item | None
    is_shared: bool

    @property
    def columns(self) -> list[_ArrayForm]:
        dtypes = (kind.dtype for kind in lists.kinds_in(self.item))
        return [_ArrayForm(arrays.buffer_type(dtype, 1), dtype, False, True, True) for dtype in dtypes]


_VARIES = "varies"
Form = Kind | _EitherForm | _ArrayForm | _ItemsForm | _ListForm | _MaybeForm | Symbolic | None
"""What is known of a variable at compile time. None is unbound, and a `Symbolic` is the value itself."""


def form_of(value: Symbolic | None) -> Form:
    match value:
        case Either():
            return _EitherForm(tuple(case.number.kind for case in value.cases))
        case Scalar():
            return value.kind
        case Array():
            view = arrays.in_memory(value)
            transposed = view.ndim > 1 and not view.is_whole and (view.T.is_whole or view.is_fortran)
            view = view.T if transposed else view
            writeable = _VARIES if isinstance(view.writeable, Value) else view.writeable
            return _ArrayForm(descriptors.type_for(view), view.dtype, transposed, view.is_contiguous, writeable)
        case List():
            return _ListForm(value.item, value.is_shared)
        case Maybe():
            return _MaybeForm(form_of(value.value), value.or_none)
        case Items():
            return _ItemsForm(tuple(map(form_of, value.items)), value.type)
        case Slice():
            return _ItemsForm(tuple(map(form_of, value.bounds)), slice)
        case Range():
            return _ItemsForm((INT,) * 3, range)
    return value


def _is_same(x: Form, y: Form) -> bool:
    return type(x) is type(y) and x == y


def agree(first: dict[str, Form], second: dict[str, Form]) -> bool:
    return all(_is_same(form, second[name]) for name, form in first.items())


def join(b: Emitter, x: Form, y: Form, what: str) -> Form:
    if _is_same(x, y) or y is DEAD or x is DEAD:
        return y if x is DEAD else x
    for absent, or_none in ((None, False), (NONE, True)):
        sides = [f.present if isinstance(f, _MaybeForm) and f.or_none == or_none else f for f in (x, y)]
        sides = [DEAD if _is_same(f, absent) else f for f in sides]
        if sides[0] is not x or sides[1] is not y:
            return _MaybeForm(join(b, sides[0], sides[1], what), or_none)
    match x, y:
        case (_EitherForm(kinds), other) | (other, _EitherForm(kinds)):
            others = other.kinds if isinstance(other, _EitherForm) else ()
            usual = join(b, kinds[0], others[0] if others else other, what)
            assert isinstance(usual, Kind)
            earlier = x.kinds if isinstance(x, _EitherForm) else ()  # Their order lasts, so that loops settle.
            joined = tuple(dict.fromkeys(promote(usual, kind) for kind in (usual, *earlier, *kinds, *others)))
            return _EitherForm(joined) if len(joined) > 1 else usual
        case Kind(), Kind():
            return promote(x, y)
        case (Kind() as kind, Known() as huge) | (Known() as huge, Kind() as kind) if is_huge(huge):
            return promote(kind, INT)
        case _ItemsForm(), _ItemsForm() if (len(x.items), x.type) == (len(y.items), y.type):
            return _ItemsForm(tuple(join(b, p, q, what) for p, q in zip(x.items, y.items, strict=True)), x.type)
        case _ArrayForm(), _ArrayForm() if (x.dtype, x.type.rank) == (y.dtype, y.type.rank):
            return _joined_arrays(x, y)
        case _ListForm(), _ListForm():
            return _ListForm(lists.common(b, x.item, y.item), x.is_shared or y.is_shared)
        case (_ListForm() as built, _ItemsForm() as written) | (_ItemsForm() as written, _ListForm() as built) if (
            _is_list_of_numbers(written)
        ):
            return join(b, built, _as_list(written), what)
        case _ItemsForm(), _ItemsForm() if _is_list_of_numbers(x) and _is_list_of_numbers(y):
            return join(b, _as_list(x), _as_list(y), what)
    raise b.error(
        f"{what} is {_described(x)} on one path and {_described(y)} on another",
        "use a separate variable for each, or give both one dtype and rank",
    )


def _is_list_of_numbers(form: _ItemsForm) -> bool:
    return form.type is list and all(isinstance(item, Kind) for item in form.items)


def _as_list(form: _ItemsForm) -> _ListForm:
    kinds = [item for item in form.items if isinstance(item, Kind)]
    return _ListForm(promote(*kinds) if kinds else None, True)


def _joined_arrays(x: _ArrayForm, y: _ArrayForm) -> _ArrayForm:
    agree = x.transposed == y.transposed
    type_ = next((form.type for form in (x, y) if descriptors.counts_bytes(form.type)), None)
    if type_ is None:
        is_unit = (agree or Kind(x.dtype).is_complex) and x.type.has_unit_stride and y.type.has_unit_stride
        type_ = x.type if agree and x.type is y.type else arrays.strided(x.type, is_unit)
    writeable = x.writeable if x.writeable == y.writeable else _VARIES
    return _ArrayForm(type_, x.dtype, agree and x.transposed, agree and x.is_dense and y.is_dense, writeable)


def _described(form: Form) -> str:
    match form:
        case _ArrayForm():
            return f"a {form.type.rank - Kind(form.dtype).is_complex}-dimensional {form.dtype} array"
        case _ItemsForm():
            return f"a {form.type.__name__} of {len(form.items)}"
        case Kind():
            return f"a number ({form})"
        case _EitherForm():
            return "a number"
        case _ListForm():
            return "a list"
    return str(form)


def roomy(form: Form, values: Iterable[Symbolic | None]) -> Form:
    """A sentinel such as -1 keeps its value where it meets a narrow integer that cannot hold it."""
    if isinstance(form, Kind) and form.is_integer and form.dtype.itemsize < 8:
        constants = [x.known for x in values if isinstance(x, Scalar) and x.kind == INT and x.known is not None]
        return form if all(map(form.holds, constants)) else INT.strong
    if isinstance(form, _ItemsForm):
        rows = [x.items for x in values if isinstance(x, Items)]
        return replace(form, items=tuple(roomy(item, [row[n] for row in rows]) for n, item in enumerate(form.items)))
    return form


def types_of(form: Form) -> list[Type]:
    match form:
        case Kind():
            return form.types
        case _EitherForm(kinds):
            return [type_ for kind in kinds for type_ in (i1, *kind.types)]
        case _ArrayForm():
            return [form.type, i1] if form.writeable == _VARIES else [form.type]
        case _ItemsForm(items):
            return [type_ for item in items for type_ in types_of(item)]
        case _ListForm():
            return [INT.type, *(column.type for column in form.columns)]
        case _MaybeForm(present):
            return [i1, *types_of(present)]
    return []


def flatten(b: Emitter, value: Symbolic | None, form: Form) -> list[Value]:
    """The SSA values that carry `value` in the given form."""
    if value is DEAD:
        return [_placeholder(b, type_) for type_ in types_of(form)]
    match form, value:
        case _MaybeForm(present, or_none), Maybe() if value.or_none == or_none:
            return [value.is_present, *flatten(b, value.value, present)]
        case _MaybeForm(present, or_none), _:
            is_absent = value == NONE if or_none else value is None
            return [b.constant(not is_absent, i1), *flatten(b, DEAD if is_absent else value, present)]
        case _EitherForm(kinds), Symbolic():
            return _flatten_cases(b, number(b, value, kinds[0]), kinds)
        case Kind(), Symbolic():
            return list(convert(b, number(b, value, form), form).parts)
        case _ArrayForm(), Array():
            view = arrays.in_memory(value)
            buffer = descriptors.as_memref(b, view.T if form.transposed else view, form.type)
            flag = view.writeable if isinstance(view.writeable, Value) else b.constant(bool(view.writeable), i1)
            return [buffer, flag] if form.writeable == _VARIES else [buffer]
        case _ItemsForm(items), Items():
            return [part for item, inner in zip(value.items, items, strict=True) for part in flatten(b, item, inner)]
        case _ListForm(item), List() | Items():
            built = lists.converted(b, value if isinstance(value, List) else lists.of(b, value.items), item)
            return [b.integer(built.length), *(column.memref for column in built.columns)]
        case _ItemsForm(), Slice():
            return flatten(b, Items(value.bounds), form)
        case _, Range():
            return [b.integer(x) for x in (value.start, value.stop, value.step)]
        case _, Iteration():
            raise b.error("an iterator cannot leave the branch or the loop that made it", "make it in the `for`")
    return []


def _flatten_cases(b: Emitter, x: Scalar, kinds: Sequence[Kind]) -> list[Value]:
    def promoted(case: Scalar) -> Scalar:
        kind = case.kind if case.kind in kinds else promote(case.kind, kinds[0])
        return convert(b, case, kind if kind in kinds else kinds[-1])

    given = {case.number.kind: case for case in cases_of(b, in_each_case(b, promoted, x))}
    cases = (given.get(kind) or Case(b.any(), literal(b, 0, kind)) for kind in kinds)
    return [part for case in cases for part in (case.holds, *case.number.parts)]


def _placeholder(b: Emitter, type_: Type) -> Value:
    if not isinstance(type_, MemRefType):
        return b.constant(0, type_)
    dense = MemRefType(type_.shape, type_.element)
    empty = memref.allocate(b, dense, [b.index(0)] * type_.shape.count(None))
    return empty if dense is type_ else b.value(memref.Cast, (empty,), type_)


def rebuild(b: Emitter, form: Form, values: Iterator[Value]) -> Symbolic:
    """The inverse of `flatten`."""
    match form:
        case Kind():
            return Scalar.take(values, form)
        case _EitherForm(kinds):
            return Either(b, [Case(next(values), Scalar.take(values, kind)) for kind in kinds])
        case _ArrayForm():
            view = View.of(b, next(values), form.dtype, None, form.is_dense)
            view = replace(view, writeable=next(values) if isinstance(form.writeable, str) else form.writeable)
            return view.T if form.transposed else view
        case _ItemsForm(_, type_) if type_ is range:
            return Range(*islice(values, 3))
        case _ItemsForm(items, type_) if type_ is slice:
            return Slice(*(rebuild(b, item, values) for item in items))
        case _ItemsForm(items, type_):
            return Items([rebuild(b, item, values) for item in items], type_)
        case _ListForm(item, is_shared):
            length, columns = next(values), [View.of(b, next(values), c.dtype, None, True) for c in form.columns]
            return List(item, tuple(columns), length if item else 0, is_shared)
        case _MaybeForm(present, or_none):
            is_present = next(values)
            return Maybe(rebuild(b, present, values), is_present, or_none)
    assert form is not None
    return form


def merge(
    b: Emitter, condition: Value, blocks: Sequence[Block], pairs: Sequence[tuple[str, Symbolic | None, Symbolic | None]]
) -> list[Symbolic | None]:
    """Finish two blocks as the sides of a branch. Each named pair of values becomes one."""
    forms = [roomy(join(b, form_of(x), form_of(y), what), (x, y)) for what, x, y in pairs]
    for side, block in enumerate(blocks):
        with b.at(block):
            sides = zip([pair[1:] for pair in pairs], forms, strict=True)
            b.create(scf.Yield, [part for pair, form in sides for part in flatten(b, pair[side], form)])
    types = [type_ for form in forms for type_ in types_of(form)]
    results = iter(b.create(scf.If, (condition,), types, regions=[Region([block]) for block in blocks]).results)
    return [None if form is None else rebuild(b, form, results) for form in forms]


def choose(b: Emitter, condition: Value, then: Callable[[], Symbolic], otherwise: Callable[[], Symbolic]) -> Symbolic:
    """The value of whichever function `condition` picks."""
    known = arith.constant_of(condition)
    if known is not None:
        return then() if known else otherwise()
    blocks, values = (Block(), Block()), []
    for block, build in zip(blocks, (then, otherwise), strict=True):
        with b.at(block):
            values.append(build())
    (merged,) = merge(b, condition, blocks, [("this expression", values[0], values[1])])
    assert merged is not None
    return merged


def item_at(b: Emitter, sequence: Items, position: Int) -> Symbolic:
    """For a position that is in range."""

    def among(low: int, high: int) -> Symbolic:
        if high - low <= 1:
            return sequence.items[low] if high > low else Scalar(b.constant(0), INT)
        middle = (low + high) // 2
        return choose(b, b.test("slt", position, middle), partial(among, low, middle), partial(among, middle, high))

    return among(0, len(sequence.items))


def to_python(form: Form, results: Iterator[Any], arguments: Sequence[Any]) -> Any:
    """The object that a call returns, from the compiled function's flat results."""
    match form:
        case Kind():
            raw = next(results)
            if form.is_complex:
                raw = complex(raw, next(results))
            elif not form.is_float and not form.is_signed:
                raw &= form.limits[1]
            made = form.dtype.type(raw)
            return made.item() if form.weak else made
        case _EitherForm(kinds):
            return {next(results) & 1: to_python(kind, results, arguments) for kind in kinds}[1]
        case _ArrayForm():
            return _to_array(form, results, arguments)
        case _ItemsForm(items, type_):
            return sequence_of(type_, [to_python(item, results, arguments) for item in items])
        case _ListForm(item):
            length, columns = next(results), [_to_array(column, results, ()) for column in form.columns]
            rows = zip(*(column[:length] for column in columns), strict=True)
            return [lists.to_python(item, iter(row)) for row in rows] if item else []
        case _MaybeForm(present):
            is_present = next(results) & 1
            if is_present:
                return to_python(present, results, arguments)
            for _ in types_of(present):
                next(results)
    return form.object if isinstance(form, Known) else None


def _to_array(form: _ArrayForm, results: Iterator[Any], arguments: Sequence[Any]) -> Any:
    raw = array = next(results)
    if array.dtype != form.dtype:
        array = array.view(form.dtype)[..., 0] if form.dtype.kind == "c" else array.view(form.dtype)
    if form.transposed:
        array = array.T
    if array is not raw:
        for given in arguments:
            if isinstance(given, np.ndarray) and given.__array_interface__ == array.__array_interface__:
                array = given
    is_writeable = next(results) & 1 if form.writeable == _VARIES else form.writeable is not False
    if not is_writeable and array.flags.writeable:
        array = array.view()
        array.flags.writeable = False
    return array


def is_returnable(form: Form) -> bool:
    if isinstance(form, _ItemsForm) and form.type in (range, slice):
        return False
    if isinstance(form, _ItemsForm | _MaybeForm):
        return all(map(is_returnable, form.items if isinstance(form, _ItemsForm) else [form.present]))
    return not isinstance(form, Symbolic) or isinstance(form, Known) or form is DEAD
