"""The form `indices`."""

from __future__ import annotations

from looptree.rewrite import NormalForm, expressions

INDICES = NormalForm(
    "indices",
    "An affine op has no operand that is constant, unused, repeated or the result of `affine.apply`, and its map is "
    "simplified. In arithmetic, multiples of one value are collected and no index cast undoes another.",
    expressions,
)

INDICES.table(
    {
        "collect-multiples": "addi(muli(x, A), muli(x, B)) -> muli(x, addi(A, B))",
        "collect-one-more-right": "addi(muli(x, A), x) -> muli(x, addi(A, 1))",
        "collect-one-more-left": "addi(x, muli(x, A)) -> muli(x, addi(A, 1))",
        "subtract-multiples": "subi(muli(x, A), muli(x, B)) -> muli(x, subi(A, B))",
        "subtract-one": "subi(muli(x, A), x) -> muli(x, subi(A, 1))",
        "distance-of-offsets": "subi(addi(x, A), addi(x, B)) -> subi(A, B)",
        "distance-to-offset": "subi(x, addi(x, A)) -> subi(0, A)",
        "through-index": "index_cast(index(index_cast(x))) -> x",
        "through-i64": "index_cast(i64(index_cast(x))) -> x",
        "through-index-unsigned": "index_castui(index(index_castui(x))) -> x",
        "through-i64-unsigned": "index_castui(i64(index_castui(x))) -> x",
        "index-of-extsi": "index_cast(extsi(x)) -> index_cast(x)",
        "index-of-extui": "index_castui(extui(x)) -> index_castui(x)",
    }
)
