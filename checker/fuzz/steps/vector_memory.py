"""The vector ops that regroup bits, place each lane on its own, or keep vectors in buffers."""

import math

from mlir_prove.checker.fuzz.builder import Builder, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.buffers import dense_buffer
from mlir_prove.checker.fuzz.steps.scalars import width_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import F32, I1, I32, I64, INDEX, IntegerType, MemRefType, VectorType

_WHOLE_BYTES = (IntegerType(8), IntegerType(16), I32, I64, F32)


@makes("vector.", "bitcast")
def bitcast(b: Builder) -> None:
    # The bits of a NaN may be open, so floats are only made.
    old = b.one_of([IntegerType(n) for n in (1, 4, 8, 16, 24, 32, 64)])
    new = b.one_of([IntegerType(4), *_WHOLE_BYTES])
    bits = math.lcm(width_of(old), width_of(new), 8) * b.between(1, 2)
    rows = b.small_extents(b.between(0, 1))
    source, sizes = b.vector([*rows, bits // width_of(old)], old), (*rows, bits // width_of(new))
    b.define(f"vector.bitcast {source.typed} to $", VectorType(sizes, new), sizes)


@makes("vector.", "gather scatter")
def indexed(b: Builder) -> None:
    name, element = b.op("vector.", "gather scatter"), b.one_of(_WHOLE_BYTES)
    buffer = dense_buffer(b, b.small_extents(b.between(1, 2), least=2), element)
    start, row = [b.random.randrange(size) for size in buffer.sizes], buffer.sizes[-1]
    steps = [column - start[-1] for column in b.shuffled(range(row))[: b.between(1, row)]]
    sizes = (len(steps),)
    type_ = VectorType(sizes, b.one_of([IntegerType(8), I32, INDEX]))
    indices = b.define(f"arith.constant dense<[{listed(steps)}]> : $", type_, sizes)
    mask, lanes = b.vector(sizes, I1), b.vector(sizes, element)
    types = listed([value.spelt for value in (buffer, indices, mask, lanes)])
    text = f"vector.{name} {buffer}[{b.indices(start)}] [{indices}], {mask}, {lanes} : {types}"
    if name == "scatter":
        b.say(text)
    else:
        b.define_like(f"{text} into $", lanes)


@makes("vector.", "expandload compressstore")
def compressed(b: Builder) -> None:
    name, element = b.op("vector.", "expandload compressstore"), b.one_of(_WHOLE_BYTES)
    buffer = dense_buffer(b, b.small_extents(b.between(1, 2), least=4), element)
    start = [b.random.randrange(size - 1) for size in buffer.sizes]
    sizes = [b.between(2, buffer.sizes[-1] - start[-1])]
    mask, lanes = b.vector(sizes, I1), b.vector(sizes, element)
    types = listed([value.spelt for value in (buffer, mask, lanes)])
    text = f"vector.{name} {buffer}[{b.indices(start)}], {mask}, {lanes} : {types}"
    if name == "compressstore":
        b.say(text)
    else:
        b.define_like(f"{text} into $", lanes)


@makes("vector.", "type_cast")
def buffer_of_vectors(b: Builder) -> None:
    """Stores a vector whole, replaces one of its rows, and loads it again."""
    element = b.one_of([I1, *_WHOLE_BYTES])
    sizes = [*b.small_extents(b.between(1, 2)), b.between(2, 5)]
    whole, row = b.vector(sizes, element), b.vector(sizes[1:], element)
    buffer, rows = b.name(), b.name()
    held, split = MemRefType((), whole.type), MemRefType((sizes[0],), row.type)
    typed, place = f"{buffer}[] : {print_type(held)}", b.index_below(sizes[0])
    b.say(f"{buffer} = memref.alloca() : {print_type(held)}")
    b.say(f"memref.store {whole}, {typed}")
    b.say(f"{rows} = vector.type_cast {buffer} : {print_type(held)} to {print_type(split)}")
    b.say(f"memref.store {row}, {rows}[{place}] : {print_type(split)}")
    b.define(f"memref.load {typed}", whole.type, sizes)


STEPS = (bitcast, indexed, compressed, buffer_of_vectors)
