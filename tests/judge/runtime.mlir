// Runs each case in a process of its own, and gives the checks a way to speak.
//
// The module that it is joined with has `@data`, and `@run_case`, which takes a case's number.
// `@data` starts with the number of runs and the size of the arena. Each run then has five words:
// the case, whether unordered loops run backwards, the byte that fresh memory holds, the fuel,
// and where its input starts.

func.func private @fork() -> i32
func.func private @waitpid(i32, !llvm.ptr, i32) -> i32
func.func private @_exit(i32)
func.func private @fflush(i64) -> i32
func.func private @alarm(i32) -> i32
func.func private @signal(i32, i64) -> i64
func.func private @getpagesize() -> i32
func.func private @aligned_alloc(index, index) -> index
func.func private @mprotect(index, index, i32) -> i32

llvm.mlir.global internal @this_run(0 : i64) : i64
llvm.mlir.global internal @trips(0 : i64) : i64
llvm.mlir.global internal @state(0 : i64) : i64
llvm.mlir.global internal @earlier_state(0 : i64) : i64
llvm.mlir.global internal @repeats(0 : i64) : i64
llvm.mlir.global internal @digests() : !llvm.array<4096 x i64> {
  %none = llvm.mlir.zero : !llvm.array<4096 x i64>
  llvm.return %none : !llvm.array<4096 x i64>
}
llvm.mlir.global internal @calls(0 : i64) : i64
llvm.mlir.global internal @arena(0 : i64) : i64
llvm.mlir.global internal @room_count(0 : i64) : i64
llvm.mlir.global internal @rooms() : !llvm.array<65536 x array<2 x i64>> {
  %none = llvm.mlir.zero : !llvm.array<65536 x array<2 x i64>>
  llvm.return %none : !llvm.array<65536 x array<2 x i64>>
}

func.func @pointer(%address: index) -> !llvm.ptr {
  %number = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  return %pointer : !llvm.ptr
}

func.func @fetch(%pointer: !llvm.ptr) -> index {
  %number = llvm.load %pointer : !llvm.ptr -> i64
  %index = arith.index_cast %number : i64 to index
  return %index : index
}

func.func @keep(%index: index, %pointer: !llvm.ptr) {
  %number = arith.index_cast %index : index to i64
  llvm.store %number, %pointer : i64, !llvm.ptr
  return
}

func.func @increment(%pointer: !llvm.ptr) -> index {
  %one = arith.constant 1 : index
  %old = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  %new = arith.addi %old, %one : index
  func.call @keep(%new, %pointer) : (index, !llvm.ptr) -> ()
  return %new : index
}

func.func @place_of_word(%start: index, %at: i64) -> !llvm.ptr {
  %data = llvm.mlir.addressof @data : !llvm.ptr
  %first = arith.index_cast %start : index to i64
  %number = arith.addi %first, %at : i64
  %pointer = llvm.getelementptr %data[%number] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  return %pointer : !llvm.ptr
}

func.func @word(%start: index, %at: i64) -> index {
  %pointer = func.call @place_of_word(%start, %at) : (index, i64) -> !llvm.ptr
  %word = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  return %word : index
}

func.func @setting(%at: i64) -> index {
  %pointer = llvm.mlir.addressof @this_run : !llvm.ptr
  %run = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  %word = func.call @word(%run, %at) : (index, i64) -> index
  return %word : index
}

func.func @input_word(%at: i64) -> index {
  %four = arith.constant 4 : i64
  %input = func.call @setting(%four) : (i64) -> index
  %word = func.call @word(%input, %at) : (index, i64) -> index
  return %word : index
}

// Notes and stops

func.func @flush() {
  %all = arith.constant 0 : i64
  func.call @fflush(%all) : (i64) -> i32
  return
}

func.func @leave() {
  %pointer = llvm.mlir.addressof @trips : !llvm.ptr
  %trips = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  vector.print str "#trips "
  vector.print %trips : index
  %fine = arith.constant 0 : i32
  func.call @flush() : () -> ()
  func.call @_exit(%fine) : (i32) -> ()
  return
}

func.func @note_if(%condition: i1, %note: i64) {
  scf.if %condition {
    vector.print str "!"
    vector.print %note : i64
    func.call @flush() : () -> ()
  }
  return
}

