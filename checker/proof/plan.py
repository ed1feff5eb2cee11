"""Which modellings to try for a pair, the likeliest first."""

from attrs import evolve

from mlir_prove.checker.pair import Pair
from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.ir.counterparts import counterpart
from mlir_prove.semantics.state.modelling import Choices, Modelling

_LONGEST_UNROLLING = 64

OTHER_CHOICES: tuple[Choices, ...] = (
    "plain",
    "exact",
    "folded",
    "merged",
    "first",
    "second",
    "negative",
)


def _has_loops(pair: Pair) -> bool:
    names = pair.source.op_names | pair.target.op_names
    has_vectors = any(counterpart(name).startswith("vector.") for name in names)
    return has_vectors or pair.has_op_with("LoopLike") or pair.has_op_with("Branch")


def complete(pair: Pair, base: Modelling) -> list[Modelling]:
    """Modellings under which a proof covers every input."""
    keeps_buffers = all(parameter.role == "plain" for parameter in pair.target_parameters)
    source_has_buffers = any(p.is_shared for p in pair.source_parameters) or any(
        name.startswith("memref.") for name in pair.source.op_names
    )
    found = [base]
    if keeps_buffers and source_has_buffers:
        # By address, a pass that keeps the order of accesses leaves the very same terms.
        found.insert(0 if base.aliasing or base.addresses else 1, evolve(base, flat=True))
    if _has_loops(pair):
        found.append(evolve(found[0], unroll=_LONGEST_UNROLLING))
    if pair.source.has_op_with("Uncounted") and pair.target.has_op_with("Uncounted"):
        # Only one side may spell its counter in a way that is found.
        found.append(evolve(found[0], finds_counters=False))
    return found


def with_departures(attempt: Attempt) -> list[Modelling]:
    """Each way in which the source's ops could have departed, and then all at once."""
    ways = sorted(attempt.source.run.departures)
    sets = dict.fromkeys([*[frozenset([way]) for way in ways], frozenset(ways)] if ways else [])
    return [evolve(attempt.modelling, departures=departures) for departures in sets]


def without_aliasing(pair: Pair, base: Modelling) -> list[Modelling]:
    return complete(pair, evolve(base, aliasing=False)) if base.aliasing else []


def with_bounded_loops(pair: Pair, base: Modelling) -> list[Modelling]:
    if not _has_loops(pair):
        return []
    return [evolve(complete(pair, base)[0], unroll=_LONGEST_UNROLLING, bound=n) for n in (3, 2)]


def aliasing_cannot_matter(attempt: Attempt) -> bool:
    """Buffers that are only read may overlap freely: separate ones can hold the same values."""
    for outcome in (attempt.source, attempt.target):
        assert outcome is not None
        run = outcome.run
        if run.program.has_op_with("ComparesPointers") or run.memory.shows_addresses:
            return False
        for memref in run.memory.shared.values():
            allocation = memref.places[0].allocation
            slots = (allocation.slot, allocation.live_slot, allocation.released_slot)
            if any(slot in run.memory.written for slot in slots):
                return False
    return True
