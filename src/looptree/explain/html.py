"""Renders a report as HTML. All text from the program goes through `escape` or Pygments, which escapes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from pygments import highlight  # type: ignore[import-untyped]
from pygments.formatters.html import HtmlFormatter  # type: ignore[import-untyped]
from pygments.lexers import get_lexer_by_name  # type: ignore[import-untyped]

if TYPE_CHECKING:
    from looptree.explain.report import Explanation, NestExplanation, RefusedStep


_LANGUAGES = {".c": "c", ".h": "c", ".ll": "llvm", ".mlir": "text"}


def _prose(text: str) -> str:
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(text))


def _code(text: str, language: str = "python", first_line: int | None = None) -> str:
    lines = highlight(text, get_lexer_by_name(language, stripnl=False), HtmlFormatter(nowrap=True)).split("\n")
    rows = []
    for offset, (line, plain) in enumerate(zip(lines, text.rstrip("\n").split("\n"), strict=False)):
        number = "" if first_line is None else f'<span class="lt-number">{first_line + offset}</span>'
        # A long line wraps under its own indentation.
        hang = len(plain) - len(plain.lstrip()) + 6
        rows.append(f'<span class="lt-line" style="--hang:{hang}ch">{number}{line}\n</span>')
    return f"<pre>{''.join(rows)}</pre>"


def _panel(title: str, content: str, note: str = "") -> str:
    return f"<section><h3>{title} <small>{note}</small></h3>{content}</section>" if content else ""


def _candidates(nest: NestExplanation) -> str:
    rows = [("chosen", nest.cycles or 0), *(("; ".join(c.steps) or "as written", c.cycles) for c in nest.runners_up)]
    return _bars([(steps, cycles, f"{cycles:,}") for steps, cycles in rows]) if nest.runners_up else ""


def _bars(rows: Sequence[tuple[str, float, str]]) -> str:
    """Each row has a label, a length, and that length as text."""
    longest = max([length for _, length, _ in rows]) or 1
    cells = "".join(
        f'<tr><td>{escape(label)}</td><td class="lt-cost">{text}</td>'
        f'<td class="lt-bar"><i style="width:{100 * length / longest:.1f}%"></i></td></tr>'
        for label, length, text in rows
    )
    return f"<table>{cells}</table>"


def _refusal(refused: RefusedStep) -> str:
    details = "".join(f"<p>{_prose(note)}</p>" for note in refused._notes)
    return f'<div class="lt-refusal"><b>{escape(refused.step)}</b>: {_prose(refused.reason)}{details}</div>'


def _nest(nest: NestExplanation) -> str:
    language = _LANGUAGES.get(Path(nest.file or "").suffix, "python")
    source = _panel("Source", _code("\n".join(nest.source), language, nest.line) if nest.source else "")
    heading = f"<h2>{escape(nest.title)} <small>{_prose(nest.verdict)}</small></h2>"
    heading += _panel("Measured", f"<p>{escape(nest._what_ran)}</p>" if nest._what_ran else "")
    notes = "".join(f"<li>{_prose(note)}</li>" for note in nest.notes)
    heading += _panel("Notes", notes and f"<ul>{notes}</ul>")
    if nest.left_because is not None:
        return f"<article>{heading}{source}</article>"
    chain = "".join(f"<li>{escape(step)}</li>" for step in nest.chain)
    guard = "".join(f"<li>{_prose(test)}</li>" for test in nest.guard) or "<li>nothing to test</li>"
    left = (
        source
        + _panel("Before", _code(nest.before))
        + _panel("Normalized", (nest.normalized and _code(nest.normalized)) or "")
    )
    refused = _panel("Refused", "".join(map(_refusal, nest.refused)))
    guarded = _panel("Guard", f"<ul>{guard}</ul>", "if it fails, the loops run as written")
    return f"""<article>{heading}
{_panel("Chain", chain and f'<ol class="lt-chain">{chain}</ol>')}
<div class="lt-columns"><div>{left}</div><div>{_panel("After", _code(nest.after))}</div></div>
<div class="lt-columns"><div>{guarded}{refused}</div>
<div>{_panel("Runners-up", _candidates(nest), "estimated cycles")}</div></div>
</article>"""


def fragment(explanation: Explanation) -> str:
    """For a notebook. Its style reaches nothing outside it."""
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    settings = ", ".join(f"{name}={value}" for name, value in explanation.settings.items())
    nests = "\n".join(map(_nest, explanation.nests)) or "<p>There is no loop nest to optimize.</p>"
    title = f"<h1>{escape(explanation.title)} <small>{escape(settings)}</small></h1>"
    if times := [(label, seconds, f"{seconds * 1e3:,.3f} ms") for label, seconds in explanation._times]:
        title += f"<article>{_panel('Time', _bars(times), 'with the nests inside each loop')}</article>"
    return f'<div class="looptree"><style>{style}</style>{title}\n{nests}</div>'


def page(explanation: Explanation) -> str:
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>looptree: {escape(explanation.title)}</title></head>
<body style="margin:0">{fragment(explanation)}</body></html>
"""