func.func @stop_if(%condition: i1, %note: i64) {
  scf.if %condition {
    func.call @note_if(%condition, %note) : (i1, i64) -> ()
    func.call @leave() : () -> ()
  }
  return
}

// `@state` is the sum of a digest of the latest value at each site.
func.func @remember(%site: i64, %value: i64) {
  %last_slot = arith.constant 4095 : i64
  %odd = arith.constant -7046029254386353131 : i64
  %half = arith.constant 32 : i64
  %salt = arith.muli %site, %odd : i64
  %salted = arith.xori %value, %salt : i64
  %spread = arith.muli %salted, %odd : i64
  %high = arith.shrui %spread, %half : i64
  %folded = arith.xori %spread, %high : i64
  %new = arith.muli %folded, %odd : i64
  %slot = arith.andi %site, %last_slot : i64
  %digests = llvm.mlir.addressof @digests : !llvm.ptr
  %digest = llvm.getelementptr %digests[%slot] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %old = llvm.load %digest : !llvm.ptr -> i64
  llvm.store %new, %digest : i64, !llvm.ptr
  %state = llvm.mlir.addressof @state : !llvm.ptr
  %sum = llvm.load %state : !llvm.ptr -> i64
  %rest = arith.subi %sum, %old : i64
  %total = arith.addi %rest, %new : i64
  llvm.store %total, %state : i64, !llvm.ptr
  return
}

// A run that uses up its fuel is endless if it came back to the state that it had halfway.
func.func @trip(%site: i64) {
  %three = arith.constant 3 : i64
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pointer = llvm.mlir.addressof @trips : !llvm.ptr
  %trips = func.call @increment(%pointer) : (!llvm.ptr) -> index
  %fuel = func.call @setting(%three) : (i64) -> index
  %halfway = arith.shrui %fuel, %one : index
  %state = llvm.mlir.addressof @state : !llvm.ptr
  %earlier = llvm.mlir.addressof @earlier_state : !llvm.ptr
  %repeats = llvm.mlir.addressof @repeats : !llvm.ptr
  %values = func.call @fetch(%state) : (!llvm.ptr) -> index
  %place = arith.index_cast %site : i64 to index
  %now = arith.addi %values, %place : index
  %then = func.call @fetch(%earlier) : (!llvm.ptr) -> index
  %is_same = arith.cmpi eq, %now, %then : index
  scf.if %is_same {
    func.call @keep(%one, %repeats) : (index, !llvm.ptr) -> ()
  }
  %is_halfway = arith.cmpi eq, %trips, %halfway : index
  scf.if %is_halfway {
    func.call @keep(%now, %earlier) : (index, !llvm.ptr) -> ()
    func.call @keep(%zero, %repeats) : (index, !llvm.ptr) -> ()
  }
  %repeated = func.call @fetch(%repeats) : (!llvm.ptr) -> index
  %is_endless = arith.cmpi ne, %repeated, %zero : index
  %endless = arith.constant $ENDLESS_LOOP : i64
  %long = arith.constant $OUT_OF_FUEL : i64
  %note = arith.select %is_endless, %endless, %long : i64
  %is_out = arith.cmpi ugt, %trips, %fuel : index
  func.call @stop_if(%is_out, %note) : (i1, i64) -> ()
  return
}

func.func @count_call() -> index {
  %pointer = llvm.mlir.addressof @calls : !llvm.ptr
  %calls = func.call @increment(%pointer) : (!llvm.ptr) -> index
  return %calls : index
}

// The value that the counter of an unordered loop takes in place of `%counter`.
func.func @in_order(%counter: index, %lower: index, %upper: index, %step: index) -> index {
  %second = arith.constant 1 : i64
  %one = arith.constant 1 : index
  %backwards = func.call @setting(%second) : (i64) -> index
  %is_backwards = arith.cmpi eq, %backwards, %one : index
  %span = arith.subi %upper, %lower : index
  %below = arith.subi %span, %one : index
  %rest = arith.remui %below, %step : index
  %top = arith.subi %upper, %one : index
  %last = arith.subi %top, %rest : index
  %done = arith.subi %counter, %lower : index
  %mirrored = arith.subi %last, %done : index
  %chosen = arith.select %is_backwards, %mirrored, %counter : index
  return %chosen : index
}

// Memory

func.func @page() -> index {
  %size = func.call @getpagesize() : () -> i32
  %page = arith.index_cast %size : i32 to index
  return %page : index
}

