"""Tensors that live in a buffer, and so must not be used once it is freed or overwritten."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import I1, ComplexType, FloatType, TensorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory.cells import (
    is_live,
    may_touch,
    peek,
    release_marks,
    same_allocation,
)
from mlir_prove.semantics.primitives.nans import float_bits
from mlir_prove.semantics.state.program import has_body
from mlir_prove.semantics.state.records import Access, CertainAccess, PossibleAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of, any_of, conjuncts, implies
from mlir_prove.semantics.terms.floats import is_nan
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import (
    AnyValue,
    Index,
    Leaf,
    Scalar,
    Tensor,
    boxed,
    leaves_of,
    parts_of,
    truth_value,
    zero,
)
from mlir_prove.semantics.values.backing import UNBACKED, Backing, Life, Storage
from mlir_prove.semantics.values.memrefs import MemRef, Mirror, Place

_FREED = "a tensor is used after its buffer was freed"
_OVERWRITTEN = "a buffer is written while a tensor made from it is still in use"
_SHARED = "a `restrict` buffer has another tensor"
_EXCLUSIVE = frozenset({"restrict", "writable"})
_DURING = "an op writes or frees the buffer of a tensor that it is still reading"
_TAKEN_BACK = "a tensor is updated after its `writable` buffer was written again"

_IN_PLACE = ("arith.", "linalg.", "math.", "scf.forall")
_ALLOCATING = ("bufferization.alloc_tensor", "tensor.concat", "tensor.gather", "tensor.pad")


def _may_hold_results(run: RunState, op: Operation) -> Sequence[Value]:
    """The operands in whose buffers a result may end up.

    Where that is not known, the target takes all. The source takes none, as a buffer too many
    would excuse the target.
    """
    is_inlined = op.name == "func.call" and has_body(run.program.resolve(op, "callee"))
    if is_inlined or op.name in _ALLOCATING:
        return ()
    if has_trait(op.name, "UpdatesDestination"):
        return op.operands[1:2]
    if has_trait(op.name, "TensorView") or has_trait(op.name, "TensorReshape"):
        return op.operands[:1]
    if op.name.startswith("linalg."):
        return op.operands[-len(op.results) :]
    return op.operands if run.side == "target" or op.name.startswith(_IN_PLACE) else ()


def inherited(run: RunState, op: Operation, results: Sequence[AnyValue]) -> Sequence[AnyValue]:
    """The results, with the backing of the operands if the meaning gave them none."""
    if not any(isinstance(result.type, TensorType) for result in op.results):
        return results
    backing = UNBACKED
    for operand in leaves_of([run.values[value] for value in _may_hold_results(run, op)]):
        if isinstance(operand, Tensor) and operand.backing:
            backing |= operand.backing.derived()
    if backing and not has_trait(op.name, "TensorView"):
        may_update(run, backing)
    keeps_indices = has_trait(op.name, "UpdatesDestination") or op.name == "tensor.cast"
    if not (keeps_indices or op.name.startswith(_IN_PLACE)):
        backing = _moved(backing)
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


def _moved(backing: Backing) -> Backing:
    moved = [
        evolve(s, keeps_indices=False) if isinstance(s, Mirror) else s for s in backing.storages
    ]
    return Backing(possible=tuple(moved))


def may_update(run: RunState, backing: Backing) -> None:
    """An update in place must find a `writable` buffer still given away."""
    for mirror in () if run.is_replaying else backing.storages:
        if isinstance(mirror, Mirror) and mirror.is_writable:
            memref = mirror.memref
            with run.under(mirror.guard), run.over(memref.shape) as index:
                is_away = _is_given_away(run, memref, index)
                run.no_worse_than_source(_TAKEN_BACK, is_away, _TAKEN_BACK)


def _is_given_away(run: RunState, memref: MemRef, index: Index) -> Term:
    marks = [(p.guard, release_marks(run, memref, p, index)) for p in memref.places]
    return all_of([implies(guard, all_of(own)) for guard, own in marks])


def may_copy(run: RunState, values: Sequence[AnyValue]) -> None:
    """Bufferization may copy a tensor where it enters a loop or a call, or leaves a block."""
    for leaf in leaves_of(values) if run.side == "target" else ():
        if isinstance(leaf, Tensor):
            perhaps_use(run, leaf, leaf.backing.storages)


def homes(storages: Iterable[Storage]) -> list[Place]:
    """The places of the named buffers among these."""
    mirrors = [storage for storage in storages if isinstance(storage, Mirror)]
    return [evolve(p, guard=m.guard & p.guard) for m in mirrors for p in m.memref.places]


def real_places(memref: MemRef) -> list[Place]:
    """Its own, and those where the buffer of a tensor may really be."""
    return [*memref.places, *homes(behind(memref).storages)]


def behind(memref: MemRef) -> Backing:
    """Where the elements of a view of a tensor's buffer may really be."""
    backing = UNBACKED
    for place in memref.places:
        if place.allocation.buffer_of is not None:
            backing |= _moved(place.allocation.buffer_of.backing).under(place.guard)
    return backing


