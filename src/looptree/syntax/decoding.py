"""From the bytes of a file to its text."""

from __future__ import annotations

from looptree.diagnostics import error

_OTHER_FORMATS = {
    b"ML\xefR": ("MLIR bytecode", "convert it to text with `mlir-opt`"),
    b"BC\xc0\xde": ("LLVM bitcode", "convert it to text with `llvm-dis`"),
    b"\xff\xfe": ("UTF-16 text", "save it as UTF-8"),
    b"\xfe\xff": ("UTF-16 text", "save it as UTF-8"),
}


def decode(data: bytes, name: str) -> str:
    """Bytes that are not UTF-8 survive until they are written back."""
    for magic, (kind, remedy) in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise error(f"`{name}` is {kind}", help=remedy)
    return data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
