"""Finds the single loops that LLVM cannot vectorize with their statements in the order written."""

from __future__ import annotations

from itertools import combinations

from looptree.frontends.llvm.forms import Forms
from looptree.frontends.llvm.terms import Evaluate, Repeat, Statement, Store, walk


def has_backward_dependence(statements: list[Statement]) -> bool:
    """Whether a later statement meets a cell that an earlier one comes to in a later iteration."""
    forms = Forms(statements, ())
    for loop in (statement for statement in statements if isinstance(statement, Repeat)):
        accesses, stores = [], 0
        for statement in walk(loop.body):
            if isinstance(statement, Store):
                accesses.append((forms.of(statement.address).value, stores, True))
                stores += 1
            elif isinstance(statement, Evaluate) and statement.value.opcode == "load":
                accesses.append((forms.of(statement.value.arguments[0]).value, stores, False))
        for (first, early, first_writes), (second, late, second_writes) in combinations(accesses, 2):
            if early < late and (first_writes or second_writes) and (step := first.coefficient(loop.counter)):
                iterations, rest = divmod((second - first).number or 0, step)
                if iterations > 0 and not rest:
                    return True
    return False
