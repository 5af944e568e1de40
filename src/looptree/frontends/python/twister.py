"""The standard library's `random`, with its own stream. Most of its methods are compiled as they are."""

from __future__ import annotations

import random
from functools import partial
from types import FunctionType

from looptree.backend.loader import runtime_address
from looptree.frontends.python import delegation
from looptree.frontends.python.conversions import TOO_LARGE, double, integer
from looptree.frontends.python.generators import reseed
from looptree.frontends.python.objects import Objects, recipes
from looptree.frontends.python.values import FLOAT, INT, NONE, Function, RandomSource, Scalar, Symbolic, python_int
from looptree.ir import Value


def _native(frame: Objects, source: RandomSource, name: str, given: list[Symbolic], _: object) -> Symbolic:
    b, operands = frame.b, list[Value]()
    if len(given) != (name != "random"):
        raise b.error(f"wrong arguments for `{name}`", "see Python's manual")
    if name == "getrandbits":
        count = b.integer(integer(b, frame.present(given[0]), "the number of bits"))
        count = b.require(b.compare("sge", count, 0), count, ValueError, "number of bits must be non-negative")
        operands = [b.require(b.compare("slt", count, 64), count, OverflowError, TOO_LARGE)]
    elif name == "_swap_spare":
        operands = [double(b, given[0])]
    kind = INT if name == "getrandbits" else FLOAT
    address = runtime_address(f"looptree_twister_{name.strip('_')}")
    return Scalar(b.outside.call_outside(address, None, [source.address, *operands], [kind.type])[0], kind)


def method(frame: Objects, source: RandomSource, name: str) -> Symbolic:
    b = frame.b
    b.writes_outside = b.draws = True
    b.lends_generators |= name in ("_swap_spare", "seed")

    def seed(given: list[Symbolic], named: dict[str, Symbolic]) -> Symbolic:
        delegation.perform(b, reseed, python_int(b, source.address), *given, *named.values())
        return NONE

    if name in ("random", "getrandbits", "_swap_spare", "seed"):
        return Function(name, seed if name == "seed" else partial(_native, frame, source, name))
    found = recipes().sampling.METHODS.get(name) or getattr(random.Random, name, None)
    if not isinstance(found, FunctionType) or name in ("getstate", "setstate", "randbytes"):
        raise b.error(f"`.{name}` of {source} is not supported", "use it outside the compiled function")
    return Function(name, lambda given, named: frame.context.frames[-1].inline(found, [source, *given], named))
