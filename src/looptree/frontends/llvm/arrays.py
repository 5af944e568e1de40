"""Groups accesses into arrays, recovers their dimensions, and finds the box of each that is used.

Any strides describe the addresses correctly. If they were guessed badly the box overlaps itself,
and the guard keeps the original code.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import gcd

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.forms import is_remainder
from looptree.frontends.llvm.instructions import SIZES
from looptree.frontends.llvm.polynomials import Monomial, Polynomial, polynomial
from looptree.frontends.llvm.reader import Unsupported
from looptree.frontends.llvm.space import FAR, greatest, least
from looptree.frontends.llvm.survey import Access, Survey
from looptree.frontends.llvm.terms import Term, integer, term

_LIKELY_ROW = 64  # A constant factor from this size up is taken for the length of a row.
_HALO = 16


@dataclass(eq=False)
class Array:
    """Subscripts count from `origins`. If `has_rows`, `base` points to pointers, one for each first subscript."""

    base: Term
    type: str
    has_rows: bool
    subscripts: dict[Access, list[Polynomial]] = field(default_factory=dict)
    strides: list[Polynomial] = field(default_factory=list)
    origins: list[Polynomial] = field(default_factory=list)
    sizes: list[Term] = field(default_factory=list)
    row_step: int = 1  # In words, from one row pointer to the next. In a vector of vectors it is 3.

    @property
    def is_written(self) -> bool:
        return any(access.writes for access in self.subscripts)

    @property
    def start(self) -> Term:
        """The address of the box's first element, or of its first row pointer."""
        pairs = zip(self.origins, self.strides, strict=True)
        offset = self.origins[0] if self.has_rows else sum((x * y for x, y in pairs), polynomial(0))
        return term(
            "offset",
            "ptr",
            self.base,
            offset.as_term(),
            detail=8 * self.row_step if self.has_rows else SIZES[self.type],
        )


def find_arrays(survey: Survey) -> list[Array]:
    forms = survey.forms
    located = [(access, *_split(survey, access.address, SIZES[access.type])) for access in survey.accesses]
    rows = {base: _split(survey, base.arguments[0], 8) for _, base, _ in located if base.opcode == "load"}
    tables = {table for table, _ in rows.values()}
    # A row that stays the same throughout belongs with the other rows of its table.
    for _, base, _ in located:
        if base.opcode == "cell" and forms.root(base.arguments[0]) in tables:
            rows[base] = _split(survey, base.arguments[0], 8)

    arrays: dict[tuple[Term, str], Array] = {}
    for access, base, offset in located:
        table, row = rows.get(base, (base, None))
        if not forms.is_fixed(table):
            raise Unsupported("it uses a pointer that changes in a way that is not understood")
        array = arrays.setdefault((table, access.type), Array(table, access.type, row is not None))
        if array.has_rows != (row is not None):
            raise Unsupported("it uses one array with two types")
        array.subscripts[access] = [offset] if row is None else [row, offset]
    for array in arrays.values():
        if array.is_written and sum(other.base is array.base for other in arrays.values()) > 1:
            raise Unsupported("it uses one array with two types")
        sites = {access.site for access in array.subscripts}
        if any(move in sites and move.value in sites for move in survey.region.moves):
            raise Unsupported("it calls `memmove` within one array")
        if array.has_rows:
            array.strides = [polynomial(0), polynomial(1)]
            _check_rows(survey, array)
            array.row_step = gcd(*(c for row, _ in array.subscripts.values() for _, c in row.parts)) or 1
            for subscripts in array.subscripts.values():
                subscripts[0] = subscripts[0].over(array.row_step) or polynomial(0)
        else:
            _delinearize(survey, array)
        _measure(survey, array)
    return list(arrays.values())


