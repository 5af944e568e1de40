"""Makes the subscript checks that no guard could remove cheap in the usual case."""

from __future__ import annotations

from looptree.dialects import arith, llvm, lt, scf
from looptree.ir import Block, Builder, Rewriter, i1


def expect_plain_subscripts(block: Block) -> None:
    """One comparison accepts a subscript that counts from the start. Others take a side path."""
    for check in [op for top in block.ops for op in top.walk() if isinstance(op, lt.Subscript)]:
        _split(check)


def _split(check: lt.Subscript) -> None:
    b = Builder(check)
    is_plain = arith.compare(b, "ult", check.position, check.size)
    is_plain = llvm.intrinsic(b, "expect", (is_plain, arith.constant(b, 1, i1)), i1).result
    branch = scf.if_(b, is_plain, lambda: [check.position], lambda: b.add(check.clone()).results)
    Rewriter().replace(check, branch.results)
