"""Moving vectors to and from tensors and memrefs."""

from collections.abc import Sequence

from mlir_prove.ir.affine import AffineMap, Dim
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import strides_and_offset
from mlir_prove.ir.types import LanesType, MemRefType, TensorType, Type, VectorType
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.dialects.memref.buffers import address
from mlir_prove.semantics.dialects.vector.casts import access_rows
from mlir_prove.semantics.dialects.vector.masks import enclosing_mask, is_active
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.addressing import bytes_of
from mlir_prove.semantics.memory.alignment import require_alignment
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.terms.comparisons import all_within, within
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.node import FALSE, ZERO, Term
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    choose,
    poison,
    truth_value,
    width_of,
)
from mlir_prove.semantics.values.memrefs import MemRef

_OWN = ("heap", "stack")


def _long_axes(vector: VectorType) -> list[int]:
    return [a for a, n in enumerate(vector.shape) if n != 1 or a in vector.scalable_axes]


def _packs_lanes(op: Operation, vector: VectorType) -> bool:
    """A vector packs its lanes, where a memref pads each element to a whole number of bytes."""
    if any(isinstance(value.type, LanesType) for value in op.operands):
        # Whole vectors are moved, and are packed alike in the buffer.
        return False
    return bool(_long_axes(vector)) and width_of(vector.element) != 8 * bytes_of(vector.element)


def _refuse_packed_lanes(op: Operation, vector: VectorType) -> None:
    if _packs_lanes(op, vector):
        raise Unsupported(f"op '{op.name}' on elements that do not fill whole bytes")


def require_contiguous(run: Run, memref: MemRef, start: Index, vector: Type) -> None:
    """The conditions of a plain or masked access, which compiles to one of adjacent memory."""
    op = run.op
    type = next(value.type for value in op.operands if isinstance(value.type, MemRefType))
    assert isinstance(vector, VectorType)
    long_axes = _long_axes(vector)
    if long_axes and len(vector.shape) - long_axes[0] > memref.rank:
        raise Unsupported(f"op '{op.name}' of a vector with more axes than its memref")
    layout = strides_and_offset(type)
    if long_axes and (layout is None or layout.strides[-1] != 1):
        raise Unsupported(f"op '{op.name}' on a memref whose innermost stride may not be 1")
    # Narrow-type emulation packs a function's own buffers, and must keep each lane an element.
    if run.side == "target" or any(p.allocation.kind not in _OWN for p in memref.places):
        _refuse_packed_lanes(op, vector)
    if _packs_lanes(op, vector) and not (run.leans_on_packing() or run.is_replaying):
        raise Inexpressible(f"the lowerings of op '{op.name}' disagree on lanes of part of a byte")
    require_alignment(run, memref, start)


def masked_address(run: Run, indices: Sequence[Scalar], mask: Tensor) -> Index:
    """A poison index does no harm if no lane is true, so it then only prevents a proof."""
    if not (run.is_replaying and run.side == "target"):
        return address(run, indices)
    with run.over(mask.shape) as lane, run.under(mask[lane].truth):
        return address(run, indices)


def _moved(start: Index, lane: Index) -> Index:
    """The lanes of a plain load or store lie along the innermost axes."""
    steps = [*[ZERO] * len(start), *lane][len(lane) :]
    return [first + step for first, step in zip(start, steps, strict=True)]


def read_lane(
    run: Run, source: Tensor | MemRef, index: Index, where: Term, other: Scalar
) -> Scalar:
    if where is FALSE:
        return other
    if isinstance(source, Tensor):
        run.soft_fault_unless(
            implies(where, all_within(index, source.shape)), "the read is out of bounds"
        )
        return choose(where, source[index], other)
    with run.under(where):
        return choose(where, access.load(run, source, index), other)


def load_lanes(run: Run, memref: MemRef, start: Index) -> Tensor:
    require_contiguous(run, memref, start, run.op.results[0].type)
    run.doubtful_unless(lambda: all_within(start, memref.shape))

    def lane(index: Index) -> Scalar:
        at = _moved(start, index)
        is_inside = all_within(at, memref.shape)
        # Not every machine lets a vector load do that.
        run.no_worse_than_source(
            "lanes in bounds", is_inside, "a lane of the load is out of bounds"
        )
        return read_lane(run, memref, at, is_inside, poison(memref.element))

    return run.tabulate(extents(run, run.op.results[0].type), lane)


