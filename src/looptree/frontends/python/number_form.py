"""How a number travels. Where paths meet it gets the promoted type, unless that would change its value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from looptree.frontends.python.conversions import cast, convert, is_huge, number, scalar_kind
from looptree.frontends.python.either import Case, Either, Mixed, by_kind, cases_of
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.exactness import holds_every, is_exact
from looptree.frontends.python.forms import Fixed, Form, Outside, form_of, join
from looptree.frontends.python.values import (
    FLOAT,
    INT,
    NATURAL,
    Kind,
    Known,
    Member,
    Scalar,
    Symbolic,
    bits_of,
    literal,
    promote,
)
from looptree.ir import Type, Value, i64
from looptree.ir.records import record, replace


@record
class NumberForm(Form):
    """With more than one type it travels as a tag, and a number for each.

    `kinds` has the promoted type, and then any others that a power may have. `kept` has those that are not promoted.
    """

    kinds: tuple[Kind, ...]
    kept: tuple[Kind, ...] = ()

    @property
    def plain(self) -> Kind | None:
        """The type, if there is just one."""
        return self.kinds[0] if len(self._all) == 1 else None

    @property
    def _all(self) -> tuple[Kind, ...]:
        return self.kinds + self.kept

    @property
    def types(self) -> list[Type]:
        return self.plain.types if self.plain else [i64, *(type_ for kind in self._all for type_ in kind.types)]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if isinstance(other, Fixed) and isinstance(huge := other.value, Known) and is_huge(huge):
            other = NumberForm((_kind_for(huge, self.kinds[0]),))
        if not isinstance(other, NumberForm) or not _may_meet(self.kinds[0], other.kinds[0]):
            return None
        usual = promote(self.kinds[0], other.kinds[0])
        # The order of the earlier ones lasts, so that loops settle.
        kinds = tuple(dict.fromkeys(promote(usual, kind) for kind in (usual, *self.kinds, *other.kinds)))
        return NumberForm(kinds).keeping(self.kept + other.kept)

    def keeping(self, kinds: Sequence[Kind]) -> NumberForm:
        kept = {kind for kind in (*self.kept, *kinds) if not holds_every(self.kinds[0], kind)}
        return replace(self, kept=tuple(sorted(kept, key=repr))) if len(self.kinds) == 1 else self

    def admitting(self, b: Emitter, values: Sequence[Symbolic | None]) -> Form:
        if not b.keeps_types:
            return self
        given = [case.number for x in values if isinstance(x, Scalar) for case in cases_of(b, x)]
        large = [x.object for x in values if isinstance(x, Known) and is_huge(x) and NATURAL.holds(x.object)]
        lossy = [x.kind for x in given if not is_exact(b, x, self.kinds[0])]
        return self.keeping([*lossy, *(NATURAL for _ in large)])

    @property
    def promoted(self) -> Form:
        return NumberForm(self.kinds)

    def _promoted(self, b: Emitter, x: Scalar) -> Scalar:
        if x.kind in self._all:
            return x
        kind = promote(x.kind, self.kinds[0])
        fitting = [kept for kept in self.kept if kept.dtype == x.kind.dtype]
        return convert(b, x, fitting[0] if fitting else kind if kind in self.kinds else self.kinds[-1])

    def flatten(self, b: Emitter, value: Symbolic) -> list[Value]:
        x = number(b, value, NATURAL if NATURAL in self._all else self.kinds[0])
        if isinstance(x, Either) and x.parts_in and x.parts_in[0] == self:
            return x.parts_in[1]
        if kind := self.plain:
            return list((x.to(kind) if isinstance(x, Mixed) else convert(b, x, kind)).parts)
        cases = []
        for holds, own in cases_of(b, x):
            with b.checking_only_if(holds):
                cases.append(Case(holds, self._promoted(b, own)))
        given = {case.number.kind: case for case in by_kind(b, cases)}
        tag = b.constant(self._all.index(next(iter(given))))
        for kind, case in list(given.items())[1:]:
            tag = b.select(case.holds, b.constant(self._all.index(kind)), tag)

        def slot(kind: Kind) -> Scalar:
            if self.kept and kind in Mixed.always_filled(self._all):
                return x.to(kind) if isinstance(x, Mixed) else cast(b, x, kind)
            return given[kind].number if kind in given else literal(b, 0, kind)

        return [tag, *(part for kind in self._all for part in slot(kind).parts)]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Scalar:
        if kind := self.plain:
            return Scalar.take(values, kind)
        tag, *parts = (next(values) for _ in self.types)
        remaining = iter(parts)
        cases = [Case(b.compare("eq", tag, n), Scalar.take(remaining, kind)) for n, kind in enumerate(self._all)]
        made = Mixed(b, cases, cast) if self.kept else Either(b, cases)
        made.parts_in = self, [tag, *parts]
        return made

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        tag = 0 if self.plain else next(parts)
        return [_boxed(kind, parts) for kind in self._all][tag]

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        if kind := self.plain:
            return _unboxed(kind, value)
        own = NATURAL if type(value) is int and value >= 2**63 else scalar_kind(value) or INT
        chosen = own if own in self._all else next((x for x in self.kept if x.dtype == own.dtype), self.kinds[0])
        filled = (chosen, *Mixed.always_filled(self._all))
        return [
            self._all.index(chosen),
            *(x for kind in self._all for x in _unboxed(kind, value if kind in filled else 0)),
        ]

    def __str__(self) -> str:
        return f"a number ({self.kinds[0]})"


def _may_meet(x: Kind, y: Kind) -> bool:
    """A time meets only its like, and a duration a Python int too."""
    letters = {kind.dtype.kind for kind in (x, y) if kind != INT}
    return not (x.is_time or y.is_time) or letters == {"m"} or (letters == {"M"} and INT not in (x, y))


def _kind_for(huge: Known, other: Kind) -> Kind:
    """A sentinel such as 10**20 can be a float."""
    if NATURAL.holds(huge.object):
        return NATURAL
    is_double = huge.object.bit_length() < 1024 and float(huge.object) == huge.object
    return FLOAT if is_double and not other.is_inexact else INT


def _unboxed(kind: Kind, value: Any) -> list[Any]:
    if kind.is_packed:
        return [bits_of(value, kind)]
    if kind.is_inexact:
        number = kind.dtype.type(value)
        return [number.real, number.imag] if kind.is_complex else [number]
    half = 1 << 8 * kind.dtype.itemsize - 1
    return [(int(value) + half) % (2 * half) - half]


def _boxed(kind: Kind, parts: Iterator[Any]) -> Any:
    raw = next(parts)
    if kind.is_packed:
        return np.array(raw, f"i{kind.dtype.itemsize}").view(kind.dtype)[()]
    if kind.is_complex:
        raw = complex(raw, next(parts))
    elif not kind.is_float and not kind.is_signed:
        raw &= kind.limits[1]
    made = kind.dtype.type(raw)
    return made.item() if kind.weak else made


@form_of.register
def _(value: Scalar) -> Form:
    if isinstance(value, Member):
        return MemberForm(value.enum)
    if isinstance(value, Mixed):
        return NumberForm((value.kind,)).keeping([case.number.kind for case in value.cases])
    return NumberForm(tuple(case.number.kind for case in value.cases) if isinstance(value, Either) else (value.kind,))


def one_of(b: Emitter, condition: Value, x: Scalar, y: Scalar) -> Scalar:
    """`x if condition else y`, without a branch."""
    form = join(b, form_of(x), form_of(y), "this expression").admitting(b, (x, y))
    parts = zip(form.flatten(b, x), form.flatten(b, y), strict=True)
    return number(b, form.rebuild(b, (b.select(condition, *pair) for pair in parts)))


@record
class MemberForm(Form):
    """Members of an `IntEnum` or an `IntFlag`."""

    enum: type

    @property
    def types(self) -> list[Type]:
        return [i64]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        plain = NumberForm((INT,))
        return plain if isinstance(other, MemberForm) else plain.joined(b, other)

    def flatten(self, b: Emitter, value: Member) -> list[Value]:
        return [value.value]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return Member(next(values), self.enum)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return self.enum(next(parts))

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return [int(value)]

    def __str__(self) -> str:
        return f"a member of `{self.enum.__name__}`"
