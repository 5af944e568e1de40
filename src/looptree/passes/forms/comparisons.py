"""The form `comparisons`."""

from __future__ import annotations

from looptree.dialects import arith
from looptree.ir import Value, i1
from looptree.passes.forms.constants import integer_of
from looptree.rewrite import Editor, NormalForm, expressions

COMPARISONS = NormalForm(
    "comparisons",
    "No comparison has a fixed outcome, a constant on its left or a negation around it, and no select has a known or "
    "negated condition, a test by `ne` or a non-strict integer comparison, equal arms, or an arm that "
    "repeats the condition.",
    expressions,
    proved=True,
)

COMPARISONS.table(
    {
        "select-true": "select(true, x, y) -> x",
        "select-false": "select(false, x, y) -> y",
        "select-same": "select(c, x, x) -> x",
        "select-condition": "select(c, true, false) -> c",
        "select-negation": "select(c, false, true) -> xori(c, true)",
        "select-one-or-zero": "select(c, 1, 0) -> extui(c)",
        "select-zero-or-one": "select(c, 0, 1) -> extui(xori(c, true))",
        "select-negated": "select(xori(c, true), x, y) -> select(c, y, x)",
        "select-again-then": "select(c, select(c, x, y), z) -> select(c, x, z)",
        "select-again-else": "select(c, x, select(c, y, z)) -> select(c, x, z)",
        "select-equal": "select(eq(x, y), x, y) -> y",
        "select-equal-swapped": "select(eq(x, y), y, x) -> x",
        "select-unequal": "select(ne(x, y), x, y) -> x",
        "select-unequal-swapped": "select(ne(x, y), y, x) -> y",
        "equals-true": "eq(c, true) -> c",
        "differs-from-false": "ne(c, false) -> c",
        "equals-false": "eq(c, false) -> xori(c, true)",
        "differs-from-true": "ne(c, true) -> xori(c, true)",
        "extui-is-not-zero": "ne(extui(i1(c)), 0) -> c",
        "extsi-is-not-zero": "ne(extsi(i1(c)), 0) -> c",
        "below-zero": "ult(x, 0) -> false",
        "at-least-zero": "uge(x, 0) -> true",
        "above-highest-unsigned": "ugt(x, -1) -> false",
        "at-most-highest-unsigned": "ule(x, -1) -> true",
        "below-lowest": "slt(x, MIN) -> false",
        "at-least-lowest": "sge(x, MIN) -> true",
        "above-highest": "sgt(x, MAX) -> false",
        "at-most-highest": "sle(x, MAX) -> true",
        "never": "ffalse(x, y) -> false",
        "always": "ftrue(x, y) -> true",
    }
)

# Each predicate: its negation, its mirror image, and its outcome for equal operands.
_INTEGER_PREDICATES = {
    "eq": ("ne", "eq", "true"),
    "ne": ("eq", "ne", "false"),
    "slt": ("sge", "sgt", "false"),
    "sle": ("sgt", "sge", "true"),
    "sgt": ("sle", "slt", "false"),
    "sge": ("slt", "sle", "true"),
    "ult": ("uge", "ugt", "false"),
    "ule": ("ugt", "uge", "true"),
    "ugt": ("ule", "ult", "false"),
    "uge": ("ult", "ule", "true"),
}
for _test, (_negation, _mirror, _reflexive) in _INTEGER_PREDICATES.items():
    COMPARISONS.table(
        {
            f"{_test}-self": f"{_test}(x, x) -> {_reflexive}",
            f"{_test}-constant-right": f"{_test}(A, x) -> {_mirror}(x, A)",
            f"not-{_test}": f"xori({_test}(x, y), true) -> {_negation}(x, y)",
            f"{_test}-xor-{_negation}": f"xori({_test}(x, y), {_negation}(x, y)) -> true",
        }
    )
for _test in ("ne", "sge", "sle", "uge", "ule"):
    _negation = _INTEGER_PREDICATES[_test][0]
    COMPARISONS.table({f"select-{_test}": f"select({_test}(x, y), a, b) -> select({_negation}(x, y), b, a)"})
for _test in ("eq", "ne"):
    for _cast in ("extsi", "extui"):
        COMPARISONS.table({f"{_test}-of-{_cast}": f"{_test}({_cast}(x), {_cast}(y)) -> {_test}(x, y)"})
for _test, _outcome in (("olt", "false"), ("ogt", "false"), ("one", "false"), ("ueq", "true")):
    COMPARISONS.table({f"{_test}-self": f"{_test}(x, x) -> {_outcome}"})


def _truth(value: Value, condition: Value) -> bool | None:
    """What `value` is where `condition` holds, if it is the same test or the opposite one."""
    op, test = value.owner, condition.owner
    if value is condition:
        return True
    if isinstance(op, arith.XOrI) and op.lhs is condition and integer_of(op.rhs) == 1:
        return False
    if not isinstance(op, arith.CmpI) or not isinstance(test, arith.CmpI) or op.operands != test.operands:
        return None
    own, other = (arith.INT_PREDICATES[each.predicate.value] for each in (op, test))
    return {other: True, _INTEGER_PREDICATES[other][0]: False}.get(own)


@COMPARISONS.structural("decided-arm", arith.Select)
def decided_arm(op: arith.Select, editor: Editor) -> bool:
    """Resolves an arm of a select that is, extends or selects on the same test, or on the opposite one."""
    if op.condition.type is not i1 or isinstance(op.condition.owner, arith.Constant):
        return False
    for position in (1, 2):
        arm = op.operands[position]
        inner = arm.owner
        truth = _truth(inner.operands[0] if isinstance(inner, arith.Select | arith.ExtUI) else arm, op.condition)
        if truth is not None:
            holds = truth == (position == 1)
            known = (
                inner.operands[2 - holds] if isinstance(inner, arith.Select) else editor.constant(op, holds, arm.type)
            )
            editor.set_operands(op, [known if n == position else operand for n, operand in enumerate(op.operands)])
            return True
    return False
