"""A normal form for `looptree prove my_rules.py`."""

from looptree.rewrite import NormalForm, count_of, expressions

CHEAP = NormalForm("cheap", "Nothing is multiplied by two.", measure=(count_of("arith.muli"), expressions))
CHEAP.rule("double", "muli(x, 2) -> addi(x, x)")
