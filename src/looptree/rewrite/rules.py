"""Rules, and the normal forms that admit them."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from looptree.diagnostics import CompileError, Diagnostic, Span
from looptree.ir import Block, Op, Region, Type
from looptree.ir.declare import registry
from looptree.rewrite.editor import Editor
from looptree.rewrite.matching import Matcher, compile_matcher, rewrite_match
from looptree.rewrite.meanings import BY_NAME
from looptree.rewrite.measures import Quantity, why_not_lower
from looptree.rewrite.terms import Equation, NotationError
from looptree.rewrite.typings import is_usual, representative

Code = TypeVar("Code", bound=Callable[[Any, Editor], bool])
Root = type[Op] | type[Block] | type[Region] | str


class RuleError(CompileError):
    """A rule was refused, did not lower its measure, or is part of a cycle."""


def rule_error(message: str, span: Span | None, help: str, *notes: str) -> RuleError:
    return RuleError(Diagnostic("error", message, span, notes, help))


class Rule:
    """A named rewrite. A `local` one is profitable wherever it applies, so the late mode keeps it."""

    def __init__(self, name: str, form: NormalForm, roots: Sequence[Root], local: bool, span: Span | None) -> None:
        self.name, self.form, self.roots, self.local, self.span = name, form, roots, local, span

    def apply(self, target: Any, editor: Editor) -> bool:
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.form.name}.{self.name}"


class Declarative(Rule):
    """An equation. It is local if its result is a variable or a literal."""

    def __init__(self, name: str, form: NormalForm, text: str, span: Span | None) -> None:
        super().__init__(name, form, (), "(" not in text.partition("->")[2].partition(" if ")[0], span)
        self.text = text
        self._holds: dict[tuple[Type, ...], bool] = {}
        head = text.partition("(")[0].strip()
        meaning = None if head in registry else BY_NAME.get(head.partition(".")[0])
        self.roots = ((meaning or self.equation.pattern.meaning).op_name,)

    @cached_property
    def equation(self) -> Equation:
        """Reading it admits the rule."""
        try:
            equation = Equation(self.text)
        except NotationError as problem:
            example = "a rule looks like `addi(addi(x, A), B) -> addi(x, addi(A, B))`"
            raise rule_error(f"the rule `{self.name}` cannot be read: {problem}", self.span, example) from None
        reason = why_not_lower(self.form.measure, equation)
        if reason is not None:
            message = (
                f"the rule `{self.name}` does not lower the measure {self.form.measure_text} of `{self.form.name}`"
            )
            remedy = "turn the rule around, or put it in a form whose measure it lowers"
            raise rule_error(message, self.span, remedy, f"the rule is `{self.text}`", reason)
        return equation

    @cached_property
    def _match(self) -> Matcher:
        return compile_matcher(self.equation.pattern)

    def apply(self, target: Op, editor: Editor) -> bool:
        values = self._match(target)
        return values is not None and rewrite_match(self.equation, target, values, editor, self._holds_at)

    def _holds_at(self, types: Mapping[int, Type]) -> bool:
        key = tuple([types[sort] for sort in self.equation.sorts])
        if key not in self._holds:
            typing = representative(self.equation, types)
            self._holds[key] = is_usual(self.equation, typing) if self.form.proved else self._prove_at(typing)
        return self._holds[key]

    def _prove_at(self, types: Mapping[int, Type]) -> bool:
        try:
            from looptree.rewrite.prover import prove_at  # z3 is optional, and slow to load.
        except ImportError as problem:
            remedy = (
                "run `pip install 'looptree[prove]'`, or pass `proved=True` to a form that `looptree prove` accepts"
            )
            message = f"the rule `{self.name}` must be proved before it is used, which needs z3: {problem}"
            raise rule_error(message, self.span, remedy) from None
        answer = prove_at(self.equation, types)
        if answer is not True:
            listed = "/".join(dict.fromkeys(map(str, types.values())))
            cause = f"it is wrong: {answer}" if answer else "the solver could not decide it"
            place = self.span or Span(__file__, 1)
            warnings.warn_explicit(f"the rule `{self}` is not used at {listed}, as {cause}", UserWarning, *place[:2])
        return answer is True


class Structural(Rule):
    """A function that makes one change and returns True, or changes nothing and returns False."""

    def __init__(
        self,
        name: str,
        form: NormalForm,
        roots: Sequence[Root],
        local: bool,
        function: Callable[[Any, Editor], bool],
        owners: Callable[[Sequence[type]], bool] | None,
    ) -> None:
        code = getattr(function, "__code__", None)
        super().__init__(name, form, roots, local, Span(code.co_filename, code.co_firstlineno) if code else None)
        self.apply = function  # type: ignore[method-assign, assignment]
        self.owners = owners
        self.summary = " ".join((function.__doc__ or "").partition("\n\n")[0].split())


class NormalForm:
    """Rules that all lower one measure. `statement` says what holds when none of them applies.

    An equation is proved for the types at hand when it first matches. `proved` promises that `looptree prove` accepts
    the form: its equations then need no solver, and apply only at the types which that command tries.
    """

    def __init__(
        self, name: str, statement: str, measure: Quantity | Iterable[Quantity], *, proved: bool = False
    ) -> None:
        self.name, self.statement, self.proved = name, statement, proved
        self.measure = tuple(measure) if isinstance(measure, Iterable) else (measure,)
        if not self.measure or not all(isinstance(quantity, Quantity) for quantity in self.measure):
            remedy = 'give one or more quantities, such as `(count_of("arith.muli"), expressions)`'
            raise rule_error(f"the form `{name}` needs a measure", _caller(), remedy)
        self._rules: dict[str, Rule] = {}

    @property
    def rules(self) -> list[Rule]:
        return list(self._rules.values())

    @property
    def measure_text(self) -> str:
        return f"({', '.join(quantity.name for quantity in self.measure)})"

    def rule(self, name: str, text: str) -> Declarative:
        """Register a declarative rule, or raise `RuleError` if it does not lower the measure."""
        rule = Declarative(name, self, text, _caller())
        _ = rule.equation
        self._add(rule)
        return rule

    def table(self, texts: Mapping[str, str]) -> None:
        """Register rules whose admission waits until their op is first met, which keeps imports fast."""
        for name, text in texts.items():
            self._add(Declarative(name, self, text, None))

    def structural(
        self, name: str, *roots: Root, local: bool = False, owners: Callable[[Sequence[type]], bool] | None = None
    ) -> Callable[[Code], Code]:
        """Register `function(root, editor) -> bool` for op classes or names, or for every `Block` or `Region`.

        `owners` can spare calls: it judges the classes of the ops and blocks that define the operands.
        """
        if not roots or not all(
            isinstance(root, str) or root in (Block, Region) or (isinstance(root, type) and issubclass(root, Op))
            for root in roots
        ):
            remedy = f'name its ops, as in `@form.structural("{name}", "scf.if")`'
            raise rule_error(f"the rule `{name}` does not say what it applies to", _caller(), remedy)

        def register(function: Code) -> Code:
            self._add(Structural(name, self, roots, local, function, owners))
            return function

        return register

    def _add(self, rule: Rule) -> None:
        if rule.name in self._rules:
            raise rule_error(f"`{self.name}` already has a rule named `{rule.name}`", rule.span, "choose another name")
        self._rules[rule.name] = rule

    def __repr__(self) -> str:
        return f"<normal form {self.name}>"


def _caller() -> Span:
    frame = sys._getframe(2)
    return Span(frame.f_code.co_filename, frame.f_lineno)
