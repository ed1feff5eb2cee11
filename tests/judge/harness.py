"""One module that runs several versions of a function on several inputs, and prints all it sees."""

import itertools
import re
from contextlib import ExitStack
from pathlib import Path
from string import Template
from typing import NamedTuple

from attrs import evolve

from ir.attributes import StridedLayout, SymbolRef, TypeAttr
from ir.syntax import print_attribute, print_type
from ir.types import I64, INDEX, FloatType, IntegerType, MemRefType, TensorType, VectorType
from tests.judge import checks
from tests.judge.code import Code, listed, types_of
from tests.judge.inputs import Input, byte_size, element_type, parameters, width
from tests.judge.notes import Note
from tests.judge.trees import function_of

_RUNTIME = Template(Path(__file__).with_name("runtime.mlir").read_text()).substitute(
    {note.name: note.value for note in Note}
)
_BYTES = MemRefType((None,), IntegerType(8))
# The largest page of any host.
_PAGE = 65536
_MOST_AXES = 8
_FIELDS = 4 + 2 * _MOST_AXES
_ALLOCA_SCOPES = ("func.func", "scf.for", "affine.for", "scf.parallel", "affine.parallel")


class Run(NamedTuple):
    """`version` numbers the modules. The second way has other loop orders and other junk."""

    version: int
    input: Input
    is_second: bool = False
    fuel: int = 300


def _any_layout(type):
    rank = len(type.shape)
    return MemRefType((None,) * rank, type.element, StridedLayout((None,) * rank, None))


def _symbol(word, type):
    return f"{word}_" + re.sub(r"\W", "_", print_type(type))


