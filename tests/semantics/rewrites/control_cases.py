"""Rewrites of scf, cf, affine and func."""

from tests.semantics.rewrites.case import case

_CHOICE = "(%c: i1, %x: i32, %y: i32) -> i32"
_SELECT = "%r = arith.select %c, %x, %y : i32", "%x, %y", "%y, %x"
_PAIR = "(%i: index, %j: index) -> index"
_SUM = (
    "%r = scf.for %i = 0_index to %n step 1_index iter_args(%s = 0_i32) -> i32 {"
    "%e = memref.load %m[%i] : !M1; %t = arith.addi %s, %e : i32; scf.yield %t : i32 }",
    *("= 0_index to", "= 1_index to"),
)

CASES = [
    case(
        "scf.if scf.yield",
        _CHOICE,
        "%r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }",
        *_SELECT,
    ),
    case(
        "cf.br cf.cond_br",
        _CHOICE,
        "cf.cond_br %c, ^end(%x : i32), ^other; ^other: cf.br ^end(%y : i32); ^end(%r: i32):",
        *_SELECT,
    ),
    case(
        "cf.switch scf.execute_region",
        _CHOICE,
        "%k = arith.extui %c : i1 to i8; %r = scf.execute_region -> i32 {"
        "cf.switch %k : i8, [default: ^end(%y : i32), 1: ^end(%x : i32)];"
        "^end(%v: i32): scf.yield %v : i32 }",
        *_SELECT,
    ),
    case(
        "scf.index_switch",
        _CHOICE,
        "%k = arith.index_castui %c : i1 to index; %r = scf.index_switch %k -> i32"
        " case 1 { scf.yield %x : i32 } default { scf.yield %y : i32 }",
        *_SELECT,
    ),
    case(
        "cf.assert",
        _CHOICE,
        'cf.assert %c, "holds"; %r = arith.select %c, %x, %y : i32',
        "%x",
        *("%x", "%y"),
    ),
    case(
        "func.call func.func func.return",
        _CHOICE,
        "%r = func.call @pick(%c, %x, %y) : (i1, i32, i32) -> i32",
        *_SELECT,
        symbols=f"func.func private @pick{_CHOICE} {{ {_SELECT[0]}; return %r : i32 }}",
    ),
    case(
        "scf.for",
        "(%n: index) -> index",
        "%r = scf.for %i = 0_index to %n step 1_index iter_args(%s = 0_index) -> index {"
        "%t = arith.addi %s, 1_index : index; scf.yield %t : index }",
        "%r = arith.maxsi %n, 0_index : index",
        *("maxsi", "maxui"),
    ),
    case(
        "scf.while scf.condition",
        "(%x: i32) -> i32",
        "%k, %r = scf.while (%i = 0_index, %s = %x) : (index, i32) -> (index, i32) {"
        "%c = arith.cmpi slt, %i, 3_index : index; scf.condition(%c) %i, %s : index, i32 } do {"
        "^b(%j: index, %t: i32): %l = arith.addi %j, 1_index : index; %u = arith.addi %t, %t : i32;"
        "scf.yield %l, %u : index, i32 }",
        "%r = arith.muli %x, 8_i32 : i32",
        *("8_", "16_"),
    ),
    case(
        "scf.parallel scf.reduce scf.reduce.return",
        "(%m: !M1, %n: index) -> i32",
        "%r = scf.parallel (%i) = (0_index) to (%n) step (1_index) init (0_i32) -> i32 {"
        "%e = memref.load %m[%i] : !M1; scf.reduce(%e : i32) { ^b(%a: i32, %b: i32):"
        "%t = arith.addi %a, %b : i32; scf.reduce.return %t : i32 } }",
        *_SUM,
    ),
    case(
        "scf.forall scf.forall.in_parallel tensor.parallel_insert_slice",
        "(%t: !T1, %u: !T1, %n: index) -> !T1",
        "%r = scf.forall (%i) in (%n) shared_outs(%o = %u) -> !T1 {"
        "%s = tensor.extract_slice %t[%i][1][1] : !T1 to tensor<1xi32>; scf.forall.in_parallel {"
        "tensor.parallel_insert_slice %s into %o[%i][1][1] : tensor<1xi32> into !T1 } }",
        "%k = arith.maxsi %n, 0_index : index; %s = tensor.extract_slice %t[0][%k][1] : !T1 to !T1;"
        "%r = tensor.insert_slice %s into %u[0][%k][1] : !T1 into !T1",
        *("into %u", "into %t"),
    ),
    case(
        "affine.for affine.load affine.yield",
        "(%m: !M1, %n: index) -> i32",
        "%r = affine.for %i = 0 to %n iter_args(%s = 0_i32) -> i32 {"
        "%e = affine.load %m[%i] : !M1; %t = arith.addi %s, %e : i32; affine.yield %t : i32 }",
        *_SUM,
    ),
    case(
        "affine.parallel",
        "(%m: !M1, %n: index) -> i32",
        '%r = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("addi") -> i32 {'
        "%e = affine.load %m[%i] : !M1; affine.yield %e : i32 }",
        *_SUM,
    ),
    case(
        "affine.store",
        "(%m: !M1, %x: i32, %i: index)",
        "affine.store %x, %m[symbol(%i) mod 4] : !M1",
        "%j = arith.andi %i, 3_index : index; memref.store %x, %m[%j] : !M1",
        *("andi %i, 3", "remsi %i, 4"),
    ),
    case(
        "affine.apply",
        _PAIR,
        "%r = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%i)",
        "%r = arith.floordivsi %i, 3_index : index",
        *("floordivsi", "divsi"),
    ),
    *[
        case(
            f"affine.{op}",
            _PAIR,
            f"%r = affine.{op} affine_map<(d0, d1) -> (d0, d1)>(%i, %j)",
            f"%r = arith.{op}si %i, %j : index",
            *("si ", "ui "),
        )
        for op in ("min", "max")
    ],
    case(
        "affine.if",
        _PAIR,
        "%r = affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) -> index"
        " { affine.yield %i : index } else { affine.yield %j : index }",
        "%c = arith.cmpi sge, %i, 2_index : index; %r = arith.select %c, %i, %j : index",
        *("sge", "sgt"),
    ),
    case(
        "affine.delinearize_index",
        _PAIR,
        "%r, %s = affine.delinearize_index %i into (4) : index, index",
        "%r = arith.floordivsi %i, 4_index : index",
        *("floordivsi", "ceildivsi"),
    ),
    case(
        "affine.linearize_index",
        _PAIR,
        "%r = affine.linearize_index [%i, %j] by (3, 4) : index",
        "%k = arith.muli %i, 4_index : index; %r = arith.addi %k, %j : index",
        *("4_", "3_"),
    ),
]
