"""The one-shot conversion driver. It knows no dialect but builtin."""

from looptree.convert.driver import ConversionRewriter, Operands, Pattern, convert

__all__ = ["ConversionRewriter", "Operands", "Pattern", "convert"]
