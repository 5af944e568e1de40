"""The IR that is made from the runtime's C sources."""

import llvmlite.binding as llvm
import pytest
from support import tool

from looptree._system import own_helpers
from looptree.backend import runtime
from looptree.backend.machine_code import assembly
from looptree.target.host import describe
from tools import generate_runtime


def test_the_generated_ir_is_current():
    tool(generate_runtime.CLANG)
    committed = {path: path.read_text() for path in (generate_runtime.SOURCES / "generated").rglob("*.ll")}
    assert committed == generate_runtime.generated(), "run `python tools/generate_runtime.py`"


@pytest.mark.parametrize(
    "triple", ["x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-apple-darwin", "arm64-apple-darwin"]
)
def test_each_part_compiles_for_each_system(triple):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(opt=0)
    for part, names in runtime.exports(triple).items():
        module = llvm.parse_assembly(part.read_text())
        module.triple, module.data_layout = triple, str(machine.target_data)
        code = machine.emit_object(module)
        assert names and all(name.encode() in code for name in names)


@pytest.mark.parametrize("triple", ["x86_64-unknown-linux-gnu", "x86_64-apple-darwin23"])
def test_our_helper_is_used_only_where_it_returns_in_the_expected_register(triple):
    text = "define void @f(double %x, ptr %p) { %h = fptrunc double %x to half  store half %h, ptr %p  ret void }"
    after_call = assembly(text, describe(triple, "haswell", "+avx,+f16c")).partition("__truncdfhf2")[2]
    assert ("xmm0" in after_call) == ("truncdfhf2" not in own_helpers(triple))