class Harness(Code):
    """The versions have the same signature and the same mutable globals."""

    def __init__(self, modules, is_checked=True):
        super().__init__()
        self.parameters, self.is_checked = parameters(modules[0]), is_checked
        for number, module in enumerate(modules):
            self._add_version(f"version{number}_", module)
        signature = function_of(modules[0]).attribute("function_type", TypeAttr).type
        self.define("run_case", [INDEX], lambda which: self._run_case(which, signature, modules))

    def text(self, runs):
        words = _data(runs)
        hex = b"".join((word % 2**64).to_bytes(8, "little") for word in words).hex()
        contents = f'dense<"0x{hex}"> : tensor<{len(words)}xi64>'
        data = f"llvm.mlir.global constant @data({contents}) : !llvm.array<{len(words)} x i64>"
        return "\n".join([_RUNTIME, data, *self.symbols.values()])

    # The versions

    def _add_version(self, prefix, module):
        symbols = {op.string("sym_name"): op for op in module.body.operations}
        self._renamed = {}
        for name, op in symbols.items():
            if op.name == "func.func" and not op.regions[0].blocks:
                type = op.attribute("function_type", TypeAttr).type
                self.define(name, type.inputs, lambda *x, n=name, t=type: self._external(n, t, x))
            elif f"@{name}" not in self.parameters:
                self._renamed[name] = prefix + name
        for name, new in self._renamed.items():
            outer, self.lines, self._values = self.lines, [], {}
            op = symbols[name]
            self._op(evolve(op, attributes={**op.attributes, "sym_name": _string(op, new)}))
            self.symbols[new], self.lines = "\n".join(self.lines), outer

    def _op(self, op):
        operands = [self._values[value] for value in op.operands]
        if op.name == "memref.get_global" and op.attributes["name"].path[0] not in self._renamed:
            place = list(self.parameters).index(f"@{op.attributes['name'].path[0]}")
            self._values[op.results[0]] = self._parameter(place)
            return
        if self.is_checked:
            checks.before(self, op, operands)
        results = [self.new(value.type) for value in op.results]
        attributes = {
            name: SymbolRef((self._renamed.get(value.path[0], value.path[0]),))
            if isinstance(value, SymbolRef)
            else value
            for name, value in op.attributes.items()
        }
        spelt = listed(f"{name} = {print_attribute(value)}" for name, value in attributes.items())
        successors = f"[{listed(f'^bb{n}' for n in op.successors)}]" if op.successors else ""
        # This op does not take its own attributes from the other dictionary.
        properties, rest = (f"<{{{spelt}}}>", "") if "linearize" in op.name else ("", spelt)
        assigned = f"{listed(results)} = " if results else ""
        self.do(f'{assigned}"{op.name}"({listed(operands)}){successors} {properties}')
        for number, region in enumerate(op.regions):
            self.do(", {" if number else "({")
            self._region(op, operands, region, is_first=not number)
            self.do("}" + ")" * (number + 1 == len(op.regions)))
        self.do(f'{{{rest}}} : ({types_of(operands)}) -> ({types_of(results)}) loc("{op.name}")')
        for value, result in zip(op.results, results, strict=True):
            is_checked = self.is_checked and len(results) == 1
            self._values[value] = checks.after(self, op, operands, result) if is_checked else result

    def _region(self, parent, operands, region, is_first):
        was_checked = self.is_checked
        # These regions may hold nothing more.
        self.is_checked &= parent.name not in ("vector.mask", "scf.forall.in_parallel")
        for number, block in enumerate(region.blocks):
            arguments = [self.new(value.type) for value in block.arguments]
            self._values.update(zip(block.arguments, arguments, strict=True))
            self.do(f"^bb{number}({listed(argument.typed for argument in arguments)}):")
            if self.is_checked and is_first:
                checks.on_each_trip(self, parent, operands, arguments)
            # An `alloca` is freed with its scope, so that a later use crashes.
            is_scope = self.is_checked and parent.name in _ALLOCA_SCOPES
            stack = [op for op in block.operations if op.name == "memref.alloca" and is_scope]
            for op in block.operations:
                for freed in stack if op is block.operations[-1] else ():
                    self.do(f"memref.dealloc {self._values[freed.results[0]].typed}")
                self._op(evolve(op, name="memref.alloc") if op in stack else op)
        self.is_checked = was_checked

    # External functions

    def _external(self, name, signature, arguments):
        """The first word of its name says what it does. All but `peek` log what they can see."""
        role = name.partition("_")[0]
        if role == "peek":
            (source,) = arguments
            last = self.arith("subi", self.size(source, 0), 1)
            return [self.let(f"memref.load {source}[{last}] : {source.spelt}", source.type.element)]
        self.say(f"call of {name}\\n")
        for argument in arguments:
            self.show(argument)
        buffers = [argument for argument in arguments if isinstance(argument.type, MemRefType)]
        for first, second in itertools.combinations(buffers, 2):
            self.say("arguments alias ")
            self.show(self.compare("eq", self.address(first), self.address(second)))
        self._show_memory()
        (count,) = self.call("count_call", [], [INDEX])
        if role == "check":
            with self.when(self.compare("eq", arguments[0], 0)):
                self.say("exit\\n")
                self.call("leave")
        if role == "write":
            target = arguments[-1]
            with self.loop(self.size(target, 0)) as at:
                value = self._number(self.arith("addi", count, at), target.type.element)
                self.do(f"memref.store {value}, {target}[{at}] : {target.spelt}")
        if role == "pick":
            return arguments
        return [self._number(count, type) for type in signature.results]

    def _number(self, index, type):
        if isinstance(type, FloatType):
            return self.cast("arith.sitofp", self.cast("arith.index_cast", index, I64), type)
        return self.cast("arith.index_cast", index, type)

    # Inputs

    def _field(self, place, at):
        return self.call("input_word", [2 + place * _FIELDS + at], [INDEX])[0]

    def _cells(self, place, element, skip=None):
        """The buffer of a parameter, from the element `skip` on."""
        (start,) = self.call("bytes_at", [self._field(place, 0)], [_BYTES])
        shift = self.arith("muli", skip, byte_size(element)) if skip else self.constant(0)
        text = f"memref.view {start}[{shift}][{self._field(place, 1)}] : {start.spelt} to $"
        return self.let(text, MemRefType((None,), element))

    def _parameter(self, place):
        type = list(self.parameters.values())[place]
        element = element_type(type)
        cells = self._cells(place, element, self._field(place, 2))

        def load(at):
            return self.let(f"memref.load {cells}[{self.constant(at)}] : {cells.spelt}", element)

        if isinstance(type, VectorType):
            lanes = [load(at) for at, _ in enumerate(itertools.product(*map(range, type.shape)))]
            return self.let(f"vector.from_elements {listed(lanes)} : $", type)
        if type == element:
            return load(0)
        sizes, strides = (
            listed(self._field(place, first + axis) for axis in range(len(type.shape)))
            for first in (4, 4 + _MOST_AXES)
        )
        fields = f"offset: [{self._field(place, 3)}], sizes: [{sizes}], strides: [{strides}]"
        text = f"memref.reinterpret_cast {cells} to {fields} : {cells.spelt} to $"
        view = self.let(text, _any_layout(type))
        if isinstance(type, MemRefType):
            return self.cast("memref.cast", view, type)
        view = self.cast("memref.cast", view, evolve(view.type, shape=type.shape))
        return self.let(f"bufferization.to_tensor {view} restrict : {view.spelt} to $", type)

    def _run_case(self, which, signature, modules):
        arguments = [self._parameter(place) for place in range(len(signature.inputs))]
        for number in range(len(modules)):
            with self.when(self.compare("eq", which, number)):
                results = self.call(f"version{number}_f", arguments, signature.results)
                self.call(self.define("show_results", signature.results, self._results), results)

    # Output

    def _results(self, *results):
        self.say("results\\n")
        for result in results:
            self.show(result)
        self._show_memory()
        buffers = [result for result in results if isinstance(result.type, MemRefType)]
        for buffer in buffers:
            sizes = [self.size(buffer, axis) for axis in range(len(buffer.type.shape))]
            is_empty = self.any([self.compare("eq", size, 0) for size in sizes])
            with self.when(self.compare("eq", is_empty, 0)):
                address = self.address(buffer)
                self.say("#place ")
                self.show(*self.call("from_arena", [address], [INDEX]))
                self.say("#address ")
                self.show(address)

    def _show_memory(self):
        def body():
            self.say("memory\\n")
            for place, type in enumerate(self.parameters.values()):
                if isinstance(type, MemRefType):
                    self.show(self._cells(place, type.element))

        self.call(self.define("show_memory", [], body))

    def show(self, value):
        """Prints the extents of a tensor or memref, and then the bits of each element."""
        type = value.type
        if isinstance(type, TensorType):
            value = self.cast("tensor.cast", value, evolve(type, shape=(None,) * len(type.shape)))
        elif isinstance(type, MemRefType):
            value = self.cast("memref.cast", value, _any_layout(type))
        self.call(self.define(_symbol("show", value.type), [value.type], self._show), [value])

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


