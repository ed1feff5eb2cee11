"""The memref ops that allocate, free, update and copy."""

from collections.abc import Callable, Sequence

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import StridedLayout, SymbolRef
from mlir_prove.ir.operation import Operation, Region
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.addressing import pointer_of
from mlir_prove.semantics.memory.alignment import asked_for
from mlir_prove.semantics.memory.allocation import allocate, free, stack_frame, take_pointer
from mlir_prove.semantics.memory.layouts import laid_out
from mlir_prove.semantics.primitives.affine import apply_map
from mlir_prove.semantics.primitives.arithmetic import atomic_kind, combine
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms.node import ONE, TRUE, ZERO, Term
from mlir_prove.semantics.values import AnyValue, Index, Scalar, choose, index_value
from mlir_prove.semantics.values.memrefs import Descriptor, Kind, MemRef

structural(
    "A buffer that lives as long as the program.",
    "memref.global",
    reads="alignment constant initial_value sym_name type",
    ignores="sym_visibility",
)
structural("Gives the results of a scope.", "memref.alloca_scope.return")
structural("Gives the new value of an element.", "memref.atomic_yield")


def result_type(op: Operation) -> MemRefType:
    type = op.results[0].type
    assert isinstance(type, MemRefType)
    return type


def _allocated_layout(run: Run, type: MemRefType, sizes: Index, symbols: Index) -> Descriptor:
    layout, given = type.layout, iter(symbols)
    if isinstance(layout, AffineMap) and layout.symbols and len(layout.results) == 1:
        origin = [ZERO] * len(sizes)
        units = [[*origin[:axis], ONE, *origin[axis + 1 :]] for axis in range(len(sizes))]
        offset, *steps = [apply_map(run, layout, [*i, *symbols])[0] for i in (origin, *units)]
        return Descriptor(offset, tuple(sizes), tuple([step - offset for step in steps]))
    fields = {}
    if isinstance(layout, StridedLayout):
        static = zip((None, *range(len(sizes))), (layout.offset, *layout.strides), strict=True)
        fields = {axis: next(given, None) for axis, value in static if value is None}
    return laid_out(type, sizes, lambda axis, dense: _either(fields.get(axis), dense))


def _either(given: Term | None, dense: Term) -> Term:
    return dense if given is None else given


@meaning("memref.alloc", "memref.alloca")
def alloc(
    run: Run,
    op: Operation,
    dynamic_sizes: Sequence[Scalar],
    symbol_operands: Sequence[Scalar],
    alignment: int | None,
) -> MemRef:
    """A new buffer of poison. A stack buffer dies with its function, loop trip or scope.

    A bad size is a soft fault, since passes hoist allocations out of loops that may not run.
    """
    type = result_type(op)
    shape = extents(run, type, dynamic_sizes)
    descriptor = _allocated_layout(run, type, shape, [run.index(s) for s in symbol_operands])
    kind: Kind = "heap" if op.name == "memref.alloc" else "stack"
    return allocate(
        run, kind, type.element, descriptor, alignment=asked_for(run, type.element, alignment)
    )


@meaning("memref.alloca_scope")
def alloca_scope(run: Run, body_region: Region) -> list[AnyValue]:
    """Runs its region, whose stack buffers then die."""
    if any(isinstance(r.type, MemRefType) and r.type.shape is None for r in run.op.results):
        # Its descriptor may lie on the stack that is popped.
        raise Unsupported("an unranked result of op 'memref.alloca_scope'")
    with stack_frame(run):
        return run.block(body_region.blocks[0])


@meaning("memref.dealloc")
def dealloc(run: Run, memref: MemRef) -> None:
    """Frees the allocation. Undefined if it is dead already, or is not on the heap."""
    free(run, memref)


@meaning("memref.realloc")
def realloc(
    run: Run,
    op: Operation,
    source: MemRef,
    dynamic_result_size: Scalar | None,
    alignment: int | None,
) -> MemRef:
    """A new buffer that starts with the old contents and goes on with poison. Frees the old."""
    type, kept = result_type(op), access.contents(run, source)
    sizes = [] if dynamic_result_size is None else [dynamic_result_size]
    with run.faults_are_undefined():
        descriptor = laid_out(type, extents(run, type, sizes), lambda _, dense: dense)
    blank = run.uninitialised(type.element)
    if alignment:
        is_aligned_now = (pointer_of(source) % alignment).eq(0)
        failure = "a buffer that does not grow keeps its old alignment"
        run.no_worse_than_source(
            failure, is_aligned_now | (descriptor.sizes[0] > source.shape[0]), failure
        )
    free(run, source)
    return allocate(
        run,
        "heap",
        type.element,
        descriptor,
        lambda index: choose(index[0] < source.shape[0], kept[index], blank),
        alignment=alignment or 1,
    )


@meaning("memref.get_global")
def get_global(run: Run, name: SymbolRef) -> MemRef:
    """Always the same buffer. A mutable one is an input and an output of the function."""
    symbol = f"@{name.path[0]}"
    found = run.memory.constants.get(symbol) or run.memory.shared.get(symbol)
    if found is None:
        raise Inexpressible(f"{symbol} is not among the globals")
    return found


def address(run: Run, position: Sequence[Scalar]) -> Index:
    return [run.undefined_if_poison(index, "an index") for index in position]


@meaning("memref.atomic_rmw")
def atomic_rmw(
    run: Run, kind: str, value: Scalar, memref: MemRef, indices: Sequence[Scalar]
) -> Scalar:
    """Combines an element with the operand, and gives its old value."""
    return _atomically(
        run, memref, indices, lambda old: combine(run, atomic_kind(kind), old, value)
    )


@meaning("memref.generic_atomic_rmw")
def generic_atomic_rmw(
    run: Run, op: Operation, memref: MemRef, indices: Sequence[Scalar], atomic_body: Region
) -> Scalar:
    """Replaces an element with what the region makes of it, while its result is unused."""
    if op.results[0] in {value for user in run.program.operations for value in user.operands}:
        # The documentation says "the latest value", and the lowering gives the old one.
        raise Unsupported("the result of op 'memref.generic_atomic_rmw'")
    if any(not has_trait(inner.name, "NoMemoryEffect") for inner in op.body.operations):
        raise Unsupported("an op with effects in op 'memref.generic_atomic_rmw'")
    return _atomically(run, memref, indices, lambda old: run.block(atomic_body.blocks[0], [old])[0])


def _atomically(
    run: Run, memref: MemRef, indices: Sequence[Scalar], update: Callable[[Scalar], Scalar]
) -> Scalar:
    if run.memory.watchers:
        raise Inexpressible("atomic updates in a parallel loop have no fixed order")
    if run.side == "source" and any(place.allocation.is_shared for place in memref.places):
        run.narrow(Narrowing.THREADS, TRUE)
    index = address(run, indices)
    old = access.load(run, memref, index)
    access.store(run, memref, index, update(old))
    return old


@meaning("memref.copy")
def copy(run: Run, source: MemRef, target: MemRef) -> None:
    """Copies between equal shapes. Overlap is undefined, but for an element onto itself."""
    access.copy(run, source, target)


@meaning("memref.prefetch", ignores="isDataCache isWrite localityHint")
def prefetch(run: Run) -> None:
    """Does nothing."""


@meaning("memref.extract_aligned_pointer_as_index")
def extract_aligned_pointer_as_index(run: Run, source: MemRef) -> Scalar:
    """The base pointer in bytes, without the offset. Live allocations have different ones."""
    return index_value(run.wrap_index(take_pointer(run, source)))
