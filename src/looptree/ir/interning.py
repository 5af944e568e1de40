"""Immutable values of which only one copy exists, so that equality is identity."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, dataclass_transform
from weakref import WeakValueDictionary

from looptree.ir.records import Layout, refuse_change

_lock = threading.Lock()


@dataclass_transform(frozen_default=True, eq_default=False)
class _Interning(type):
    _field_layout: Layout
    _field_names: tuple[str, ...]
    _instances: WeakValueDictionary[tuple[Any, ...], Any]
    _find: Callable[[tuple[Any, ...]], Any]

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        cls._field_layout = Layout(cls)
        cls._field_names = cls._field_layout.names
        cls._instances = WeakValueDictionary()
        # Gives the weak reference, without the Python frame that the dictionary's own `get` costs.
        cls._find = cls._instances.data.get  # type: ignore[attr-defined]

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        layout = cls._field_layout
        if kwargs or len(args) != layout.positional:
            args = layout.bind(args, kwargs)
        reference = cls._find(args)
        if reference is not None and (known := reference()) is not None:
            return known
        made: Any = object.__new__(cls)  # type: ignore[arg-type]
        made.__dict__.update(zip(layout.names, args, strict=True))
        made.__post_init__()
        with _lock:
            return cls._instances.setdefault(args, made)


class Interned(metaclass=_Interning):
    """Subclasses are frozen dataclasses, and equal fields give the same object."""

    __setattr__ = __delattr__ = refuse_change

    def __post_init__(self) -> None:
        """Runs once for each distinct value."""

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in type(self)._field_names)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.__reduce__()[1]!r}"
