"""For a GPU: where each part of a nest runs, and what is copied for it."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.loops.tree.cursor import cursors
from looptree.loops.tree.kernels import band_of, block_threads, combined_in, has_device_marks, is_mapped, runs_on_device
from looptree.loops.tree.nodes import Forest, Loop, statements_of, written_in
from looptree.loops.tree.printing import show_expr


def about_places(tree: Forest) -> Iterator[str]:
    """Of a finished tree."""
    if not has_device_marks(tree):
        yield f"it runs on the host, {_why_on_host(tree)}"
        yield from _copies(tree, "the host", "wherever the GPU has a newer copy")
        return
    kernels: Forest = ()
    for at in cursors(tree):
        if not isinstance(loop := at.node, Loop) or any(outer.marks.is_on_device for outer in at.loops):
            continue
        if loop.marks.is_on_device:
            kernels += (loop,)
            yield _about_kernel(loop)
        elif has_device_marks((loop,)):
            yield f"`{loop.index}` runs on the host, which starts the kernels in it"
        elif all(has_device_marks((outer,)) for outer in at.loops):
            yield f"`{loop.index}` runs on the host, {_why_on_host((loop,))}"
            yield from _copies((loop,), f"the host for `{loop.index}`", "each time that the GPU has a newer copy")
    yield from _copies(kernels, "the GPU", "unless it is there already, and then stays")
    if changed := _names(kernels, only_written=True):
        yield f"of the NumPy arrays that were passed in, the end of the call copies back: {changed}"
    yield "if the guard fails, the loops run on the host"


def _about_kernel(loop: Loop) -> str:
    threads, band = block_threads(loop), band_of(loop) if is_mapped(loop) else None
    size = f"{threads} threads" if threads > 1 else "one thread"
    if band is None:
        return f"`{loop.index}` is a kernel on the GPU: one block of {size}"
    text = f"`{', '.join(band.indices)}` is a kernel on the GPU: blocks of {size}"
    totals, atomic = combined_in(loop, band.indices)
    text += "".join(f"; a second kernel joins the parts of `{show_expr(cell)}`" for cell in totals)
    return text + "".join(f"; `{name}` is updated atomically" for name in sorted(array.name for array in atomic))


def _why_on_host(forest: Forest) -> str:
    if not all(runs_on_device(statement.action) for statement in statements_of(forest)):
        return "because a kernel can neither make an array nor call outside code"
    return "as it has too little parallel work to be quicker on the GPU"


def _names(forest: Forest, *, only_written: bool = False) -> str:
    used = dict.fromkeys(
        cell.array for s in statements_of(forest) for cell, _ in s.action.accesses if cell.array.memref
    )
    return ", ".join(dict.fromkeys(f"`{a.name}`" for a in used if not only_written or a in written_in(forest)))


def _copies(forest: Forest, place: str, when: str) -> Iterator[str]:
    if names := _names(forest):
        yield f"copied to {place}, {when}: {names}"
