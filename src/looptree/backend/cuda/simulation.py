"""Turns the very IR that PTX is made of into IR for the processor. backend/runtime/simulator.c runs it.

A thread that has barriers becomes a coroutine, which is suspended at each of them. A shuffle goes through memory,
between two barriers.
"""

from __future__ import annotations

import re

DESCRIPTIONS = "simulated"
"""The symbol that has a count of kernels, and then a `Kernel` of simulator.c for each."""

_PLACE = "{i32, i32, i32, i32, ptr}"
_FIELDS = {
    name: f"getelementptr ({_PLACE}, ptr @place, i32 0, i32 {n})"
    for n, name in enumerate(("tid.x", "ctaid.x", "nctaid.x", "barrier", "frame"))
}
_KERNEL = re.compile(r"^define ptx_kernel void @(\w+)\((.*?)\) convergent[^\n]*\n(.*?)^\}", re.M | re.S)
_SHUFFLE = re.compile(r'^  %(\S+) = call i32 @"llvm\.nvvm\.shfl\S+"\(i32 \S+, i32 (\S+), i32 (\S+), .*', re.M)
_THROUGH_MEMORY = rf"""  %\1.own = load i32, ptr {_FIELDS["tid.x"]}
  %\1.to = getelementptr i32, ptr @shuffled, i32 %\1.own
  store i32 \2, ptr %\1.to
  call void @llvm.nvvm.barrier()
  %\1.other = xor i32 %\1.own, \3
  %\1.from = getelementptr i32, ptr @shuffled, i32 %\1.other
  %\1 = load i32, ptr %\1.from
  call void @llvm.nvvm.barrier()"""
_SUPPORT = f"""
@shuffled = internal global [1024 x i32] zeroinitializer
@place = internal global {_PLACE} zeroinitializer
declare ptr @malloc(i64)
define internal void @resume(ptr %frame) {{
  call void @llvm.coro.resume(ptr %frame)
  ret void
}}
"""
_PROLOGUE = f"""\
  %coroutine = call token @llvm.coro.id(i32 16, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %coroutine, ptr %memory)
  store ptr %frame, ptr {_FIELDS["frame"]}"""
_EPILOGUE = """\
ended:
  %last = call i8 @llvm.coro.suspend(token none, i1 true)
  br label %suspended
suspended:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame"""


def for_processor(text: str) -> str:
    shared = re.findall(r"^(@shared(\d+)_\d+) = internal addrspace\(3\) global (\[.*?\])", text, re.M)
    text = re.sub(r"^declare .*llvm\.nvvm.*\n", "", text, flags=re.M)
    text = re.sub(r"addrspacecast \(ptr addrspace\(3\) (\S+) to ptr\)", r"\1", text)
    text = re.sub(r"addrspace\(3\) (global .*) undef", r"\1 zeroinitializer", text)
    text = re.sub(
        r'call i32 @"llvm\.nvvm\.read\.ptx\.sreg\.(\S+)"\(\)', lambda m: f"load i32, ptr {_FIELDS[m[1]]}", text
    )
    text = _SHUFFLE.sub(_THROUGH_MEMORY, text)
    names = [found[1] for found in _KERNEL.finditer(text)]
    text = _KERNEL.sub(lambda found: _kernel(*found.groups()), text) + _SUPPORT
    for number, name in enumerate(names):
        sizes = [
            (array, f"ptrtoint (ptr getelementptr ({type_}, ptr null, i32 1) to i64)")
            for array, n, type_ in shared
            if int(n) == number
        ]
        fills = "".join(
            f"  call void @llvm.memset.p0.i64(ptr {array}, i8 -1, i64 {size}, i1 false)\n" for array, size in sizes
        )
        text += f"define internal void @{name}.spoil() {{\n{fills}  ret void\n}}\n"
    fields = [
        f"i64 {len(names)}",
        *(f"ptr @place, ptr @{name}.start, ptr @resume, ptr @{name}.spoil" for name in names),
    ]
    return f"{text}@{DESCRIPTIONS} = constant {{i64{', ptr' * 4 * len(names)}}} {{{', '.join(fields)}}}\n"


def _kernel(name: str, parameters: str, body: str) -> str:
    """The kernel, and a function that calls it on parameters as `cuLaunchKernel` takes them."""
    has_barriers = "llvm.nvvm.barrier" in body
    result, traits = ("ptr", "presplitcoroutine") if has_barriers else ("void", "")
    # A frame from `malloc` is aligned no further.
    body = re.sub(r"(= alloca .*, align) \d+", r"\1 16", _as_coroutine(body)) if has_barriers else body
    lines = [f"define internal {result} @{name}({parameters}) nounwind {traits} {{\n{body}}}"]
    lines.append(f"define internal void @{name}.start(ptr %table) {{")
    types = [parameter.split()[0] for parameter in parameters.split(", ")]
    for n, type_ in enumerate(types):
        lines += [f"  %entry{n} = getelementptr ptr, ptr %table, i64 {n}", f"  %at{n} = load ptr, ptr %entry{n}"]
        lines.append(f"  %given{n} = load {type_}, ptr %at{n}, align 1")
    arguments = ", ".join(f"{type_} %given{n}" for n, type_ in enumerate(types))
    return "\n".join([*lines, f"  call {result} @{name}({arguments})", "  ret void", "}"])


def _as_coroutine(body: str) -> str:
    entry, *rest = body.splitlines()
    lines, block, barriers = [entry, _PROLOGUE], entry.removesuffix(":"), 0
    ends: dict[str, str] = {}  # The label of the last piece of each block that barriers have cut.
    for line in rest:
        if "llvm.nvvm.barrier" in line:
            barriers += 1
            ends[block] = f"after{barriers}"
            lines.append(f"  store i32 {barriers}, ptr {_FIELDS['barrier']}")
            lines.append(f"  %wait{barriers} = call i8 @llvm.coro.suspend(token none, i1 false)")
            lines += [f"  switch i8 %wait{barriers}, label %suspended [i8 0, label %{ends[block]}]", f"{ends[block]}:"]
        else:
            block = line.removesuffix(":") if line.endswith(":") else block
            lines.append(line.replace("ret void", "br label %ended"))
    text = "\n".join([*lines, _EPILOGUE, ""])
    return re.sub(r", %(b\d+)\]", lambda edge: f", %{ends.get(edge[1], edge[1])}]", text)
