"""Rewrite rules, the normal forms that they belong to, and the driver."""

from looptree.rewrite.driver import Statistics, normalize
from looptree.rewrite.editor import Editor
from looptree.rewrite.measures import Count, blocks, carried, count_of, edges, effectful, expressions
from looptree.rewrite.rules import NormalForm, RuleError

__all__ = [
    "Count",
    "Editor",
    "NormalForm",
    "RuleError",
    "Statistics",
    "blocks",
    "carried",
    "count_of",
    "edges",
    "effectful",
    "expressions",
    "normalize",
]
