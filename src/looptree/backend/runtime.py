"""The LLVM IR of the small runtime that compiled code calls."""

from __future__ import annotations

from pathlib import Path
from string import Template

from looptree.target import Target

PARTS = {
    "calls.ll": ("looptree_fail", "looptree_allocate", "looptree_free"),
    "pool.ll": ("looptree_parallel_for",),
}
"""Each file of the runtime, with the functions that it exports."""

MOST_OBJECTS, MOST_SLOTS = 128, 1024
"""The largest call that native_call.ll takes."""


def runtime_ir(part: str, target: Target) -> str:
    text = Path(__file__).with_name(part).read_text(encoding="utf-8")
    return Template(text).substitute(
        most_objects=MOST_OBJECTS,
        most_slots=MOST_SLOTS,
        pause="call void @llvm.x86.sse2.pause()" if target.triple.startswith("x86") else "",
        huge_page_threshold=4 << 20 if "linux" in target.triple else -1,
    )
