"""Schedules: the text (`format`), whole `trees`, and `steering` the nest stage by them.

Importing this loads nothing of the optimizer.
"""

from looptree.pipeline.schedules.schedule import Schedule, as_schedule

__all__ = ["Schedule", "as_schedule"]
