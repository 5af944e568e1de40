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
_HAS_DOMAIN = {"sqrt", "log", "log2", "log10", "log1p", "pow", "sin", "cos", "tan", "asin", "acos", "acosh", "atanh"}
_MAY_BE_INFINITE = {"exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow", "sinh", "cosh", "atanh"}
_MAY_UNDERFLOW = {"exp", "exp2", "pow", "erfc", "atan2"}
# Below these, the functions of floats report an underflow although they may round up to the least number.
_LEAST_ARGUMENTS = {"exp": float.fromhex("-0x1.9d1d9ep6"), "exp2": -149.0}


def failures(call: Term) -> dict[int, Term]:
    """Each code that a call may set, with the condition."""
    if not call.opcode.startswith("libm.") or terms.SETS_ERRNO not in call.detail:
        return {}
    name, first, found = call.opcode.removeprefix("libm."), call.arguments[0], {}
    if name == "sqrt":
        return {} if _is_never_negative(first) else {_EDOM: _test("olt", first, 0)}
    is_safe_if_positive = name == "pow" or name.startswith("log")
    if name in _HAS_DOMAIN and not (is_safe_if_positive and _is_never_negative(first)):
        found[_EDOM] = _all(_test("uno", call, 0), *(_test("ord", x, 0) for x in call.arguments))
    extremes = []
    if name in _MAY_BE_INFINITE:
        extremes.append(_test("oeq", _size(call), math.inf))
    if name in _LEAST_ARGUMENTS and call.type == "float":
        extremes.append(_test("olt", first, _LEAST_ARGUMENTS[name]))
    elif name in _MAY_UNDERFLOW:
        extremes.append(_all(_test("oeq", call, 0), _test("one", first, 0)))
    if extremes:
        is_extreme = reduce(lambda x, y: term("or", "i1", x, y), extremes)
        found[_ERANGE] = _all(is_extreme, *(_test("olt", _size(x), math.inf) for x in call.arguments))
    return found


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
