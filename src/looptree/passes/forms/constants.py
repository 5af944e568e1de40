"""The form `constants`."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith, lt
from looptree.ir import Attribute, DefinedOp, DenseElementsAttr, FloatAttr, FloatType, IntegerAttr, Op, Value
from looptree.ir.attributes import type_of_attribute
from looptree.ir.types import element_of
from looptree.rewrite import Count, Editor, NormalForm, effectful, expressions
from looptree.rewrite.matching import scalar_of
from looptree.rewrite.meanings import BY_NAME, Outcome
from looptree.rewrite.numbers import CONCRETE, Scalar, from_attribute, is_number_type, to_attribute
from looptree.rewrite.terms import meaning_of

_MOST_LANES = 1024


def _scatter(op: Op) -> int:
    if not isinstance(op, arith.Constant) or op.parent is None:
        return 0
    earlier, outer = op.prev, op.parent_op
    while isinstance(earlier, arith.Constant):
        earlier = earlier.prev
    distance = int(earlier is not None or op.parent.parent is None or op.parent is not op.parent.parent.entry)
    while outer is not None:
        distance, outer = distance + 1, outer.parent_op
    return distance


scattered = Count(
    "scattered constants",
    "For each constant, its depth of nesting, and one more if it is not at the start of its region.",
    _scatter,
    by_name=lambda name: name == "arith.constant",
)

CONSTANTS = NormalForm(
    "constants",
    "No op computes a defined result from constants alone, no check is left that is sure to pass, and each constant "
    "stands once, at the start of its function.",
    (effectful, expressions, scattered),
)


def all_constant(owners: Sequence[type]) -> bool:
    return all(owner is arith.Constant for owner in owners)


def first_constant(owners: Sequence[type]) -> bool:
    return bool(owners) and owners[0] is arith.Constant


def integer_of(value: Value) -> int | None:
    """The integer that a constant holds, in every lane if it is a vector."""
    scalar = scalar_of(value)
    return scalar.value if isinstance(scalar, IntegerAttr) else None


def _lanes(attribute: Attribute) -> Sequence[Scalar]:
    lanes = attribute.elements if isinstance(attribute, DenseElementsAttr) else (attribute,)
    type_ = type_of_attribute(attribute)
    if len(lanes) > _MOST_LANES or type_ is None or not is_number_type(element_of(type_)):
        return ()
    return [lane for lane in lanes if isinstance(lane, IntegerAttr | FloatAttr)]


def evaluated(op: Op, constants: Sequence[Attribute]) -> Scalar | DenseElementsAttr | None:
    """What an op gives for these operands, lane by lane, unless that is poison or undefined. One number fills all."""
    meaning, operands = meaning_of(op), [*map(_lanes, constants)]
    if meaning is None or not all(operands) or not is_number_type(element := element_of(op.result.type)):
        return None
    is_defined = isinstance(op, DefinedOp)
    if is_defined and not meaning.converts([element_of(value.type) for value in (*op.operands, op.result)]):
        return None
    keeps_bits_of_nan = is_defined or meaning.name in ("select", "negf", "absf")  # A Python float would not.
    if keeps_bits_of_nan and any(x.value != x.value for lanes in operands for x in lanes):
        return None
    results = []
    for lane in range(max(map(len, operands))):
        inputs = [Outcome(from_attribute(lanes[lane % len(lanes)])) for lanes in operands]
        outcome = meaning.evaluate(CONCRETE, inputs, element)
        if outcome.poison or outcome.undefined:
            return None
        results.append(to_attribute(outcome.value, element))
    return results[0] if len(set(results)) == 1 else DenseElementsAttr(tuple(results), op.result.type)


@CONSTANTS.structural("fold", *{m.op_name: None for m in BY_NAME.values()}, DefinedOp, local=True, owners=all_constant)
def fold(op: Op, editor: Editor) -> bool:
    """Evaluates an op on constants by its meaning, lane by lane, unless that is poison or undefined."""
    constants = [value.owner.value for value in op.operands if isinstance(value.owner, arith.Constant)]
    value = evaluated(op, constants) if len(constants) == len(op.operands) else None
    if value is None:
        return False
    editor.replace(op, [editor.constant(op, value, op.result.type)])
    return True


@CONSTANTS.structural("fold-bitcast", arith.Bitcast, local=True)
def fold_bitcast(op: Op, editor: Editor) -> bool:
    """Reads a constant's bits as another type, and drops a bitcast that changes nothing or undoes another."""
    source, type_ = op.operands[0], op.result.type
    if isinstance(source.owner, arith.Bitcast) and source.owner.source.type is type_:
        source = source.owner.source
    if source.type is not type_:
        scalar, element = scalar_of(source), element_of(type_)
        if scalar is None or not is_number_type(element):
            return False
        bits = scalar.bits if isinstance(scalar, FloatAttr) else scalar.value
        if isinstance(element, FloatType):
            source = editor.constant(op, FloatAttr(bits % (1 << element.width), element), type_)
        else:
            source = editor.constant(op, IntegerAttr.wrapping(bits, element), type_)
    editor.replace(op, [source])
    return True


@CONSTANTS.structural("passed-check", lt.Require, "cf.assert", local=True, owners=first_constant)
def passed_check(op: Op, editor: Editor) -> bool:
    """Erases a check whose condition is `true`."""
    if integer_of(op.operands[0]) != 1:
        return False
    editor.replace(op, op.operands[1:2])
    return True


@CONSTANTS.structural("passed-subscript", lt.Subscript, local=True, owners=all_constant)
def passed_subscript(op: lt.Subscript, editor: Editor) -> bool:
    """Resolves a constant Python subscript that lies within a constant size."""
    position, size = integer_of(op.position), integer_of(op.size)
    if position is None or size is None or not -size <= position < size:
        return False
    editor.replace(op, [editor.constant(op, position % size, op.result.type)])
    return True


@CONSTANTS.structural("share-constants", arith.Constant)
def share_constants(op: arith.Constant, editor: Editor) -> bool:
    """Moves a constant to the start of its function, or replaces it by the equal one there."""
    assert op.parent is not None
    home = editor.home(op.parent)
    known = editor._shared.get((home, op.value))
    if known is op:
        return False
    if known is not None and known.parent is home:
        editor.replace(op, known.results)
        return True
    editor._shared[home, op.value] = op
    last, earlier = editor._last_shared.get(home), op.prev
    editor._last_shared[home] = op
    while isinstance(earlier, arith.Constant) and editor._shared.get((home, earlier.value)) is not earlier:
        earlier = earlier.prev
    if op.parent is home and (earlier is None or isinstance(earlier, arith.Constant)):
        return False
    if last is not None and last.parent is home:
        editor.insert(op, after=last)
    else:
        editor.insert(op, before=home.first)
    return True
