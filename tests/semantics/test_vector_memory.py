"""The edges of gathers, scatters, compressed accesses and bitcasts."""

from tests.semantics.notation import function
from tests.semantics.verdicts import assert_verdicts, check_all

PAIR, MASK, GRID = "vector<2xi32>", "vector<2xi1>", "2x3xi32"


def lanes(steps, mask="true"):
    return (
        f"%s = arith.constant dense<{steps}> : {PAIR}; %k = arith.constant dense<{mask}> : {MASK};"
    )


def gathering(type, steps, start="0_index, 0_index", mask="true"):
    gather = f"vector.gather %m[{start}] [%s], %k, %v : {type}, {PAIR}, {MASK}, {PAIR} into {PAIR}"
    return function(f"(%m: {type}, %v: {PAIR}) -> {PAIR}", f"{lanes(steps, mask)} %r = {gather}")


def scattering(steps, mask="true"):
    scatter = f"vector.scatter %m[0_index] [%s], %k, %v : !M1, {PAIR}, {MASK}, {PAIR}"
    return function(f"(%m: !M1, %v: {PAIR})", lanes(steps, mask) + scatter)


def test_gathers_and_scatters():
    dense, strided = f"memref<{GRID}>", f"memref<{GRID}, strided<[4, 1]>>"
    second_row, half = "1_index, 0_index", "[true, false]"
    signature, tensor = f"(%t: tensor<4xi32>, %v: {PAIR}) -> tensor<4xi32>", "tensor<4xi32>"
    scatter = f"vector.scatter %t[1_index] [%s], %k, %v : {tensor}, {PAIR}, {MASK}, {PAIR}"
    written = function(signature, f"%r = vector.transfer_write %v, %t[1_index] : {PAIR}, {tensor}")
    scattered = [
        function(signature, f"{lanes(steps)} %r = {scatter} -> {tensor}")
        for steps in ([0, 1], [1, 0], [0, 3])
    ]
    rows = gathering(dense, [0, 2], second_row)
    assert_verdicts(
        {
            "into the next row": (rows, gathering(dense, [3, 5]), "proved"),
            "backwards": (
                gathering(dense, [2, 0]),
                gathering(dense, [-1, -3], second_row),
                "proved",
            ),
            "past the end": (rows, gathering(dense, [3, 6]), "refuted", "out of bounds"),
            "masked past the end": (
                gathering(dense, [1, 1], mask=half),
                gathering(dense, [1, 9], mask=half),
                "proved",
            ),
            "strided": (
                gathering(strided, [0, 2], second_row),
                gathering(strided, [3, 5]),
                *("unsupported", "leave a row"),
            ),
            "aligned as ever": (rows, rows.replace("%v : m", "%v {alignment = 4} : m"), "proved"),
            "more aligned": (rows, rows.replace("%v : m", "%v {alignment = 8} : m"), "tested"),
            "repeated": (scattering([0, 1]), scattering([0, 0]), "refuted", "same index"),
            "masked repeat": (scattering([0, 1], half), scattering([0, 0], half), "proved"),
            "tensor": (written, scattered[0], "proved"),
            "tensor, swapped": (written, scattered[1], "refuted"),
            "tensor, outside": (written, scattered[2], "refuted"),
        }
    )


def test_bitcasts():
    def byte(*lines):
        return function("(%v: vector<2xi8>) -> i8", ";".join(lines))

    wide = "%w = vector.bitcast %v : vector<2xi8> to vector<1xi16>"
    low = byte(
        wide,
        "%x = vector.extract %w[0] : i16 from vector<1xi16>",
        "%r = arith.trunci %x : i16 to i8",
    )
    first, second = [byte(f"%r = vector.extract %v[{n}] : i8 from vector<2xi8>") for n in (0, 1)]

    def bits(operand):
        return function(
            "(%v: vector<1xf32>) -> vector<2xi16>",
            "%one = arith.constant dense<1.0> : vector<1xf32>;"
            "%p = arith.mulf %v, %one : vector<1xf32>;"
            f"%r = vector.bitcast {operand} : vector<1xf32> to vector<2xi16>",
        )

    assert_verdicts(
        {
            "the lowest first": (low, first, "proved"),
            "not the highest": (low, second, "refuted"),
            "a neighbour may be poison": (first, low, "tested"),
            "a computed NaN shows": (bits("%v"), bits("%p"), "refuted"),
        }
    )


def test_narrow_lanes_are_elements_only_in_the_source_s_own_buffer():
    def nibble(*lines):
        return function("(%v: vector<2xi4>, %a: memref<2xi4>) -> i4", ";".join(lines))

    def stored(buffer):
        return nibble(
            "%own = memref.alloc() : memref<2xi4>",
            f"vector.store %v, {buffer}[0_index] : memref<2xi4>, vector<2xi4>",
            f"%r = memref.load {buffer}[1_index] : memref<2xi4>",
        )

    lane = nibble("%r = vector.extract %v[1] : i4 from vector<2xi4>")
    assert_verdicts(
        {
            "own": (stored("%own"), lane, "tested"),
            "the caller's": (stored("%a"), lane, "unsupported", "whole bytes"),
            "the target's": (lane, stored("%own"), "unsupported", "whole bytes"),
        }
    )


def test_a_poison_index_refutes_only_under_a_true_lane():
    frame = """func.func @f(%m: memref<4xi8>, %v: vector<2xi8>) {{
      %fine = arith.constant 0 : index
      %bad = ub.poison : index
      %mask = arith.constant dense<[false, {}]> : vector<2xi1>
      vector.{} %m[%{}], %mask, %v : memref<4xi8>, vector<2xi1>, vector<2xi8>
      return
    }}"""
    pairs = [
        [frame.format(lane, op, index) for index in ("fine", "bad")]
        for op in ("maskedstore", "compressstore")
        for lane in ("false", "true")
    ]
    assert [result.verdict for result in check_all(pairs, 0.5)] == ["tested", "refuted"] * 2
