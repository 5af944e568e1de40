"""`looptree explain`: what is done with each loop nest of a file, and why."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from looptree.cc.driver import SOURCE_SUFFIXES
from looptree.cli.crashes import reporting_crashes
from looptree.cli.sources import read_source, write_output
from looptree.diagnostics import error
from looptree.explain.report import Code, Explanation

if TYPE_CHECKING:
    from looptree.ir import Op

_STAGES = ("input", "canonical", "nest", "target", "lower")


class _Settings(NamedTuple):
    fastmath: bool
    threads: int | None
    schedule: str | None
    target: str | None


def _python(path: Path, words: Sequence[str], settings: _Settings) -> Explanation:
    from looptree._jit.examples import explain_file

    return explain_file(path, words, **settings._asdict())


def _mlir(path: Path, settings: _Settings) -> Explanation:
    from looptree import pipeline, syntax
    from looptree.explain.nests import explain_nests
    from looptree.pipeline.schedules import as_schedule

    module = syntax.parse(read_source(str(path)).text, str(path))
    options = pipeline.Options(pipeline.find_target(settings.target or "host"), settings.threads or 1)
    schedule = as_schedule(settings.schedule or "")
    stages = {"input": syntax.to_text(module)}

    def observe(stage: str, root: Op) -> None:
        stages[stage] = syntax.to_text(root)

    reports = pipeline.standard().only("canonical", "nest").run(module, options, schedule, after_stage=observe)
    facts = {"cpu": options.target.cpu, "threads": options.threads}
    return Explanation(path.name, facts, explain_nests(reports), Code(stages, None, options.target))


def _c(path: Path, flags: Sequence[str], threads: int) -> Explanation:
    from looptree.cc import explain_file
    from looptree.explain.nests import explain_nests

    return Explanation(
        path.name,
        {"flags": " ".join(flags)} if flags else {},
        explain_nests(explain_file(path, flags, threads=threads)),
    )


def _explanation(file: str, words: Sequence[str], settings: _Settings) -> Explanation:
    if (named := re.fullmatch(r"(.+\.py)::?(\w+)", file)) and not Path(file).exists():
        file, words = named[1], [named[2], *words]
    path = Path(file)
    if not path.is_file():
        raise error(f"there is no file {file}", help="give a .py, .c, .cpp, .f90, .ll or .mlir file")
    if path.suffix == ".py":
        return _python(path, words, settings)
    if path.suffix == ".mlir":
        if words or settings.fastmath:
            raise click.UsageError("an MLIR file takes no arguments, and its ops carry their own fastmath flags")
        with reporting_crashes():
            return _mlir(path, settings)
    if path.suffix.lower() not in (*SOURCE_SUFFIXES, ".ll"):
        raise error(f"cannot tell the language of {file}", help="give a .py, .c, .cpp, .f90, .ll or .mlir file")
    if any(settings._replace(threads=None)):
        raise click.UsageError("for C, give clang's own flags after the file, such as -ffast-math or -march=native")
    with reporting_crashes():
        return _c(path, words, settings.threads or 1)


@click.command("explain", context_settings={"ignore_unknown_options": True})
@click.argument("file")
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[FUNCTION [ARGUMENT]... | CLANG_FLAG...]")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--html", metavar="PATH", help="Write the report as one HTML page; - prints it.")
@click.option("--ir", "stage", type=click.Choice(_STAGES), help="Print the IR after a stage.")
@click.option("--llvm", is_flag=True, help="Print the LLVM IR.")
@click.option("--asm", is_flag=True, help="Print the assembly.")
@click.option("--fastmath", is_flag=True, help="Allow reassociation and fused multiply-add.")
@click.option("--threads", type=click.IntRange(1), help="Plan for this many threads.")
@click.option("--schedule", metavar="FILE_OR_TEXT", help="Use this schedule in place of the search.")
@click.option("--target", metavar="NAME", help="Plan for another machine: avx2, avx512 or neon.")
def command(
    file: str,
    words: tuple[str, ...],
    as_json: bool,
    html: str | None,
    stage: str | None,
    llvm: bool,
    asm: bool,
    **settings: Any,
) -> None:
    """Show what is done with each loop nest of a .py, .c, .cpp, .f90, .ll or .mlir FILE, and why.

    \b
    looptree explain kernels.py matmul 'f64[500,500]' 'f64[500,500]' 'np.ones((500, 500)).T'
    looptree explain script.py             # Runs it, and explains the jitted functions that it calls.
    looptree explain gemm.c -O3 -march=native --html gemm.html
    """
    if sum(map(bool, (as_json, html == "-", stage, llvm, asm))) > 1:
        raise click.UsageError("give only one of --json, --html -, --ir, --llvm and --asm")
    try:
        report = _explanation(file, words, _Settings(**settings))
        if html and html != "-":
            write_output(html, report.to_html())
        if stage or llvm or asm:
            click.echo(report.ir(stage) if stage else report.llvm_ir() if llvm else report.assembly())
        elif as_json or html == "-":
            click.echo(report.to_json() if as_json else report.to_html(), nl=False)
        elif html:
            click.echo(f"wrote {html}", err=True)
        else:
            report.show()
    except BrokenPipeError:
        raise
    except (OSError, ValueError, OverflowError) as problem:
        raise click.ClickException(str(problem)) from None
