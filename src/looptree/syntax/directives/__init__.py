"""The pieces of MLIR's custom syntax that a format string cannot spell out."""
