"""Every NumPy function that compiles gives NumPy's values, dtypes, layouts, views and exceptions."""

import ast

import numpy as np
import pytest

from looptree.frontends.python import library, numpy_library, recipes
from tests.numpy_cases import CASES
from tests.numpy_oracle import check, split


@pytest.mark.parametrize("case", CASES)
def test_against_numpy(case):
    check(case, seed=0)


def test_every_function_has_a_case():
    nodes = [node for case in CASES for node in ast.walk(ast.parse(split(case)[1])) if isinstance(node, ast.Attribute)]
    called = {
        eval(text, {"np": np}) for node in nodes if (text := ast.unparse(node)).startswith("np.") and "(" not in text
    }
    ours = {
        function
        for function in (*library.FUNCTIONS, *recipes.FUNCTIONS)
        if isinstance(function, np.ufunc) or (getattr(function, "__module__", None) or "").startswith("numpy")
    }
    names = {*numpy_library.METHODS, *numpy_library.ATTRIBUTES, *recipes.METHODS, *recipes.UFUNC_METHODS}
    assert {function.__name__ for function in ours - called} | names - {node.attr for node in nodes} == set()
