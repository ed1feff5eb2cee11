"""A module whose `@main` builds the witness, calls both versions and prints what they give."""

import contextlib
import math
import re
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from attrs import evolve

from mlir_prove.checker.counterexample.data import Counterexample, Reproducer, View
from mlir_prove.checker.counterexample.grids import part_arrays
from mlir_prove.checker.counterexample.inputs import Given
from mlir_prove.checker.pair import Pair
from mlir_prove.ir.attributes import StridedLayout, StringAttr, SymbolRef, TypeAttr, UnitAttr
from mlir_prove.ir.operation import Block, Operation, Region
from mlir_prove.ir.syntax import print_attribute, print_op, print_type
from mlir_prove.ir.types import (
    I32,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    LanesType,
    MemRefType,
    PointerType,
    TensorType,
    Type,
    VectorType,
)
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.replay.valuation import Cells
from mlir_prove.semantics.state.program import Program, has_body, signature_of
from mlir_prove.semantics.values import domain_of, element_of, width_of

_MOST_PRINTED = 4096
_MOST_SHOWN = 2**16
_CAVEATS = {
    "undefined-behaviour": "Undefined behaviour need not have a symptom.",
    "poison": "Poison is any value at run time, and may happen to be the right one.",
    "descriptor": "The contents may agree: the fault is in where they are kept.",
    "destination": "The contents may agree: the fault is in where they are kept.",
    "leak": "A leak changes no result.",
}


def reproducer_of(found: Counterexample, pair: Pair, givens: list[Given]) -> Reproducer | None:
    """None for TOSA, which MLIR can run only through the lowerings that are in question."""
    if any(name.startswith("tosa.") for name in pair.source.op_names | pair.target.op_names):
        return None
    ops = [*pair.source.operations, *pair.target.operations]
    if not all(map(_can_be_reconciled, ops)):
        return None
    # The runtime's functions keep their names, and both sides share them.
    runtime = {
        op.string("sym_name"): op
        for program in (pair.source, pair.target)
        for op in program.symbols.values()
        if op.name == "llvm.func" and not has_body(op)
    }
    main, symbols = _Main(givens, found), list(map(print_op, runtime.values()))
    for side, program in (("before", pair.source), ("after", pair.target)):
        for symbol in [op for op in program.used if op.name != "llvm.func"]:
            is_external = symbol.name == "func.func" and not has_body(symbol)
            renamed = _renamed(symbol, side)
            symbols.append(main.stub(renamed) if is_external else print_op(renamed))
    main.call(
        "before", pair.source, [("result", n) for n in range(len(pair.convention.deliveries))]
    )
    main.call("after", pair.target, [(d.by, d.position) for d in pair.convention.deliveries])
    caveats = [_CAVEATS[found.kind]] if found.kind in _CAVEATS else []
    if any(given.cells.poison.any() for given in givens):
        caveats.append("An input is poison, for which an ordinary value stands here.")
    if any(given.view is None and given.name.startswith("@") for given in givens):
        caveats.append("External functions are stubs here, which write nothing and return zeros.")
    values = [v for p in (pair.source, pair.target) for op in p.operations for v in op.operands]
    if any(isinstance(value.type, LanesType) for value in values):
        caveats.append("A memref of vectors is one of scalars here, with the lanes as last axes.")
    body = "\n".join(["func.func @main() {", *main.lines, "  return", "}"])
    parts = [*symbols, *main.constants, "func.func private @fflush(i64) -> i32", body]
    return Reproducer("\n\n".join(parts) + "\n", tuple(caveats))


def _can_be_reconciled(op: Operation) -> bool:
    """MLIR's default lowering has no bare pointers and no 32-bit `index`."""
    is_cast = op.name == "builtin.unrealized_conversion_cast"
    types = [value.type for value in (*op.operands, *op.results)] if is_cast else []
    return not any(isinstance(type, PointerType) for type in types) and {*types} != {I32, INDEX}


