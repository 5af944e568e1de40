"""The same work in looptree, `numba.cuda`, CuPy and JAX, on arrays that are on the GPU: `python -m benchmarks.gpu`."""
