"""Promises that an element lies at a multiple of so many bytes."""

from mlir_prove.ir.types import ComplexType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory.addressing import bytes_of, is_alike, pointer_of
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.node import FALSE, TRUE, ZERO, Term, boolean
from mlir_prove.semantics.values import Index
from mlir_prove.semantics.values.memrefs import MemRef

MALLOC_ALIGNMENT = 16
# Any buffer may lie on the stack, where a wider element is aligned to no more.
STACK_ALIGNMENT = 8


def natural(type: Type) -> int:
    """A complex number is aligned only as its parts are."""
    return min(bytes_of(type.element if isinstance(type, ComplexType) else type), MALLOC_ALIGNMENT)


def asked_for(run: RunState, type: Type, alignment: int | None) -> int:
    """The alignment of a new buffer of such elements."""
    if alignment and alignment.bit_count() != 1:
        raise Unsupported("an alignment that is not a power of two")
    if alignment and run.op.name == "memref.alloca":
        failure = "a buffer asks for less alignment than its elements have"
        is_enough = boolean(alignment >= min(natural(type), STACK_ALIGNMENT))
        run.no_worse_than_source(failure, is_enough, failure)
    return alignment or 1


def is_aligned(run: RunState, memref: MemRef, index: Index, alignment: int) -> Term:
    size = bytes_of(memref.element)
    own = min(natural(memref.element), STACK_ALIGNMENT)
    is_view = any(not is_alike(p.allocation.element, memref.element) for p in memref.places)
    # Every access takes an element to be aligned to its size, so a target may promise that much.
    if alignment <= 1 or (run.side == "target" and not is_view and own % alignment == 0):
        return TRUE
    return ((pointer_of(memref) + memref.descriptor.position(index) * size) % alignment).eq(0)


def promise_natural(run: RunState, memref: MemRef) -> None:
    """A view of a buffer of bytes must leave its elements aligned."""
    size, is_natural = natural(memref.element), TRUE
    for place in memref.places:
        start = (
            place.base if place.allocation.kind == "heap" else place.allocation.pointer + place.base
        )
        is_natural &= implies(place.guard, (start % size).eq(0))
    run.no_worse_than_source(
        "natural alignment", is_natural, "the elements of a view are not aligned"
    )


def require_alignment(run: RunState, memref: MemRef, index: Index) -> None:
    """An access that starts at `index` is undefined if its `alignment` attribute is false."""
    if "alignment" in run.op.attributes:
        alignment = run.op.integer("alignment")
        failure = f"the access is not aligned to {alignment} bytes"
        run.undefined_unless(is_aligned(run, memref, index, alignment), failure)


# Where a guard holds, a base lies so many bytes after a multiple of the alignment.
Alignments = tuple[tuple[Term, Term, int], ...]


def alignments(memref: MemRef, through_clones: bool = False) -> Alignments:
    """Of a buffer that is the function's own, or of the one that it is a clone of."""
    found: list[tuple[Term, Term, int]] = []
    for place in memref.places:
        allocation = place.allocation
        base = place.base * bytes_of(allocation.element)
        if through_clones and (original := allocation.clone_of) is not None:
            others = [(p.guard, ZERO, 1) for p in original.places if p.allocation.is_shared]
            originals = [*alignments(original, True), *others]
            found += [(place.guard & guard, base + own, n) for guard, own, n in originals]
        elif not allocation.is_shared:
            found.append((place.guard, base, allocation.alignment))
    return tuple(found)


def keeps_alignment(old: Alignments, new: Alignments) -> Term:
    return all_of(
        [
            implies(a & b, FALSE if other % alignment else ((base - moved) % alignment).eq(0))
            for a, base, alignment in old
            for b, moved, other in new
        ]
    )
