import os

import pytest

from looptree._system import usable_cores

V1 = "cpu,cpuacct/cpu.cfs_"


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/a/b", {"a/cpu.max": "200000 100000", "a/b/cpu.max": "800000 100000"}, 2),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("5:memory:/x\n4:cpu,cpuacct:/docker/x", {f"{V1}quota_us": "400000", f"{V1}period_us": "100000"}, 4),
        ("4:cpu,cpuacct:/", {f"{V1}quota_us": "-1", f"{V1}period_us": "100000"}, 64),
        ("nonsense", {}, 64),
    ],
)
def test_quotas_limit_the_cores(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{n}": t for n, t in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert usable_cores(tmp_path) == cores
