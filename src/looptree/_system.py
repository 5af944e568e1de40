"""All that Python asks of the operating system in a way of its own. backend/runtime/system.c does the same for C.

Only Linux has the files that are read here, so each function has an answer for where they are missing.
"""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TELLS_MAPPINGS = sys.platform == "linux"
NO_RESERVE = 0x4000 if sys.platform == "linux" else 0
"""For a mapping that may be larger than memory: MAP_NORESERVE, which Python names only from 3.13."""


def glibc_version() -> str:
    """Such as "2.36". It is empty for any other C library."""
    try:
        return (os.confstr("CS_GNU_LIBC_VERSION") or "").removeprefix("glibc ")[:4]
    except (ValueError, OSError):
        return ""


def own_helpers(triple: str) -> set[str]:
    """The functions that LLVM must find in the system's library. On Intel Macs a half goes in an integer register."""
    return {"truncdfhf2", "truncsfhf2", "extendhfsf2"} if triple.startswith("x86") and "apple" in triple else set()


def cache_sizes() -> dict[int, int]:
    """In bytes, for each level of the processor's data caches that the system tells of."""
    sizes = {}
    try:
        for entry in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*"):
            if (entry / "type").read_text().strip() != "Instruction":
                sizes[int((entry / "level").read_text())] = int((entry / "size").read_text().strip("K\n")) << 10
    except (OSError, ValueError):
        return {}
    return sizes


class FileMapping(NamedTuple):
    file: Hashable
    shift: int  # From an address to its place in the file.
    is_shared: bool
    is_writeable: bool


def mapping_at(address: int) -> FileMapping | None:
    """A file has a device and an inode even if it has no name."""
    with suppress(OSError), open("/proc/self/maps", "rb") as lines:
        for line in lines:
            low, _, rest = line.partition(b"-")
            if int(low, 16) <= address < int(rest.partition(b" ")[0], 16):
                _, rights, offset, device, inode = line.split()[:5]
                shift = int(offset, 16) - int(low, 16)
                return FileMapping((device, inode), shift, b"s" in rights, b"w" in rights) if int(inode) else None
    return None


def usable_cores(root: Path = Path("/")) -> int:
    """Those that it may run on, or fewer if a container or a service manager limits its processor time."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *map(math.ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, of the process's control groups and of those above them."""
    for controllers, group in _groups(root):
        # A container may see its own group at the top, under the host's name.
        for level in (group, *group.parents):
            folder = root / "sys/fs/cgroup" / controllers / level
            files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            with suppress(OSError, ValueError):  # No limit is written "max" in version 2, and -1 in version 1.
                quota, period = (int(word) for name in files for word in (folder / name).read_text().split())
                if quota > 0:
                    yield quota / period


def _groups(root: Path) -> Iterator[tuple[str, Path]]:
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                yield controllers, Path(path.lstrip("/"))
