"""`looptree opt`: reads MLIR, runs passes on it, and prints it."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import click

from looptree import pipeline, syntax
from looptree.cli.crashes import reporting_crashes
from looptree.cli.sources import Source, read_source, write_output
from looptree.diagnostics import CompileError, Diagnostic, error
from looptree.ir import Op, UnitAttr, verify
from looptree.ir.collector import collector_paused
from looptree.pipeline.schedules import as_schedule

if TYPE_CHECKING:
    from looptree.target import Target

_MARKER = "// -----"
_LLVM_IR = re.compile(r"(?:[ \t]*(?:;.*)?\n)*[ \t]*(?:source_filename|target|define|declare) ")


class _Command(click.Command):
    """Also takes mlir-opt's spellings: one dash before a long option, and a pass as an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name: option for option in self.get_params(ctx) for name in (*option.opts, *option.secondary_opts)}
        words: list[str] = []
        for word in args:
            previous = options.get(words[-1]) if words else None
            is_value = "--" in words or (isinstance(previous, click.Option) and not previous.is_flag)
            name, equals, value = word.lstrip("-").partition("=")
            if is_value or not word.startswith("-") or not name:
                words.append(word)
            elif f"-{name}" in options and equals:
                words += [f"-{name}", value]
            elif f"--{name}" in options:
                words.append(f"--{name}{equals}{value}")
            elif word not in options and name in pipeline.passes():
                words += ["-p", f"{name}{{{value}}}" if value else name]
            else:
                words.append(word)
        return super().parse_args(ctx, words)


@dataclass
class _Driver:
    """Takes pieces of one file through the passes."""

    filename: str
    passes: pipeline.Pipeline
    target: Target | None
    threads: int
    schedule: str | None
    emit: str
    allow_unregistered: bool
    generic: bool
    locations: bool
    print_after_all: bool
    verify_each: bool
    remarks: bool
    verify_passes: bool
    bound: int
    seconds: dict[str, float] = field(default_factory=dict)
    _since: float = 0.0
    _before: Op | None = None

    def process(self, text: str) -> tuple[str | None, list[Diagnostic]]:
        """The output, or None after an error, and what there is to say."""
        self._since = time.perf_counter()
        try:
            with reporting_crashes():
                module = syntax.parse(text, filename=self.filename, allow_unregistered=self.allow_unregistered)
                self._before = module.clone() if self.verify_passes else None
                self._charge("(parse)")
                if any(step.pass_.name == "outline-kernels" for step in self.passes.steps):
                    _mark_fallible(module)
                schedule = as_schedule(self.schedule) if self.schedule else None
                reports = self.passes.run(module, self._options(), schedule, after_pass=self._after_pass)
                output = self._output(module)
        except OSError as problem:
            raise click.ClickException(str(problem)) from None
        except CompileError as problem:
            return None, [problem.diagnostic]
        self._charge("(print)")
        return output, [_remark(report) for report in reports] if self.remarks else []

    def _options(self) -> pipeline.Options | None:
        if self.target is None and self.threads == 1:
            return None
        return pipeline.Options(self.target or pipeline.find_target("host"), self.threads)

    def _charge(self, activity: str) -> None:
        now = time.perf_counter()
        self.seconds[activity] = self.seconds.get(activity, 0.0) + now - self._since
        self._since = now

    def _after_pass(self, name: str, module: Op) -> None:
        self._charge(name)
        if self.print_after_all:
            click.echo(f"// -----// IR Dump After {name} //----- //\n{self._mlir(module)}", err=True)
            self._charge("(print)")
        if self.verify_each:
            try:
                verify(module)
            except CompileError as problem:
                found = problem.diagnostic
                raise error(found.message, found.span, notes=(*found.notes, f"`{name}` left the IR so")) from None
            self._charge("(verify)")
        if self._before is not None:
            _check_refinement(name, self._before, module, self.bound)
            self._before = module.clone()
            self._charge("(prove)")

    def _mlir(self, module: Op) -> str:
        return syntax.to_text(module, generic=self.generic, locations=self.locations).rstrip("\n") + "\n"

    def _output(self, module: Op) -> str:
        if self.emit == "mlir":
            return self._mlir(module)
        from looptree.backend.cuda.kernels import assembly, program_ir
        from looptree.dialects.builtin import Module

        pipeline.parse("lower-to-llvm").run(module, self._options())
        module = syntax.portable(module)
        assert isinstance(module, Module)
        if self.emit == "llvm":
            return program_ir(module)
        return assembly(program_ir(module), self.target or pipeline.find_target("host"))


