"""How far other legal executions may stray from a concrete run.

A difference refutes only if no execution of the source shows what the target does.
"""

from collections.abc import Iterator

from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.replay.run import (
    ALTERNATING,
    DOWN,
    OPPOSED,
    SCATTERED,
    UP,
    ConcreteRun,
    Variation,
)
from mlir_prove.semantics.state.race_freedom import RACE
from mlir_prove.semantics.state.records import Condition, Freedom

APPROXIMATE: frozenset[Freedom] = frozenset({"library", "fastmath"})

# What a variation can show the effect of.
VARIED: frozenset[Freedom] = APPROXIMATE | {"reduction", "unordered sum", "choice"}

_NOISES = (SCATTERED, UP, DOWN, OPPOSED, OPPOSED + 1, OPPOSED + 2)


def _has_open_order(source: Run) -> bool:
    """Whether overlapping arguments made the iterations of a linalg op depend on each other.

    Its iterator types leave their order to the compiler, which cannot know of the overlap.
    """
    shared = source.memory.shared.values()
    is_aliased = len({memref.places[0].allocation for memref in shared}) < len(shared)
    return is_aliased and "dependent iterations" in source.notes


def _own_memory(run: Run) -> int:
    own = [a for a in run.memory.allocations if a.kind in ("heap", "stack")]
    return sum(allocation.capacity.hi for allocation in own)


def open_result(source: Run, target: Run) -> Freedom | None:
    """What, if anything, lets the source give results that no few variations would cover."""
    # A target that keeps values in buffers of its own does more than reorder.
    if _has_open_order(source) and _own_memory(target) <= _own_memory(source):
        return "dependent iterations"
    return "unordered reducer" if "unordered reducer" in source.notes else None


def open_fault(source: ConcreteRun, broken: Condition) -> Freedom | None:
    """What, if anything, lets the source break the same condition as the target has."""
    if broken.severity == "hoistable" and "hoisting" in source.notes:
        return "hoisting"
    if source.has_exceptional_operands:
        return "exceptional operands"
    # Views at offsets that are computed overlap as unforeseeably as arguments do.
    if broken.topic == RACE and ("overlapping views" in source.notes or _has_open_order(source)):
        return "dependent iterations"
    return "unordered reducer" if "unordered reducer" in source.notes else None


def variations(freedoms: set[Freedom], strict_float: bool, is_large: bool) -> Iterator[Variation]:
    reorders = "unordered sum" in freedoms or ("reduction" in freedoms and not strict_float)
    if reorders or freedoms & APPROXIMATE:
        for noise in _NOISES[: 1 if is_large else None]:
            yield Variation(noise=noise, reorders=reorders)
    if "choice" in freedoms:
        last = ALTERNATING * (2 if "repeated choice" in freedoms else 1)
        yield from (Variation(choices) for choices in range(1, last))


def is_needless(variation: Variation, earlier: ConcreteRun) -> bool:
    """Whether `earlier`, a run with noise, has too few errors for the variation to oppose any."""
    return variation.noise >= OPPOSED and earlier.free_errors <= 1 << (variation.noise - OPPOSED)
