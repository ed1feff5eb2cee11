"""Rewrites of memref."""

from tests.semantics.rewrites.case import case

_LOAD_AT_SIX = "%r = memref.load %m[6_index] : !M1", "6", "5"
_LOAD_AT_I = "%r = memref.load %m[%i] : !M1", "%i", "0_index"

CASES = [
    *[
        case(
            f"memref.{op} memref.load memref.store",
            "(%x: i32, %y: i32, %i: index) -> i32",
            f"%m = memref.{op}(4_index) : !M1; memref.store %y, %m[%i] : !M1;"
            "memref.store %x, %m[%i] : !M1; %r = memref.load %m[%i] : !M1",
            "%x",
            *("%x", "%y"),
        )
        for op in ("alloc", "alloca")
    ],
    case(
        "memref.dealloc",
        "(%x: i32) -> i32",
        "%m = memref.alloc(1_index) : !M1; memref.store %x, %m[0_index] : !M1;"
        "%r = memref.load %m[0_index] : !M1; memref.dealloc %m : !M1",
        "%m = memref.alloc(2_index) : !M1; memref.store %x, %m[1_index] : !M1;"
        "%r = memref.load %m[1_index] : !M1; memref.dealloc %m : !M1",
        *("; memref.dealloc %m : !M1", "", "%r =", "memref.dealloc %m : !M1; %r ="),
    ),
    case(
        "memref.alloca_scope memref.alloca_scope.return",
        "(%x: i32, %y: i32) -> i32",
        "%r = memref.alloca_scope -> i32 { %m = memref.alloca() : memref<i32>;"
        "memref.store %x, %m[] : memref<i32>; %e = memref.load %m[] : memref<i32>;"
        "memref.alloca_scope.return %e : i32 }",
        "%x",
        *("%x", "%y"),
    ),
    case(
        "memref.realloc",
        "(%x: i32, %n: index) -> i32",
        "%m = memref.alloc(2_index) : !M1; memref.store %x, %m[1_index] : !M1;"
        "%g = memref.realloc %m(%n) : !M1 to !M1; %r = memref.load %g[1_index] : !M1",
        "%m = memref.alloc(%n) : !M1; memref.store %x, %m[1_index] : !M1;"
        "%r = memref.load %m[1_index] : !M1",
        *("memref.store %x, %m[1_index]", "memref.store %x, %m[0_index]"),
    ),
    case(
        "memref.global memref.get_global",
        "() -> i32",
        "%m = memref.get_global @g : memref<2xi32>; %r = memref.load %m[1_index] : memref<2xi32>",
        "%r = arith.constant 7 : i32",
        *("7", "5"),
        symbols='memref.global "private" constant @g : memref<2xi32> = dense<[5, 7]>',
    ),
    case(
        "memref.atomic_rmw",
        "(%x: i32, %y: i32) -> i32",
        "%m = memref.alloca() : memref<i32>; memref.store %y, %m[] : memref<i32>;"
        " %old = memref.atomic_rmw maxu %x, %m[] : (i32, memref<i32>) -> i32;"
        " %new = memref.load %m[] : memref<i32>; %r = arith.subi %new, %old : i32",
        "%new = arith.maxui %y, %x : i32; %r = arith.subi %new, %y : i32",
        *("maxui", "maxsi"),
    ),
    case(
        "memref.generic_atomic_rmw memref.atomic_yield",
        "(%x: i32, %y: i32) -> i32",
        "%m = memref.alloca() : memref<i32>; memref.store %y, %m[] : memref<i32>;"
        " %old = memref.generic_atomic_rmw %m[] : memref<i32> { ^bb0(%now: i32):"
        " %new = arith.subi %now, %x : i32; memref.atomic_yield %new : i32 };"
        " %r = memref.load %m[] : memref<i32>",
        "%r = arith.subi %y, %x : i32",
        *("%y, %x", "%x, %y"),
    ),
    case(
        "memref.copy",
        "(%m: !M1, %i: index) -> i32",
        "%n = memref.dim %m, 0_index : !M1; %c = memref.alloc(%n) : !M1;"
        "memref.copy %m, %c : !M1 to !M1; %r = memref.load %c[%i] : !M1",
        *_LOAD_AT_I,
    ),
    case(
        "memref.prefetch memref.assume_alignment",
        "(%m: !M1, %i: index) -> i32",
        "%a = memref.assume_alignment %m, 16 : !M1;"
        "memref.prefetch %a[%i], read, locality<1>, data : !M1; %r = memref.load %a[%i] : !M1",
        *_LOAD_AT_I,
    ),
    case(
        "memref.cast memref.memory_space_cast",
        "(%m: !M1, %i: index) -> i32",
        "%a = memref.cast %m : !M1 to memref<4xi32>;"
        "%b = memref.memory_space_cast %a : memref<4xi32> to memref<4xi32, 1>;"
        "%r = memref.load %b[%i] : memref<4xi32, 1>",
        *_LOAD_AT_I,
    ),
    case(
        "memref.dim",
        "(%m: index, %n: index) -> index",
        "%t = memref.alloc(%m, %n) : !M2; %r = memref.dim %t, 1_index : !M2",
        "%n",
        *("%n", "%m"),
    ),
    case(
        "memref.rank",
        "(%m: !M2) -> index",
        "%r = memref.rank %m : !M2",
        "%r = arith.constant 2 : index",
        *("2", "1"),
    ),
    case(
        "memref.extract_aligned_pointer_as_index",
        "(%m: !S1, %o: !S1) -> index",
        "%s = memref.subview %m[1_index][1_index][1] : !S1 to !S1;"
        "%r = memref.extract_aligned_pointer_as_index %s : !S1 -> index",
        "%r = memref.extract_aligned_pointer_as_index %m : !S1 -> index",
        *("%m", "%o"),
    ),
    case(
        "memref.subview",
        "(%m: !M1, %n: index) -> i32",
        "%s = memref.subview %m[2_index][%n][4_index] : !M1 to !S1;"
        "%r = memref.load %s[1_index] : !S1",
        *_LOAD_AT_SIX,
    ),
    *[
        case(
            f"memref.{op.split()[0]} memref.extract_strided_metadata",
            "(%m: !S1) -> !S1",
            "%b, %o, %n, %s = memref.extract_strided_metadata %m"
            " : !S1 -> memref<i32>, index, index, index;"
            f"%r = memref.{op} offset: [%o], sizes: [%n], strides: [%s] : memref<i32> {to} !S1",
            "%b, %o, %n, %s = memref.extract_strided_metadata %m"
            " : !S1 -> memref<i32>, index, index, index;"
            "%r = memref.reinterpret_cast %m to offset: [%o], sizes: [%n], strides: [%s]"
            " : !S1 to !S1",
            *("[%o]", "[0_index]"),
        )
        for op, to in [
            ("reinterpret_cast %b to", "to"),
            ("construct_strided_metadata base: %b,", "->"),
        ]
    ],
    case(
        "memref.expand_shape",
        "(%m: !M1, %n: index) -> i32",
        "%e = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : !M1 into memref<?x4xi32>;"
        "%r = memref.load %e[1_index, 2_index] : memref<?x4xi32>",
        *_LOAD_AT_SIX,
    ),
    case(
        "memref.collapse_shape",
        "(%m: memref<?x4xi32>) -> i32",
        "%c = memref.collapse_shape %m [[0, 1]] : memref<?x4xi32> into !M1;"
        "%r = memref.load %c[6_index] : !M1",
        "%r = memref.load %m[1_index, 2_index] : memref<?x4xi32>",
        *("2_index", "1_index"),
    ),
    case(
        "memref.reshape",
        "(%m: !M1) -> i32",
        "%s = memref.alloca() : memref<2xindex>;"
        " memref.store 2_index, %s[0_index] : memref<2xindex>;"
        "memref.store 4_index, %s[1_index] : memref<2xindex>;"
        "%e = memref.reshape %m(%s) : (!M1, memref<2xindex>) -> !M2;"
        "%r = memref.load %e[1_index, 2_index] : !M2",
        *_LOAD_AT_SIX,
    ),
    case(
        "memref.transpose",
        "(%m: !S2, %i: index, %j: index) -> i32",
        "%t = memref.transpose %m (a, b) -> (b, a) : !S2 to !S2; %r = memref.load %t[%i, %j] : !S2",
        "%r = memref.load %m[%j, %i] : !S2",
        *("%j, %i", "%i, %j"),
    ),
    case(
        "memref.view",
        "(%m: memref<8xi8>) -> i8",
        "%v = memref.view %m[4_index][] : memref<8xi8> to memref<2xi16>;"
        "%e = memref.load %v[1_index] : memref<2xi16>; %r = arith.trunci %e : i16 to i8",
        "%r = memref.load %m[6_index] : memref<8xi8>",
        *("6", "7"),
    ),
    *[
        case(
            f"{dialect}.dma_start {dialect}.dma_wait",
            "(%m: memref<8xi32>) -> i32",
            "%b = memref.alloc() : memref<4xi32, 1>; %t = memref.alloc() : memref<1xi32>;"
            f"{dialect}.dma_start %m[2_index], %b[0_index], {rest}"
            " : memref<8xi32>, memref<4xi32, 1>, memref<1xi32>;"
            f"{dialect}.dma_wait %t[0_index], 4_index : memref<1xi32>;"
            "%r = memref.load %b[3_index] : memref<4xi32, 1>",
            "%r = memref.load %m[5_index] : memref<8xi32>",
            *("5_index", "3_index"),
        )
        for dialect, rest in (
            ("affine", "%t[0_index], 4_index"),
            ("memref", "4_index, %t[0_index]"),
        )
    ],
]
