"""Buffers of one common length, so that loops, calls and vectors fit all of them."""

from attrs import evolve

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps import scalars
from mlir_prove.checker.fuzz.steps.memrefs import copy_to
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, FloatType, MemRefType, TensorType


def row_type(b: Builder) -> MemRefType:
    return MemRefType((b.length,), b.element)


def row(b: Builder, *others: Known, is_written: bool = False, is_whole: bool = False) -> Known:
    """One that shares no allocation with `others`, as long as the arguments share none."""

    def fits(value: Known) -> bool:
        is_apart = all(value.root != other.root for other in others)
        is_known = value.root == value.name or not (others or is_whole)
        is_allowed = not (is_written and value.is_read_only)
        return value.type == row_type(b) and is_apart and is_known and is_allowed

    return b.recent(fits) or b.argument(row_type(b), [b.length])


def load_from(b: Builder, source: Known, at: object) -> Known:
    return b.define(f"memref.load {source}[{at}] : {source.spelt}", source.element)


def store_to(b: Builder, value: Known, target: Known, at: object) -> None:
    b.update(f"memref.store {value}, {target}[{at}] : {target.spelt}", target)


def load(b: Builder) -> None:
    load_from(b, row(b), b.index_below(b.length))


def store(b: Builder) -> None:
    store_to(b, b.scalar(b.element), row(b, is_written=True), b.index_below(b.length))


def update(b: Builder) -> None:
    """Changes an element, at times only if the new value is greater or different."""
    target, at, value = row(b, is_written=True), b.index_below(b.length), b.scalar(b.element)
    old = load_from(b, target, at)
    if b.chance(0.5):
        store_to(b, scalars.combine(b, old, value), target, at)
        return
    tests = ["cmpf ogt", "cmpf une"] if isinstance(old.type, FloatType) else ["cmpi sgt", "cmpi ne"]
    condition = b.define(f"arith.{b.one_of(tests)}, {value}, {old.typed}", I1)
    with b.region() as body:
        store_to(b, value, target, at)
    b.say(f"scf.if {condition} {b.braced(body)}")


def copy(b: Builder) -> None:
    source = row(b, is_whole=True)
    copy_to(b, source, row(b, source, is_written=True))


def allocated(b: Builder, op: str = "alloc") -> Known:
    """A new row with contents."""
    source, type_ = row(b), row_type(b)
    promise = b.one_of(["", "", " {alignment = 64}"])
    buffer = b.define(f"memref.{op}(){promise} : {print_type(type_)}", type_, [b.length])
    if b.chance(0.25):
        return b.filled(buffer)
    copy_to(b, source, buffer)
    return buffer


def temporary(b: Builder) -> None:
    start, op = len(b.visible), b.one_of(["alloc", "alloc", "alloca"])
    buffer = allocated(b, op)
    b.take_steps(b.one_of([1, 2]))
    if op == "alloc" and b.chance(0.3):
        return
    if b.chance(0.5):
        load_from(b, buffer, b.index_below(b.length))
    if op == "alloc":
        b.say(f"memref.dealloc {buffer.typed}")
    b.forget(start, MemRefType)


@makes("bufferization.", "clone")
def clone(b: Builder) -> None:
    """Nothing may write a clone or its source, so the source is private."""
    start, source = len(b.visible), allocated(b)
    del b.visible[start:]
    for _ in range(b.one_of([1, 2])):
        text = f"bufferization.clone {source.typed} to {source.spelt}"
        b.define_like(text, evolve(source, is_read_only=True))


def global_row(b: Builder) -> None:
    type_, is_constant = row_type(b), b.chance(0.5)
    name = "@table" if is_constant else "@state"
    contents = f"dense<{b.elements(b.element, [b.length])}>"
    text = f"memref.global {'constant ' * is_constant}{name} : {print_type(type_)} = {contents}"
    b.symbols.setdefault(name, text)
    # Each mention of a global is another name for it, so none counts as the allocation itself.
    model = Known("", type_, (b.length,), capacity=b.length, root=name, is_read_only=is_constant)
    found = b.define_like(f"memref.get_global {name} : {print_type(type_)}", model)
    if b.chance(0.5):
        copy_to(b, found, row(b, found, is_written=True))


def as_tensor(b: Builder, source: Known) -> Known:
    type_ = TensorType(source.shape, source.element)
    text = f"bufferization.to_tensor {source} restrict : {source.spelt} to {print_type(type_)}"
    return b.define(text, type_, source.sizes)


def extract_from(b: Builder, tensor: Known, at: object) -> Known:
    return b.define(f"tensor.extract {tensor}[{at}] : {tensor.spelt}", tensor.element)


def snapshot(b: Builder) -> None:
    """Reads a buffer as a tensor, and changes or frees it once the tensor is dead."""
    start, is_private = len(b.visible), b.chance(0.5)
    buffer = allocated(b) if is_private else row(b, is_written=True)
    tensor = as_tensor(b, buffer)
    if is_private and b.chance(0.3):
        b.forget(start, MemRefType)
        return
    extract_from(b, tensor, b.index_below(b.length))
    b.forget(start, TensorType, MemRefType)
    if is_private:
        b.say(f"memref.dealloc {buffer.typed}")
    else:
        store_to(b, b.scalar(b.element), buffer, b.index_below(b.length))


@makes("bufferization.", "dealloc_tensor")
def temporary_tensor(b: Builder) -> None:
    start = len(b.visible)
    source = b.sized(TensorType, b.element, [b.length])
    text = f"bufferization.alloc_tensor() copy({source}) : {source.spelt}"
    own = b.define_like(text, source)
    extract_from(b, own, b.index_below(b.length))
    b.say(f"bufferization.dealloc_tensor {own.typed}")
    b.forget(start, TensorType)


def digits(b: Builder) -> None:
    """Reaches an element through a split index."""
    if b.length != 4:
        raise DoesNotFit
    high, low = b.index_below(2), b.index_below(2)
    text = f"affine.linearize_index {b.one_of(['', 'disjoint '])}[{high}, {low}] by (2, 2) : index"
    load_from(b, row(b), b.define_like(text, Known("", high.type, bound=4)))


ACCESSES = (load, store, update)
STEPS = (update, copy, temporary, temporary, clone, global_row, snapshot, temporary_tensor, digits)
