"""The structured ops whose name implies their maps, and mostly their body too."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from looptree.dialects import arith
from looptree.dialects.linalg import scalars
from looptree.dialects.linalg.structured import INS_OUTS, Index, InsOuts, Structured, Yield, maps_in, rank_of
from looptree.ir import (
    ArrayAttr,
    Attribute,
    Builder,
    DenseArrayAttr,
    DenseElementsAttr,
    FlagsAttr,
    IntegerAttr,
    Operands,
    OptionalProperty,
    Property,
    Type,
    Value,
    f64,
    i32,
    i64,
    op,
)
from looptree.ir.affine_maps import AffineDim, AffineExpr, AffineMap
from looptree.ir.declare import flags
from looptree.ir.types import element_of, shape_of

flags("linalg.type_fn", "cast_signed cast_unsigned")
flags("linalg.elementwise_kind", " ".join(scalars.ARITIES))
_UNSIGNED = FlagsAttr("linalg.type_fn", ("cast_unsigned",))
_AFTER_MAPS = f"custom<NamedDictionary> {INS_OUTS} custom<BareArrow>($tensors) custom<ImpliedBody>"
_WITH_MAPS = f"custom<IndexingMaps>($indexing_maps) {_AFTER_MAPS}"


class Named(InsOuts):
    """Has one output. Its custom form leaves out the body, which applies `function` to the inputs."""

    syntax = _AFTER_MAPS
    function: ClassVar[str]

    @classmethod
    def arity(cls, attributes: Mapping[str, Attribute]) -> int:
        """The number of inputs."""
        return scalars.ARITIES[cls.function]

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        return scalars.apply(b, cls.function, elements[:-1])

    @classmethod
    def build_body(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> None:
        """Raises `scalars.Unsuited`."""
        if len(elements) != cls.arity(attributes) + 1:
            raise scalars.Unsuited(_arity_problem(cls.arity(attributes)))
        b.create(Yield, [cls.compute(b, elements, attributes)])

    @classmethod
    def implied_maps(cls, types: Sequence[Type], attributes: Mapping[str, Attribute]) -> list[AffineMap]:
        rank = rank_of(types[-1]) if types else 0
        return [AffineMap.identity(rank) if rank_of(type_) else AffineMap(rank, 0, ()) for type_ in types]

    @property
    def maps(self) -> list[AffineMap]:
        if isinstance(self, Elementwise | Contraction) and self.indexing_maps is not None:
            return maps_in(self.indexing_maps)
        return self.implied_maps([value.type for value in self.operands], self.attributes)

    def verify(self) -> str | None:
        arity = self.arity(self.attributes)
        return super().verify() if (len(self.inputs), len(self.outputs)) == (arity, 1) else _arity_problem(arity)


def _arity_problem(arity: int) -> str:
    return f"needs {arity} input{'s' * (arity != 1)} and one output"


@op("linalg.fill")
class Fill(Named):
    @classmethod
    def arity(cls, attributes: Mapping[str, Attribute]) -> int:
        return 1

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        return scalars.cast(b, elements[0], elements[1].type, is_unsigned=attributes.get("cast") is _UNSIGNED)


@op("linalg.copy")
class Copy(Fill):
    cast = OptionalProperty(FlagsAttr, flags="linalg.type_fn")


@op("linalg.elementwise", syntax=f"`kind` `` `=` `` custom<WholeAttribute>($kind) {_WITH_MAPS}")
class Elementwise(Named):
    kind = Property(FlagsAttr, flags="linalg.elementwise_kind")
    indexing_maps = OptionalProperty(ArrayAttr)

    @staticmethod
    def _function(attributes: Mapping[str, Attribute]) -> str:
        kind = attributes.get("kind")
        if not isinstance(kind, FlagsAttr) or kind.kind != "linalg.elementwise_kind":
            raise scalars.Unsuited("needs a kind such as `#linalg.elementwise_kind<add>`")
        return kind.flags[0]

    @classmethod
    def arity(cls, attributes: Mapping[str, Attribute]) -> int:
        return scalars.ARITIES[cls._function(attributes)]

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        return scalars.apply(b, cls._function(attributes), elements[:-1])


class Accumulation(Named):
    """Combines the output, by `function`, with the product of the inputs.

    `subscripts` lists the loops, outermost first, and then each operand's. `h+y` slides a window `y` along `h`.
    """

    function = "add"
    subscripts: ClassVar[str]

    @classmethod
    def arity(cls, attributes: Mapping[str, Attribute]) -> int:
        return 2

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        *inputs, total = elements
        is_unsigned = attributes.get("cast") is _UNSIGNED
        factors = [scalars.cast(b, value, total.type, is_unsigned=is_unsigned) for value in inputs]
        return scalars.apply(b, cls.function, (total, scalars.apply(b, "mul", factors)))

    @classmethod
    def implied_maps(cls, types: Sequence[Type], attributes: Mapping[str, Attribute]) -> list[AffineMap]:
        loops, *operands = (part.split() for part in cls.subscripts.split("|"))
        dims = {name: AffineDim(position) for position, name in enumerate(loops)}
        windows = [subscript for subscript in operands[0] if "+" in subscript]
        expressions: dict[str, AffineExpr] = dict(dims)
        lists = [attributes.get(name) if issubclass(cls, Windowed) else None for name in ("strides", "dilations")]
        for window, *factors in zip(windows, *(_factors(listed, len(windows)) for listed in lists), strict=True):
            start, offset = (
                dims[x] if n == 1 else dims[x] * n for x, n in zip(window.split("+"), factors, strict=True)
            )
            expressions[window] = start + offset
        return [AffineMap(len(loops), 0, tuple(expressions[name] for name in names)) for names in operands]


def _factors(listed: Attribute | None, count: int) -> list[int]:
    """Strides or dilations, one for each window. The verifier refuses a list that does not fit."""
    elements = listed.elements if isinstance(listed, DenseElementsAttr) else ()
    numbers = [element.value for element in elements if isinstance(element, IntegerAttr)]
    return numbers if len(numbers) == count else (numbers[:1] or [1]) * count


class Contraction(Accumulation):
    """Its `indexing_maps`, if it has any, may transpose and broadcast."""

    syntax = _WITH_MAPS
    indexing_maps = OptionalProperty(ArrayAttr)
    cast = OptionalProperty(FlagsAttr, flags="linalg.type_fn")


@op("linalg.contract")
class Contract(Contraction):
    @classmethod
    def implied_maps(cls, types: Sequence[Type], attributes: Mapping[str, Attribute]) -> list[AffineMap]:
        return []


class Windowed(Accumulation):
    strides = OptionalProperty(DenseElementsAttr)
    dilations = OptionalProperty(DenseElementsAttr)

    def verify(self) -> str | None:
        count = self.subscripts.count("+")
        for listed in filter(None, (self.strides, self.dilations)):
            if (shape_of(listed.type), element_of(listed.type)) != ((count,), i64):
                return f"needs {count} strides and dilations of i64, but has {listed.type}"
        return super().verify()


class Quantized(Accumulation):
    """Its last two inputs are the zero points of the first two."""

    @classmethod
    def arity(cls, attributes: Mapping[str, Attribute]) -> int:
        return 4

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        total = elements[-1]
        pairs = zip(elements[:2], elements[2:4], strict=True)
        factors = [scalars.apply(b, "sub", [scalars.cast(b, x, total.type) for x in pair]) for pair in pairs]
        return scalars.apply(b, "add", (total, scalars.apply(b, "mul", factors)))


class QuantizedWindowed(Quantized, Windowed): ...


class Pooling(Windowed):
    """Its second input gives only the window's shape."""

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        source, _, total = elements
        widened = scalars.cast(b, source, total.type, is_unsigned=cls.function.endswith("unsigned"))
        return scalars.apply(b, cls.function, (total, widened))


