"""The LLVM dialect's pointers, memory, aggregates and branches. No pointer leaves its step."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import FLOATS, INTEGERS, Builder, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.llvm_numbers import generic
from mlir_prove.checker.fuzz.steps.scalars import width_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    F32,
    F64,
    I1,
    I32,
    I64,
    ArrayType,
    PointerType,
    StructType,
    Type,
    VectorType,
)

_POINTER = PointerType()
_NUMBERS = (*INTEGERS[1:], *FLOATS)
_INTEGER_UPDATES = "xchg add sub _and _or _xor max min umax umin"
_MASKED = "load store gather scatter expandload compressstore"


def _hidden(b: Builder, value: Known) -> Known:
    """It cannot be a result."""
    b.visible.remove(value)
    return value


def _number(b: Builder, number: int) -> Known:
    return _hidden(b, b.define(f"llvm.mlir.constant({number} : i64) : $", I64))


def _after(b: Builder, start: Known, indices: Sequence[int | Known], type: Type) -> Known:
    types = listed([start.spelt, *[index.spelt for index in indices if isinstance(index, Known)]])
    text = f"llvm.getelementptr {b.one_of(['', 'inbounds', 'nuw'])} {start}[{listed(indices)}]"
    return _hidden(b, b.define(f"{text} : ({types}) -> $, {print_type(type)}", start.type))


def _stack(b: Builder, type: Type, length: int) -> Known:
    text = f"llvm.alloca {_number(b, length)} x {print_type(type)} : (i64) -> $"
    return _hidden(b, b.define(text, _POINTER))


def _store(b: Builder, value: Known, pointer: Known) -> None:
    b.say(f"llvm.store {value}, {pointer} : {value.spelt}, {pointer.spelt}")


def _load(b: Builder, pointer: Known, type: Type) -> Known:
    return b.define(f"llvm.load {pointer.typed} -> $", type)


def _filled(b: Builder, start: Known, element: Type, length: int) -> Known:
    for at in range(length):
        _store(b, b.argument(element), _after(b, start, [at], element))
    return start


def _row(b: Builder, element: Type, length: int) -> Known:
    return _filled(b, _stack(b, element, length), element, length)


def _show(b: Builder, start: Known, element: Type, length: int) -> None:
    for at in range(length):
        _load(b, _after(b, start, [at], element), element)


def _call(b: Builder, name: str, argument: Known, result: Type | None = None) -> str:
    spelt = f" -> {print_type(result)}" if result else ""
    b.symbols[name] = f"llvm.func @{name}({argument.spelt}){spelt}"
    return f"llvm.call @{name}({argument}) : ({argument.spelt}){spelt or ' -> ()'}"


@makes("llvm.", "alloca load store call addrspacecast intr.assume intr.prefetch")
@makes("llvm.intr.", "stacksave stackrestore")
def one_element(b: Builder) -> None:
    element, length = b.one_of(_NUMBERS), b.between(1, 4)
    is_heap = b.wanted == "llvm.call"
    if is_heap:
        size = _number(b, length * width_of(element) // 8)
        start = _hidden(b, b.define(_call(b, "malloc", size, _POINTER), _POINTER))
    else:
        start = _stack(b, element, length)
    _filled(b, start, element, length)
    mark = _hidden(b, b.define("llvm.intr.stacksave : $", _POINTER))
    index = b.argument(b.one_of(INTEGERS[1:]), bound=length)
    pointer = _after(b, start, [index], element)
    far = _hidden(b, b.define(f"llvm.addrspacecast {pointer.typed} to $", PointerType(1)))
    _store(b, _load(b, _row(b, element, 1), element), far)
    b.say(f"llvm.intr.stackrestore {mark.typed}")
    holds = b.define(f'llvm.icmp "uge" {pointer}, {start.typed}', I1)
    b.say(f"llvm.intr.assume {holds.typed}")
    hints = "cache = 1 : i32, hint = 3 : i32, rw = 0 : i32"
    b.say(f'"llvm.intr.prefetch"({start}) <{{{hints}}}> : ({start.spelt}) -> ()')
    _show(b, start, element, length)
    if is_heap:
        b.say(_call(b, "free", start))


def _aggregate(b: Builder, depth: int = 2) -> Type:
    def member() -> Type:
        return _aggregate(b, depth - 1) if depth > 1 and b.chance(0.4) else b.one_of(_NUMBERS)

    if b.chance(0.3):
        return ArrayType(length=b.between(1, 3), element=member())
    return StructType(tuple([member() for _ in range(b.between(2, 3))]))


def _leaves(type: Type, position: tuple[int, ...] = ()) -> list[tuple[tuple[int, ...], Type]]:
    if not isinstance(type, StructType | ArrayType):
        return [(position, type)]
    members = type.fields if isinstance(type, StructType) else [type.element] * type.length
    return [leaf for at, own in enumerate(members) for leaf in _leaves(own, (*position, at))]


@makes("llvm.", "getelementptr ptrtoint")
def layout(b: Builder) -> None:
    """How far each member of an aggregate lies from the start of an array of them."""
    type = _aggregate(b)
    start = _stack(b, type, 3)
    first = _hidden(b, b.define(f"llvm.ptrtoint {start.typed} to $", I64))
    for position, _ in _leaves(type):
        member = _after(b, start, [b.argument(I32, bound=3), *position], type)
        address = _hidden(b, b.define(f"llvm.ptrtoint {member.typed} to $", I64))
        b.define(f"llvm.sub {address}, {first.typed}", I64)


@makes("llvm.", "inttoptr")
def through_an_address(b: Builder) -> None:
    element, length = b.one_of(_NUMBERS), b.between(2, 4)
    address = _hidden(b, b.define(f"llvm.ptrtoint {_row(b, element, length).typed} to $", I64))
    shift = _number(b, b.between(0, length - 1) * width_of(element) // 8)
    moved = _hidden(b, b.define(f"llvm.add {address}, {shift.typed}", I64))
    _load(b, _hidden(b, b.define(f"llvm.inttoptr {moved.typed} to $", _POINTER)), element)


@makes("llvm.", "insertvalue extractvalue mlir.zero mlir.poison mlir.undef")
def members(b: Builder) -> None:
    type, name = _aggregate(b), b.op("llvm.mlir.", "zero poison undef")
    whole, leaves = _hidden(b, b.define(f"llvm.mlir.{name} : $", type)), _leaves(type)
    written = b.random.sample(leaves, b.between(1, len(leaves)))
    for position, leaf in written:
        text = f"llvm.insertvalue {b.argument(leaf)}, {whole}{list(position)} : $"
        whole = _hidden(b, b.define(text, type))
    for position, leaf in written if name == "undef" else leaves:
        b.define(f"llvm.extractvalue {whole}{list(position)} : {whole.spelt}", leaf)


@makes("llvm.", "mlir.constant select")
def one_of_two(b: Builder) -> None:
    element, lanes = b.one_of(_NUMBERS), (b.between(1, 4),)
    number = b.define(f"llvm.mlir.constant({b.literal(element)} : $) : $", element)
    generic(b, "select", [b.argument(I1), number, b.argument(element)], element)
    b.define(f"llvm.mlir.constant({b.literal(I64)} : index) : $", b.one_of([I32, I64]))
    type = VectorType(lanes, element)
    row = b.define(f"llvm.mlir.constant(dense<{b.elements(element, lanes)}> : $) : $", type, lanes)
    generic(b, "select", [b.vector(lanes, I1), row, b.argument(type, lanes)], type)


@makes("llvm.mlir.", "global addressof")
def table(b: Builder) -> None:
    element, length = b.one_of(_NUMBERS), b.between(1, 4)
    name, shape = f"table{len(b.symbols)}", f"{length} x {print_type(element)}"
    contents = f"dense<{b.elements(element, [length])}> : tensor<{shape.replace(' ', '')}>"
    b.symbols[name] = (
        f"llvm.mlir.global private constant @{name}({contents}) : !llvm.array<{shape}>"
    )
    start = _hidden(b, b.define(f"llvm.mlir.addressof @{name} : $", _POINTER))
    _load(b, _after(b, start, [b.argument(I64, bound=length)], element), element)


@makes("llvm.intr.", "memcpy")
def copy(b: Builder) -> None:
    element, length = b.one_of(_NUMBERS), b.between(2, 4)
    rows, count = [_row(b, element, length) for _ in range(2)], b.between(0, length)
    ends = [_after(b, row, [b.between(0, length - count)], element) for row in rows]
    operands = listed([*ends, _number(b, count * width_of(element) // 8)])
    types = "(!llvm.ptr, !llvm.ptr, i64) -> ()"
    b.say(f'"llvm.intr.memcpy"({operands}) <{{isVolatile = false}}> : {types}')
    _show(b, rows[0], element, length)


@makes("llvm.", "atomicrmw")
def updates(b: Builder) -> None:
    integer, real = b.one_of(INTEGERS[1:]), b.one_of([F32, F64])
    for kind in f"{_INTEGER_UPDATES} fadd fmaximum fminimum".split():
        element = real if kind.startswith("f") else integer
        cell, value = _row(b, element, 1), b.argument(element)
        b.define(f"llvm.atomicrmw {kind} {cell}, {value} acq_rel : {cell.spelt}, $", element)
        _load(b, cell, element)


@makes("llvm.", "cmpxchg")
def exchange(b: Builder) -> None:
    element = b.one_of(INTEGERS[1:])
    cell = _row(b, element, 1)
    for expected in (b.argument(element), _load(b, cell, element)):
        operands = listed([cell, expected, b.argument(element)])
        text = f"llvm.cmpxchg {operands} acq_rel monotonic : {cell.spelt}, {expected.spelt}"
        pair = _hidden(b, b.define(text, StructType((element, I1))))
        for at, member in enumerate((element, I1)):
            b.define(f"llvm.extractvalue {pair}[{at}] : {pair.spelt}", member)
    _load(b, cell, element)


@makes("llvm.intr.masked.", _MASKED)
def masked(b: Builder) -> None:
    name, element, lanes = (
        b.op("llvm.intr.masked.", _MASKED),
        b.one_of(_NUMBERS),
        (b.between(2, 4),),
    )
    place = row = _row(b, element, *lanes)
    mask, vector = b.vector(lanes, I1), b.vector(lanes, element)
    if name in ("gather", "scatter"):
        at = b.argument(VectorType(lanes, I32), lanes, bound=lanes[0])
        text = f"llvm.getelementptr {row}[{at}] : ({row.spelt}, {at.spelt}) -> $"
        place = _hidden(b, b.define(f"{text}, {print_type(element)}", VectorType(lanes, _POINTER)))
    aligned = "" if name in ("expandload", "compressstore") else "alignment = 1 : i32"
    if name in ("load", "gather", "expandload"):
        generic(b, f"intr.masked.{name}", [place, mask, vector], vector.type, aligned)
        return
    operands = [vector, place, mask]
    types = listed([operand.spelt for operand in operands])
    b.say(f'"llvm.intr.masked.{name}"({listed(operands)}) {{{aligned}}} : ({types}) -> ()')
    _show(b, row, element, *lanes)


@makes("llvm.", "func return br cond_br switch")
def branches(b: Builder) -> None:
    """A function that adds up what a switch picks on each trip of a loop."""
    name, type = f"sum{len(b.symbols)}", b.one_of(INTEGERS[1:])
    b.symbols[name] = f"""llvm.func @{name}(%n: ?, %x: ?, %y: ?) -> ? {{
  %zero = llvm.mlir.constant(0 : ?) : ?
  %one = llvm.mlir.constant(1 : ?) : ?
  llvm.br ^test(%zero, %zero : ?, ?)
^test(%i: ?, %sum: ?):
  %more = llvm.icmp "slt" %i, %n : ?
  llvm.cond_br %more, ^pick, ^end
^pick:
  llvm.switch %i : ?, ^add(%i : ?) [0: ^add(%x : ?), {b.between(1, 3)}: ^add(%y : ?)]
^add(%term: ?):
  %next = llvm.add %i, %one : ?
  %new = llvm.add %sum, %term : ?
  llvm.br ^test(%next, %new : ?, ?)
^end:
  llvm.return %sum : ?
}}""".replace("?", print_type(type))
    operands = [b.argument(type, bound=6), b.argument(type), b.argument(type)]
    b.define(f"llvm.call @{name}({listed(operands)}) : ($, $, $) -> $", type)
