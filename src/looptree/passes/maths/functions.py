"""Defines the kernels that a module calls, each once, with their tables and their way into the C library."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from looptree.dialects import arith, builtin, llvm, math, scf, vector
from looptree.ir import (
    Attribute,
    Block,
    Builder,
    IntegerAttr,
    IntegerType,
    Op,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    Value,
    i8,
    i32,
    i64,
)
from looptree.ir.types import byte_width, element_of
from looptree.passes.maths import glibc, trigonometry
from looptree.passes.maths.forms import Form, name_of
from looptree.passes.maths.lanes import Arithmetic, Lanes, table_bytes, where
from looptree.passes.maths.pairs import Estimate

_Body = Callable[[Builder, Sequence[Value]], Sequence[Value]]
_VERSION = "gnu_get_libc_version"
_RELAXED: dict[str, Attribute] = {"ordering": IntegerAttr(2, i64), "alignment": IntegerAttr(8, i64)}


class Functions:
    def __init__(self, module: builtin.Module, keeps_errno: bool) -> None:
        self._end, self._keeps_errno = Builder(module.body), keeps_errno
        names = [name.value for op in module.body.ops if isinstance(name := op.attributes.get("sym_name"), StringAttr)]
        self._defined = set(names)
        # The C compiler puts the functions of several modules into one file.
        self._prefix = f"{names[0]}.maths"

    def call(self, b: Builder, forms: Sequence[Form], arguments: Sequence[Value], *, inline: bool) -> Sequence[Value]:
        """One form, or the sine and the cosine. Vectors have a power of two of lanes, 64 at most."""
        form, type_ = forms[0], arguments[0].type
        words = [*(name_of(x.kind) for x in forms), form.element, vector.lanes_of(arguments[0]) or 1]
        words += ["exact" if form.is_exact else "fast"] + ([] if form.exponent is None else [form.exponent])

        def body(b: Builder, arguments: Sequence[Value]) -> Sequence[Value]:
            results = self._evaluate(b, forms, arguments)
            return [llvm.pack(b, results)] if len(results) > 1 else results

        result = llvm.StructType((type_,) * len(forms)) if len(forms) > 1 else type_
        returned = self._call(b, ".".join(map(str, words)), arguments, result, body, inline=inline).results
        return [llvm.field(b, returned[0], n) for n in range(len(forms))] if len(forms) > 1 else returned

    def call_where(self, b: Builder, kind: type[Op], mask: Value, arguments: Sequence[Value], others: Value) -> Value:
        """The library's function in the lanes of the mask, and `others` in the rest."""
        form, name = Form(kind, element_of(others.type), is_exact=False), f"{name_of(kind)}.{element_of(others.type)}"

        def body(b: Builder, xs: Sequence[Value]) -> Sequence[Value]:
            return [self._completed(b, form, xs[2:], xs[1], arith.negation(b, xs[0]), is_rare=False)]

        name += f".{vector.lanes_of(mask)}.masked"
        return self._call(b, name, (mask, others, *arguments), others.type, body, inline=True).result

    def _call(
        self, b: Builder, name: str, arguments: Sequence[Value], result: Type, body: _Body, *, inline: bool
    ) -> Op:
        name = f"{self._prefix}.{name}"
        if self._is_new(name):
            inner = Builder(block := Block(x.type for x in arguments), b.span)
            inner.create(llvm.Return, body(inner, block.arguments))
            signature = llvm.FunctionType(result, tuple(x.type for x in arguments))
            self._define(llvm.Func, name, "internal", {"function_type": signature}, Region([block]))
        call = llvm.call(b, name, arguments, result)
        call.attributes["always_inline" if inline else "no_inline"] = UnitAttr()
        return call

    def _is_new(self, name: str) -> bool:
        is_new = name not in self._defined
        self._defined.add(name)
        return is_new

    def _define(self, kind: type[Op], name: str, linkage: str, attributes: dict[str, Attribute], body: Region) -> None:
        self._end.create(kind, (), (), {"sym_name": StringAttr(name), **llvm.linkage(linkage), **attributes}, [body])

    def _global(self, b: Builder, name: str, attributes: Callable[[], dict[str, Attribute]]) -> Value:
        if self._is_new(name := f"{self._prefix}.{name}"):
            self._define(llvm.Global, name, "private", {"alignment": IntegerAttr(64, i64), **attributes()}, Region())
        return _address(b, name)

    def constant(self, b: Builder, name: str, content: Callable[[], bytes]) -> Value:
        def attributes() -> dict[str, Attribute]:
            text = StringAttr((data := content()).decode(errors="surrogateescape"))
            return {"global_type": llvm.ArrayType(len(data), i8), "value": text, "constant": UnitAttr()}

        return self._global(b, name, attributes)

    def _table(self, b: Builder, name: str) -> Value:
        return self.constant(b, f"{name}.table", lambda: table_bytes(name))

    def _evaluate(self, b: Builder, forms: Sequence[Form], arguments: Sequence[Value]) -> list[Value]:
        form = forms[0]
        arithmetic = Arithmetic(b, byte_width(form.element) == 8, lambda name: self._table(b, name))
        inputs = [Lanes(arithmetic, x).rounded_to(form.working_type) for x in arguments]
        estimates = trigonometry.sincos(*inputs) if len(forms) > 1 else [form.kernel(*inputs)]
        outcomes = [self._rounded(*pair) for pair in zip(forms, estimates, strict=True)]
        return [
            self._completed(b, form, arguments, result.value, is_settled.value) if is_settled else result.value
            for form, (result, is_settled) in zip(forms, outcomes, strict=True)
        ]

    def _rounded(self, form: Form, estimate: Estimate) -> tuple[Lanes, Lanes | None]:
        """The result, and the lanes in which it needs no call of the library."""
        is_settled = estimate.is_valid
        if form.is_exact:
            margin = form.margin(estimate)
            # The lower bound is the result, as only adding -0.0 keeps the sign of a zero.
            result, other = (estimate.result(form.element, shift) for shift in (-margin, margin))
            is_settled = result.equals(other) & is_settled if is_settled else result.equals(other)
            if not vector.lanes_of(result.value):
                result = estimate.result(form.element)  # The same, but ready sooner.
        else:
            result = estimate.result(form.element)
        if estimate.known:
            result = where(estimate.known[0], estimate.known[1].rounded_to(form.element), result)
        underflow_sets_errno = self._keeps_errno and form.kind in (math.Exp, math.Exp2)
        if estimate.shortcut and is_settled and vector.lanes_of(result.value) and not underflow_sets_errno:
            is_plain, value = estimate.shortcut
            return where(is_plain, value.rounded_to(form.element), result), is_settled | is_plain
        return result, is_settled

    def _completed(
        self, b: Builder, form: Form, arguments: Sequence[Value], result: Value, is_settled: Value, is_rare: bool = True
    ) -> Value:
        """`result`, with the library's value in the lanes that are not settled."""
        bits = IntegerType(vector.lanes_of(result) or 1)
        pending = arith.negation(b, is_settled)
        pending = b.value(llvm.Bitcast, (pending,), bits) if vector.lanes_of(result) else pending
        if form.is_exact:
            distrust = b.value(llvm.Load, (self._distrust(b),), i64, _RELAXED)
            pending = b.value(arith.OrI, (pending, arith.resize(b, distrust, bits)))
        operands = [*arguments] + ([] if form.exponent is None else [arith.constant(b, form.exponent, result.type)])
        assert isinstance(b.place, Block) and b.place.first
        with b.at(b.place.first):
            slots = [llvm.stack_slot(b, result.type) for _ in (result, *operands)]

        def by_library() -> list[Value]:
            for value, slot in zip((result, *operands), slots, strict=True):
                llvm.store(b, value, slot, 16)
            name = f"{name_of(form.kind)}.{form.element}.{'checked' if form.is_exact else 'library'}"
            parameters = [arith.resize(b, pending, i64, signed=False), *slots]
            self._call(b, name, parameters, llvm.void, lambda b, xs: self._library_calls(b, form, xs), inline=False)
            return [llvm.load(b, slots[0], result.type, 16)]

        any_pending = arith.compare(b, "ne", pending, 0)
        expected = llvm.intrinsic(
            b, "expect", (any_pending, arith.constant(b, not is_rare, any_pending.type)), any_pending.type
        )
        return scf.if_(b, expected.result, by_library, lambda: [result]).result

    def _library_calls(self, b: Builder, form: Form, parameters: Sequence[Value]) -> Sequence[Value]:
        """Call the library for each lane whose bit is set."""
        pending, results, *arguments = parameters
        size = byte_width(form.element)

        def step(state: Sequence[Value]) -> tuple[Value, Sequence[Value]]:
            lane = b.value(math.CtTz, state)
            inputs = [llvm.load(b, llvm.offset(b, x, lane, form.element), form.element, size) for x in arguments]
            llvm.store(b, b.value(form.kind, inputs), llvm.offset(b, results, lane, form.element), size)
            rest = b.value(arith.AndI, (*state, b.value(arith.SubI, (*state, arith.constant(b, 1, i64)))))
            return arith.compare(b, "ne", rest, 0), [rest]

        scf.while_(b, [pending], step, lambda state: state)
        if form.is_exact:
            distrust = b.value(llvm.Load, (self._distrust(b),), i64, _RELAXED)
            scf.if_(b, arith.compare(b, "ne", distrust, 0), lambda: self._check_version(b))
        return ()

    def _distrust(self, b: Builder) -> Value:
        """A bit for each lane, all set until the running program has been seen to have a library that we know."""
        return self._global(b, "distrust", lambda: {"global_type": i64, "value": IntegerAttr(-1, i64)})

    def _check_version(self, b: Builder) -> Sequence[Value]:
        if self._is_new(_VERSION):
            self._define(
                llvm.Func, _VERSION, "extern_weak", {"function_type": llvm.FunctionType(llvm.ptr, ())}, Region()
            )

        def compare() -> Sequence[Value]:
            text = llvm.load(b, llvm.call(b, _VERSION, (), llvm.ptr).result, i32, 1)
            version = llvm.intrinsic(b, "bswap", (text,), i32).result
            first, last = (int.from_bytes(x.encode()) for x in (glibc.FIRST_VERSION, glibc.LAST_VERSION))
            is_known = b.value(
                arith.AndI, (arith.compare(b, "uge", version, first), arith.compare(b, "ule", version, last))
            )
            trust = (arith.constant(b, 0, i64), self._distrust(b))
            return scf.if_(b, is_known, lambda: b.create(llvm.Store, trust, (), _RELAXED).results).results

        is_glibc = llvm.compare(b, "ne", _address(b, _VERSION), b.value(llvm.Zero, (), llvm.ptr))
        return scf.if_(b, is_glibc, compare).results


def _address(b: Builder, name: str) -> Value:
    return b.value(llvm.AddressOf, (), llvm.ptr, {"global_name": SymbolRefAttr(name)})
