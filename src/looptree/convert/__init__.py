"""One-shot conversion of ops and types, where one value may become none, one or several."""

from looptree.convert.driver import ConversionReport, convert
from looptree.convert.legality import Legality
from looptree.convert.patterns import Declined, Operands, Pattern, Patterns, flat
from looptree.convert.rewriter import ConversionRewriter
from looptree.convert.structural import retype, structural_patterns
from looptree.convert.types import TypeConverter

__all__ = [
    "ConversionReport",
    "ConversionRewriter",
    "Declined",
    "Legality",
    "Operands",
    "Pattern",
    "Patterns",
    "TypeConverter",
    "convert",
    "flat",
    "retype",
    "structural_patterns",
]
