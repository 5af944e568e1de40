"""The examples of each page run: the Python ones as one script, and the commands on the files in examples/inputs."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from support import tool

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

# Other tests install the package, run the demo, and do the long jobs in full.
SHORTENED = {
    r"^(pip install|python3 run (pytest|looptree demo)).*\n": "",
    r"^python3 run ": "",
    r"(tests.fuzzing \w+ \d+) \d+": r"\1 1",
    r"^looptree prove +#": "looptree prove --form floats #",
    r"\bFOLDER\b": ".",
}
TOOLS = {  # With what shows that a command needs each.
    "clang-22": r"looptree cc|\.c ",
    "make": r"make",
    "cmake": r"cmake",
    "mlir-opt-22": r"benchmarks\.corpus|mlir-opt",
    "mlir-runner-22": r"mlir-runner",
}


def script_of(page, language="python"):
    return "\n".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8")))


def commands_of(page):
    commands = script_of(page, "sh")
    for pattern, replacement in SHORTENED.items():
        commands = re.sub(pattern, replacement, commands, flags=re.MULTILINE)
    return commands.strip()


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    (tmp_path / "example.py").write_text(script_of(page), encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)], ids=lambda page: page.name)
def test_commands_run(page, tmp_path):
    commands = commands_of(page)
    for name, sign in TOOLS.items():
        if re.search(sign, commands):
            tool(name)
    shutil.copytree(ROOT / "examples" / "inputs", tmp_path, dirs_exist_ok=True)
    environment = os.environ | {"LOOPTREE_CACHE_DIR": str(tmp_path / "cache")}
    for name, first in (("PATH", sysconfig.get_path("scripts")), ("PYTHONPATH", str(ROOT))):
        environment[name] = os.pathsep.join(filter(None, [first, os.environ.get(name)]))
    command = ["bash", "-e", "-x", "-o", "pipefail", "-c", commands]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([\w./-]+\.\w+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
