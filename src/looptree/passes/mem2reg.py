"""Keeps the cells of a `memref.alloca` in SSA values, if every access names a fixed cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from looptree.dialects import arith, memref, scf, ub
from looptree.ir import (
    AffineMap,
    Block,
    Builder,
    DenseArrayAttr,
    FloatType,
    Op,
    Region,
    Rewriter,
    Type,
    Value,
    i32,
    immediate_dominator,
)
from looptree.ir.constraints import INTEGER
from looptree.ir.fields import SEGMENTS
from looptree.ir.nesting import Work, run_nested
from looptree.passes.dead_code import erase_unused, remove_unreachable_blocks
from looptree.passes.forms.branches import Edges
from looptree.passes.forms.dead_code import unused_block_argument
from looptree.passes.forms.jumps import single_valued_argument
from looptree.rewrite import Editor

Cell = tuple[Value, tuple[int, ...]]
Contents = dict[Cell, Value]
_LOADS, _STORES = ("memref.load", "affine.load"), ("memref.store", "affine.store")
_COUNTED = ("scf.for", "affine.for")
_CARRYING = (*_COUNTED, "scf.while", "scf.if", "scf.index_switch", "affine.if")
_IN_PLACE = ("scf.", "affine.", "linalg.", "tensor.", "memref.alloca_scope")  # Their regions run while they do.


def mem2reg(root: Op) -> None:
    remove_unreachable_blocks(root)
    promotion = _Promotion()
    for op in root.walk():
        if isinstance(op, memref.Alloca):
            promotion.consider(op)
    for region in root.regions if promotion.cells_of else ():
        run_nested(promotion.region(region, {}))
    erase_unused([*promotion.cells_of, *promotion.starts])


def _cell(access: Op, array: Value) -> Cell | None:
    is_store = access.name in _STORES
    if not (is_store or access.name in _LOADS) or access.operands.index(array) != is_store:
        return None
    numbers = [n for value in access.operands[1 + is_store :] if isinstance(n := arith.constant_of(value), int)]
    if len(numbers) != len(access.operands) - 1 - is_store:
        return None
    subscripts = access.attributes.get("map")
    try:
        return array, subscripts.evaluate(numbers) if isinstance(subscripts, AffineMap) else tuple(numbers)
    except ZeroDivisionError:
        return None


def _between(access: Op, region: Region | None) -> list[Op]:
    """The ops that hold an access, within a region."""
    holders = []
    while access.parent is not None and access.parent.parent is not region and (outer := access.parent_op):
        holders.append(access := outer)
    return holders


class _Promotion:
    def __init__(self) -> None:
        self.cells_of: dict[Op, dict[Cell, None]] = {}
        self.starts: list[Op] = []
        self._accesses: dict[Op, Cell] = {}
        self._stored: dict[Op, dict[Cell, None]] = defaultdict(dict)  # The cells that change within each op.

    def consider(self, allocation: memref.Alloca) -> None:
        array, region = allocation.result, allocation.parent.parent if allocation.parent else None
        cells = {user: cell for user in array.users if (cell := _cell(user, array))}
        if region is None or len(cells) != len(array.users) or memref.type_of(array).layout:
            return
        if not all(Edges.is_editable(block.terminator) for block in region.blocks if block.successors):
            return
        holders = {user: _between(user, region) for user in cells}
        for user, ops in holders.items():
            if not all(op.name in _CARRYING if user.name in _STORES else op.name.startswith(_IN_PLACE) for op in ops):
                return
        self.cells_of[allocation] = dict.fromkeys(cells.values())
        self._accesses |= cells
        for user, ops in holders.items():
            for op in ops if user.name in _STORES else ():
                self._stored[op][cells[user]] = None

    def region(self, region: Region, contents: Contents) -> Work:
        """`contents` become those at the end of a region of one block."""
        if len(region.blocks) < 2:
            yield from (self._block(block, contents) for block in region.blocks)
            return
        edges, at_end, joined = Edges(region), dict[Block | None, Contents]({None: contents}), {}
        for block in edges.reachable:
            at_end[block] = current = dict(at_end[immediate_dominator(block)])
            if len(edges.into[block]) > 1:
                joined[block] = [cell for cell in current if (home := cell[0].block) and home.parent is region]
                current |= {cell: Rewriter().add_argument(block, _type_of(cell)) for cell in joined[block]}
            yield self._block(block, current)
        for block, cells in joined.items():
            for edge in edges.into[block] if cells else ():
                passed = [*edges.passed(edge), *(at_end[edge[0].parent][cell] for cell in cells)]
                edges.redirect(edge, block, passed, Editor())
        has_spares = any(joined.values())
        while has_spares:
            has_spares = single_valued_argument(region, Editor()) or unused_block_argument(region, Editor())

    def _block(self, block: Block, contents: Contents) -> Work:
        for op in block.ops:
            if op in self.cells_of:
                contents |= dict.fromkeys(self.cells_of[op], self._start(op))
            elif op in self._accesses:
                if op.name in _STORES:
                    contents[self._accesses[op]] = op.operands[0]
                Rewriter().replace(op, [contents[self._accesses[op]]] if op.results else [])
            elif op in self._stored:
                yield self._carry(op, list(self._stored[op]), contents)
            else:
                yield from (self.region(region, dict(contents)) for region in op.regions)

    def _start(self, allocation: Op) -> Value:
        """What a cell holds before anything is stored. Any value will do."""
        b, type_ = Builder(allocation), memref.type_of(allocation.result).element
        is_number = INTEGER.accepts(type_) or isinstance(type_, FloatType)
        start = b.build(arith.Constant, value=arith.number(0, type_)) if is_number else b.build(ub.Poison, result=type_)
        self.starts.append(start)
        return start.result

    def _carry(self, op: Op, cells: Sequence[Cell], contents: Contents) -> Work:
        """Pass the cells that change within an op through its regions, and out as further results."""
        rewriter, is_loop = Rewriter(), op.name in _COUNTED or isinstance(op, scf.While)
        for region in op.regions:
            if not region.blocks:
                Builder(region.append(Block()), op.span).create(type(op.regions[0].entry.terminator))
            inner, end = dict(contents), region.entry.terminator
            if is_loop:
                inner |= {cell: rewriter.add_argument(region.entry, _type_of(cell)) for cell in cells}
            yield self._block(region.entry, inner)
            rewriter.set_operands(end, [*end.operands, *(inner[cell] for cell in cells)])
        inits, attributes = [contents[cell] for cell in cells] if is_loop else [], dict(op.attributes)
        if isinstance(sizes := attributes.get(SEGMENTS), DenseArrayAttr):
            attributes[SEGMENTS] = DenseArrayAttr(i32, (*sizes.values[:-1], sizes.values[-1] + len(inits)))
        types = [*(result.type for result in op.results), *map(_type_of, cells)]
        regions = [rewriter.move_blocks(region, Region()) for region in op.regions]
        results = Builder(op).create(type(op), [*op.operands, *inits], types, attributes, regions).results
        contents |= zip(cells, results[len(op.results) :], strict=True)
        rewriter.replace(op, results[: len(op.results)])


def _type_of(cell: Cell) -> Type:
    return memref.type_of(cell[0]).element