def _string(op, text):
    return evolve(op.attributes["sym_name"], value=text)


def _record(input, start):
    """The words of an input that is to lie at `start`, and the size of arena that it needs."""
    contents = [
        b"".join(cell.to_bytes(byte_size(buffer.element), "little") for cell in buffer.cells)
        for buffer in input.buffers
    ]
    # A page lies free before each buffer.
    rooms = [_PAGE * (2 + (len(content) + 64) // _PAGE) for content in contents]
    *pages, size = itertools.accumulate(rooms, initial=_PAGE)
    starts = [p + b.skew * byte_size(b.element) for p, b in zip(pages, input.buffers, strict=True)]
    words = [len(contents), start + 2 + _FIELDS * len(input.views)]
    for view in input.views:
        words += [
            starts[view.buffer],
            len(input.buffers[view.buffer].cells),
            view.base,
            view.offset,
        ]
        for numbers in (view.sizes, view.strides):
            words += [*numbers, *[0] * (_MOST_AXES - len(numbers))]
    packed, first = [], start + len(words) + 5 * len(contents)
    for buffer, content, at, page in zip(input.buffers, contents, starts, pages, strict=True):
        words += [at, first + len(packed), len(content), page, 1 if buffer.is_read_only else 3]
        packed += [int.from_bytes(content[n : n + 8], "little") for n in range(0, len(content), 8)]
    return words + packed, size


def _data(runs):
    """Laid out as `runtime.mlir` describes."""
    table, records, starts, arena = [], [], {}, _PAGE
    for run in runs:
        if id(run.input) not in starts:
            starts[id(run.input)] = 2 + 5 * len(runs) + len(records)
            words, size = _record(run.input, starts[id(run.input)])
            records, arena = records + words, max(arena, size)
        filler = 0x35 if run.is_second else 0xC6
        table += [run.version, run.is_second, filler, run.fuel, starts[id(run.input)]]
    return [len(runs), arena, *table, *records]
