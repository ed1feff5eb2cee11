"""Memrefs of memrefs, which a function may keep for itself."""

from tests.semantics.notation import function
from tests.semantics.verdicts import assert_verdicts

ROW, TABLE = "memref<?xi8>", "memref<2xmemref<?xi8>>"
FILLED = f"""%t = memref.alloca() : {TABLE}
  memref.store %a, %t[0_index] : {TABLE}
  affine.store %b, %t[1] : {TABLE}"""
LOADED = f"%m = memref.load %t[%i] : {TABLE}"


def writing(*lines):
    use = f"memref.store 7_i8, %m[0_index] : {ROW}; %r = memref.dim %m, 0_index : {ROW}"
    return function(f"(%a: {ROW}, %b: {ROW}, %i: index) -> index", ";".join([*lines, use]))


def selected(first, second):
    test = "%c = arith.cmpi eq, %i, 0_index : index"
    return writing(test, f"%m = arith.select %c, {first}, {second} : {ROW}")


def test_a_loaded_memref_is_the_one_that_was_stored():
    half = FILLED.rpartition("\n")[0]
    copied = f"%u = memref.alloc() : {TABLE}; memref.copy %t, %u : {TABLE} to {TABLE}"
    shown = "%p = memref.extract_aligned_pointer_as_index %t : " + TABLE + " -> index"
    stored = writing(FILLED, LOADED)
    assert_verdicts(
        {
            "selected": (stored, selected("%a", "%b"), "proved"),
            "the other one": (stored, selected("%b", "%a"), "refuted"),
            "never stored": (stored, writing(half, LOADED), "refuted"),
            "copied": (stored, writing(FILLED, copied, LOADED.replace("%t", "%u")), "proved"),
            "its address": (stored, writing(FILLED, shown, LOADED), "unsupported"),
        }
    )


def test_other_code_must_not_see_the_table():
    taken = function(f"(%t: {TABLE}, %i: index) -> {ROW}", LOADED.replace("%m", "%r"))
    returned = function(f"(%a: {ROW}, %b: {ROW}) -> {TABLE}", FILLED.replace("%t", "%r"))
    assert_verdicts(
        {
            "an argument": (taken, taken, "unsupported", "memrefs"),
            "a result": (returned, returned, "unsupported", "memrefs"),
        }
    )