@op("linalg.fill_rng_2d")
class FillRng2D(Named):
    """Numbers between its first two inputs, from a linear congruence of the third and of the subscripts."""

    @classmethod
    def arity(cls, attributes: Mapping[str, Attribute]) -> int:
        return 3

    @classmethod
    def compute(cls, b: Builder, elements: Sequence[Value], attributes: Mapping[str, Attribute]) -> Value:
        low, high, state, output = elements

        def whole(number: int, type_: Type) -> Value:
            return scalars.cast(b, arith.constant(b, number, i64), type_)

        def apply(function: str, lhs: Value, rhs: Value) -> Value:
            return scalars.apply(b, function, (lhs, rhs))

        middle = whole(2**31 - 1, f64)
        column, row = (scalars.cast(b, b.build(Index, dim=loop).result, i32) for loop in (1, 0))
        for counter in (row, column):
            state = apply("mul", apply("add", counter, state), whole(1103515245, i32))
            state = apply("add", state, whole(12345, i32))
        drawn = apply("add", middle, scalars.cast(b, state, f64))
        unit = apply("mul", apply("sub", high, low), arith.constant(b, 2.3283064e-10, f64))
        return scalars.cast(b, apply("add", apply("mul", drawn, unit), low), output.type)


def _declare(name: str, base: type[Named], **members: str) -> None:
    op(f"linalg.{name}")(type(name.title().replace("_", ""), (base,), members))


