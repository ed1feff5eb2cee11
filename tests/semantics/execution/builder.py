"""Builds closed, well-typed programs whose shapes are known, op by op."""

import math
import re
from typing import NamedTuple

from ir.floats import FORMATS
from semantics.terms.integers import signed_range
from tests.semantics.edges import edge_float_bits, edge_integer

FLOATS = ["f16", "bf16", "f32", "f64"]
INTEGERS = ["i1", "i7", "i8", "i32", "i64", "i128"]
ELEMENTS = ["f32", "f64", "f16", "i8", "i32", "i64", "index"]

# For each op, the function that adds it to a program.
MAKERS = {}


def makes(names, prefix=""):
    def register(maker):
        listed = names.split() if isinstance(names, str) else names
        MAKERS.update(dict.fromkeys([prefix + name for name in listed], maker))
        return maker

    return register


class Value(NamedTuple):
    """`shape` is the shape at run time."""

    name: str
    type: str
    shape: tuple = ()

    def __str__(self):
        return self.name

    @property
    def typed(self):
        return f"{self.name} : {self.type}"

    @property
    def kind(self):
        return self.type.partition("<")[0] if "<" in self.type else "scalar"

    @property
    def element(self):
        return re.search(r"index|bf16|[if]\d\w*", self.type)[0]

    @property
    def static(self):
        return re.findall(r"(\d+|\?)x", self.type.partition(",")[0])


def listed(items):
    return ", ".join(map(str, items))


def typed(values):
    return f"{listed(values)} : {listed(value.type for value in values)}"


def shaped(kind, shape, element):
    """With the kind `strided`, a memref whose strides and offset are all dynamic."""
    inner = "".join(f"{extent}x" for extent in shape) + element
    if kind == "strided":
        return f"memref<{inner}, strided<[{listed('?' * len(shape))}], offset: ?>>"
    return inner if kind == "scalar" else f"{kind}<{inner}>"


def width(element):
    if element in FORMATS:
        return FORMATS[element].width
    return 64 if element == "index" else int(element[1:])


