"""Accesses in which an index vector or a mask says where each lane goes."""

from collections.abc import Sequence

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import type_of
from mlir_prove.ir.types import IntegerType, MemRefType, VectorType
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.dialects.vector.masks import is_active
from mlir_prove.semantics.dialects.vector.memory import (
    masked_address,
    read_lane,
    require_contiguous,
)
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.alignment import is_aligned
from mlir_prove.semantics.terms.comparisons import all_within, within
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import all_equal, ite
from mlir_prove.semantics.terms.node import ONE, ZERO, Term, integer
from mlir_prove.semantics.terms.polynomials import total
from mlir_prove.semantics.values import Index, Scalar, Tensor, element_of
from mlir_prove.semantics.values.memrefs import MemRef

# Each lane of a compressed access counts all the lanes before it.
MOST_LANES = 256


class _Lanes:
    """Which element each lane of a gather or a scatter goes with."""

    def __init__(
        self,
        run: Run,
        base: Tensor | MemRef,
        offsets: Sequence[Scalar],
        indices: Tensor,
        mask: Tensor,
    ) -> None:
        op, held = run.op, type_of(run.op, "base")
        self._run, self._base, self._indices, self._mask = run, base, indices, mask
        self._is_row_major = not isinstance(held, MemRefType) or held.layout is None
        if not offsets or len(offsets) != base.rank:
            raise Unsupported(f"op '{op.name}' on a base with no axis or no rank")
        step = element_of(type_of(op, "indices"))
        if isinstance(step, IntegerType) and step.signedness == "u":
            raise Unsupported(f"op '{op.name}' with unsigned indices")
        self._start = [run.assume_moderate(run.index(offset)) for offset in offsets]
        if "alignment" in op.attributes:
            self._promise_alignment(op.integer("alignment"))

    def _promise_alignment(self, alignment: int) -> None:
        """MLIR does not say whether it is of the start or of each lane, so it binds both."""
        run, base = self._run, self._base
        if not isinstance(base, MemRef):
            raise Unsupported(f"the alignment of op '{run.op.name}' on a tensor")
        failure = f"the access is not aligned to {alignment} bytes"
        holds = is_aligned(run, base, self._start, alignment)
        run.no_worse_than_source(("aligned start", alignment), holds, failure)
        with run.over(self._mask.shape) as lane, run.under(self._mask[lane].truth):
            holds = is_aligned(run, base, self.element(lane), alignment)
            run.no_worse_than_source(("aligned lanes", alignment), holds, failure)

    def is_active(self, lane: Index) -> Term:
        """States that the lane's mask and, if that is true, its index are not poison."""
        run = self._run
        active = is_active(run, self._mask, lane)
        run.soft_fault_unless(implies(active, ~self._indices[lane].poison), "an index is poison")
        return active

    def is_sound(self, lane: Index) -> Term:
        fits = ~self._indices[lane].poison & all_within(self.element(lane), self._base.shape)
        return ~self._mask[lane].poison & implies(self._mask[lane].truth, fits)

    def element(self, lane: Index) -> Index:
        """An index beyond its row goes on into the other rows, as the vectorizer expects."""
        run, shape, step = self._run, self._base.shape, self._indices[lane]
        index = [*self._start[:-1], self._start[-1] + step.term]
        with run.under(self._mask[lane].truth):
            is_in_row = within(index[-1], shape[-1])
            if len(shape) == 1 or run.knows(is_in_row):
                return index
            if not self._is_row_major:
                if run.is_replaying:
                    return index
                raise Unsupported(f"op '{run.op.name}' that may leave a row of a strided memref")
            if run.is_replaying:
                # The documentation calls it undefined, so it is no input for a counterexample.
                run.standing_assumption(is_in_row, "an index leaves its row")
            run.maybe_undefined_unless(
                all_within(index[:-1], shape[:-1]), "an offset is out of bounds"
            )
        for axis in reversed(range(1, len(shape))):
            extent = ite(shape[axis] > 0, shape[axis], ONE)
            index[axis - 1] += index[axis] // extent
            index[axis] %= extent
        return index

    def forbid_repeats(self) -> None:
        run, shape = self._run, self._indices.shape

        def differ(both: Index) -> Term:
            a, b = both[: len(shape)], both[len(shape) :]
            meet = self._indices[a].term.eq(self._indices[b].term)
            return implies(self._mask[a].truth & self._mask[b].truth & meet, all_equal(a, b))

        run.soft_fault_unless_all([*shape, *shape], differ, "two lanes have the same index")


