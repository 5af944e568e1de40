"""`looptree cache`: shows and clears the machine code that is kept on disk."""

from __future__ import annotations

import time

import click

from looptree.backend import cache

_SHOWN = 20


def _amount(entries: list[cache.Entry]) -> str:
    return f"{len(entries)} {'entry' if len(entries) == 1 else 'entries'}, {sum(e.size for e in entries) / 1e6:.2f} MB"


@click.command("cache")
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
@click.option("--all", "everything", is_flag=True, help=f"List every entry, not only the {_SHOWN} used last.")
def command(action: str, everything: bool) -> None:
    """Show the disk cache, or clear it.

    LOOPTREE_CACHE_DIR sets its folder, and LOOPTREE_CACHE_MB its size.
    """
    try:
        folder = cache.folder()
    except OSError as problem:
        raise click.ClickException(str(problem)) from None
    entries = cache.entries()
    if action == "clear":
        cache.trim(0)
        if left := [entry for entry in cache.entries() if entry in entries]:
            raise click.ClickException(f"cannot remove {_amount(left)} from {folder}; check its permissions")
        click.echo(f"removed {_amount(entries)} from {folder}")
        return
    try:
        limit = cache.limit()
    except ValueError as problem:
        raise click.ClickException(str(problem)) from None
    click.echo(f"{folder}: {_amount(entries)} of at most {limit / 1e6:g} MB")
    for entry in entries if everything else entries[:_SHOWN]:
        used = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.last_used))
        click.echo(f"  {used}  {entry.size / 1e3:7.1f} kB  {entry.label()}")
    if not everything and len(entries) > _SHOWN:
        click.echo(f"  and {len(entries) - _SHOWN} more; --all lists them")
