"""`linalg.generic`, and every op that is a table of maps and a payload over it."""

from collections.abc import Hashable
from contextlib import nullcontext
from functools import partial
from typing import Any

from mlir_prove.ir.affine import AffineMap, Constant, Dim
from mlir_prove.ir.linalg.structured import STRUCTURED_OPS, Structured, structured
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import VectorType
from mlir_prove.semantics.control import races
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.control.payloads import without_effects
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.control.timing import CallLog
from mlir_prove.semantics.dialects.linalg.operands import delivered, element_at, extents_of
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.memory.cells import peek
from mlir_prove.semantics.primitives.affine import exact_value, refuse_hidden_loops, require_exact
from mlir_prove.semantics.state.records import Access, CertainAccess
from mlir_prove.semantics.terms import binders
from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.connectives import all_of, implies
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import FALSE, ONE, ZERO, Term
from mlir_prove.semantics.terms.polynomials import split
from mlir_prove.semantics.terms.substitution import at, substitute
from mlir_prove.semantics.values import (
    Index,
    Leaf,
    Scalar,
    Tensor,
    choose,
    has_elements,
    index_value,
)
from mlir_prove.semantics.values.memrefs import MemRef

structural("Gives the elements that a payload computes.", "linalg.yield")

POSITION = "linalg position"

_INDEPENDENT = "independent iterations"
_DEPENDENT = "iterations of a linalg op that are called parallel depend on each other"


@meaning("linalg.index")
def index(run: Run, dim: int) -> Scalar:
    """The index of one loop of the enclosing op."""
    return index_value(run.ambient[POSITION][dim])


@meaning(
    *STRUCTURED_OPS,
    reads="cast dilations dimensions fun indexing_maps iterator_types kind permutation strides",
    ignores="doc library_call",
)
def generic(run: Run, op: Operation) -> list[Tensor]:
    """A loop nest in dimension order. Each iteration reads, runs the payload, and writes.

    A result starts as its `outs` operand. Operands whose extents disagree are a soft fault on
    tensors, and undefined behaviour on memrefs. A `parallel` loop promises that its iterations are
    independent.
    """
    nest = _Nest(run, structured(op))
    if run.modelling.outs_fully_written:
        nest.assume_all_written()
    nest.promise_distinct_outputs()
    results = without_effects(run, nest.element_by_element)
    if results is None:
        return nest.iteration_by_iteration()
    runs, pairs = has_elements(nest.extents), zip(results, nest.outputs, strict=True)
    return [tensor for result, output in pairs for tensor in delivered(run, result, output, runs)]


def _position(map: AffineMap, loops: Index) -> Index:
    return [exact_value(result, loops) for result in map.results]


def _is_reinterpreted(operand: Leaf) -> bool:
    return isinstance(operand, MemRef) and any(place.unchecked for place in operand.places)


