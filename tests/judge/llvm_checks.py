"""Checks for the ops of the LLVM dialect, as `checks.py` has them for the others."""

import math

from attrs import evolve

from mlir_prove.ir.attributes import DialectAttr, TypeAttr
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, I64, INDEX, FloatType, IntegerType, VectorType
from tests.judge import checks
from tests.judge.code import POINTER, Named
from tests.judge.inputs import byte_size, element_type, width
from tests.judge.notes import Note
from tests.judge.trees import callee_of

_AS_ARITH = {
    **{"add": "addi", "sub": "subi", "mul": "muli", "trunc": "trunci"},
    **{"shl": "shli", "ashr": "shrsi", "lshr": "shrui"},
    **{"sdiv": "divsi", "udiv": "divui", "srem": "remsi", "urem": "remui"},
    **{"fadd": "addf", "fsub": "subf", "fmul": "mulf", "fdiv": "divf"},
    **{"fptosi": "fptosi", "fptoui": "fptoui", "intr.maxnum": "maxnumf", "intr.minnum": "minnumf"},
}
_WRAPS = ["none", "nsw", "nuw", "nsw, nuw"]


def _as_arith(op):
    """With the flags that the two dialects share, since the same checks serve both."""
    verb = _AS_ARITH.get(op.name.removeprefix("llvm."))
    flags = {name: value for name, value in op.attributes.items() if name == "isExact"}
    if "overflowFlags" in op.attributes:
        flags["overflowFlags"] = DialectAttr("arith.overflow", _WRAPS[op.integer("overflowFlags")])
    if "fastmathFlags" in op.attributes:
        flags["fastmath"] = DialectAttr("arith.fastmath", op.attributes["fastmathFlags"].body)
    return evolve(op, name=f"arith.{verb}", attributes=flags) if verb else None


def _room(code, type):
    """With padding."""
    null = code.let("llvm.mlir.zero : $", POINTER)
    text = f"llvm.getelementptr {null}[1] : ($) -> $, {print_type(type)}"
    return code.number(code.let(text, POINTER))


def _bytes(code, type):
    if isinstance(type, VectorType):
        return code.constant(-(-math.prod(type.shape) * width(type.element) // 8))
    if isinstance(type, IntegerType | FloatType):
        return code.constant(-(-width(type) // 8))
    return _room(code, type)


def _access(code, op, pointer, type):
    start = code.number(pointer)
    code.call("require_room", [start, _bytes(code, type)])
    usual = min(byte_size(element_type(type)), 8) if checks.is_scalar(Named("", type)) else 1
    rest = code.arith(
        "remui", start, op.integer("alignment") if "alignment" in op.attributes else usual
    )
    code.call("stop_if", [code.compare("ne", rest, 0), Note.MISALIGNED])


def _masked(code, op, operands):
    """Each lane that is on has its own pointer, or its place in a row, which may be packed."""
    pointer, mask = operands[:2] if op.results else operands[1:]
    size, skipped = byte_size((op.results or op.operands)[0].type.element), 0
    for lane in range(mask.type.shape[0]):
        is_on = code.let(f"vector.extract {mask}[{lane}] : i1 from {mask.spelt}", I1)
        length = code.arith("muli", code.cast("arith.index_castui", is_on, INDEX), size)
        own = pointer
        if isinstance(pointer.type, VectorType):
            at = code.constant(lane, I64)
            own = code.let(f"llvm.extractelement {pointer}[{at.typed}] : {pointer.spelt}", POINTER)
        code.call("require_room", [code.arith("addi", code.number(own), skipped), length])
        if op.name.endswith(("expandload", "compressstore")):
            skipped = code.arith("addi", length, skipped)
        elif own is pointer:
            skipped += size


def _copy(code, target, source, size):
    starts = [code.number(pointer) for pointer in (target, source)]
    length = code.cast("arith.index_castui", size, INDEX)
    for start in starts:
        code.call("require_room", [start, length])
    for first, second in (starts, starts[::-1]):
        gap = code.arith("subi", first, second)
        meet = code.arith("andi", code.compare("ne", gap, 0), code.compare("ult", gap, length))
        code.call("stop_if", [meet, Note.OVERLAP])


def before(code, op, operands):
    if like := _as_arith(op):
        checks.before(code, like, operands)
    elif op.name in ("llvm.load", "llvm.store"):
        _access(code, op, operands[-1], (op.results or op.operands)[0].type)
    elif op.name.startswith("llvm.intr.masked."):
        _masked(code, op, operands)
    elif op.name == "llvm.intr.memcpy":
        _copy(code, *operands)
    elif op.name in ("llvm.extractelement", "llvm.insertelement"):
        lane = code.cast("arith.index_castui", operands[-1], INDEX)
        code.call("stop_if", [code.compare("uge", lane, *operands[0].type.shape), Note.SOFT_FAULT])
    elif op.name == "llvm.intr.assume":
        code.call("stop_if", [code.compare("eq", operands[0], 0), Note.FAILED_ASSERTION])
    elif op.name == "llvm.cond_br":
        code.call("trip", [code.site()])
    elif op.name == "llvm.unreachable" or callee_of(op) == "abort":
        code.call("stop_if", [code.constant(1, I1), Note.FAILED_ASSERTION])


def add_room(code, pointer, type, count=1):
    code.call("add_room", [code.number(pointer), code.arith("muli", _room(code, type), count)])


def after(code, op, operands, result):
    if op.name == "llvm.alloca":
        count = code.cast("arith.index_castui", operands[0], INDEX)
        add_room(code, result, op.attribute("elem_type", TypeAttr).type, count)
    if op.name == "llvm.mlir.poison" and not checks.is_scalar(result):
        return checks.with_junk_members(code, result)
    if not checks.is_scalar(result):
        return result
    if "isDisjoint" in op.attributes:
        return checks.spoilt(code, op, code.compare("ne", code.arith("andi", *operands), 0), result)
    if "nonNeg" in op.attributes:
        return checks.spoilt(code, op, code.compare("slt", operands[0], 0), result)
    for flag in {"is_zero_poison", "is_int_min_poison"} & op.attributes.keys():
        if op.integer(flag):
            bad = 0 if "zero" in flag else -(2 ** (width(result.type) - 1))
            return checks.spoilt(code, op, code.compare("eq", operands[0], bad), result)
    like = _as_arith(op)
    return checks.after(code, like, operands, result) if like else result
