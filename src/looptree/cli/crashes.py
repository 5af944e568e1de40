"""Failing without a traceback."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from looptree.diagnostics import CompileError, error


@contextmanager
def reporting_crashes() -> Iterator[None]:
    """Turn a fault of ours into an error message. Python's `-X dev` shows the traceback instead."""
    try:
        yield
    except CompileError:
        raise
    except RecursionError:
        raise error("the input is nested too deeply for this step") from None
    except MemoryError as problem:
        raise error(str(problem) or "there is not enough memory for this input") from None
    except Exception as problem:
        if sys.flags.dev_mode:
            raise
        raise error(
            f"internal error: {type(problem).__name__}: {problem}",
            help="this is a fault in looptree or in a plug-in; set PYTHONDEVMODE=1 to see where",
        ) from problem
