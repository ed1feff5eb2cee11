"""A returned tensor is a value, so it must not lie in memory that the caller may go on to write."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from mlir_prove.checker.observations.observation import Observation, truth
from mlir_prove.checker.outcome import Outcome
from mlir_prove.semantics.memory.cells import same_allocation
from mlir_prove.semantics.memory.lifetimes import homes, real_places
from mlir_prove.semantics.terms.connectives import any_of, implies
from mlir_prove.semantics.terms.node import FALSE, Term
from mlir_prove.semantics.values import Leaf, Tensor, has_elements
from mlir_prove.semantics.values.memrefs import MemRef, Place


def of_tensor_results(
    source: Outcome, target: Outcome, results: Sequence[Leaf]
) -> Iterator[Observation]:
    """It may lie there if the source's tensor was made of that very buffer."""
    pairs = list(zip(source.results, results, strict=True))
    buffers = [(a, b) for a, b in pairs if isinstance(a, MemRef) and isinstance(b, MemRef)]
    memory = target.run.memory
    callers = {*[memref.places[0].allocation.slot for memref in memory.shared.values()]}
    callers.update(memory.external)
    for number, (expected, actual) in enumerate(pairs):
        if not isinstance(expected, Tensor):
            continue
        old, new = homes(expected.backing.storages), _places(actual)
        faults = [p.guard & ~_meet(old, [p]) for p in new if p.allocation.slot in callers]
        for before, after in buffers:
            writable = [place for place in before.places if not place.allocation.is_read_only]
            is_apart = any_of([place.guard for place in writable]) & ~_meet(old, writable)
            faults.append(is_apart & _meet(new, real_places(after)))
        if (fault := any_of(faults)) is not FALSE:
            claim = implies(has_elements(expected.shape) & ~expected.broken, ~fault)
            failure = "lies in a buffer that the caller may write"
            seen = truth(target.run, "descriptor", f"result {number}", claim, failure)
            yield evolve(seen, is_certain=False)


def _places(value: Leaf) -> Sequence[Place]:
    if isinstance(value, Tensor):
        return homes(value.backing.storages)
    return real_places(value) if isinstance(value, MemRef) else ()


def _meet(some: Iterable[Place], others: Sequence[Place]) -> Term:
    return any_of([a.guard & b.guard & same_allocation(a, b) for a in some for b in others])
