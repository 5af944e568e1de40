"""Compiles the C sources of the runtime to the LLVM IR that looptree ships. Run it after changing one.

The oldest clang that looptree supports writes IR that all later ones read. The IR names no processor, and has no
numbered attributes or metadata, so that it can be pasted into any module.
"""

import re
import subprocess
from pathlib import Path

from looptree._files import write_atomically
from looptree.backend import runtime

CLANG = "clang-19"
SOURCES = Path(runtime.__file__).parent
_PORTABLE = "x86_64-linux"
_SYSTEMS = ("x86_64-linux", "aarch64-linux", "x86_64-apple-darwin", "aarch64-apple-darwin")
_FLAGS = (
    *("-std=gnu23", "-O2", "-Wall", "-Werror", "-ffreestanding", "-nostdlibinc", "-fPIC", "-funsigned-char"),
    *("-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fno-stack-protector"),
    *("-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-fno-asynchronous-unwind-tables"),
)


def _ir_of(source, triple):
    command = [CLANG, *_FLAGS, f"--target={triple}", "-S", "-emit-llvm", "-o", "-", source]
    text = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    groups = dict(re.findall(r"^attributes (#\d+) = \{(.*)\}", text, re.M))
    text = re.sub(r"^(;|source_filename|target |attributes |!\d|!llvm).*\n| +; preds = .*", "", text, flags=re.M)
    # Lifetime markers differ between versions of LLVM, and scopes need their metadata.
    text = re.sub(r"^.*@llvm\.(lifetime|experimental\.noalias).*\n", "", text, flags=re.M)
    text = re.sub(r",? ![\w.]+ !\d+", "", text)
    text = re.sub(r"metadata (!\d+)", 'metadata !{!"fpcr"}', text)  # The one register that is read by name.
    text = re.sub(r" (#\d+)", lambda use: re.sub(r' "[^"]*"(="[^"]*")?| $', "", groups[use[1]]), text)

    own = re.findall(r"^(?:define (?:internal|private) [^@]*)?(@[\w.]+)(?:\(| = (?:internal|private))", text, re.M)
    own += re.findall(r"^(%[\w.]+) = type", text, re.M)
    names = {name: f"{name[0]}looptree.{source.stem}.{name[1:]}" for name in own}
    text = re.sub(r"[%@][\w.]+", lambda name: names.get(name[0], name[0]), text)
    exported = re.findall(r"^(?:define [^@]*)?@(looptree_\w+)(?:\(| = (?!external))", text, re.M)
    heading = f"{runtime.EXPORTS} {' '.join(exported)}\n; Made from {source.name} by tools/generate_runtime.py.\n"
    return heading + re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"


def generated():
    """The text that each file should have."""
    folder, texts = SOURCES / "generated", {}
    for source in sorted(SOURCES.glob("*.c")):
        if source.stem == "system":
            texts |= {folder / runtime.system_of(triple) / "system.ll": _ir_of(source, triple) for triple in _SYSTEMS}
        else:
            texts[folder / f"{source.stem}.ll"] = _ir_of(source, _PORTABLE)
    return texts


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, text.encode())
