"""The words of LLVM IR whose meaning is known. Each new LLVM brings others, and a nest with one is left alone."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Collection, Iterable

from looptree.frontends.llvm.reader import Unsupported


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FLAGS = _words("""
    nsw nuw nusw inbounds exact disjoint nneg samesign volatile atomic fast reassoc contract nnan ninf nsz arcp afn
    eq ne sgt sge slt sle ugt uge ult ule oeq ogt oge olt ole one ord ueq une uno true false
""")
"""Of instructions, with the predicates."""

LATITUDE = _words("fast reassoc contract nnan ninf nsz arcp afn")
"""Flags under which two right translations may give different bits."""

VALUE_ATTRIBUTES = _words("""
    noundef signext zeroext inreg nonnull align dereferenceable dereferenceable_or_null noalias nocapture captures
    nofree readonly writeonly readnone writable initializes dead_on_unwind dead_on_return returned immarg range
    nofpclass byval sret fastcc
""")
"""Of arguments and results. All but `byval` only promise something, or say how a value is passed."""

CODE_ATTRIBUTES = _words("""
    uwtable ssp sspstrong sspreq safestack shadowcallstack speculative_load_hardening noredzone nocf_check
    fn_ret_thunk_extern null_pointer_is_valid denormal_fpenv vscale_range
""")
"""Of functions. They say how code is made, and so hold for code that is moved out of one."""

FUNCTION_ATTRIBUTES = CODE_ATTRIBUTES | _words("""
    nounwind mustprogress willreturn nofree nosync norecurse nocallback noreturn memory speculatable convergent
    nocreateundeforpoison noinline inlinehint alwaysinline flatten optnone optsize minsize cold hot nomerge
    nobuiltin builtin nonlazybind noprofile skipprofile allocsize allockind unnamed_addr local_unnamed_addr comdat
    section align personality ptr
""")

_ATTRIBUTE = re.compile(r'[@!]?"[^"]*"(?: ?= ?"[^"]*")?|[@!]?[-\w$.]+(?: ?\([^)]*\))?')
_SPECIAL_FLOATS = {"+inf": math.inf, "-inf": -math.inf, "+qnan": math.nan, "-qnan": -math.nan}


def unknown(word: str) -> Unsupported:
    return Unsupported(f"its IR has the word `{word}`, which looptree does not know")


def attributes_in(text: str) -> list[str]:
    """Each with its value or its arguments."""
    return _ATTRIBUTE.findall(text)


def keyword_of(attribute: str) -> str:
    return attribute.partition("(")[0].strip()


def check_attributes(attributes: Iterable[str], known: Collection[str] = FUNCTION_ATTRIBUTES) -> None:
    """Those in quotes are a target's own, and change no meaning."""
    for keyword in map(keyword_of, attributes):
        if keyword[:1].isalpha() and keyword not in known:
            raise unknown(keyword)


def float_of(text: str, type_: str = "double") -> float | None:
    """A decimal, the bits of the equal double, or from LLVM 23 on, the type's own bits or a name."""
    if re.fullmatch(r"[-+]?\d+\.\d*(e[-+]?\d+)?", text):
        return float(text) if type_ == "double" else float(struct.unpack("f", struct.pack("f", float(text)))[0])
    if re.fullmatch(r"0x[0-9A-Fa-f]{1,16}", text):
        return float(struct.unpack(">d", int(text, 16).to_bytes(8))[0])
    code = ">d" if type_ == "double" else ">f"
    if re.fullmatch(rf"f0x[0-9A-Fa-f]{{{2 * struct.calcsize(code)}}}", text):
        return float(struct.unpack(code, bytes.fromhex(text[3:]))[0])
    return _SPECIAL_FLOATS.get(text)


def float_text(number: float) -> str:
    """The spelling that every LLVM reads."""
    return "0x" + struct.pack(">d", number).hex().upper()
