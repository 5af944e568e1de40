"""A plug-in that splits a loop where a write and a read, moving in opposite directions, cross.

    for i in range(n): a[i] = a[n - 1 - i] + b[i]

The second half reads what the first half wrote, so the whole cannot be a vector loop. Each half can.
Install it with `pip install ./examples/loop_plugin`.
"""

from looptree import loops


def crossing(loop):
    """For an innermost loop: what is at least zero until the two accesses have met. None if there are none."""
    accesses = [(statement.action.writes, statement.action.reads) for statement in loop.statements]
    for written in (cell for writes, _ in accesses for cell in writes):
        for read in (cell for _, reads in accesses for cell in reads):
            if read.array is not written.array or not (read.is_affine and written.is_affine):
                continue
            for here, there in zip(written.subscripts, read.subscripts, strict=True):
                if here.coefficient(loop.index) * there.coefficient(loop.index) < 0:
                    return there - here if here.coefficient(loop.index) > 0 else here - there
    return None


class SplitAtCrossing(loops.Step):
    """for i: S  ->  for i until the crossing: S; for i after it: S"""

    word = "cross"
    loop: str

    def apply(self, at, target):
        loop = at.loop
        if loop.height > 1 or (before := crossing(loop)) is None:
            return loops.Refusal(f"`{loop.index}` is no innermost loop in which two accesses cross")
        halves = [tuple(statement.restricted([side]) for statement in loop.body) for side in (before, before.negated())]
        return at.replaced_by(tuple(map(loop.around, halves)))


def split_crossings(at, facts):
    """It only proposes. The search then vectorizes the halves, prices them, and has them judged."""
    if facts.carries(at.loop):
        yield SplitAtCrossing(at.loop.index)


def register(plugin):
    plugin.add_step(SplitAtCrossing)
    plugin.add_search_rule(split_crossings)
