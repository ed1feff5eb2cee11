"""The bufferization dialect: the bridges between tensors and buffers."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import strides_and_offset
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.dialects.memref.buffers import result_type
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access, lifetimes
from mlir_prove.semantics.memory.addressing import pointer_of
from mlir_prove.semantics.memory.allocation import (
    allocate,
    compare_alike,
    free,
    free_tensor,
    share_allocation,
)
from mlir_prove.semantics.memory.arguments import any_layout
from mlir_prove.semantics.memory.cells import is_live, may_touch, peek, relies_on_life
from mlir_prove.semantics.memory.layouts import conforming, laid_out
from mlir_prove.semantics.primitives.shaping import (
    extents,
    typed,
)
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.input_keys import TENSOR_BUFFER
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    element_of,
    has_elements,
    same_shape,
    truth_value,
)
from mlir_prove.semantics.values.backing import UNBACKED, Backing
from mlir_prove.semantics.values.memrefs import MemRef, Mirror

_MOVED = "a buffer is freed though a shifted view of it is retained or freed too"


@meaning("bufferization.alloc_tensor", ignores="memory_space")
def alloc_tensor(
    run: Run, op: Operation, dynamic_sizes: Sequence[Scalar], copy: Tensor | None
) -> Tensor:
    """A copy of a tensor, or a shape whose elements are all poison."""
    if copy is not None:
        return evolve(copy, backing=UNBACKED)
    type = op.results[0].type
    return run.tabulate(
        extents(run, type, dynamic_sizes), lambda _: run.uninitialised(element_of(type))
    )


@meaning("bufferization.dealloc_tensor")
def dealloc_tensor(run: Run, tensor: Tensor) -> None:
    """Frees the tensor's buffer. It is undefined to use the tensor afterwards."""
    free_tensor(run, tensor)


@meaning("bufferization.materialize_in_destination", reads="writable")
def materialize_in_destination(
    run: Run, source: Tensor, dest: Tensor | MemRef, restrict: bool
) -> list[Tensor]:
    """The source's value, which must have the destination's shape. A memref is written with it."""
    agrees = same_shape(source.shape, dest.shape)
    with run.faults_are_undefined(isinstance(dest, MemRef)):
        run.shapeless_unless(agrees, "the source and the destination differ in shape")
    if source.rank != dest.rank:
        return [dest] if isinstance(dest, Tensor) else []
    if isinstance(dest, Tensor):
        return [run.tabulate(dest.shape, source.__getitem__)]
    if restrict:
        lifetimes.bridge(run, dest)
    access.overwrite(run, dest, source.__getitem__)
    return []


@meaning("bufferization.to_tensor", reads="restrict")
def to_tensor(run: Run, op: Operation, buffer: MemRef, writable: bool) -> Tensor:
    """The buffer's contents now. `writable` leaves its final contents open until it is written.

    The buffer must not be changed or freed while the tensor is still in use.
    """

    def element(index: Index) -> Scalar:
        # Only the elements that are used later are really read.
        access.check_access(run, buffer, index, is_write=False)
        may_touch(run, buffer, index, is_write=False)
        return peek(run, buffer, index)

    lifetimes.bridge(run, buffer)
    snapshot = run.tabulate(buffer.shape, element)
    if writable:
        access.release(run, buffer)
    mirror = Mirror(buffer, snapshot, writable)
    backing = Backing(certain=(mirror,)) | lifetimes.behind(buffer)
    return typed(run, evolve(snapshot, backing=backing), op.results[0].type)


@meaning("bufferization.to_buffer", ignores="read_only")
def to_buffer(run: Run, op: Operation, tensor: Tensor) -> MemRef:
    """A read-only buffer that holds the tensor, in any layout that the type permits."""
    type = result_type(op)
    if type.shape is None:
        unknown = (None,) * tensor.rank
        type = evolve(type, shape=unknown, layout=StridedLayout(unknown, None))
    layout = strides_and_offset(type) if type.layout else None
    if layout and None in layout.strides and _may_show_backward_stride(run, tensor):
        raise Inexpressible("the buffer of a tensor may have a stride that is not positive")
    name = f"{TENSOR_BUFFER}{run.choice_number('layout')}"
    # What holds of the layout at one shape says nothing of it at another.
    at = () if run.is_replaying else [*run.execution, *tensor.shape]
    descriptor = any_layout(run, name, type, tensor.shape, at)
    return allocate(run, "tensor", type.element, descriptor, tensor.__getitem__, buffer_of=tensor)


def _may_show_backward_stride(run: Run, tensor: Tensor) -> bool:
    """Open strides are taken to be positive, which a reversed slice of a buffer makes false."""
    if run.is_replaying or "memref.extract_strided_metadata" not in run.program.op_names:
        return False
    slices = [op for op in run.program.operations if op.name == "tensor.extract_slice"]
    mirrors = [storage for storage in tensor.backing.storages if isinstance(storage, Mirror)]
    return any(stride < 1 for op in slices for stride in op.integers("static_strides")) or any(
        not run.knows(stride >= 1, has_elements(mirror.memref.shape))
        for mirror in mirrors
        for stride in mirror.memref.descriptor.strides
    )


@meaning("bufferization.clone")
def clone(run: Run, op: Operation, input: MemRef) -> MemRef:
    """A new buffer with the same contents. Returning it counts as returning the original."""
    type, values = result_type(op), access.contents(run, input)
    ranked = type if type.shape is not None else MemRefType((None,) * input.rank, type.element)
    descriptor = laid_out(ranked, input.shape, lambda _, dense: dense)
    copy = allocate(run, "heap", type.element, descriptor, values.__getitem__, clone_of=input)
    return conforming(run, copy, type)


@meaning("bufferization.dealloc")
def dealloc(
    run: Run, memrefs: Sequence[MemRef], conditions: Sequence[Scalar], retained: Sequence[MemRef]
) -> list[Scalar]:
    """Frees, once each, the owned allocations that are not retained.

    Gives, for each retained memref, whether it shares an allocation with an owned one.
    """
    run.hazards += 1
    owned = [run.undefined_if_poison(condition, "a condition").ne(0) for condition in conditions]
    for kept in retained:
        # A later buffer may have its address.
        relies_on_life(run, kept.places, any_of(owned))
        run.maybe_undefined_unless(
            ~any_of(owned) | is_live(run, kept), "a freed buffer is retained"
        )
    for number, memref in enumerate(memrefs):
        # The lowering compares bases, which `memref.view` moves.
        for other in (*memrefs[:number], *retained):
            is_missed = share_allocation(memref, other) & pointer_of(memref).ne(pointer_of(other))
            run.maybe_undefined_unless(~(owned[number] & is_missed), _MOVED)
        earlier = zip(memrefs[:number], owned, strict=False)
        is_freed = any_of([is_owned & compare_alike(memref, m) for m, is_owned in earlier])
        is_kept = any_of([compare_alike(memref, kept) for kept in retained])
        free(run, memref, owned[number] & ~is_freed & ~is_kept)
    pairs = list(zip(memrefs, owned, strict=True))
    return [
        truth_value(any_of([is_owned & compare_alike(kept, m) for m, is_owned in pairs]))
        for kept in retained
    ]
