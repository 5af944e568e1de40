"""The loop tree: immutable nodes, cursors, and the ways in from SSA and back out."""
