"""The few places that a report points at, the likeliest first."""

from itertools import chain

from attrs import evolve

from mlir_prove.checker.counterexample.data import Counterexample, Location
from mlir_prove.checker.counterexample.inquiry import inquiry_into
from mlir_prove.checker.counterexample.leads import by_trails, parted_views
from mlir_prove.checker.counterexample.mends import by_edits
from mlir_prove.checker.lowering import uses_pointers
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.errors import NOWHERE
from mlir_prove.semantics.budget import Budget

_MOST_PLACES = 3
_SECONDS_FOR_TRIALS = 2


def with_places(
    found: Counterexample, difference: Difference, replayer: Replayer, budget: Budget
) -> Counterexample:
    pair = difference.pair
    # A lowering leaves no op as it was.
    if uses_pointers(pair.target) > uses_pointers(pair.source):
        return found
    inquiry = inquiry_into(difference, found.index, budget)
    leads = chain(by_edits(inquiry, replayer, Budget(_SECONDS_FOR_TRIALS)), by_trails(inquiry))
    places = [Location.of(op, message) for op, message in leads if op.position is not NOWHERE]
    first: dict[object, Location] = {}
    for at in places:
        first.setdefault((at.file, at.line, at.column), at)
    views = found.views if found.views.present() else parted_views(inquiry)
    return evolve(found, locations=(*found.locations, *first.values())[:_MOST_PLACES], views=views)
