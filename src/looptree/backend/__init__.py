"""From the llvm dialect to running machine code."""
