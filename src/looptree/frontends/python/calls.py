"""Translates attributes, calls and comprehensions."""

from __future__ import annotations

import ast
import dataclasses
import inspect
import operator
from abc import ABC
from collections import deque, namedtuple
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from looptree import typed
from looptree.frontends.python import (
    arrays,
    axes,
    comprehensions,
    enums,
    iteration,
    lists,
    numpy_library,
    packed_calls,
    randomness,
    texts,
)
from looptree.frontends.python.array_form import ArrayForm
from looptree.frontends.python.bindings import MISSING, Entry, Field
from looptree.frontends.python.broadcasting import as_array
from looptree.frontends.python.container_steps import STEPS
from looptree.frontends.python.conversions import (
    constant,
    from_python,
    integer,
)
from looptree.frontends.python.either import cases_of, in_each_case, is_undecided
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.heap.graphs import TABLES
from looptree.frontends.python.identity import is_plain_class, is_plain_object, is_plain_tuple
from looptree.frontends.python.library import FUNCTIONS
from looptree.frontends.python.lists import List
from looptree.frontends.python.objects import Objects, Super, is_object, recipes
from looptree.frontends.python.structured import Records
from looptree.frontends.python.values import (
    BOOL,
    INT,
    NATURAL,
    NONE,
    Array,
    Function,
    Items,
    Iteration,
    Known,
    Maybe,
    Member,
    OneOf,
    RandomSource,
    Range,
    Scalar,
    Symbolic,
    python_int,
)
from looptree.ir import Block

_TupleField = type(vars(namedtuple("Pair", "first"))["first"])
_SPECIAL = (abs, complex, float, int, len)
_ITERATING = (all, any, enumerate, list, max, min, zip)
_JOINING = (np.concatenate, np.hstack, np.stack, np.vstack)
_FOREIGN = ("numpy", "scipy", "numba", "random")


