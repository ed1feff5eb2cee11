"""Prints and calls. The name of an external function says what whoever runs it makes it do."""

import re
from collections.abc import Sequence

from attrs import evolve

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.steps import rows, scalars
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, I32, I64, INDEX, FloatType, MemRefType, TensorType, Type


def call_text(b: Builder, role: str, operands: Sequence[Known], result: Type | None = None) -> str:
    inputs = listed([operand.spelt for operand in operands])
    signature = f"({inputs}) -> ({print_type(result) if result else ''})"
    name = "_".join([f"@{role}", *re.findall(r"\w+", signature)])
    b.symbols[name] = f"func.func private {name}{signature}"
    return f"func.call {name}({listed(operands)}) : {signature}"


def shown(b: Builder, value: Known) -> None:
    is_printable = scalars.width_of(value.element) <= 64 and value.element != FloatType("f16")
    if is_printable and not isinstance(value.type, TensorType | MemRefType) and b.chance(0.6):
        b.say(f"vector.print {value.typed}")
    else:
        b.say(call_text(b, "log", [value]))


def show(b: Builder) -> None:
    found = b.recent(lambda value: not isinstance(value.type, TensorType))
    shown(b, found or b.scalar(b.element))


def show_converted(b: Builder) -> None:
    type_ = b.one_of([I1, INDEX, b.element])
    shown(b, scalars.converted(b, b.scalar(type_), b.one_of([I32, I64, INDEX])))


def count(b: Builder) -> None:
    """Gives another number each time."""
    b.define(call_text(b, "next", [], b.element), b.element)


def peek_at(b: Builder, source: Known) -> Known:
    """Reads a buffer, and leaves no trace."""
    return b.define(call_text(b, "peek", [source], source.element), source.element)


def peek(b: Builder) -> None:
    peek_at(b, rows.row(b))


def write(b: Builder) -> None:
    """Writes its last argument."""
    sources = [rows.row(b) for _ in range(b.one_of([0, 1, 1]))]
    b.say(call_text(b, "write", [*sources, rows.row(b, is_written=True)]))


def pick(b: Builder) -> None:
    """Gives its argument back."""
    source = rows.row(b)
    picked = b.define_like(call_text(b, "pick", [source], source.type), evolve(source))
    for _ in range(b.one_of([0, 2, 3])):
        target, at = b.one_of([source, picked]), b.index_below(b.length)
        if b.chance(0.5):
            rows.load_from(b, target, at)
        else:
            rows.store_to(b, b.scalar(b.element), target, at)


def _require(b: Builder, condition: Known) -> None:
    """`check` ends the program if its argument is false."""
    if b.chance(0.2):
        b.say(f'cf.assert {condition}, "checked"')
    else:
        b.say(call_text(b, "check", [condition]))


def checked_load(b: Builder) -> None:
    source, at, length = rows.row(b), b.scalar(INDEX), b.index_constant(b.length)
    _require(b, b.define(f"arith.cmpi ult, {at}, {length.typed}", I1))
    rows.load_from(b, source, at)


def checked_division(b: Builder) -> None:
    lhs, rhs, zero = b.scalar(I32), b.argument(I32), b.constant(0, I32)
    _require(b, b.define(f"arith.cmpi sgt, {rhs}, {zero.typed}", I1))
    b.define(f"arith.{b.one_of(['divsi', 'divui', 'remsi'])} {lhs}, {rhs.typed}", I32)


def helper(b: Builder) -> None:
    """Calls a private function, to which a new builder gives a body."""
    if len(b.symbols) > 3:
        raise DoesNotFit
    inner = Builder(b.random, [*rows.ACCESSES, scalars.binary, show], b.kinds, b.is_careful)
    inner.element, inner.length, inner.symbols = b.element, b.length, b.symbols
    inner.take_steps(b.one_of([1, 2, 3]))
    result, name = inner.scalar(b.element), f"@helper{len(b.symbols)}"
    operands = [_fitting(b, parameter) for parameter in inner.arguments]
    parameters = listed([f"{value}: {value.spelt}" for value in inner.arguments])
    lines = [f"func.func private {name}({parameters}) -> {result.spelt} {{", *inner.lines]
    b.symbols[name] = "\n".join([*lines, f"  return {result.typed}", "}"])
    signature = f"({listed([operand.spelt for operand in operands])}) -> {result.spelt}"
    b.define(f"func.call {name}({listed(operands)}) : {signature}", result.type)


def _fitting(b: Builder, parameter: Known) -> Known:
    if isinstance(parameter.type, MemRefType):
        return rows.row(b, is_written=True)
    if parameter.number is not None:
        return b.index(parameter.number)
    return b.index_below(parameter.bound) if parameter.bound else b.scalar(parameter.type)


STEPS = (
    show,
    show,
    show_converted,
    count,
    peek,
    write,
    pick,
    checked_load,
    checked_division,
    helper,
)