@meaning("vector.gather", reads="alignment")
def gather(
    run: Run,
    base: Tensor | MemRef,
    offsets: Sequence[Scalar],
    indices: Tensor,
    mask: Tensor,
    pass_thru: Tensor,
) -> Tensor:
    """Each true lane reads so many elements after the offsets; the others pass through."""
    with run.faults_are_undefined(isinstance(base, MemRef)):
        lanes = _Lanes(run, base, offsets, indices, mask)
        return run.tabulate(
            pass_thru.shape,
            lambda i: read_lane(run, base, lanes.element(i), lanes.is_active(i), pass_thru[i]),
        )


@meaning("vector.scatter", reads="alignment")
def scatter(
    run: Run,
    base: Tensor | MemRef,
    offsets: Sequence[Scalar],
    indices: Tensor,
    mask: Tensor,
    value_to_store: Tensor,
) -> list[Tensor]:
    """Each true lane writes so many elements after the offsets. No two may write one element."""
    vector = value_to_store
    with run.faults_are_undefined(isinstance(base, MemRef)):
        lanes = _Lanes(run, base, offsets, indices, mask)
        lanes.forbid_repeats()
        if isinstance(base, MemRef):

            def write(lane: Index, _: object) -> None:
                access.store(run, base, lanes.element(lane), vector[lane], lanes.is_active(lane))

            nested(run, vector.shape, [], write)
            return []

    def update(lane: Index, now: list[Tensor]) -> list[Tensor]:
        return [run.updated(now[0], lanes.element(lane), vector[lane], mask[lane].truth)]

    run.soft_fault_unless_all(vector.shape, lanes.is_sound, "a lane is poison or out of bounds")
    return nested(run, vector.shape, [run.tabulate(base.shape, base.__getitem__)], update)


def _compressed(
    run: Run, base: MemRef, indices: Sequence[Scalar], mask: Tensor, type: object
) -> Index:
    """Where the first true lane goes."""
    assert isinstance(type, VectorType)
    if len(type.shape) > 1 or type.scalable_axes or type.shape[0] > MOST_LANES or not base.rank:
        raise Unsupported(f"op '{run.op.name}' of anything but a row of up to {MOST_LANES} lanes")
    start = masked_address(run, indices, mask)
    require_contiguous(run, base, start, type)
    return start


def true_lanes_before(mask: Tensor, lane: Index) -> Term:
    earlier = [(lane[0] > n) & mask[[integer(n)]].truth for n in range(mask.shape[0].value)]
    return total([ite(is_true, ONE, ZERO) for is_true in earlier])


def _after_true_lanes(start: Index, mask: Tensor, lane: Index) -> Index:
    return [*start[:-1], start[-1] + true_lanes_before(mask, lane)]


@meaning("vector.expandload", reads="alignment")
def expandload(
    run: Run,
    op: Operation,
    base: MemRef,
    indices: Sequence[Scalar],
    mask: Tensor,
    pass_thru: Tensor,
) -> Tensor:
    """The true lanes take consecutive elements; the others come from the passthrough."""
    start = _compressed(run, base, indices, mask, op.results[0].type)

    def lane(i: Index) -> Scalar:
        index = _after_true_lanes(start, mask, i)
        return read_lane(run, base, index, is_active(run, mask, i), pass_thru[i])

    with run.faults_are_undefined():
        return run.tabulate(pass_thru.shape, lane)


@meaning("vector.compressstore", reads="alignment")
def compressstore(
    run: Run,
    op: Operation,
    base: MemRef,
    indices: Sequence[Scalar],
    mask: Tensor,
    value_to_store: Tensor,
) -> None:
    """Stores the true lanes in consecutive elements."""
    start = _compressed(run, base, indices, mask, op.operands[-1].type)
    with run.faults_are_undefined():
        for lane in [[integer(n)] for n in range(mask.shape[0].value)]:
            index = _after_true_lanes(start, mask, lane)
            access.store(run, base, index, value_to_store[lane], is_active(run, mask, lane))
