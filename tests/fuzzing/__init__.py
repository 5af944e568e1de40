"""Differential fuzzing of the optimizer: `python -m tests.fuzzing LANGUAGE FIRST_SEED COUNT`."""
