"""Kernels for the functions of the C library, in scalars and in vectors. docs/maths.md gives the method."""
