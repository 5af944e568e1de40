"""The ops, one module per dialect, with functions that build the common ones."""

__all__ = ["affine", "arith", "builtin", "cf", "func", "linalg", "llvm", "math", "memref", "scf", "tensor", "vector"]