def store_lanes(
    run: Run, memref: MemRef, start: Index, vector: Tensor, mask: Tensor | None = None
) -> None:
    # The vector comes after any mask.
    type = [value.type for value in run.op.operands if isinstance(value.type, VectorType)][-1]
    require_contiguous(run, memref, start, type)

    def lane(index: Index, _: object) -> None:
        with run.faults_are_undefined():
            active = is_active(run, mask, index)
        access.store(run, memref, _moved(start, index), vector[index], active)

    nested(run, vector.shape, [], lane)


@meaning("vector.load", reads="alignment", ignores="nontemporal")
def load(run: Run, base: MemRef, indices: Sequence[Scalar]) -> Tensor:
    """Consecutive elements along the innermost axes. A lane out of bounds is poison."""
    access_rows(run, base)
    return load_lanes(run, base, address(run, indices))


@meaning("vector.store", reads="alignment", ignores="nontemporal")
def store(run: Run, value_to_store: Tensor, base: MemRef, indices: Sequence[Scalar]) -> None:
    """Writes consecutive elements along the innermost axes. Undefined out of bounds."""
    access_rows(run, base)
    store_lanes(run, base, address(run, indices), value_to_store)


@meaning("vector.maskedload", reads="alignment")
def maskedload(
    run: Run,
    op: Operation,
    base: MemRef,
    indices: Sequence[Scalar],
    mask: Tensor,
    pass_thru: Tensor,
) -> Tensor:
    """Loads the true lanes, which must be in bounds; the others come from the passthrough."""
    first = masked_address(run, indices, mask)
    require_contiguous(run, base, first, op.results[0].type)
    with run.faults_are_undefined():
        return run.tabulate(
            pass_thru.shape,
            lambda i: read_lane(run, base, _moved(first, i), is_active(run, mask, i), pass_thru[i]),
        )


@meaning("vector.maskedstore", reads="alignment")
def maskedstore(
    run: Run, base: MemRef, indices: Sequence[Scalar], mask: Tensor, value_to_store: Tensor
) -> None:
    """Stores the true lanes, which must be in bounds."""
    store_lanes(run, base, masked_address(run, indices, mask), value_to_store, mask)


