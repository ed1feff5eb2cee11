"""Rewrites of vector."""

from tests.semantics.rewrites.case import case

_FLAT = "%f = vector.shape_cast %v : !V2 to !V1;"
_COLUMNS = (
    f"{_FLAT} %a = vector.shuffle %f, %f [0, 2] : !V1, !V1;"
    "%b = vector.shuffle %f, %f [1, 3] : !V1, !V1;"
)
_READ = "%r = vector.transfer_read %m[%i], %p {in_bounds = [true]} : !M1, !V1"
_WRITE = "vector.transfer_write %v, %m[%i] {in_bounds = [true]} : !V1, !M1"
_ACCESS = "(%m: !M1, %i: index, %p: i32, %v: !V1, %k: !VB)"
_STEP = "%s = vector.step : vector<4xindex>;"
_LAST_THREE = "%l = arith.constant dense<[false, true, true, true]> : !VB;"

CASES = [
    case(
        "vector.scalable.extract",
        "(%v: vector<[4]xi8>) -> i8",
        "%p = vector.scalable.extract %v[2] : vector<[2]xi8> from vector<[4]xi8>;"
        " %r = vector.extract %p[0] : i8 from vector<[2]xi8>",
        "%s = vector.vscale; %i = arith.muli %s, 2_index : index;"
        " %r = vector.extract %v[%i] : i8 from vector<[4]xi8>",
        *("%v[%i]", "%v[2]"),
    ),
    case(
        "vector.scalable.insert",
        "(%v: vector<[2]xi8>, %p: vector<1xi8>) -> vector<[2]xi8>",
        "%r = vector.scalable.insert %p, %v[3] : vector<1xi8> into vector<[2]xi8>",
        "%x = vector.extract %p[0] : i8 from vector<1xi8>;"
        " %r = vector.insert %x, %v[3_index] : i8 into vector<[2]xi8>",
        *("3_index", "1_index"),
    ),
    *[
        case(
            f"vector.{op.split()[0]}",
            "(%x: i32, %y: i32) -> !V1",
            f"%r = vector.{op} !V1",
            "%r = vector.from_elements %x, %x, %x, %x : !V1",
            *("%x :", "%y :"),
        )
        for op in ("broadcast %x : i32 to",)
    ],
    *[
        case(
            f"vector.{op.split()[0]} vector.from_elements",
            "(%x: i32, %y: i32) -> i32",
            f"%v = vector.from_elements %x, %y, %x, %x : !V1; %r = vector.{op} !V1",
            "%y",
            *("%y", "%x"),
        )
        for op in ("extract %v[1] : i32 from", "extractelement %v[1_i32 : i32] :")
    ],
    *[
        case(
            f"vector.{op.split()[0]} vector.to_elements",
            "(%v: !V1, %x: i32) -> !V1",
            f"%a, %b, %c, %d = vector.to_elements %v : !V1; %r = vector.{op} !V1",
            "%r = vector.shuffle %v, %v [0, 1, 0, 3] : !V1, !V1",
            *("0, 3", "1, 3"),
        )
        for op in ("insert %a, %v[2] : i32 into", "insertelement %a, %v[2_i32 : i32] :")
    ],
    case(
        "vector.extract_strided_slice",
        "(%v: !V1) -> vector<2xi32>",
        "%r = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}"
        " : !V1 to vector<2xi32>",
        "%r = vector.shuffle %v, %v [1, 2] : !V1, !V1",
        *("1, 2", "2, 3"),
    ),
    case(
        "vector.insert_strided_slice",
        "(%v: !V1, %w: vector<2xi32>) -> !V1",
        "%r = vector.insert_strided_slice %w, %v {offsets = [1], strides = [1]}"
        " : vector<2xi32> into !V1",
        "%r = vector.shuffle %v, %w [0, 4, 5, 3] : !V1, vector<2xi32>",
        *("5, 3", "5, -1"),
    ),
    case(
        "vector.shuffle vector.shape_cast",
        "(%v: !V2) -> vector<2xi32>",
        f"{_FLAT} %r = vector.shuffle %f, %f [2, 7] : !V1, !V1",
        "%r = vector.extract %v[1] : vector<2xi32> from !V2",
        *("[1]", "[0]"),
    ),
    case(
        "vector.transpose",
        "(%v: !V2) -> !V2",
        "%r = vector.transpose %v, [1, 0] : !V2 to !V2",
        f"{_FLAT} %s = vector.shuffle %f, %f [0, 2, 1, 3] : !V1, !V1;"
        "%r = vector.shape_cast %s : !V1 to !V2",
        *("2, 1", "1, 2"),
    ),
    case(
        "vector.step",
        "() -> vector<3xindex>",
        "%r = vector.step : vector<3xindex>",
        "%r = arith.constant dense<[0, 1, 2]> : vector<3xindex>",
        *("0, 1, 2", "1, 2, 3"),
    ),
    case(
        "vector.vscale",
        "() -> index",
        "%r = vector.vscale",
        "%s = vector.vscale; %r = arith.maxsi %s, 1_index : index",
        *("1_", "2_"),
    ),
    case(
        "vector.fma",
        "(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32>",
        "%r = vector.fma %a, %b, %c : vector<2xf32>",
        "%r = math.fma %a, %b, %c : vector<2xf32>",
        *("%b, %c", "%c, %b"),
    ),
    *[
        case(
            f"vector.{op.split()[0]}",
            "() -> !VB",
            f"%r = vector.{op} : !VB",
            "%r = arith.constant dense<[true, true, false, false]> : !VB",
            *("true, false", "true, true"),
        )
        for op in ("create_mask 2_index", "constant_mask [2]")
    ],
    case(
        "vector.mask vector.yield",
        "(%v: !V1, %k: !VB) -> i32",
        "%r = vector.mask %k { vector.reduction <add>, %v : !V1 into i32 } : !VB -> i32",
        "%z = arith.constant dense<0> : !V1; %s = arith.select %k, %v, %z : !VB, !V1;"
        "%r = vector.reduction <add>, %s : !V1 into i32",
        *("<0>", "<1>"),
    ),
    case(
        "vector.reduction",
        "(%v: vector<2xf32>, %x: f32) -> f32",
        "%r = vector.reduction <maximumf>, %v, %x : vector<2xf32> into f32",
        "%a, %b = vector.to_elements %v : vector<2xf32>; %c = arith.maximumf %x, %a : f32;"
        "%r = arith.maximumf %c, %b : f32",
        *("maximumf %c", "maxnumf %c"),
    ),
    case(
        "vector.multi_reduction",
        "(%v: !V2, %s: vector<2xi32>) -> vector<2xi32>",
        "%r = vector.multi_reduction <add>, %v, %s [1] : !V2 to vector<2xi32>",
        f"{_COLUMNS} %c = arith.addi %a, %b : vector<2xi32>;"
        " %r = arith.addi %c, %s : vector<2xi32>",
        *("[0, 2]", "[0, 1]"),
    ),
    case(
        "vector.contract",
        "(%v: !V1, %w: !V1, %x: i32) -> i32",
        "%r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>,"
        ' affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %w, %x : !V1, !V1 into i32',
        "%p = arith.muli %v, %w : !V1; %r = vector.reduction <add>, %p, %x : !V1 into i32",
        *("%p, %x", "%p"),
    ),
    case(
        "vector.outerproduct",
        "(%v: !V1, %x: i32, %s: !V1) -> !V1",
        "%r = vector.outerproduct %v, %x, %s : !V1, i32",
        "%b = vector.broadcast %x : i32 to !V1; %p = arith.muli %v, %b : !V1;"
        "%r = arith.addi %p, %s : !V1",
        *("addi", "subi"),
    ),
    case(
        "vector.print",
        "(%x: i32)",
        "%y = arith.addi %x, %x : i32; vector.print %y : i32",
        "%y = arith.muli %x, 2_i32 : i32; vector.print %y : i32",
        *("print %y", "print %x"),
    ),
    *[
        case(
            op.split()[0],
            f"{_ACCESS} -> !V1",
            f"%r = {op} : !M1, !V1",
            "%r = vector.transfer_read %m[1_index], %p : !M1, !V1",
            *("[1_index]", "[0_index]"),
        )
        for op in ("affine.vector_load %m[1]", "vector.load %m[1_index]")
    ],
    *[
        case(op.split()[0], _ACCESS, f"{op} : !M1, !V1", _WRITE, "[%i]", "[0_index]")
        for op in ("affine.vector_store %v, %m[symbol(%i)]", "vector.store %v, %m[%i]")
    ],
    case(
        "vector.transfer_read",
        f"{_ACCESS} -> !V1",
        _READ,
        "%r = vector.load %m[%i] : !M1, !V1",
        *("[%i]", "[0_index]"),
    ),
    case(
        "vector.transfer_write",
        _ACCESS,
        "vector.transfer_write %v, %m[%i] : !V1, !M1",
        "%n = memref.dim %m, 0_index : !M1; %d = arith.subi %n, %i : index;"
        "%l = vector.create_mask %d : !VB; vector.maskedstore %m[%i], %l, %v : !M1, !VB, !V1",
        *("create_mask %d", "create_mask %n"),
    ),
    case(
        "vector.maskedload",
        f"{_ACCESS} -> !V1",
        "%b = vector.broadcast %p : i32 to !V1;"
        "%r = vector.maskedload %m[%i], %k, %b : !M1, !VB, !V1 into !V1",
        "%r = vector.transfer_read %m[%i], %p, %k : !M1, !V1",
        *(", %k", ""),
    ),
    case(
        "vector.maskedstore",
        _ACCESS,
        "vector.maskedstore %m[%i], %k, %v : !M1, !VB, !V1",
        "vector.transfer_write %v, %m[%i], %k : !V1, !M1",
        *(", %k", ""),
    ),
    case(
        "vector.bitcast",
        "(%v: vector<4xi8>) -> vector<4xi8>",
        "%w = vector.bitcast %v : vector<4xi8> to vector<2xi16>;"
        "%s = vector.shuffle %w, %w [1, 0] : vector<2xi16>, vector<2xi16>;"
        "%r = vector.bitcast %s : vector<2xi16> to vector<4xi8>",
        "%r = vector.shuffle %v, %v [2, 3, 0, 1] : vector<4xi8>, vector<4xi8>",
        *("2, 3, 0, 1", "3, 2, 1, 0"),
    ),
    case(
        "vector.gather",
        f"{_ACCESS} -> !V1",
        f"{_STEP} %r = vector.gather %m[%i] [%s], %k, %v : !M1, vector<4xindex>, !VB, !V1 into !V1",
        "%r = vector.maskedload %m[%i], %k, %v : !M1, !VB, !V1 into !V1",
        *("[%i]", "[0_index]"),
    ),
    case(
        "vector.scatter",
        _ACCESS,
        f"{_STEP} vector.scatter %m[%i] [%s], %k, %v : !M1, vector<4xindex>, !VB, !V1",
        "vector.maskedstore %m[%i], %k, %v : !M1, !VB, !V1",
        *("[%i]", "[0_index]"),
    ),
    case(
        "vector.expandload",
        f"{_ACCESS} -> !V1",
        f"{_LAST_THREE} %r = vector.expandload %m[1_index], %l, %v : !M1, !VB, !V1 into !V1",
        f"{_LAST_THREE} %r = vector.maskedload %m[0_index], %l, %v : !M1, !VB, !V1 into !V1",
        *("[0_index]", "[1_index]"),
    ),
    case(
        "vector.compressstore",
        _ACCESS,
        f"{_LAST_THREE} vector.compressstore %m[1_index], %l, %v : !M1, !VB, !V1",
        f"{_LAST_THREE} vector.maskedstore %m[0_index], %l, %v : !M1, !VB, !V1",
        *("[0_index]", "[1_index]"),
    ),
    case(
        "vector.type_cast",
        "(%v: vector<2x3xi32>) -> vector<3xi32>",
        "%m = memref.alloca() : memref<vector<2x3xi32>>;"
        "memref.store %v, %m[] : memref<vector<2x3xi32>>;"
        "%c = vector.type_cast %m : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>;"
        "%r = memref.load %c[1_index] : memref<2xvector<3xi32>>",
        "%r = vector.extract %v[1] : vector<3xi32> from vector<2x3xi32>",
        *("[1]", "[0]"),
    ),
]
