import json
import re
from html.parser import HTMLParser

import numpy as np
import pytest
from support import random

import looptree


@looptree.jit(threads=1, cache=False)
def product(A, B, C):
    for i in range(A.shape[0]):  # <script>alert("&")</script> [bold]größe[/]
        for j in range(B.shape[1]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


@pytest.fixture(scope="module")
def report():
    C = np.zeros((9, 9))
    explanation = product.explain(random(9, 9), random(9, 9), C=C)
    assert not C.any()
    return explanation


def test_facts(report):
    (nest,) = report.nests
    assert (nest.number, nest.file, nest.line) == (1, __file__, product.py_func.__code__.co_firstlineno + 2)
    assert len(nest.source) == 4 and nest.source[-1].strip() == "C[i, j] += A[i, k] * B[k, j]"
    assert "vectors" in nest.after and "vectors" not in nest.before
    assert any(step.startswith("vectorize j") for step in nest.chain)
    assert nest.cycles < nest.original_cycles and nest.runners_up[-1].cycles == nest.original_cycles
    assert "`C` does not overlap `A`, `B`" in nest.guard
    assert any("`B.shape[0] >= A.shape[1]`" in test for test in nest.guard)
    (refused,) = nest.refused
    assert refused.step == "vectorize k" and "fastmath" in refused.remark and refused.lines == (nest.line + 3,)


def test_a_refusal_names_two_iterations_that_really_conflict():
    @looptree.jit
    def slant(A):
        for i in range(1, A.shape[0]):
            for j in range(A.shape[1] - 1):
                A[i, j] = A[i - 1, j + 1] + 1

    refusals = {refused.step: refused.conflict for refused in slant.explain(random(9, 9)).nests[0].refused}
    assert set(refusals) == {"parallelize i", "interchange i j"}
    for conflict in refusals.values():
        assert re.findall("(writes|reads) `(.*?)`", conflict) == [("writes", "A[i, j]"), ("reads", "A[i - 1, j + 1]")]
        i, j, later_i, later_j = map(int, re.findall(r"= (\d+)", conflict))
        assert (later_i - 1, later_j + 1) == (i, j)


def test_every_rendering_has_every_part(report, tmp_path):
    for name in ("report.txt", "report.html", "report.json"):
        report.save(tmp_path / name)
        text = (tmp_path / name).read_text(encoding="utf-8").lower()
        assert all(part in text for part in ("source", "before", "after", "chain", "guard", "runners", "refused"))
    assert json.loads(report.to_json())["nests"][0]["chain"] == list(report.nests[0].chain)
    assert "[bold]größe[/]" in str(report)
    assert report._repr_html_() in report.to_html()


def test_the_page_is_self_contained_and_escapes_source(report):
    tags, texts = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.extend([tag, *dict(attributes)])

        def handle_data(self, data):
            texts.append(data)

    Reader().feed(report.to_html())
    assert not {"script", "link", "src", "href"} & set(tags) and "url(" not in report.to_html()
    assert '<script>alert("&")</script>' in "".join(texts)


def test_code_at_each_stage(report):
    assert report.stages == ("input", "canonical", "nest", "target", "lower")
    assert "vector<" not in report.ir("canonical") and "vector<" in report.ir("nest")
    assert "llvm.func" in report.ir("lower") and "define void @looptree_entry" in report.llvm_ir()
    assert "looptree_entry:" in report.assembly()
    with pytest.raises(ValueError, match="the stages are: input"):
        report.ir("late")


def test_a_function_without_loops():
    @looptree.jit
    def twice(x):
        return 2 * x

    assert "no loop nest" in str(twice.explain(1)) and "no loop nest" in twice.explain(1).to_html()
