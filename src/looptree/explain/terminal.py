"""Renders a report for a terminal. Nothing from the program is read as markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from looptree.explain.report import Explanation, NestExplanation


def _text(text: str, style: str = "") -> Text:
    """Source text could otherwise send escape sequences to the terminal."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text), style)


def _tree(code: str) -> Text:
    coloured = Syntax("", "python", theme="ansi_dark", background_color="default").highlight(_text(code).plain)
    coloured.rstrip()
    coloured.no_wrap = False
    return coloured


def _section(title: str, parts: Iterable[RenderableType]) -> Iterator[RenderableType]:
    if content := list(parts):
        yield Text(f"\n{title}", "bold")
        yield Padding(Group(*content), (0, 0, 0, 2), expand=False)


def _nest(nest: NestExplanation) -> Iterator[RenderableType]:
    yield Text.assemble("\n", _text(nest.title, "bold cyan"), ": ", _text(nest.verdict))
    numbered = enumerate(nest.source, nest.line or 1)
    yield from _section("Source", (Text.assemble((f"{n:>4} | ", "dim"), _text(line)) for n, line in numbered))
    yield from _section("Measured", [_text(nest._what_ran, "magenta")] if nest._what_ran else [])
    yield from _section("Notes", (_text(f"- {note}") for note in nest.notes))
    if nest.left_because is not None:
        return
    for title, tree in (("Before", nest.before), ("Normalized", nest.normalized), ("After", nest.after)):
        yield from _section(title, [_tree(tree)] if tree else [])
    chain = [_text(step, "green") for step in nest.chain]
    yield from _section("Chain", chain or [Text("no steps")])
    guard = [_text(f"- {test}") for test in nest.guard]
    yield from _section("Guard (if it fails, the loops run as written)", guard or [Text("nothing to test")])
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", no_wrap=True)
    table.add_row(f"{nest.cycles or 0:,}", Text("chosen", "green"))
    for candidate in nest.runners_up:
        table.add_row(f"{candidate.cycles:,}", _text("; ".join(candidate.steps) or "as written"))
    yield from _section("Runners-up (estimated cycles)", [table] if nest.runners_up else [])
    refusals = []
    for refused in nest.refused:
        refusals.append(Text.assemble(_text(refused.step, "yellow"), ": ", _text(refused.reason)))
        refusals += [_text(f"  {note}") for note in refused._notes]
    yield from _section("Refused", refusals)


def renderable(explanation: Explanation) -> RenderableType:
    settings = ", ".join(f"{name}={value}" for name, value in explanation.settings.items())
    parts: list[RenderableType] = [Text.assemble(_text(explanation.title, "bold"), "  ", _text(settings, "dim"))]
    if times := explanation._times:
        table = Table.grid(padding=(0, 2))
        for justify in ("right", "right", "left"):
            table.add_column(justify=justify)
        for title, seconds in times:
            table.add_row(f"{seconds * 1e3:,.3f} ms", f"{seconds / times[0][1]:.0%}", _text(title))
        parts += _section("Time (a loop's includes the nests inside it)", [table])
    parts += [part for nest in explanation.nests for part in _nest(nest)] or [
        Text("There is no loop nest to optimize.")
    ]
    return Group(*parts)
