"""What each type becomes in LLVM, and how it lies in memory."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import prod

from looptree.dialects import llvm
from looptree.ir import ComplexType, FloatType, FunctionType, IndexType, IntegerType, MemRefType, Type, VectorType, i64
from looptree.ir.types import UnrankedMemRefType, bit_width, element_of


@cache
def llvm_types(type_: Type) -> tuple[Type, ...]:
    """A memref becomes a pointer, an offset, its sizes and its strides. A vector of any rank becomes flat."""
    match type_:
        case IndexType():
            return (i64,)
        case IntegerType():
            return (IntegerType(type_.width),)
        case VectorType():
            return (VectorType((prod(type_.shape),), llvm_types(type_.element)[0]),)
        case MemRefType():
            return (llvm.ptr, *[i64] * (1 + 2 * type_.rank))
        case UnrankedMemRefType():
            return i64, llvm.ptr
        case ComplexType():
            return type_.element, type_.element
        case FunctionType():
            return (llvm.ptr,)
    return (type_,)


def has_llvm_form(type_: Type) -> bool:
    if isinstance(type_, VectorType | MemRefType | UnrankedMemRefType | ComplexType):
        return has_llvm_form(type_.element) and not (isinstance(type_, VectorType) and type_.scalable)
    if isinstance(type_, FloatType):
        return type_.name in ("f16", "bf16", "f32", "f64", "f80", "f128")
    return isinstance(type_, IntegerType | IndexType | FunctionType) or str(type_).startswith("!llvm.")


def packed(types: Sequence[Type]) -> Type:
    """One type that holds them all, for memory and for returning."""
    return llvm.StructType(tuple(types)) if len(types) > 1 else types[0] if types else llvm.void


@cache
def size_of(type_: Type) -> int:
    """The bytes from one array element of this LLVM type to the next."""
    if isinstance(type_, llvm.StructType):
        return sum(map(size_of, type_.fields))  # Ours have fields of one size.
    bits = bit_width(element_of(type_)) * (type_.shape[0] if isinstance(type_, VectorType) else 1)
    return 1 << ((bits + 7) // 8 - 1).bit_length()


@cache
def alignment_of(type_: Type) -> int:
    """What we count on, which is no more than a scalar's."""
    return min(8, size_of(type_.fields[0] if isinstance(type_, llvm.StructType) else element_of(type_)))
