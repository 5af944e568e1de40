func.func private @outside(i32 {demo.mark}) -> (i32 {demo.other = 1})
func.func @arithmetic(%a: i32, %x: f32, %v: vector<4xf32>) -> (i32, f32) attributes {demo.hot} {
  %0 = arith.addi %a, %a overflow<nsw, nuw> : i32
  %1 = arith.divsi %0, %a exact : i32
  %sum, %carry = arith.addui_extended %0, %1 : i32, i1
  %p:2 = arith.mulsi_extended %sum, %a : i32
  %2 = arith.mulf %x, %x fastmath<nnan,contract> {demo.note} : f32
  %3 = arith.truncf %2 toward_zero : f32 to f16
  %4 = arith.cmpf ult, %v, %v : vector<4xf32>
  %5 = arith.select %4, %v, %v : vector<4xi1>, vector<4xf32>
  %6 = math.clampf %x to [%x, %2] : f32
  %s, %c = math.sincos %6 : f32
  %7 = math.isnan %s : f32
  %8 = math.fpowi %c, %a : f32, i32
  %z = complex.create %x, %8 : complex<f32>
  %9 = complex.abs %z : complex<f32>
  %u = ub.poison : i32
  %f = constant @outside : (i32) -> i32
  %10 = call_indirect %f(%u) : (i32) -> i32
  %11 = call @outside(%p#1) : (i32) -> i32
  cf.assert %7, "not a number"
  cf.switch %a : i32, [default: ^last(%a : i32), -1: ^middle, 7: ^last(%10 : i32)]
^last(%r: i32):
  return %r, %9 : i32, f32
^middle:
  cf.cond_br %carry weights([1, 9]), ^last(%11 : i32), ^middle
}
func.func @structured(%n: index, %k: i32, %c: i1, %x: f32) {
  %one = arith.constant 1 : index
  %0 = scf.for unsigned %i = %k to %k step %k iter_args(%s = %x) -> f32 : i32 {
    scf.if %c {
    }
    scf.yield %s : f32
  }
  %1 = scf.while (%j = %k) : (i32) -> i32 {
    scf.condition(%c) %j : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  %2 = scf.parallel (%i) = (%one) to (%n) step (%one) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%l: f32, %r: f32):
      scf.reduce.return %l : f32
    }
  }
  scf.forall (%i, %j) = (1, %one) to (%n, 8) step (2, 1) {
  }
  scf.index_switch %n
  case 3 {
    scf.yield
  }
  default {
  }
  %3 = scf.execute_region -> f32 no_inline {
    scf.yield %x : f32
  }
  return
}
