"""Unranked arguments are proved at every rank only where an argument covers them all."""

from mlir_prove import check
from tests.semantics.notation import function
from tests.semantics.verdicts import assert_verdicts

ANY = "tensor<*xi8>"
RANK = f"%n = tensor.rank %t : {ANY}"


def of_shape(*lines):
    return function(f"(%t: {ANY}, %i: index) -> index", ";".join(lines))


def extent(axis, *before):
    ranked = f"tensor<{'?x' * 5}i8>"
    cast = f"%c = tensor.cast %t : {ANY} to {ranked}"
    return of_shape(*before, cast, f"%r = tensor.dim %c, {axis}_index : {ranked}")


def test_a_cast_settles_the_rank_unless_an_effect_comes_first():
    plain, printing = f"%r = tensor.dim %t, 4_index : {ANY}", "vector.print %i : index"
    assert_verdicts(
        {
            "right": (extent(4), of_shape(plain), "proved"),
            "wrong only at rank 5": (extent(3), of_shape(plain), "refuted"),
            "after a print": (extent(4, printing), of_shape(printing, plain), "unknown"),
        }
    )


def test_a_function_of_the_shape_alone_is_proved_for_every_rank():
    def at_most(rank):
        return of_shape(RANK, f"%r = arith.minsi %n, {rank}_index : index")

    buffer = f"%m = bufferization.to_buffer %t : {ANY} to memref<*xi8>"
    own, other = f"%r = tensor.dim %t, %i : {ANY}", "%r = memref.dim %m, %i : memref<*xi8>"
    low_bits = "%j = arith.andi %i, 3_index : index"
    assert_verdicts(
        {
            "through a buffer": (of_shape(own), of_shape(buffer, other), "proved"),
            "wrong rank from 7": (at_most(7), at_most(6), "bounded"),
            "wrong axis from 4": (
                of_shape(own),
                of_shape(low_bits, own.replace("%i", "%j")),
                "bounded",
            ),
            "wrong at once": (at_most(1), at_most(2), "refuted"),
        }
    )


def test_the_verdict_names_what_any_rank_has_needed():
    def reading(*lines):
        test = "%n = memref.rank %u : memref<*xi8>; %c = arith.cmpi eq, %n, 2_index : index"
        load = "%r = memref.load %m[] : memref<i8>"
        return function("(%u: memref<*xi8>, %m: memref<i8>) -> i8", ";".join([test, load, *lines]))

    storing = reading("scf.if %c { memref.store %r, %m[] : memref<i8> }")
    (result,) = check(reading(), storing)
    assert "writable-arguments" in result.assumptions
