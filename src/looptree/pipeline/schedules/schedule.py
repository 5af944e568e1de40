"""The schedule as users hold it."""

from __future__ import annotations

import errno
import linecache
import os
import textwrap
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from looptree._files import write_atomically
from looptree.diagnostics import Span, error

if TYPE_CHECKING:
    from looptree.loops import LoopNest, Step
    from looptree.loops.tree.nodes import Forest
    from looptree.pipeline.schedules.format import Section

VERSION = 2
HEADER = f"looptree schedule {VERSION}"


class Schedule:
    """A chain of transformations on named loops. It is immutable: each method gives a longer one.

    `Schedule("interchange j k; vectorize j")` and `Schedule().interchange("j", "k").vectorize("j")` are equal.
    Whether a schedule is legal is judged when a function is compiled with it.
    """

    def __init__(self, text: str = "") -> None:
        self._read(textwrap.dedent(text).strip("\n"), None)

    def _read(self, text: str, file: str | None) -> None:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self._text, self._file = text, file
        name = file or f"<schedule {zlib.crc32(text.encode(errors='replace')):08x}>"
        # Errors quote their line from here, even if the file has changed since.
        linecache.cache[name] = (len(text), None, [f"{line}\n" for line in text.split("\n")], name)
        self._sections: list[Section] = []
        self._version, self._specializes = VERSION, False
        if text or file:
            from looptree.pipeline.schedules.format import read  # It loads the steps.

            self._version, self._specializes, self._sections = read(text, name, VERSION, needs_header=file is not None)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Schedule:
        """Read a file that `save` wrote, or one written by hand."""
        file, content = os.fspath(path), Path(path).read_bytes()
        try:
            text = content.decode()
        except UnicodeDecodeError as problem:
            place = Span(file, content.count(b"\n", 0, problem.start) + 1)
            linecache.cache[file] = (0, None, [], file)
            raise error("this is not UTF-8 text", place, help="save the schedule as UTF-8") from None
        return _rebuilt(text, file)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, str(self).encode(errors="replace"))

    def __str__(self) -> str:
        """The text of its file."""
        has_header = next((line for line in self._text.split("\n") if line.partition("#")[0].strip()), "")
        text = self._text if has_header.split()[:1] == ["looptree"] else f"{HEADER}\n{self._text}"
        return text.rstrip() + "\n"

    def __repr__(self) -> str:
        return f"Schedule({self._text!r})" if "\n" not in self._text else f'Schedule("""\n{self}""")'

    def _meaning(self) -> tuple[object, ...]:
        return self._specializes, *(
            (s.number, s.line, *((s.is_tree and line.indent, *(t.value for t in line.tokens)) for line in s.lines))
            for s in self._sections
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Schedule) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._text, self._file)

    def _then(self, step: str, *operands: str | int | None) -> Schedule:
        from looptree.loops.steps.words import quoted

        words = [quoted(x) if isinstance(x, str) else str(x) for x in operands if x is not None]
        return Schedule(f"{self._text}\n{' '.join([step, *words])}")

    def then(self, *steps: Step) -> Schedule:
        """Any steps of `looptree.loops`, or registered ones of your own."""
        return Schedule("\n".join([self._text, *map(str, steps)]))

    def tree(self, nest: LoopNest, tree: Forest) -> Schedule:
        """Run the nest as this tree, however it was made. It is judged again when the schedule is used."""
        from looptree.loops.legality.refusal import as_tree
        from looptree.pipeline.schedules.trees import write_tree

        return Schedule("\n".join([self._text, f"nest {nest.number}", *write_tree(as_tree(tree), nest._nest)]))

    def nest(self, number: int) -> Schedule:
        """The steps that follow are for this nest, as `explain` numbers them."""
        return self._then("nest", number)

    def interchange(self, first: str, second: str) -> Schedule:
        """Swap two perfectly nested loops."""
        return self._then("interchange", first, second)

    def reorder(self, *loops: str) -> Schedule:
        """Put perfectly nested loops in this order, outermost first."""
        return self._then("reorder", *loops)

    def tile(self, loop: str | None = None, size: int | None = None, /, **sizes: int) -> Schedule:
        """`tile("i", 64)` or `tile(i=64, j=32)`. The loops over the tiles are named `i:64` and `j:32`."""
        return self._then("tile", loop, size, *(part for pair in sizes.items() for part in pair))

    def unroll(self, loop: str, factor: int) -> Schedule:
        """Unroll a loop, and jam the copies of any loops inside it."""
        return self._then("unroll", loop, factor)

    def vectorize(self, loop: str, lanes: int | None = None) -> Schedule:
        """Run iterations as the lanes of vectors: by default, as many as one register holds."""
        return self._then("vectorize", loop, lanes)

    def parallelize(self, loop: str) -> Schedule:
        """Share the iterations among the function's threads."""
        return self._then("parallelize", loop)

    def distribute(self, loop: str) -> Schedule:
        """Give each statement and loop in the body a copy of the loop to itself."""
        return self._then("distribute", loop)

    def fuse(self, first: str, second: str, shift: int | None = None) -> Schedule:
        """Join two neighbouring loops, running the second `shift` iterations late."""
        return self._then("fuse", first, second, shift)

    def skew(self, loop: str, outer: str, factor: int | None = None) -> Schedule:
        """Add `factor` times the outer index to the loop's own."""
        return self._then("skew", loop, outer, factor)

    def shift(self, loop: str, amount: int) -> Schedule:
        """Add a constant to the loop's index."""
        return self._then("shift", loop, amount)

    def reverse(self, loop: str) -> Schedule:
        return self._then("reverse", loop)

    def peel(self, loop: str, count: int) -> Schedule:
        """Split off the first iterations, or for a negative count the last ones."""
        return self._then("peel", loop, count)

    def wavefront(self, loop: str) -> Schedule:
        """Run the diagonals of a loop and the one inside it in order, and each diagonal in parallel."""
        return self._then("wavefront", loop)

    def pack(self, array: str, loop: str) -> Schedule:
        """Before the loop, copy what it reads of the array into the order in which it reads it."""
        return self._then("pack", array, loop)


def as_schedule(given: object) -> Schedule:
    if isinstance(given, Schedule):
        return given
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _names_a_file(given)):
        if not os.path.exists(given):
            remedy = "give the path of a saved schedule, or steps such as `vectorize j`"
            raise FileNotFoundError(errno.ENOENT, f"there is no such schedule; {remedy}", os.fspath(given))
        return Schedule.load(given)
    if isinstance(given, str):
        return Schedule(given)
    raise TypeError(f"schedule is a {type(given).__name__}; give a looptree.Schedule, its text, or a Path")


def _names_a_file(text: str) -> bool:
    """No step has a slash, and none is a single word with a suffix."""
    if "\n" in text or "#" in text:
        return False
    return "/" in text or os.path.isfile(text) or (len(text.split()) == 1 and "." in text)


def _rebuilt(text: str, file: str | None) -> Schedule:
    schedule = Schedule.__new__(Schedule)
    schedule._read(text, file)
    return schedule