class Calls(Objects, ABC):
    def attribute(self, owner: Symbolic, name: str) -> Symbolic:
        b = self.b
        if isinstance(owner, OneOf):
            return self.each_option(owner, lambda option: self.attribute(option, name))
        if found := self.member(owner, name):
            return found
        if owner == Known(dict) and name == "fromkeys":
            return Known(recipes().tables.from_keys)
        if isinstance(owner, Known) and type(owner.object) is str and name == "format":
            return Function(name, partial(texts.format_method, b, owner.object))
        if isinstance(owner, Known) and isinstance(owner.object, type) and _is_numbas_container(owner.object):
            raise b.error(f"Numba's {owner} cannot be made in compiled code", _remedy(owner.object))
        if isinstance(owner, Member) and name in ("name", "value"):
            return enums.attribute(b, owner, name)
        if isinstance(owner, Known) and isinstance(owner.object, Enum) and name in ("name", "value"):
            return self.context.adopt(getattr(owner.object, name), name)
        if isinstance(owner, Array | Scalar):
            if name in numpy_library.ATTRIBUTES:
                return self._library(f"`.{name}`", numpy_library.ATTRIBUTES[name], [owner], {})
            if name in numpy_library.METHODS:
                method = packed_calls.method_for(name, owner) or numpy_library.METHODS[name]
                return self._array_method(name, partial(self._library, f"`.{name}`", method), owner)
            if isinstance(owner, Array) and (recipe := recipes().METHODS.get(name)):
                return self._array_method(name, partial(self.inline, recipe), owner)
            if owner.kind in (INT, NATURAL) and (recipe := recipes().INT_METHODS.get(name)):
                return self._method(name, recipe, owner)
            if name == "flat":
                return iteration.Flat(b, owner)
        elif isinstance(owner, Known) and isinstance(owner.object, np.ufunc) and name in recipes().UFUNC_METHODS:
            return self._method(name, recipes().UFUNC_METHODS[name], owner)
        elif isinstance(owner, Records):
            return owner.attribute(b, name)
        elif isinstance(owner, RandomSource):
            draw = randomness.method(b, owner, name)
            return Function(name, partial(self._library, f"`.{name}`", draw))
        elif isinstance(owner, Range) and name in ("start", "stop", "step"):
            return python_int(b, getattr(owner, name))
        elif isinstance(owner, Items) and hasattr(owner.type, "_fields"):
            found = inspect.getattr_static(owner.type, name, None)
            if type(found) is _TupleField:
                return owner.items[int(found.__reduce__()[1][0])]
            if isinstance(found, property) and isinstance(found.fget, FunctionType):
                return self.inline(found.fget, [owner], {})
            if _is_helper(found) and _package(found) != "collections":
                return self._method(name, found, owner)
        elif isinstance(owner, Known) and isinstance(owner.object, np.dtype | np.finfo | np.iinfo):
            if hasattr(owner.object, name):
                return from_python(b, getattr(owner.object, name))
        elif isinstance(owner, Known) and _is_stored(owner.object, name):
            names = vars(owner.object) if type(owner.object) is ModuleType else {}
            value = self.look_up(Entry(names, name) if name in names else Field(owner.object, name))
            if value is not MISSING:
                return self.context.adopt(value, name)
        raise b.error(f"`.{name}` of {owner} is not supported", "check the spelling, or pass its value as an argument")

    def _array_method(self, name: str, method: Callable[..., Symbolic], owner: Symbolic) -> Function:
        def call(given: list[Symbolic], named: dict[str, Symbolic]) -> Symbolic:
            return axes.for_each_axis(self.b, name, [owner, *given], named, method) or method([owner, *given], named)

        return Function(name, call)

    def _method(self, name: str, recipe: FunctionType, owner: Symbolic) -> Function:
        return Function(name, lambda given, named: self.inline(recipe, [owner, *given], named))

    def call(self, node: ast.Call) -> Symbolic:
        b = self.b
        if any(keyword.arg is None for keyword in node.keywords):
            raise b.error("`**` cannot be compiled", "name each argument")
        callee = self.evaluate(node.func)
        target = _target(callee)
        if target in (typed.empty_list, typed.empty_dict):  # Their arguments only name types.
            return lists.empty(b) if target is typed.empty_list else self.construct(dict, [], {})
        match node.args:
            case [ast.ListComp() as items, *rest] if target in (np.array, np.asarray):
                arguments = [self.comprehend(items, np.array), *self.spread(rest)]
            case _:
                arguments = self.spread(node.args)
        keywords = {str(keyword.arg): self.evaluate_or_none(keyword.value) for keyword in node.keywords}
        if target is super and not arguments:
            return self._super()
        return self._apply(callee, arguments, keywords)

    def _super(self) -> Symbolic:
        class_, names = self.load("__class__"), self.source.function.__code__.co_varnames
        assert isinstance(class_, Known)
        return Super(self.load(names[0]), class_.object)

    def _on_object(self, callee: Symbolic, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic | None:
        """Making an object, calling one, or a builtin that asks a special method."""
        target = _target(callee)
        if isinstance(target, type) and (is_plain_class(target) or target in (*TABLES, deque)):
            made = self.construct(target, arguments, {} if target is dict else keywords)
            for name, value in keywords.items() if target is dict else ():
                self.set_item(made, Known(name), value)
            return made
        if target is dataclasses.replace and len(arguments) == 1:
            return self.replaced(self.present(arguments[0]), keywords)
        if target is operator.itemgetter and len(arguments) == 1:
            return Function("itemgetter", lambda given, _: self.item(self.present(given[0]), arguments[0]))
        if target in _SPECIAL and len(arguments) == 1 and _may_be_object(arguments[0]):
            return self.special(self.present(arguments[0]), target.__name__)
        if is_object(callee) and (method := self.member(callee, "__call__")):
            return self._apply(method, arguments, keywords)
        return None

    def _apply(self, callee: Symbolic, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        b, target = self.b, _target(callee)
        if isinstance(callee, Function):
            return callee.call(arguments, keywords)
        if target is bool and len(arguments) == 1:
            return Scalar(self.truth(arguments[0]), BOOL)
        if target is print:
            return texts.print_(b, arguments, keywords)
        if target in (str, repr) and len(arguments) == 1 and not keywords:
            return texts.formatted(b, "{!s}" if target is str else "{!r}", arguments)
        if isinstance(target, MethodType) and is_plain_object(target.__self__):
            return self._apply(
                Known(target.__func__), [self.context.adopt(target.__self__, "self"), *arguments], keywords
            )
        if target in STEPS:
            return STEPS[target](self, *arguments)
        if result := self._on_object(callee, arguments, keywords):
            return result
        if target in _ITERATING and (len(arguments) == 1 or target not in (min, max)):
            arguments = [self.iterable(self.present(x)) if _may_be_object(x) else x for x in arguments]
        if result := self._iterate(target, arguments, keywords):
            return result
        if isinstance(callee, Known) and (result := self.context.call_decorated(self, callee, arguments, keywords)):
            return result
        if target in _JOINING and arguments and _holds_arrays(b, arguments[0]):
            return self.inline(recipes().JOINS[target], arguments, keywords)
        if _only_reads_lists(target):
            arguments = [lists.as_array(b, x) if isinstance(x, List) else x for x in arguments]
            name = getattr(target, "__name__", "")
            if result := axes.for_each_axis(b, name, arguments, keywords, partial(self._apply, callee)):
                return result
            if by_numpy := packed_calls.function_for(b, target, [*arguments, *keywords.values()], _is_in_library):
                return self._library(str(callee), by_numpy, arguments, keywords)
        if target in FUNCTIONS and not (target is pow and len(arguments) == 3):
            return self._library(str(callee), FUNCTIONS[target], arguments, keywords)
        if callable(target) and hasattr(target, "_fields") and hasattr(target, "_make"):
            try:
                fields = target(*arguments, **keywords) if is_plain_tuple(target) else None
            except TypeError as problem:
                raise b.error(f"wrong arguments for {callee}", str(problem)) from None
            if fields is None:
                raise b.error(f"{callee} has special methods of its own", "use a plain named tuple")
            return Items((x if isinstance(x, Symbolic) else self.context.adopt(x, "default") for x in fields), target)
        if function := target if _is_helper(target) else recipes().FUNCTIONS.get(target):
            assert isinstance(function, FunctionType)
            return self.inline(function, arguments, keywords)
        if found := numpy_library.function_for(b, target):
            return self._library(str(callee), found, arguments, keywords)
        raise b.error(f"{callee} cannot be called in compiled code", _remedy(target))

    def _iterate(self, target: Any, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic | None:
        """A builtin that has to run over an iterator item by item."""
        b, first = self.b, arguments[0] if arguments else NONE
        is_lazy = any(map(iteration.is_lazy, arguments))
        if target is map and len(arguments) == 2 and isinstance(items := arguments[1], Items):
            made = self.inline(recipes().FUNCTIONS[map], arguments, keywords)
            assert isinstance(made, iteration.Generator)
            made.items = lambda: Items([self._apply(first, [item], {}) for item in items.items])
            return made
        if target is zip and is_lazy:
            return self._zip_lazily(arguments, keywords)
        if target in (list, tuple) and isinstance(first, Iteration):
            whole = iteration.spelled_out(b, first)
            if whole is not first:
                return self._apply(Known(target), [whole], keywords)
        has_options = target in (min, max) and (
            bool(keywords) or not _is_numeric(first if len(arguments) == 1 else Items(arguments))
        )
        takes_iterator = target in (any, all, min, max) and isinstance(first, Iteration | List | Range)
        if has_options or takes_iterator or (target in (list, enumerate) and is_lazy):
            return self.inline(recipes().FUNCTIONS[target], arguments, keywords)
        return None

    def _zip_lazily(self, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        b, lazy = self.b, [n for n, x in enumerate(arguments) if iteration.is_lazy(x)]
        if len(lazy) > 1 or any(constant(b, x, "`strict`") for x in keywords.values()):
            raise b.error("`zip` takes one generator here, and then no `strict`", "put `list(...)` around the others")

        def side(iterables: list[Symbolic]) -> Items:
            if not iterables:
                return Items(
                    [Function("has", lambda *_: from_python(b, True)), Function("items", lambda *_: Items(()))]
                )
            zipped = iteration.sequence(b, FUNCTIONS[zip](b, *iterables))
            at = Function("items", lambda given, _: zipped.item(integer(b, given[0], "a position")))
            has = Function("has", lambda given, _: Scalar(zipped.has(integer(b, given[0], "a position")), BOOL))
            return Items([has, at])

        given = [side(arguments[: lazy[0]]), arguments[lazy[0]], side(arguments[lazy[0] + 1 :])]
        return self.inline(recipes().iterators.zip_around, given, {})

    def _library(
        self, name: str, function: Callable[..., Symbolic], arguments: list[Symbolic], keywords: dict[str, Symbolic]
    ) -> Symbolic:
        if maybe := next((x for x in _optional(function, arguments, keywords) if isinstance(x, Maybe)), None):

            def call(known: Symbolic) -> Symbolic:
                named = {key: known if x is maybe else x for key, x in keywords.items()}
                return self._library(name, function, [known if x is maybe else x for x in arguments], named)

            return self.choose(maybe.is_present, lambda: call(self.present(maybe)), partial(call, NONE))
        if is_undecided(*arguments) and self._is_of_numbers(name, function, arguments, keywords):
            return in_each_case(self.b, lambda *cases: self._library(name, function, [*cases], keywords), *arguments)
        given = [None if x == NONE else self.present(x) for x in arguments]
        named = {key: None if x == NONE else self.present(x) for key, x in keywords.items()}
        try:
            return function(self.b, *given, **named)
        except TypeError:
            try:
                inspect.signature(function).bind(self.b, *given, **named)
            except TypeError as problem:
                raise self.b.error(f"unsupported arguments for {name}: {problem}", "see the manual") from None
            raise

    def _is_of_numbers(
        self, name: str, function: Callable[..., Symbolic], arguments: list[Symbolic], keywords: dict[str, Symbolic]
    ) -> bool:
        """Whether a call takes no array and gives a number."""
        if function is not FUNCTIONS[isinstance] and any(
            isinstance(x, Array | Items) for x in (*arguments, *keywords.values())
        ):
            return False
        with self.b.on_trial():
            usual: list[Symbolic] = [cases_of(self.b, x)[0].number for x in arguments]
            return isinstance(self._library(name, function, usual, keywords), Scalar)

    # Displays and comprehensions

    def table(self, node: ast.Dict | ast.Set | ast.DictComp | ast.SetComp) -> Symbolic:
        if isinstance(node, ast.DictComp | ast.SetComp):
            item = node.elt if isinstance(node, ast.SetComp) else ast.Tuple([node.key, node.value], ast.Load())
            items = ast.fix_missing_locations(ast.copy_location(ast.GeneratorExp(item, node.generators), node))
            return self.construct(set if isinstance(node, ast.SetComp) else dict, [self.generate(items)], {})
        made = self.construct(set if isinstance(node, ast.Set) else dict, [], {})
        for item in node.elts if isinstance(node, ast.Set) else ():
            self._add(made, "add", "update", item)
        for key, value in zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else ():
            if key is None:
                self._apply(self.attribute(made, "update"), [self.evaluate(value)], {})
            else:
                self.set_item(made, self.evaluate_or_none(key), self.evaluate_or_none(value))
        return made

    def _add(self, container: Symbolic, one: str, many: str, item: ast.expr) -> None:
        method, given = (many, item.value) if isinstance(item, ast.Starred) else (one, item)
        self._apply(self.attribute(container, method), [self.evaluate_or_none(given)], {})

    def joined(self, items: Sequence[ast.expr]) -> Symbolic:
        """A list display that spreads something."""
        b, written = self.b, []
        if b.facts.knows("real", b.site):
            made = lists.empty(b)
            for item in items:
                self._add(made, "append", "extend", item)
            return made
        for item in items:
            if not isinstance(item, ast.Starred):
                written.append(self.evaluate_or_none(item))
            elif iteration.is_spelled_out(spread := self.evaluate(item.value)):
                written += iteration.items_of(b, spread)
            else:
                b.facts.learn(("real", b.site))
        return Items(written, list)

    def _first_iterable(self, node: comprehensions.Comprehension) -> Symbolic:
        if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node)):
            raise self.b.error("`:=` cannot be compiled in a comprehension", "write it as a loop")
        return self.iterable(self.evaluate(node.generators[0].iter))

    def generate(self, node: ast.GeneratorExp) -> Symbolic:
        source = self._first_iterable(node)
        made = self.define(comprehensions.as_function(node, iter)).call([source], {})
        assert isinstance(made, iteration.Generator)
        if comprehensions.is_mapping(node) and iteration.is_spelled_out(source):
            item = self.define(comprehensions.item_function(node)).call
            made.items = lambda: Items([item([x], {}) for x in iteration.items_of(self.b, source)])
        return made

    def comprehend(self, node: comprehensions.Comprehension, consumer: Any) -> Symbolic:
        """What `list` makes of the items, or `np.array` can."""
        b, source = self.b, self._first_iterable(node)
        if comprehensions.is_mapping(node) and not iteration.is_lazy(source):
            item = self.define(comprehensions.item_function(node)).call
            if iteration.is_spelled_out(source):
                return Items([item([x], {}) for x in iteration.items_of(b, source)], list)
            if not (self.shared_cells or b.facts.knows("resizes", b.site)):
                is_array = consumer is np.array and not isinstance(source, Iteration | List)
                rows = self._rows(source, lambda x: item([x], {})) if is_array else None
                return rows or iteration.as_list(b, source, lambda x: item([x], {}))
        return self.define(comprehensions.as_function(node, list)).call([source], {})

    def _rows(self, source: Symbolic, item: Callable[[Symbolic], Symbolic]) -> Symbolic | None:
        """The array of the items, if they are its rows or plain numbers. No list is made."""
        b, sequence = self.b, iteration.sequence(self.b, source)

        def row_at(given: list[Symbolic], _: object) -> Symbolic:
            return item(sequence.item(integer(b, given[0], "a position")))

        with b.on_trial():
            sample = as_array(b, first := item(sequence.item(Block([INT.type]).arguments[0])))
        if not sample.ndim and not isinstance(first, Scalar):
            return None
        empty = arrays.allocate(b, [0] * (sample.ndim + 1), sample.dtype)
        arguments = [python_int(b, sequence.count), Function("row", row_at), empty]
        rearranging = recipes().rearranging
        return self.inline(rearranging.stacked if sample.ndim else rearranging.filled, arguments, {})


def _may_be_object(value: Symbolic) -> bool:
    return is_object(value.value if isinstance(value, Maybe) else value)


def _is_numeric(value: Symbolic) -> bool:
    """Whether it is a number, or is made of numbers and nothing else."""
    inner = value.items if isinstance(value, Items) else [value.value] if isinstance(value, Maybe) else [value]
    return all(isinstance(x, Scalar | Array | Known) or (isinstance(x, Maybe) and _is_numeric(x)) for x in inner)


def _target(callee: Symbolic) -> Any:
    target = _plain(callee.object) if isinstance(callee, Known) else None
    return target if isinstance(target, Hashable) else None


def _is_in_library(target: Any) -> bool:
    return target in FUNCTIONS or target in recipes().FUNCTIONS


def _is_helper(target: Any) -> bool:
    return isinstance(target, FunctionType) and _package(target) not in _FOREIGN and target.__module__ != "heapq"


def _holds_arrays(b: Emitter, value: Symbolic) -> bool:
    return isinstance(value, List) and isinstance(lists.item_form(b, value), ArrayForm)


def _only_reads_lists(target: Any) -> bool:
    """Whether it is a function of NumPy's that would make an array of a list."""
    return (_package(target) == "numpy" or isinstance(target, np.ufunc)) and getattr(
        target, "__name__", ""
    ) != "shuffle"


def _is_numbas_container(target: Any) -> bool:
    return str(getattr(target, "__module__", "")).startswith("numba.typed")


def _remedy(target: Any) -> str:
    if hasattr(target, "cache_info"):
        return "remove the cache, and keep the results in a dict that you pass down"
    if _is_numbas_container(target):
        return "write `[]` or `{}`, or import `List` and `Dict` from `looptree.typed`"
    if "random" in f"{getattr(target, '__module__', '')}{type(getattr(target, '__self__', None))}":
        return "make a generator with `np.random.default_rng` outside the compiled function, and pass it in"
    return "call it outside the compiled function and pass the result in, or write it as a loop"


def _optional(function: Callable[..., Symbolic], given: list[Symbolic], named: dict[str, Symbolic]) -> list[Symbolic]:
    """The arguments for which None has a meaning of its own."""
    if not any(isinstance(x, Maybe) for x in (*given, *named.values())):
        return []
    if function is FUNCTIONS[isinstance]:
        return given[:1]
    parameters = inspect.signature(function).parameters
    in_order = [p for p in parameters.values() if p.kind is not p.KEYWORD_ONLY][1:]
    pairs = [
        *zip(in_order, given, strict=False),
        *((parameters[key], named[key]) for key in named if key in parameters),
    ]
    return [x for parameter, x in pairs if parameter.default is None]


def _package(target: object) -> str:
    return str(getattr(target, "__module__", "")).partition(".")[0]


def _plain(target: Any) -> Any:
    """What a jitted function, ours or Numba's, stands for."""
    if _package(type(target)) in ("looptree", "numba") and hasattr(target, "__wrapped__"):
        return target.__wrapped__
    if _package(type(target)) == "numba" and isinstance(getattr(target, "name", None), str):
        return getattr(np, target.name, target)  # A type such as `numba.float32`.
    if _package(target) == "numba":
        return {"prange": range, "pndindex": np.ndindex}.get(getattr(target, "__name__", ""), target)
    return target


def _is_stored(owner: object, name: str) -> bool:
    """Whether the attribute is the same object each time that it is read, unlike a property or a method."""
    return isinstance(owner, ModuleType) or getattr(owner, name, MISSING) is inspect.getattr_static(owner, name, None)
