"""Finds loop nests in LLVM IR as clang writes it, and translates them to SSA with memrefs.

reader, instructions   text to functions, blocks and instructions, each on demand
flow                   loops, joins, and which stack slots are plain variables
execution              runs a region symbolically, inlining helpers, into statements over terms
forms                  integers and addresses as polynomials; counters; trip counts
survey, arrays         what to assume, and which arrays the addresses belong to
prelude, emission      the LLVM IR that runs before a nest, and the nest itself

Nothing is imported here, so a file without nests never loads the optimizer.
"""