def _mark_fallible(module: Op) -> None:
    """Code that drives a GPU reports its errors to a record, which each function then takes as a last argument."""
    from looptree.dialects import func, lt

    for op in module.walk():
        if isinstance(op, func.Func) and op.body.blocks:
            op.attributes[lt.FALLIBLE] = UnitAttr()


def _check_refinement(name: str, before: Op, after: Op, bound: int) -> None:
    """Raise for a counterexample, and otherwise say how far the pass is proved."""
    try:
        from looptree.passes.refinement import check
    except ImportError as problem:
        raise error(f"`--verify-passes` needs z3: {problem}", help="run `pip install 'looptree[prove]'`") from None
    if str(before) == str(after):
        click.echo(f"{name}: changed nothing", err=True)
        return
    for function, status, details, span in check(before, after, bound):
        if status == "wrong":
            raise error(f"`{name}` changes what `@{function}` does", span, notes=details)
        verdict = f"proved, for loops of up to {bound} trips" if status == "proved" else f"NOT checked, as {details[0]}"
        click.echo(f"{name}: @{function} is {verdict}", err=True)


def _remark(report: pipeline.NestReport) -> Diagnostic:
    from looptree.loops.search import Choice

    if not isinstance(report.outcome, Choice):
        return Diagnostic("remark", report.outcome.reason, report.span)
    steps = "; ".join(map(str, report.outcome.chain))
    return Diagnostic("remark", steps or "the nest is best as it is", report.span)


def _pieces(text: str) -> Iterator[str]:
    """The parts between markers. Blank lines in front keep their line numbers."""
    lines = 0
    for piece in re.split(rf"^[ \t]*{_MARKER}[ \t]*$", text, flags=re.MULTILINE):
        yield "\n" * lines + piece
        lines += piece.count("\n")


def _process_file(driver: _Driver, source: Source, split: bool, verify_diagnostics: bool) -> tuple[str, bool]:
    """The output of the pieces that gave one, and whether all went as it should."""
    outputs, succeeded = [], True
    for piece in _pieces(source.text) if split else [source.text]:
        output, diagnostics = driver.process(piece)
        if verify_diagnostics:
            from looptree.cli.expectations import mismatches

            try:
                diagnostics = mismatches(piece, source.name, diagnostics)
            except CompileError as problem:
                diagnostics = [problem.diagnostic]
        for diagnostic in diagnostics:
            click.echo(source.quoting(diagnostic), err=True)
            succeeded &= diagnostic.severity != "error"
        outputs.append(output or "")
    return f"\n{_MARKER}\n".join(outputs), succeeded


def _timing_report(seconds: dict[str, float]) -> str:
    total = sum(seconds.values())
    rows = [f"{s:10.4f} {s / (total or 1):7.1%}  {name}" for name, s in (*seconds.items(), ("Total", total))]
    return "\n".join(["Execution time report", "   seconds   share  pass", *rows])


def _optimize_llvm(source: Source, passes: pipeline.Pipeline, threads: int) -> str:
    if others := [step.pass_.name for step in passes.steps if step.pass_.name != "optimize-loops"]:
        raise error(f"`{others[0]}` works on MLIR, and `{source.name}` is LLVM IR", help="use `-p optimize-loops`")
    from looptree.cc import optimize_llvm

    with reporting_crashes():
        return optimize_llvm(source.text, source.name, threads=threads)


