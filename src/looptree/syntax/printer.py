"""Prints IR in MLIR's generic form."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from looptree.ir import Block, FunctionType, Op, Value


def to_text(root: Op) -> str:
    """The op and everything in it, as text that MLIR reads."""
    values: dict[Value, str] = defaultdict(lambda: f"%{len(values)}")
    blocks: dict[Block, str] = defaultdict(lambda: f"^bb{len(blocks)}")

    def pieces(op: Op, indent: str) -> Iterator[str | tuple[Op, str]]:
        results = ", ".join(values[result] for result in op.results)
        operands = ", ".join(values[operand] for operand in op.operands)
        yield f'{indent}{results}{" = " if results else ""}"{op.name}"({operands})'
        if op.successors:
            yield f"[{', '.join(blocks[block] for block in op.successors)}]"
        for position, region in enumerate(op.regions):
            yield ", {\n" if position else " ({\n"
            for block in region.blocks:
                arguments = ", ".join(f"{values[a]}: {a.type}" for a in block.arguments)
                yield f"{indent}{blocks[block]}({arguments}):\n"
                yield from ((inner, indent + "  ") for inner in block.ops)
            yield indent + "}"
        if op.regions:
            yield ")"
        if op.attributes:
            yield " {" + ", ".join(f"{key} = {value}" for key, value in sorted(op.attributes.items())) + "}"
        signature = FunctionType(tuple(v.type for v in op.operands), tuple(v.type for v in op.results))
        yield f" : {signature}\n"

    text = []
    stack = [pieces(root, "")]
    while stack:
        piece = next(stack[-1], None)
        if piece is None:
            stack.pop()
        elif isinstance(piece, str):
            text.append(piece)
        else:
            stack.append(pieces(*piece))
    return "".join(text)
