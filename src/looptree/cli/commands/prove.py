"""`looptree prove`: checks rewrite rules with an SMT solver."""

from __future__ import annotations

import importlib
import runpy
import traceback
from collections import Counter
from pathlib import Path

import click

from looptree.diagnostics import CompileError, Span, error
from looptree.passes.forms import FORMS
from looptree.rewrite import NormalForm
from looptree.rewrite.overlaps import find_overlaps
from looptree.rewrite.rules import Declarative, Rule


@click.command()
@click.argument("modules", nargs=-1, metavar="[MODULE]...")
@click.option("--form", "forms", multiple=True, metavar="NAME", help="Only this form. May be repeated.")
@click.option("--rule", "names", multiple=True, metavar="NAME", help="Only this rule. May be repeated.")
@click.option("--effort", type=click.IntRange(1, 1000), default=1, help="Multiply the solver's budget of work.")
@click.option("--overlaps/--no-overlaps", default=True, help="Look for overlapping rules whose results differ.")
@click.option("--list", "only_list", is_flag=True, help="Show the rules and prove nothing.")
def command(
    modules: tuple[str, ...],
    forms: tuple[str, ...],
    names: tuple[str, ...],
    effort: int,
    overlaps: bool,
    only_list: bool,
) -> None:
    """Prove that rewrite rules keep the meaning of programs.

    Checks looptree's own rules, or the normal forms in each MODULE, a Python file or an importable name.
    Exits with 1 if a rule is wrong, or undecided at a width that it does not exclude.
    """
    shipped = {rule for form in FORMS.values() for rule in form.rules}
    found = [form for module in modules for form in _forms_in(module)]
    known = [rule for form in dict.fromkeys([*FORMS.values(), *found]) for rule in form.rules]
    rules = [rule for rule in known if rule not in shipped] if modules else known
    if not rules:
        remedy = 'define one at the top level, as in `MINE = NormalForm("mine", ...)`, and add rules to it'
        raise error(f"`{', '.join(modules)}` holds no normal form with rules of its own", help=remedy)
    rules = _chosen(rules, forms, names)
    if only_list:
        for rule in rules:
            click.echo(f"{rule}: {rule.text if isinstance(rule, Declarative) else 'structural'}")
        return
    statuses = _prove(rules, effort)
    counts = Counter(statuses.values())
    summary = f"{counts['proved']} proved, {counts['wrong']} wrong, {counts['unproved']} unproved"
    summary += f", {counts['tested']} structural (tested, not proved)"
    if overlaps:
        usable = [rule for rule in known if statuses.get(rule) not in ("wrong", "unproved")]
        open_ = list(
            find_overlaps([rule for rule in rules if isinstance(rule, Declarative) and rule in usable], usable)
        )
        for overlap in open_:
            click.echo(f"{'overlap':9}{overlap}")
        summary += f"; {len(open_)} overlaps do not meet again"
    click.echo(summary)
    if counts["wrong"] or counts["unproved"]:
        raise SystemExit(1)


def _prove(rules: list[Rule], effort: int) -> dict[Rule, str]:
    try:
        from looptree.rewrite.prover import prove
        from looptree.rewrite.solver import EFFORT
    except ImportError as problem:
        raise error(f"proving needs z3: {problem}", help="run `pip install 'looptree[prove]'`") from None
    statuses: dict[Rule, str] = {}
    for rule in rules:
        if not isinstance(rule, Declarative):
            statuses[rule] = "tested"
            click.echo(f"{'tested':9}{rule}: structural, so not proved")
            continue
        verdict = prove(rule.equation, EFFORT * effort)
        statuses[rule] = verdict.status
        line = f"{verdict.status:9}{rule}: {rule.text}"
        if verdict.counterexample:
            place = f"\n{'':9}at {rule.span.file}:{rule.span.line}" if rule.span else ""
            line += f"{place}\n{'':9}counterexample: {verdict.counterexample}"
        elif verdict.undecided:
            line += f"  [{' '.join(verdict.proved) or 'no width'}; undecided: {' '.join(verdict.undecided)}]"
            line += f"\n{'':9}raise `--effort`, or end the rule with `except` and the types to leave out"
        else:
            line += f"  [{' '.join(verdict.proved) or 'it is well typed at no width'}]"
        click.echo(line)
    return statuses


def _chosen(rules: list[Rule], forms: tuple[str, ...], names: tuple[str, ...]) -> list[Rule]:
    for wanted in forms:
        if wanted not in (known := dict.fromkeys(rule.form.name for rule in rules)):
            raise error(f"there is no normal form `{wanted}`", help=f"the forms are {', '.join(known)}")
    rules = [rule for rule in rules if not forms or rule.form.name in forms]
    for wanted in names:
        if not any(wanted in (rule.name, str(rule)) for rule in rules):
            raise error(f"there is no rule `{wanted}`", help="`looptree prove --list` shows the rules")
    return [rule for rule in rules if not names or rule.name in names or str(rule) in names]


def _forms_in(module: str) -> list[NormalForm]:
    is_file = module.endswith(".py") or Path(module).is_file()
    if is_file and not Path(module).is_file():
        raise error(f"cannot read `{module}`: there is no such file", help="give a Python file or a module's name")
    try:
        names = runpy.run_path(module) if is_file else vars(importlib.import_module(module))
    except CompileError:
        raise
    except Exception as problem:
        frames = [frame for frame in traceback.extract_tb(problem.__traceback__) if frame.filename == module]
        line = problem.lineno if isinstance(problem, SyntaxError) else frames[-1].lineno if frames else None
        message = f"cannot load `{module}`: {type(problem).__name__}: {problem}"
        remedy = "give a Python file, or the name of a module, that runs without an error"
        raise error(message, Span(module, line) if is_file and line else None, help=remedy) from None
    return [value for value in names.values() if isinstance(value, NormalForm)]
