"""The loop optimizer. The names in `__all__` are public, and the manual's page on loops shows their use."""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "nest": "LoopNest",
    "legality": "Refusal",
    "tree.affine": "Affine variable",
    "tree.nodes": "If Loop Statement map_statements perfect_nest",
    "tree.cursor": "Cursor cursors",
    "finishing": "show",
    "machines": "Cost CostModel register_cost_model",
    "search": "Facts search_rule",
    "steps": "Step register_step Ahead Distribute Fuse Interchange Isolate Pack Parallelize Peel Precompute Race "
    "Blocks Map Offload StageReads "
    "Reorder Reschedule Resequence Reverse Screen Shift Skew Split Tile Unroll Vectorize Version Wavefront",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

__all__ = sorted(_HOME_OF)

if TYPE_CHECKING:
    from looptree.loops.finishing import show as show
    from looptree.loops.legality import Refusal as Refusal
    from looptree.loops.machines import *  # noqa: F403
    from looptree.loops.nest import LoopNest as LoopNest
    from looptree.loops.search import *  # noqa: F403
    from looptree.loops.steps import *  # noqa: F403
    from looptree.loops.tree.affine import *  # noqa: F403
    from looptree.loops.tree.cursor import *  # noqa: F403
    from looptree.loops.tree.nodes import *  # noqa: F403
else:
    # They load on first use, so that a call which the disk cache serves imports none of them.
    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
