"""Memrefs of vectors and tiled memrefs mean their elements, and never their padding."""

import subprocess

import pytest

from mlir_prove.checker import check
from tests.environment import tool
from tests.semantics.notation import function
from tests.semantics.verdicts import assert_verdicts

ROW, ROWS = "vector<3xi32>", "memref<4xvector<3xi32>>"


def on_rows(body, symbols=""):
    return function(f"(%m: {ROWS}, %n: {ROWS}, %v: {ROW}, %i: index) -> {ROW}", body, symbols)


def load(at, memref="%m", type=ROWS):
    return f"%r = memref.load {memref}[{at}] : {type}"


def test_memrefs_of_vectors():
    store = f"memref.store %v, %m[1_index] : {ROWS};"
    view = "memref<2xvector<3xi32>, strided<[2], offset: 1>>"
    sliced = on_rows(
        f"%s = memref.subview %m[1] [2] [2] : {ROWS} to {view}; {load('1_index', '%s', view)}"
    )
    square, turned = "memref<2x2xvector<3xi32>>", "memref<2x2xvector<3xi32>, strided<[1, 2]>>"
    reshaped = on_rows(
        f"%e = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : {ROWS} into {square};"
        f"%t = memref.transpose %e (i, j) -> (j, i) : {square} to {turned};"
        + load("0_index, 1_index", "%t", turned)
    )
    copied = f"%c = memref.alloc() : {ROWS}; memref.copy %m, %c : {ROWS} to {ROWS};"
    padded = on_rows(
        f"%p = arith.constant dense<7> : {ROW};"
        f"%w = vector.transfer_read %m[3_index], %p : {ROWS}, vector<2x3xi32>;"
        f"%r = vector.extract %w[1] : {ROW} from vector<2x3xi32>"
    )
    written = (
        f"%w = vector.broadcast %v : {ROW} to vector<2x3xi32>;"
        f"vector.transfer_write %w, %m[3_index] : vector<2x3xi32>, {ROWS};"
    )
    last = f"vector.store %v, %m[3_index] : {ROWS}, {ROW};"
    second = f"%r = affine.load %m[symbol(%i) + 1] : {ROWS}"
    assert_verdicts(
        {
            "forwarded": (
                on_rows(store + load("1_index")),
                on_rows(f"{store} %r = arith.andi %v, %v : {ROW}"),
                "proved",
            ),
            "aliased": (
                on_rows(store + load("1_index", "%n")),
                on_rows(f"{load('1_index', '%n')}; {store}"),
                "refuted",
            ),
            "affine": (
                on_rows(second),
                on_rows(f"%j = arith.addi %i, 1_index : index; {load('%j')}"),
                "proved",
            ),
            "out of bounds": (
                on_rows("%v"),
                on_rows(f"{load('%i').replace('%r', '%u')}; %r = arith.andi %v, %v : {ROW}"),
                *("refuted", "out of bounds"),
            ),
            "subview": (sliced, on_rows(load("3_index")), "proved"),
            "stride lost": (sliced, on_rows(load("2_index")), "refuted"),
            "reshaped": (reshaped, on_rows(load("2_index")), "proved"),
            "copy": (on_rows(copied + load("%i", "%c")), on_rows(load("%i")), "proved"),
            "padding": (padded, on_rows(f"%r = arith.constant dense<7> : {ROW}"), "proved"),
            "transfer": (on_rows(written + load("%i")), on_rows(last + load("%i")), "proved"),
        }
    )


def through_scalars(lanes, element="i32", alignment=64):
    vector, scalars = f"vector<2x{lanes}x{element}>", f"memref<2x{lanes}x{element}>"
    signature = f"(%v: {vector}) -> {element}"
    return function(signature, f"%r = vector.extract %v[1, 0] : {element} from {vector}"), function(
        signature,
        f"%m = memref.alloca() {{alignment = {alignment}}} : {scalars};"
        f"%c = vector.type_cast %m : {scalars} to memref<{vector}>;"
        f"memref.store %v, %c[] : memref<{vector}>;" + load("1_index, 0_index", "%m", scalars),
    )


