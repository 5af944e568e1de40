"""Detects the machine that we run on."""

from __future__ import annotations

from functools import cache

from looptree._system import cache_sizes
from looptree.target.cores import with_own_core
from looptree.target.description import Cache, Target

_USUAL_CACHE_SIZES = {1: 32 << 10, 2: 512 << 10, 3: 16 << 20}
_SHARED_CACHE_LIMIT = 12 << 20  # Other cores and other programs fill the rest of the last level.


@cache
def host() -> Target:
    """The processor of this machine."""
    import llvmlite.binding as llvm  # It is slow to load, and `looptree cc` has clang's word for the target.

    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return describe(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)


@cache
def describe(triple: str, cpu: str, features: str, *, most_vector_bytes: int = 64) -> Target:
    """The target with these instructions, as LLVM names them, and with this machine's caches."""
    enabled = {word[1:] for word in features.split(",") if word.startswith("+")}
    is_arm, is_wide = triple.startswith(("aarch64", "arm64")), "avx512f" in enabled
    sizes = _USUAL_CACHE_SIZES | cache_sizes()
    target = Target(
        triple=triple,
        cpu=cpu,
        features=features,
        vector_bytes=min(most_vector_bytes, 64 if is_wide else 32 if "avx" in enabled else 16),
        vector_registers=32 if is_wide or is_arm else 16,
        has_fma=is_arm or bool({"fma", "fma4"} & enabled),
        caches=caches_of(sizes[1], sizes[2], min(sizes[3], _SHARED_CACHE_LIMIT)),
    )
    return with_own_core(target)


def caches_of(first: int, second: int, last: int) -> tuple[Cache, ...]:
    """From their sizes in bytes."""
    return Cache(first, 1.0, 1.5), Cache(second, 2.0, 8), Cache(last, 4.0, 30)
