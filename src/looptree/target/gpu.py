"""The facts about a GPU that its cost model reads."""

from __future__ import annotations

from looptree.ir.records import record

_CYCLES_IN_A_NANOSECOND = 1.98


@record
class Gpu:
    """An H100 SXM. Times are in its cycles.

    Three speeds were measured on one, with hand-written PTX. The sizes and rates are from NVIDIA's data sheet, and the
    rest are estimates.
    """

    is_simulated: bool = False  # Kernels become code for the processor, which stands in for the device.
    architecture: str = "sm_70"  # Of the PTX. The driver compiles that for any later one.
    multiprocessors: int = 132
    resident_threads: int = 2048  # On one multiprocessor, as are the next five.
    resident_blocks: int = 32
    registers: int = 65536
    wide_ops: float = 64  # On 64 bits, in a cycle.
    narrow_ops: float = 128
    first_cache_bytes: float = 128  # In a cycle. Shared memory is the same hardware.
    second_cache_size: int = 32 << 20  # What one kernel can count on finding from the last.
    second_cache_bytes: float = 3000  # In a cycle, for the whole device.
    memory_bytes: float = 2830 / _CYCLES_IN_A_NANOSECOND  # Measured: a plain copy, in GB/s.
    atomics: float = 4  # In a cycle, on a few cells.
    op_latency: float = 6
    slow_op: float = 12  # Ops that a division or a square root takes.
    function: float = 40  # Ops that a maths function takes.
    load_latency: float = 300
    shared_latency: float = 30
    barrier: float = 40
    block_start: float = 100  # For which it keeps its multiprocessor from starting another.
    launch: float = 4600 * _CYCLES_IN_A_NANOSECOND  # Measured.
    wait: float = 20_000  # For the host to wait for the device, and start it again.
    copy_bytes: float = 2 / (1 / 5.7 + 1 / 11) / _CYCLES_IN_A_NANOSECOND  # Measured: from the host and back, in GB/s.
    host_op: float = 0.3  # For one op of a serial loop on the host.