def _split(survey: Survey, address: Term, size: int) -> tuple[Term, Polynomial]:
    """The pointer that an address is based on, and its distance from that in elements."""
    value = survey.forms.of(address).value
    for stride in [atom for atom in value.atoms if atom in survey.first_strides]:
        survey.space.prelude.require(terms.compare("eq", stride, integer(size)))
        value = value.substitute(stride, polynomial(size))
    pointers = [atom for atom in value.atoms if atom.type == "ptr"]
    if len(pointers) != 1 or pointers[0] in (value - polynomial(pointers[0])).atoms:
        raise Unsupported("it uses a pointer that changes in a way that is not understood")
    value = _in_elements(survey, value, size)
    if (offset := (value - polynomial(pointers[0])).over(size)) is None:
        raise Unsupported("it steps through memory by something other than whole elements")
    return pointers[0], offset


def _in_elements(survey: Survey, address: Polynomial, size: int) -> Polynomial:
    """The pitch of an image is in bytes, and so are Fortran's other strides."""
    for atom in address.atoms:
        is_stride = atom.opcode in ("cell", "input", "slot") and atom.is_integer
        multiples = [monomial for monomial, factor in address.parts if atom in monomial and factor % size]
        if is_stride and any(len(pair) == 2 and not all(map(survey.forms.is_fixed, pair)) for pair in multiples):
            stride = polynomial(atom).as_term()
            survey.space.prelude.require(terms.compare("eq", term("srem", "i64", stride, integer(size)), integer(0)))
            address = address.substitute(atom, polynomial(term("sdiv", "i64", stride, integer(size))) * size)
    return address


def _check_rows(survey: Survey, array: Array) -> None:
    """All the row pointers in the box are read ahead of the nest, so the nest must be sure to read them too."""
    certain = [(row, access.place) for access, (row, _) in array.subscripts.items() if access.place.is_certain]
    for access, (row, _) in array.subscripts.items():
        base, _ = _split(survey, access.address, 1)
        if base.opcode == "load" and survey.places[base].is_certain:
            certain.append((row, survey.places[base]))
        if not any(row == other and place.covers(access.place) for other, place in certain):
            raise Unsupported("it reads a row pointer only if some data says so")


