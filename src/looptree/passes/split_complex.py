"""Turns each complex value into two floats, through functions, branches and loops.

An op that stays, such as a load from a memref of complex numbers, gets or gives a whole number.
"""

from __future__ import annotations

from collections.abc import Sequence

from looptree.convert import Legality, TypeConverter, convert, structural_patterns
from looptree.dialects import arith, func
from looptree.dialects import complex as complex_
from looptree.ir import Builder, ComplexType, Op, Type, Value
from looptree.passes import complex_parts


def _parts(type_: Type) -> Sequence[Type] | None:
    return (type_.element, type_.element) if isinstance(type_, ComplexType) else None


def _join(b: Builder, parts: Sequence[Value], types: Sequence[Type]) -> Value | None:
    return b.value(complex_.Create, parts, types[0]) if isinstance(types[0], ComplexType) else None


def _take_apart(b: Builder, whole: Sequence[Value], types: Sequence[Type]) -> Sequence[Value] | None:
    return [b.value(kind, whole, types[0]) for kind in (complex_.Re, complex_.Im)] if len(types) == 2 else None


def split_complex(root: Op) -> None:
    types = TypeConverter(_parts, materialize_source=_join, materialize_target=_take_apart)
    # Code outside the module keeps the signature that it has.
    foreign = {op.sym_name.value for op in root.walk() if isinstance(op, func.Func) and not op.body.blocks}
    legality = Legality().legal_when(types.is_legal, "func", "cf", "scf", arith.Select)
    legality.legal_when(lambda op: op.sym_name.value in foreign or types.is_legal(op), func.Func)
    legality.legal_when(lambda op: op.callee.name in foreign or types.is_legal(op), func.Call)
    convert(root, complex_parts.patterns | structural_patterns(), legality, types, partial=True)
