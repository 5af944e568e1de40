"""What pandas calls for `engine=looptree.jit` in `map` and `apply`. The loop is compiled with the function.

It is imported with `jit`, which must not load NumPy.
"""

from __future__ import annotations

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
            raise TypeError("engine=looptree.jit passes each row or column as a NumPy array; give `raw=True`")
        by_column = axis in (0, "index")
        result = _compiled(decorator, each_row)(func, data.T if by_column else data, _extra(func, args, kwargs))
        return result.T if by_column else result
