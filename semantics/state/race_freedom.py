"""The claim that the iterations of an unordered loop do not race."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from mlir_prove.semantics.state.records import Access
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term, variable, variables
from mlir_prove.semantics.terms.substitution import Substitution, substitute

RACE = "two iterations of a parallel loop race on one element"

# Each is a constant trip, or the variable that stands for every trip, with what it accesses.
Threads = Sequence[tuple[Term, Sequence[Access]]]


def race_freedom(threads: Threads, outer: Sequence[Term]) -> Iterator[tuple[Term, Access, Access]]:
    """For each two accesses that could race, the claim that they do not."""
    written = {access.slot for _, seen in threads for access in seen if access.is_write}
    threads = [(t, [a for a in dict.fromkeys(seen) if a.slot in written]) for t, seen in threads]
    pairs = [(thread, thread) for thread in threads if not thread[0].is_constant]
    for (trip, accesses), (other_trip, others) in [*pairs, *combinations(threads, 2)]:
        for first, second in [(a, b) for a in accesses for b in others if a.slot == b.slot]:
            if first.is_write or (second.is_write and trip is not other_trip):
                claim = _apart(trip, first, other_trip, second, outer)
                if claim is not TRUE:
                    yield claim, first, second


def _apart(trip: Term, first: Access, other: Term, second: Access, outer: Sequence[Term]) -> Term:
    renamed: dict[Term, Term] = {}
    for own in variables(other, second.context, *second.cell):
        if own not in outer:
            renamed[own] = variable(f"{own.data}'", substitute(own.args[0], renamed))
    rename = Substitution(renamed)
    second = second.mapped(rename)
    same_cell = all_equal(first.cell, second.cell)
    if same_cell is FALSE:
        return TRUE
    return ~(first.context & second.context & trip.ne(rename(other)) & same_cell)


def is_second_thread(index: Term) -> bool:
    return str(index.data).endswith("'")
