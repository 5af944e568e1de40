"""LLVM IR that a user hands over."""

import random
import re
from unittest import mock

import pytest
from c_support import FLAGS, output_of, run, traced_against_clang
from support import tool

from looptree import CompileError
from looptree.cc import explain_file, modules, optimize_llvm
from looptree.frontends.llvm.flow import Flow
from looptree.loops.search import Choice

SOURCE = """#include <stdio.h>
double columns(int n, const double *a, double *sums) {
    double last = 0;
    for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int i = 0; i < n; i++) sum += a[i * n + j];
        last = sums[j] = sum;
    }
    return last;
}
double a[300 * 300], sums[300];
int main(int count, char **words) {
    for (int i = 0; i < 300 * 300; i++) a[i] = 1.0 / (i + 1);
    double last = columns(299 + count, a, sums);
    printf("%a %a\\n", last, sums[7]);
}
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "columns.c").write_text(SOURCE)
    return tmp_path / "columns.c"


def ir_of(source, *flags):
    return run(tool("clang-22"), *FLAGS, *flags, "-S", "-emit-llvm", "-o", "-", source, check=True).stdout


@pytest.mark.parametrize(
    "flags", [["-O0"], ["-O2", "-g", "-Xclang", "-disable-llvm-passes"], ["-O1", "-fno-inline"]], ids=" ".join
)
def test_optimized_ir_gives_the_same_output(source, flags):
    before = ir_of(source, *flags)
    after = optimize_llvm("\ufeff" + before.replace("\n", "\r\n"))
    assert "@looptree0.nest(" in after
    main = before[before.index("@main(") :].partition("\n}")[0]
    assert main in after
    source.with_suffix(".ll").write_text(after)
    assert output_of(source.with_suffix(".ll"), "-O1", "-fverify-intermediate-code").stdout == output_of(source).stdout


@pytest.mark.parametrize("text", ["", "; é\ndefine i32 @f() {\n\tret i32 0\n}\n"])
def test_text_without_nests_is_untouched(text):
    assert optimize_llvm(text) == text


def test_explain_gives_a_report_for_each_nest(source):
    tool("clang-22")
    nest, single = explain_file(source, ["-march=native"])
    assert isinstance(nest.outcome, Choice) and (nest.span.file, nest.span.line) == (str(source), 4)
    assert "single loop" in single.outcome.reason and single.span.line == 13


def test_explain_reports_what_clang_rejects(source):
    tool("clang-22")
    source.write_text("int f( {")
    with pytest.raises(CompileError, match=r"columns\.c:1:"):
        explain_file(source)


def test_mutated_ir_gives_located_errors(source):
    text, chance, errors = ir_of(source, "-O2", "-g", "-Xclang", "-disable-llvm-passes"), random.Random(0), 0
    body = range(text.index("define"), text.index("\n}\n"))
    for _ in range(60):
        start = chance.choice(body)
        inserted = chance.choice(["", "", "%9", "[", "\0", "é", '"', "\n  ret void\n", " i64 "])
        mutated = text[:start] + inserted + text[start + chance.choice([0, 1, 5, 60]) :]
        try:
            optimize_llvm(mutated, "in.ll")
        except CompileError as problem:
            span, errors = problem.diagnostic.span, errors + 1
            assert span.file == "in.ll" and 1 <= span.line <= mutated.count("\n") + 1
    assert errors >= 40


@pytest.mark.parametrize(("old", "new"), [("\n  store double", " store double"), ("fadd ", "fadd\n"), (":\n", ": ")])
def test_text_that_we_would_misread_is_left_with_a_remark(source, old, new):
    text = re.sub(r" *;.*", "", ir_of(source, "-O0")).replace(old, new)
    assert optimize_llvm(text) == text
    source.with_suffix(".ll").write_text(text)
    (report,) = explain_file(source.with_suffix(".ll"))
    assert "laid out" in report.outcome.reason and "@columns" in text.split("\n")[report.span.line - 1]


def test_each_nest_is_spliced_in_without_reading_the_function_again(tmp_path, monkeypatch):
    nest = "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) s += a[j] *= s; fflush(stdout);\n"
    main = 'int main(void) { printf("%u\\n", f(3, (unsigned[]){1, 2, 3})); }'
    text = f"#include <stdio.h>\nunsigned f(int n, unsigned *a) {{ unsigned s = 3;\n{nest * 5}return s; }}\n{main}"
    for passes in ("", "function(sroa,simplifycfg)"):
        monkeypatch.setattr(modules, "Flow", flow := mock.Mock(wraps=Flow))
        assert traced_against_clang(tmp_path, text, passes=passes)[1].count("+") == 5
        assert flow.call_count == 1


def test_loops_that_are_nested_very_deep_are_left_with_a_remark(tmp_path):
    heads = "".join(f"h{n}:\n  br label %h{n + 1}\n" for n in range(2000))
    tails = "".join(f"  br i1 %c, label %h{n}, label %t{n}\nt{n}:\n" for n in reversed(range(2000)))
    text = f"define void @f(i1 %c) {{\n  br label %h0\n{heads}h2000:\n{tails}  ret void\n}}\n"
    (tmp_path / "deep.ll").write_text(text)
    (report,) = explain_file(tmp_path / "deep.ll")
    assert "nested more than" in report.outcome.reason and report.span.line == 1


def test_a_fault_that_only_the_verifier_finds_is_located():
    text = "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n"
    with pytest.raises(CompileError, match=r"in\.ll:[23]:3: error: .*dominate"):
        optimize_llvm(text, "in.ll")
