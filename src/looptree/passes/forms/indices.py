"""The form `indices`."""

from __future__ import annotations

from looptree.dialects.affine_operands import Validity
from looptree.ir import DenseArrayAttr, Op, i32
from looptree.ir.affine_maps import AffineConstant, AffineDim, AffineMap, AffineSymbol
from looptree.ir.declare import registry
from looptree.ir.fields import SEGMENTS
from looptree.passes.forms.affine_maps import map_of, simplify, size_of
from looptree.passes.forms.sums import collect_terms
from looptree.rewrite import Count, Editor, NormalForm, expressions

map_nodes = Count(
    "map nodes",
    "The number of operators, inputs and numbers in the affine maps of ops.",
    lambda op: sum(size_of(value) for value in op.attributes.values() if isinstance(value, AffineMap)),
    by_name=lambda _: 0,
)


def _misplaced(op: Op) -> list[int]:
    """The positions at which an `affine.apply` takes a dimension as a symbol."""
    if op.name != "affine.apply":
        return []
    validity = Validity()
    return [n for n in range(map_of(op).dims, len(op.operands)) if validity.is_only_dimension(op.operands[n])]


misplaced = Count(
    "misplaced dimensions",
    "The number of dimensions that `affine.apply` ops take as symbols.",
    lambda op: len(_misplaced(op)),
    by_name=lambda _: 0,
)

INDICES = NormalForm(
    "indices",
    "An affine map has no input that is constant, unused, the result of `affine.apply`, or repeated among its "
    "dimensions or its symbols, and it is "
    "simplified. In arithmetic, multiples of one value are collected, a sum ends with its constant, "
    "and no index cast undoes another.",
    (expressions, map_nodes, misplaced),
    proved=True,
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


INDICES.structural("collect-terms", "arith.addi", "arith.subi", "arith.muli")(collect_terms)


@INDICES.structural(
    "simplify-map", "affine.apply", "affine.min", "affine.max", "affine.load", "affine.store", local=True
)
def simplify_map(op: Op, editor: Editor) -> bool:
    """Composes `affine.apply` ops and constants into a map, collects its terms, and drops operands that it ignores."""
    map_ = map_of(op)
    start = len(op.operands) - map_.inputs
    simpler = simplify(map_, op.operands[start:], {"affine.min": "min", "affine.max": "max"}.get(op.name))
    if simpler is None:
        return False
    editor.set_attribute(op, "map", simpler[0])
    editor.set_operands(op, (*op.operands[:start], *simpler[1]))
    return True


@INDICES.structural("simplify-bounds", "affine.for", local=True)
def simplify_bounds(op: Op, editor: Editor) -> bool:
    """Does the same for the bounds of an `affine.for`."""
    lower, upper = map_of(op, "lowerBoundMap").inputs, map_of(op, "upperBoundMap").inputs
    groups = [list(op.operands[:lower]), list(op.operands[lower : lower + upper]), list(op.operands[lower + upper :])]
    for position, (name, keep) in enumerate((("lowerBoundMap", "max"), ("upperBoundMap", "min"))):
        if (simpler := simplify(map_of(op, name), groups[position], keep)) is not None:
            groups[position] = simpler[1]
            editor.set_attribute(op, name, simpler[0])
            editor.set_attribute(op, SEGMENTS, DenseArrayAttr(i32, tuple(map(len, groups))))
            editor.set_operands(op, [value for group in groups for value in group])
            return True
    return False


@INDICES.structural("trivial-map", "affine.apply", "affine.min", "affine.max", local=True)
def trivial_map(op: Op, editor: Editor) -> bool:
    """Replaces an affine op whose map is one constant or one input by that."""
    map_ = map_of(op)
    match map_.results:
        case (AffineConstant(value),):
            editor.replace(op, [editor.constant(op, value, op.result.type)])
        case (AffineDim(position),):
            editor.replace(op, [op.operands[position]])
        case (AffineSymbol(position),):
            editor.replace(op, [op.operands[map_.dims + position]])
        case _:
            return False
    return True


@INDICES.structural("misplaced-dimension", "affine.apply", local=True)
def misplaced_dimension(op: Op, editor: Editor) -> bool:
    """Turns an `affine.apply` whose symbol has turned out to be a dimension into `affine.min`, which allows that."""
    if not _misplaced(op):
        return False
    editor.replace(op, editor.create(op, registry["affine.min"], op.operands, [op.result.type], op.attributes).results)
    return True
