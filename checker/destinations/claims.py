"""What it takes for the target to keep a promise. Proofs and concrete runs ask the same."""

from collections.abc import Iterator

from attrs import frozen

from mlir_prove.checker.destinations.promises import Promise, Promises
from mlir_prove.checker.destinations.regions import Region, Regions, Write
from mlir_prove.checker.observations import Observation, contents_of
from mlir_prove.ir.operation import Value
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.connectives import any_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import Index, Tensor, has_elements, same_shape, truth_value
from mlir_prove.semantics.values.memrefs import MemRef


@frozen
class Claims:
    promises: Promises
    source: Regions
    target: Regions

    def about(self, promise: Promise) -> Iterator[Observation]:
        """Truths that hold at each element if `promise` is kept."""
        if isinstance(promise.about, int):
            origins = self.promises.source.entry
            assert origins.returned is not None
            value = self.source.outcome.results[promise.about]
            assert isinstance(value, Tensor)
            for region in self.source.of_tensor(origins, origins.returned[promise.about]):
                yield from self._result(promise, promise.about, region, value.shape)
        else:
            for write in self.source.writes:
                if write.op is promise.about:
                    yield from self._materialization(promise, write)

    @property
    def _run(self) -> Run:
        return self.target.outcome.run

    def _is_moot(self, region: Region, shape: Index) -> bool:
        return self._run.decided(region.guard & has_elements(shape)) is FALSE

    def _result(
        self, promise: Promise, number: int, old: Region, shape: Index
    ) -> Iterator[Observation]:
        if self._is_moot(old, shape):
            return
        delivery, outcome = self.promises.pair.convention.deliveries[number], self.target.outcome
        holders = outcome.results if delivery.by == "result" else [*outcome.arguments.values()]
        value, origins = holders[delivery.position], self.promises.target.entry
        if isinstance(value, MemRef):
            regions, originals = self.target.of_memref(value), self.target.of_originals(value)
        else:
            assert isinstance(value, Tensor) and origins.returned is not None
            regions = self.target.of_tensor(origins, origins.returned[delivery.position])
            originals = []
        wanted, run = self.promises.counterpart(old.argument), self._run
        with run.over(shape) as index, run.under(old.guard):
            cell = old.embedding.outward(index)

            def is_among(candidates: list[Region]) -> Term:
                own = [r for r in candidates if r.argument is wanted and value.rank == len(shape)]
                return any_of([r.guard & all_equal(cell, r.embedding.outward(index)) for r in own])

            stays, was_copied = is_among(regions), is_among(originals)
            if was_copied is not FALSE:
                # A copy stands for its original only if that holds the same on return.
                held = contents_of(run, self.target.value_of(wanted))[cell]
                stays |= was_copied & contents_of(run, value)[index].is_refined_by(held)
        claim = implies(old.guard, same_shape(shape, value.shape) & stays)
        yield self._observation(promise, old.argument, shape, index, claim)

    def _materialization(self, promise: Promise, old: Write) -> Iterator[Observation]:
        """Each element must be in its place after one of the target's writes."""
        shape, wanted = old.contents.shape, self.promises.counterpart(old.region.argument)
        writes = [write for write in self.target.writes if write.region.argument is wanted]
        if old.is_repeated:
            raise Inexpressible("it is materialized inside a loop")
        if self._is_moot(old.region, shape):
            return
        # A concrete float may be off by what MLIR allows, so then any write will do.
        notes = self.source.outcome.run.notes | self._run.notes
        is_inexact = self._run.is_replaying and bool(notes)
        arrivals = []
        with self._run.over(shape) as index:
            cell, value = old.region.embedding.outward(index), old.contents[index]
            for write in [write for write in writes if not write.is_repeated]:
                is_inside, inner = write.region.embedding.inward(cell)
                is_there = TRUE if is_inexact else value.is_refined_by(write.contents[inner])
                arrivals.append(write.region.guard & is_inside & is_there)
            arrivals += self._already_there(old, cell, index)
        claim = implies(old.region.guard & ~value.poison, any_of(arrivals))
        yield self._observation(promise, old.region.argument, shape, index, claim)

    def _already_there(self, old: Write, cell: Index, index: Index) -> list[Term]:
        """Writing back what an argument held on entry changes nothing, and may be dropped."""
        given = self.source.value_of(old.region.argument)
        return [old.contents[index].is_refined_by(given[cell])] if isinstance(given, Tensor) else []

    def _observation(
        self, promise: Promise, argument: Value, shape: Index, index: Index, claim: Term
    ) -> Observation:
        expected, actual = [
            Tensor(tuple(shape), tuple(index), truth_value(truth)) for truth in (TRUE, claim)
        ]
        failure = self.promises.failure(promise, argument)
        return Observation("destination", promise.subject, expected, actual, failure=failure)
