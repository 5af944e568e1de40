"""Arrays of row pointers. The optimizer sees a matrix, and the row pointers are put back afterwards."""

from __future__ import annotations

from looptree.dialects import arith, lt, memref, vector
from looptree.frontends.llvm import terms
from looptree.frontends.llvm.arrays import Array
from looptree.frontends.llvm.instructions import SIZES
from looptree.frontends.llvm.polynomials import polynomial
from looptree.frontends.llvm.prelude import Prelude
from looptree.frontends.llvm.space import greatest, least
from looptree.frontends.llvm.terms import Term, integer, term
from looptree.ir import Builder, Rewriter, Value, VectorType, i1, i64, index
from looptree.ir.types import byte_width, element_of

_NOMINAL = 4096  # Elements are addressed from here, because LLVM lets nothing be reached from null.
_FIELDS = 7  # As in runtime/rows.c.


def table_of(array: Array, prelude: Prelude) -> Array:
    """The row pointers in use, as integers."""
    start = terms.select(terms.compare("eq", array.sizes[0], integer(0)), prelude.spare, array.start)
    return Array(start, "i64", False, {}, [polynomial(array.row_step)], [polynomial(0)], array.sizes[:1])


def nominal_start(array: Array) -> Term:
    return term("inttoptr", "ptr", (array.origins[1] * SIZES[array.type] + _NOMINAL).as_term())


def require_apart(prelude: Prelude, arrays: list[Array]) -> None:
    """No row that is written may overlap another row, another array or a table of rows."""
    arrays = arrays + [table_of(array, prelude) for array in arrays if array.has_rows]
    list_ = f"%{prelude.prefix}.arrays"
    prelude.allocas.append(f"{list_} = alloca [{len(arrays) * (_FIELDS + 1)} x i64], align 8")

    def slot(position: int) -> Term:
        return term("field", "ptr", term("input", "ptr", detail=list_), detail=8 * position)

    for number, array in enumerate(arrays):
        size = SIZES[array.type]
        if array.has_rows:
            table, count = array.start, array.sizes[0]
            low, high = array.origins[1], array.origins[1] + polynomial(array.sizes[1])
        else:
            table, count = slot(len(arrays) * _FIELDS + number), least([*array.sizes, integer(1)])
            prelude.lines.append(f"store {prelude.typed(array.start)}, {prelude.typed(table)}")
            reaches = [
                ((polynomial(n) - 1) * stride).as_term() for n, stride in zip(array.sizes, array.strides, strict=True)
            ]
            low = sum((polynomial(least([reach, integer(0)])) for reach in reaches), polynomial(0))
            high = sum((polynomial(greatest([reach, integer(0)])) for reach in reaches), polynomial(1))
        low_bits = integer(size - 1 if array.has_rows else 0)
        limits = (low * size).as_term(), (high * size).as_term()
        fields = (table, count, integer(8 * array.row_step), *limits, integer(array.is_written), low_bits)
        for position, value in enumerate(fields):
            prelude.lines.append(f"store {prelude.typed(value)}, {prelude.typed(slot(number * _FIELDS + position))}")
    wanted = prelude.add(f"zext i1 {prelude.holds} to i64")
    apart = prelude.add(f"call i64 @looptree_rows_apart(i64 {wanted}, ptr {list_}, i64 {len(arrays)})")
    prelude.holds = prelude.add(f"icmp ne i64 {apart}, 0")


def address_by_rows(matrix: Value, table: Value) -> None:
    """Both strides are 1 at run time, so the first subscript becomes the row's address in elements."""
    size = byte_width(element_of(matrix.type))
    for op in matrix.users:
        if isinstance(op, memref.Dim):
            continue
        b, operands = Builder(op), list(op.operands)
        position = next(
            n for n in range(operands.index(matrix) + 1, len(operands)) if element_of(operands[n].type) is index
        )
        row = operands[position]
        if any(element_of(x.type) is i1 and vector.lanes_of(x) for x in operands):
            # A lane that is masked off may name a row that does not exist.
            last = b.value(arith.SubI, (memref.dim(b, table, 0), arith.constant(b, 1, index)))
            last = b.value(vector.Broadcast, (last,), row.type) if vector.lanes_of(row) else last
            row = b.value(arith.MaxSI, (b.value(arith.MinSI, (row, last)), arith.constant(b, 0, row.type)))
        if lanes := vector.lanes_of(row):
            everywhere = arith.constant(b, 1, VectorType((lanes,), i1))
            pointer = b.value(lt.Gather, (table, everywhere, row), VectorType((lanes,), i64))
        else:
            pointer = memref.load(b, table, [row])
        distance = b.value(arith.SubI, (arith.resize(b, pointer, index), arith.constant(b, _NOMINAL, row.type)))
        operands[position] = b.value(arith.ShRSI, (distance, arith.constant(b, size.bit_length() - 1, row.type)))
        Rewriter().set_operands(op, operands)
