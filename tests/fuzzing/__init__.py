"""Differential fuzzing of the optimizer against CPython: `python -m tests.fuzzing FIRST_SEED COUNT`."""
