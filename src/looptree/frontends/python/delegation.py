"""Has NumPy itself compute a result, on views of compiled code's arrays. A call costs some microseconds.

Made-up arguments tell the result's dtypes and ranks at compile time. The call then reports the sizes, compiled code
allocates the arrays, and a second call fills them.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from looptree.diagnostics import CompileError, error
from looptree.frontends.python import arrays, native, samples
from looptree.frontends.python.arrays import View
from looptree.frontends.python.broadcasting import as_view
from looptree.frontends.python.conversions import scalar_kind, storable
from looptree.frontends.python.emitter import Emitter, Int
from looptree.frontends.python.layouts import Layout
from looptree.frontends.python.values import INT, NONE, Items, Known, Scalar, Symbolic, sequence_of
from looptree.ir import Value
from looptree.ir.records import replace

_Option = Symbolic | None
_Builder = Callable[[Iterator[Any]], Any]
_last = threading.local()


class _Raised(BaseException):
    """Stands for what NumPy has just raised in this thread. Compiled code can catch a subclass by its other base."""

    def __new__(cls, *_: object) -> Any:
        return vars(_last).pop("exception")


def _stand_in(kind: type[BaseException]) -> type[BaseException]:
    return type(f"{kind.__name__}InPython", (_Raised, kind), {"__new__": _Raised.__new__})


_ERRORS = (
    *(CompileError, MemoryError, np.linalg.LinAlgError, np.exceptions.AxisError, ValueError, IndexError, TypeError),
    *(OverflowError, ZeroDivisionError, FloatingPointError, Exception),
)
_STAND_INS = [*map(_stand_in, _ERRORS)]


def _run(b: Emitter, function: Callable[..., object], views: Sequence[View]) -> None:
    def guarded(*given: Any) -> int:
        try:
            function(*given)
        except Exception as problem:
            # Its frames hold views of arrays that are about to be freed.
            problem.__traceback__ = problem.__context__ = problem.__cause__ = None
            _last.exception = problem
            return next(code for code, kind in enumerate(_ERRORS, 1) if isinstance(problem, kind))
        return 0

    status = native.call_python(b, guarded, views)
    for code, stand_in in enumerate(_STAND_INS, 1):
        b.outside.exceptions[stand_in.__name__] = stand_in
        status = b.require(b.compare("ne", status, code), status, stand_in, "")
    b.require(b.compare("eq", status, 0), status, KeyboardInterrupt, "a call of NumPy was cut short")


def _passed(b: Emitter, value: _Option, views: list[View]) -> _Builder:
    """Adds the arrays that carry an argument. The result makes the argument of them."""
    if value is None or isinstance(value, Known) or (type(value) is Scalar and value.known is not None):
        fixed = samples.sample(b, value)
        return lambda _: fixed
    if isinstance(value, Items):
        items, type_ = [_passed(b, item, views) for item in value.items], value.type
        return lambda given: sequence_of(type_, [item(given) for item in items])
    if not isinstance(value, Scalar):
        views.append(as_view(b, value))
        return next
    views.append(arrays.on_stack(b, [], value.kind.dtype))
    views[-1].store(b, [], value)
    return (lambda given: next(given).item()) if value.kind.weak else (lambda given: next(given)[()])


def _bound(
    b: Emitter, function: Callable[..., Any], arguments: Sequence[_Option], keywords: dict[str, _Option]
) -> tuple[_Builder, list[View]]:
    views: list[View] = []
    positional = [_passed(b, x, views) for x in arguments]
    named = {name: _passed(b, x, views) for name, x in keywords.items()}
    return lambda given: function(
        *[x(given) for x in positional], **{name: x(given) for name, x in named.items()}
    ), views


def change(b: Emitter, function: Callable[..., Any], array: View, /, *arguments: _Option, **keywords: _Option) -> Known:
    """A call that changes its first argument."""
    call, views = _bound(b, function, (array, *arguments), keywords)
    array.prepare_to_write(b)
    _run(b, lambda *given: call(iter(given)), views)
    return NONE


def perform(b: Emitter, function: Callable[..., object], *arguments: _Option) -> None:
    """A call that changes no array, and whose result is not wanted."""
    call, views = _bound(b, function, arguments, {})
    _run(b, lambda *given: call(iter(given)), views)


def takes_a_message(kind: type[BaseException]) -> bool:
    """Whether any arguments of this exception can be put into one string."""
    is_custom = any(
        {"__init__", "__new__"} & vars(base).keys() for base in kind.__mro__ if base.__module__ != "builtins"
    )
    return not is_custom and not issubclass(kind, SystemExit | StopIteration | OSError | UnicodeError)


def prepare_exception(
    b: Emitter, unless: Value, kind: type[BaseException], arguments: Sequence[_Option], keywords: dict[str, _Option]
) -> type[BaseException]:
    """Has Python make an exception. A check that fails with the class that this gives raises it."""

    def make() -> Sequence[Value]:
        call, views = _bound(b, kind, arguments, keywords)
        _run(b, lambda *given: setattr(_last, "exception", call(x.copy() for x in given)), views)
        return ()

    b.branch(unless, lambda: (), make)
    return _stand_in(kind)


def prepare_made(
    b: Emitter, kind: type[BaseException], make: Callable[[int], object], x: Scalar
) -> type[BaseException]:
    """The same, for an exception that a function makes of an integer."""
    perform(b, lambda number: setattr(_last, "exception", make(number)), x)
    return _stand_in(kind)


def _leaves(result: Any) -> list[Any]:
    if isinstance(result, (tuple, list)):
        return [leaf for item in result for leaf in _leaves(item)]
    return [] if result is None else [result]


def _examples(
    b: Emitter, function: Callable[..., Any], arguments: Sequence[_Option], keywords: dict[str, _Option]
) -> Any:
    """Results for arguments in C and in Fortran order. Constants such as a position may need larger arrays."""

    def example(size: int | None, order: str) -> Any:
        named = {name: samples.regular(b, x, size, order) for name, x in keywords.items()}
        return samples.quietly(function, *(samples.regular(b, x, size, order) for x in arguments), **named)

    problems = []
    for size in (3, 2, 1, 16, None):
        try:
            return [example(size, order) for order in "CF"]
        except CompileError:
            raise
        except Exception as problem:
            problems.append(problem)
    raise b.error(f"NumPy does not take these arguments: {problems[0]}", "check their dtypes and ranks")


def _weights(array: Any) -> tuple[int, ...]:
    if array.ndim < 2:
        return (1,) * int(array.ndim)
    order = sorted(range(array.ndim), key=lambda axis: (abs(array.strides[axis]), -axis))
    return tuple(order.index(axis) + 1 for axis in range(len(order)))


def compute(
    b: Emitter,
    function: Callable[..., Any],
    arguments: Sequence[_Option],
    keywords: dict[str, _Option],
    stand_in: Callable[..., Any] | None = None,
) -> Symbolic:
    """A call that gives new arrays or numbers. `stand_in` takes the made-up arguments if the function has effects."""
    if any(keywords.get(name) is not None for name in ("out", "overwrite_input", "copy")):
        raise b.error("this function cannot work in place here", "assign its result instead")
    example, other = _examples(b, stand_in or function, arguments, keywords)
    models = [np.asarray(leaf) for leaf in _leaves(example)]
    types = [(storable(b, model.dtype), model.ndim) for model in models]
    call, views = _bound(b, function, arguments, keywords)
    views = [replace(view, writeable=False) for view in views]
    count, name = len(views), getattr(function, "__name__", "this function")
    has_sizes, span = any(model.ndim for model in models), b.span

    quiet_call = np.errstate(all="ignore")(call)

    def start(*given: Any) -> None:
        results = [*map(np.asarray, _leaves(quiet_call(iter(given))))]
        if [(result.dtype, result.ndim) for result in results] != types:
            problem = f"`{name}` gives another dtype or rank for these values"
            raise error(problem, span, help="convert its arguments to that dtype")
        _last.results = results
        if has_sizes:
            given[count][:] = [n for result in results for n in (*result.shape, *_weights(result))]
        else:
            finish(*given[count:])

    def finish(*targets: Any) -> None:
        for target, result in zip(targets, vars(_last).pop("results"), strict=True):
            target[...] = result

    if has_sizes:
        report = arrays.on_stack(b, [2 * sum(model.ndim for model in models)], INT.dtype)
        _run(b, start, [*views, report])
        words = (report.at(b, [n]).value for n in range(2 * sum(model.ndim for model in models)))
        targets = [_allocated(b, *pair, words) for pair in zip(models, _leaves(other), strict=True)]
        _run(b, lambda *given: finish(*given[count:]), [*views, *targets])  # A result may view an argument.
    else:
        targets = [arrays.allocate(b, [], model.dtype) for model in models]
        _run(b, start, [*views, *targets])
    return _assembled(b, example, iter(targets))


def _allocated(b: Emitter, model: Any, other: Any, words: Iterator[Int]) -> View:
    shape, weights = ([next(words) for _ in model.shape] for _ in range(2))
    b.sizes.update(shape)
    layout = Layout(_weights(model))
    if layout.usual != _weights(np.asarray(other)):
        usual = layout.usual

        def is_usual() -> Any:
            return b.all(*(b.test("eq", *pair) for pair in zip(weights, usual, strict=True)))

        layout = Layout(usual, (is_usual,), lambda: weights)
    return arrays.allocate(b, shape, model.dtype, layout)


def _assembled(b: Emitter, example: Any, targets: Iterator[View]) -> Symbolic:
    if isinstance(example, tuple | list):
        return Items([_assembled(b, item, targets) for item in example], type(example))
    if example is None:
        return NONE
    kind, view = scalar_kind(example), next(targets)
    return view if kind is None else view.at(b, ()).typed(kind)


def function_for(numpys: Callable[..., Any]) -> Callable[..., Symbolic]:
    return lambda b, /, *arguments, **keywords: compute(b, numpys, arguments, keywords)


FUNCTIONS = {
    np: (
        "bartlett blackman block compress diag_indices diagflat ediff1d geomspace hamming hanning histogram2d "
        "histogram_bin_edges indices ix_ kaiser lexsort logspace packbits polyfit ravel_multi_index resize roots "
        "select setxor1d sort_complex take_along_axis tri tril_indices tril_indices_from triu_indices "
        "triu_indices_from unpackbits unwrap vander histogramdd "
        "choose i0 polyadd polyder polydiv polyint polymul polysub unique_counts unique_inverse unique_values vecdot"
    ),
    np.linalg: "cond eig eigvals matrix_norm multi_dot vector_norm",
}
"""By module, the names of the functions that are left to NumPy. So are those of `np.fft`. None changes an argument."""
