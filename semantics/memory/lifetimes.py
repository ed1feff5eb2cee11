"""Tensors that live in a buffer, and so must not be used once it is freed or overwritten."""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import I1, TensorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory.cells import is_live, may_touch, peek, same_allocation
from mlir_prove.semantics.state.records import Access, CertainAccess, PossibleAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.node import TRUE, Term
from mlir_prove.semantics.values import (
    AnyValue,
    Scalar,
    Tensor,
    boxed,
    leaves_of,
    truth_value,
    zero,
)
from mlir_prove.semantics.values.backing import UNBACKED, Backing, Life, Storage
from mlir_prove.semantics.values.memrefs import MemRef, Mirror

_FREED = "a tensor is used after its buffer was freed"
_OVERWRITTEN = "a buffer is written while a tensor made from it is still in use"

_SHAPE_ONLY = ("tensor.dim", "tensor.rank")
_INTO_SECOND_OPERAND = (
    *("tensor.insert", "tensor.insert_slice", "vector.transfer_write", "linalg.pack"),
    *("linalg.unpack", "linalg.softmax", "bufferization.materialize_in_destination"),
)


def _may_hold_results(op: Operation) -> Sequence[Value]:
    """The operands in whose buffers a result may end up: all, unless the op is known better."""
    if op.name == "bufferization.alloc_tensor":
        return ()
    if op.name in _INTO_SECOND_OPERAND:
        return op.operands[1:2]
    return op.operands[-len(op.results) :] if op.name.startswith("linalg.") else op.operands


def inherited(run: RunState, op: Operation, results: Sequence[AnyValue]) -> Sequence[AnyValue]:
    """The results, with the backing of the operands if the meaning gave them none."""
    if not any(isinstance(result.type, TensorType) for result in op.results):
        return results
    backing = UNBACKED
    for operand in leaves_of([run.values[value] for value in _may_hold_results(op)]):
        if isinstance(operand, Tensor) and operand.backing:
            backing |= operand.backing.derived()
    # A result that may lie in an operand's buffer answers for that through `backing`.
    is_on_heap = op.name == "bufferization.alloc_tensor" or bool(backing and op.name != "func.call")
    return [
        with_lifetime(
            run, value, evolve(result, backing=backing) if backing else result, is_on_heap
        )
        if isinstance(result, Tensor) and not result.backing
        else result
        for value, result in zip(op.results, results, strict=True)
    ]


def with_lifetime(run: RunState, value: Value, tensor: Tensor, is_on_heap: bool = True) -> Tensor:
    """Gives a life of its own to a tensor in a new buffer, and to one that is freed by name."""
    if not run.modelling.frees_tensors or not isinstance(value.type, TensorType):
        return tensor
    frees = [op for op in run.program.operations if op.name == "bufferization.dealloc_tensor"]
    if tensor.backing and not any(value in op.operands for op in frees):
        return tensor
    run.memory.lives += 1
    life = Life(f"{value.name} ##{run.memory.lives}", is_on_heap)
    run.memory[life.freed_slot] = run.memory[life.doubted_slot] = boxed(zero(I1))
    return evolve(tensor, backing=Backing(certain=(life,)) | tensor.backing)


def bridge(run: RunState, memref: MemRef) -> None:
    """The current op joins `memref` to tensors. With `restrict`, it promises that no other does."""
    for op, other in () if run.is_replaying else run.memory.bridges:
        marks = {*op.attributes, *run.op.attributes}
        if op is run.op or not marks >= {"restrict", "writable"}:
            continue
        pairs = [(a, b) for a in memref.places for b in other.places]
        same = [same_allocation(a, b) for a, b in pairs]
        is_shared = any_of([term if term.free <= {*run.scope} else TRUE for term in same])
        run.no_worse_than_source("restrict", ~is_shared, "a `restrict` buffer has another tensor")
    run.memory.bridges.append((run.op, memref))


def is_freed(run: RunState, life: Life) -> Term:
    return run.memory[life.freed_slot].element.truth


def may_be_freed(run: RunState, life: Life) -> Term:
    return run.memory[life.doubted_slot].element.truth


def use(run: RunState, tensor: Tensor) -> None:
    """States that the tensor's elements are still where they were."""
    if not tensor.backing or run.op.name in _SHAPE_ONLY:
        return
    for storage in tensor.backing.certain:
        with run.under(storage.guard):
            if isinstance(storage, Life):
                run.undefined_unless(~is_freed(run, storage), _FREED)
                run.no_worse_than_source(_FREED, ~may_be_freed(run, storage), _FREED)
                _record(run, CertainAccess(storage.freed_slot, (), run.here, False))
                _record(run, PossibleAccess(storage.doubted_slot, (), run.here, False))
                continue
            assert isinstance(storage, Mirror)
            run.undefined_unless(is_live(run, storage.memref), _FREED)
            with run.over(storage.snapshot.shape) as index:
                now = peek(run, storage.memref, index)
                run.undefined_unless(_same(now, storage.snapshot[index]), _OVERWRITTEN)
                may_touch(run, storage.memref, index, is_write=False)
    perhaps_use(run, tensor, tensor.backing.possible)


def perhaps_use(run: RunState, tensor: Tensor, storages: Sequence[Storage]) -> None:
    for storage in () if run.is_replaying else storages:
        with run.under(storage.guard):
            if isinstance(storage, Life):
                run.no_worse_than_source(_FREED, ~may_be_freed(run, storage), _FREED)
                _record(run, PossibleAccess(storage.doubted_slot, (), run.here, False))
                continue
            assert isinstance(storage, Mirror)
            run.no_worse_than_source(_FREED, is_live(run, storage.memref), _FREED)
            with run.over(storage.snapshot.shape) as index:
                now = peek(run, storage.memref, index)
                is_intact = _same(now, storage.snapshot[index])
                if tensor.shape == storage.snapshot.shape:
                    # Writing a tensor back to where it came from does it no harm.
                    is_intact |= _same(now, tensor[index])
                run.no_worse_than_source(_OVERWRITTEN, is_intact, _OVERWRITTEN)
                may_touch(run, storage.memref, index, is_write=False, topic=_OVERWRITTEN)


def _record(run: RunState, access: Access) -> None:
    if run.memory.watchers:
        run.accesses.append(access)


def _same(lhs: Scalar, rhs: Scalar) -> Term:
    return lhs.is_refined_by(rhs) & rhs.is_refined_by(lhs)


def end_lives(run: RunState, backing: Backing) -> list[Mirror]:
    """Frees a tensor. Gives the named buffers that must be freed with it."""
    if any(isinstance(storage, Mirror) for storage in backing.possible):
        raise Unsupported("freeing a tensor that is computed from the result of `to_tensor`")

    def mark(slot: str, where: Term) -> None:
        run.memory[slot] = boxed(truth_value(run.memory[slot].element.truth | where))

    for storage in backing.storages:
        if isinstance(storage, Life):
            if not storage.is_on_heap:
                run.maybe_undefined_unless(
                    ~storage.guard, "a freed tensor has no buffer of its own"
                )
            mark(storage.doubted_slot, storage.guard)
            _record(run, PossibleAccess(storage.doubted_slot, (), run.here & storage.guard, True))
            if storage in backing.certain:
                mark(storage.freed_slot, storage.guard)
                _record(run, CertainAccess(storage.freed_slot, (), run.here & storage.guard, True))
    return [storage for storage in backing.certain if isinstance(storage, Mirror)]
