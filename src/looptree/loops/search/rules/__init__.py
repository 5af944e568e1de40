"""The search's rules, one in each file. They are asked in this order, and a later one sees how the earlier ones did."""

# isort: off
from looptree.loops.search.rules import fusion, distribution, lookahead, statement_order  # noqa: F401
from looptree.loops.search.rules import loop_orders, vectors, screening, vector_parts, calls  # noqa: F401
from looptree.loops.search.rules import register_tiles, cache_tiles, sizes, broadcasts, gathers, fields  # noqa: F401
from looptree.loops.search.rules import pivots, strips, inner_bands, skews, bands  # noqa: F401
from looptree.loops.search.rules import races  # noqa: F401
from looptree.loops.search.rules import parallel_loops, parallel_totals, parallel_pivots  # noqa: F401
from looptree.loops.search.rules import wavefronts, parallel_strips  # noqa: F401
