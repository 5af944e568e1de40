import subprocess
import sys

import pytest

_ASK = """
from looptree.loops import poly
from looptree.loops.tree.affine import variable
x = variable("x")
assert poly.Polyhedron([x * 2 - 3, -x + 2**70]).minimum(x) == 2
"""
_USE_PACKAGE = """
import islpy
assert islpy.Set("{ [i] : 0 <= i < 4 }").count_val().to_python() == 4
"""


@pytest.mark.parametrize(
    "code", [_ASK + "import sys; assert 'islpy' not in sys.modules" + _USE_PACKAGE + _ASK, _USE_PACKAGE + _ASK]
)
def test_the_bindings_load_alone_and_beside_their_package(code):
    subprocess.run([sys.executable, "-c", code], check=True)