@click.command(cls=_Command, short_help="Run passes on MLIR, or optimize the loops of LLVM IR.")
@click.argument("file", default="-")
@click.option("-p", "--passes", "--pass-pipeline", multiple=True, metavar="PASS,PASS", help="The passes to run.")
@click.option("-o", "--output", default="-", metavar="OUT", help="Write here, not to standard output.")
@click.option("--allow-unregistered-dialect", "allow_unregistered", is_flag=True, help="Pass unknown ops through.")
@click.option("--split-input-file", "split", is_flag=True, help=f"Treat the parts between `{_MARKER}` lines apart.")
@click.option("--verify-diagnostics", is_flag=True, help="Check diagnostics against `expected-error` comments.")
@click.option("--verify-each/--no-verify-each", default=True, help="Verify the IR after each pass (the default).")
@click.option("--verify-passes", is_flag=True, help="Check with z3 that each pass keeps the meaning of the functions.")
@click.option(
    "--bound", type=click.IntRange(min=1), default=3, metavar="N", help="Trips of a loop that the check follows."
)
@click.option(
    "--mlir-print-op-generic", "--print-op-generic", "--generic", "generic", is_flag=True, help="Print generic form."
)
@click.option(
    "--mlir-print-ir-after-all",
    "--print-ir-after-all",
    "print_after_all",
    is_flag=True,
    help="Print the IR after each pass, to standard error.",
)
@click.option("--mlir-print-debuginfo", "locations", is_flag=True, help="Print locations.")
@click.option("--mlir-timing", "--timing", "timing", is_flag=True, help="Print each pass's time, to standard error.")
@click.option("--remarks", is_flag=True, help="Say what `optimize-loops` did with each nest.")
@click.option("--target", metavar="NAME", help="The machine to optimize for; by default this one.")
@click.option("--threads", type=click.IntRange(min=1), default=1, metavar="N", help="Threads that loops may use.")
@click.option("--schedule", metavar="FILE_OR_TEXT", help="Use this schedule in place of the search.")
@click.option("--emit", type=click.Choice(["mlir", "llvm", "asm"]), default="mlir", help="The kind of output.")
@click.option("--force", is_flag=True, help="Allow any pass in the canonical stage.")
@click.option("--print-pipeline", is_flag=True, help="Print the pipeline, by default the standard one, and exit.")
@click.option("--list-passes", is_flag=True, help="List the passes and exit.")
def command(
    file: str,
    passes: tuple[str, ...],
    output: str,
    split: bool,
    verify_diagnostics: bool,
    timing: bool,
    target: str | None,
    force: bool,
    print_pipeline: bool,
    list_passes: bool,
    **settings: Any,
) -> None:
    """Read MLIR from FILE or standard input, run passes on it, and print it.

    A pass may also be given as an option, such as `--cse`. `-p default` is the standard pipeline.
    With `--target cuda` and no passes, it prints the loops as `gpu` launches.
    LLVM IR, such as a .ll file, has its loops optimized.
    """
    if list_passes:
        width = max(map(len, pipeline.passes()))
        click.echo("\n".join(f"{name:{width}}  {p.summary}" for name, p in sorted(pipeline.passes().items())))
        return
    machine = pipeline.find_target(target) if target else None
    steps = pipeline.parse(",".join(passes or ["default"] * print_pipeline), target=machine, force=force)
    if machine and machine.gpu and not passes and not print_pipeline:
        whole = pipeline.standard(machine)
        steps = whole.only("canonical", "nest") if settings["emit"] == "mlir" else whole
    if print_pipeline:
        click.echo(str(steps))
        return
    source = read_source(file)
    if file.endswith(".ll") or _LLVM_IR.match(source.text):
        if settings["schedule"]:
            raise click.UsageError("`--schedule` is for MLIR input")
        if machine and machine.gpu:
            raise click.UsageError("a GPU is a target for MLIR input, and not for LLVM IR")
        write_output(output, _optimize_llvm(source, steps, settings["threads"]))
        return
    driver = _Driver(source.name, steps, machine, **settings)
    with collector_paused():
        text, succeeded = _process_file(driver, source, split, verify_diagnostics)
    if succeeded or output == "-":
        write_output(output, text)
    if timing:
        click.echo(_timing_report(driver.seconds), err=True)
    if not succeeded:
        raise click.exceptions.Exit(1)
