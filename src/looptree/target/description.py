"""The facts about a machine that the cost model and the code generator read."""

from __future__ import annotations

from looptree.ir.records import record
from looptree.target.costs import Costs
from looptree.target.gpu import Gpu


@record
class Cache:
    """One level of cache, and what it costs to fill from the level behind it."""

    size: int  # Bytes that one core can count on.
    line_cycles: float  # Per line, when lines are consecutive.
    jump_cycles: float  # Added where a run of consecutive lines starts.


@record
class Target:
    """A processor. Throughputs are in instructions per cycle, the rest in cycles."""

    triple: str
    cpu: str
    features: str
    vector_bytes: int
    vector_registers: int
    has_fma: bool
    caches: tuple[Cache, ...]
    name: str = "host"
    has_vector_divide: bool = True
    keeps_errno: bool = False  # Whether the program may read the `errno` that a maths function sets.
    line_bytes: int = 64
    issue_width: float = 5
    load_ports: float = 2
    store_ports: float = 1
    multiply_ports: float = 2
    add_ports: float = 2
    add_latency: float = 3
    multiply_latency: float = 4
    divide_latency: float = 14
    divide_cycles: float = 5
    divider_bytes: int = 64  # A wider vector is divided in parts.
    call_cycles: float = 25
    forwarding_latency: float = 8  # From a store to a load of the same cell.
    thread_start_cycles: float = 60_000
    costs: Costs = Costs()
    gpu: Gpu | None = None  # If set, nests run there, and the processor is its host.

    @property
    def _has_mask_registers(self) -> bool:
        """Whether storing some lanes of a vector is about as quick as storing all."""
        return self.vector_bytes >= 64

    @property
    def _lacks_wide_integer_vectors(self) -> bool:
        """Whether 64-bit integer lanes have no product, minimum or conversion of their own."""
        return self.triple.startswith("x86") and self.vector_bytes < 64
