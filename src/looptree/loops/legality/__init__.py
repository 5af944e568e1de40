"""The one legality check, the dependences that it rests on, and the run-time guard."""

from looptree.loops.legality.dependences import Dependences
from looptree.loops.legality.judge import judge
from looptree.loops.legality.refusal import Refusal

__all__ = ["Dependences", "Refusal", "judge"]
