"""The `looptree` command."""

from __future__ import annotations

import click

__all__ = ["main"]


@click.group()
@click.version_option(package_name="looptree")
def main() -> None:
    """Make plain loops fast without changing their answers."""


@main.command()
def demo() -> None:
    """Compile a few kernels, show each nest before and after, and time them."""
    from looptree.cli.demo import run_demo

    raise SystemExit(0 if run_demo() else 1)