def hand_over(run: RunState, value: Leaf) -> None:
    """Other code gets `value`, and may read all of it."""
    if isinstance(value, Tensor):
        use(run, value)
    for place in value.places if isinstance(value, MemRef) else ():
        if (tensor := place.allocation.buffer_of) is not None:
            with run.under(place.guard):
                perhaps_use(run, tensor, tensor.backing.storages)


@contextmanager
def in_use(run: RunState, operands: Sequence[Leaf]) -> Iterator[None]:
    """An op reads its tensors all the while, so neither it nor its regions may harm them."""
    held, outer = run.memory.in_use, len(run.memory.in_use)
    for operand in () if run.is_replaying else operands:
        places = operand.places if isinstance(operand, MemRef) else ()
        tensors = [operand, *[place.allocation.buffer_of for place in places]]
        held += [tensor for tensor in tensors if isinstance(tensor, Tensor) and tensor.backing]
    before = dict(run.memory.slots) if held else {}
    try:
        yield
        # Freeing a tensor is its last use.
        if any(run.memory.slots.get(slot) is not old for slot, old in before.items()):
            for tensor in held[: outer if "dealloc" in run.op.name else None]:
                perhaps_use(run, tensor, tensor.backing.storages, _DURING)
    finally:
        del held[outer:]


def with_lifetime(run: RunState, value: Value, tensor: Tensor, is_on_heap: bool = True) -> Tensor:
    """Gives a life of its own to a tensor in a new buffer, and to one that is freed by name."""
    if not run.modelling.frees_tensors or not isinstance(value.type, TensorType):
        return tensor
    frees = [op for op in run.program.operations if op.name == "bufferization.dealloc_tensor"]
    if tensor.backing and not any(value in op.operands for op in frees):
        return tensor
    run.memory.lives += 1
    life = Life(f"{value.name} ##{run.memory.lives}", is_on_heap)
    run.memory[life.freed_slot] = run.memory[life.maybe_freed_slot] = boxed(zero(I1))
    return evolve(tensor, backing=Backing(certain=(life,)) | tensor.backing)


def bridge(run: RunState, memref: MemRef) -> None:
    """The current op joins `memref` to tensors. With `restrict`, it promises that no other does."""
    for op, other, context in () if run.is_replaying else run.memory.bridges:
        if not {*op.attributes, *run.op.attributes} >= _EXCLUSIVE:
            continue
        for a, b in [(a, b) for a in memref.places for b in other.places]:
            parts = conjuncts(context & a.guard & b.guard & same_allocation(a, b))
            known = [part for part in parts if part.free <= {*run.scope}]
            # What may only seem shared excuses nothing that surely is.
            is_sure = len(known) == len(parts) and op is not run.op
            topic = "restrict" if is_sure else ("restrict", a.allocation.name)
            run.no_worse_than_source(topic, ~all_of(known), _SHARED)
    for place in memref.places if run.execution and run.op.attributes.keys() >= _EXCLUSIVE else ():
        # The tensor of an earlier trip may still be in use.
        run.no_worse_than_source(("restrict", place.allocation.name), ~place.guard, _SHARED)
    run.memory.bridges.append((run.op, memref, run.context))


