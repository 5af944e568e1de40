"""Loads object code into this process and links it to the runtime."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from looptree.backend.machine_code import object_code, target_machine
from looptree.backend.runtime import PARTS, runtime_ir
from looptree.target import host

_numbers = itertools.count()


@cache
def _linker() -> Any:
    # Engines take over the machine that they are given, so this one is not the shared one.
    return llvm.create_lljit_compiler(target_machine.__wrapped__(host()))


def _link(code: bytes, exports: Iterable[str], imports: dict[str, int]) -> Any:
    builder = llvm.JITLibraryBuilder().add_object_img(code).add_current_process()
    for name, address in imports.items():
        builder.import_symbol(name, address)
    for name in exports:
        builder.export_symbol(name)
    return builder.link(_linker(), f"looptree{next(_numbers)}")


@cache
def _runtime(part: str, exports: tuple[str, ...]) -> Any:
    return _link(object_code(runtime_ir(part, host()), host(), level=0), exports, {})


class Library:
    """Loaded code. It stays in memory as long as this object lives."""

    def __init__(self, code: bytes, exports: Iterable[str], imports: Mapping[str, int] | None = None) -> None:
        runtime = {
            name: _runtime(part, names)[name]
            for part, names in PARTS.items()
            for name in names
            if name.encode() in code
        }
        self._library = _link(code, exports, {**runtime, **(imports or {})})

    def address(self, name: str) -> int:
        return int(self._library[name])


@cache
def native_call() -> int:
    """The address of the CPython function in native_call.ll."""
    return int(_runtime("native_call.ll", ("looptree_native_call",))["looptree_native_call"])
