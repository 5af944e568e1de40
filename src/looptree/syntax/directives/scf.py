"""Directives of the scf dialect."""

from __future__ import annotations

from looptree.dialects import scf
from looptree.ir import (
    DenseArrayAttr,
    i64,
    index,
)
from looptree.ir.fields import Field
from looptree.syntax.directives.common import (
    arrow_text,
    assignments_text,
    carried_text,
    mixed_text,
    read_arrow,
    read_assignments,
    read_carried,
    read_mixed,
)
from looptree.syntax.elements import Draft, Element, NoCustomForm, directive
from looptree.syntax.parser import Argument, Parser
from looptree.syntax.printer import Printer


@directive("For")
def _for(space: str) -> Element:
    """`%i = %lower to %upper step %step iter_args(%x = %init) -> (type) : type {...}`"""

    def read(p: Parser, draft: Draft) -> None:
        counter = p.new_name()
        for keyword, name in (("=", "lower"), ("to", "upper"), ("step", "step")):
            p.expect(keyword)
            draft.parts[name] = [p.use()]
        carried = read_carried(p, draft, "iter_args")
        type_ = p.type() if p.accept(":") else index
        draft.types.update(lower=[type_], upper=[type_], step=[type_])
        draft.parts["body"] = [p.region([Argument(counter, type_), *carried], scf.Yield)]

    def write(out: Printer, op: scf.For) -> None:
        names, type_ = out.names, op.counter.type
        out.write(f"{space}{names[op.counter]} = {names[op.lower]} to {names[op.upper]} step {names[op.step]}")
        out.write(carried_text(out, "iter_args", op.carried, op.inits) + ("" if type_ is index else f" : {type_}"))
        out.region(op.regions[0], arguments=False, terminator=scf.Yield)

    return Element(read, write)


@directive("While")
def _while(_: str) -> Element:
    """`(%x = %init) : (types) -> types {...}`"""

    def read(p: Parser, draft: Draft) -> None:
        names, draft.parts["inits"] = read_assignments(p) if p.token == "(" else ([], [])
        p.expect(":")
        start, signature = p.start, p.function_type()
        if len(signature.inputs) != len(names):
            p.fail(f"expected {len(names)} input types, one for each operand", start)
        draft.types.update(inits=list(signature.inputs), outputs=list(signature.results))
        draft.parts["before"] = [p.region([*map(Argument, names, signature.inputs)])]

    def write(out: Printer, op: scf.While) -> None:
        if op.inits:
            out.write(f" ({assignments_text(out, op.before.arguments, op.inits)})")
        out.write(f" : ({out.types(op.inits)}) -> {out.result_types(op.results)}")
        out.region(op.regions[0], arguments=False)

    return Element(read, write)


@directive("CaseRegions")
def _case_regions(*_: object) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        cases = []
        regions = draft.parts["case_regions"] = []
        while p.accept("case"):
            cases.append(p.integer())
            regions.append(p.region((), scf.Yield))
        p.expect("default")
        draft.parts["default"] = [p.region((), scf.Yield)]
        draft.attributes["cases"] = DenseArrayAttr(i64, tuple(cases))

    def write(out: Printer, op: scf.IndexSwitch) -> None:
        for value, region in list(zip(op.cases.values, op.case_regions, strict=True)):
            out.region(region, prefix=f"{out.newline}case {value} ")
        out.region(op.regions[0], prefix=f"{out.newline}default ")

    return Element(read, write)


def read_counters(p: Parser) -> list[Argument]:
    return [Argument(name, index) for name in p.enclosed("(", p.new_name)]


@directive("Parallel")
def _parallel(space: str) -> Element:
    """`(%i, %j) = (...) to (...) step (...) init (...) -> types {...}`"""

    def read(p: Parser, draft: Draft) -> None:
        counters = read_counters(p)
        for keyword, name in (("=", "lowers"), ("to", "uppers"), ("step", "steps")):
            p.expect(keyword)
            start, draft.parts[name] = p.start, p.enclosed("(", p.use)
            if len(draft.parts[name]) != len(counters):
                p.fail(f"expected {len(counters)} operands, one for each loop", start)
        draft.parts["inits"] = p.enclosed("(", p.use) if p.accept("init") else []
        draft.types["inits"] = read_arrow(p)
        draft.parts["body"] = [p.region(counters, scf.Reduce)]

    def write(out: Printer, op: scf.Parallel) -> None:
        if not len(op.lowers) == len(op.uppers) == len(op.steps):
            raise NoCustomForm
        lists = map(out.values, (op.body.arguments, op.lowers, op.uppers, op.steps))
        out.write(space + "({}) = ({}) to ({}) step ({})".format(*lists))
        if op.inits:
            out.write(f" init ({out.values(op.inits)}){arrow_text(out, op.results)}")
        out.region(op.regions[0], arguments=False)

    return Element(read, write)


@directive("Forall")
def _forall(space: str, lower: Field, upper: Field, step: Field) -> Element:
    """`(%i) in (%n)` or `(%i) = (0) to (%n) step (1)`, then `shared_outs(%x = %init) -> (type) {...}`"""

    def read(p: Parser, draft: Draft) -> None:
        counters = read_counters(p)
        if p.accept("in"):
            read_mixed(p, draft, "dynamic_uppers", upper.name, "(")
            draft.attributes[lower.name] = DenseArrayAttr(i64, (0,) * len(counters))
            draft.attributes[step.name] = DenseArrayAttr(i64, (1,) * len(counters))
        else:
            for keyword, name, static in (("=", "lowers", lower), ("to", "uppers", upper), ("step", "steps", step)):
                p.expect(keyword)
                read_mixed(p, draft, f"dynamic_{name}", static.name, "(")
        shared = read_carried(p, draft, "shared_outs")
        draft.parts["body"] = [p.region([*counters, *shared], scf.InParallel)]

    def write(out: Printer, op: scf.Forall) -> None:
        if op.verify():
            raise NoCustomForm
        lowers, uppers, steps = op.bounds
        rank = len(uppers)
        out.write(f"{space}({out.values(op.body.arguments[:rank])})")
        if lowers == [0] * rank and steps == [1] * rank:
            out.write(f" in ({mixed_text(out, uppers)})")
        else:
            out.write(" = ({}) to ({}) step ({})".format(*(mixed_text(out, entries) for entries in op.bounds)))
        out.write(carried_text(out, "shared_outs", op.body.arguments[rank:], op.inits))
        out.region(op.regions[0], arguments=False)

    return Element(read, write)