class Builder:
    """`shown` holds what the program prints, each with its tolerance in last places."""

    def __init__(self, random):
        self.random, self.pick, self.between = random, random.choice, random.randint
        self.lines, self.symbols, self.shown, self.reusable = [], {}, [], []
        self._count = 0

    def chance(self, probability=0.5):
        return self.random.random() < probability

    def order(self, count):
        return self.random.sample(range(count), count)

    def name(self):
        self._count += 1
        return f"%v{self._count}"

    def do(self, text):
        self.lines.append(text)

    def let(self, text, type, shape=()):
        """`$` in the text stands for the type."""
        value = Value(self.name(), type, tuple(shape))
        self.do(f"{value} = {text.replace('$', type)}")
        return value

    def let_all(self, text, types, shape=()):
        values = [Value(self.name(), type, tuple(shape)) for type in types]
        self.do(f"{listed(values)} = {text}")
        return values

    def show(self, *values, ulps=0):
        self.shown += [(value, ulps) for value in values]

    def keep(self, value):
        """Shows a value, and offers it to later ops."""
        self.show(value)
        self.reusable.append(value)

    def literal(self, element, plain=False):
        """A `plain` number is small and whole, so that sums are exact in any order."""
        if element not in FORMATS:
            lo, hi = signed_range(width(element))
            bounds = (max(lo, -4), min(hi, 4)) if plain else (lo, hi)
            return str(edge_integer(self.random, *bounds))
        if plain:
            return f"{self.between(-3, 3)}.0"
        return f"0x{edge_float_bits(self.random, element):X}"

    def dense(self, shape, element, plain=False):
        # One NaN would hide the rest of a sum, so most arrays of floats have no edge values.
        is_tame = element in FORMATS and not plain and self.chance(0.6)

        def nested(axes):
            if axes:
                return f"[{listed(nested(axes[1:]) for _ in range(axes[0]))}]"
            return f"{self.random.uniform(-4, 4):.6f}" if is_tame else self.literal(element, plain)

        return f"dense<{nested(shape) if math.prod(shape) else ''}>"

    def hidden(self, value):
        """Passes a value through a call, so that MLIR runs its users and does not fold them."""
        name, type = "@same_" + re.sub(r"\W", "_", value.type), value.type
        self.symbols[name] = f"func.func @{name[1:]}(%x: {type}) -> {type} {{ return %x : {type} }}"
        return self.let(f"func.call {name}({value}) : ($) -> $", type, value.shape)

    def scalar(self, element, number=None):
        number = self.literal(element) if number is None else number
        return self.hidden(self.let(f"arith.constant {number} : $", element))

    def index(self, number):
        return self.scalar("index", number)

    def indices(self, numbers):
        return listed(map(self.index, numbers))

    def mixed(self, numbers):
        """Each number as it is, or as a value."""
        return [self.index(number) if self.chance() else number for number in numbers]

    def point(self, shape):
        return self.indices(self.between(0, extent - 1) for extent in shape)

    def shape(self, rank=None, least=0):
        rank = self.between(0, 3) if rank is None else rank
        return [max(self.pick([0, 1, 1, 2, 2, 2, 3, 3, 4, 5]), least) for _ in range(rank)]

    def blurred(self, shape):
        return [self.pick(["?", extent]) for extent in shape]

    def dynamic_sizes(self, static, shape):
        return self.indices(n for n, known in zip(shape, static, strict=True) if known == "?")

    def vector(self, shape, element, plain=False):
        text = f"arith.constant {self.dense(shape, element, plain)} : $"
        return self.hidden(self.let(text, shaped("vector", shape, element), shape))

    def tensor(self, shape, element, static=None):
        text = f"arith.constant {self.dense(shape, element)} : $"
        value = self.let(text, shaped("tensor", shape, element), shape)
        type = shaped("tensor", self.blurred(shape) if static is None else static, element)
        return self.let(f"tensor.cast {value.typed} to $", type, shape)

    def buffer(self, shape, element, op="memref.alloc"):
        """A new row-major memref with contents."""
        static = self.blurred(shape)
        contents = self.tensor(shape, element, static)
        text = f"{op}({self.dynamic_sizes(static, shape)}) : $"
        value = self.let(text, shaped("memref", static, element), shape)
        self.do(
            f"bufferization.materialize_in_destination {contents} in writable {value}"
            f" : ({contents.type}, {value.type}) -> ()"
        )
        return value

    def strided(self, memref):
        type = shaped("strided", "?" * len(memref.shape), memref.element)
        return self.let(f"memref.cast {memref.typed} to $", type, memref.shape)

    def memref(self, shape, element):
        """A view with an offset and strides, whose whole buffer is shown."""
        steps, starts = [[self.between(lo, 2) for _ in shape] for lo in (1, 0)]
        room = [start + n * step for start, n, step in zip(starts, shape, steps, strict=True)]
        whole = self.strided(self.buffer(room, element))
        self.show(whole)
        window = "".join(f"[{self.indices(numbers)}]" for numbers in (starts, shape, steps))
        if not shape:
            return whole
        return self.let(f"memref.subview {whole}{window} : $ to $", whole.type, shape)

    def of_kind(self, kind, shape, element):
        return self.scalar(element) if kind == "scalar" else getattr(self, kind)(shape, element)

    def some(self, kind, least=0, ranks=range(4)):
        """The latest result of that kind if it suits, so that ops form chains, or a new value."""
        for value in reversed(self.reusable):
            suits = len(value.shape) in ranks and min(value.shape, default=least) >= least
            if value.kind == kind and suits:
                return self.strided(value) if kind == "memref" else value
        least = max(least, int(kind == "vector"))
        return self.of_kind(kind, self.shape(self.pick(ranks), least), self.pick(ELEMENTS))

    def window(self, shape, one_to_one=False):
        """The text of a slice inside `shape`, its static sizes and its shape, rank-reduced."""
        offsets, sizes, strides = [], [], []
        for extent in shape:
            stride = self.pick([1, 1, 2, 3, -1, *([] if one_to_one else [0])])
            offset = self.between(0, max(extent - 1, 0))
            room = sum(0 <= offset + k * stride < extent for k in range(4))
            offsets.append(offset)
            strides.append(stride)
            sizes.append(self.pick([room, room, room, self.between(0, room)]))
        # The verifier refuses a static offset into an empty axis.
        offsets = self.mixed(offsets) if all(shape) else map(self.index, offsets)
        given = self.mixed(sizes)
        text = "".join(f"[{listed(part)}]" for part in (offsets, given, self.mixed(strides)))
        # MLIR can crash if it has to choose which unit axes were dropped.
        keeps_units = self.chance()
        kept = [axis for axis, size in enumerate(given) if size != 1 or keeps_units]
        return text, statically([given[axis] for axis in kept]), [sizes[axis] for axis in kept]

    def groups(self, rank):
        """Consecutive groups of axes."""
        groups = []
        for axis in range(rank):
            if not groups or self.chance():
                groups.append([])
            groups[-1].append(axis)
        return groups


def statically(entries):
    return ["?" if isinstance(entry, Value) else entry for entry in entries]


def affine_map(count, results, symbols=0):
    dims = listed(f"d{axis}" for axis in range(count))
    results = listed(f"d{result}" if isinstance(result, int) else result for result in results)
    return f"affine_map<({dims})[{listed(f's{k}' for k in range(symbols))}] -> ({results})>"


def arithmetic(verb, element):
    return f"arith.{verb}{'f' if element in FORMATS else 'i'}"