def _renamed(op: Operation, side: str) -> Operation:
    attributes = dict(op.attributes)
    for name, attribute in op.attributes.items():
        if name == "sym_name" and isinstance(attribute, StringAttr):
            attributes[name] = StringAttr(f"{side}_{attribute.value}")
        elif (
            name in ("callee", "name")
            and isinstance(attribute, SymbolRef)
            and op.name != "llvm.call"
        ):
            attributes[name] = SymbolRef((f"{side}_{attribute.path[0]}",))

    if op.name == "bufferization.to_tensor":
        # One-Shot Bufferize accepts no other kind.
        attributes["restrict"] = UnitAttr()

    def block(old: Block) -> Block:
        return Block(old.arguments, tuple(_renamed(inner, side) for inner in old.operations))

    regions = tuple(Region(tuple(map(block, region.blocks))) for region in op.regions)
    return evolve(op, attributes=attributes, regions=regions)


def _symbol(name: str) -> str:
    return print_attribute(SymbolRef((name,)))


def _literal(values: numbers.Array, type: Type) -> str:
    if values.ndim:
        if values.size > _MOST_PRINTED and width_of(type) in (8, 16, 32, 64):
            return f'"0x{values.astype(numbers.dtype_of(*domain_of(type))).tobytes().hex()}"'
        rows = [_literal(values[n, ...], type) for n in range(len(values))]
        return f"[{', '.join(rows)}]" if values.size else ""
    if isinstance(type, ComplexType):
        return f"({', '.join(_literal(part, type.element) for part in part_arrays(values, type))})"
    if not isinstance(type, FloatType):
        return str(int(values)) if width_of(type) > 1 else str(bool(values)).lower()
    if re.fullmatch(r"-?\d+\.\d+", text := repr(float(values))):
        return text
    return f"0x{int(values.view(numbers.bits_dtype(type.name))):X}"


