// Loops at the edge of having a closed form.

// A scan reads the element that the trip before it wrote.
// EXPECT: refuted
func.func @src(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %v = memref.load %m[%j] : memref<?xi32>
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}
func.func @tgt(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %old = memref.alloc(%n) : memref<?xi32>
  memref.copy %m, %old : memref<?xi32> to memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %v = memref.load %old[%j] : memref<?xi32>
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}

// -----
// Shifting the other way reads only what no trip has written yet, so it is right.
func.func @src(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %v = memref.load %m[%i] : memref<?xi32>
    memref.store %v, %m[%j] : memref<?xi32>
  }
  return
}
func.func @tgt(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %old = memref.alloc(%n) : memref<?xi32>
  memref.copy %m, %old : memref<?xi32> to memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %v = memref.load %old[%i] : memref<?xi32>
    memref.store %v, %m[%j] : memref<?xi32>
  }
  return
}

// -----
// Tiles that overlap update some elements twice.
// EXPECT: refuted
func.func @src(%t: tensor<?xi32>) -> tensor<?xi32> {
  %r = arith.addi %t, %t : tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt(%t: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %step = arith.constant 200 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %step iter_args(%acc = %t) -> tensor<?xi32> {
    %size = affine.min affine_map<(i)[n] -> (n - i, 201)>(%i)[%n]
    %tile = tensor.extract_slice %acc[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %twice = arith.addi %tile, %tile : tensor<?xi32>
    %next = tensor.insert_slice %twice into %acc[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// -----
// The last value of a loop is its initial one if the loop never runs.
// EXPECT: refuted
func.func @src(%n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}
func.func @tgt(%n: index, %x: i32, %y: i32) -> i32 {
  return %y : i32
}

// -----
// What the source asserts inside a loop says nothing when the loop never runs.
// EXPECT: refuted
func.func @src(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  scf.for %i = %c0 to %n step %c1 {
    %is_seven = arith.cmpi eq, %x, %seven : i32
    cf.assert %is_seven, "seven"
  }
  return %x : i32
}
func.func @tgt(%n: index, %x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  return %seven : i32
}

// -----
// A load cannot leave a loop that stores through another argument, which may be the same buffer.
// EXPECT: refuted
func.func @src(%a: memref<i32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.load %a[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[] : memref<i32>
    %w = arith.addi %v, %v : i32
    memref.store %w, %b[%i] : memref<?xi32>
  }
  return
}
func.func @tgt(%a: memref<i32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %a[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    %w = arith.addi %v, %v : i32
    memref.store %w, %b[%i] : memref<?xi32>
  }
  return
}

// -----
// A histogram is not a parallel loop.
// EXPECT: refuted
// OPTIONS: --assume no-alias
func.func @src(%bins: memref<?xindex>, %counts: memref<?xi32>, %n: index, %one: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %bin = memref.load %bins[%i] : memref<?xindex>
    %old = memref.load %counts[%bin] : memref<?xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%bin] : memref<?xi32>
  }
  return
}
func.func @tgt(%bins: memref<?xindex>, %counts: memref<?xi32>, %n: index, %one: i32) {
  scf.forall (%i) in (%n) {
    %bin = memref.load %bins[%i] : memref<?xindex>
    %old = memref.load %counts[%bin] : memref<?xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%bin] : memref<?xi32>
  }
  return
}

// -----
// A store cannot pass a call that may read the buffer.
// EXPECT: refuted
func.func private @look(memref<i32>)
func.func @src(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  func.call @look(%m) : (memref<i32>) -> ()
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @tgt(%m: memref<i32>, %x: i32) {
  func.call @look(%m) : (memref<i32>) -> ()
  memref.store %x, %m[] : memref<i32>
  return
}

// -----
// A loop that makes one call too few.
// EXPECT: refuted
func.func private @tick(index)
func.func @src(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @tick(%i) : (index) -> ()
  }
  return
}
func.func @tgt(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %most = arith.constant 40 : index
  %end = arith.minsi %n, %most : index
  scf.for %i = %c0 to %end step %c1 {
    func.call @tick(%i) : (index) -> ()
  }
  return
}

// -----
// A symbolic tile size covers every index, whatever it is.
func.func @src(%t: tensor<?xi32>, %step: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %most = arith.constant 1024 : index
  %is_positive = arith.cmpi sgt, %step, %c0 : index
  %is_small = arith.cmpi sle, %step, %most : index
  cf.assert %is_positive, "a tile has elements"
  cf.assert %is_small, "a tile is small"
  %r = arith.addi %t, %t : tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @tgt(%t: tensor<?xi32>, %step: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %step iter_args(%acc = %t) -> tensor<?xi32> {
    %size = affine.min affine_map<(i)[n, s] -> (n - i, s)>(%i)[%n, %step]
    %tile = tensor.extract_slice %acc[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %twice = arith.addi %tile, %tile : tensor<?xi32>
    %next = tensor.insert_slice %twice into %acc[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
