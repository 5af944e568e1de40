"""Rules propose steps, the one cost model ranks the plans, and the best ones go to the judge."""

from looptree.loops.search import rules as rules  # Importing them registers them, ahead of any plug-in's.
from looptree.loops.search.choice import Choice, candidates, choose
from looptree.loops.search.facts import Facts
from looptree.loops.search.plan import Plan, Proposal
from looptree.loops.search.rule import Stage, search_rule

__all__ = ["Choice", "Facts", "Plan", "Proposal", "Stage", "candidates", "choose", "search_rule"]
