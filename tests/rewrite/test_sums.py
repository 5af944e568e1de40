import random

import pytest

from looptree.passes.forms import canonicalize
from looptree.passes.refinement import check
from looptree.syntax import parse


def function(expression, type_="index"):
    """The IR of a Python expression over x, y and z."""
    lines = []

    class Value:
        def __init__(self, text=None, name=None):
            self.name = name or f"%v{len(lines)}"
            lines.extend([f"{self.name} = {text} : {type_}"] if text else [])

    def operation(name, is_reflected):
        def build(*operands):
            values = [x if isinstance(x, Value) else Value(f"arith.constant {x}") for x in operands]
            return Value("arith.{} {}, {}".format(name, *(x.name for x in (values[::-1] if is_reflected else values))))

        return build

    for name in ("add", "sub", "mul"):
        setattr(Value, f"__{name}__", operation(f"{name}i", False))
        setattr(Value, f"__r{name}__", operation(f"{name}i", True))
    result = eval(expression, {name: Value(name=f"%{name}") for name in "xyz"})
    return parse(
        f"func.func @f(%x: T, %y: T, %z: T) -> T {{ {' '.join(lines)} return {result.name} : T }}".replace("T", type_)
    )


def spelling(expression):
    def tree(value):
        if value.hint in ("x", "y", "z"):
            return value.hint
        return value.owner.attributes.get("value") or (value.owner.name, *map(tree, value.owner.operands))

    canonicalize(module := function(expression), check=True)
    return tree(module.body.first.body.entry.terminator.operands[0])


@pytest.mark.parametrize(
    "spellings",
    [
        ("(x + 1) + y", "x + (y + 1)", "1 + (x + y)", "(x + 3) - (2 - y)"),
        ("x - (y + 2)", "(x - 2) - y", "x + (-2 - y)", "x + (y + 2) * -1"),
        ("x * 4 + y", "(x * 5 + y) - x", "(x + z) * 4 + (y - z * 4)"),
    ],
)
def test_equal_subscripts_get_one_spelling(spellings):
    assert len(set(map(spelling, spellings))) == 1


def test_random_sums_keep_their_values_and_lower_the_measure():
    rng = random.Random(0)

    def term(depth):
        if not depth:
            return rng.choice("xyz")
        other = rng.choice([term(depth - 1), term(0), rng.randrange(-128, 128)])
        pair = rng.sample([term(depth - 1), other], 2)
        return "({} {} {})".format(pair[0], rng.choice("+-*" if isinstance(other, int) else "+-"), pair[1])

    for _ in range(60):
        before = function(term(3), "i8")
        canonicalize(after := before.clone(), check=True)
        assert check(before, after)[0].status == "proved", str(before)
