"""From a Python function and the types of its arguments to SSA IR."""

from looptree.frontends.python.bindings import MISSING, Binding, Entry, Field
from looptree.frontends.python.signature import Signature, constants_in, signature_of
from looptree.frontends.python.source import Source
from looptree.frontends.python.speculation import Unusual
from looptree.frontends.python.translation import Translation, translate

__all__ = [
    "MISSING",
    "Binding",
    "Entry",
    "Field",
    "Signature",
    "Source",
    "Translation",
    "Unusual",
    "constants_in",
    "signature_of",
    "translate",
]
