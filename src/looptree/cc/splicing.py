"""Puts the call of a fast nest in front of the original blocks, which stay as the fallback."""

from __future__ import annotations

import re

from looptree.frontends.llvm.execution import Region
from looptree.frontends.llvm.prelude import Prelude
from looptree.frontends.llvm.reader import Instruction, rename
from looptree.frontends.llvm.terms import Term


def spliced(
    region: Region, prelude: Prelude, arguments: list[str], known: dict[str, Term], returned: dict[str, Term]
) -> str:
    """The function's new text. `known` and `returned` are the results of the prelude and of the call."""
    flow, prefix = region.flow, prelude.prefix
    lines = list(flow.function.lines)
    (before, header), (last, after) = region.entry, region.exit
    enter, call, done, join = (f"%{prefix}.{name}" for name in ("enter", "call", "done", "join"))

    def edit(instructions: list[Instruction], names: dict[str, str]) -> None:
        for number in (number for instruction in instructions for number in instruction.lines):
            lines[number] = rename(lines[number], names)

    values = {name: prelude.name(value) for name, value in known.items()}
    type_ = "{" + ", ".join(["i1", *(value.type for value in returned.values())]) + "}" if returned else "i1"
    # No lifetime ends here, as an array that is declared between two loops outlives them.
    markers = [re.sub(r", !\w+ !\d+", "", lines[marker.lines.start]).strip() for marker in region.scoped.values()]
    calling = [*markers, f"%{prefix}.outcome = call {type_} @{prefix}.nest({', '.join(arguments)})"]
    parts = [f"%{prefix}.part{n}" for n in range(1 + len(returned))] if returned else [f"%{prefix}.outcome"]
    calling += [f"{part} = extractvalue {type_} %{prefix}.outcome, {n}" for n, part in enumerate(parts) if returned]
    values.update(zip(returned, parts[1:], strict=True))

    types = {name: value.type for name, value in region.results.items()}
    merged = {name: f"%{prefix}.merged{n}" for n, name in enumerate(types) if name not in flow.variables}
    blocks = {
        enter: [*prelude.lines, f"br i1 {prelude.holds}, label {call}, label {header}"],
        call: [*calling, f"br i1 {parts[0]}, label {done}, label {header}"],
        done: [*(f"store {types[n]} {values[n]}, ptr {n}" for n in types if n not in merged), f"br label {join}"],
        join: [
            *(f"{new} = phi {types[old]} [{old}, {last}], [{values[old]}, {done}]" for old, new in merged.items()),
            f"br label {after}",
        ],
    }
    edit([i for name, block in flow.blocks.items() if name not in region.blocks for i in block.instructions], merged)
    edit([flow.blocks[before].terminator], {header: enter})
    edit([flow.blocks[last].terminator], {after: join})
    edit(flow.blocks[after].phis, {last: join})
    for number in (number for phi in flow.blocks[header].phis for number in phi.lines):
        edge = rf"\[((?:[^][]|\[[^]]*\])*),\s*{re.escape(before)}\s*\]"
        lines[number] = re.sub(edge, rf"[\1, {enter}], [\1, {call}]", lines[number])
    first = flow.blocks[flow.entry].instructions[0].lines.start
    lines[first:first] = [f"  {line}" for line in prelude.allocas]
    lines[-1:-1] = [text for name, body in blocks.items() for text in (f"{name[1:]}:", *(f"  {x}" for x in body))]
    return "\n".join(lines)
