import signal
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from looptree.cli import main

DEAD = """func.func @f(%a: i32) -> i32 {
  %dead = arith.muli %a, %a : i32
  %b = arith.addi %a, %a : i32
  return %b : i32
}
"""
BROKEN = "func.func @g() -> i32 {\n  return %missing : i32\n}\n"
SCALE = """func.func @scale(%x: memref<?xf32>, %n: index, %k: f32) -> (memref<?xf32>, index) {
  affine.for %i = 0 to %n {
    %v = affine.load %x[%i] : memref<?xf32>
    %w = arith.mulf %v, %k : f32
    affine.store %w, %x[%i] : memref<?xf32>
  }
  return %x, %n : memref<?xf32>, index
}
"""


def looptree(*words, text=None, status=0):
    result = CliRunner().invoke(main, [str(word) for word in words], input=text, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.mark.parametrize(
    "words", [["-p", "dce"], ["-p=dce"], ["--dce"], ["-dce"], ["-pass-pipeline=builtin.module(dce)"]]
)
def test_ways_to_name_a_pass(words):
    output = looptree("opt", "-", *words, text=DEAD).stdout
    assert "arith.addi" in output and "arith.muli" not in output


def test_files_with_a_bom_crlf_and_an_awkward_name(tmp_path):
    path = tmp_path / "día uno.mlir"
    path.write_bytes(("\ufeff// é\n" + DEAD).replace("\n", "\r\n").encode())
    assert not looptree("opt", path, "-o", path).stdout
    assert path.read_text() == looptree("opt", text=DEAD).stdout
    assert "module" in looptree("opt", text="").stdout


def test_an_error_has_a_place_and_leaves_the_output_alone(tmp_path):
    output = tmp_path / "out.mlir"
    output.write_text("precious")
    first, line, caret, *_ = looptree("opt", "-o", output, text=BROKEN, status=1).stderr.splitlines()
    assert first.startswith("<stdin>:2:10: error: ") and caret.index("^") == line.index("%missing")
    assert output.read_text() == "precious" and list(tmp_path.iterdir()) == [output]


def test_other_mistakes(tmp_path):
    assert "cannot read" in looptree("opt", tmp_path / "absent.mlir", status=1).stderr
    assert "cannot write" in looptree("opt", "-o", tmp_path / "no" / "out", text=DEAD, status=1).stderr
    assert "bytecode" in looptree("opt", text=b"ML\xefR\x0d", status=1).stderr
    assert "did you mean `dce`" in looptree("opt", "-p", "dcee", text=DEAD, status=1).stderr


def test_unregistered_ops_need_the_flag():
    text = '"toy.go"() : () -> ()'
    assert "allow-unregistered-dialect" in looptree("opt", text=text, status=1).stderr
    assert text in looptree("opt", "-allow-unregistered-dialect", text=text).stdout


def test_each_piece_of_a_split_file_stands_alone():
    result = looptree("opt", "--split-input-file", text="// -----\n".join([DEAD, BROKEN, DEAD]), status=1)
    assert result.stdout.count("func.func @f") == result.stdout.count("// -----") == 2
    assert result.stderr.startswith("<stdin>:8:10: error: ")


@pytest.mark.parametrize(
    ("comment", "complaint"),
    [
        ("expected-error @+2 {{%missing}}", None),
        ("expected-error-re@+2 {{%mis{{s+}}ing}}", None),
        ("expected-error @below {{%missing}}", "<stdin>:1:4: error: expected error"),
        ("expected-error @+2 {{something else}}", "was not produced"),
        ("nothing is expected", "<stdin>:3:10: error: unexpected error"),
        ("expected-error-re @+2 {{{{(}}}}", "malformed"),
    ],
)
def test_verify_diagnostics(comment, complaint):
    result = looptree("opt", "--verify-diagnostics", text=f"// {comment}\n{BROKEN}", status=int(bool(complaint)))
    assert complaint in result.stderr if complaint else not result.stderr


def test_generic_form_dumps_and_timing():
    flags = ["--mlir-print-op-generic", "--mlir-print-ir-after-all", "--mlir-timing"]
    result = looptree("opt", "-p", "dce,lower-affine", *flags, text=DEAD)
    assert '"arith.addi"(' in result.stdout and "Dump" not in result.stdout
    dumps, timing = result.stderr.split("Execution time report")
    assert dumps.count("IR Dump After") == dumps.count('"arith.addi"') == 2
    assert "dce" in timing and "lower-affine" in timing


def test_pipelines_remarks_and_other_outputs():
    assert "nest(" in looptree("opt", "--print-pipeline").stdout
    assert "fuse-elementwise" in looptree("opt", "--list-passes").stdout
    assert "<stdin>:2:3: remark: " in looptree("opt", "--optimize-loops", "--remarks", text=SCALE).stderr
    assert "fmul" in looptree("opt", "--emit=llvm", text=SCALE).stdout
    assert ".4s" in looptree("opt", "-p", "default", "--target=neon", "--emit=asm", text=SCALE).stdout


def test_opt_loads_no_heavy_library():
    script = (
        "import sys; from looptree.cli import main;"
        "main(['opt', '-p', 'dce,fuse-elementwise,lower-linalg,lower-affine'], standalone_mode=False);"
        "assert not {'numpy', 'llvmlite', 'islpy', 'rich'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=SCALE, text=True, capture_output=True)
    assert done.returncode == 0 and "scf.for" in done.stdout, done.stderr


def test_run_takes_numbers_lists_and_npy_files(tmp_path):
    assert looptree("run", "-", "--entry", "f", "--", -21, text=DEAD).stdout == "-42\n"
    np.save(tmp_path / "x.npy", np.array([1, 2, 3], "f4"))
    for array in ("[1, 2, 3]", tmp_path / "x.npy"):
        assert looptree("run", "-", array, 2, 0.5, text=SCALE).stdout == "[0.5, 1.0, 3.0]\n2\n"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "takes 1 argument,"),
        (["one"], "cannot read the argument"),
        (["1.5"], "cannot be float"),
        (["absent.npy"], "No such file"),
        (["--entry", "g"], "no function `g`"),
    ],
)
def test_run_explains_mistakes(words, complaint):
    assert complaint in looptree("run", "-", *words, text=DEAD, status=1).stderr


