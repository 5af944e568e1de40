"""`looptree check`: says which jitted functions of a file or a package would compile."""

from __future__ import annotations

import textwrap
from collections import Counter
from pathlib import Path

import click


@click.command("check")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
def command(path: Path) -> None:
    """List which jitted functions would compile, Numba's included, and why not.

    PATH is a Python file or a folder. Its modules are imported, with looptree's decorators in place of Numba's.
    The types come from signatures, or else are guessed from the text. The exit status is 1 if any is refused.
    """
    from looptree._jit.checking import check

    counts: Counter[str] = Counter()
    for verdict in check(path):
        counts[verdict.word] += 1
        basis = " (with guessed types)" if verdict.is_guessed else ""
        click.echo(f"{verdict.word:<8}{verdict.name}  {verdict.place.file}:{verdict.place.line}{basis}")
        if verdict.problem:
            click.echo(textwrap.indent(str(verdict.problem), " " * 8))
    if counts["unsure"]:
        click.echo(f"for {counts['unsure']} the guessed types may be wrong; a signature or a call would settle it")
    click.echo(f"{counts['ok']} of {counts.total()} would compile" if counts else f"{path} has no jitted functions")
    raise SystemExit(1 if counts["refused"] else 0)
