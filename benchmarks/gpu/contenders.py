"""Makes each library's version of a case. Each takes arguments on the device, and gives the result there."""

import inspect
from functools import partial

import looptree
from benchmarks.timing import function_from

_BLOCKS = {1: (256,), 2: (32, 8), 3: (32, 4, 2)}


def _names(case):
    names = list(inspect.signature(case.cell).parameters)
    count = len(case.arguments(2))
    return names[:-count], names[-count:]


def _with_cell(source, **names):
    function = function_from(source)
    function.__globals__.update(names)
    return function


def in_loops(case):
    """As plain Python."""
    indices, arrays = _names(case)
    lines = [
        f"def {case.name}({', '.join(arrays)}):",
        f"    extents = {case.over}",
        f"    for t in range({case.steps}):",
    ]
    lines = lines if case.steps > 1 else lines[:-1]
    for axis, index in enumerate(indices):
        lines.append(f"{'    ' * (len(lines) - 1)}for {index} in range(extents[{axis}]):")
    lines.append(f"{'    ' * (len(lines) - 1)}cell({', '.join(indices + arrays)})")
    if case.steps > 1:
        lines.append(f"        {arrays[-2]}, out = out, {arrays[-2]}")
    return _with_cell("\n".join([*lines, ""]), cell=case.cell)


def with_looptree(case, device):
    compiled = looptree.jit(in_loops(case), device=device, fastmath=case.fastmath, cache=False)

    def run(*arguments):
        compiled(*arguments)
        return arguments[-1]

    return run


def with_numba(case, cuda):
    """Neighbouring threads take the last index."""
    indices, arrays = _names(case)
    tests = " and ".join(f"{index} < extents[{axis}]" for axis, index in enumerate(indices))
    source = f"def kernel({', '.join(arrays)}):\n    extents = {case.over}\n"
    source += f"    {', '.join(indices[::-1])} = cuda.grid({len(indices)})\n"
    source += f"    if {tests}:\n        cell({', '.join(indices + arrays)})\n"
    cell = cuda.jit(case.atomically(cuda) if case.atomically else case.cell, device=True)
    kernel, block = cuda.jit(_with_cell(source, cell=cell, cuda=cuda)), _BLOCKS[len(indices)]
    extents_of = function_from(f"def extents({', '.join(arrays)}):\n    return {case.over}\n")

    def run(*arguments):
        grid = tuple(-(-extent // size) for extent, size in zip(extents_of(*arguments)[::-1], block, strict=True))
        launch, (*others, source, target) = kernel[grid, block], arguments
        for _ in range(case.steps):
            launch(*others, source, target)
            source, target = target, source
        return source

    return run


def in_arrays(case, xp):
    def run(*arguments):
        *others, result, _ = arguments
        for _ in range(case.steps):
            result = case.in_arrays(xp, *others, result)
        return result

    return run


def with_jax(case, jax):
    """A time loop is compiled whole."""

    def run(*arguments):
        *others, first, _ = arguments
        step = partial(case.in_arrays, jax.numpy, *others)
        return step(first) if case.steps == 1 else jax.lax.fori_loop(0, case.steps, lambda _, x: step(x), first)

    compiled = jax.jit(run)
    return lambda *arguments: compiled(*arguments).block_until_ready()
