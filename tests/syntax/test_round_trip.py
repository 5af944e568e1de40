from pathlib import Path

import pytest
from mlir_oracle import mlir_opt

from looptree.ir import UnitAttr, floats
from looptree.syntax import parse, repeats, to_text

SAMPLES = {path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).with_name("samples").glob("*.mlir"))}
samples = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)


def meaning(text):
    return mlir_opt(text, "--mlir-print-op-generic")


@samples
@pytest.mark.parametrize("generic", [False, True])
def test_mlir_reads_our_output_as_it_reads_the_input(text, generic):
    assert meaning(to_text(parse(text), generic)) == meaning(text)


@samples
@pytest.mark.parametrize("flags", ["--mlir-print-op-generic", "--mlir-print-debuginfo", "--canonicalize"])
def test_we_read_what_mlir_prints(text, flags):
    printed = mlir_opt(text, flags)
    assert meaning(to_text(parse(printed))) == meaning(printed)


@samples
@pytest.mark.parametrize("generic", [False, True])
def test_printing_reaches_a_fixed_point(text, generic):
    once = to_text(parse(text))
    assert to_text(parse(to_text(parse(once), generic))) == once


@pytest.mark.parametrize("name", ["scalars", "arrays", "llvm"])
def test_declared_ops_print_in_custom_form(name):
    assert not [line for line in to_text(parse(SAMPLES[name])).splitlines() if '"(%' in line and "assume" not in line]


def test_locations_survive_and_default_to_the_place_in_the_text():
    printed = to_text(parse(SAMPLES["attributes"], "in.mlir").clone(), locations=True)
    assert 'loc(fused<"why">[callsite("f"("a.py":1:2 to :9) at unknown), "kernel.py":3:4])' in printed
    assert 'loc("b.py":5:6)' in printed
    assert 'loc("in.mlir":6:3)' in printed
    assert 'loc("kernel.py":3:4)' in mlir_opt(printed, "--mlir-print-debuginfo")


def test_bom_crlf_tabs_and_comments():
    plain = SAMPLES["scalars"]
    assert to_text(parse("\ufeff// café\n" + plain.replace("  ", "\t").replace("\n", "\r\n"))) == to_text(parse(plain))
    assert to_text(parse("")) == "module {\n}\n"


def test_repeated_lines_read_as_they_do_one_by_one(monkeypatch):
    text = """func.func @f(%A: memref<4x4xf32>, %i: index, %j: index, %x: f32) {
      %0 = affine.load %A[%i, %j] : memref<4x4xf32>
      %1 = affine.load %A[%j, %j] : memref<4x4xf32>
      %longer = affine.load %A[%j, %i] : memref<4x4xf32>
      %2 = arith.subf %0, %0 : f32
      %3 = arith.subf %1, %longer : f32
      "demo.say"(%2) {text = "%a"} : (f32) -> ()
      "demo.say"(%3) {text = "%b"} : (f32) -> ()
      %4 = arith.subf %3, %x : f32
          loc("elsewhere":1:1)
      %5 = arith.subf %4, %x : f32 // %comment
      %6 = arith.subf %4, %5 : f32 // %x
      return
    }"""
    fast = to_text(parse(text), generic=True, locations=True)
    monkeypatch.setattr(repeats.Repeats, "read", lambda self, block: None)
    assert to_text(parse(text), generic=True, locations=True) == fast


def test_clashing_hints_get_distinct_names():
    module = parse(SAMPLES["scalars"])
    for op in module.walk():
        for result in op.results:
            result.hint = "arg0"
    assert meaning(to_text(module)) == meaning(SAMPLES["scalars"])


@pytest.mark.parametrize("name", [name for name, layout in floats.LAYOUTS.items() if layout.width <= 8])
def test_small_floats_have_the_values_that_mlir_gives_them(name):
    def constants(spell):
        return "".join(f"arith.constant {spell(bits)} : {name}\n" for bits in range(1 << floats.LAYOUTS[name].width))

    assert meaning(constants(lambda bits: floats.literal(bits, name))) == meaning(constants(hex))


@samples
def test_any_op_may_have_attributes(text):
    module = parse(text)
    for op in module.walk():
        op.attributes["my.mark"] = UnitAttr()
    assert meaning(to_text(module)) == meaning(to_text(module, generic=True))
    assert to_text(parse(to_text(module)), generic=True) == to_text(module, generic=True)


@samples
def test_locations_of_ops_and_block_arguments_are_kept(text):
    def located(text):
        return mlir_opt(text, "--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope")

    printed = located(text)
    assert located(to_text(parse(printed), locations=True)) == printed


def test_arguments_show_their_locations_in_custom_form():
    text = 'func.func @f(%n: index {a.b} loc("n"), %x: i1) { affine.for %i loc("i") = 0 to %n {} return }'
    printed = to_text(parse(text, "in.mlir"), locations=True)
    assert '@f(%n: index {a.b} loc("n"), %x: i1 loc("in.mlir":1:40))' in printed and '%i loc("i") = 0' in printed


def test_an_op_without_its_optional_operand_does_not_take_the_next_result():
    text = '"vector.print"() : () -> ()\n%x = arith.constant 1 : i32'
    assert meaning(to_text(parse(text))) == meaning(text)
