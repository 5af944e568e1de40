"""Counts the cores that this process can keep busy."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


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
