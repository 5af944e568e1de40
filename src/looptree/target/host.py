"""Detects the machine that we run on."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import llvmlite.binding as llvm

from looptree.target.description import Cache, Target

_USUAL_CACHE_SIZES = {1: 32 << 10, 2: 512 << 10, 3: 16 << 20}
_SHARED_CACHE_LIMIT = 12 << 20  # Other cores and other programs fill the rest of the last level.


@cache
def host() -> Target:
    """The processor of this machine."""
    try:
        features = llvm.get_host_cpu_features()
        flags = features.flatten()
    except RuntimeError:
        features, flags = {}, ""
    triple = llvm.get_process_triple()
    is_arm = triple.startswith(("aarch64", "arm64"))
    wide = bool(features.get("avx512f"))
    sizes = _USUAL_CACHE_SIZES | _cache_sizes()
    return Target(
        triple=triple,
        cpu=llvm.get_host_cpu_name(),
        features=flags,
        vector_bytes=64 if wide else 32 if features.get("avx") else 16,
        vector_registers=32 if wide or is_arm else 16,
        has_fma=is_arm or bool(features.get("fma")),
        caches=(Cache(sizes[1], 1.0, 1.5), Cache(sizes[2], 2.0, 8), Cache(min(sizes[3], _SHARED_CACHE_LIMIT), 4.0, 30)),
    )


def _cache_sizes() -> dict[int, int]:
    sizes = {}
    try:
        for entry in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*"):
            if (entry / "type").read_text().strip() != "Instruction":
                sizes[int((entry / "level").read_text())] = int((entry / "size").read_text().strip("K\n")) << 10
    except (OSError, ValueError):
        return {}
    return sizes
