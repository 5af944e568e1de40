"""The `looptree` command."""

from __future__ import annotations

import importlib
import pkgutil
from typing import Any

import click

from looptree.cli import commands
from looptree.diagnostics import CompileError

__all__ = ["main"]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("cxx", "c++") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('+', 'x')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CompileError as problem:
            click.echo(problem, err=True)
            ctx.exit(1)


@click.group(cls=_Commands)
@click.version_option(package_name="looptree")
def main() -> None:
    """Make plain loops fast without changing their answers."""
