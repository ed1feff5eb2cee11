"""Cut points, for functions that are many reductions deep.

Each tensor that the target computes is matched with one of the source's, proved to refine it, and
replaced by it. What follows is then identical on both sides, and no goal spans two layers.
"""

from collections.abc import Callable, Iterator

from attrs import evolve

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import AnyValue, Tensor
from mlir_prove.semantics.values.indexing import reshaped

# A goal with folds nested no deeper than this is proved whole.
_DEEPEST_UNCUT = 4
_MOST_CANDIDATES = 2
_MOST_FAILURES = 3

_Signature = tuple[Type, frozenset[InputKey]]


class _Layers:
    """Finds the tensors that hold a reduction which no earlier op made."""

    def __init__(self) -> None:
        self._terms: set[Term] = set()
        self.bodies: set[object] = set()
        self._slots: dict[str, Tensor] = {}

    def new_binders(self, tensor: Tensor) -> list[Term]:
        found, pending = [], [tensor.element.term, tensor.element.poison]
        while pending:
            term = pending.pop()
            if term not in self._terms:
                self._terms.add(term)
                pending += term.args
                if term.op in BINDERS and term.data not in self.bodies:
                    found.append(term)
        return found

    def changed_slots(self, run: Run) -> Iterator[tuple[str, Tensor]]:
        for slot, contents in list(run.memory.slots.items()):
            if self._slots.get(slot) is not contents:
                self._slots[slot] = contents
                yield slot, contents


def _signature(tensor: Tensor, binders: list[Term]) -> _Signature:
    """What a tensor is computed from, whether that shows in its value or in its poison."""
    reads = [array for binder in binders for array in binder.data.reads if array.op == "input"]
    return tensor.element.type, frozenset(a.data.without_poison for a in reads)


def _is_at_top(run: Run) -> bool:
    return not run.scope and run.context is TRUE and not run.memory.frames


class LayerDiffers(Exception):
    """A hasty attempt has met a tensor that it cannot match."""


class Cuts:
    def __init__(self, is_hasty: bool = False) -> None:
        self._is_hasty = is_hasty
        self._layers = _Layers()
        self._candidates: dict[_Signature, list[Tensor]] = {}
        self._depth = self._failures = 0

    @property
    def are_needed(self) -> bool:
        return self._depth > _DEEPEST_UNCUT and sum(map(len, self._candidates.values())) > 1

    @property
    def has_given_up(self) -> bool:
        return self._failures >= _MOST_FAILURES

    def note(self, run: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
        """Observes the source."""
        if _is_at_top(run):
            changed = [contents for _, contents in self._layers.changed_slots(run)]
            for tensor in [value for value in (*results, *changed) if isinstance(value, Tensor)]:
                if binders := self._layers.new_binders(tensor):
                    self._layers.bodies |= {binder.data for binder in binders}
                    self._depth = max(self._depth, *[binder.data.depth for binder in binders])
                    self._candidates.setdefault(_signature(tensor, binders), []).append(tensor)
        return results

    def adopter(
        self, refines: Callable[[Tensor, Tensor], bool]
    ) -> Callable[[Run, Operation, list[AnyValue]], list[AnyValue]]:
        """An observer for the target. `refines(source, target)` must prove what it answers."""

        def adopted(run: Run, tensor: Tensor) -> Tensor:
            binders = self._layers.new_binders(tensor)
            alike = self._candidates.get(_signature(tensor, binders), []) if binders else []
            size = product(tensor.shape)
            usable = [
                c for c in alike if c.broken is FALSE and run.knows(product(c.shape).eq(size))
            ]
            # Once a layer differs, so do all after it.
            for candidate in usable[: _MOST_CANDIDATES * (not self.has_given_up)]:
                same = candidate
                if candidate.shape != tensor.shape:
                    outward = reshaped(tensor.shape, candidate.shape).outward
                    same = run.tabulate(tensor.shape, lambda i: candidate[outward(i)])  # noqa: B023
                if refines(same, tensor):
                    return evolve(same, backing=tensor.backing)
            if self._is_hasty and run.is_large and any(binder.op == "fold" for binder in binders):
                raise LayerDiffers
            self._failures += bool(usable)
            self._layers.bodies |= {binder.data for binder in binders}
            return tensor

        def observe(run: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
            # Tensors that refine each other may hold different NaNs.
            if not _is_at_top(run) or run.shows_nan_bits:
                return results
            # Anything refines poison, which only the contents of buffers heed.
            buffers = {allocation.slot for allocation in run.memory.allocations}
            for slot, contents in self._layers.changed_slots(run):
                if slot in buffers:
                    run.memory.slots[slot] = adopted(run, contents)
            return [adopted(run, r) if isinstance(r, Tensor) else r for r in results]

        return observe
