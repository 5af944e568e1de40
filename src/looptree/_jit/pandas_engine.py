"""What pandas calls for `engine=looptree.jit` in `map` and `apply`. The loop is compiled with the function.

It is imported with `jit`, which must not load NumPy.
"""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Callable
from typing import Any

from looptree._jit.errors import without_our_frames


@functools.lru_cache(16)
def _compiled(decorator: Any, loop: Callable[..., Any]) -> Any:
    return decorator(loop)


def _extra(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
    if not kwargs:
        return tuple(args)
    bound = inspect.signature(function).bind(None, *args, **kwargs)
    bound.apply_defaults()
    if bound.kwargs:
        raise TypeError(
            f"engine=looptree.jit cannot pass the keyword-only `{next(iter(bound.kwargs))}`; remove the `*`"
        )
    return bound.args[1:]


def _reads_only_labels(function: Any, labels: Any, series: type) -> bool:
    """Whether each use of the first parameter is `row["label"]` or `row.label`, where a record acts like a Series."""
    from looptree.frontends.python import Source

    definition = Source(function := getattr(function, "py_func", function)).definition
    nodes, name = list(ast.walk(definition)), function.__code__.co_varnames[0]

    def is_by_label(node: ast.AST) -> bool:
        match node:
            case ast.Subscript(ast.Name(owner), ast.Constant(label), ast.Load()):
                return owner == name and label in labels
            case ast.Attribute(ast.Name(owner), label, ast.Load()):
                return owner == name and label in labels and not hasattr(series, label)
        return False

    return sum(map(is_by_label, nodes)) == sum(isinstance(node, ast.Name) and node.id == name for node in nodes)


def _by_labels(data: Any, function: Any, extra: tuple[Any, ...], decorator: Any, axis: Any) -> Any:
    """Each row or column is passed as a record."""
    import numpy as np

    from looptree._jit.pandas_loops import each_row

    table = (data.T if axis in (0, "index") else data) if data.ndim == 2 else None
    labels = [] if table is None else list(table.columns)
    has_names = labels and all(isinstance(label, str) and label for label in labels) and len({*labels}) == len(labels)
    if table is None or not has_names or not _reads_only_labels(function, labels, table._constructor_sliced):
        problem = 'with engine=looptree.jit, a Series can only be read as `row["label"]` or `row.label`'
        raise TypeError(f"{problem}; give `raw=True` to get each row or column as a NumPy array")
    values = np.ascontiguousarray(table.to_numpy())
    if values.dtype.kind not in "biufc":
        raise TypeError("engine=looptree.jit takes columns of numbers that have a common dtype; select only those")
    rows = values.view([(label, values.dtype) for label in labels])[:, 0].view(np.recarray)
    result = _compiled(decorator, each_row)(function, rows, extra)
    if result.ndim > 1:
        raise TypeError("with engine=looptree.jit, the function must return one number unless `raw=True` is given")
    return table._constructor_sliced(result, index=table.index)


class Engine:
    @staticmethod
    @without_our_frames
    def map(data: Any, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any], decorator: Any, skip_na: bool) -> Any:
        import numpy as np

        from looptree._jit.pandas_loops import each_number

        if data.ndim == 2 and not isinstance(data, np.ndarray):
            return data.apply(lambda column: Engine.map(column, func, args, kwargs, decorator, skip_na))
        if not isinstance(data.dtype, np.dtype) or data.dtype.kind not in "biufc":
            raise TypeError(f"engine=looptree.jit takes NumPy's numbers, not `{data.dtype}`; convert with `.astype`")
        values = np.asarray(data).ravel()
        is_present = values == values if skip_na else None
        has_gaps = is_present is not None and not is_present.all()
        result = _compiled(decorator, each_number)(
            func, values[is_present] if has_gaps else values, _extra(func, args, kwargs)
        )
        if result.ndim > 1:
            raise TypeError("with engine=looptree.jit, the function of `map` must return one number")
        if has_gaps:
            dtype = object if result.dtype == bool else np.result_type(result, np.float64)
            present, result = result, np.full(len(values), np.nan, dtype)
            result[is_present] = present
        return result.reshape(data.shape)

    @staticmethod
    @without_our_frames
    def apply(data: Any, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any], decorator: Any, axis: Any) -> Any:
        import numpy as np

        from looptree._jit.pandas_loops import each_row

        if not isinstance(data, np.ndarray):
            return _by_labels(data, func, _extra(func, args, kwargs), decorator, axis)
        by_column = axis in (0, "index")
        result = _compiled(decorator, each_row)(func, data.T if by_column else data, _extra(func, args, kwargs))
        return result.T if by_column else result
