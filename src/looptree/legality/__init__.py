"""The one legality check, the dependences that it rests on, and the run-time guard."""

from looptree.legality.dependences import Dependences
from looptree.legality.judge import judge
from looptree.legality.refusal import Refusal

__all__ = ["Dependences", "Refusal", "judge"]
