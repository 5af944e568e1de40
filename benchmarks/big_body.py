"""A loop nest with a very long body, as IR."""

from looptree.dialects import arith, builtin, func, memref, scf
from looptree.ir import Builder, MemRefType, f64, index


def big_nest(ops):
    """for i: for j: A[i, j] = a chain of `ops` operations on it. Gives the module and the outer loop."""
    module = builtin.Module.empty()
    function = func.define(Builder(module.body), "big", [MemRefType((None, None), f64), index])
    (array, size), b = function.body.entry.arguments, Builder(function.body.entry)
    bounds = (arith.constant(b, 0, index), size, arith.constant(b, 1, index))

    def row(i, _):
        def element(j, _):
            i.hint, j.hint = "i", "j"
            value = first = memref.load(b, array, (i, j))
            for position in range(ops):
                value = b.value(arith.MulF if position % 2 else arith.AddF, (value, first))
            b.create(memref.Store, (value, array, i, j))
            return ()

        return scf.for_(b, bounds, (), element).results

    loop = scf.for_(b, bounds, (), row)
    b.create(func.Return)
    return module, loop
