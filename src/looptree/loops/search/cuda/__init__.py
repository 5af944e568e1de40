"""The search for a GPU: its rules, and a driver that knows none of them."""

from __future__ import annotations

from looptree.loops.legality import Dependences
from looptree.loops.machines import CostModel
from looptree.loops.search import choice
from looptree.loops.search.cuda import mapping, reshaping
from looptree.loops.search.cuda.driver import Rules, planned
from looptree.loops.search.plan import Plan
from looptree.loops.tree.kernels import has_device_marks
from looptree.loops.tree.nodes import Nest

_RULES = Rules(
    final=(mapping.map_bands, mapping.stage_inner_loops, mapping.tile_wavefronts),
    placing=(mapping.give_blocks, mapping.offload),
    splitting=(reshaping.distribute,),
    reshaping=(reshaping.run_by_wavefronts, reshaping.bring_out_a_serial_loop, reshaping.split_at_pivot),
    joining=(reshaping.fuse_bands,),
)


def candidates(nest: Nest, dependences: Dependences, model: CostModel) -> list[list[Plan]]:
    """A nest that is best left to the host altogether gets the processor's own plans."""
    parts = planned(nest.tree, choice.root_context(nest, dependences), model, _RULES, nest.effort)
    if any(has_device_marks(plans[0].forest) for plans in parts):
        return parts
    parts = choice.candidates(nest, dependences, CostModel(nest, model.target), 1, may_hedge=False)
    return [[plan._replace(cost=model(plans[-1].forest)) for plan in plans] for plans in parts]
