"""The loops that `pandas_engine` compiles around the user's function."""

from __future__ import annotations

from typing import Any

import numpy as np


def each_number(function: Any, values: Any, extra: tuple[Any, ...]) -> Any:
    """pandas passes Python's own numbers."""
    return np.array([function(values[i].item(), *extra) for i in range(len(values))])


def each_row(function: Any, rows: Any, extra: tuple[Any, ...]) -> Any:
    return np.array([function(rows[i], *extra) for i in range(len(rows))])
