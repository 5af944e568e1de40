"""Keeps ccache from returning an object that another compiler made.

ccache knows a compiler by the file that it runs, and ours is the same whichever clang is behind it. So when ccache
preprocesses, the output gets a line that identifies the real compiler. ccache would then learn to skip preprocessing,
but it never does for a source that includes a file with __TIME__ in it, such as this one.
"""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from looptree.cc import clang


def is_preprocessing(arguments: Sequence[str]) -> bool:
    """ccache sets this variable for the compiler that it runs."""
    return "CCACHE_DISABLE" in os.environ and "-E" in arguments and not {"-P", "-dM", "-M", "-MM"} & set(arguments)


def preprocess(program: str, arguments: Sequence[str], threads: int) -> int:
    from looptree.backend.cache import compiler_version
    from looptree.pipeline import fingerprint
    from looptree.target import host

    status = os.stat(program)
    facts = (os.path.realpath(program), status.st_size, status.st_mtime_ns, threads, host().caches)
    identity = hashlib.sha256(repr((facts, compiler_version(), fingerprint())).encode()).hexdigest()
    mark = os.fsencode(f'# 1 "{__file__}"\n/* looptree {identity} */\n')

    done = clang.run([program, *arguments])
    sys.stderr.buffer.write(done.stderr)
    sys.stdout.buffer.write(done.stdout)
    outputs = [name for flag, name in pairwise(arguments) if flag == "-o" and name != "-"]
    if outputs and not done.returncode:
        with open(outputs[-1], "ab") as file:
            file.write(mark)
    elif not done.returncode:
        sys.stdout.buffer.write(mark)
    return done.returncode
