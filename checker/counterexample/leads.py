"""What the ends of the two trails say about the place of a fault."""

from collections.abc import Iterator

from mlir_prove.checker.counterexample.data import Sides, View
from mlir_prove.checker.counterexample.inquiry import Inquiry, Lead, Side
from mlir_prove.checker.counterexample.suspects import around, first_new
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import has_trait

_PLAIN_WRITES = ("linalg.fill", "linalg.copy", "memref.copy", "memref.store", "affine.store")


def by_trails(inquiry: Inquiry) -> Iterator[Lead]:
    """The target's likeliest place, then the source's, then the rest."""
    if inquiry.difference.fault is None:
        gap = list(_dropped_write(inquiry))
        after = [*_idle_views(inquiry)][:1] + list(_end_of(inquiry.after, inquiry.before))
        before = [] if gap else list(_end_of(inquiry.before, inquiry.after))
        yield from (*gap, *after[:1], *before[:1], *after[1:])


def _dropped_write(inquiry: Inquiry) -> Iterator[Lead]:
    """A write that should have made the element, and the place where the target lacks it."""
    counterparts, expected, actual = inquiry.counterparts, inquiry.before.trail, inquiry.after.trail
    writes = [op for op in counterparts.gaps if op.name in _PLAIN_WRITES]
    missed = [
        op for op in ([*expected.ops, *expected.suppliers] if expected else []) if op in writes
    ]
    if actual and actual.ending == "uninitialised":
        place = {op: number for number, op in enumerate(counterparts.target)}
        maker, *readers = [place.get(op, len(place)) for op in actual.ops[:2]]
        between = range(maker + 1, min(readers, default=len(place)) + 1)
        late = [
            op for op in writes[::-1] if place.get(counterparts.gaps[op], len(place)) in between
        ]
        blank = counterparts.same.get(actual.ops[0], actual.ops[0]).results
        missed = sorted(late, key=lambda op: {*blank}.isdisjoint(op.operands)) or missed
    for op in missed[:1]:
        yield counterparts.gaps[op], f"after: no '{op.name}' comes before this op"
        yield op, "before: the write that after lacks"


def _idle_views(inquiry: Inquiry) -> Iterator[Lead]:
    """A view that nothing uses has often lost its write."""
    trail, same = inquiry.after.trail, inquiry.counterparts.same
    if trail and trail.ending in ("uninitialised", "moved"):
        wanted, used = [
            {value for op in side.history.program.operations for value in op.operands}
            for side in (inquiry.before, inquiry.after)
        ]
        for op in inquiry.after.history.executed:
            was_idle = op in same and wanted.isdisjoint(same[op].results)
            if has_trait(op.name, "ViewLike") and used.isdisjoint(op.results) and not was_idle:
                yield op, "after: nothing is written through this view"


def _end_of(own: Side, other: Side) -> Iterator[Lead]:
    trail, programs = own.trail, (own.history.program, other.history.program)
    if trail and trail.ending == "uninitialised":
        yield trail.ops[0], f"{own.name}: the uninitialised contents come from here"
        yield from [(op, f"{own.name}: they reach this op unwritten") for op in trail.ops[1:2]]
        return
    if trail and trail.ending == "poisoned":
        yield trail.ops[0], f"{own.name}: the poison comes from here"
        return
    if (view := _new_view(own, other)) and _new_view(other, own):
        yield view, f"{own.name}: the first view that {other.name} lacks"
    if trail and trail.ending == "computed":
        yield trail.ops[0], f"{own.name}: the first value that {other.name} lacks"
        if inner := first_new(*programs, list(trail.ops[0].walk())[1:]):
            yield inner, f"{own.name}: the first op in it that {other.name} lacks"
    elif trail:
        yield trail.ops[0], f"{own.name}: the last op that gives the element"
        yield from [(op, f"{own.name}: it comes through this op") for op in trail.ops[1:2]]
    elif op := first_new(*programs, programs[0].operations):
        yield op, f"{own.name}: the first op that {other.name} lacks"


def _new_view(own: Side, other: Side) -> Operation | None:
    """Where a side keeps its own buffers is its own affair."""
    views, trail = own.history.views, own.trail
    theirs = {(view.buffer, view.sizes, view.covers) for view in other.history.views.values()}
    near = {*around(own.history, [*trail.ops, *trail.suppliers])} if trail else views.keys()
    for op, view in views.items():
        is_new = (view.buffer, view.sizes, view.covers) not in theirs
        is_base = op.name == "memref.extract_strided_metadata"
        if is_new and op in near and view.buffer in own.history.memory.shared and not is_base:
            return op
    return None


def parted_views(inquiry: Inquiry) -> Sides[View]:
    old, new = _new_view(inquiry.before, inquiry.after), _new_view(inquiry.after, inquiry.before)
    if old is None or new is None:
        return Sides()
    return Sides(inquiry.before.history.views[old], inquiry.after.history.views[new])