def _delinearize(survey: Survey, array: Array) -> None:
    offsets = {access: offset for access, (offset,) in array.subscripts.items()}
    varying = [(x, atom) for x in offsets.values() for atom in x.atoms if not survey.forms.is_fixed(atom)]
    factors = [offset.divided((atom,))[0] for offset, atom in varying]
    if not all(map(survey.forms.are_fixed, factors)):
        raise Unsupported("a subscript is not affine")
    declared = {size for access in offsets for size in _declared_sizes(access.address)}
    numbers = {size // SIZES[array.type] for size in declared if not size % SIZES[array.type]} - {0, 1}
    if not numbers:
        for number in sorted(abs(factor.number) for factor in factors if factor.number):
            if number >= _LIKELY_ROW and number >= 4 * max(numbers, default=0):
                numbers.add(number)
    strides = [*_symbolic_strides(factors), *map(polynomial, sorted(numbers, reverse=True))]

    array.subscripts = {access: [] for access in offsets}
    for stride, finer in pairwise([*strides, polynomial(1)]):
        parts = {access: _divide(offset, stride, finer.number or 1) for access, offset in offsets.items()}
        if any(quotient.parts for quotient in parts.values()):
            array.strides.append(stride)
            for access, quotient in parts.items():
                array.subscripts[access].append(quotient)
                offsets[access] -= quotient * stride
    array.strides.append(polynomial(1))
    for access, offset in offsets.items():
        array.subscripts[access].append(offset)
    _borrow(survey, array)
    for atom in (atom for own in array.subscripts.values() for x in own[:-1] for atom in x.atoms):
        division = None if survey.forms.is_fixed(atom) or is_remainder(atom) else survey.forms.division(atom)
        if division and division[1].atoms:
            # Its box would be so much too large that the guard could not hold.
            raise Unsupported("it finds a row by dividing by a size")


def _borrow(survey: Survey, array: Array) -> None:
    """`n - 1 - j` is the end of this row, not a negative column of the next. Nor is `j - 20` the end of the last."""
    for axis in range(len(array.strides) - 1, 0, -1):
        length = _divide(array.strides[axis - 1], array.strides[axis], 0)
        if length * array.strides[axis] == array.strides[axis - 1]:
            for access, subscripts in array.subscripts.items():
                affine = survey.space.affine(subscripts[axis])
                if affine is None or not access.place.cases:
                    continue
                if survey.space.implies(access.place, affine.negated()):
                    subscripts[axis - 1 : axis + 1] = subscripts[axis - 1] - 1, subscripts[axis] + length
                elif (
                    length.number and affine.constant > 0 and survey.space.implies(access.place, affine - length.number)
                ):
                    subscripts[axis - 1 : axis + 1] = subscripts[axis - 1] + 1, subscripts[axis] - length


def _declared_sizes(address: Term) -> list[int]:
    sizes = []
    while address.opcode in ("offset", "field", "carried"):
        if address.opcode == "offset" and address.arguments[1].number != 0:
            sizes.append(address.detail)
        address = address.arguments[0] if address.arguments else address.detail.initial
    return sizes


def _leading(value: Polynomial) -> tuple[Monomial, int]:
    return max(value.parts, key=lambda part: len(part[0]))


def _symbolic_strides(factors: list[Polynomial]) -> list[Polynomial]:
    """One for each leading monomial. The commonest wins, so `n` beats the `n + 1` of a diagonal."""
    families: dict[Monomial, list[tuple[Polynomial, int]]] = {}
    for factor in factors:
        if factor.atoms:
            monomial, leading = _leading(factor)
            content = gcd(*(c for _, c in factor.parts))
            primitive = factor.over(content if leading > 0 else -content)
            assert primitive is not None
            families.setdefault(monomial, []).append((primitive, content))
    strides = []
    for _, members in sorted(families.items(), key=lambda family: -len(family[0])):
        counts = Counter(primitive for primitive, _ in members)
        best = min(counts, key=lambda primitive: (-counts[primitive], len(primitive.parts)))
        strides.append(best * gcd(*(content for primitive, content in members if primitive == best)))
    return strides


def _divide(offset: Polynomial, stride: Polynomial, finer: int) -> Polynomial:
    """The subscript that goes with `stride`. What remains may reach back a few of the next `finer` strides."""
    monomial, size = _leading(stride)
    parts = []
    for rest, factor in offset.divided(monomial)[0].parts:
        slack = 0 if monomial else min(size // 4, finer * (1 if rest else _HALO))
        whole = (abs(factor) + slack) // size * (1 if factor > 0 else -1) if rest else (factor + slack) // size
        parts.append((rest, whole))
    return Polynomial.of(parts)


def _measure(survey: Survey, array: Array) -> None:
    space = survey.space
    for axis, stride in enumerate(array.strides):
        uses = [(space.constraints([s[axis]])[0], access.place) for access, s in array.subscripts.items()]
        is_row = array.has_rows and axis == 0
        ranges = [space.bounds(affine, place, exactly=is_row) for affine, place in dict.fromkeys(uses)]
        low, high = least(low for low, _ in ranges), greatest(high for _, high in ranges)
        is_empty = terms.compare("eq", low, integer(FAR))
        shifts = () if is_row else (0, 1, 2, 4, _HALO)[: 1 if axis else None]
        shift = next((k for k in shifts if all(space.implies(place, affine + k) for affine, place in uses)), None)
        origin = polynomial(terms.select(is_empty, integer(0), low) if shift is None else -shift)
        extent = (polynomial(high) - origin + 1).as_term()
        size = terms.select(is_empty, integer(0), greatest([extent, integer(0)]))
        for value in (size, origin.as_term()):
            space.require_small(term("mul", "i64", value, stride.as_term()), 2**50)
        array.origins.append(origin)
        array.sizes.append(size)
