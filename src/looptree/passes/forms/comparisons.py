"""The form `comparisons`."""

from __future__ import annotations

from looptree.rewrite import NormalForm, expressions

COMPARISONS = NormalForm(
    "comparisons",
    "No comparison has a fixed outcome, a constant on its left or a negation around it, and no select has a known or "
    "negated condition, equal arms, or an arm that selects on the same condition.",
    expressions,
    proved=True,
)

COMPARISONS.table(
    {
        "select-true": "select(true, x, y) -> x",
        "select-false": "select(false, x, y) -> y",
        "select-same": "select(c, x, x) -> x",
        "select-condition": "select(c, true, false) -> c",
        "select-negation": "select(c, false, true) -> xori(c, true)",
        "select-one-or-zero": "select(c, 1, 0) -> extui(c)",
        "select-negated": "select(xori(c, true), x, y) -> select(c, y, x)",
        "select-again-then": "select(c, select(c, x, y), z) -> select(c, x, z)",
        "select-again-else": "select(c, x, select(c, y, z)) -> select(c, x, z)",
        "select-equal": "select(eq(x, y), x, y) -> y",
        "select-equal-swapped": "select(eq(x, y), y, x) -> x",
        "select-unequal": "select(ne(x, y), x, y) -> x",
        "select-unequal-swapped": "select(ne(x, y), y, x) -> y",
        "equals-true": "eq(c, true) -> c",
        "differs-from-false": "ne(c, false) -> c",
        "extui-is-not-zero": "ne(extui(i1(c)), 0) -> c",
        "extsi-is-not-zero": "ne(extsi(i1(c)), 0) -> c",
        "below-zero": "ult(x, 0) -> false",
        "at-least-zero": "uge(x, 0) -> true",
        "above-highest-unsigned": "ugt(x, -1) -> false",
        "at-most-highest-unsigned": "ule(x, -1) -> true",
        "below-lowest": "slt(x, MIN) -> false",
        "at-least-lowest": "sge(x, MIN) -> true",
        "above-highest": "sgt(x, MAX) -> false",
        "at-most-highest": "sle(x, MAX) -> true",
        "never": "ffalse(x, y) -> false",
        "always": "ftrue(x, y) -> true",
    }
)

# Each predicate: its negation, its mirror image, and its outcome for equal operands.
_INTEGER_PREDICATES = {
    "eq": ("ne", "eq", "true"),
    "ne": ("eq", "ne", "false"),
    "slt": ("sge", "sgt", "false"),
    "sle": ("sgt", "sge", "true"),
    "sgt": ("sle", "slt", "false"),
    "sge": ("slt", "sle", "true"),
    "ult": ("uge", "ugt", "false"),
    "ule": ("ugt", "uge", "true"),
    "ugt": ("ule", "ult", "false"),
    "uge": ("ult", "ule", "true"),
}
for _test, (_negation, _mirror, _reflexive) in _INTEGER_PREDICATES.items():
    COMPARISONS.table(
        {
            f"{_test}-self": f"{_test}(x, x) -> {_reflexive}",
            f"{_test}-constant-right": f"{_test}(A, x) -> {_mirror}(x, A)",
            f"not-{_test}": f"xori({_test}(x, y), true) -> {_negation}(x, y)",
        }
    )
for _test in ("eq", "ne"):
    for _cast in ("extsi", "extui"):
        COMPARISONS.table({f"{_test}-of-{_cast}": f"{_test}({_cast}(x), {_cast}(y)) -> {_test}(x, y)"})
for _test, _outcome in (("olt", "false"), ("ogt", "false"), ("one", "false"), ("ueq", "true")):
    COMPARISONS.table({f"{_test}-self": f"{_test}(x, x) -> {_outcome}"})
