"""`looptree check`: says which jitted functions of a file or a package would compile."""

from __future__ import annotations

import textwrap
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

    total = refused = 0
    for place, name, problem, is_guessed in check(path):
        total, refused = total + 1, refused + bool(problem)
        basis = " (with guessed types)" if is_guessed else ""
        click.echo(f"{'refused' if problem else 'ok':<8}{name}  {place.file}:{place.line}{basis}")
        if problem:
            click.echo(textwrap.indent(str(problem), " " * 8))
    click.echo(f"{total - refused} of {total} would compile" if total else f"{path} has no jitted functions")
    raise SystemExit(1 if refused else 0)
