"""Plug-ins: installed packages with an entry point in the group `looptree.plugins`."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from typing import TYPE_CHECKING, Any

from looptree import loops
from looptree.diagnostics import CompileError, error
from looptree.pipeline import registry
from looptree.pipeline.stages import Pipeline

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from looptree.loops.search.rule import Proposer
    from looptree.target import Idiom, Target

GROUP = "looptree.plugins"
_SWITCH = "LOOPTREE_PLUGINS"  # The names of the plug-ins to load, or `none`. Unset, all load.

_lock = threading.RLock()
_loaded: list[Plugin] | None = None
_failure: CompileError | None = None


class Plugin:
    """What an entry point is called with, once, to say what it adds."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._edits: list[Callable[[Pipeline, Target], Pipeline]] = []
        self._pipelines: dict[str, str] = {}

    def add_pass(self, pass_: registry.Pass) -> None:
        registry.register(pass_)

    def add_target(self, target: Target, *idioms: Idiom) -> None:
        from looptree.target import register

        register(target, *idioms)

    def add_step(self, step: type[loops.Step]) -> None:
        loops.register_step(step)

    def add_search_rule(self, rule: Proposer) -> None:
        @wraps(rule)
        def blamed(at: loops.Cursor, facts: loops.Facts) -> Iterator[Any]:
            with _blaming(self.name):
                yield from rule(at, facts) or ()

        loops.search_rule(blamed)

    def add_cost_model(self, model: type[loops.CostModel], target: str | None = None) -> None:
        """For the target of that name, or else for all that have none of their own."""
        loops.register_cost_model(model, target)

    def add_pipeline(self, name: str, text: str) -> None:
        """Offer a whole pipeline, which pipeline text can then name."""
        self._pipelines[name] = text

    def edit_pipeline(self, edit: Callable[[Pipeline, Target], Pipeline]) -> None:
        """Have `edit(pipeline, target)` give the pipeline to use in place of the standard one."""
        self._edits.append(edit)

    def _edited(self, pipeline: Pipeline, target: Target | None) -> Pipeline:
        from looptree.target import host

        for edit in self._edits:
            with _blaming(self.name):
                pipeline = edit(pipeline, target or host())
                if not isinstance(pipeline, Pipeline):
                    raise TypeError("the function given to `edit_pipeline` must return a Pipeline")
        return pipeline


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as problem:
        cause = problem.diagnostic.message if isinstance(problem, CompileError) else repr(problem)
        remedy = f"fix or uninstall it, or set {_SWITCH} to the plug-ins to load (`none` for none)"
        raise error(f"the plug-in `{name}` failed: {cause}", help=remedy) from problem


def installed() -> list[Plugin]:
    """Load each plug-in once, in the order of their names."""
    global _loaded, _failure
    with _lock:
        if _loaded is None:
            _loaded = []  # A plug-in may parse a pipeline while it loads, which comes back here.
            try:
                for entry in _entry_points():
                    _loaded.append(Plugin(entry.name))
                    with _blaming(entry.name):
                        entry.load()(_loaded[-1])
            except CompileError as failure:
                _failure = failure
        if _failure:
            raise _failure
        return _loaded


registry.LOADERS.append(installed)


def find_target(name: str) -> Target:
    """The target of that name: ours, or one that a plug-in adds."""
    from looptree.target import named

    installed()
    return named(name)


def fingerprint() -> str:
    """The names and versions of the plug-ins, for the key of a cache. It loads none of them."""
    return ",".join(f"{e.name}={e.value}@{e.dist.version if e.dist else ''}" for e in _entry_points())


@cache
def _entry_points() -> list[EntryPoint]:
    if not any(map(_may_hold_plugin, sys.path)):
        return []
    from importlib.metadata import entry_points

    wanted = os.environ.get(_SWITCH)
    found = (e for e in entry_points(group=GROUP) if wanted is None or e.name in wanted.replace(",", " ").split())
    return sorted(found, key=lambda entry: entry.name)


def _may_hold_plugin(place: str) -> bool:
    """Asking `importlib.metadata` would slow every first call, and the answer is nearly always no."""
    try:
        names = os.listdir(place or ".")
    except OSError:
        return os.path.isfile(place)
    for name in names:
        if name.lower().endswith((".dist-info", "egg-info")):
            with suppress(OSError), open(os.path.join(place, name, "entry_points.txt"), "rb") as file:
                if GROUP.encode() in file.read():
                    return True
    return False
