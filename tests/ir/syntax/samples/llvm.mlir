!named = !llvm.struct<"a b", packed (i32, ptr<3>, array<2 x vector<2xf32>>)>
llvm.comdat @group { llvm.comdat_selector @any any }
llvm.linker_options ["-x"]
llvm.module_flags []
llvm.mlir.global internal constant @text("hi\00\C3\A9")
llvm.mlir.global @outer() comdat(@group::@any) : i32
llvm.mlir.global weak hidden thread_local unnamed_addr constant @one(1 : i32) {alignment = 8} : i32
llvm.mlir.global private @table(dense<[1, 2]> : tensor<2xi8>) {addr_space = 3 : i32} : !llvm.array<2 x i8>
llvm.mlir.global private local_unnamed_addr @place() : !llvm.ptr {
  %0 = llvm.mlir.addressof @outer : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@start], priorities = [0 : i32], data = [#llvm.zero]
llvm.func @start() -> !llvm.void vscale_range(1, 2) { llvm.unreachable }
llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32
llvm.func extern_weak protected local_unnamed_addr fastcc @weak(i32) -> (i32 {llvm.noundef})
llvm.func @types(!llvm.struct<"o", opaque>, !llvm.struct<(!named, struct<()>, !llvm.ptr)>, !llvm.target<"t", i8, 1>)

llvm.func internal @numbers(%i: i64, %j: i32, %x: f32, %c: i1, %v: vector<4xf32>) -> i32 attributes {a} {
  %0 = llvm.add %i, %i : i64
  %1 = llvm.mul %i, %i overflow<nuw, nsw> : i64
  %2 = llvm.sdiv exact %i, %i : i64
  %3 = llvm.or disjoint %i, %i : i64
  %4 = llvm.trunc %i overflow<nuw> : i64 to i32
  %5 = llvm.zext nneg %j : i32 to i64
  %6 = llvm.bitcast %x : f32 to vector<2xi16>
  %7 = llvm.icmp "ult" %i, %i : i64
  %8 = llvm.fcmp "_true" %v, %v {fastmathFlags = #llvm.fastmath<reassoc,nnan>} : vector<4xf32>
  %9 = llvm.fadd %x, %x : f32
  %10 = llvm.fneg %x : f32
  %11 = llvm.select %8, %v, %v : vector<4xi1>, vector<4xf32>
  %12 = llvm.freeze %j : i32
  %13 = llvm.mlir.constant(1 : index) : i64
  %14 = llvm.mlir.constant([1.0 : f32, 2.0 : f32]) : !llvm.struct<(f32, f32)>
  %15 = llvm.mlir.poison : !named
  %16 = llvm.extractvalue %15[2, 1] : !named
  %17 = llvm.insertvalue %j, %15[0] : !named
  %18 = llvm.shufflevector %v, %v [7, -1] : vector<4xf32>
  %19 = llvm.extractelement %v[%j : i32] : vector<4xf32>
  %20 = llvm.insertelement %x, %v[%i : i64] : vector<4xf32>
  %21 = llvm.intr.sqrt(%x) : (f32) -> f32
  %22 = "llvm.intr.abs"(%j) <{is_int_min_poison = false}> : (i32) -> i32
  llvm.switch %j : i32, ^again(%j : i32) [1: ^done, -2: ^again(%4 : i32)]
^again(%k: i32):
  llvm.cond_br %c weights([1, 2]), ^done, ^other
^other:
  llvm.switch %j : i32, ^last []
^last:
  llvm.br ^again(%j : i32)
^done:
  llvm.return %j : i32
}

llvm.func @memory(%p: !llvm.ptr, %i: i64, %j: i32, %c: i1, %v: vector<4xi64>, %k: vector<4xi1>) {
  %0 = llvm.alloca %i x i32 {alignment = 0} : (i64) -> !llvm.ptr
  %1 = llvm.alloca inalloca %i x !named {alignment = 4} : (i64) -> !llvm.ptr
  %2 = llvm.getelementptr inbounds|nuw %p[%i, 2, %j] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !named
  %3 = llvm.getelementptr nusw %p[-3] : (!llvm.ptr) -> !llvm.ptr, i8
  %4 = llvm.getelementptr %p[%v] : (!llvm.ptr, vector<4xi64>) -> vector<4x!llvm.ptr>, i8
  %5 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr
  %6 = llvm.load volatile %p atomic syncscope("x") acquire invariant {alignment = 4} : !llvm.ptr -> i32
  llvm.store volatile %j, %p : i32, !llvm.ptr
  %7 = llvm.inttoptr %i : i64 to !llvm.ptr<1>
  %8 = llvm.cmpxchg weak %p, %j, %j acq_rel monotonic : !llvm.ptr, i32
  %9 = llvm.atomicrmw _and %p, %j seq_cst : !llvm.ptr, i32
  llvm.fence acquire
  %10 = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  %11 = llvm.call fastcc tail @weak(%j) : (i32 {llvm.noundef}) -> i32
  llvm.call %p(%j) ["a"(%i : i64), "b"()] : !llvm.ptr, (i32) -> ()
  llvm.intr.assume %c : i1
  llvm.intr.assume %c ["align"(%p, %i : !llvm.ptr, i64)] : i1
  llvm.intr.lifetime.start %0 : !llvm.ptr
  llvm.intr.lifetime.end %0 : !llvm.ptr
  %12 = llvm.intr.stacksave : !llvm.ptr
  %13 = llvm.intr.masked.load %p, %k {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xi64>
  llvm.intr.masked.store %v, %p, %k {alignment = 4 : i32} : vector<4xi64>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter %v, %4, %k {alignment = 4 : i32} : vector<4xi64>, vector<4xi1> into vector<4x!llvm.ptr>
  %14 = llvm.intr.ptrmask %p, %i : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.return
}

llvm.func @rare(%p: !llvm.ptr, %i: i64, %j: i32, %c: i1, %x: f32, %v: vector<4xf32>) attributes {personality = @printf} {
  %0 = llvm.dso_local_equivalent @start : !llvm.ptr
  %1 = llvm.inline_asm has_side_effects "a", "b" %j : (i32) -> i32
  %2 = llvm.va_arg %p : (!llvm.ptr) -> i32
  llvm.intr.vastart %p : !llvm.ptr
  llvm.intr.vacopy %p to %p : !llvm.ptr, !llvm.ptr
  %3 = llvm.intr.coro.id %j, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %4 = llvm.intr.coro.begin %3, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %5 = llvm.intr.coro.save %p : (!llvm.ptr) -> !llvm.token
  %6 = llvm.intr.coro.suspend %5, %c : i8
  %7 = llvm.intr.coro.end %p, %c, %5 : (!llvm.ptr, i1, !llvm.token) -> i1
  %8 = llvm.intr.coro.free %3, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %9 = llvm.intr.coro.promise %p, %j, %c : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.intr.coro.resume %p : !llvm.ptr
  %10 = llvm.intr.eh.typeid.for %p : (!llvm.ptr) -> i32
  %11 = llvm.intr.expect %j, %j : i32
  %12 = llvm.intr.experimental.constrained.fpext %x ignore : f32 to f64
  %13 = llvm.intr.experimental.constrained.fptrunc %x upward strict : f32 to f16
  %14 = llvm.intr.get.active.lane.mask %i, %i : i64, i64 to vector<4xi1>
  %15 = llvm.intr.matrix.column.major.load %p, <stride = %i> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
  llvm.intr.matrix.column.major.store %v, %p, <stride = %i> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
  %16 = llvm.intr.matrix.multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %17 = llvm.intr.matrix.transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  %18 = llvm.intr.ssa.copy %j : i32
  %19 = llvm.intr.vector.extract %v[0] : vector<2xf32> from vector<4xf32>
  %20 = llvm.intr.vector.insert %19, %v[2] : vector<2xf32> into vector<4xf32>
  llvm.resume %j : i32
}
