"""A DMA moves its elements at some time between its start and its wait."""

import subprocess

import pytest

from mlir_prove.checker import check
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.verifier import verify
from tests.environment import tool
from tests.semantics.notation import function
from tests.semantics.verdicts import assert_verdicts

SLOW, FAST, TAGS = "memref<4x8xi32>", "memref<8xi32, 1>", "memref<2xi32>"
BUFFERS = (
    f"%b = memref.alloc() : {FAST}; %c = memref.alloc() : {FAST}; %t = memref.alloc() : {TAGS}"
)
READ = f"%r = affine.load %b[3] : {FAST}"
WRITE = f"affine.store %x, %m[1, 3] : {SLOW}"


def program(*lines):
    callee = f"func.func private @g({FAST})"
    return function(f"(%m: {SLOW}, %x: i32) -> i32", ";".join([BUFFERS, *lines]), callee)


def start(to="%b", tag=0, at="1, 0", rest=""):
    return f"affine.dma_start %m[{at}], {to}[0], %t[{tag}], 8_index{rest} : {SLOW}, {FAST}, {TAGS}"


def wait(tag=0, size=8):
    return f"affine.dma_wait %t[{tag}], {size}_index : {TAGS}"


def element(at, *more):
    return program(f"%r = affine.load %m[{at}] : {SLOW}", *more)


def test_what_a_dma_moves():
    strided = program(start(at="0, 1", rest=", 8_index, 2_index"), wait(), READ)
    back = f"affine.dma_start %b[0], %m[0, 1], %t[0], 8_index, 8_index, 2_index : {FAST}, {SLOW}"
    filled = f"linalg.fill ins(%x : i32) outs(%b : {FAST})", READ
    stores = [f"affine.store %x, %m[{i}, {j}] : {SLOW}" for i in range(4) for j in (1, 2)]
    scattered = program(*filled, f"{back}, {TAGS}", wait())
    assert_verdicts(
        {
            "a row": (element("1, 3"), program(start(), wait(), READ), "proved"),
            "across rows": (element("2, 1"), program(start(at="1, 6"), wait(), READ), "proved"),
            "strided read": (element("1, 2"), strided, "proved"),
            "stride ignored": (element("0, 4"), strided, "refuted"),
            "strided write": (program(*filled, *stores), scattered, "proved"),
            "a store more": (program(*filled, *stores, WRITE), scattered, "refuted"),
            "past the end": (
                element("3, 4"),
                program(start(at="3, 1"), wait(), READ),
                *("refuted", "out of bounds"),
            ),
        }
    )


def test_what_may_happen_before_the_wait():
    source, race = element("1, 3"), "between its start and its wait"
    free, call = f"memref.dealloc %c : {FAST}", f"func.call @g(%c) : ({FAST}) -> ()"
    other = f"affine.store %x, %m[2, 3] : {SLOW}"
    loop = f"affine.for %i = 0 to 8 {{ affine.store %x, %m[%i floordiv 7, 0] : {SLOW} }}"
    done = start(), wait(), READ
    assert_verdicts(
        {
            "early read": (source, program(start(), READ, wait()), "refuted", race),
            "source written": (
                element("1, 3", WRITE),
                program(start(), WRITE, wait(), READ),
                *("refuted", race),
            ),
            "written in a loop": (
                element("1, 3", loop),
                program(start(), loop, wait(), READ),
                *("refuted", race),
            ),
            "freed": (source, program(*done, start("%c"), free, wait()), "refuted", race),
            "another row written": (
                element("1, 3", other),
                program(start(), other, wait(), READ),
                "proved",
            ),
            "two at once": (
                source,
                program(start(), start("%c", 1), wait(1), wait(), READ),
                "proved",
            ),
            "read after the other's wait": (
                source,
                program(start(), start("%c", 1), wait(1), READ, wait()),
                *("refuted", race),
            ),
            "one tag for two": (
                source,
                program(start(), start("%c"), wait(), wait(), READ),
                *("tested", race),
            ),
            "one tag hides no source": (
                program(start(), start("%c"), wait(), wait(), READ),
                element("1, 4"),
                "refuted",
            ),
            "a call": (
                element("1, 3", call),
                program(start(), call, wait(), READ),
                *("tested", race),
            ),
            "another size": (source, program(start(), wait(size=4), READ), "tested", "size"),
            "no wait": (source, program(start(), READ), "unsupported", "no wait"),
            "no start": (source, program(*done, wait()), "unsupported", "no start"),
            "another tag": (source, program(start(), wait(1), READ), "unsupported", "dma_wait"),
        }
    )


COPIED = """
func.func @f(%m: memref<16x32x{0}>) {{
  affine.for %i = 2 to 10 {{
    affine.for %j = 4 to 12 {{
      %x = affine.load %m[%i, %j] : memref<16x32x{0}>
      %y = arith.addi %x, %x : {0}
      affine.store %y, %m[%i, %j] : memref<16x32x{0}>
    }}
  }}
  return
}}
"""


def through(text, *passes):
    command = [tool("mlir-opt-22"), *passes]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


@pytest.mark.parametrize("type", ["i32", "vector<3xi32>"])
def test_generated_dmas_are_proved_and_so_is_their_lowering(type):
    source = COPIED.format(type)
    copied = through(source, "--affine-data-copy-generate=generate-dma fast-mem-space=1")
    lowered = through(copied, "--lower-affine")
    assert "affine.dma_start" in copied and "memref.dma_start" in lowered
    for target in (copied, lowered):
        assert through(print_op(parse(target))) == through(target)
        assert check(source, target, timeout=120)[0].verdict.value == "proved"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (start(at="1"), "indices"),
        (start(rest=", 8_index"), "left over"),
        (f'"memref.dma_start"(%m) : ({SLOW}) -> ()', "too few"),
        ('"memref.dma_start"(%x) : (i32) -> ()', "ranked memref"),
    ],
)
def test_a_malformed_dma_is_invalid(line, message):
    with pytest.raises(InvalidIR, match=message):
        verify(parse(program(line, READ)))
