"""From a finished tree back to SSA. Marks take effect here: copies are unrolled, vectors formed."""

from looptree.loops.codegen.guard import emit_guard
from looptree.loops.codegen.loops import TreeEmitter

__all__ = ["TreeEmitter", "emit_guard"]
