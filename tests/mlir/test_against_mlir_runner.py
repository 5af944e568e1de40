"""Programs print the same under looptree as under MLIR's own lowerings."""

import pytest
from mlir_oracle import printed_by_mlir, printed_by_us

from looptree import pipeline
from looptree.syntax import parse, to_text


def printing(body):
    return f"""
    func.func private @printI64(i64)
    func.func private @printNewline()
    func.func private @show(%i: index) {{
      %v = arith.index_cast %i : index to i64
      func.call @printI64(%v) : (i64) -> ()
      func.call @printNewline() : () -> ()
      return
    }}
    func.func private @all(%t: tensor<?xindex>) {{
      %c0 = arith.constant 0 : index
      %n = tensor.dim %t, %c0 : tensor<?xindex>
      affine.for %i = 0 to %n {{
        %v = tensor.extract %t[%i] : tensor<?xindex>
        func.call @show(%v) : (index) -> ()
      }}
      return
    }}
    func.func @main() {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c5 = arith.constant 5 : index
      %squares = tensor.generate %c5 {{
      ^bb0(%i: index):
        %square = arith.muli %i, %i : index
        tensor.yield %square : index
      }} : {V}
      {body}
      return
    }}"""


def show(*names):
    return "".join(f"func.call @show({name}) : (index) -> ()\n" for name in names)


def show_all(*names):
    return "".join(f"func.call @all({name}) : ({V}) -> ()\n" for name in names)


V = "tensor<?xindex>"
PROGRAMS = {
    "division of negative numbers": f"""
        affine.for %i = -7 to 8 step 2 {{
          %a = affine.apply affine_map<(i) -> (i floordiv 3 + (i mod 4) * 100)>(%i)
          %b = affine.min affine_map<(i)[s] -> (i ceildiv 3, s - i)>(%i)[%c5]
          %c = affine.max affine_map<(i) -> (-i, 2)>(%i)
          {show("%a", "%b", "%c")}
        }}""",
    "linear indices": f"""
        affine.for %i = -3 to 70 step 7 {{
          %p:3 = affine.delinearize_index %i into (%c5, 3) : index, index, index
          %q = affine.linearize_index [%p#2, %p#1] by (3, %c5) : index
          {show("%p#0", "%p#1", "%p#2", "%q")}
        }}""",
    "parallel reductions": f"""
        %r:3 = affine.parallel (%i, %j) = (max(1, 0), -2) to (min(9, symbol(%c5)), 6) step (1, 3)
            reduce ("addi", "muli", "ori") -> (i64, i64, i64) {{
          %s = arith.addi %i, %j : index
          %v = arith.index_cast %s : index to i64
          %w = arith.index_cast %i : index to i64
          affine.yield %v, %w, %v : i64, i64, i64
        }}
        %a = arith.index_cast %r#0 : i64 to index
        %b = arith.index_cast %r#1 : i64 to index
        %c = arith.index_cast %r#2 : i64 to index
        {show("%a", "%b", "%c")}""",
    "an insert leaves its source": f"""
        %a = tensor.insert %c5 into %squares[%c1] : {V}
        %b = tensor.insert %c1 into %a[%c0] : {V}
        {show_all("%squares", "%b")}""",
    "a tensor carried by a loop": f"""
        %sums = scf.for %i = %c1 to %c5 step %c1 iter_args(%t = %squares) -> {V} {{
          %h = arith.subi %i, %c1 : index
          %before = tensor.extract %t[%h] : {V}
          %own = tensor.extract %squares[%i] : {V}
          %sum = arith.addi %before, %own : index
          %next = tensor.insert %sum into %t[%i] : {V}
          scf.yield %next : {V}
        }}
        {show_all("%sums", "%squares")}""",
    "changes of shape": f"""
        %padded = tensor.pad %squares low[%c1] high[2] {{ ^bb0(%i: index): tensor.yield %c5 : index }} : {V} to {V}
        %c4 = arith.constant 4 : index
        %grid = tensor.expand_shape %padded [[0, 1]] output_shape [%c4, 2] : {V} into tensor<?x2xindex>
        %wide = tensor.concat dim(1) %grid, %grid : (tensor<?x2xindex>, tensor<?x2xindex>) -> tensor<?x4xindex>
        %flat = tensor.collapse_shape %wide [[0, 1]] : tensor<?x4xindex> into {V}
        {show_all("%flat")}""",
    "slices and branches": f"""
        %grid = tensor.from_elements %c0, %c1, %c5, %c5, %c1, %c1 : tensor<2x3xindex>
        %row = tensor.extract_slice %grid[0, %c1] [1, 2] [1, 1] : tensor<2x3xindex> to tensor<2xindex>
        %open = tensor.cast %row : tensor<2xindex> to {V}
        %no = arith.cmpi eq, %c0, %c1 : index
        %picked = scf.if %no -> {V} {{ scf.yield %open : {V} }} else {{ scf.yield %squares : {V} }}
        %mixed = tensor.insert_slice %row into %picked[0] [2] [3] : tensor<2xindex> into {V}
        {show_all("%open", "%mixed", "%squares")}""",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_lowerings(name):
    text = printing(PROGRAMS[name])
    module = parse(text)
    pipeline.parse("lower-linalg,lower-affine").run(module)
    lowered = to_text(module)
    assert not any(word in lowered for word in ("affine.", "linalg.", "tensor."))
    assert printed_by_us(text) == printed_by_mlir(lowered) == printed_by_mlir(text)


def test_a_tensor_that_a_loop_owns_is_updated_in_place_and_freed():
    module = parse(printing(PROGRAMS["a tensor carried by a loop"]))
    pipeline.parse("lower-linalg").run(module)
    names = [op.name for op in module.walk()]
    assert names.count("memref.alloc") == names.count("memref.dealloc") == 2
    assert "iter_args" not in to_text(module)


def test_memrefs_print_as_in_mlir():
    text = """
    func.func private @printMemrefF32(tensor<*xf32>)
    func.func @main() {
      %t = arith.constant dense<[[[1.5, 2.0], [3.0, 1.0e9]], [[-0.1, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
      %any = tensor.cast %t : tensor<2x2x2xf32> to tensor<*xf32>
      func.call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
      return
    }"""
    assert printed_by_us(text).split()[5:] == printed_by_mlir(text).split()[5:]
