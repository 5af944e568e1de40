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

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        # Without a docstring, `dataclass` builds one from the signature, which slows start-up.
        cls.__doc__ = cls.__doc__ or name
        dataclasses.dataclass(frozen=True, eq=False, repr=False)(cls)  # type: ignore[arg-type]
        cls._instances = WeakValueDictionary()
        cls._field_names = tuple(field.name for field in dataclasses.fields(cls))  # type: ignore[arg-type]

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        if not kwargs and (known := cls._instances.get(args)) is not None:
            return known
        made = super().__call__(*args, **kwargs)
        key = tuple([getattr(made, name) for name in cls._field_names])
        with _lock:
            return cls._instances.setdefault(key, made)


class Interned(metaclass=_Interning):
    """Subclasses are frozen dataclasses, and equal fields give the same object."""

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in type(self)._field_names)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.__reduce__()[1]!r}"
