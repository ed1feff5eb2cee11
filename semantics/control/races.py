"""The condition that the iterations of a parallel loop do not race."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from semantics.records import Access
from semantics.terms.logic import all_equal
from semantics.terms.node import FALSE, TRUE, Term, variable, variables
from semantics.terms.substitution import Substitution, substitute


def race_freedom(
    threads: Sequence[tuple[Term, Sequence[Access]]], outer: Sequence[Term]
) -> Iterator[Term]:
    """A thread is a constant trip, or the variable that stands for every trip."""
    pairs = [(thread, thread) for thread in threads if not thread[0].is_constant]
    for (trip, accesses), (other_trip, others) in [*pairs, *combinations(threads, 2)]:
        claims = {
            _apart(trip, first, other_trip, second, outer): None
            for first in dict.fromkeys(accesses)
            for second in dict.fromkeys(others)
            if first.slot == second.slot and (first.is_write or second.is_write)
            if first.is_write or trip is not other_trip
        }
        yield from (claim for claim in claims if claim is not TRUE)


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
