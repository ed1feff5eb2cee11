"""Writing MLIR line by line."""

from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, I64, INDEX, MemRefType, PointerType
from tests.judge.inputs import byte_size

POINTER = PointerType()


class Named(NamedTuple):
    name: str
    type: object

    def __str__(self):
        return self.name

    @property
    def spelt(self):
        return print_type(self.type)

    @property
    def typed(self):
        return f"{self.name} : {self.spelt}"


def listed(items):
    return ", ".join(map(str, items))


def types_of(values):
    return listed(value.spelt for value in values)


class Code:
    """Holds the functions that are finished, and the lines of the one in hand."""

    def __init__(self):
        self.symbols, self.lines, self._numbers = {}, [], count()

    def new(self, type):
        return Named(f"%{next(self._numbers)}", type)

    def site(self):
        """A number for a place in the program."""
        return next(self._numbers)

    def do(self, text):
        self.lines.append(text)

    def let(self, text, type):
        """`$` stands for the type."""
        value = self.new(type)
        self.do(f"{value} = {text.replace('$', value.spelt)}")
        return value

    def constant(self, number, type=INDEX):
        return self.let(f"arith.constant {number} : $", type)

    def arith(self, name, lhs, rhs):
        rhs = rhs if isinstance(rhs, Named) else self.constant(rhs, lhs.type)
        return self.let(f"arith.{name} {lhs}, {rhs} : $", lhs.type)

    def compare(self, predicate, lhs, rhs):
        rhs = rhs if isinstance(rhs, Named) else self.constant(rhs, lhs.type)
        return self.let(f"arith.cmpi {predicate}, {lhs}, {rhs.typed}", I1)

    def any(self, conditions):
        found = self.constant(0, I1)
        for condition in conditions:
            found = self.arith("ori", found, condition)
        return found

    def cast(self, name, value, type):
        return value if value.type == type else self.let(f"{name} {value.typed} to $", type)

    def call(self, name, operands=(), types=()):
        """A number among the operands is an `i64`."""
        operands = [x if isinstance(x, Named) else self.constant(int(x), I64) for x in operands]
        results = [self.new(type) for type in types]
        signature = f"({types_of(operands)}) -> ({types_of(results)})"
        assigned = f"{listed(results)} = " if results else ""
        self.do(f"{assigned}func.call @{name}({listed(operands)}) : {signature}")
        return results

    def say(self, text):
        self.do(f'vector.print str "{text}"')

    def size(self, value, axis):
        dialect = "memref" if isinstance(value.type, MemRefType) else "tensor"
        return self.let(f"{dialect}.dim {value}, {self.constant(axis)} : {value.spelt}", INDEX)

    def address(self, memref, indices=()):
        rank = len(memref.type.shape)
        base = self.new(MemRefType((), memref.type.element, None, memref.type.memory_space))
        fields = [base, *[self.new(INDEX) for _ in range(1 + 2 * rank)]]
        text = f"memref.extract_strided_metadata {memref.typed} -> {types_of(fields)}"
        self.do(f"{listed(fields)} = {text}")
        offset = fields[1]
        for index, stride in zip(indices, fields[2 + rank :], strict=False):
            offset = self.arith("addi", offset, self.arith("muli", index, stride))
        start = self.let(f"memref.extract_aligned_pointer_as_index {memref.typed} -> index", INDEX)
        return self.arith("addi", start, self.arith("muli", offset, byte_size(memref.type.element)))

    def number(self, pointer):
        return self.cast("arith.index_cast", self.cast("llvm.ptrtoint", pointer, I64), INDEX)

    @contextmanager
    def when(self, condition):
        self.do(f"scf.if {condition} {{")
        yield
        self.do("}")

    @contextmanager
    def loop(self, extent):
        zero, one, counter = self.constant(0), self.constant(1), self.new(INDEX)
        self.do(f"scf.for {counter} = {zero} to {extent} step {one} {{")
        yield counter
        self.do("}")

    @contextmanager
    def writing(self, symbol):
        outer, self.lines = self.lines, []
        yield
        self.symbols[symbol], self.lines = "\n".join(self.lines), outer

    def define(self, name, types, body):
        """Adds the function unless it is there. `body` maps the arguments to the results."""
        if name not in self.symbols:
            with self.writing(name):
                arguments = [self.new(type) for type in types]
                results = body(*arguments) or []
                inputs = listed(argument.typed for argument in arguments)
                self.lines.insert(
                    0, f"func.func private @{name}({inputs}) -> ({types_of(results)}) {{"
                )
                self.do(f"return {listed(results)} : {types_of(results)}" if results else "return")
                self.do("}")
        return name