def test_padding_is_never_proved_away():
    def declared(type):
        call = f"%m = memref.alloca() : {type}; func.call @g(%m) : ({type}) -> ()"
        return function("()", call, f"func.func private @g({type})")

    def using(line):
        return on_rows(load("%i")), on_rows(f"{line}; {load('%i')}"), "unsupported"

    flat = "memref<4x3xi32>"
    metadata = f"{ROWS} -> memref<{ROW}>, index, index, index"
    assert_verdicts(
        {
            "no padding": (*through_scalars(4), "proved"),
            "padded": (*through_scalars(3), "unsupported", "padded"),
            "packed": (*through_scalars(8, "i1"), "unsupported", "packed"),
            "misaligned": (*through_scalars(8, alignment=4), "tested", "not aligned"),
            "argument": (
                function(f"(%m: {ROWS})", ""),
                function(f"(%m: {flat})", ""),
                "unsupported",
            ),
            "callee": (declared(ROWS), declared(flat), "unsupported"),
            "metadata": (
                *using(f"%s:4 = memref.extract_strided_metadata %m : {metadata}"),
                "metadata",
            ),
            "rank": (*using(f"%k = memref.rank %m : {ROWS}"), "memref.rank"),
            "axis of lanes": (*using(f"%k = memref.dim %m, 1_index : {ROWS}"), "memref.dim"),
            "alignment": (
                *using(f"%k = memref.load %m[%i] {{alignment = 64}} : {ROWS}"),
                "memref.load",
            ),
        }
    )


TILED = "memref<6xi32, #tiles>"


def tiled(signature, body):
    return function(signature, body).replace("#tiles", "affine_map<(d) -> (d floordiv 4, d mod 4)>")


def test_tiled_memrefs():
    def reading(type, body):
        return tiled(f"(%m: {type}, %i: index) -> i32", body)

    def normalised(at):
        return reading("memref<2x4xi32>", f"%r = affine.load %m[{at}] : memref<2x4xi32>")

    source, fifth = [reading(TILED, load(at, type=TILED)) for at in ("%i", "5_index")]
    size = tiled(f"(%m: {TILED}) -> index", f"%r = memref.dim %m, 0_index : {TILED}")
    copy = f"%c = memref.alloc() : {TILED}; memref.copy %m, %c : {TILED} to {TILED};"
    assert_verdicts(
        {
            "normalised": (source, normalised("%i floordiv 4, %i mod 4"), "proved"),
            "other tiles": (source, normalised("%i mod 2, %i floordiv 2"), "refuted"),
            "padding read": (
                fifth,
                reading(
                    TILED, f"%u = memref.load %m[6_index] : {TILED};" + load("5_index", type=TILED)
                ),
                *("refuted", "out of bounds"),
            ),
            "size": (
                size,
                tiled(f"(%m: {TILED}) -> index", "%r = arith.constant 6 : index"),
                "proved",
            ),
            "copy": (source, reading(TILED, copy + load("%i", "%c", TILED)), "unsupported", "copy"),
        }
    )


TRANSFERS = """
func.func @f(%a: memref<?x?xf32>, %b: memref<3x5xf32>, %p: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0], %p : memref<?x?xf32>, vector<3x5xf32>
  vector.transfer_write %v, %b[%c0, %c0] : vector<3x5xf32>, memref<3x5xf32>
  return
}
"""
TILES = """
!tiled = memref<6x9xi32, affine_map<(i, j) -> (i floordiv 4, j floordiv 2, i mod 4, j mod 2)>>
func.func @f(%m: !tiled, %x: i32) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 8 {
      affine.store %x, %m[%i, %j + 1] : !tiled
    }
  }
  return
}
"""


@pytest.mark.parametrize(
    ("source", "flag", "sign"),
    [
        (TRANSFERS, "--convert-vector-to-scf", "vector.type_cast"),
        (TILES, "--normalize-memrefs", "memref<2x5x4x2xi32>"),
    ],
    ids=["vectors", "tiles"],
)
def test_what_mlir_makes_is_proved(source, flag, sign):
    command = [tool("mlir-opt-22"), flag]
    target = subprocess.run(command, input=source, text=True, capture_output=True).stdout
    assert sign in target
    assert check(source, target, timeout=120)[0].verdict.value == "proved"