for _function in scalars.ARITIES.keys() - {"max_unsigned", "min_unsigned"}:
    _declare(_function.removesuffix("_signed"), Named, function=_function)
_PRODUCTS = {
    "matmul": (Contraction, "m n k | m k | k n | m n"),
    "batch_matmul": (Contraction, "b m n k | b m k | b k n | b m n"),
    "batch_reduce_matmul": (Contraction, "b m n k | b m k | b k n | m n"),
    "dot": (Accumulation, "k | k | k |"),
    "matvec": (Accumulation, "m k | m k | k | m"),
    "vecmat": (Accumulation, "n k | k | k n | n"),
    "batch_matvec": (Accumulation, "b m k | b m k | b k | b m"),
    "batch_vecmat": (Accumulation, "b n k | b k | b k n | b n"),
    "mmt4d": (Accumulation, "M N K m n k | M K m k | N K n k | M N m n"),
    "batch_mmt4d": (Accumulation, "b M N K m n k | b M K m k | b N K n k | b M N m n"),
    "conv_1d": (Accumulation, "w x | w+x | x | w"),
    "conv_2d": (Accumulation, "h w y x | h+y w+x | y x | h w"),
    "conv_3d": (Accumulation, "d h w z y x | d+z h+y w+x | z y x | d h w"),
    "conv_1d_nwc_wcf": (Windowed, "n w f x c | n w+x c | x c f | n w f"),
    "conv_1d_ncw_fcw": (Windowed, "n f w c x | n c w+x | f c x | n f w"),
    "conv_2d_nhwc_hwcf": (Windowed, "n h w f y x c | n h+y w+x c | y x c f | n h w f"),
    "conv_2d_nhwc_fhwc": (Windowed, "n h w f y x c | n h+y w+x c | f y x c | n h w f"),
    "conv_2d_nchw_fchw": (Windowed, "n f h w c y x | n c h+y w+x | f c y x | n f h w"),
    "conv_2d_ngchw_fgchw": (Windowed, "n g f h w c y x | n g c h+y w+x | f g c y x | n g f h w"),
    "conv_2d_ngchw_gfchw": (Windowed, "n g f h w c y x | n g c h+y w+x | g f c y x | n g f h w"),
    "conv_2d_nhwgc_gfhwc": (Windowed, "n h w g f y x c | n h+y w+x g c | g f y x c | n h w g f"),
    "conv_3d_ndhwc_dhwcf": (Windowed, "n d h w f z y x c | n d+z h+y w+x c | z y x c f | n d h w f"),
    "conv_3d_ncdhw_fcdhw": (Windowed, "n f d h w c z y x | n c d+z h+y w+x | f c z y x | n f d h w"),
    "depthwise_conv_1d_nwc_wc": (Windowed, "n w c x | n w+x c | x c | n w c"),
    "depthwise_conv_1d_ncw_cw": (Windowed, "n w c x | n c w+x | c x | n c w"),
    "depthwise_conv_1d_nwc_wcm": (Windowed, "n w c m x | n w+x c | x c m | n w c m"),
    "depthwise_conv_2d_nhwc_hwc": (Windowed, "n h w c y x | n h+y w+x c | y x c | n h w c"),
    "depthwise_conv_2d_nchw_chw": (Windowed, "n h w c y x | n c h+y w+x | c y x | n c h w"),
    "depthwise_conv_2d_nhwc_hwcm": (Windowed, "n h w c m y x | n h+y w+x c | y x c m | n h w c m"),
    "depthwise_conv_3d_ndhwc_dhwc": (Windowed, "n d h w z y x c | n d+z h+y w+x c | z y x c | n d h w c"),
    "depthwise_conv_3d_ncdhw_cdhw": (Windowed, "n d h w z y x c | n c d+z h+y w+x | c z y x | n c d h w"),
    "depthwise_conv_3d_ndhwc_dhwcm": (Windowed, "n d h w m z y x c | n d+z h+y w+x c | z y x c m | n d h w c m"),
}
_QUANTIZED = (
    *("matmul", "batch_matmul", "conv_2d_nhwc_hwcf", "conv_2d_nhwc_fhwc", "conv_2d_nchw_fchw", "conv_2d_ngchw_gfchw"),
    *("conv_2d_nhwgc_gfhwc", "conv_3d_ndhwc_dhwcf", "depthwise_conv_2d_nhwc_hwc", "depthwise_conv_2d_nhwc_hwcm"),
)
_POOLINGS = {  # Each layout, with the kinds that MLIR has of it.
    "nwc": ("sum max min max_unsigned min_unsigned", "n w c x | n w+x c | x | n w c"),
    "ncw": ("sum max", "n c w x | n c w+x | x | n c w"),
    "nhwc": ("sum max min max_unsigned min_unsigned", "n h w c y x | n h+y w+x c | y x | n h w c"),
    "nchw": ("sum max", "n c h w y x | n c h+y w+x | y x | n c h w"),
    "ndhwc": ("sum max min", "n d h w c z y x | n d+z h+y w+x c | z y x | n d h w c"),
}

