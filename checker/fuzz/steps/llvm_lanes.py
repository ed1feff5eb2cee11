"""The LLVM dialect's ops that make, rearrange and combine lanes."""

from mlir_prove.checker.fuzz.builder import FLOATS, INTEGERS, Builder, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.llvm_numbers import generic
from mlir_prove.ir.types import F32, F64, I1, I32, VectorType

_INTEGER_KINDS = "add mul and or xor smax smin umax umin"
_PREDICATED = f"{_INTEGER_KINDS} fadd fmul fmax fmin"
_KINDS = f"{_PREDICATED} fmaximum fminimum"


def _some(b: Builder, lanes: int = 0) -> Known:
    return b.vector([lanes or b.between(1, 6)], b.one_of([*INTEGERS[1:], *FLOATS]))


@makes("llvm.", "extractelement insertelement")
def one_lane(b: Builder) -> None:
    vector = _some(b)
    position = b.argument(b.one_of(INTEGERS[1:]), bound=vector.sizes[0])
    if b.op("llvm.", "extractelement insertelement") == "extractelement":
        generic(b, "extractelement", [vector, position], vector.element)
    else:
        generic(b, "insertelement", [vector, b.argument(vector.element), position], vector.type)


@makes("llvm.", "shufflevector")
def shuffle(b: Builder) -> None:
    first = _some(b)
    mask = [b.between(-1, 2 * first.sizes[0] - 1) for _ in range(b.between(1, 8))]
    operands = [first, b.argument(first.type, first.sizes)]
    result = VectorType((len(mask),), first.element)
    generic(b, "shufflevector", operands, result, f"mask = array<i32: {listed(mask)}>")


@makes("llvm.intr.vector.", "extract insert")
def part(b: Builder) -> None:
    length, parts = b.one_of([1, 2, 4]), b.one_of([2, 4])
    whole, position = _some(b, length * parts), f"pos = {length * b.between(0, parts - 1)} : i64"
    if b.op("llvm.intr.vector.", "extract insert") == "extract":
        generic(b, "intr.vector.extract", [whole], VectorType((length,), whole.element), position)
    else:
        generic(
            b,
            "intr.vector.insert",
            [whole, b.vector([length], whole.element)],
            whole.type,
            position,
        )


@makes("llvm.intr.", "stepvector get.active.lane.mask")
def lane_numbers(b: Builder) -> None:
    lanes, element = (b.between(1, 8),), b.one_of(INTEGERS[1:])
    if b.op("llvm.intr.", "stepvector get.active.lane.mask") == "stepvector":
        generic(b, "intr.stepvector", [], VectorType(lanes, element))
        return
    for bound in (8, None):
        ends = [b.argument(element, bound=bound) for _ in range(2)]
        generic(b, "intr.get.active.lane.mask", ends, VectorType(lanes, I1))


def _reducible(b: Builder, kind: str) -> Known:
    elements = INTEGERS[1:] if kind in _INTEGER_KINDS.split() else (F32, F64)
    return b.vector([b.between(1, 6)], b.one_of(elements))


@makes("llvm.intr.vector.reduce.", _KINDS)
def reduction(b: Builder) -> None:
    kind = b.op("llvm.intr.vector.reduce.", _KINDS)
    vector = _reducible(b, kind)
    start = [b.argument(vector.element)] if kind in ("fadd", "fmul") else []
    generic(b, f"intr.vector.reduce.{kind}", [*start, vector], vector.element)


@makes("llvm.intr.vp.reduce.", _PREDICATED)
def predicated_reduction(b: Builder) -> None:
    kind = b.op("llvm.intr.vp.reduce.", _PREDICATED)
    vector = _reducible(b, kind)
    mask, length = b.vector(vector.sizes, I1), b.argument(I32, bound=vector.sizes[0] + 1)
    operands = [b.argument(vector.element), vector, mask, length]
    generic(b, f"intr.vp.reduce.{kind}", operands, vector.element)
