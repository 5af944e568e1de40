"""Translates what is done with objects: making them, their attributes, and their special methods.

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

from looptree.frontends.python import arrays, lists
from looptree.frontends.python.bindings import MISSING, Entry, InClass
from looptree.frontends.python.conversions import from_python, integer, is_constant
from looptree.frontends.python.emitter import Int
from looptree.frontends.python.expressions import Expressions
from looptree.frontends.python.forms import NEVER, form_of
from looptree.frontends.python.heap import fields
from looptree.frontends.python.heap.graphs import ITEM, NamedDict
from looptree.frontends.python.heap.schemas import Instance, List, Reference, ReferenceForm, Schema, make_real
from looptree.frontends.python.identity import is_plain_class, is_plain_object
from looptree.frontends.python.operators import PYTHON, Operation
from looptree.frontends.python.source import parameters_only
from looptree.frontends.python.values import (
    BOOL,
    Array,
    Function,
    Items,
    Iteration,
    Known,
    Maybe,
    Scalar,
    Slice,
    Symbolic,
    Unreachable,
    Unusable,
)
from looptree.ir import Value

_NAMES: dict[Any, str] = {operation: function.__name__.strip("_") for operation, function in PYTHON.items()}
_NAMES |= {ast.MatMult: "matmul", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"}
_MIRRORED: dict[Any, Any] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}
_NOT_IMPLEMENTED = Known(NotImplemented)


def recipes() -> Any:
    return importlib.import_module("looptree.frontends.python.recipes")  # Most functions need none.


def is_list(value: Symbolic) -> bool:
    return isinstance(value, List) or (isinstance(value, Items) and value.type is list)


def is_object(value: Symbolic) -> bool:
    return isinstance(value, Instance) or (isinstance(value, Known) and is_plain_object(value.object))


def _class_of(value: Symbolic) -> Any:
    """Where its methods are."""
    if is_list(value) or isinstance(value, Reference):
        type_ = value.schema.type if isinstance(value, Reference) else list
        return type_ if is_plain_class(type_) else recipes().CLASSES[type_]
    return type(value.object) if isinstance(value, Known) and is_plain_object(value.object) else None


def is_generated(method: object) -> bool:
    """Whether `dataclass` has written it."""
    return isinstance(method, FunctionType) and inspect.unwrap(method).__code__.co_filename.startswith("<string>")


class Super(Symbolic):
    def __init__(self, owner: Symbolic, after: type) -> None:
        self.owner, self.after = owner, after


class Objects(Expressions, ABC):
    @abstractmethod
    def inline(self, function: FunctionType, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic: ...

    @abstractmethod
    def _apply(self, callee: Symbolic, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic: ...

    # Attributes

    def _in_class(self, classes: Sequence[type], name: str) -> Any:
        for base in classes:
            if base is not object:
                is_ours = base.__module__.startswith(f"{__package__}.")
                place = InClass(base, name)
                if (found := place() if is_ours else self.context.watch(place)) is not MISSING:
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
        elif not callable(found):
            raise self.b.error(f"`.{name}` of {owner} is a `{type(found).__name__}`", "make it a plain property")
        if name == "__init__" and is_generated(found):
            return Function(name, lambda given, named: self._initialize(owner, found, given, named))
        return Function(name, lambda given, named: self._apply(Known(found), [*receiver, *given], named))

    def member(self, owner: Symbolic, name: str) -> Symbolic | None:
        """An attribute of an object, a list, or a plain class. None for others, and for stored ones that are known."""
        if isinstance(owner, Super):
            class_ = _class_of(owner.owner)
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
        if (class_ := recipes().CLASSES[list] if is_tuple else _class_of(owner)) is None:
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
        b, class_ = self.b, _class_of(owner)
        is_builtin = isinstance(owner, Instance) and owner.schema.type is not class_
        if not is_object(owner) or (is_builtin and not self.source.is_ours):
            raise b.error(f"`.{name}` of {owner} cannot be assigned", "store the value in an array or an object")
        found = self._in_class(class_.__mro__, name)
        if getattr(getattr(class_, "__dataclass_params__", None), "frozen", False):
            raise b.error(f"{owner} is frozen", "make a new one")
        if isinstance(found, property) and found.fset:
            self._apply(Known(found.fset), [owner, value], {})
            return
        is_slot = isinstance(found, MemberDescriptorType)
        if not is_slot and (hasattr(type(found), "__set__") or not class_.__dictoffset__):
            raise b.error(f"`.{name}` of {owner} cannot be assigned", "give the property a setter, or add a slot")
        make_real(b, owner)
        assert isinstance(owner, Instance)
        fields.store(b, owner, name, value)

    # Making objects

    def construct(self, type_: Any, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        b = self.b
        if inspect.isabstract(type_):
            raise b.error(f"`{type_.__name__}` is abstract", "make an object of a subclass")
        made = fields.new(b, Schema.at(b, NamedDict if type_ is dict and b.facts.knows("named", b.site) else type_))
        if type_ is dict:
            made.schema.sites.add(b.site)
        class_ = _class_of(made)
        if type_ is SimpleNamespace and not arguments:
            for name, value in keywords.items():
                fields.store(b, made, name, value)
        elif (initializer := self._in_class(class_.__mro__, "__init__")) is not MISSING:
            self._apply(self._bound_to(made, class_, initializer, "__init__"), arguments, keywords)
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
        if not is_object(old) or not dataclasses.is_dataclass(class_ := _class_of(old)):
            raise self.b.error(f"{old} is not a dataclass", "make the new object yourself")
        kept = (x.name for x in dataclasses.fields(class_) if x.init and x.name not in changes)
        return self.construct(class_, [], {name: self.attribute(old, name) for name in kept} | changes)

    def made_by(self, factory: Symbolic) -> Symbolic:
        return self.sited(self._apply(factory, [], {}))

    # Special methods

    def special(self, owner: Symbolic, name: str, *arguments: Symbolic) -> Symbolic | None:
        """The result of the method `__name__`. None if there is none, or it declines."""
        class_ = _class_of(owner)
        found = MISSING if class_ is None else self._in_class(class_.__mro__, f"__{name}__")
        if found is MISSING or found is None:
            return None
        if is_generated(found):
            return self._compared_by_fields(owner, name, *arguments)
        result = self._apply(Known(found), [owner, *arguments], {})
        return None if result == _NOT_IMPLEMENTED else result

    def _compared_by_fields(self, owner: Symbolic, name: str, other: Symbolic | None = None) -> Symbolic | None:
        class_ = _class_of(owner)
        if other is None or _class_of(other) is not class_:
            return None
        sides = (self.compared_fields(side, name) for side in (owner, other))
        return self._compare(next(operation for operation, known in _NAMES.items() if known == name), *sides)

    def compared_fields(self, owner: Symbolic, name: str) -> Items:
        """Those of the dataclass for which `__name__` was written, which may be a base."""
        class_ = next(base for base in _class_of(owner).__mro__ if f"__{name}__" in vars(base))
        return Items([self.attribute(owner, x.name) for x in dataclasses.fields(class_) if x.compare])

    def iterable(self, value: Symbolic) -> Symbolic:
        if isinstance(value, Known) and isinstance(value.object, EnumType):
            return Items(map(partial(from_python, self.b), value.object))
        return self.special(value, "iter") or value if is_object(value) else value

    def truth(self, value: Symbolic) -> Value:
        if not is_object(value):
            return super().truth(value)
        result = self.special(value, "bool") or self.special(value, "len")
        return self.truth(result) if result else self.b.all()

    def unary(self, operation: type[ast.unaryop], x: Symbolic) -> Symbolic:
        return (is_object(x) and self.special(x, _NAMES[operation])) or super().unary(operation, x)

    def binary(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        has_list = (isinstance(x, List) or isinstance(y, List)) and not (isinstance(x, Array) or isinstance(y, Array))
        if not has_list and not is_object(x) and not is_object(y):
            return super().binary(operation, x, y)
        name = _NAMES[operation]
        mirrored = _NAMES[_MIRRORED[operation]] if operation in _MIRRORED else f"r{name}"
        if result := self.special(x, name, y) or (not isinstance(x, Array) and self.special(y, mirrored, x)):
            return result
        raise self.b.error(f"this operator does not apply to {x} and {y}", f"define `__{name}__`, or use arrays")

    def in_place(self, operation: type[ast.operator], x: Symbolic, y: Symbolic) -> Symbolic | None:
        if is_list(x) and isinstance(y, Array):  # NumPy's operator comes first, and makes an array.
            return None
        return self.special(x, f"i{_NAMES[operation]}", y)

    def _equal_objects(self, x: Symbolic, y: Symbolic) -> Value | None:
        has_reference = isinstance(x, Reference) or isinstance(y, Reference)
        if not (has_reference or (is_object(x) and is_object(y))) or any(isinstance(z, Maybe | Array) for z in (x, y)):
            return super()._equal_objects(x, y)
        if is_list(x) and is_list(y):
            result = self.special(x, "eq", y)
        elif is_list(x) or is_list(y):
            mine, other = (x, y) if is_list(x) else (y, x)
            result = self.special(other, "eq", mine) or from_python(self.b, False)
        else:
            result = self.special(x, "eq", y) or self.special(y, "eq", x)
        return self.truth(result) if result else self._identical(x, y)

    def _compare(self, operation: type[ast.cmpop], x: Symbolic, y: Symbolic) -> Symbolic:
        is_unequal = operation is ast.NotEq and is_object(x) and (isinstance(x, Instance) or is_object(y))
        return (is_unequal and self.special(x, "ne", y)) or super()._compare(operation, x, y)

    def _identical(self, x: Symbolic, y: Symbolic) -> Value:
        if isinstance(x, Reference) and isinstance(y, Reference):
            # One object of Python's gets an address for each schema that it is reached with.
            if x.schema.type is y.schema.type and all(None in z.schema.root.sites for z in (x, y)):
                x.schema.unite(self.b, y.schema)
            return self.b.compare("eq", x.value, y.value)
        for mine, other in ((x, y), (y, x)):
            if isinstance(mine, Reference) and not isinstance(other, Maybe):
                if _class_of(other) is _class_of(mine):
                    make_real(self.b, other)
                return self.b.any()
        return super()._identical(x, y)

    def same_item(self, x: Symbolic, y: Symbolic) -> Value:
        if not isinstance(x, Reference) or not isinstance(y, Reference):
            return super().same_item(x, y)
        if inspect.getattr_static(x.schema.type, "__eq__") is vars(object)["__eq__"]:
            return super().same_item(x, y)
        is_one = Scalar(self.b.compare("eq", x.value, y.value), BOOL)
        return self.truth(
            self.choose(is_one.value, lambda: is_one, lambda: Scalar(super(Objects, self).same_item(x, y), BOOL))
        )

    def _contains(self, container: Symbolic, x: Symbolic) -> Value:
        if isinstance(container, List | Iteration) or is_object(container):
            found = self.special(container, "contains", x)
            return self.truth(found or self.inline(recipes().sequences.holds, [container, x], {}))
        return super()._contains(container, x)

    def _position(self, owner: List, key: Symbolic) -> Int:
        b = self.b
        position = integer(b, self.present(key), "a list's subscript")
        return (
            position if isinstance(owner, lists.Unchecked) else arrays.subscript(b, position, lists.length(b, owner), 0)
        )

    def item(self, owner: Symbolic, key: Symbolic) -> Symbolic:
        if isinstance(owner, List) and not isinstance(key, Slice):
            return lists.at(self.b, owner, self._position(owner, key))
        is_run_time_slice = isinstance(key, Slice) and is_list(owner) and not all(map(is_constant, key.bounds))
        if isinstance(owner, List) or is_run_time_slice or is_object(owner):
            return self.special(owner, "getitem", key) or super().item(owner, key)
        return super().item(owner, key)

    def set_item(self, owner: Symbolic, key: Symbolic, value: Symbolic) -> bool:
        """False if it is neither a list nor an object that takes items."""
        if is_list(owner):
            make_real(self.b, owner)
        if isinstance(owner, List) and not isinstance(key, Slice):
            lists.store(self.b, owner, self._position(owner, key), value)
            return True
        is_name = isinstance(key, Known) and type(key.object) is str
        if is_name and isinstance(owner, Instance) and _differs_from_values(value, owner):
            owner.schema.give_each_key_a_type(self.b)
        return self.special(owner, "setitem", key, value) is not None


def _differs_from_values(value: Symbolic, table: Instance) -> bool:
    values = table.schema.fields.get("_values") if table.schema.type is dict else None
    known = values.schema.fields.get(ITEM, NEVER) if isinstance(values, ReferenceForm) else NEVER
    return known not in (NEVER, form_of(value))
