"""The form `integers`."""

from __future__ import annotations

from looptree.rewrite import NormalForm, expressions

INTEGERS = NormalForm(
    "integers",
    "Constants are right operands and neighbouring ones are merged; no integer op is an identity, has a fixed result "
    "or undoes its operand; and no two casts do the work of one.",
    expressions,
    proved=True,
)

INTEGERS.table(
    {
        "add-zero": "addi(x, 0) -> x",
        "sub-zero": "subi(x, 0) -> x",
        "sub-self": "subi(x, x) -> 0",
        "sub-added-right": "subi(addi(x, y), y) -> x",
        "sub-added-left": "subi(addi(x, y), x) -> y",
        "add-subtracted-right": "addi(subi(x, y), y) -> x",
        "add-subtracted-left": "addi(y, subi(x, y)) -> x",
        "sub-difference": "subi(x, subi(x, y)) -> y",
        "sub-minuend": "subi(subi(x, y), x) -> subi(0, y)",
        "sub-constant-nsw": "subi.nsw(x, A) -> addi.nsw(x, subi.nsw(0, A))",
        "sub-constant": "subi(x, A) -> addi(x, subi(0, A))",
        "merge-adds-nsw": "addi.nsw(addi.nsw(x, A), B) -> addi.nsw(x, addi.nsw(A, B))",
        "merge-adds": "addi(addi(x, A), B) -> addi(x, addi(A, B))",
        "merge-add-into-sub": "addi(subi(A, x), B) -> subi(addi(A, B), x)",
        "merge-sub-of-add": "subi(A, addi(x, B)) -> subi(subi(A, B), x)",
        "merge-subs": "subi(A, subi(B, x)) -> addi(x, subi(A, B))",
        "add-negation-right": "addi(x, subi(0, y)) -> subi(x, y)",
        "add-negation-left": "addi(subi(0, y), x) -> subi(x, y)",
        "sub-negation": "subi(x, subi(0, y)) -> addi(x, y)",
        "add-times-minus-one-right": "addi(x, muli(y, -1)) -> subi(x, y)",
        "add-times-minus-one-left": "addi(muli(y, -1), x) -> subi(x, y)",
        "mul-zero": "muli(x, 0) -> 0",
        "mul-one": "muli(x, 1) -> x",
        "mul-minus-one": "muli(x, -1) -> subi(0, x)",
        "merge-muls": "muli(muli(x, A), B) -> muli(x, muli(A, B))",
        "sum-with-zero-fits": "sum_fits(x, 0) -> true",
        "difference-with-zero-fits": "difference_fits(x, 0) -> true",
        "product-with-one-fits": "product_fits(x, A) -> true if sge(A, 0) and ule(A, 1)",
        "remsi-one": "remsi(x, 1) -> 0",
        "remui-one": "remui(x, 1) -> 0",
        "divui-of-product": "divui(muli.nuw(x, y), y) -> x",
        "divsi-of-product": "divsi(muli.nsw(x, y), y) -> x except i16 i32 i64",
        "and-zero": "andi(x, 0) -> 0",
        "and-ones": "andi(x, -1) -> x",
        "and-complement-right": "andi(x, xori(x, -1)) -> 0",
        "and-complement-left": "andi(xori(x, -1), x) -> 0",
        "or-zero": "ori(x, 0) -> x",
        "or-ones": "ori(x, -1) -> -1",
        "or-complement-right": "ori(x, xori(x, -1)) -> -1",
        "or-complement-left": "ori(xori(x, -1), x) -> -1",
        "xor-zero": "xori(x, 0) -> x",
        "xor-self": "xori(x, x) -> 0",
        "xor-twice-right": "xori(xori(x, y), y) -> x",
        "xor-twice-left": "xori(xori(y, x), y) -> x",
        "xor-twice-inner-right": "xori(y, xori(x, y)) -> x",
        "xor-twice-inner-left": "xori(y, xori(y, x)) -> x",
        "minsi-highest": "minsi(x, MAX) -> x",
        "minsi-lowest": "minsi(x, MIN) -> MIN",
        "maxsi-lowest": "maxsi(x, MIN) -> x",
        "maxsi-highest": "maxsi(x, MAX) -> MAX",
        "minui-highest": "minui(x, -1) -> x",
        "minui-lowest": "minui(x, 0) -> 0",
        "maxui-lowest": "maxui(x, 0) -> x",
        "maxui-highest": "maxui(x, -1) -> -1",
        "absi-twice": "absi(absi(x)) -> absi(x)",
        "merge-extsi": "extsi(extsi(x)) -> extsi(x)",
        "merge-extui": "extui(extui(x)) -> extui(x)",
        "extsi-of-extui": "extsi(extui(x)) -> extui(x)",
        "merge-trunci": "trunci(trunci(x)) -> trunci(x)",
    }
)
for _op in ("divsi", "divui", "floordivsi", "ceildivsi", "ceildivui"):
    INTEGERS.table({f"{_op}-one": f"{_op}(x, 1) -> x"})
for _op in ("shli", "shrsi", "shrui"):
    INTEGERS.table({f"{_op}-by-zero": f"{_op}(x, 0) -> x", f"{_op}-of-zero": f"{_op}(0, x) -> 0"})
for _op in ("andi", "ori", "minsi", "maxsi", "minui", "maxui"):
    INTEGERS.table(
        {
            f"{_op}-self": f"{_op}(x, x) -> x",
            f"{_op}-again-right": f"{_op}({_op}(x, y), y) -> {_op}(x, y)",
            f"{_op}-again-left": f"{_op}(x, {_op}(x, y)) -> {_op}(x, y)",
        }
    )
for _op in ("andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"):
    INTEGERS.table(
        {
            f"merge-{_op}": f"{_op}({_op}(x, A), B) -> {_op}(x, {_op}(A, B))",
            f"{_op}-constant-right": f"{_op}(A, x) -> {_op}(x, A)",
        }
    )
for _op in ("addi", "muli"):
    INTEGERS.table({f"{_op}-constant-right": f"{_op}.F(A, x) -> {_op}.F(x, A)"})
for _op in ("extsi", "extui"):
    INTEGERS.table(
        {
            f"undo-{_op}": f"trunci({_op}(x)) -> x",
            f"shorten-{_op}": f"trunci({_op}(x)) -> {_op}(x)",
            f"skip-{_op}": f"trunci({_op}(x)) -> trunci(x)",
        }
    )
