"""The compiler driver. Whenever there is nothing to gain, or anything goes wrong, it becomes clang.

Otherwise clang's front end makes IR of each source, and clang's own driver does all the rest, with the
optimized IR in that source's place on the command line.
"""

from __future__ import annotations

import os
import re
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from looptree.backend.cores import usable_cores
from looptree.cc import ccache, clang
from looptree.diagnostics import error

_NO_COMPILING = {"-E", "-M", "-MM", "-###", "-fsyntax-only", "--version", "--help", "-MJ"}
_VERIFY = ("-Qunused-arguments", "-fverify-intermediate-code")


@dataclass
class _Request:
    arguments: list[str] = field(default_factory=list)  # Those that are clang's.
    threads: int = 1
    shows_done: bool = False
    shows_missed: bool = False
    remarks: list[tuple[bool, str]] = field(default_factory=list)  # Each with whether it tells of an optimized nest.


def _read_request(arguments: Sequence[str]) -> _Request:
    request = _Request()
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if argument == "--remarks":
            request.shows_done = request.shows_missed = True
        elif name == "--threads" and request.arguments[-1:] != ["-Xlinker"]:
            if equals and not (value.isdecimal() and 0 < int(value) <= 1024):
                raise error(
                    f"`{argument}` is not a number of threads", help="write --threads=4, or --threads for all cores"
                )
            request.threads = int(value) if equals else usable_cores()
        else:
            request.arguments.append(argument)
            if name in ("-Rpass", "-Rpass-missed") and _names_us(value):
                request.shows_done |= name == "-Rpass"
                request.shows_missed |= name == "-Rpass-missed"
    return request


def _names_us(pattern: str) -> bool:
    try:
        return bool(re.search(pattern, "looptree"))
    except re.error:
        return False


def main(arguments: Sequence[str]) -> int:
    """Compile as clang would. This may replace the process."""
    words = clang.expanded(arguments)
    request, program = _read_request(words), clang.find_clang()
    # Response files exist to keep command lines short, so they are passed on unless they hold a flag of ours.
    plain = _read_request(arguments).arguments
    plain = plain if clang.expanded(plain) == request.arguments else request.arguments
    if ccache.is_preprocessing(request.arguments):
        return ccache.preprocess(program, plain, request.threads)
    if any(word.startswith("-O") for word in words) and not _NO_COMPILING.intersection(words):
        with tempfile.TemporaryDirectory(prefix="looptree-") as directory:
            succeeded = _compile(program, plain, request, Path(directory))
        for is_done, text in request.remarks:
            if (request.shows_done and succeeded) if is_done else request.shows_missed:
                print(text, file=sys.stderr)
        if succeeded:
            return 0
    sys.stderr.flush()
    try:
        os.execv(program, [program, *plain])
    except OSError as problem:
        raise error(f"cannot run {program}: {problem.strerror}", help="set LOOPTREE_CLANG to a working clang") from None


def _compile(program: str, plain: list[str], request: _Request, directory: Path) -> bool:
    """False if clang should run instead. Nothing of clang's has been printed then."""
    plan = clang.plan(program, ["-fcolor-diagnostics"] * _wants_color() + plain)
    if plan is None:
        return False
    jobs = [job for job in plan.jobs if job.is_optimizing and request.arguments.count(job.source) == 1]
    if jobs and plan.version < clang.OLDEST:
        _leave(request, f"clang {plan.version} is older than {clang.OLDEST}")
        return False
    replaced, messages = {}, plan.messages
    for number, job in enumerate(jobs):
        # With the source's stem, clang gives its outputs their usual names.
        path = directory / str(number) / f"{Path(job.source).stem}.ll"
        path.parent.mkdir()
        front = clang.run(job.front_end(str(path)))
        if front.returncode:
            return False
        if _optimize(path, job.source, request):
            replaced[job.source] = str(path)
            messages += front.stderr
    if not replaced:
        return False
    response = directory / "arguments"
    words = [*["-fcolor-diagnostics"] * _wants_color(), *_VERIFY, *_substituted(request.arguments, replaced)]
    words[:0] = ["-pthread"] * (request.threads > 1 and not {"-c", "-S"}.intersection(words))
    response.write_bytes(os.fsencode("\n".join('"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"' for word in words)))
    rest = clang.run([program, f"@{response}"])
    # Such a diagnostic would name our file and not the user's.
    if re.search(re.escape(os.fsencode(directory)) + rb".*warning:", rest.stderr):
        _leave(request, "its back end has a warning")
        return False
    if rest.returncode:
        _leave(request, "it does not compile the optimized code")
        return False
    repeated = set(plan.messages.splitlines(keepends=True))
    sys.stderr.buffer.write(messages + b"".join(x for x in rest.stderr.splitlines(keepends=True) if x not in repeated))
    sys.stdout.buffer.write(rest.stdout)
    return True


def _wants_color() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM", "dumb") != "dumb" and not os.environ.get("NO_COLOR")


def _leave(request: _Request, reason: str, place: str = "looptree") -> None:
    request.remarks.append((False, f"{place}: remark: left to clang: {reason}"))


def _optimize(path: Path, source: str, request: _Request) -> bool:
    text = path.read_text(encoding="utf-8", errors="surrogateescape")
    if "!llvm.loop" not in text:
        return False
    from looptree.cc.modules import Settings, optimize_module

    try:
        optimized, outcomes = optimize_module(text, source, Settings(request.threads, respects_optnone=True))
    except Exception as failure:  # A fault of ours must not fail the user's build.
        _leave(request, f"internal error ({failure!r})", source)
        return False
    request.remarks += [(bool(x.report), f"{x.span}: remark: {x.message} [looptree]") for x in outcomes]
    if optimized is not text:
        path.write_text(optimized, encoding="utf-8", errors="surrogateescape")
    return optimized is not text


def _substituted(arguments: list[str], replaced: dict[str, str]) -> list[str]:
    words, language = [], "none"
    for previous, word in zip(["", *arguments], arguments, strict=False):
        if previous in ("-x", "--language"):
            language = word
        elif found := re.fullmatch(r"(?:-x|--language=)(.+)", word):
            language = found[1]
        if word not in replaced:
            words.append(word)
        else:
            words += [replaced[word]] if language == "none" else ["-x", "ir", replaced[word], "-x", language]
    return words[:-2] if words[-2:-1] == ["-x"] and arguments[-1] in replaced else words


def llvm_of(source: str, flags: Sequence[str]) -> str:
    """The IR that `looptree cc` would read for a C file. It is for -O2 unless the flags give a level."""
    program = clang.find_clang()
    if not os.path.isfile(source):
        raise error(f"cannot read {source}: there is no such file", help="check the file's name")
    arguments = ["-O2", *_read_request(flags).arguments, "-S", "-emit-llvm", "-o", "-", source]
    done = clang.run([program, "-fno-discard-value-names", "-Xclang", "-disable-llvm-passes", "-Rpass=^$", *arguments])
    if done.returncode:
        report = os.fsdecode(done.stderr).strip()
        raise error(f"clang cannot compile {source}", notes=(report,), help="give the flags that the build uses")
    return done.stdout.decode(errors="surrogateescape")
