"""What the C library would leave in `errno`, computed as data.

A fast nest makes its calls in another order, in other threads, or for lanes that the program skips. So it restores
`errno`, and works out the right one from each call's arguments and result. The rules are glibc's.
"""

from __future__ import annotations

import math
from functools import cache, reduce

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.terms import Term, Variable, real, term

RESULT = "errno"
"""Names the result of a nest whose low bits are the new `errno`, or 0 to keep the old."""

CODE_BITS = 6
_EDOM, _ERANGE = 33, 34
_MAY_BE_INFINITE = {"expm1", "pow", "sinh", "cosh"}
_MAY_UNDERFLOW = {"pow", "erfc", "atan2"}
_LOGARITHMS = {"log": 0, "log2": 0, "log10": 0, "log1p": -1}  # With their poles.
# The least and the greatest argument that is in range.
_RANGES = {
    ("exp", "double"): ("-0x1.74910d52d3051p9", "0x1.62e42fefa39efp9"),
    ("exp", "float"): ("-0x1.9d1d9ep6", "0x1.62e42ep6"),
    ("exp2", "double"): ("-0x1.0cbffffffffffp10", "0x1.fffffffffffffp9"),
    ("exp2", "float"): ("-0x1.2ap7", "0x1.fffffep6"),
}


def failures(call: Term) -> dict[int, Term]:
    """Each code that a call may set, with the condition. Most look only at the argument, so the call can move."""
    if not call.opcode.startswith("libm.") or terms.SETS_ERRNO not in call.detail:
        return {}
    name, x = call.opcode.removeprefix("libm."), call.arguments[0]
    found = {_EDOM: _is_outside_domain(name, call, x), _ERANGE: _is_out_of_range(name, call, x)}
    return {code: condition for code, condition in found.items() if condition}


def _is_outside_domain(name: str, call: Term, x: Term) -> Term | None:
    if name == "sqrt" or name in _LOGARITHMS:
        return None if _is_never_negative(x) else _test("olt", x, _LOGARITHMS.get(name, 0))
    if name == "pow" and not _is_never_negative(x):
        return _all(_test("uno", call, 0), *(_test("ord", argument, 0) for argument in call.arguments))
    if name in ("sin", "cos", "tan"):
        return _test("oeq", _size(x), math.inf)
    if name in ("asin", "acos", "atanh"):
        return _test("ogt", _size(x), 1)
    return _test("olt", x, 1) if name == "acosh" else None


def _is_out_of_range(name: str, call: Term, x: Term) -> Term | None:
    if name in _LOGARITHMS:
        return _test("oeq", x, _LOGARITHMS[name])
    if name == "atanh":
        return _test("oeq", _size(x), 1)
    extremes = []
    if (name, call.type) in _RANGES:
        least, greatest = map(float.fromhex, _RANGES[name, call.type])
        extremes += [_test("olt", x, least), _test("ogt", x, greatest)]
    if name in _MAY_BE_INFINITE:
        extremes.append(_test("oeq", _size(call), math.inf))
    if name in _MAY_UNDERFLOW:
        extremes.append(_all(_test("oeq", call, 0), _test("one", x, 0)))
    if not extremes:
        return None
    is_extreme = reduce(lambda p, q: term("or", "i1", p, q), extremes)
    return _all(is_extreme, *(_test("olt", _size(argument), math.inf) for argument in call.arguments))


def _test(predicate: str, x: Term, number: float) -> Term:
    return term("fcmp", "i1", x, real(number, x.type), detail=predicate)


def _size(x: Term) -> Term:
    return term("fabs", x.type, x)


def _all(*conditions: Term) -> Term:
    return reduce(lambda x, y: term("and", "i1", x, y), conditions)


def _is_never_negative(value: Term) -> bool:
    """As a sum of squares is. It may be NaN."""
    assumed: set[Variable] = set()  # By induction over a loop. Any doubt makes the whole answer False.

    @cache
    def holds(x: Term) -> bool:
        match x.opcode, x.arguments:
            case "constant", _:
                return (x.real or 0) > 0 or x is terms.zero(x.type)
            case (("fabs" | "uitofp" | "libm.exp" | "libm.exp2"), _):
                return True
            case "fmul", (p, q) if p is q:
                return True
            case (("fmuladd" | "fma"), (p, q, addend)) if p is q:
                return holds(addend)
            case (("fadd" | "fmul" | "fmuladd" | "fma" | "fpext" | "fptrunc" | "libm.sqrt"), operands):
                return all(map(holds, operands))
            case "fdiv", (p, q):
                return holds(p) and (q.real or 0) > 0
            case "select", (_, p, q):
                return holds(p) and holds(q)
            case (("carried" | "final"), _):
                is_assumed = x.detail in assumed
                assumed.add(x.detail)
                return is_assumed or (holds(x.detail.initial) and holds(x.detail.following))
        return False

    return holds(value)
