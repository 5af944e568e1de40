"""The ops, one module per dialect, with functions that build the common ones."""

__all__ = [
    "affine",
    "arith",
    "builtin",
    "cf",
    "func",
    "index",
    "linalg",
    "llvm",
    "math",
    "memref",
    "ml_program",
    "scf",
    "tensor",
    "vector",
]
