"""The form `floats`."""

from __future__ import annotations

from looptree.rewrite import NormalForm, expressions

FLOATS = NormalForm(
    "floats",
    "Constants are right operands, and no float op is an identity for all inputs, NaN, infinity and -0.0 among them, "
    "or for all that its flags allow. Nothing is reassociated.",
    expressions,
    proved=True,
)

FLOATS.table(
    {
        "add-negative-zero": "addf(x, -0.0) -> x",
        "add-zero-nsz": "addf.nsz(x, 0.0) -> x",
        "sub-positive-zero": "subf(x, 0.0) -> x",
        "sub-self-nnan": "subf.nnan(x, x) -> 0.0",
        "sub-from-negative-zero": "subf(-0.0, x) -> negf(x)",
        "mulf-one": "mulf(x, 1.0) -> x",
        "mulf-zero-nnan-nsz": "mulf.nnan.nsz(x, 0.0) -> 0.0",
        "divf-one": "divf(x, 1.0) -> x",
        "negf-twice": "negf(negf(x)) -> x",
        "mulf-of-negations": "mulf.F(negf(x), negf(y)) -> mulf.F(x, y)",
        "divf-of-negations": "divf.F(negf(x), negf(y)) -> divf.F(x, y)",
        "absf-of-negation": "absf(negf(x)) -> absf(x)",
        "absf-twice": "absf(absf(x)) -> absf(x)",
        "minimumf-infinity": "minimumf(x, inf) -> x",
        "maximumf-infinity": "maximumf(x, -inf) -> x",
        "undo-extf": "truncf(extf(x)) -> x",
        "merge-extf": "extf(extf(x)) -> extf(x)",
    }
)
for _op in ("minimumf", "maximumf", "minnumf", "maxnumf"):
    FLOATS.table({f"{_op}-self": f"{_op}(x, x) -> x"})
for _op in ("addf", "mulf", "minimumf", "maximumf"):
    FLOATS.table({f"{_op}-constant-right": f"{_op}.F(A, x) -> {_op}.F(x, A)"})