def test_run_reads_what_opt_lowered():
    lowered = looptree("opt", "-p", "default", text=DEAD).stdout
    assert "llvm.func" in lowered and looptree("run", "-", 4, text=lowered).stdout == "8\n"


def test_run_with_an_indirect_call():
    text = f"""{DEAD}
    func.func @main() -> i32 {{
      %f = func.constant @f : (i32) -> i32
      %three = arith.constant 3 : i32
      %six = func.call_indirect %f(%three) : (i32) -> i32
      vector.print %three : i32
      return %six : i32
    }}"""
    assert looptree("run", text=text).stdout == "3\n6\n"


def test_opt_takes_llvm_ir(tmp_path):
    path = tmp_path / "twice.ll"
    path.write_text("define i32 @twice(i32 %a) {\n  %b = add i32 %a, %a\n  ret i32 %b\n}\n")
    assert "define i32 @twice" in looptree("opt", path).stdout
    assert "is LLVM IR" in looptree("opt", path, "-p", "cse", status=1).stderr


@pytest.mark.parametrize("command", ["opt", "run", "explain"])
@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (DEAD.encode("utf-16"), "save it as UTF-8"),
        (b"ML\xefR\x0d", "is MLIR bytecode"),
        (b"// caf\xe9\n\xff\x00", "in put.mlir:2:1: error: expected an operation"),
        (b"module {\n" * 100_000, "in put.mlir:2001:8: error: regions may be nested at most 2000 deep"),
    ],
    ids=["utf-16", "bytecode", "latin-1", "deep"],
)
def test_unreadable_input_is_explained(command, data, complaint, tmp_path):
    (path := tmp_path / "in put.mlir").write_bytes(data)
    assert complaint in looptree(command, path, status=1).stderr


def test_run_takes_a_bom_crlf_tabs_and_an_awkward_name(tmp_path):
    path = tmp_path / "día uno.mlir"
    path.write_bytes(("\ufeff// é\n" + DEAD).replace("\n", "\r\n").replace("  ", "\t").encode())
    assert looptree("run", path, 4).stdout == "8\n"
    assert "defines no function" in looptree("run", text="", status=1).stderr


def test_a_nest_beyond_the_budget_compiles_with_a_remark():
    loops = "".join(f"affine.for %i{n} = 0 to 2 {{\n" for n in range(14))
    body = loops + "affine.store %x, %m[%i0] : memref<2xi32>" + "}" * 14
    text = f"func.func @f(%m: memref<2xi32>, %x: i32) {{\n{body} return }}"
    result = looptree("opt", "-p", "default", "--remarks", text=text)
    assert "<stdin>:2:1: remark: the loop is left as it is" in result.stderr and "llvm.store" in result.stdout


def test_ctrl_c_ends_a_program_that_runs_for_ever(tmp_path):
    (path := tmp_path / "spin.mlir").write_text("""func.func private @pause()
    func.func private @printNewline()
    func.func @main() {
      call @printNewline() : () -> ()
      cf.br ^again
    ^again:
      call @pause() : () -> ()
      cf.br ^again
    }""")
    command = [sys.executable, "-u", "-c", "from looptree.cli import main; main()", "run", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == -signal.SIGINT
        finally:
            process.kill()
