"""`looptree cc`"""

from __future__ import annotations

import click

from looptree.cc.driver import main

_USAGE = """\
Usage: looptree cc [--threads[=N]] [--remarks] CLANG_ARGUMENTS...

  Compile C as clang does, with its loop nests optimized (from -O1 up).

Options:
  --threads[=N]  Let nests run on N threads, or on as many as this machine has.
  --remarks      Say what was done with each nest, or why nothing was.

All other arguments are clang's: see `clang --help`. LOOPTREE_CLANG names the clang to use.\
"""


class _Verbatim(click.Command):
    """Every argument is clang's to read, `--` included."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args


@click.command("cc", cls=_Verbatim, context_settings={"allow_extra_args": True})
@click.pass_context
def command(ctx: click.Context) -> None:
    """Compile C as clang does, with its loop nests optimized."""
    if ctx.args == ["--help"]:
        click.echo(_USAGE)
    else:
        ctx.exit(main(ctx.args))
