"""Under `if (i != j)`, a load of `a[i]` or `a[j]` may as well ignore the test: another iteration makes it anyway."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.arrays import Array
from looptree.frontends.llvm.polynomials import Polynomial
from looptree.frontends.llvm.survey import Survey
from looptree.frontends.llvm.terms import Branch, Evaluate, Repeat, Statement, Term, integer


def readable_loads(survey: Survey, arrays: Iterable[Array]) -> set[Term]:
    """The guard gets the test that the other iteration exists."""
    subscripts = {access.site: own for array in arrays for access, own in array.subscripts.items()}
    readable = set()
    for branch, around in _unconditional(survey, survey.region.statements, []):
        if not isinstance(branch, Branch) or (found := _disequality(survey, branch)) is None:
            continue
        difference, body = found
        for statement, inside in _unconditional(survey, body, []):
            if not isinstance(statement, Evaluate) or (own := subscripts.get(statement.value)) is None:
                continue
            limits = [x for loop in (*around, *inside) for side in survey.limits[loop] for x in side]
            if not all(map(survey.space.is_plain, own)):
                continue
            free = set(difference.atoms) - {atom for x in (*own, *limits) for atom in x.atoms}
            if any(_require_two_trips(survey, loop) for loop in around if loop.counter in free):
                readable.add(statement.value)
    return readable


def _unconditional(
    survey: Survey, statements: list[Statement], around: list[Repeat]
) -> Iterator[tuple[Statement, list[Repeat]]]:
    """The statements that only regular loops are around, with those loops."""
    for statement in statements:
        yield statement, around
        if isinstance(statement, Repeat) and not survey.is_irregular(statement):
            yield from _unconditional(survey, statement.body, [*around, statement])


def _disequality(survey: Survey, branch: Branch) -> tuple[Polynomial, list[Statement]] | None:
    """What must not be 0 for one of its bodies to run, and that body."""
    for holds, body in zip((True, False), branch.bodies, strict=True):
        cases, _ = (branch in survey.tests and survey.forms.cases(branch.condition, holds)) or ([], ())
        if [len(case) for case in cases] == [1, 1] and (cases[0][0] + cases[1][0]).number == -2:
            return cases[0][0] + 1, body
    return None


def _require_two_trips(survey: Survey, loop: Repeat) -> bool:
    starts, stops = survey.limits[loop]
    lengths = [stop - start for start in starts for stop in stops]
    if not all(survey.forms.are_fixed(x) and x.number not in (0, 1) for x in lengths):
        return False
    for length in survey.space.constraints(lengths):
        survey.space.prelude.require(terms.compare("sgt", survey.space.evaluated(length), integer(1)))
    return True
