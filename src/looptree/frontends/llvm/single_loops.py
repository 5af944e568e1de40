"""Finds the single loops that LLVM leaves scalar, and that the optimizer may speed up."""

from __future__ import annotations

from itertools import combinations

from looptree.frontends.llvm.forms import Forms
from looptree.frontends.llvm.terms import Evaluate, Repeat, Statement, Store, subterms, walk


def stays_scalar(statements: list[Statement]) -> bool:
    forms = Forms(statements, ())
    loops = [statement for statement in statements if isinstance(statement, Repeat)]
    return any(_has_backward_dependence(loop, forms) or _acts_rarely(loop, forms) for loop in loops)


def _acts_rarely(loop: Repeat, forms: Forms) -> bool:
    """Whether it keeps the least or the greatest float, or filters. Such a loop can be screened."""
    if any(isinstance(statement, Store) for statement in loop.body):
        return False
    addresses = {part for s in walk(loop.body) if isinstance(s, Store) for part in subterms(s.address)}
    for variable in (variable for variable in loop.variables if variable.following.opcode == "select"):
        test = variable.following.arguments[0]
        is_extreme = test.opcode == "fcmp" and variable.carried in test.arguments and not forms.is_fixed(test)
        if is_extreme or variable.carried in addresses:
            return True
    return False


def _has_backward_dependence(loop: Repeat, forms: Forms) -> bool:
    """Whether a later statement meets a cell that an earlier one comes to in a later iteration."""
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
