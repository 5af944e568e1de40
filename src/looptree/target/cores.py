"""Ports and latencies of families of processors, from LLVM's scheduling models. The defaults are AMD's Zen's."""

from __future__ import annotations

import re
from typing import Any

from looptree.ir.records import replace
from looptree.target.description import Target

_ARM = {"add_latency": 2, "multiply_latency": 3, "divide_latency": 15}
FAMILIES: dict[str, tuple[str, dict[str, Any]]] = {
    "skylake-avx512": (
        "lake|well|bridge|rapids|forest|x86-64-v4",
        {"add_latency": 4, "divide_cycles": 4, "divider_bytes": 16},
    ),
    "neoverse-v1": (
        "neoverse-v|cortex-x|apple|grace",
        {**_ARM, "issue_width": 8, "multiply_ports": 4, "add_ports": 4, "load_ports": 3, "store_ports": 2}
        | {"divide_cycles": 3.5},
    ),
    "neoverse-n1": ("aarch64|arm64", {**_ARM, "issue_width": 3, "divide_cycles": 7}),
}
"""By the processor whose model gives the numbers: a pattern for the names or triples in the family, and the numbers."""


def with_own_core(target: Target) -> Target:
    found = (numbers for names, numbers in FAMILIES.values() if re.search(names, f"{target.cpu} {target.triple}"))
    return replace(target, **next(found, {}))
