"""Makes the body of a loop one op for a while, so that the loop can be judged without a look at its own arrays."""

from __future__ import annotations

from looptree.dialects import arith, lt, scf
from looptree.ir import Block, Builder, Region, Rewriter, UnitAttr
from looptree.loops.raising.own_arrays import WHOLE_BODY


def wrap_body(loop: scf.For) -> bool:
    """Only in Python, whose views stay inside their arrays, and where no value passes between iterations."""
    # Its inner loops might be planned otherwise, and no result may depend on the number of threads.
    flags = {op.attributes.get("fastmath") for op in loop.walk()}
    if not lt.is_in_fallible_function(loop) or loop.results or any(arith.has_flag(given, "reassoc") for given in flags):
        return False
    rewriter, body = Rewriter(), Block()
    for op in loop.body.ops[:-1]:
        rewriter.insert(op, at_end=body)
    Builder(body, loop.span).create(scf.Yield)
    b = Builder(loop.body.terminator, loop.span)
    b.create(scf.ExecuteRegion, attributes={WHOLE_BODY: UnitAttr()}, regions=[Region([body])])
    return True
