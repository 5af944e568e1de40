"""Targets by name, and the idioms that each has registered."""

from __future__ import annotations

from collections.abc import Callable

from looptree.diagnostics import error
from looptree.ir import Op
from looptree.ir.records import replace
from looptree.target.cores import with_own_core
from looptree.target.description import Target
from looptree.target.gpu import Gpu
from looptree.target.host import caches_of, host

Idiom = Callable[[Op, Target], object]
"""Rewrites the ops under a root into what one machine does best. It must not change results."""


_AVX2 = Target(
    name="avx2",
    triple="x86_64-unknown-linux-gnu",
    cpu="x86-64-v3",
    features="+avx2,+fma",
    vector_bytes=32,
    vector_registers=16,
    has_fma=True,
    caches=caches_of(32 << 10, 512 << 10, 8 << 20),
)
_AVX512 = replace(
    _AVX2,
    name="avx512",
    cpu="x86-64-v4",
    features="+avx512f,+avx512vl,+avx512dq,+avx512bw,+fma",
    vector_bytes=64,
    vector_registers=32,
    caches=caches_of(32 << 10, 1024 << 10, 8 << 20),
)
_NEON = Target(
    name="neon",
    triple="aarch64-unknown-linux-gnu",
    cpu="generic",
    features="+neon",
    vector_bytes=16,
    vector_registers=32,
    has_fma=True,
    caches=caches_of(64 << 10, 1024 << 10, 8 << 20),
)
_ALIASES = {"avx-512": "avx512", "aarch64": "neon", "aarch64-neon": "neon"}
_DEVICES = {"cuda": Gpu(), "cuda-simulator": Gpu(is_simulated=True)}  # Each has this machine as its host.

_targets = {target.name: with_own_core(target) for target in (_AVX2, _AVX512, _NEON)}
_idioms: dict[str, list[Idiom]] = {}


def register(target: Target, *idioms: Idiom) -> Target:
    """Make a target available by name, or add idioms to one that already is."""
    if (
        named(target.name) if target.name in ("host", *_DEVICES) else _targets.setdefault(target.name, target)
    ) != target:
        raise ValueError(f"another target is already named `{target.name}`; give this one its own `name`")
    known = _idioms.setdefault(target.name, [])
    known += [idiom for idiom in idioms if idiom not in known]
    return target


def idioms_of(target: Target) -> tuple[Idiom, ...]:
    return tuple(_idioms.get(target.name, ()))


def names() -> list[str]:
    return ["host", *_targets, *_DEVICES]


def named(name: str) -> Target:
    key = name if name in _targets else _ALIASES.get(name.lower(), name.lower())
    if key in _DEVICES:
        return replace(host(), name=key, gpu=_DEVICES[key])
    if key != "host" and key not in _targets:
        raise error(f"there is no target named `{name}`", help=f"the targets are {', '.join(names())}")
    return host() if key == "host" else _targets[key]
