"""Ops that are lowered by way of others, against NumPy and MLIR's own reader."""

import numpy as np
import pytest
from mlir_oracle import mlir_opt

from looptree import mlir, pipeline
from looptree.syntax import parse, to_text


def call(body, result, *arrays):
    """Runs a body that computes `%r` from the tensors `%a`, `%b` and so on."""
    parameters = [
        f"%{name}: tensor<{''.join(f'{n}x' for n in x.shape)}{x.dtype.kind}{8 * x.itemsize}>"
        for name, x in zip("abc", arrays, strict=False)
    ]
    constants = " ".join(f"%c{n} = arith.constant {n} : index" for n in range(4))
    text = f"func.func @f({', '.join(parameters)}) -> {result} {{ {constants}\n{body}\nreturn %r : {result} }}"
    module = parse(text)
    assert mlir_opt(to_text(module)) == mlir_opt(to_text(module, generic=True)) == mlir_opt(text)
    pipeline.parse("canonicalize,cse,gvn").run(module)
    return mlir.compile(module, optimize=False)(*arrays).tolist()


def numbers(*shape, dtype=np.int32):
    return np.random.default_rng(shape).integers(-9, 9, shape).astype(dtype)


def read(name, shape, element):
    sizes, at = "".join(f"{n}x" for n in shape) + element, ", ".join(["%c0"] * len(shape))
    return f"""%p{name} = arith.constant 0 : {element}
    %v{name} = vector.transfer_read %{name}[{at}], %p{name} : tensor<{sizes}>, vector<{sizes}>\n"""


@pytest.mark.parametrize("is_masked", [False, True])
@pytest.mark.parametrize("equation", ["ik,kj->ij", "ki,jk->ji", "ik,k->i", "kil,ljk->ij", "jik,kj->ij"])
def test_contractions(equation, is_masked):
    lists, sizes = equation.replace("->", ",").split(","), {"i": 2, "j": 3, "k": 4, "l": 5}
    loops, shapes = sorted({*"".join(lists)}), [[sizes[loop] for loop in each] for each in lists]
    a, b, c = numbers(*shapes[0], dtype=np.int8), numbers(*shapes[1], dtype=np.int8), numbers(*shapes[2])
    ta, tb, tc = (f"<{'x'.join(map(str, x.shape))}xi{8 * x.itemsize}>" for x in (a, b, c))
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in lists)
    kinds = ", ".join('"parallel"' if loop in lists[2] else '"reduction"' for loop in loops)
    op = f"""vector.contract {{indexing_maps = [{maps}], iterator_types = [{kinds}], kind = #vector.kind<add>}}
        %va, %vb, %vc : vector{ta}, vector{tb} into vector{tc}"""
    body = read("a", a.shape, "i8") + read("b", b.shape, "i8") + read("c", c.shape, "i32")
    mask = np.ones([sizes[loop] for loop in loops], int)
    if is_masked:
        limits, tm = [n - 1 for n in mask.shape], f"vector<{'x'.join(map(str, mask.shape))}xi1>"
        mask = np.pad(np.ones(limits, int), (0, 1))
        body += f"%m = vector.constant_mask {limits} : {tm}\n"
        op = f"vector.mask %m {{ {op} }} : {tm} -> vector{tc}"
    body += f"%v = {op}\n%r = vector.transfer_write %v, %c[{', '.join(['%c0'] * c.ndim)}] : vector{tc}, tensor{tc}"
    expected = c + np.einsum(f"{''.join(loops)},{equation}", mask, a.astype(int), b.astype(int))
    assert call(body, f"tensor{tc}", a, b, c) == expected.tolist()


@pytest.mark.parametrize(("kind", "function"), [("add", np.sum), ("mul", np.prod), ("minsi", np.min), ("maxui", max)])
def test_a_masked_reduction_is_not_taken_for_an_unmasked_one(kind, function):
    a, reduction = np.array([3, 5, 1, 9], np.int32), f"vector.reduction <{kind}>, %va : vector<4xi32> into i32"
    body = f"""{read("a", [4], "i32")}
    %m = vector.create_mask %c2 : vector<4xi1>
    %all = {reduction}
    %some = vector.mask %m {{ {reduction} }} : vector<4xi1> -> i32
    %r = tensor.from_elements %all, %some : tensor<2xi32>"""
    assert call(body, "tensor<2xi32>", a) == [function(a), function(a[:2])]


def test_masked_transfers_leave_their_tensor_as_it_is():
    body = """%m = vector.create_mask %c3 : vector<4xi1>
    %n = vector.create_mask %c2 : vector<4xi1>
    %pad = arith.constant 7 : i32
    %v = vector.mask %n { vector.transfer_read %a[%c3], %pad : tensor<6xi32>, vector<4xi32> }
        : vector<4xi1> -> vector<4xi32>
    %w = vector.mask %m { vector.transfer_write %v, %a[%c0] : vector<4xi32>, tensor<6xi32> }
        : vector<4xi1> -> tensor<6xi32>
    %r = tensor.concat dim(0) %w, %a : (tensor<6xi32>, tensor<6xi32>) -> tensor<12xi32>"""
    assert call(body, "tensor<12xi32>", np.arange(6, dtype=np.int32)) == [3, 4, 7, 3, 4, 5, *range(6)]


def test_a_forall_fills_its_shared_tensor():
    body = """%r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %b) -> tensor<3x4xi32> {
      %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
      %row = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : tensor<4x3xi32> to tensor<3xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %row into %out[0, %j] [3, 1] [1, 1] : tensor<3xi32> into tensor<3x4xi32>
      }
    }"""
    a, b = numbers(4, 3), numbers(3, 4)
    assert call(body, "tensor<3x4xi32>", a, b) == np.stack([b[:, 0], a[2], b[:, 2], a[0]], 1).tolist()


def test_a_reshape_and_a_write_to_a_buffer():
    body = """%t = tensor.reshape %a(%b) : (tensor<4x3xi32>, tensor<3xi32>) -> tensor<?x2x?xi32>
    %m = memref.alloc(%c2, %c3) : memref<?x2x?xi32>
    bufferization.materialize_in_destination %t in writable %m : (tensor<?x2x?xi32>, memref<?x2x?xi32>) -> ()
    %r = bufferization.to_tensor %m restrict : memref<?x2x?xi32> to tensor<?x2x?xi32>"""
    a = numbers(4, 3)
    assert call(body, "tensor<?x2x?xi32>", a, np.array([2, 2, 3], np.int32)) == a.reshape(2, 2, 3).tolist()


def test_a_select_may_choose_between_tensors_of_different_sizes():
    choose = mlir.compile("""func.func @f(%c: i1, %a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
      %r = arith.select %c, %a, %b : tensor<?xi32>
      return %r : tensor<?xi32>
    }""")
    assert [choose(truth, [1, 2], [3, 4, 5]).tolist() for truth in (True, False)] == [[1, 2], [3, 4, 5]]


def test_an_op_with_a_thousand_loops_is_lowered():
    type_ = f"memref<{'?x' * 1000}f32>"
    module = parse(f"func.func @f(%x: f32, %m: {type_}) {{ linalg.fill ins(%x : f32) outs(%m : {type_}) return }}")
    pipeline.parse("lower-linalg").run(module)
    assert sum(op.name == "scf.for" for op in module.walk()) == 1000
