"""One module that calls functions on inputs, and prints all that their caller can see."""

import itertools
from contextlib import ExitStack
from pathlib import Path
from string import Template

from attrs import evolve

from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.types import (
    I1,
    I64,
    INDEX,
    ArrayType,
    FloatType,
    IntegerType,
    MemRefType,
    StructType,
    TensorType,
    VectorType,
)
from tests.judge.code import POINTER, Code, listed
from tests.judge.inputs import byte_size, element_type, width
from tests.judge.layout import FIELDS, MOST_AXES, words_of
from tests.judge.notes import Note

_RUNTIME = Template(Path(__file__).with_name("runtime.mlir").read_text()).substitute(
    {note.name: note.value for note in Note}
)
# No source has such an extent, and printing that of a wrong descriptor might never end.
_LONGEST = 2**16
_BYTES = MemRefType((None,), IntegerType(8))


def _any_layout(type):
    rank = len(type.shape)
    return MemRefType((None,) * rank, type.element, StridedLayout((None,) * rank, None))


class Harness(Code):
    """Cases are numbered as they are added, and share the functions that serve a type.

    If it `shows_descriptors`, it also says whether each result has the right allocated pointer.
    """

    def __init__(self, shows_descriptors=False):
        super().__init__()
        self.shows_descriptors = shows_descriptors
        self.cases, self._symbols = [], {}

    def symbol(self, word, *key):
        return self._symbols.setdefault((word, *key), f"{word}{len(self._symbols)}")

    def add_case(self, function, signature, parameters):
        """`parameters` are the types of the arguments, and then those of the mutable globals."""

        def arguments():
            return [self.parameter(place, type) for place, type in enumerate(signature.inputs)]

        def show(*results):
            self._show_results(results, parameters)

        def case():
            given = self.define(self.symbol("arguments", signature.inputs), [], arguments)
            results = self.call(function, self.call(given, [], signature.inputs), signature.results)
            name = self.symbol("show_results", signature.results, *parameters)
            self.call(self.define(name, signature.results, show), results)

        self.cases.append(self.define(f"case{len(self.cases)}", [], case))

    def text(self, runs):
        def run_case(which):
            for number, case in enumerate(self.cases):
                with self.when(self.compare("eq", which, number)):
                    self.call(case)

        self.define("run_case", [INDEX], run_case)
        words = words_of(runs)
        hex = b"".join((word % 2**64).to_bytes(8, "little") for word in words).hex()
        contents = f'dense<"0x{hex}"> : tensor<{len(words)}xi64>'
        data = f"llvm.mlir.global constant @data({contents}) : !llvm.array<{len(words)} x i64>"
        return "\n".join([_RUNTIME, data, *self.symbols.values()])

    # Inputs

    def _field(self, first, at):
        return self.call("input_word", [self.arith("addi", first, at)], [INDEX])[0]

    def _cells(self, first, element, skip=None):
        """The buffer of the parameter whose fields start at `first`, from the element `skip` on."""
        (start,) = self.call("bytes_at", [self._field(first, 0)], [_BYTES])
        shift = self.arith("muli", skip, byte_size(element)) if skip else self.constant(0)
        text = f"memref.view {start}[{shift}][{self._field(first, 1)}] : {start.spelt} to $"
        return self.let(text, MemRefType((None,), element))

    def _read(self, first, type):
        element = element_type(type)
        cells = self._cells(first, element, self._field(first, 2))

        def load(at):
            return self.let(f"memref.load {cells}[{self.constant(at)}] : {cells.spelt}", element)

        if isinstance(type, VectorType):
            lanes = [load(at) for at, _ in enumerate(itertools.product(*map(range, type.shape)))]
            return self.let(f"vector.from_elements {listed(lanes)} : $", type)
        if type == element:
            return load(0)
        sizes, strides = (
            listed(self._field(first, at + axis) for axis in range(len(type.shape)))
            for at in (4, 4 + MOST_AXES)
        )
        fields = f"offset: [{self._field(first, 3)}], sizes: [{sizes}], strides: [{strides}]"
        return self.let(f"memref.reinterpret_cast {cells} to {fields} : {cells.spelt} to $", type)

    def parameter(self, place, type):
        read = _any_layout(type) if isinstance(type, TensorType | MemRefType) else type
        name = self.define(self.symbol("read", read), [I64], lambda at: [self._read(at, read)])
        (value,) = self.call(name, [2 + place * FIELDS], [read])
        if not isinstance(type, TensorType):
            return self.cast("memref.cast", value, type)
        view = self.cast("memref.cast", value, evolve(read, shape=type.shape))
        return self.let(f"bufferization.to_tensor {view} restrict : {view.spelt} to $", type)

    # Output

    def _show_results(self, results, parameters):
        self.say("results\\n")
        for result in results:
            self.show(result)
        self.show_memory(parameters)
        for buffer in (result for result in results if isinstance(result.type, MemRefType)):
            sizes = [self.size(buffer, axis) for axis in range(len(buffer.type.shape))]
            is_empty = self.any([self.compare("eq", size, 0) for size in sizes])
            with self.when(self.compare("eq", is_empty, 0)):
                address = self.address(buffer)
                self.say("#place ")
                self.show(*self.call("from_arena", [address], [INDEX]))
                self.say("#address ")
                self.show(address)
            if self.shows_descriptors:
                self.say("#frees ")
                self.show(*self.call("frees", self._pointers(buffer), [I1]))

    def _pointers(self, buffer):
        """The allocated and the aligned one, as numbers."""
        rank = len(buffer.type.shape)
        type = StructType((POINTER, POINTER, I64, *[ArrayType(rank, I64)] * (2 * bool(rank))))
        fields = self.cast("builtin.unrealized_conversion_cast", buffer, type)
        texts = [f"llvm.extractvalue {fields}[{at}] : {fields.spelt}" for at in (0, 1)]
        return [self.number(self.let(text, POINTER)) for text in texts]

    def show_memory(self, parameters):
        """The whole buffer of each memref."""

        def body():
            self.say("memory\\n")
            for place, type in enumerate(parameters):
                if isinstance(type, MemRefType):
                    self.show(self._cells(self.constant(2 + place * FIELDS, I64), type.element))

        self.call(self.define(self.symbol("show_memory", *parameters), [], body))

    def show(self, value):
        """Prints the extents of a tensor or memref, and then the bits of each element."""
        type = value.type
        if isinstance(type, TensorType):
            value = self.cast("tensor.cast", value, evolve(type, shape=(None,) * len(type.shape)))
        elif isinstance(type, MemRefType):
            value = self.cast("memref.cast", value, _any_layout(type))
        self.call(self.define(self.symbol("show", value.type), [value.type], self._show), [value])

    def _show(self, value):
        type = value.type
        if isinstance(type, VectorType):
            for lane in itertools.product(*map(range, type.shape)):
                text = f"vector.extract {value}{list(lane)} : $ from {value.spelt}"
                self.show(self.let(text, type.element))
        elif isinstance(type, TensorType | MemRefType):
            sizes = [self.size(value, axis) for axis in range(len(type.shape))]
            for size in sizes:
                self.show(size)
                self.call("stop_if", [self.compare("ugt", size, _LONGEST), Note.BAD_EXTENT])
            with ExitStack() as loops:
                at = listed([loops.enter_context(self.loop(size)) for size in sizes])
                read = "tensor.extract" if isinstance(type, TensorType) else "memref.load"
                self.show(self.let(f"{read} {value}[{at}] : {value.spelt}", type.element))
        else:
            self._show_bits(value)

    def _show_bits(self, value):
        """In words of 64, the lowest first. A float has the name of its type in front."""
        if isinstance(value.type, FloatType):
            self.say(f"{value.spelt} ")
        bits = IntegerType(width(value.type))
        value = self.cast(
            "arith.index_cast" if value.type == INDEX else "arith.bitcast", value, bits
        )
        for low in range(0, bits.width, 64):
            part = self.arith("shrui", value, low) if low else value
            word = self.cast("arith.trunci" if bits.width > 64 else "arith.extui", part, I64)
            self.do(f"vector.print {word.typed}")
