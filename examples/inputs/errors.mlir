func.func @undeclared() -> i32 {
  // expected-error @+1 {{undeclared SSA value}}
  return %missing : i32
}

// -----

func.func @narrowing(%x: i32) {
  %y = arith.extsi %x : i32 to i8 // expected-error {{cannot cast}}
  return
}