func.func @whole_pages(%bytes: index) -> index {
  %page = func.call @page() : () -> index
  %count = arith.ceildivui %bytes, %page : index
  %rounded = arith.muli %count, %page : index
  return %rounded : index
}

func.func @room(%number: index) -> (!llvm.ptr, !llvm.ptr) {
  %rooms = llvm.mlir.addressof @rooms : !llvm.ptr
  %at = arith.index_cast %number : index to i64
  %start = llvm.getelementptr %rooms[%at, 0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i64>
  %size = llvm.getelementptr %rooms[%at, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i64>
  return %start, %size : !llvm.ptr, !llvm.ptr
}

// Lists an allocation, so that lowered code may access it.
func.func @add_room(%start: index, %size: index) {
  %pointer = llvm.mlir.addressof @room_count : !llvm.ptr
  %number = func.call @increment(%pointer) : (!llvm.ptr) -> index
  %most = arith.constant 65536 : index
  %too_large = arith.constant $TOO_LARGE : i64
  %is_full = arith.cmpi eq, %number, %most : index
  func.call @stop_if(%is_full, %too_large) : (i1, i64) -> ()
  %room:2 = func.call @room(%number) : (index) -> (!llvm.ptr, !llvm.ptr)
  func.call @keep(%start, %room#0) : (index, !llvm.ptr) -> ()
  func.call @keep(%size, %room#1) : (index, !llvm.ptr) -> ()
  return
}

// Stops unless the bytes lie in one allocation, or there are none.
func.func @require_room(%address: index, %bytes: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pointer = llvm.mlir.addressof @room_count : !llvm.ptr
  %count = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  %end = arith.addi %count, %one : index
  %has_bytes = arith.cmpi ne, %bytes, %zero : index
  %is_outside = scf.for %number = %one to %end step %one iter_args(%so_far = %has_bytes) -> i1 {
    %room:2 = func.call @room(%number) : (index) -> (!llvm.ptr, !llvm.ptr)
    %start = func.call @fetch(%room#0) : (!llvm.ptr) -> index
    %size = func.call @fetch(%room#1) : (!llvm.ptr) -> index
    %skipped = arith.subi %address, %start : index
    %left = arith.subi %size, %skipped : index
    %starts_outside = arith.cmpi ugt, %skipped, %size : index
    %ends_outside = arith.cmpi ugt, %bytes, %left : index
    %misses = arith.ori %starts_outside, %ends_outside : i1
    %still = arith.andi %so_far, %misses : i1
    scf.yield %still : i1
  }
  %note = arith.constant $OUT_OF_BOUNDS : i64
  func.call @stop_if(%is_outside, %note) : (i1, i64) -> ()
  return
}

// Whether `%allocated` is the pointer by which the allocation of `%aligned` is freed.
func.func @frees(%allocated: index, %aligned: index) -> i1 {
  %one = arith.constant 1 : index
  %padding = arith.constant 64 : index
  %no = arith.constant false
  %of_input = arith.addi %allocated, %padding : index
  %pointer = llvm.mlir.addressof @room_count : !llvm.ptr
  %count = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  %end = arith.addi %count, %one : index
  %found = scf.for %number = %one to %end step %one iter_args(%so_far = %no) -> i1 {
    %room:2 = func.call @room(%number) : (index) -> (!llvm.ptr, !llvm.ptr)
    %start = func.call @fetch(%room#0) : (!llvm.ptr) -> index
    %size = func.call @fetch(%room#1) : (!llvm.ptr) -> index
    %skipped = arith.subi %aligned, %start : index
    %is_inside = arith.cmpi ule, %skipped, %size : index
    %is_block = arith.cmpi eq, %start, %allocated : index
    %is_input = arith.cmpi eq, %start, %of_input : index
    %offset = func.call @from_arena(%start) : (index) -> index
    %is_in_arena = arith.cmpi sge, %offset, %one : index
    %is_start = arith.select %is_in_arena, %is_input, %is_block : i1
    %fits = arith.andi %is_inside, %is_start : i1
    %now = arith.ori %so_far, %fits : i1
    scf.yield %now : i1
  }
  return %found : i1
}

// In place of `malloc`. A block has pages of its own, and its size and address stand before it. It
// is aligned to 16 bytes, or to 64 if it may hold elements of that size, as verdicts assume.
func.func @allocate(%size: i64) -> !llvm.ptr {
  %most = arith.constant 1048576 : i64
  %too_large = arith.constant $TOO_LARGE : i64
  %is_too_large = arith.cmpi ugt, %size, %most : i64
  func.call @stop_if(%is_too_large, %too_large) : (i1, i64) -> ()
  %bytes = arith.index_cast %size : i64 to index
  %zero = arith.constant 0 : index
  %short = arith.constant 16 : index
  %long = arith.constant 64 : index
  %rest = arith.remui %bytes, %long : index
  %may_be_wide = arith.cmpi eq, %rest, %zero : index
  %header = arith.select %may_be_wide, %long, %short : index
  %needed = arith.addi %bytes, %header : index
  %total = func.call @whole_pages(%needed) : (index) -> index
  %page = func.call @page() : () -> index
  %first = func.call @aligned_alloc(%page, %total) : (index, index) -> index
  %address = arith.addi %first, %header : index
  %contents = func.call @pointer(%address) : (index) -> !llvm.ptr
  %extent = llvm.getelementptr %contents[-16] : (!llvm.ptr) -> !llvm.ptr, i8
  %own = llvm.getelementptr %contents[-8] : (!llvm.ptr) -> !llvm.ptr, i8
  func.call @keep(%total, %extent) : (index, !llvm.ptr) -> ()
  func.call @keep(%address, %own) : (index, !llvm.ptr) -> ()
  func.call @add_room(%address, %bytes) : (index, index) -> ()
  %third = arith.constant 2 : i64
  %setting = func.call @setting(%third) : (i64) -> index
  %filler = arith.index_cast %setting : index to i8
  "llvm.intr.memset"(%contents, %filler, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  return %contents : !llvm.ptr
}

// In place of `free`. Any later use of the block crashes, and so does a second free.
func.func @release(%contents: !llvm.ptr) {
  %null = llvm.mlir.zero : !llvm.ptr
  %is_null = llvm.icmp "eq" %contents, %null : !llvm.ptr
  cf.cond_br %is_null, ^done, ^block
^done:
  return
^block:
  %extent = llvm.getelementptr %contents[-16] : (!llvm.ptr) -> !llvm.ptr, i8
  %own = llvm.getelementptr %contents[-8] : (!llvm.ptr) -> !llvm.ptr, i8
  %total = func.call @fetch(%extent) : (!llvm.ptr) -> index
  %stated = func.call @fetch(%own) : (!llvm.ptr) -> index
  %number = llvm.ptrtoint %contents : !llvm.ptr to i64
  %address = arith.index_cast %number : i64 to index
  %is_foreign = arith.cmpi ne, %stated, %address : index
  %bad_free = arith.constant $BAD_FREE : i64
  func.call @stop_if(%is_foreign, %bad_free) : (i1, i64) -> ()
  %no_access = arith.constant 0 : i32
  %page = func.call @page() : () -> index
  %header = arith.remui %address, %page : index
  %first = arith.subi %address, %header : index
  func.call @mprotect(%first, %total, %no_access) : (index, index, i32) -> i32
  return
}

func.func @in_arena(%offset: index) -> index {
  %pointer = llvm.mlir.addressof @arena : !llvm.ptr
  %arena = func.call @fetch(%pointer) : (!llvm.ptr) -> index
  %address = arith.addi %arena, %offset : index
  return %address : index
}

// The offset of an address in the arena, or -1.
func.func @from_arena(%address: index) -> index {
  %zero = arith.constant 0 : index
  %none = arith.constant -1 : index
  %second = arith.constant 1 : i64
  %arena = func.call @in_arena(%zero) : (index) -> index
  %size = func.call @word(%zero, %second) : (index, i64) -> index
  %offset = arith.subi %address, %arena : index
  %is_inside = arith.cmpi ult, %offset, %size : index
  %found = arith.select %is_inside, %offset, %none : index
  return %found : index
}

!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>

// As in a counterexample, the allocated pointer lies 64 bytes before the aligned one.
func.func @bytes_at(%offset: index) -> memref<?xi8> {
  %address = func.call @in_arena(%offset) : (index) -> index
  %pointer = func.call @pointer(%address) : (index) -> !llvm.ptr
  %one = arith.constant 1 : i64
  %many = arith.constant 1073741824 : i64
  %0 = llvm.mlir.zero : !descriptor
  %allocated = llvm.getelementptr %pointer[-64] : (!llvm.ptr) -> !llvm.ptr, i8
  %1 = llvm.insertvalue %allocated, %0[0] : !descriptor
  %2 = llvm.insertvalue %pointer, %1[1] : !descriptor
  %3 = llvm.insertvalue %many, %2[3, 0] : !descriptor
  %4 = llvm.insertvalue %one, %3[4, 0] : !descriptor
  %bytes = builtin.unrealized_conversion_cast %4 : !descriptor to memref<?xi8>
  return %bytes : memref<?xi8>
}

// An input starts with the number of its buffers and where they are listed. Each has five words:
// its place in the arena, that of its contents, its size, its first page, and its protection.
func.func @place_buffers() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %at0 = arith.constant 0 : i64
  %at1 = arith.constant 1 : i64
  %at2 = arith.constant 2 : i64
  %at3 = arith.constant 3 : i64
  %at4 = arith.constant 4 : i64
  %count = func.call @input_word(%at0) : (i64) -> index
  %list = func.call @input_word(%at1) : (i64) -> index
  scf.for %number = %zero to %count step %one {
    %skipped = arith.muli %number, %five : index
    %entry = arith.addi %list, %skipped : index
    %offset = func.call @word(%entry, %at0) : (index, i64) -> index
    %start = func.call @word(%entry, %at1) : (index, i64) -> index
    %bytes = func.call @word(%entry, %at2) : (index, i64) -> index
    %page = func.call @word(%entry, %at3) : (index, i64) -> index
    %protection = func.call @word(%entry, %at4) : (index, i64) -> index
    %address = func.call @in_arena(%offset) : (index) -> index
    func.call @add_room(%address, %bytes) : (index, index) -> ()
    %to = func.call @pointer(%address) : (index) -> !llvm.ptr
    %from = func.call @place_of_word(%start, %at0) : (index, i64) -> !llvm.ptr
    %size = arith.index_cast %bytes : index to i64
    "llvm.intr.memcpy"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    %first = func.call @in_arena(%page) : (index) -> index
    %flags = arith.index_cast %protection : index to i32
    func.call @mprotect(%first, %bytes, %flags) : (index, index, i32) -> i32
  }
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %five = arith.constant 5 : index
  %at0 = arith.constant 0 : i64
  %at1 = arith.constant 1 : i64
  %none = arith.constant 0 : i32
  %seconds = arith.constant 60 : i32
  // The runner's handlers print a stack, which is slow and can hang.
  %signals = arith.constant 16 : index
  scf.for %number = %one to %signals step %one {
    %signal = arith.index_cast %number : index to i32
    func.call @signal(%signal, %at0) : (i32, i64) -> i64
  }
  %size = func.call @word(%zero, %at1) : (index, i64) -> index
  %page = func.call @page() : () -> index
  %address = func.call @aligned_alloc(%page, %size) : (index, index) -> index
  %arena = llvm.mlir.addressof @arena : !llvm.ptr
  func.call @keep(%address, %arena) : (index, !llvm.ptr) -> ()
  %status = llvm.alloca %at1 x i32 : (i64) -> !llvm.ptr
  %this_run = llvm.mlir.addressof @this_run : !llvm.ptr
  %runs = func.call @word(%zero, %at0) : (index, i64) -> index
  scf.for %number = %zero to %runs step %one {
    %skipped = arith.muli %number, %five : index
    %run = arith.addi %skipped, %two : index
    func.call @keep(%run, %this_run) : (index, !llvm.ptr) -> ()
    func.call @flush() : () -> ()
    %child = func.call @fork() : () -> i32
    %is_child = arith.cmpi eq, %child, %none : i32
    scf.if %is_child {
      func.call @alarm(%seconds) : (i32) -> i32
      func.call @place_buffers() : () -> ()
      %case = func.call @setting(%at0) : (i64) -> index
      func.call @run_case(%case) : (index) -> ()
      func.call @leave() : () -> ()
    }
    func.call @waitpid(%child, %status, %none) : (i32, !llvm.ptr, i32) -> i32
    %ending = llvm.load %status : !llvm.ptr -> i32
    vector.print str "\n="
    vector.print %ending : i32
  }
  func.call @flush() : () -> ()
  return
}
