func.func @integers(%a: i32, %b: i32) {
  %0 = arith.ceildivui %a, %b : i32
  %1 = arith.ceildivsi %a, %b : i32
  %2 = arith.floordivsi %a, %b : i32
  %3, %carry = arith.addui_extended %a, %b : i32, i1
  %low, %4 = arith.mulsi_extended %a, %b : i32
  %also_low, %5 = arith.mului_extended %a, %b : i32
  %6 = math.ctlz %a : i32
  %7 = math.cttz %a : i32
  %8 = math.ctpop %a : i32
  %9 = math.ipowi %a, %b : i32
  %10 = math.absi %a : i32
  %11 = arith.maxui %a, %b : i32
  %12 = arith.muli %a, %b : i32
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %low : vector<14xi32>
  vector.print %all : vector<14xi32>
  vector.print %carry : i1
  %unsigned = arith.index_castui %a : i32 to index
  vector.print %unsigned : index
  return
}

func.func @floats(%x: f32, %n: i32) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %0 = math.rsqrt %x : f32
  %1 = math.round %x : f32
  %2 = math.roundeven %x : f32
  %3 = math.fpowi %x, %n : f32, i32
  %4 = math.exp %x : f32
  %5 = math.powf %two, %x : f32
  %6 = arith.minnumf %x, %one : f32
  %7 = arith.maximumf %x, %one : f32
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7 : vector<8xf32>
  %sines = math.sin %all : vector<8xf32>
  vector.print %all : vector<8xf32>
  vector.print %sines : vector<8xf32>
  %nan = math.isnan %0 : f32
  %finite = math.isfinite %0 : f32
  vector.print %nan : i1
  vector.print %finite : i1
  return
}

func.func @main() {
  %a = arith.constant -7 : i32
  %b = arith.constant 3 : i32
  %c = arith.constant -1 : i32
  %d = arith.constant 2000000000 : i32
  call @integers(%a, %b) : (i32, i32) -> ()
  call @integers(%b, %a) : (i32, i32) -> ()
  call @integers(%c, %a) : (i32, i32) -> ()
  call @integers(%d, %b) : (i32, i32) -> ()
  %x = arith.constant 2.5 : f32
  %y = arith.constant -0.5 : f32
  %z = arith.constant 0.0 : f32
  call @floats(%x, %b) : (f32, i32) -> ()
  call @floats(%y, %a) : (f32, i32) -> ()
  call @floats(%z, %b) : (f32, i32) -> ()
  vector.print str "done\n"
  return
}
