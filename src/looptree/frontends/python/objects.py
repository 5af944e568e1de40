"""Translates what is done with objects: making them, their attributes, and finding their special methods.

Dicts, sets and deques are objects of classes that are recipes, and so are most methods of lists.
"""

from __future__ import annotations

import ast
import dataclasses
import importlib
import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import EnumType
from functools import partial
from types import FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any

from looptree.frontends.python import lists
from looptree.frontends.python.bindings import MISSING, Entry, InClass
from looptree.frontends.python.conversions import from_python, integer
from looptree.frontends.python.heap import fields
from looptree.frontends.python.heap.graphs import NamedDict
from looptree.frontends.python.heap.schemas import Instance, List, Reference, Schema, Variant, make_real
from looptree.frontends.python.identity import is_plain_class, is_plain_object
from looptree.frontends.python.operators import PYTHON
from looptree.frontends.python.source import parameters_only
from looptree.frontends.python.values import (
    NONE,
    Function,
    Items,
    Known,
    Maybe,
    Scalar,
    Symbolic,
    Unreachable,
    Unusable,
    python_int,
)
from looptree.frontends.python.variants import Variants

METHOD_NAMES: dict[Any, str] = {operation: function.__name__.strip("_") for operation, function in PYTHON.items()}
METHOD_NAMES |= {ast.MatMult: "matmul", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"}
_NOT_IMPLEMENTED = Known(NotImplemented)
_PROMISING: dict[str, tuple[str, type]] = {  # The kinds of dtype that a method may give, and the type that comes of it.
    "bool": ("b", bool),
    "len": ("biu", int),
    "int": ("biu", int),
    "float": ("f", float),
    "complex": ("c", complex),
}


def recipes() -> Any:
    return importlib.import_module("looptree.frontends.python.recipes")  # Most functions need none.


def is_list(value: Symbolic) -> bool:
    return isinstance(value, List) or (isinstance(value, Items) and value.type is list)


def is_object(value: Symbolic) -> bool:
    return isinstance(value, Instance | Variant) or (isinstance(value, Known) and is_plain_object(value.object))


def class_of(value: Symbolic) -> Any:
    """Where its methods are."""
    if is_list(value) or isinstance(value, Reference):
        type_ = value.schema.type if isinstance(value, Reference) else list
        return type_ if is_plain_class(type_) else recipes().CLASSES[type_]
    return type(value.object) if isinstance(value, Known) and is_plain_object(value.object) else None


def classes_of(value: Symbolic) -> list[type]:
    """Those that it may have."""
    if isinstance(value, Maybe):
        return classes_of(value.value)
    return [x.type for x in value.schemas] if isinstance(value, Variant) else [*filter(None, [class_of(value)])]


def is_users(class_: type | None) -> bool:
    """Unlike the recipe of a container."""
    return class_ is not None and not class_.__module__.startswith(f"{__package__}.")


def is_generated(method: object) -> bool:
    """Whether `dataclass` has written it."""
    return isinstance(method, FunctionType) and inspect.unwrap(method).__code__.co_filename.startswith("<string>")


def _is_frozen(class_: type) -> bool:
    return bool(getattr(getattr(class_, "__dataclass_params__", None), "frozen", False))


def _has_room(class_: type, found: object) -> bool:
    """Whether its objects can store the attribute for which the class has `found`."""
    return isinstance(found, MemberDescriptorType) or bool(
        not hasattr(type(found), "__set__") and class_.__dictoffset__
    )


class Super(Symbolic):
    def __init__(self, owner: Symbolic, after: type) -> None:
        self.owner, self.after = owner, after


class Objects(Variants, ABC):
    @abstractmethod
    def inline(self, function: FunctionType, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic: ...

    @abstractmethod
    def _apply(self, callee: Symbolic, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic: ...

    # Attributes

    def _in_class(self, classes: Sequence[type], name: str) -> Any:
        for base in classes:
            if base is not object:
                place = InClass(base, name)
                if (found := self.context.watch(place) if is_users(base) else place()) is not MISSING:
                    return found
        return MISSING

    def _bound_to(self, owner: Symbolic, class_: type, found: Any, name: str) -> Symbolic:
        """What an attribute that is found in a class gives."""
        receiver: list[Symbolic] = [] if owner == Known(class_) else [owner]
        if isinstance(found, property) and found.fget and receiver:
            return self._apply(Known(found.fget), receiver, {})
        if isinstance(found, staticmethod | classmethod):
            receiver, found = [Known(class_)] * isinstance(found, classmethod), found.__func__
        elif not hasattr(type(found), "__get__"):
            return self.context.adopt(found, name)
        elif not callable(found) or is_plain_object(found):
            raise self.b.error(f"`.{name}` of {owner} is a `{type(found).__name__}`", "make it a plain property")
        if name == "__init__" and is_generated(found):
            return Function(name, lambda given, named: self._initialize(owner, found, given, named))
        return Function(name, lambda given, named: self._apply(Known(found), [*receiver, *given], named))

    def member(self, owner: Symbolic, name: str) -> Symbolic | None:
        """An attribute of an object, a list, or a plain class. None for others, and for stored ones that are known."""
        if isinstance(owner, Variant):
            return self._member_of_variant(owner, name)
        if isinstance(owner, Super):
            given = owner.owner.object if isinstance(owner.owner, Known) else None
            class_ = given if isinstance(given, type) else class_of(owner.owner)
            found = self._in_class(class_.__mro__[class_.__mro__.index(owner.after) + 1 :], name)
            if found is MISSING and name == "__init__":
                return Function(name, lambda *_: Known(None))
            return None if found is MISSING else self._bound_to(owner.owner, class_, found, name)
        if isinstance(owner, Known) and isinstance(owner.object, type) and is_plain_class(owner.object):
            found = self._in_class(owner.object.__mro__, name)
            return None if found is MISSING else self._bound_to(owner, owner.object, found, name)
        if isinstance(owner, List) and name == "append":
            return Function(name, partial(self._append, owner))
        is_tuple = (
            isinstance(owner, Items) and name in ("count", "index") and name not in getattr(owner.type, "_fields", ())
        )
        if (class_ := recipes().CLASSES[list] if is_tuple else class_of(owner)) is None:
            return None
        found = self._in_class(class_.__mro__, name)
        found = MISSING if isinstance(found, MemberDescriptorType) else found
        is_computed = hasattr(type(found), "__set__")  # Then an attribute of the same name is not looked at.
        if isinstance(owner, Instance) and not is_computed:
            return self._field(owner, name, class_, found)
        if isinstance(owner, Known) and not is_computed:
            own = getattr(owner.object, "__dict__", {})
            if self.look_up(Entry(own, name)) is not MISSING:
                return self.context.adopt(own[name], name)
        return None if found is MISSING else self._bound_to(owner, class_, found, name)

    def _member_of_variant(self, owner: Variant, name: str) -> Symbolic:
        """A method is picked when it is called."""

        def call(given: list[Symbolic], named: dict[str, Symbolic]) -> Symbolic:
            return self.each_class(owner, lambda x: self._apply(self.attribute(x, name), [*given], named), name)

        found = (self._in_class(schema.type.__mro__, name) for schema in owner.schemas)
        if any(hasattr(type(x), "__get__") and not hasattr(type(x), "__set__") for x in found):
            return Function(name, call)
        return self.each_class(owner, lambda option: self.attribute(option, name), name)

    def _append(self, owner: List, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        if len(arguments) != 1 or keywords:
            raise self.b.error("`append` takes one item", "use `extend` for several")
        lists.append(self.b, owner, arguments[0])
        return Known(None)

    def _field(self, owner: Instance, name: str, class_: type, found: Any) -> Symbolic:
        b, text = self.b, f"'{owner.schema.type.__name__}' object has no attribute '{name}'"
        value = fields.load(b, owner, name)
        if isinstance(value, Unusable):
            raise b.error(f"`.{name}` of {owner} is {value.description}", "pass what you need of it as an argument")
        if value is None and found is MISSING:
            # Code that comes later may assign it, and then this pass does not count.
            self.context.doubts.append(b.error(f"`.{name}` of {owner} is not supported", "check the spelling"))
            raise Unreachable
        if value is None:
            return self._bound_to(owner, class_, found, name)
        if not isinstance(value, Maybe) or value.or_none:
            return value
        if found is MISSING:
            return self.unwrapped(value, AttributeError, text)
        own = partial(self.unwrapped, value, AttributeError, text)
        return self.choose(value.is_present, own, partial(self._bound_to, owner, class_, found, name))

    def set_attribute(self, owner: Symbolic, name: str, value: Symbolic) -> None:
        if isinstance(owner, Variant):
            self.each_class(owner, partial(self._set_if_possible, name, value), name)
            return
        b, class_ = self.b, class_of(owner)
        is_builtin = isinstance(owner, Instance) and owner.schema.type is not class_
        if not is_object(owner) or (is_builtin and not self.source.is_ours):
            raise b.error(f"`.{name}` of {owner} cannot be assigned", "store the value in an array or an object")
        found = self._in_class(class_.__mro__, name)
        if _is_frozen(class_):
            raise b.error(f"{owner} is frozen", "make a new one")
        if isinstance(found, property) and found.fset:
            self._apply(Known(found.fset), [owner, value], {})
            return
        if not _has_room(class_, found):
            raise b.error(f"`.{name}` of {owner} cannot be assigned", "give the property a setter, or add a slot")
        make_real(b, owner)
        assert isinstance(owner, Instance)
        fields.store(b, owner, name, value)

    def notices_assignment(self, owner: Symbolic, name: str) -> bool:
        """Whether it matters if an attribute is given the object that it has."""
        return isinstance(owner, Items) or any(
            _is_frozen(x) or isinstance(self._in_class(x.__mro__, name), property) for x in classes_of(owner)
        )

    def _set_if_possible(self, name: str, value: Symbolic, owner: Instance) -> Symbolic | None:
        class_ = class_of(owner)
        found = self._in_class(class_.__mro__, name)
        if _is_frozen(class_) or not (_has_room(class_, found) or getattr(found, "fset", None)):
            return None
        self.set_attribute(owner, name, value)
        return NONE

    # Making objects

    def construct(self, type_: Any, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        b = self.b
        if inspect.isabstract(type_):
            raise b.error(f"`{type_.__name__}` is abstract", "make an object of a subclass")
        made = fields.new(b, Schema.at(b, NamedDict if type_ is dict and b.facts.knows("named", b.site) else type_))
        if type_ is dict:
            made.schema.sites.add(b.site)
        class_ = class_of(made)
        if type_ is SimpleNamespace and not arguments:
            for name, value in keywords.items():
                fields.store(b, made, name, value)
        elif (initializer := self._in_class(class_.__mro__, "__init__")) is not MISSING:
            result = self._apply(self._bound_to(made, class_, initializer, "__init__"), arguments, keywords)
            if result != NONE and not isinstance(result, Maybe):
                raise b.error(f"`__init__` of `{type_.__name__}` returns {result}", "return nothing")
        elif arguments or keywords:
            raise b.error(f"`{type_.__name__}` takes no arguments", "give it an `__init__`")
        return fields.finish(b, made)

    def _initialize(
        self, made: Symbolic, generated: FunctionType, arguments: list[Symbolic], keywords: dict[str, Symbolic]
    ) -> Symbolic:
        """As a dataclass does it."""
        assert isinstance(made, Instance)
        b, class_ = self.b, next(x for x in made.schema.type.__mro__ if vars(x).get("__init__") is generated)
        declared, signature = dataclasses.fields(class_), parameters_only(generated)
        try:
            given = signature.bind(made, *arguments, **keywords).arguments
        except TypeError as problem:
            raise b.error(f"wrong arguments for `{class_.__name__}`: {problem}", "check its fields") from None
        if signature.parameters.keys() - {x.name for x in declared} - {next(iter(signature.parameters))}:
            raise b.error("`InitVar` is not supported", "write an `__init__`")
        for each in declared:
            with b.within(each.name):
                if each.name in given:
                    fields.store(b, made, each.name, given[each.name])
                elif each.default_factory is not dataclasses.MISSING:
                    fields.store(b, made, each.name, self.made_by(Known(each.default_factory)))
                elif each.default is not dataclasses.MISSING:
                    fields.store(b, made, each.name, self.context.adopt(each.default, each.name))
        return (hasattr(class_, "__post_init__") and self.special(made, "post_init")) or Known(None)

    def replaced(self, old: Symbolic, changes: dict[str, Symbolic]) -> Symbolic:
        """`dataclasses.replace`."""
        if not is_object(old) or not dataclasses.is_dataclass(class_ := class_of(old)):
            raise self.b.error(f"{old} is not a dataclass", "make the new object yourself")
        kept = (x.name for x in dataclasses.fields(class_) if x.init and x.name not in changes)
        return self.construct(class_, [], {name: self.attribute(old, name) for name in kept} | changes)

    def made_by(self, factory: Symbolic) -> Symbolic:
        return self.sited(self._apply(factory, [], {}))

    # Special methods

    def special(self, owner: Symbolic, name: str, *arguments: Symbolic) -> Symbolic | None:
        """The result of the method `__name__`. None if there is none, or it declines."""
        if isinstance(owner, Variant):
            return self._special_of_variant(owner, name, arguments)
        class_ = class_of(owner)
        found = MISSING if class_ is None else self._in_class(class_.__mro__, f"__{name}__")
        if found is MISSING or found is None:
            return None
        if is_generated(found):
            return self._compared_by_fields(owner, name, *arguments)
        result = self._apply(Known(found), [owner, *arguments], {})
        if result == _NOT_IMPLEMENTED:
            return None
        return self._as_promised(name, result) if name in _PROMISING and is_users(class_) else result

    def _as_promised(self, name: str, result: Symbolic) -> Symbolic:
        """What `len`, `bool` and the like make of the result of their method."""
        b, number = self.b, self.present(result)
        kinds, expected = _PROMISING[name]
        if not isinstance(number, Scalar) or number.kind.dtype.kind not in kinds:
            raise b.error(f"`__{name}__` returns {number}", f"convert it with `{expected.__name__}()`")
        number = self._apply(Known(expected), [number], {})
        if name != "len":
            return number
        count = integer(b, number, "a length")
        return python_int(b, b.checked(b.test("sge", count, 0), count, ValueError, "__len__() should return >= 0"))

    def _special_of_variant(self, owner: Variant, name: str, arguments: Sequence[Symbolic]) -> Symbolic | None:
        if not self.has_member(owner, f"__{name}__"):
            return None
        return self.each_class(owner, lambda option: self.special(option, name, *arguments), f"__{name}__")

    def _compared_by_fields(self, owner: Symbolic, name: str, other: Symbolic | None = None) -> Symbolic | None:
        class_ = class_of(owner)
        if other is None or class_of(other) is not class_:
            return None
        if class_ in self.context.compared:  # It holds others of its class.
            return self.inline(recipes().sequences.compared_in_depth, [owner, other, Known(name)], {})
        return self.compare_fields(owner, other, Known(name))

    def compare_fields(self, x: Symbolic, y: Symbolic, method: Known) -> Symbolic:
        operation = next(operation for operation, name in METHOD_NAMES.items() if name == method.object)
        self.context.compared.append(class_of(x))
        try:
            return self._compare(operation, *(self.compared_fields(side, method.object) for side in (x, y)))
        finally:
            self.context.compared.pop()

    def compared_fields(self, owner: Symbolic, name: str) -> Items:
        """Those of the dataclass for which `__name__` was written, which may be a base."""
        class_ = next(base for base in class_of(owner).__mro__ if f"__{name}__" in vars(base))
        return Items([self.attribute(owner, x.name) for x in dataclasses.fields(class_) if x.compare])

    def iterable(self, value: Symbolic) -> Symbolic:
        if isinstance(value, Known) and isinstance(value.object, EnumType):
            return Items(map(partial(from_python, self.b), value.object))
        if isinstance(value, Known) and type(value.object) is str:
            return self.characters(value)
        found = self.special(value, "iter") or value if is_object(value) else value
        if is_object(found) and self.has_member(found, "_resumed_by_"):
            return self._remaining(found)
        if is_object(found) and self.has_member(found, "__next__"):
            return self.inline(recipes().iterators.drained, [found], {})
        if found is value and is_object(value) and self.has_member(value, "__getitem__"):
            return self.inline(recipes().iterators.indexed, [value], {})
        return found

    def _remaining(self, generator: Symbolic) -> Symbolic:
        """An iterator without state over one that has. Where that will not do, it is the generator itself."""
        with self.b.within("items"):
            if self.b.facts.knows("resumable", self.b.site):
                return generator
            return self.inline(recipes().iterators.remaining, [generator], {})

    def characters(self, text: Known) -> Items:
        if any(text.object is given for given in self.context.given_strings):
            remedy = "each string is compiled in, so pass `np.frombuffer(text.encode(), np.uint8)`"
            raise self.b.error("the characters of a string that is passed in cannot be read", remedy)
        return Items(map(Known, text.object))

    def has_member(self, owner: Symbolic, name: str) -> bool:
        """Whether its class has it, or any of the classes that it may have."""
        return any(self._in_class(class_.__mro__, name) not in (MISSING, None) for class_ in classes_of(owner))
