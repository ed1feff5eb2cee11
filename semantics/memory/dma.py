"""Transfers that run beside the function, from their start until their wait.

The elements move at the start. No other time could give another result, unless something
touches them before the wait, and that is a race.
"""

from collections.abc import Sequence

from attrs import frozen

from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.cells import may_touch, peek
from mlir_prove.semantics.state.race_freedom import race_freedom
from mlir_prove.semantics.state.records import Access, CertainAccess
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.comparisons import all_within, inhabited, maximum, within
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import ONE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose, poison
from mlir_prove.semantics.values.indexing import delinearize, linearize
from mlir_prove.semantics.values.memrefs import MemRef


@frozen(eq=False)
class End:
    """Elements in row-major order from `start`: a `chunk` of them in every `stride`."""

    memref: MemRef
    start: Index
    stride: Term = ONE
    chunk: Term = ONE

    @property
    def _first(self) -> Term:
        return linearize(self.start, self.memref.shape)

    def position(self, number: Term) -> Term:
        return self._first + number // self.chunk * self.stride + number % self.chunk

    def index(self, number: Term) -> Index:
        return delinearize(self.position(number), self.memref.shape)

    def number_at(self, index: Index) -> tuple[Term, Term]:
        """Whether `index` is in a chunk, and how many elements come before it if so."""
        distance = linearize(index, self.memref.shape) - self._first
        rest = distance % self.stride
        return rest < self.chunk, distance // self.stride * self.chunk + rest


@frozen(eq=False)
class Transfer:
    """One under way, with its accesses to the elements and to the tag.

    The run's accesses from the number `since` on are made beside it.
    """

    tag: Index
    size: Term
    moves: Sequence[Access]
    flags: Sequence[Access]
    since: int


def start(run: RunState, source: End, target: End, size: Term, tag: MemRef, at: Index) -> Transfer:
    run.maybe_undefined_unless(size >= 0, "a DMA has a negative size")
    for end in (source, target):
        _require_room(run, end, size)
    count, marks = maximum(size, ZERO), [len(run.accesses)]
    with run.memory.watched():
        values = run.tabulate(
            [count], lambda n: access.load(run, source.memref, source.index(n[0]))
        )
        marks.append(len(run.accesses))
        with run.over([count]) as (number,):
            access.touch(run, target.memref, target.index(number), is_write=True)
        marks.append(len(run.accesses))
        may_touch(run, tag, at, is_write=True)
    reads, writes = run.accesses[marks[0] : marks[1]], run.accesses[marks[1] : marks[2]]
    flags = run.accesses[marks[2] :]
    _forbid_races(run, reads, writes, "the source and the destination of a DMA overlap")
    _forbid_races(run, [*reads, *writes], flags, "the tag of a DMA is among its elements")
    with run.muted():
        _write(run, target, values)
    # What a DMA leaves in its tag is the machine's own affair.
    access.store(run, tag, at, poison(tag.element))
    return Transfer(at, size, [*reads, *writes], flags, len(run.accesses))


def wait(run: RunState, transfer: Transfer, tag: MemRef, at: Index, size: Term) -> None:
    if not run.knows(all_equal(at, transfer.tag)):
        raise Unsupported(f"op '{run.op.name}' that may wait for a DMA of another block or trip")
    run.maybe_undefined_unless(size.eq(transfer.size), "a wait has another size than its DMA")
    beside = run.accesses[transfer.since :]
    # If another DMA has the same tag, its wait may have ended this one already.
    on_tag = race_freedom([(ZERO, transfer.flags), (ONE, beside)], run.scope)
    is_sure = all(run.knows(implies(inhabited(claim), claim)) for claim, *_ in on_tag)
    failure = "the memory of a DMA is touched between its start and its wait"
    _forbid_races(run, [*transfer.moves, *transfer.flags], beside, failure, is_sure)
    may_touch(run, tag, at, is_write=True)


def _write(run: RunState, target: End, values: Tensor) -> None:
    """As one write of the whole view where that is exact, since it needs no loop summary."""
    memref = target.memref
    if any(place.embedding is None for place in memref.places):

        def store(number: Index, _: object) -> None:
            access.store(run, memref, target.index(number[0]), values[number])

        nested(run, values.shape, [], store)
        return
    old = run.tabulate(memref.shape, lambda index: peek(run, memref, index))

    def element(index: Index) -> Scalar:
        is_in_chunk, number = target.number_at(index)
        return choose(is_in_chunk & within(number, values.shape[0]), values[[number]], old[index])

    access.overwrite(run, memref, element)


def _require_room(run: RunState, end: End, size: Term) -> None:
    shape, failure = end.memref.shape, "the DMA is out of bounds"
    starts_inside = all_within(end.start, shape)
    with run.under(size > 0):
        run.undefined_unless(starts_inside & (end.position(size - 1) < product(shape)), failure)
    run.maybe_undefined_unless(starts_inside, failure)
    run.maybe_undefined_unless((size % end.chunk).eq(0), "the last chunk of a DMA is not whole")


def _forbid_races(
    run: RunState,
    own: Sequence[Access],
    others: Sequence[Access],
    failure: str,
    is_sure: bool = True,
) -> None:
    for claim, *pair in race_freedom([(ZERO, own), (ONE, others)], run.scope):
        if is_sure and all(isinstance(each, CertainAccess) for each in pair):
            run.state_of_all(claim, "hard", failure)
        elif run.side == "target":
            run.state_of_all(claim, "possible", failure)
