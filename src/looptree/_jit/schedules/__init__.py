"""Schedules: their text (`format`), what the text does to a nest (`steps`, `trees`), and `steering`.

Only the first is imported here, because a warm start must not load the optimizer.
"""

from looptree._jit.schedules.schedule import Schedule, as_schedule

__all__ = ["Schedule", "as_schedule"]
