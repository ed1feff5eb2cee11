"""Hypothesis strategies for small functions that the built-in rewrites have work to do on.

`tensor_programs()` and `memref_programs()` give MLIR text with one function, `@f`. A size is a
number or the name of an index argument. Sizes that must agree are spelt alike, so that a program
is not undefined on every input.
"""

from functools import reduce
from typing import NamedTuple

from hypothesis import strategies as st

from ir.shapes import plus, times

SIZES = st.sampled_from([1, 2, 4, "%n", "%m"])
OFFSETS = st.sampled_from([0, 1, "%i"])


def known(entry):
    return entry if isinstance(entry, int) else None


def spelt(entry):
    return entry if isinstance(entry, int) else "?"


def listed(entries):
    return f"[{', '.join(map(str, entries))}]"


class Tensor(NamedTuple):
    name: str
    sizes: tuple

    @property
    def type(self):
        return f"tensor<{''.join(f'{spelt(size)}x' for size in self.sizes)}i32>"

    @property
    def typed(self):
        return f"{self.name} : {self.type}"


class MemRef(NamedTuple):
    """`strides` and `offset` hold `None` where they are dynamic."""

    name: str
    sizes: tuple
    strides: tuple
    offset: int | None

    @property
    def type(self):
        shape = "".join(f"{spelt(size)}x" for size in self.sizes)
        layout = f"strided<{listed(map(spelt, self.strides))}, offset: {spelt(self.offset)}>"
        return f"memref<{shape}i32, {layout}>"


