"""One trip of a loop that stands for all, and the invariants under which it may."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from attrs import evolve

from mlir_prove.semantics.control.extents import ChangingExtents
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.records import Change
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.state.store import Frame
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.binders import Fold, State
from mlir_prove.semantics.terms.connectives import any_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import BOOL, Term
from mlir_prove.semantics.values import (
    AnyValue,
    Leaf,
    Scalar,
    Tensor,
    boxed,
    domain_of,
    leaves_of,
    regrouped,
    same_shape,
)
from mlir_prove.semantics.values.backing import Backing, Life, Storage
from mlir_prove.semantics.values.memrefs import MemRef, Mirror


class ChangingMemRef(Inexpressible):
    """`memory/rotation.py` turns such a loop into one that carries no memref."""


class LeftBuffer(Exception):
    """A trip of the source may take a tensor out of a buffer. It must start from `initial`."""

    def __init__(self, initial: list[Any]) -> None:
        super().__init__()
        self.initial = initial


class ArbitraryTrip:
    """One iteration, from a state about which nothing is known but its shape."""

    def __init__(
        self, run: RunState, counter: Term, count: Term, initial: list[AnyValue], frame: Frame
    ) -> None:
        self._run, self._counter, self._count = run, counter, count
        self._initial, self._leaves = initial, leaves_of(initial)
        self._slots = [slot for slot in run.memory.slots if slot in frame.carried]
        self._depth = len(run.scope)
        self._entries: list[tuple[Tensor, Tensor, Term, Term]] = []
        self._states: list[State] = []
        self.values = regrouped(initial, [self._arbitrary(leaf) for leaf in self._leaves])
        for slot in self._slots:
            run.memory.slots[slot] = self._arbitrary(run.memory[slot])

    def _arbitrary(self, value: Leaf) -> Any:
        if isinstance(value, MemRef):
            return value
        start = boxed(value) if isinstance(value, Scalar) else value
        type, name = start.element.type, f"{self._depth}.{len(self._entries)}"
        values, poisons = arrays.state(name, *domain_of(type)), arrays.state(f"{name}p", BOOL)
        now = self._run.tabulate(
            start.shape, lambda i: Scalar(type, arrays.read(values, i), arrays.read(poisons, i))
        )
        self._entries.append((start, now, values, poisons))
        if isinstance(value, Scalar):
            return now.element
        return evolve(now, broken=start.broken, backing=start.backing.derived())

    def on_trial(self) -> AbstractContextManager[None]:
        """Shapes and views are taken to be invariant, which `finish` has yet to show."""
        is_sure = all(isinstance(value, Scalar) for value in self._leaves)
        return nullcontext() if is_sure else self._run.knowledge.one_trip(self._counter)

    def finish(self, yielded: Sequence[AnyValue]) -> None:
        ends = []
        for before, after in zip(self._leaves, leaves_of(yielded), strict=True):
            if isinstance(after, MemRef):
                assert isinstance(before, MemRef)
                self._require_same_view(before, after)
            else:
                ends.append(boxed(after) if isinstance(after, Scalar) else after)
        self._require_same_shapes(leaves_of(yielded))
        self._require_same_buffers(leaves_of(yielded))
        ends += [self._run.memory[slot] for slot in self._slots]
        for (start, now, values, poisons), end in zip(self._entries, ends, strict=True):
            if end.broken is not start.broken:
                self._require_unbroken(end)
            if not self._run.knows(same_shape(start.shape, end.shape)):
                raise Inexpressible("a loop may change the shape of what it carries")
            first, last = start[now.indices], end[now.indices]
            self._states += [
                State(values, now.indices, now.shape, first.term, last.term),
                State(poisons, now.indices, now.shape, first.poison, last.poison),
            ]

    def _require_same_shapes(self, yielded: Sequence[Leaf]) -> None:
        knows, changing = self._run.knows, {}
        for at, (before, after) in enumerate(zip(self._leaves, yielded, strict=True)):
            if not isinstance(before, Tensor) or not isinstance(after, Tensor):
                continue
            if before.rank == after.rank and not knows(same_shape(before.shape, after.shape)):
                pairs = enumerate(zip(before.shape, after.shape, strict=True))
                changing[at] = frozenset(axis for axis, (a, b) in pairs if not knows(a.eq(b)))
        if any(changing.values()):
            raise ChangingExtents(changing)

    def _require_same_buffers(self, yielded: Sequence[Leaf]) -> None:
        """A tensor keeps its first backing. The target's must not lack a buffer, nor the source's
        have one too many."""
        kept = list(self._leaves)
        for at, (start, end) in enumerate(zip(self._leaves, yielded, strict=True)):
            if not (isinstance(start, Tensor) and isinstance(end, Tensor)):
                continue
            first, last = start.backing.storages, end.backing.storages
            if self._run.side == "target":
                if not all(self._is_among(storage, first) for storage in last):
                    raise Inexpressible("a loop carries a tensor from one buffer to another")
            elif len(lasting := [s for s in first if self._is_among(s, last)]) < len(first):
                kept[at] = evolve(start, backing=Backing(possible=tuple(lasting)))
        if any(own is not leaf for own, leaf in zip(kept, self._leaves, strict=True)):
            raise LeftBuffer(regrouped(self._initial, kept))

    def _is_among(self, storage: Storage, others: Sequence[Storage]) -> bool:
        guards = [other.guard for other in others if _allows(other, storage)]
        return self._run.knows(implies(storage.guard, any_of(guards)))

    def _require_unbroken(self, tensor: Tensor) -> None:
        """Asking more of the target than it owes can only make a proof fail."""
        if self._run.side == "source" or self._run.is_replaying:
            raise Inexpressible("a loop carries a tensor that may be poison as a whole")
        self._run.maybe_undefined_unless(
            ~tensor.broken, "a loop carries a tensor that has no shape"
        )

    def _require_same_view(self, before: MemRef, after: MemRef) -> None:
        old, new = [
            [(p.allocation, p.base, p.guard, p.packed_as, p.bare_base) for p in view.places]
            for view in (before, after)
        ]
        same = before.rank == after.rank and old == new
        fields = same and all_equal(before.descriptor.fields, after.descriptor.fields)
        flags = all_equal((before.poison, before.is_retyped), (after.poison, after.is_retyped))
        if fields is False or not self._run.knows(fields & flags):
            raise ChangingMemRef("a loop carries a different memref from trip to trip")

    @property
    def loop(self) -> Fold:
        return Fold(self._count, self._counter, tuple(self._states))

    def results(self, left_in: Change) -> list[Any]:
        """`left_in` gives the last element of each state's array."""

        def final(start: Tensor, now: Tensor, values: Term, poisons: Term) -> Tensor:
            element = Scalar(now.element.type, left_in(values), left_in(poisons))
            tensor = self._run.tabulate(
                now.shape, Tensor(now.shape, now.indices, element).__getitem__
            )
            return evolve(tensor, broken=start.broken, backing=start.backing.derived())

        tensors = iter([final(*entry) for entry in self._entries])
        leaves = [
            value
            if isinstance(value, MemRef)
            else next(tensors).element
            if isinstance(value, Scalar)
            else next(tensors)
            for value in self._leaves
        ]
        for slot, tensor in zip(self._slots, tensors, strict=True):
            self._run.memory[slot] = tensor
        return regrouped(self._initial, leaves)


def _allows(storage: Storage, other: Storage) -> bool:
    """Whether a tensor that lies as `other` says also lies as `storage` does, guards aside."""
    if isinstance(storage, Mirror) and isinstance(other, Mirror):
        return storage.snapshot is other.snapshot and storage.keeps_indices <= other.keeps_indices
    return isinstance(storage, Life) and isinstance(other, Life) and storage.name == other.name
