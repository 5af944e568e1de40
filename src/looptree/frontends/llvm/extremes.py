"""`fmax` and `fmin` may give either zero. Where no two zeros can meet, they have one right result."""

from __future__ import annotations

import math

from looptree.frontends.llvm.terms import Term, Variable, term

NAMES = ("minnum", "maxnum")


def is_determined(call: Term) -> bool:
    return any(x.real for x in call.arguments) or as_choice(call) is not None


def as_choice(call: Term) -> Term | None:
    """`fmax(most, fabs(x))` as a comparison, which may be reordered, if `most` is never NaN or a negative zero."""
    if (operands := _with_magnitude(call)) is None or not _is_ordinary(operands[0], set()):
        return None
    total, magnitude = operands
    is_beyond = term("fcmp", "i1", magnitude, total, detail="ogt" if call.opcode == "maxnum" else "olt")
    return term("select", call.type, is_beyond, magnitude, total)


def _with_magnitude(call: Term) -> tuple[Term, Term] | None:
    pairs = (call.arguments, call.arguments[::-1]) if call.opcode in NAMES else ()
    return next(((x, y) for x, y in pairs if y.opcode == "fabs"), None)


def _is_ordinary(value: Term, assumed: set[Term | Variable]) -> bool:
    """By induction over loops. Any doubt makes the whole answer False."""
    if (number := value.real) is not None:
        return math.copysign(1, number) > 0 if number == 0 else not math.isnan(number)
    if (key := value.detail if value.opcode in ("carried", "final") else value) in assumed:
        return True
    assumed.add(key)
    if isinstance(key, Variable):
        return _is_ordinary(key.initial, assumed) and _is_ordinary(key.following, assumed)
    if value.opcode == "select":
        return all(_is_ordinary(side, assumed) for side in value.arguments[1:])
    operands = _with_magnitude(value)
    return operands is not None and _is_ordinary(operands[0], assumed)
