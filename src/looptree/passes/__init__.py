"""Passes over SSA IR: clean-ups, scalar utilities and lowerings."""
