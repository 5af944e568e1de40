"""Whole programs, each written so that Numba compiles the same text."""
