"""Arrays of row pointers. The optimizer sees a matrix, and the row pointers are put back afterwards."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain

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


def table_of(array: Array, prelude: Prelude) -> Array:
    """The row pointers in use, as integers."""
    start = terms.select(terms.compare("eq", array.sizes[0], integer(0)), prelude.spare, array.start)
    return Array(start, "i64", {}, [polynomial(array.steps[0])], [polynomial(0)], array.sizes[:1])


def flattened(array: Array, prelude: Prelude) -> list[Array]:
    """For two levels of pointers: its rows, through one table that the guard makes, and the tables that it had."""
    count, (origin, first, last), step = array.row_count.as_term(), array.origins, array.steps[1]
    slot = f"%{prelude.prefix}.table{len(prelude.allocas)}"
    prelude.allocas.append(f"{slot} = alloca ptr, align 8")
    prelude.first.append(f"store ptr null, ptr {slot}")
    prelude.releases.append(f"call void @looptree_free_rows(ptr {slot})")
    fields = [array.start, integer(8 * array.steps[0]), integer(8 * step), origin.as_term(), array.sizes[0]]
    fields += [first.as_term(), array.sizes[1], integer(len(array.used_rows)), *chain(*array.used_rows)]
    planes = _record(prelude, fields)
    wanted = prelude.add(f"zext i1 {prelude.holds} to i64")
    table = term("input", "ptr", detail=prelude.add(f"call ptr @looptree_flatten_rows(i64 {wanted}, ptr {planes})"))
    prelude.lines.append(f"store {prelude.typed(table)}, ptr {slot}")
    prelude.require(terms.compare("ne", table, terms.zero("ptr")))
    words = (polynomial(array.sizes[1]) * step).as_term()
    return [
        replace(array, base=table, origins=[polynomial(0), last], sizes=[count, array.sizes[2]], steps=[1]),
        Array(array.base, "i64", {}, [], [origin, first * step], [array.sizes[0], words], array.steps[:1]),
    ]


def _record(prelude: Prelude, fields: list[Term]) -> str:
    """The address of those words."""
    name = f"%{prelude.prefix}.record{len(prelude.allocas)}"
    prelude.allocas.append(f"{name} = alloca [{len(fields)} x i64], align 8")
    for position, value in enumerate(fields):
        place = term("field", "ptr", term("input", "ptr", detail=name), detail=8 * position)
        prelude.lines.append(f"store {prelude.typed(value)}, {prelude.typed(place)}")
    return name


def nominal_start(array: Array) -> Term:
    return term("inttoptr", "ptr", (array.origins[-1] * SIZES[array.type] + _NOMINAL).as_term())


def require_apart(prelude: Prelude, arrays: list[Array]) -> None:
    """No row that is written may overlap another row, another array or a table of rows."""
    arrays = arrays + [table_of(array, prelude) for array in arrays if array.has_rows]
    fields: list[Term] = []  # As in runtime/rows.c.
    for array in arrays:
        size = SIZES[array.type]
        if array.has_rows:
            table, count = array.start, array.sizes[0]
            low, high = array.origins[1], array.origins[1] + polynomial(array.sizes[1])
        else:
            table = term("input", "ptr", detail=_record(prelude, [array.start]))
            count = least([*array.sizes, integer(1)])
            reaches = [
                ((polynomial(n) - 1) * stride).as_term() for n, stride in zip(array.sizes, array.strides, strict=True)
            ]
            low = sum((polynomial(least([reach, integer(0)])) for reach in reaches), polynomial(0))
            high = sum((polynomial(greatest([reach, integer(0)])) for reach in reaches), polynomial(1))
        low_bits = integer(size - 1 if array.has_rows else 0)
        limits = (low * size).as_term(), (high * size).as_term()
        fields += (table, count, integer(8 * sum(array.steps)), *limits, integer(array.is_written), low_bits)
    list_ = _record(prelude, fields)
    wanted = prelude.add(f"zext i1 {prelude.holds} to i64")
    apart = prelude.add(f"call i64 @looptree_rows_apart(i64 {wanted}, ptr {list_}, i64 {len(arrays)})")
    prelude.holds = prelude.add(f"icmp ne i64 {apart}, 0")


def address_by_rows(matrix: Value, table: Value) -> None:
    """A row's subscript becomes its address in elements, as its stride is 1 at run time. A plane's is 0."""
    size = byte_width(element_of(matrix.type))
    for op in list(matrix.users):
        if isinstance(op, memref.Dim):
            continue
        b, operands = Builder(op), list(op.operands)
        position = next(
            n for n in range(operands.index(matrix) + 1, len(operands)) if element_of(operands[n].type) is index
        )
        row = operands[position]
        if memref.type_of(matrix).rank > 2:
            position += 1
            row = _flat_row(b, row, memref.dim(b, matrix, 1), operands[position])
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


def _flat_row(b: Builder, *parts: Value) -> Value:
    lanes = max(map(vector.lanes_of, parts))
    plane, rows, row = (
        x if vector.lanes_of(x) == lanes else b.value(vector.Broadcast, (x,), VectorType((lanes,), index))
        for x in parts
    )
    return b.value(arith.AddI, (b.value(arith.MulI, (plane, rows)), row))