class _Main:
    def __init__(self, givens: list[Given], found: Counterexample) -> None:
        grid = found.values.before
        is_long = grid is not None and math.prod(grid.shape) > _MOST_SHOWN
        is_plain = re.fullmatch(r"result \d+|\S+ on return", found.subject or "")
        # Of so many elements, only the one that differs is printed.
        self._only = (found.subject, found.index) if is_long and found.index and is_plain else None
        self._givens, self._numbers, self._indent = givens, count(), "  "
        self.lines: list[str] = []
        self.constants: list[str] = []

    def _emit(self, op: str) -> None:
        self.lines.append(self._indent + op)

    def _value(self, op: str) -> str:
        name = f"%v{next(self._numbers)}"
        self._emit(f"{name} = {op}")
        return name

    def _index(self, value: int) -> str:
        return self._value(f"arith.constant {value} : index")

    def _say(self, text: str) -> None:
        line = print_attribute(StringAttr(f"{text}\n"))
        self._emit(f"vector.print str {line}")

    def _cast(self, value: str, own: Type, type: Type) -> str:
        dialect = "memref" if isinstance(type, MemRefType) else "tensor"
        cast = f"{dialect}.cast {value} : {print_type(own)} to {print_type(type)}"
        return value if own == type else self._value(cast)

    def call(self, side: str, program: Program, results: Sequence[tuple[str, int]]) -> None:
        signature = signature_of(program.function)
        self._say(f"== {side}")
        buffers: dict[str, str] = {}
        kept = []
        for given in [g for g in self._givens if g.view and g.name.startswith("@")]:
            symbol = program.symbols.get(given.name[1:])
            if symbol is not None and symbol in program.used:
                type = symbol.attribute("type", TypeAttr).type
                kept.append((given.name, self._global(side, given, type, buffers), type))
        givens = [given for given in self._givens if not given.name.startswith("@")]
        typed = list(zip(givens, signature.inputs, strict=False))
        arguments = [(self._argument(given, type, buffers), type) for given, type in typed]
        for (given, _), (value, type) in zip(typed, arguments, strict=True):
            is_shared = isinstance(given.type, MemRefType) and not given.is_out
            kept += [(given.name, value, type)] * is_shared
        callee = _symbol(f"{side}_{program.function.string('sym_name')}")
        names = [f"%{side}{n}" for n in range(len(signature.results))]
        operands = ", ".join(value for value, _ in arguments)
        assigned = f"{', '.join(names)} = " if names else ""
        self._emit(f"{assigned}func.call {callee}({operands}) : {print_type(signature)}")
        for number, (by, position) in enumerate(results):
            returned = list(zip(names, signature.results, strict=True))
            self._show(f"result {number}", *(returned if by == "result" else arguments)[position])
        # Printing an argument that the function may have freed would be a fault of this module.
        frees = {op.operands[0] for op in program.operations if op.name == "memref.dealloc"}
        own = zip(givens, program.function.body.arguments, strict=False)
        freed = {given.name for given, argument in own if argument in frees}
        for name, value, type in [entry for entry in kept if entry[0] not in freed]:
            self._show(f"{name} on return", value, type)
        # What is printed so far must survive a crash.
        everything = self._value("arith.constant 0 : i64")
        self._value(f"func.call @fflush({everything}) : (i64) -> i32")

    def _show(self, subject: str, value: str, type: Type) -> None:
        if self._only is None:
            self._say(subject)
            self._print(value, type)
        elif subject == self._only[0]:
            self._say(f"{subject} at {list(self._only[1])}")
            at = ", ".join(map(self._index, self._only[1]))
            read = "tensor.extract" if isinstance(type, TensorType) else "memref.load"
            self._print(self._value(f"{read} {value}[{at}] : {print_type(type)}"), element_of(type))

    def _argument(self, given: Given, type: Type, buffers: dict[str, str]) -> str:
        values, element = given.cells.values, given.element
        if isinstance(type, MemRefType):
            return self._memref(given, type, buffers)
        if isinstance(type, ComplexType):
            parts = [_literal(part, type.element) for part in part_arrays(values, type)]
            typed = ", ".join(f"{part} : {print_type(type.element)}" for part in parts)
            return self._value(f"complex.constant [{typed}] : {print_type(type)}")
        if not isinstance(type, TensorType | VectorType):
            suffix = "" if width_of(type) == 1 else f" : {print_type(type)}"
            return self._value(f"arith.constant {_literal(values, type)}{suffix}")
        own = TensorType(values.shape, element) if isinstance(type, TensorType) else type
        if given.cells.period and isinstance(type, TensorType):
            buffer = MemRefType(values.shape, element)
            made = self._value(f"memref.alloc() : {print_type(buffer)}")
            self._fill(made, buffer, given.cells)
            types = f"{print_type(buffer)} to {print_type(own)}"
            made = self._value(f"bufferization.to_tensor {made} restrict : {types}")
            return self._cast(made, own, type)
        dense = f"arith.constant dense<{_literal(values, element)}> : {print_type(own)}"
        if isinstance(type, VectorType):
            return self._value(dense)
        made = self._value(dense if values.size else f"tensor.empty() : {print_type(own)}")
        return self._cast(made, own, type)

    def _fill(self, target: str, type: MemRefType, cells: Cells) -> None:
        if not cells.values.size:
            return
        values = cells.values.flat[: cells.period] if cells.period else cells.values
        name = f"@input{len(self.constants)}"
        own = print_type(MemRefType(values.shape, type.element))
        contents = f"dense<{_literal(values, type.element)}>"
        self.constants.append(f'memref.global "private" constant {name} : {own} = {contents}')
        source = self._value(f"memref.get_global {name} : {own}")
        if not cells.period:
            self._emit(f"memref.copy {source}, {target} : {own} to {print_type(type)}")
            return
        with contextlib.ExitStack() as loops:
            shape, period = cells.values.shape, self._index(cells.period)
            at = ", ".join([loops.enter_context(self._loop(self._index(n))) for n in shape])
            basis = ", ".join(map(str, shape))
            flat = self._value(f"affine.linearize_index [{at}] by ({basis}) : index")
            place = self._value(f"arith.remui {flat}, {period} : index")
            element = self._value(f"memref.load {source}[{place}] : {own}")
            self._emit(f"memref.store {element}, {target}[{at}] : {print_type(type)}")

    def _global(self, side: str, given: Given, type: Type, buffers: dict[str, str]) -> str:
        assert isinstance(type, MemRefType) and given.view is not None
        name = _symbol(f"{side}_{given.name[1:]}")
        value = self._value(f"memref.get_global {name} : {print_type(type)}")
        self._fill(value, type, given.cells)
        buffers[given.view.buffer] = f"{value} {print_type(type)}"
        return value

    def _memref(self, given: Given, type: MemRefType, buffers: dict[str, str]) -> str:
        view, element, space = given.view, type.element, type.memory_space
        assert view is not None
        if given.memory is None:
            own = MemRefType(view.sizes, element, None, space)
            value = self._value(f"memref.alloc() : {print_type(own)}")
            self._fill(value, own, given.cells)
            return self._cast(value, own, type)
        size = given.memory.values.size
        raw = print_type(MemRefType((size * bytes_of(element),), IntegerType(8), None, space))

        def from_base(block: str, base: int) -> tuple[str, MemRefType]:
            flat = MemRefType((size - base,), element, None, space)
            shift = self._index(base * bytes_of(element))
            return self._value(
                f"memref.view {block}[{shift}][] : {raw} to {print_type(flat)}"
            ), flat

        if view.buffer not in buffers:
            buffers[view.buffer] = self._value(f"memref.alloc() : {raw}")
            self._fill(*from_base(buffers[view.buffer], 0), given.memory)
        start, _, start_type = buffers[view.buffer].partition(" ")
        if not start_type:
            start, flat = from_base(start, view.base)
            start_type = print_type(flat)
        own = MemRefType(view.sizes, element, StridedLayout(view.strides, view.offset), space)
        fields = (
            f"offset: [{view.offset}], sizes: {list(view.sizes)}, strides: {list(view.strides)}"
        )
        cast = f"memref.reinterpret_cast {start} to {fields} : {start_type} to {print_type(own)}"
        return self._cast(self._value(cast), own, type)

    @contextlib.contextmanager
    def _loop(self, extent: str) -> Iterator[str]:
        counter = f"%i{next(self._numbers)}"
        self._emit(f"scf.for {counter} = {self._index(0)} to {extent} step {self._index(1)} {{")
        self._indent += "  "
        yield counter
        self._indent = self._indent[:-2]
        self._emit("}")

    def _print(self, value: str, type: Type) -> None:
        """Each extent, then each element. A float is followed by its bits, which hide nothing."""
        text = print_type(type)
        if isinstance(type, VectorType):
            for index in np.ndindex(type.shape):
                element = print_type(type.element)
                lane = f"vector.extract {value}{list(index)} : {element} from {text}"
                self._print(self._value(lane), type.element)
        elif isinstance(type, TensorType | MemRefType) and type.shape is not None:
            dialect, read = (
                ("tensor", "extract") if isinstance(type, TensorType) else ("memref", "load")
            )
            axes = map(self._index, range(len(type.shape)))
            extents = [self._value(f"{dialect}.dim {value}, {axis} : {text}") for axis in axes]
            for extent in extents:
                self._emit(f"vector.print {extent} : index punctuation <comma>")
            self._say("elements:")
            with contextlib.ExitStack() as loops:
                at = ", ".join([loops.enter_context(self._loop(extent)) for extent in extents])
                self._print(self._value(f"{dialect}.{read} {value}[{at}] : {text}"), type.element)
        elif isinstance(type, ComplexType):
            for part in ("re", "im"):
                self._print(self._value(f"complex.{part} {value} : {text}"), type.element)
        elif isinstance(type, FloatType):
            bits = f"i{width_of(type)}"
            wide = value if bits == "i64" else self._value(f"arith.extf {value} : {text} to f64")
            self._emit(f"vector.print {wide} : f64 punctuation <comma>")
            pattern = self._value(f"arith.bitcast {value} : {text} to {bits}")
            self._emit(f"vector.print {pattern} : {bits}")
        elif isinstance(type, IndexType):
            self._print(self._value(f"arith.index_cast {value} : index to i64"), I64)
        elif type == element_of(type):
            self._emit(f"vector.print {value} : {text}")

    def stub(self, callee: Operation) -> str:
        """An external function that prints its arguments."""
        outer, self.lines = self.lines, []
        signature, name = signature_of(callee), callee.string("sym_name")
        self._say(f"call of @{name.partition('_')[2]}")
        for number, type in enumerate(signature.inputs):
            self._print(f"%argument{number}", type)
        results = []
        for type in signature.results:
            shape = tuple(size or 0 for size in getattr(type, "shape", None) or ())
            zeros = Cells(np.zeros(shape, numbers.dtype_of(*domain_of(element_of(type)))))
            given = Given("", type, zeros, View("", "", 0, 0, shape, ()))
            results.append(self._argument(given, type, {}))
        types = ", ".join(map(print_type, signature.results))
        self._emit(f"return {', '.join(results)} : {types}" if results else "return")
        inputs = ", ".join(f"%argument{n}: {print_type(t)}" for n, t in enumerate(signature.inputs))
        body, self.lines = self.lines, outer
        return "\n".join(
            [f"func.func private {_symbol(name)}({inputs}) -> ({types}) {{", *body, "}"]
        )