class _Nest:
    def __init__(self, run: Run, form: Structured) -> None:
        self._run, self._body = run, form.body
        for map in form.maps:
            refuse_hidden_loops(map)
        if any(isinstance(value.type, VectorType) for value in (*form.inputs, *form.outputs)):
            raise Unsupported("a vector operand of a linalg op")
        self._parallel = [loop for loop, reduces in enumerate(form.reductions) if not reduces]
        used = {v for op in form.body.operations for inner in op.walk() for v in inner.operands}
        self._is_read = [argument in used for argument in form.body.arguments]
        self.inputs: list[Leaf] = run.operands(form.inputs)
        self.outputs: list[Tensor | MemRef] = run.operands(form.outputs)
        self._input_maps, self._output_maps = (
            form.maps[: len(form.inputs)],
            form.maps[len(form.inputs) :],
        )
        axes = [
            (result, extent)
            for map, operand in zip(form.maps, [*self.inputs, *self.outputs], strict=True)
            for result, extent in zip(map.results, extents_of(operand), strict=True)
        ]
        first = {result: extent for result, extent in reversed(axes) if isinstance(result, Dim)}
        if len(first) != len(form.reductions):
            raise Unsupported("a loop whose extent no operand gives")
        self.extents = [first[Dim(loop)] for loop in range(len(first))]
        on_buffers = any(isinstance(x, MemRef) for x in (*self.inputs, *self.outputs))
        with run.faults_are_undefined(on_buffers):
            for result, extent in axes:
                self._check_axis(result, extent)

    def _check_axis(self, result: Any, extent: Term) -> None:
        run = self._run
        if isinstance(result, Dim):
            # Passes take a result's extent from whichever operand has that loop.
            run.shapeless_unless(
                extent.eq(self.extents[result.position]), "the operands' extents disagree"
            )
            return
        failure = "an index leaves its operand"
        with run.over(self.extents) as loops:
            position = exact_value(result, loops)
            require_exact(run, result, loops)
        slopes = split(position)[1]
        if not slopes.keys() <= {*loops}:
            run.soft_fault_unless_all(
                self.extents, lambda i: within(exact_value(result, i), extent), failure
            )
            return
        # A linear index is at its extremes in two corners of the iteration space.
        for direction in (1, -1):
            corner = [i.args[0] - 1 if slopes.get(i, 0) * direction > 0 else ZERO for i in loops]
            inside = within(substitute(position, at(loops, corner)), extent)
            run.soft_fault_unless(implies(has_elements(self.extents), inside), failure)

    def _payload(self, loops: Index, current: list[Scalar]) -> list[Scalar]:
        run = self._run
        inputs = zip(self.inputs, self._input_maps, self._is_read, strict=False)
        elements = [
            element_at(run, x, _position(map, loops), is_read) for x, map, is_read in inputs
        ]
        outer, run.ambient[POSITION] = run.ambient.get(POSITION), loops
        try:
            return run.block(self._body, [*elements, *current])
        finally:
            run.ambient[POSITION] = outer

    def iteration_by_iteration(self) -> list[Tensor]:
        """The definition."""
        run = self._run

        def iteration(loops: Index, tensors: list[Tensor]) -> list[Tensor]:
            carried = iter(tensors)
            outputs = [next(carried) if isinstance(x, Tensor) else x for x in self.outputs]
            targets = list(
                zip(outputs, [_position(m, loops) for m in self._output_maps], strict=True)
            )
            yielded = self._payload(loops, [element_at(run, *target) for target in targets])
            updated = []
            for (output, position), element in zip(targets, yielded, strict=True):
                if isinstance(output, MemRef):
                    access.store(run, output, position, element)
                else:
                    updated.append(run.updated(output, position, element))
            return updated

        tensors = [output for output in self.outputs if isinstance(output, Tensor)]
        if run.is_replaying:
            if self._parallel and any(map(_is_reinterpreted, self.outputs)):
                run.notes.add("overlapping views")
            return nested(run, self.extents, tensors, iteration)
        watch = partial(races.no_worse_than_source, run, topic=_INDEPENDENT, failure=_DEPENDENT)
        watchers = [watch if loop in self._parallel else None for loop in range(len(self.extents))]
        log = CallLog(run)
        with run.side_by_side(keeps_one_order=True) if self._parallel else nullcontext():
            results = nested(run, self.extents, tensors, log.noting(iteration), watchers)
        for loop in self._parallel if log.numbers else ():
            self._promise_one_trip(loop, log.timing((_INDEPENDENT, loop)))
        return results

    def _promise_one_trip(self, loop: int, topic: Hashable = _INDEPENDENT) -> None:
        is_short = ~has_elements(self.extents) | (self.extents[loop] <= 1)
        with self._run.on_entry():
            self._run.no_worse_than_source(topic, is_short, _DEPENDENT)

    def promise_distinct_outputs(self) -> None:
        """Iterations that differ along a parallel loop write different elements."""
        run = self._run
        for map in () if run.is_replaying else self._output_maps:
            for loop in [loop for loop in self._parallel if Dim(loop) not in map.results]:
                if all(isinstance(result, Dim | Constant) for result in map.results):
                    self._promise_one_trip(loop)
                    continue
                with run.over(self.extents) as one, run.over(self.extents) as other:
                    collide = all_equal(_position(map, one), _position(map, other))
                    run.no_worse_than_source(
                        _INDEPENDENT, ~collide | one[loop].eq(other[loop]), _DEPENDENT
                    )

    def element_by_element(self) -> list[Tensor] | None:
        """The same, where each element of the outputs is a loop of its own over the other dims."""
        run, kept = self._run, self._output_loops()
        buffers = [output for output in self.outputs if isinstance(output, MemRef)]
        if kept is None or any(access.region_of(run, buffer) is None for buffer in buffers):
            return None
        for output, map in zip(self.outputs, self._output_maps, strict=True):
            axes = zip(map.results, output.shape, strict=True)
            is_whole = all_of([n.eq(1) for result, n in axes if isinstance(result, Constant)])
            if isinstance(output, MemRef) and not run.knows(is_whole):
                # The result would be written as a whole, though the op leaves some of it alone.
                return None
        reduced = [loop for loop in range(len(self.extents)) if loop not in kept]
        sizes = dict(zip(self._output_maps[0].results, self.outputs[0].shape, strict=True))
        first_access, facts = len(run.accesses), len(run.knowledge.facts)
        with run.over([sizes[Dim(loop)] for loop in kept]) as outer, run.memory.watched():

            def all_loops(inner: Index) -> Index:
                values = dict(zip([*kept, *reduced], [*outer, *inner], strict=True))
                return [values[loop] for loop in range(len(values))]

            own = [_position(map, all_loops([ZERO] * len(reduced))) for map in self._output_maps]
            initial = [_peek(run, x, i) for x, i in zip(self.outputs, own, strict=True)]
            counts = [self.extents[loop] for loop in reduced]
            outputs = zip(self.outputs, own, self._is_read[len(self.inputs) :], strict=True)
            with run.under(has_elements(counts)):
                for output, position, is_read in outputs:
                    if is_read and isinstance(output, MemRef):
                        access.check_access(run, output, position, is_write=False)
            final = reduce(run, counts, initial, lambda i, now: self._payload(all_loops(i), now))
            # What the payload requires is true of the old contents only if it is independent.
            with run.knowing_only(facts):
                is_independent = self._is_independent(
                    run.accesses[first_access:], own, bool(reduced)
                )
            if not is_independent:
                run.notes.add("dependent iterations")
                if self._parallel and run.is_replaying:
                    run.notes.add("overlapping views")
                return None
        if not run.memory.watchers:
            del run.accesses[first_access:]
        return [
            self._spread(output, map, dict(zip(kept, outer, strict=True)), element)
            for output, map, element in zip(self.outputs, self._output_maps, final, strict=True)
        ]

    def _output_loops(self) -> list[int] | None:
        """The loops that index the outputs, if each output names each of them once."""
        named = []
        for map in self._output_maps:
            loops = [result.position for result in map.results if isinstance(result, Dim)]
            if len(set(loops)) + sum(isinstance(r, Constant) for r in map.results) != len(
                map.results
            ):
                return None
            named.append(loops)
        return named[0] if named and all({*loops} == {*named[0]} for loops in named) else None

    def _is_independent(self, reads: list[Access], own: list[Index], has_reduction: bool) -> bool:
        """Whether no iteration reads or writes what another one writes."""
        run = self._run
        buffers = [(x, i) for x, i in zip(self.outputs, own, strict=True) if isinstance(x, MemRef)]
        for number, (buffer, position) in enumerate(buffers):
            writes = [
                CertainAccess(
                    place.allocation.slot, tuple(region.outward(index)), place.guard, True
                )
                for other, index in buffers[:number]
                for place, region in zip(
                    other.places, access.region_of(run, other) or (), strict=True
                )
            ]
            for place, region in zip(
                buffer.places, access.region_of(run, buffer) or (), strict=True
            ):
                for other in dict.fromkeys([*reads, *writes]):
                    if other.slot == place.allocation.slot:
                        inside, index = region.inward(other.cell)
                        may_be_own = not (has_reduction or other.is_write)
                        is_own = all_equal(index, position) if may_be_own else FALSE
                        if not run.knows(implies(inside, is_own), other.context & place.guard):
                            return False
        return True

    def _spread(
        self, output: Tensor | MemRef, map: AffineMap, loops: dict[int, Term], element: Scalar
    ) -> Tensor:
        """The output that holds `element`, a function of `loops`, where `map` says."""
        run, source = self._run, Tensor((), tuple(loops.values()), element)

        def at_index(index: Index) -> Scalar:
            axes = list(zip(map.results, index, strict=True))
            values = {result.position: i for result, i in axes if isinstance(result, Dim)}
            reached = all_of(
                [i.eq(result.value) for result, i in axes if isinstance(result, Constant)]
            )
            computed = source[[values[loop] for loop in loops]]
            return (
                computed
                if reached.is_constant and reached.value
                else choose(reached, computed, _peek(run, output, index))
            )

        return run.tabulate(output.shape, at_index)

    def assume_all_written(self) -> None:
        """`--assume outs-fully-written`: the source writes all of an output that it never reads."""
        run = self._run
        are_read = self._is_read[len(self.inputs) :]
        for output, map, is_read in zip(self.outputs, self._output_maps, are_read, strict=True):
            if is_read:
                continue
            with run.over(output.shape) as index:
                known: dict[Any, Term] = dict(zip(map.results, index, strict=True))
                free = [ONE if Dim(k) in known else n for k, n in enumerate(self.extents)]
                with run.over(free) as others:
                    loops = [known.get(Dim(k), other) for k, other in enumerate(others)]
                    reached = all_equal(_position(map, loops), index)
                for counter in reversed(others):
                    reached = binders.exists(counter, reached)
                run.standing_assumption(reached, "an element of an unread output is never written")


def _peek(run: Run, output: Tensor | MemRef, index: Index) -> Scalar:
    return output[index] if isinstance(output, Tensor) else peek(run, output, index)
