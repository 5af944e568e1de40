func.func @choose(%n: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %one = arith.constant 1 : i32
  cf.switch %n : i32, [default: ^done(%n : i32), 1: ^done(%ten : i32), 2: ^twice(%ten, %one : i32, i32)]
^twice(%a: i32, %b: i32):
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^done(%a : i32), ^done(%b : i32)
^done(%result: i32):
  return %result : i32
}

func.func @divide(%a: index, %b: index) -> (index, index) {
  %q = arith.divui %a, %b : index
  %r = arith.remui %a, %b : index
  return %q, %r : index, index
}

func.func @count(%from: i8, %to: i8) -> i8 {
  %one = arith.constant 1 : i8
  %n = scf.for unsigned %i = %from to %to step %one iter_args(%s = %one) -> i8 : i8 {
    %t = arith.addi %s, %i : i8
    scf.yield %t : i8
  }
  return %n : i8
}

func.func @main() {
  %from = arith.constant 120 : i8
  %to = arith.constant -126 : i8
  %counted = call @count(%from, %to) : (i8, i8) -> i8
  vector.print %counted : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %true = arith.constant true
  cf.assert %true, "never {fails}"
  scf.for %i = %c0 to %c4 step %c1 {
    %n = arith.index_cast %i : index to i32
    %chosen = func.call @choose(%n) : (i32) -> i32
    vector.print %chosen : i32
    %case = scf.index_switch %i -> index
    case 2 { scf.yield %c4 : index }
    case 0 { scf.yield %c1 : index }
    default { scf.yield %i : index }
    %region = scf.execute_region -> index {
      %big = arith.cmpi ugt, %case, %c2 : index
      cf.cond_br %big, ^big, ^small
    ^big:
      scf.yield %case : index
    ^small:
      %sum = scf.for %j = %c0 to %c4 step %c2 iter_args(%s = %case) -> index {
        %t = arith.addi %s, %j : index
        scf.yield %t : index
      }
      scf.yield %sum : index
    }
    vector.print %region : index
  }
  %total = scf.parallel (%i, %j) = (%c0, %c1) to (%c4, %c4) step (%c1, %c2) init (%c1) -> index {
    %p = arith.muli %i, %j : index
    scf.reduce(%p : index) {
    ^bb0(%x: index, %y: index):
      %s = arith.addi %x, %y : index
      scf.reduce.return %s : index
    }
  }
  scf.forall (%i, %j) in (2, %c2) {
    %s = arith.addi %i, %j : index
    vector.print %s : index
  }
  %f = constant @divide : (index, index) -> (index, index)
  %left = scf.while (%n = %total) : (index) -> index {
    %q, %r = func.call_indirect %f(%n, %c2) : (index, index) -> (index, index)
    vector.print %r : index
    %more = arith.cmpi ne, %q, %c0 : index
    scf.condition(%more) %q : index
  } do {
  ^bb0(%n: index):
    scf.yield %n : index
  }
  return
}
