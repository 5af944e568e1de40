"""Members of an `IntEnum` or an `IntFlag`."""

from __future__ import annotations

import ast
from enum import Flag

import numpy as np

from looptree.frontends.python import merging, operators
from looptree.frontends.python.conversions import from_python
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import INT, Array, Known, Member, Scalar, Symbolic


def combined(b: Emitter, operation: operators.Operation, x: Symbolic, y: Symbolic) -> Symbolic | None:
    """`&`, `|` and `^` of a flag give a flag."""
    flag = next((z for z in (x, y) if isinstance(z, Member) and issubclass(z.enum, Flag)), None)
    if flag is None or operation not in (ast.BitAnd, ast.BitOr, ast.BitXor):
        return None
    if not isinstance(x, Scalar) or not isinstance(y, Scalar) or not (x.kind.weak and y.kind.weak):
        return None
    if x.known is not None and y.known is not None:
        p, q = (z.enum(z.known) if isinstance(z, Member) else z.known for z in (x, y))
        return from_python(b, operators.PYTHON[operation](p, q))
    bits = operators.binary(b, operation, x, y).value
    text = "a negative int cannot be combined with a flag here; use int(...) of the flag"
    return Member(b.require(b.compare("sge", bits, 0), bits, ValueError, text), flag.enum)


def as_operand(x: Symbolic, other: Symbolic) -> Symbolic:
    """Some versions of NumPy take a subclass of int for an int64."""
    if not isinstance(x, Member) or not isinstance(other, Scalar | Array) or other.kind.weak:
        return x
    is_weak = (np.zeros(1, np.float32) + next(iter(x.enum))).dtype == np.float32
    return x.typed(INT if is_weak else INT.strong)


def attribute(b: Emitter, member: Member, name: str) -> Symbolic:
    """Its `name` or its `value`."""
    if name == "value":
        return member.typed(INT)
    if member.known is not None:
        return Known(member.enum(member.known).name)
    if issubclass(member.enum, Flag):
        raise b.error("the name of this flag is not known at compile time", "return the flag")
    members, position = list(member.enum), b.constant(0)
    for n, option in enumerate(members):
        position = b.select(b.compare("eq", member.value, int(option)), b.constant(n), position)
    return merging.among(b, position, len(members), lambda n: Known(members[n].name))
