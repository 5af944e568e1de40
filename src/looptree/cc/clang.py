"""Finds the user's clang, and reads its command lines."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from looptree.diagnostics import error

OLDEST = 19
_INSTALL = "install clang 19 or later (on Debian: apt install clang-22), or set LOOPTREE_CLANG to its path"
_ACTIONS = {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"}
# Instrumented code must stay as it is, and a fast nest needs the C library.
_HANDS_OFF = re.compile(
    r"-O[0gsz]$|-fsanitize|-fprofile-instrument|-fprofile-arcs|-coverage-(notes|data)|-fcoverage-mapping"
    r"|-ffreestanding|-disable-llvm-(passes|optzns)|-fembed-bitcode|-fcuda|-fopenmp-targets|-verify"
    r"|-serialize-diagnostic-file|-record-command-line"
)
_DEEPEST_RESPONSE = 20


def find_clang() -> str:
    """LOOPTREE_CLANG, or else the newest clang on the path."""
    if named := os.environ.get("LOOPTREE_CLANG"):
        if (found := shutil.which(named)) is None:
            raise error(f"LOOPTREE_CLANG is `{named}`, which is not a program", help=_INSTALL)
        return found
    candidates = []
    for directory in os.get_exec_path():
        names = os.listdir(directory) if os.path.isdir(directory) and os.access(directory, os.R_OK) else []
        paths = [os.path.join(directory, name) for name in names if re.fullmatch(r"clang(-\d+)?", name)]
        candidates += [path for path in sorted(paths) if shutil.which(path)]
    if not candidates:
        raise error("`looptree cc` needs clang, and there is none on the path", help=_INSTALL)
    return max({os.path.realpath(path): path for path in reversed(candidates)}.values(), key=_version_of)


def _version_of(path: str) -> int:
    found = re.search(r"clang-(\d+)$|/llvm-(\d+)/", os.path.realpath(path)) or re.search(r"clang-(\d+)$", path)
    if found is None:
        found = re.search(r"version (\d+)", os.fsdecode(run([path, "--version"]).stdout))
    return int(found[found.lastindex or 0]) if found else 0


def run(command: Sequence[str]) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(command, capture_output=True, check=False, close_fds=False)
    except OSError as problem:
        raise error(f"cannot run {command[0]}: {problem.strerror}", help=_INSTALL) from None


def expanded(arguments: Sequence[str], depth: int = 0) -> list[str]:
    """With response files read. One that cannot be read is left for clang to complain of."""
    words = []
    for argument in arguments:
        if argument.startswith("@") and os.path.isfile(argument[1:]) and depth < _DEEPEST_RESPONSE:
            try:
                with open(argument[1:], encoding="utf-8-sig", errors="surrogateescape") as file:
                    words += expanded(shlex.split(file.read()), depth + 1)
                continue
            except (OSError, ValueError):
                pass
        words.append(argument)
    return words


@dataclass(frozen=True)
class Job:
    """One run of the compiler proper, as clang's driver would start it."""

    words: list[str]

    @property
    def source(self) -> str:
        return self.words[-1]

    @property
    def is_optimizing(self) -> bool:
        words = self.words
        return (
            words[1:2] == ["-cc1"]
            and words[-3:-1] in (["-x", "c"], ["-x", "cpp-output"])
            and bool(_ACTIONS.intersection(words))
            and any(re.fullmatch(r"-O(\d|fast|)", word) for word in words)
            and not any(map(_HANDS_OFF.match, words))
            and os.path.isfile(self.source)
        )

    def front_end(self, output: str) -> list[str]:
        """The command that stops at unoptimized IR. Asking for remarks makes it record source lines."""
        dropped = {*_ACTIONS, "-discard-value-names", "-emit-llvm-uselists"}
        words = [word for word in self.words[:-3] if word not in dropped and not word.startswith("-flto")]
        return [*words, "-emit-llvm", "-disable-llvm-passes", "-Rpass=^$", "-o", output, *self.words[-3:]]


@dataclass(frozen=True)
class Plan:
    """What clang would do with a command line, and what it has to say about it."""

    version: int
    jobs: list[Job]
    messages: bytes


def plan(clang: str, arguments: Sequence[str]) -> Plan | None:
    """None if clang rejects the command line."""
    done = run([clang, "-###", *arguments])
    lines = os.fsdecode(done.stderr).splitlines(keepends=True)
    version = re.search(r"clang version (\d+)", "".join(lines[:1]))
    if done.returncode or version is None:
        return None
    quoted = [re.findall(r'"((?:[^"\\]|\\.)*)"', line) for line in lines if line.startswith(' "')]
    jobs = [Job([re.sub(r"\\(.)", r"\1", word) for word in words]) for words in quoted]
    messages = "".join(line for line in lines if line[0] != " " and re.search(r"(warning|note|remark): ", line))
    return Plan(int(version[1]), jobs, os.fsencode(messages))
