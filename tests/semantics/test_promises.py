"""A promise in an attribute binds the target, and frees it where the source made it too."""

import pytest

from mlir_prove.checker import check
from tests.semantics.notation import function
from tests.semantics.verdicts import check_all

BUFFER = "(%m: !M1, %i: index, %x: i32, %v: !V1, %k: !VB)"
ACCESSES = {
    "memref.load": ("i32", "%r = memref.load %m[%i] ALIGN : !M1"),
    "memref.store": ("", "memref.store %x, %m[%i] ALIGN : !M1"),
    "vector.load": ("!V1", "%r = vector.load %m[%i] ALIGN : !M1, !V1"),
    "vector.store": ("", "vector.store %v, %m[%i] ALIGN : !M1, !V1"),
    "maskedload": ("!V1", "%r = vector.maskedload %m[%i], %k, %v ALIGN : !M1, !VB, !V1 into !V1"),
    "maskedstore": ("", "vector.maskedstore %m[%i], %k, %v ALIGN : !M1, !VB, !V1"),
}


def aligned(name, alignment):
    result, body = ACCESSES[name]
    attribute = f"{{alignment = {alignment}}}" if alignment else ""
    return function(BUFFER + f" -> {result}" * bool(result), body.replace("ALIGN", attribute))


def assumed(alignment, used="%a"):
    promise = f"%a = memref.assume_alignment %m, {alignment} : !M1"
    return function(f"{BUFFER} -> i32", f"{promise}; %r = memref.load {used}[%i] : !M1")


def assumed_of_old(alignment):
    promise = f'"memref.assume_alignment"(%m) <{{alignment = {alignment} : i32}}> : (!M1) -> ()'
    return function(f"{BUFFER} -> i32", f"{promise}; %r = memref.load %m[%i] : !M1")


def after_assuming(scale, attribute):
    body = f"""%a = memref.assume_alignment %m, 16 : !M1; %j = arith.muli %i, {scale}_index : index
        %r = memref.load %a[%j] {attribute} : !M1"""
    return function(f"{BUFFER} -> i32", body)


def gather(word, coordinates="%c"):
    types = "(tensor<4x4xi32>, tensor<2x2xindex>) -> tensor<2xi32>"
    body = f"""%d = arith.constant dense<[[1, 2], [1, 3]]> : tensor<2x2xindex>
        %r = tensor.gather %t[{coordinates}] gather_dims([0, 1]) {word} : {types}"""
    return function("(%t: tensor<4x4xi32>, %c: tensor<2x2xindex>) -> tensor<2xi32>", body)


def index(body):
    return function("(%x: index, %y: index) -> index", body)


def linear(word, basis, first="%x", second="%y"):
    return index(f"%r = affine.linearize_index {word} [{first}, {second}] by ({basis}) : index")


def outer(basis, then=""):
    results = "%q, %s" if then else "%r, %s"
    return index(f"{results} = affine.delinearize_index %x into ({basis}) : index, index; {then}")


def transfer(flags, rows="%i"):
    body = f"""%r = vector.transfer_read %m[{rows}, 9_index], %p {{in_bounds = [{flags}]}}
        : memref<4x4xi32>, !V2"""
    return function("(%m: memref<4x4xi32>, %i: index, %p: i32) -> !V2", body)


def sum_of_three(first, second, third):
    """In that order, each step is free of overflow."""
    return index(f"""%s = arith.addi {first}, {second} overflow<nsw> : index
        %t = arith.addi %s, {third} overflow<nsw> : index
        %r = arith.shrsi %t, 1_index : index""")


def linear_of_three(coordinates, basis):
    return index(f"""%t = affine.linearize_index [{coordinates}] by ({basis}) : index
        %r = arith.shrsi %t, 1_index : index""")


PLAIN = aligned("memref.load", 0)
NOT_NEGATIVE = "%r = arith.maxsi %q, 0_index : index"

RIGHT = {
    **{f"{name} weakened": (aligned(name, 16), aligned(name, 8)) for name in ACCESSES},
    **{f"{name} natural": (aligned(name, 0), aligned(name, 4)) for name in ACCESSES},
    "an unused assumption": (PLAIN, assumed(16, used="%m")),
    "a weaker assumption": (assumed(16), assumed(8)),
    "an old assumption": (assumed_of_old(16), assumed(16)),
    "an assumption carried over": (after_assuming(4, ""), after_assuming(4, "{alignment = 16}")),
    "unique dropped": (gather("unique"), gather("")),
    "unique and true": (gather("", "%d"), gather("unique", "%d")),
    "disjoint with a negative start": (
        linear("", "3, 4", "-1_index", "2_index"),
        linear("disjoint", "3, 4", "-1_index", "2_index"),
    ),
    "disjoint within a unit bound": (linear("disjoint", "1, 4"), index("%y")),
    "terms that fit in any order": (
        sum_of_three("%x", "0_index", "0_index"),
        linear_of_three("0_index, %x, 0_index", "1, 1"),
    ),
    "a unit outer bound": (outer("1, 4"), index("%r = arith.constant 0 : index")),
    "an outer bound dropped": (outer("3, 4"), outer("4")),
    "in_bounds and true": (transfer("false, false", "2_index"), transfer("true, false", "2_index")),
}

WRONG = {
    **{f"{name} strengthened": (aligned(name, 8), aligned(name, 16)) for name in ACCESSES},
    "an assumption used": (PLAIN, assumed(16)),
    "an unused assumption relied on": (assumed(16, used="%m"), assumed(16)),
    "an old assumption added": (PLAIN, assumed_of_old(16)),
    "an assumption misapplied": (after_assuming(2, ""), after_assuming(2, "{alignment = 16}")),
    "unique added": (gather(""), gather("unique")),
    "disjoint added": (linear("", "4"), linear("disjoint", "4")),
    "disjoint taken as not negative": (
        linear("disjoint", "3, 4"),
        index(f"%q = affine.linearize_index [%x, %y] by (4) : index; {NOT_NEGATIVE}"),
    ),
    "a stride that overflows": (
        sum_of_three("%x", "0_index", "0_index"),
        linear_of_three("0_index, 0_index, %x", f"{2**62}, 4"),
    ),
    "an outer bound added": (outer("4"), outer("3, 4")),
    "an outer bound taken as not negative": (outer("3, 4"), outer("3, 4", NOT_NEGATIVE)),
    "a large position cut short": (
        outer("4"),
        outer("4", f"%r = arith.minsi %q, {2**60}_index : index"),
    ),
    "in_bounds where all is padding": (transfer("false, false"), transfer("true, false")),
}


@pytest.mark.parametrize(("pairs", "verdict"), [(RIGHT, "proved"), (WRONG, "refuted")])
def test_each_pair_gets_its_verdict(pairs, verdict):
    found = dict(zip(pairs, check_all(pairs.values()), strict=True))
    assert {name: r.verdict for name, r in found.items()} == dict.fromkeys(pairs, verdict)


def test_terms_that_fit_only_in_their_order_neither_prove_nor_refute():
    pair = (
        sum_of_three("%x", "-1_index", "1_index"),
        linear_of_three("%x, -1_index, 1_index", "1, 1"),
    )
    assert [result.verdict for result in check(*pair, timeout=60)] == ["tested"]