def is_freed(run: RunState, life: Life) -> Term:
    return run.memory[life.freed_slot].element.truth


def may_be_freed(run: RunState, life: Life) -> Term:
    return run.memory[life.maybe_freed_slot].element.truth


def use(run: RunState, tensor: Tensor) -> None:
    """States that the tensor's elements are still where they were."""
    if not tensor.backing or has_trait(run.op.name, "TensorShapeOnly"):
        return
    for storage in tensor.backing.certain:
        with run.under(storage.guard):
            if isinstance(storage, Life):
                run.undefined_unless(~is_freed(run, storage), _FREED)
                run.no_worse_than_source(_FREED, ~may_be_freed(run, storage), _FREED)
                _record(run, CertainAccess(storage.freed_slot, (), run.here, False))
                _record(run, PossibleAccess(storage.maybe_freed_slot, (), run.here, False))
                continue
            assert isinstance(storage, Mirror)
            run.undefined_unless(is_live(run, storage.memref), _FREED)
            with run.over(storage.snapshot.shape) as index:
                now = peek(run, storage.memref, index)
                run.undefined_unless(_same(now, storage.snapshot[index]), _OVERWRITTEN)
                _keep_nan(run, now, storage.snapshot[index])
                may_touch(run, storage.memref, index, is_write=False)
    perhaps_use(run, tensor, tensor.backing.possible)


def perhaps_use(
    run: RunState, tensor: Tensor, storages: Sequence[Storage], failure: str | None = None
) -> None:
    freed, overwritten = failure or _FREED, failure or _OVERWRITTEN
    for storage in () if run.is_replaying else storages:
        with run.under(storage.guard):
            if isinstance(storage, Life):
                run.no_worse_than_source(freed, ~may_be_freed(run, storage), freed)
                _record(run, PossibleAccess(storage.maybe_freed_slot, (), run.here, False))
                continue
            assert isinstance(storage, Mirror)
            run.no_worse_than_source(freed, is_live(run, storage.memref), freed)
            with run.over(storage.snapshot.shape) as index:
                now = peek(run, storage.memref, index)
                # Writing a tensor back to where it came from does it no harm.
                is_aligned = storage.keeps_indices and tensor.shape == storage.snapshot.shape
                harmless = [storage.snapshot[index], *([tensor[index]] if is_aligned else [])]
                ways = [_same(now, element) for element in harmless]
                if storage.is_writable and run.side == "target":
                    # Storing the old value would undo an update in place.
                    ways[0] &= _is_given_away(run, storage.memref, index)
                is_intact = any_of(ways)
                run.no_worse_than_source(overwritten, is_intact, overwritten)
                _keep_nan(run, now, *harmless)
                may_touch(run, storage.memref, index, is_write=False, topic=_OVERWRITTEN)


def _keep_nan(run: RunState, now: Scalar, *harmless: Scalar) -> None:
    """One NaN is as good as another, until an op looks at its bits."""
    if isinstance(now.type, ComplexType):
        for parts in zip(*map(parts_of, (now, *harmless)), strict=True):
            _keep_nan(run, *parts)
    if run.shows_nan_bits and isinstance(now.type, FloatType) and not run.is_replaying:
        others = [element.term for element in harmless]
        if all(term is not now.term for term in others):
            bits = float_bits(run, now.term)
            is_kept = any_of([bits.eq(float_bits(run, term)) for term in others])
            run.no_worse_than_source("NaN", ~is_nan(now.term) | is_kept, _OVERWRITTEN)


def _record(run: RunState, access: Access) -> None:
    if run.memory.watchers:
        run.record_access(access)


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
            mark(storage.maybe_freed_slot, storage.guard)
            _record(
                run, PossibleAccess(storage.maybe_freed_slot, (), run.here & storage.guard, True)
            )
            if storage in backing.certain:
                mark(storage.freed_slot, storage.guard)
                _record(run, CertainAccess(storage.freed_slot, (), run.here & storage.guard, True))
    return [storage for storage in backing.certain if isinstance(storage, Mirror)]
