"""The stages that take SSA IR to the llvm dialect: canonical, nest, target and lower."""

from looptree.pipeline.nests import NestReport
from looptree.pipeline.options import Options
from looptree.pipeline.stages import run
from looptree.raising import Hints

__all__ = ["Hints", "NestReport", "Options", "run"]