for _name, (_base, _subscripts) in _PRODUCTS.items():
    _declare(_name, _base, subscripts=_subscripts)
    if _name in _QUANTIZED:
        _with_zero_points = " | | |".join(_subscripts.rsplit(" |", 1))
        if _base is Windowed:
            _declare(f"{_name}_q", QuantizedWindowed, subscripts=_with_zero_points)
        else:
            _declare(f"quantized_{_name}", Quantized, subscripts=_with_zero_points)

for _layout, (_kinds, _subscripts) in _POOLINGS.items():
    for _name in _kinds.split():
        _function = {"sum": "add", "max": "max_signed", "min": "min_signed"}.get(_name, _name)
        _declare(f"pooling_{_layout}_{_name}", Pooling, function=_function, subscripts=_subscripts)


class _Listed(Structured):
    """Its operands are one list, whose length says how many are inputs."""

    arguments = Operands()

    @property
    def rank(self) -> int:
        return max((rank_of(value.type) for value in self.operands), default=0)

    def _without(self, axes: DenseArrayAttr) -> AffineMap:
        return AffineMap(self.rank, 0, tuple(AffineDim(n) for n in range(self.rank) if n not in axes.values))

    def verify(self) -> str | None:
        return super().verify() if self.operands else "needs an output"


@op("linalg.map", syntax="custom<Payload>")
class Map(_Listed):
    @property
    def maps(self) -> list[AffineMap]:
        return [AffineMap.identity(self.rank)] * len(self.operands)


@op("linalg.reduce", syntax="custom<Payload>($dimensions)")
class Reduce(_Listed):
    dimensions = Property(DenseArrayAttr)

    @property
    def input_count(self) -> int:
        return len(self.operands) // 2

    @property
    def maps(self) -> list[AffineMap]:
        return [
            map_
            for map_ in (AffineMap.identity(self.rank), self._without(self.dimensions))
            for _ in range(self.input_count)
        ]


@op("linalg.broadcast", syntax="custom<Rearranged>($dimensions)")
class Broadcast(_Listed):
    dimensions = Property(DenseArrayAttr)

    @property
    def maps(self) -> list[AffineMap]:
        return [self._without(self.dimensions), AffineMap.identity(self.rank)]


@op("linalg.transpose", syntax="custom<Rearranged>($permutation)")
class Transpose(_Listed):
    permutation = Property(DenseArrayAttr)

    @property
    def maps(self) -> list[AffineMap]:
        axes = self.permutation.values
        inverse = sorted(range(len(axes)), key=axes.__getitem__)
        return [AffineMap(len(axes), 0, tuple(map(AffineDim, inverse))), AffineMap.identity(self.rank)]

    def verify(self) -> str | None:
        is_valid = sorted(self.permutation.values) == list(range(self.rank))
        return super().verify() if is_valid else "needs a permutation of its dimensions"