class Program:
    def __init__(self, draw):
        self.draw = draw
        self.arguments = ["%n: index", "%m: index", "%i: index", "%x: i32", "%c: i1"]
        self.lines = ["%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index"]

    def choose(self, *choices):
        return self.draw(st.sampled_from(choices))

    def emit(self, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def declare(self, value):
        value = value._replace(name=f"%a{len(self.arguments)}")
        self.arguments.append(f"{value.name}: {value.type}")
        return value

    def index(self, entry):
        return self.emit(f"arith.constant {entry} : index") if isinstance(entry, int) else entry

    def combine(self, name, lhs, rhs):
        return self.emit(f"arith.{name} {self.index(lhs)}, {self.index(rhs)} : index")

    def text(self, results):
        names, types = (", ".join(column) for column in zip(*results, strict=True))
        body = "\n  ".join([*self.lines, f"return {names} : {types}"])
        return f"func.func @f({', '.join(self.arguments)}) -> ({types}) {{\n  {body}\n}}"


class TensorProgram(Program):
    def __init__(self, draw):
        super().__init__(draw)
        self.tensors = []

    def tensor(self, sizes, depth):
        """A tensor of these sizes: an earlier one, or the result of up to `depth` nested steps."""
        steps = [self.empty, self.argument]
        if depth:
            steps = [self.fill, self.generic, self.insert, self.extract, self.materialize]
            steps += [self.concat, self.loop, self.branch, self.empty]
        earlier = [tensor for tensor in self.tensors if tensor.sizes == sizes]
        if earlier and self.choose(False, False, True):
            return self.choose(*earlier)
        self.tensors.append(Tensor(self.choose(*steps)(Tensor("", sizes), depth - 1), sizes))
        return self.tensors[-1]

    def argument(self, result, depth):
        return self.declare(result).name

    def empty(self, result, depth):
        dynamic = ", ".join(size for size in result.sizes if isinstance(size, str))
        return self.emit(f"tensor.empty({dynamic}) : {result.type}")

    def fill(self, result, depth):
        init = self.tensor(result.sizes, 0)
        return self.emit(f"linalg.fill ins(%x : i32) outs({init.typed}) -> {result.type}")

    def generic(self, result, depth):
        source, init = self.tensor(result.sizes, depth), self.tensor(result.sizes, 0)
        loops = ", ".join(f"d{axis}" for axis in range(len(result.sizes)))
        maps = listed([f"affine_map<({loops}) -> ({loops})>"] * 2)
        iterators = listed(['"parallel"'] * len(result.sizes))
        return self.emit(
            f"linalg.generic {{indexing_maps = {maps}, iterator_types = {iterators}}} "
            f"ins({source.typed}) outs({init.typed}) {{ ^bb0(%in: i32, %out: i32): "
            f"%sum = arith.addi %in, {self.choose('%x', '%x', '%out')} : i32 "
            f"linalg.yield %sum : i32 }} -> {result.type}"
        )

    def window(self, part, whole):
        """Sizes that are `whole`'s own come at offset 0."""
        offsets = [0 if a == b else self.draw(OFFSETS) for a, b in zip(part, whole, strict=True)]
        return f"{listed(offsets)} {listed(part)} {listed([1] * len(part))}"

    def put(self, part, whole, window):
        text = f"tensor.insert_slice {part.name} into {whole.name}{window}"
        return whole._replace(name=self.emit(f"{text} : {part.type} into {whole.type}"))

    def take(self, part, whole, window):
        text = f"tensor.extract_slice {whole.name}{window} : {whole.type} to {part.type}"
        return part._replace(name=self.emit(text))

    def insert(self, result, depth):
        sizes = tuple(self.choose(size, 1 if size not in (1, 2) else size) for size in result.sizes)
        window, kind = self.window(sizes, result.sizes), self.choose("once", "twice", "back")
        part = Tensor("", sizes) if kind == "back" else self.tensor(sizes, depth)
        whole = self.tensor(result.sizes, depth)
        if kind == "back":
            part = self.take(part, whole, window)
        if kind == "twice":
            whole = self.put(self.tensor(sizes, 0), whole, window)
        return self.put(part, whole, window).name

    def extract(self, result, depth):
        whole = self.tensor(tuple(self.choose(size, 8) for size in result.sizes), depth)
        window = self.window(result.sizes, whole.sizes)
        if self.choose(False, True):
            whole = self.put(self.tensor(result.sizes, depth), whole, window)
        return self.take(result, whole, window).name

    def materialize(self, result, depth):
        source, target = self.tensor(result.sizes, depth), self.tensor(result.sizes, depth)
        return self.emit(
            f"bufferization.materialize_in_destination {source.name} in {target.name} "
            f": ({result.type}, {result.type}) -> {result.type}"
        )

    def concat(self, result, depth):
        axis = self.choose(*range(len(result.sizes)))
        size = result.sizes[axis]
        first = self.choose(size // 2, size) if isinstance(size, int) else self.choose(1, "%i")
        rest = size - first if isinstance(size, int) else self.combine("subi", size, first)
        parts = [
            self.tensor(
                (*result.sizes[:axis], length, *result.sizes[axis + 1 :]), depth * bool(length)
            )
            for length in (first, rest)
        ]
        return self.emit(
            f"tensor.concat dim({axis}) {', '.join(part.name for part in parts)} "
            f": ({', '.join(part.type for part in parts)}) -> {result.type}"
        )

    def loop(self, result, depth):
        init, type_ = self.tensor(result.sizes, depth), result.type
        return self.emit(
            f"scf.for %k = %c0 to %i step %c1 iter_args(%t = {init.name}) -> {type_} {{ "
            f"%u = linalg.fill ins(%x : i32) outs(%t : {type_}) -> {type_} "
            f"scf.yield %u : {type_} }}"
        )

    def branch(self, result, depth):
        otherwise = self.tensor(result.sizes, 0)
        name, outer = self.emit(f"scf.if %c -> {result.type} {{"), list(self.tensors)
        then = self.tensor(result.sizes, depth)
        self.lines.append(f"scf.yield {then.typed} }} else {{ scf.yield {otherwise.typed} }}")
        self.tensors[:] = outer
        return name


class MemRefProgram(Program):
    def argument(self):
        sizes = tuple(self.draw(st.lists(st.sampled_from([4, 8, "?"]), min_size=1, max_size=3)))
        strides, offset = (None,) * len(sizes), self.choose(None, 0, 3)
        if self.choose(False, True):
            inner = [map(known, sizes[axis + 1 :]) for axis in range(len(sizes))]
            strides = tuple(reduce(times, each, 1) for each in inner)
        return self.declare(MemRef("", sizes, strides, offset))

    def view(self, text, source, word, *fields):
        result = MemRef("", *fields)
        return result._replace(name=self.emit(f"{text} : {source.type} {word} {result.type}"))

    def subview(self, source):
        offsets = [self.draw(OFFSETS) if size not in (1, 2) else 0 for size in source.sizes]
        sizes = [self.choose(1, 2, "%n") if size != 1 else 1 for size in source.sizes]
        steps = [self.choose(1, 2, "%m") if size not in (1, 2) else 1 for size in source.sizes]
        offset = reduce(plus, map(times, source.strides, map(known, offsets)), source.offset)
        strides = list(map(times, source.strides, map(known, steps)))
        text = f"memref.subview {source.name}{listed(offsets)} {listed(sizes)} {listed(steps)}"
        drop = int(len(sizes) > 1 and sizes[0] == 1 and self.choose(True, False))
        return self.view(text, source, "to", tuple(sizes[drop:]), tuple(strides[drop:]), offset)

    def transpose(self, source):
        order = self.draw(st.permutations(range(len(source.sizes))))
        before, after = (", ".join(f"d{axis}" for axis in axes) for axes in (sorted(order), order))
        sizes, strides = (tuple(row[axis] for axis in order) for row in source[1:3])
        text = f"memref.transpose {source.name} ({before}) -> ({after})"
        return self.view(text, source, "to", sizes, strides, source.offset)

    def expand(self, source):
        """Splits the first axis."""
        size, stride = source.sizes[0], source.strides[0]
        inner = 1 if size == 1 else 2
        sizes = [size // inner if known(size) else None, inner, *map(known, source.sizes[1:])]
        for place in range(len(sizes)):
            if sizes[place] is None:
                axis = self.index(max(place - 1, 0))
                extent = self.emit(f"memref.dim {source.name}, {axis} : {source.type}")
                sizes[place] = extent if place else self.combine("divui", extent, inner)
        groups = [[0, 1], *([axis] for axis in range(2, len(sizes)))]
        text = f"memref.expand_shape {source.name} {groups} output_shape {listed(sizes)}"
        strides = (times(stride, inner), *source.strides)
        return self.view(text, source, "into", tuple(sizes), strides, source.offset)

    def collapse(self, source):
        """Joins the first two axes, after splitting them if they might not be contiguous."""
        sizes, strides = tuple(map(known, source.sizes)), source.strides
        if len(sizes) < 2 or sizes[1] in (None, 1) or strides[0] != times(strides[1], sizes[1]):
            return source if sizes[0] == 1 else self.collapse(self.expand(source))
        groups = [[0, 1], *([axis] for axis in range(2, len(sizes)))]
        joined = (times(*sizes[:2]) or "?", *source.sizes[2:])
        text = f"memref.collapse_shape {source.name} {groups}"
        return self.view(text, source, "into", joined, strides[1:], source.offset)

    def round_trip(self, source):
        rank, name = len(source.sizes), f"%meta{len(self.lines)}"
        self.lines.append(
            f"{name}:{2 + 2 * rank} = memref.extract_strided_metadata {source.name} "
            f": {source.type} -> memref<i32>, {', '.join(['index'] * (1 + 2 * rank))}"
        )
        stated = [source.offset, *map(known, source.sizes), *source.strides]
        fields = [f"{name}#{n}" if entry is None else entry for n, entry in enumerate(stated, 1)]
        offset = source.offset
        if self.choose(False, False, True):
            fields[0] = offset = 0
        text = (
            f"memref.reinterpret_cast {name}#0 to offset: {listed(fields[:1])}, "
            f"sizes: {listed(fields[1 : 1 + rank])}, strides: {listed(fields[1 + rank :])}"
        )
        result = source._replace(offset=offset)
        return result._replace(name=self.emit(f"{text} : memref<i32> to {result.type}"))


@st.composite
def tensor_programs(draw):
    program = TensorProgram(draw)
    sizes = tuple(draw(st.lists(SIZES, min_size=1, max_size=2)))
    results = [program.tensor(sizes, draw(st.integers(2, 3)))]
    results += draw(st.lists(st.sampled_from(program.tensors), max_size=1))
    return program.text([(result.name, result.type) for result in results])


@st.composite
def memref_programs(draw):
    program = MemRefProgram(draw)
    steps = [program.subview, program.expand, program.collapse, program.transpose]
    view = program.argument()
    for step in draw(
        st.lists(st.sampled_from([*steps, program.round_trip]), min_size=1, max_size=4)
    ):
        view = step(view)
    first = program.emit(
        f"memref.load {view.name}{listed(['%c0'] * len(view.sizes))} : {view.type}"
    )
    return program.text([(view.name, view.type), (first, "i32")])


PIPELINES = {
    "eliminate-empty-tensors": tensor_programs,
    "fold-insert-slice": tensor_programs,
    "decompose-concat": tensor_programs,
    "decompose-concat eliminate-empty-tensors fold-insert-slice": tensor_programs,
    "remove-outs-dependency": tensor_programs,
    "remove-outs-dependency=keep-block-arguments": tensor_programs,
    "expand-strided-metadata": memref_programs,
    "expand-strided-metadata=construct": memref_programs,
    "fold-metadata-round-trip": memref_programs,
    "expand-strided-metadata fold-metadata-round-trip": memref_programs,
}