class _Transfer:
    """Which element each lane of a transfer goes with, and whether it takes part."""

    def __init__(
        self,
        run: Run,
        shaped: Tensor | MemRef,
        start: Sequence[Scalar],
        mask: Tensor | None,
        map: AffineMap,
        in_bounds: Sequence[int],
    ) -> None:
        op = run.op
        access_rows(run, shaped, is_certain=all(in_bounds) and mask is None)
        self._run, self._shaped = run, shaped
        results = map.results
        # For each axis of the source that a vector axis runs along: that vector axis.
        self.lane_axis = {r.position: axis for axis, r in enumerate(results) if isinstance(r, Dim)}
        self._guarded = [axis for axis, lane in self.lane_axis.items() if not in_bounds[lane]]
        self._masks = [each for each in (mask, enclosing_mask(run)) if each is not None]
        if any(each.rank != len(self.lane_axis) for each in self._masks):
            raise Unsupported("a mask on a transfer that only broadcasts")
        types = [value.type for value in (*op.results, *op.operands)]
        vector = next(type for type in types if isinstance(type, VectorType))
        held = next(type for type in types if isinstance(type, TensorType | MemRefType))
        if vector.element != held.element:
            raise Unsupported(f"op '{op.name}' between different element types")
        if isinstance(held, MemRefType):
            _refuse_packed_lanes(op, vector)
        with run.faults_are_undefined(isinstance(shaped, MemRef)):
            self.start = [run.assume_moderate(run.index(index)) for index in start]

    def element(self, lane: Index) -> Index:
        axes = self.lane_axis
        return [i + lane[axes[axis]] if axis in axes else i for axis, i in enumerate(self.start)]

    def mask_at(self, lane: Index) -> Scalar:
        """A mask has the source's order of axes."""
        index = [lane[self.lane_axis[axis]] for axis in sorted(self.lane_axis)]
        bits = [mask[index] for mask in self._masks]
        return truth_value(all_of([bit.truth for bit in bits]), *bits)

    def takes_part(self, lane: Index) -> Term:
        """An axis that is not `in_bounds` stops at the end of the source."""
        index, shape = self.element(lane), self._shaped.shape
        return self.mask_at(lane).truth & all_of([index[a] < shape[a] for a in self._guarded])

    def check(self, shape: Index) -> None:
        """The mask must be defined, and the promised axes in bounds even where nothing moves.

        Unrolling a transfer leaves rows that move nothing but break that: masked ones beyond the
        end, and negative ones. They do no harm, so they only stand in the way of a proof.
        """
        run, sizes = self._run, self._shaped.shape
        would_refute = run.is_replaying and run.side == "target"
        fixed = [axis for axis in range(len(sizes)) if axis not in self.lane_axis]
        promised = [axis for axis in range(len(sizes)) if axis not in self._guarded]

        def inside(index: Index, axes: list[int]) -> Term:
            if would_refute:
                return all_of([index[axis] < sizes[axis] for axis in axes])
            return all_of([within(index[axis], sizes[axis]) for axis in axes])

        def keeps_promise(lane: Index) -> Term:
            return implies(self.mask_at(lane).truth, inside(self.element(lane), promised))

        with run.faults_are_undefined(isinstance(self._shaped, MemRef)):
            failure = "a lane of the mask is poison"
            run.soft_fault_unless_all(shape, lambda lane: ~self.mask_at(lane).poison, failure)
            if not (self._masks and would_refute):
                run.soft_fault_unless(inside(self.start, fixed), "an index is out of bounds")
            if self._guarded:
                run.soft_fault_unless_all(
                    shape, keeps_promise, "an `in_bounds` axis is out of bounds"
                )


@meaning("vector.transfer_read")
def transfer_read(
    run: Run,
    op: Operation,
    base: Tensor | MemRef,
    indices: Sequence[Scalar],
    padding: Scalar,
    mask: Tensor | None,
    permutation_map: AffineMap,
    in_bounds: Sequence[int],
) -> Tensor:
    """Reads along the axes that the map names. Lanes masked off or past the end get the padding."""
    transfer = _Transfer(run, base, indices, mask, permutation_map, in_bounds)
    shape = extents(run, op.results[0].type)
    transfer.check(shape)
    return run.tabulate(
        shape,
        lambda lane: read_lane(
            run, base, transfer.element(lane), transfer.takes_part(lane), padding
        ),
    )


@meaning("vector.transfer_write")
def transfer_write(
    run: Run,
    value_to_store: Tensor,
    base: Tensor | MemRef,
    indices: Sequence[Scalar],
    mask: Tensor | None,
    permutation_map: AffineMap,
    in_bounds: Sequence[int],
) -> list[Tensor]:
    """Writes along the axes that the map names, but not lanes masked off or past the end."""
    vector = value_to_store
    transfer = _Transfer(run, base, indices, mask, permutation_map, in_bounds)
    transfer.check(vector.shape)
    if isinstance(base, MemRef):

        def write(lane: Index, _: object) -> None:
            access.store(run, base, transfer.element(lane), vector[lane], transfer.takes_part(lane))

        nested(run, vector.shape, [], write)
        return []

    def stays_inside(lane: Index) -> Term:
        return implies(transfer.takes_part(lane), all_within(transfer.element(lane), base.shape))

    def element(index: Index) -> Scalar:
        lane, conditions = [ZERO] * vector.rank, []
        for axis, (i, first) in enumerate(zip(index, transfer.start, strict=True)):
            if axis in transfer.lane_axis:
                lane[transfer.lane_axis[axis]] = i - first
                conditions.append(within(i - first, vector.shape[transfer.lane_axis[axis]]))
            else:
                conditions.append(i.eq(first))
        return choose(all_of(conditions) & transfer.mask_at(lane).truth, vector[lane], base[index])

    run.soft_fault_unless_all(vector.shape, stays_inside, "the write is out of bounds")
    return [run.tabulate(base.shape, element)]
