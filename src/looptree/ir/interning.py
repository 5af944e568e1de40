"""Immutable values of which only one copy exists, so that equality is identity."""

from __future__ import annotations

import dataclasses
import threading
from typing import Any, dataclass_transform
from weakref import WeakValueDictionary

_lock = threading.Lock()


@dataclass_transform(frozen_default=True, eq_default=False)
class _Interning(type):
    _instances: WeakValueDictionary[tuple[Any, ...], Any]
    _field_names: tuple[str, ...]
    _defaults: dict[str, Any]

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        # Start-up: `dataclass` is slow only when it writes a docstring or methods, so it gets to write neither.
        cls.__doc__ = cls.__doc__ or name
        dataclasses.dataclass(init=False, eq=False, repr=False)(cls)  # type: ignore[arg-type]
        fields = dataclasses.fields(cls)  # type: ignore[arg-type]
        cls._instances = WeakValueDictionary()
        cls._field_names = tuple(field.name for field in fields)
        cls._defaults = {field.name: field.default for field in fields if field.default is not dataclasses.MISSING}

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if kwargs or len(args) != len(cls._field_names):
            args = cls._all_fields(args, kwargs)
        known = cls._instances.get(args)
        if known is not None:
            return known
        made: Any = object.__new__(cls)  # type: ignore[arg-type]
        made.__dict__.update(zip(cls._field_names, args, strict=True))
        made.__post_init__()
        with _lock:
            return cls._instances.setdefault(args, made)

    def _all_fields(cls, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        defaults = cls._defaults
        try:
            rest = [kwargs.pop(name) if name in kwargs else defaults[name] for name in cls._field_names[len(args) :]]
        except KeyError as missing:
            raise TypeError(f"{cls.__name__}() needs its field {missing}") from None
        if kwargs or len(args) > len(cls._field_names):
            raise TypeError(f"{cls.__name__}() takes the fields {cls._field_names}, each once")
        return (*args, *rest)


class Interned(metaclass=_Interning):
    """Subclasses are frozen dataclasses, and equal fields give the same object."""

    def __post_init__(self) -> None:
        """Runs once for each distinct value."""

    def __setattr__(self, name: str, value: object) -> None:
        raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in type(self)._field_names)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.__reduce__()[1]!r}"
