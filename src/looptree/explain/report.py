"""A report, as plain data. Every rendering is made from this alone."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from looptree._files import write_atomically
from looptree.backend.session import compiling

if TYPE_CHECKING:
    from rich.console import RenderableType

    from looptree.target import Target

_JSON_VERSION = 1


@dataclass(frozen=True)
class Candidate:
    steps: tuple[str, ...]
    cycles: int


@dataclass(frozen=True)
class RefusedStep:
    step: str
    reason: str
    conflict: str | None  # The two accesses, and an iteration of each.
    lines: tuple[int, ...]
    remark: str | None

    @property
    def _notes(self) -> list[str]:
        lines = f" (line {' and '.join(map(str, self.lines))})" if self.lines else ""
        return [note for note in (self.conflict and self.conflict + lines, self.remark) if note]


@dataclass(frozen=True)
class Measurement:
    """What a nest did in one call."""

    seconds: float | None  # None inside another nest, whose time includes it.
    entries: int
    guard_held: int  # In so many of the entries.
    raced_strips: int
    strips_won: int  # By the optimized loops, against those as written.


@dataclass(frozen=True)
class NestExplanation:
    """Cycles are the cost model's estimates, for one thread."""

    number: int | None  # As a schedule names it. None if it cannot.
    file: str | None
    line: int | None
    source: tuple[str, ...]
    before: str
    after: str
    normalized: str | None = None  # What the chain starts from, if that is not `before`.
    chain: tuple[str, ...] = ()
    cycles: int | None = None
    original_cycles: int | None = None
    guard: tuple[str, ...] = ()
    runners_up: tuple[Candidate, ...] = ()
    refused: tuple[RefusedStep, ...] = ()
    left_because: str | None = None
    notes: tuple[str, ...] = ()  # About its loops and its guard, and what could be changed.
    measured: Measurement | None = None

    @property
    def title(self) -> str:
        place = f"{os.path.basename(self.file)}:{self.line}" if self.file else "an unknown place"
        return f"Nest {self.number} at {place}" if self.number else f"Nest at {place}"

    @property
    def schedule(self) -> str:
        """The chain, as a schedule for this nest."""
        return "; ".join([f"nest {self.number}" if self.number else f"nest line {self.line}", *self.chain])

    @property
    def _what_ran(self) -> str | None:
        if (measured := self.measured) is None:
            return None
        if not measured.entries:
            return "never entered"
        parts = [] if measured.seconds is None else [f"{measured.seconds * 1e3:,.3f} ms"]
        parts.append("entered once" if measured.entries == 1 else f"entered {measured.entries:,} times")
        if self.left_because is None:
            failed = max(0, measured.entries - measured.guard_held)
            parts.append(
                f"the guard failed {failed:,} of them, and the loops ran as written" if failed else "the guard held"
            )
        if measured.raced_strips:
            parts.append(f"the optimized loops ran {measured.strips_won:,} of {measured.raced_strips:,} raced strips")
        return "; ".join(parts)

    @property
    def verdict(self) -> str:
        if self.left_because is not None:
            return self.left_because
        if not self.chain:
            return "kept in the order written"
        gain = (self.original_cycles or 1) / (self.cycles or 1)
        return f"the cost model expects {gain:.1f}x the speed of the loops as written"


class Code(NamedTuple):
    stages: Mapping[str, str]
    llvm_ir: str | None
    target: Target


class Explanation:
    """What became of each loop nest. Print it, show it in a notebook, or `save` it."""

    def __init__(
        self,
        title: str,
        settings: Mapping[str, object],
        nests: tuple[NestExplanation, ...],
        code: Code | None = None,
        seconds: float | None = None,
    ) -> None:
        self.title, self.settings, self.nests = title, dict(settings), nests
        self.seconds = seconds  # Of the whole call, in a profile.
        self._code = code

    @property
    def _times(self) -> list[tuple[str, float]]:
        """For a profile: the whole call, and the nests that were timed, the slowest first."""
        timed = [(n.title, n.measured.seconds) for n in self.nests if n.measured and n.measured.seconds is not None]
        return [] if self.seconds is None else [("The whole call", self.seconds), *sorted(timed, key=lambda x: -x[1])]

    @property
    def stages(self) -> tuple[str, ...]:
        """The names that `ir` takes."""
        return tuple(self._code.stages) if self._code else ()

    def ir(self, stage: str = "nest") -> str:
        """The MLIR text after a stage."""
        if self._code is None or stage not in self._code.stages:
            raise ValueError(
                f"there is no IR for the stage {stage!r}; the stages are: {', '.join(self.stages) or 'none'}"
            )
        return self._code.stages[stage]

    def llvm_ir(self) -> str:
        """What LLVM is given."""
        if self._code is None or self._code.llvm_ir is None:
            raise ValueError("this report has no LLVM IR; only that of a Python function has")
        return self._code.llvm_ir

    def assembly(self) -> str:
        """What LLVM makes of it: the PTX of any kernels, and the code for the processor."""
        return self._assembly

    @cached_property
    def _assembly(self) -> str:
        text = self.llvm_ir()
        assert self._code is not None
        with compiling():
            from looptree.backend.cuda.kernels import assembly

            return assembly(text, self._code.target)

    def to_dict(self) -> dict[str, Any]:
        nests = [asdict(nest) for nest in self.nests]
        whole = {"version": _JSON_VERSION, "title": self.title, "settings": self.settings, "nests": nests}
        return whole if self.seconds is None else whole | {"seconds": self.seconds}

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2) + "\n"

    def to_html(self) -> str:
        """One page that needs no other file, no script and no network."""
        from looptree.explain.html import page

        return page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write HTML, JSON or plain text, as the file's suffix says."""
        suffix = os.path.splitext(path)[1].lower()
        text = {".html": self.to_html, ".htm": self.to_html, ".json": self.to_json}.get(suffix, self.__str__)()
        write_atomically(path, text.encode(errors="replace"))

    def show(self) -> None:
        """Print it in colour."""
        from rich.console import Console

        Console().print(self)

    def __rich__(self) -> RenderableType:
        from looptree.explain.terminal import renderable

        return renderable(self)

    def _repr_html_(self) -> str:
        from looptree.explain.html import fragment

        return fragment(self)

    def __str__(self) -> str:
        from rich.console import Console

        text = io.StringIO()
        Console(file=text, width=240, color_system=None, force_jupyter=False).print(self)
        return "\n".join(line.rstrip() for line in text.getvalue().splitlines())

    __repr__ = __str__
