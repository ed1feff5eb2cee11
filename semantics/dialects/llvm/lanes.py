"""Masked accesses. A lane that is off touches no memory, and asks nothing of its pointer."""

from collections.abc import Sequence

from mlir_prove.ir.llvm.layout import has_plain_lanes, size_of
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type, VectorType
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.dialects.llvm.memory import start_access
from mlir_prove.semantics.dialects.vector.indexed import MOST_LANES, true_lanes_before
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered import transfer
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.terms.node import FALSE, Term, integer
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose, poison
from mlir_prove.semantics.values.memrefs import MemRef
from mlir_prove.semantics.values.pointers import Pointer, Pointers


class _Lanes:
    """Lane `i` lies `steps(i)` elements after `start(i)`, which must be aligned."""

    def __init__(self, run: Run, type: Type, mask: Tensor, alignment: int | None) -> None:
        assert isinstance(type, VectorType)
        if not has_plain_lanes(type):
            raise Unsupported(f"op '{run.op.name}' on elements that do not fill whole bytes")
        self._run, self._element, self._mask, self._alignment = run, type.element, mask, alignment

    def _is_on(self, lane: Index) -> Term:
        return self._run.undefined_if_poison(self._mask[lane], "a lane of the mask").ne(0)

    def _cell(self, start: Pointer, steps: Term | int) -> MemRef:
        start_access(self._run, start, self._element, self._alignment)
        pointer = start.after(integer(steps) * size_of(self._element))
        view = transfer.scalar_at(self._run, pointer, self._element)
        if view is None:
            raise Inexpressible("a lane is accessed in memory that holds another type")
        return view

    def load(self, lane: Index, start: Pointer, steps: Term | int, other: Tensor | None) -> Scalar:
        is_on, kept = self._is_on(lane), poison(self._element) if other is None else other[lane]
        if is_on is FALSE:
            return kept
        with self._run.under(is_on):
            return choose(is_on, access.load(self._run, self._cell(start, steps), []), kept)

    def store(self, lane: Index, start: Pointer, steps: Term | int, vector: Tensor) -> None:
        with self._run.under(is_on := self._is_on(lane)):
            cell = self._cell(start, steps)
        access.store(self._run, cell, [], vector[lane], is_on)


@meaning("llvm.intr.masked.load", forwards=True, ignores="nontemporal")
def masked_load(
    run: Run, op: Operation, data: Pointer, mask: Tensor, pass_thru: Tensor | None, alignment: int
) -> Tensor:
    """Loads the true lanes. The others come from the passthrough, or are poison."""
    lanes = _Lanes(run, op.results[0].type, mask, alignment)
    return run.tabulate(mask.shape, lambda i: lanes.load(i, data, i[0], pass_thru))


@meaning("llvm.intr.masked.store", forwards=True)
def masked_store(
    run: Run, op: Operation, value: Tensor, data: Pointer, mask: Tensor, alignment: int
) -> None:
    """Stores the true lanes."""
    lanes = _Lanes(run, op.operands[0].type, mask, alignment)
    nested(run, mask.shape, [], lambda i, _: lanes.store(i, data, i[0], value))


@meaning("llvm.intr.masked.gather", forwards=True)
def gather(
    run: Run,
    op: Operation,
    ptrs: Pointers,
    mask: Tensor,
    pass_thru: Sequence[Tensor],
    alignment: int,
) -> Tensor:
    """Each true lane loads through its own pointer."""
    lanes, other = _Lanes(run, op.results[0].type, mask, alignment), next(iter(pass_thru), None)
    return run.tabulate(mask.shape, lambda i: lanes.load(i, ptrs[i], 0, other))


@meaning("llvm.intr.masked.scatter", forwards=True)
def scatter(
    run: Run, op: Operation, value: Tensor, ptrs: Pointers, mask: Tensor, alignment: int
) -> None:
    """Each true lane stores through its own pointer, from the first to the last."""
    lanes = _Lanes(run, op.operands[0].type, mask, alignment)
    nested(run, mask.shape, [], lambda i, _: lanes.store(i, ptrs[i], 0, value))


def _compressed(run: Run, type: Type, mask: Tensor) -> _Lanes:
    if not mask.shape[0].is_constant or mask.shape[0].value > MOST_LANES:
        raise Unsupported(f"op '{run.op.name}' of anything but a row of up to {MOST_LANES} lanes")
    return _Lanes(run, type, mask, 1)


@meaning("llvm.intr.masked.expandload", forwards=True)
def expandload(run: Run, op: Operation, ptr: Pointer, mask: Tensor, passthru: Tensor) -> Tensor:
    """The true lanes take consecutive elements; the others come from the passthrough."""
    lanes = _compressed(run, op.results[0].type, mask)
    return run.tabulate(
        mask.shape, lambda i: lanes.load(i, ptr, true_lanes_before(mask, i), passthru)
    )


@meaning("llvm.intr.masked.compressstore", forwards=True)
def compressstore(run: Run, op: Operation, value: Tensor, ptr: Pointer, mask: Tensor) -> None:
    """Stores the true lanes in consecutive elements."""
    lanes = _compressed(run, op.operands[0].type, mask)
    for lane in [[integer(n)] for n in range(mask.shape[0].value)]:
        lanes.store(lane, ptr, true_lanes_before(mask, lane), value)
