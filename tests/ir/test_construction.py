import pytest

from looptree.dialects import affine, arith, builtin, func, memref, scf
from looptree.ir import AffineMap, Block, Builder, MemRefType, f32, i32, i64, index, verify


@pytest.fixture
def place():
    module = builtin.Module.empty()
    entry = func.define(Builder(module.body), "f", [i32, f32, index]).body.entry
    return module, Builder(Builder(entry).build(func.Return)), *entry.arguments


def test_fields_are_given_as_declared_and_results_are_inferred(place):
    module, b, n, x, i = place
    total = b.build(arith.AddI, n, rhs=n, overflow="nsw")
    test = b.build(arith.CmpI, total.result, n, predicate="sle")
    array = b.build(memref.Alloc, [i], result=MemRefType((None,), f32), alignment=64)
    moved = b.build(affine.Apply, [i], map=AffineMap.of(1, lambda d: [d // 2 + 1]))
    then = Block()
    Builder(then).build(memref.Store, x, array.result, moved.results)
    Builder(then).build(scf.Yield)
    b.build(scf.If, test.result, then=then)
    verify(module)
    assert str(total) == "%0 = arith.addi %arg0, %arg0 overflow<nsw> : i32"
    assert "cmpi sle" in str(module) and "(d0 floordiv 2 + 1)" in str(module) and "alignment = 64" in str(module)
    assert (repr(test), repr(n)) == ("<arith.cmpi : (i32, i32) -> (i1)>", "<block argument : i32>")


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda b, n, x: b.build(arith.AddI, n, x), "same type for `lhs` and `rhs`"),
        (lambda b, n, x: b.build(arith.AddI, x, x), "must be a signless integer"),
        (lambda b, n, x: b.build(arith.AddI, n), "needs `rhs`"),
        (lambda b, n, x: b.build(arith.AddI, n, 1), "needs a value for `rhs`, not 1"),
        (lambda b, n, x: b.build(arith.AddI, n, n, n), "takes the operands .lhs, rhs."),
        (lambda b, n, x: b.build(arith.AddI, n, left=n), "no field `left`"),
        (lambda b, n, x: b.build(arith.CmpI, n, n, predicate="less"), "one of eq, ne"),
        (lambda b, n, x: b.build(arith.CmpI, n, n), "requires attribute `predicate`"),
        (lambda b, n, x: b.build(arith.ExtSI, n), "give it as `result=`"),
        (lambda b, n, x: b.build(arith.TruncI, n, result=i64), "cannot cast i32 to i64"),
        (lambda b, n, x: b.build(func.Return, n), "needs a list for `values`"),
        (lambda b, n, x: arith.AddI(n, n), "builder.build.AddI"),
    ],
)
def test_a_malformed_op_is_refused_and_leaves_no_trace(place, build, message):
    _, b, n, x, _ = place
    with pytest.raises(TypeError, match=message):
        build(b, n, x)
    assert not n.is_used and not x.is_used and b.place.prev is None
