"""`omp simd` and `vectorize(enable)` let a compiler reorder the sums of their loop."""

from __future__ import annotations

import re

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.reader import Unsupported
from looptree.frontends.llvm.terms import Repeat, Term, term

_TOTALS = {"fadd": (0, 1), "fsub": (0,), "fmuladd": (2,)}  # The operands that may be the running total.


def allows_reordering(hints: str) -> bool:
    return 'vectorize.enable"' in hints and not re.search(r'vectorize\.(enable", i1 false|width", i32 1\b)', hints)


def grant_reassociation(loop: Repeat) -> bool:
    """Whether it has any sums. The compiler would reorder other floats that it carries too, so they are refused."""
    used = [*(x.following for x in loop.variables), loop.condition]
    used += [s.value for s in terms.walk(loop.body) if isinstance(s, terms.Store | terms.Evaluate)]
    parts = {part for value in used for part in terms.subterms(value)}
    floats = [x for x in loop.variables if x.initial.type in ("float", "double") and x.carried in parts]
    for variable in floats:
        if (following := _reassociable(variable.following, variable.carried)) is None:
            raise Unsupported("a pragma lets the compiler reorder something in it that is no plain sum")
        variable.following = following
    return bool(floats)


def _reassociable(value: Term, total: Term) -> Term | None:
    if value is total:
        return value
    for position in _TOTALS.get(value.opcode, ()):
        if total in terms.subterms(value.arguments[position]) and (
            new := _reassociable(value.arguments[position], total)
        ):
            arguments = (*value.arguments[:position], new, *value.arguments[position + 1 :])
            flags = (*value.detail, "reassoc", *["contract"] * (value.opcode == "fmuladd"))
            return term(value.opcode, value.type, *arguments, detail=flags)
    return None
