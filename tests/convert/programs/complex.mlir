func.func @show(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  %both = vector.from_elements %re, %im : vector<2xf64>
  vector.print %both : vector<2xf64>
  return
}

func.func @power(%z: complex<f64>, %n: index) -> complex<f64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = complex.constant [1.0, 0.0] : complex<f64>
  %p = scf.for %i = %c0 to %n step %c1 iter_args(%q = %one) -> complex<f64> {
    %r = complex.mul %q, %z : complex<f64>
    scf.yield %r : complex<f64>
  }
  %same = complex.eq %p, %z : complex<f64>
  %minus = complex.neg %p : complex<f64>
  cf.cond_br %same, ^done(%minus : complex<f64>), ^other
^other:
  cf.br ^done(%p : complex<f64>)
^done(%result: complex<f64>):
  return %result : complex<f64>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = complex.constant [-3.0, 4.0] : complex<f64>
  %b = complex.constant [1.0e200, -3.0e200] : complex<f64>
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %infinite = complex.constant [0x7FF0000000000000 : f64, 0x7FF0000000000000 : f64] : complex<f64>
  %m = memref.alloc() : memref<4xcomplex<f64>>
  memref.store %a, %m[%c0] : memref<4xcomplex<f64>>
  memref.store %b, %m[%c1] : memref<4xcomplex<f64>>
  memref.store %zero, %m[%c2] : memref<4xcomplex<f64>>
  memref.store %infinite, %m[%c3] : memref<4xcomplex<f64>>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %m[%i] : memref<4xcomplex<f64>>
    %size = complex.abs %x : complex<f64>
    vector.print %size : f64
    %p = func.call @power(%a, %i) : (complex<f64>, index) -> complex<f64>
    %odd = arith.index_cast %i : index to i1
    %chosen = arith.select %odd, %p, %x : complex<f64>
    func.call @show(%chosen) : (complex<f64>) -> ()
    scf.for %j = %c0 to %c4 step %c1 {
      %y = memref.load %m[%j] : memref<4xcomplex<f64>>
      %q = complex.div %x, %y : complex<f64>
      func.call @show(%q) : (complex<f64>) -> ()
    }
  }
  %e = complex.exp %a : complex<f64>
  %l = complex.log %a : complex<f64>
  %s = complex.sqrt %a : complex<f64>
  %t = complex.add %e, %l : complex<f64>
  %u = complex.sub %t, %s : complex<f64>
  %v = complex.conj %u : complex<f64>
  call @show(%v) : (complex<f64>) -> ()
  %w = complex.constant [0.25, -0.125] : complex<f64>
  %sin = complex.sin %w : complex<f64>
  call @show(%sin) : (complex<f64>) -> ()
  %cos = complex.cos %w : complex<f64>
  call @show(%cos) : (complex<f64>) -> ()
  %tan = complex.tan %w : complex<f64>
  call @show(%tan) : (complex<f64>) -> ()
  %tanh = complex.tanh %w : complex<f64>
  call @show(%tanh) : (complex<f64>) -> ()
  %sign = complex.sign %w : complex<f64>
  call @show(%sign) : (complex<f64>) -> ()
  %rsqrt = complex.rsqrt %w : complex<f64>
  call @show(%rsqrt) : (complex<f64>) -> ()
  %expm1 = complex.expm1 %w : complex<f64>
  call @show(%expm1) : (complex<f64>) -> ()
  %log1p = complex.log1p %w : complex<f64>
  call @show(%log1p) : (complex<f64>) -> ()
  %pow = complex.pow %w, %a : complex<f64>
  call @show(%pow) : (complex<f64>) -> ()
  %atan2 = complex.atan2 %w, %a : complex<f64>
  call @show(%atan2) : (complex<f64>) -> ()
  memref.dealloc %m : memref<4xcomplex<f64>>
  return
}
