"""The regions of the arguments that values occupy in one run, symbolic or concrete."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from mlir_prove.checker.destinations.origins import Origins, Prediction
from mlir_prove.checker.destinations.uses import Alias, Use, is_tensor
from mlir_prove.checker.observations import contents_of
from mlir_prove.checker.outcome import Outcome
from mlir_prove.checker.pair import Pair
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import kept_axes, shape_of
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.addressing import cells_of
from mlir_prove.semantics.state.program import has_body
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, TRUE, Term, integer
from mlir_prove.semantics.values import AnyValue, Index, Leaf, Scalar, Tensor, indexing, same_shape
from mlir_prove.semantics.values.indexing import IDENTITY, Embedding, Window
from mlir_prove.semantics.values.memrefs import Allocation, MemRef, Place


@frozen(eq=False)
class Region:
    """If `guard` holds, `embedding` takes a value's indices to those of `argument`."""

    argument: Value
    embedding: Embedding = IDENTITY
    guard: Term = TRUE

    def narrowed(self, embedding: Embedding = IDENTITY, guard: Term = TRUE) -> "Region":
        return Region(self.argument, embedding.inside(self.embedding), self.guard & guard)


@frozen(eq=False)
class Write:
    """Just after `op`, `region` holds `contents`. One that `is_repeated` stands for many trips."""

    op: Operation
    region: Region
    contents: Tensor
    is_repeated: bool


@frozen(eq=False)
class _Step:
    op: Operation
    function: Operation
    values: dict[Value, AnyValue]
    context: Term
    is_repeated: bool
    memory: dict[str, Tensor]


class Trace:
    """An observer of a run. It keeps only the ops that bear on a destination."""

    def __init__(self, prediction: Prediction, with_writes: bool) -> None:
        self.prediction, self.with_writes = prediction, with_writes
        self.steps: list[_Step] = []
        self._memory: dict[str, Tensor] = {}
        self._run: Run | None = None

    def __call__(self, run: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
        if run is not self._run:
            # A concrete run that is too long starts afresh.
            self._run, self.steps = run, []
        origins = self.prediction.of(run.callers[-1])
        shaped = [v for v, r in zip(op.results, results, strict=True) if not isinstance(r, Scalar)]
        has_written = self.with_writes and not run.scope and self._memory != run.memory.slots
        if has_written:
            self._memory = dict(run.memory.slots)
        matters = op.name in ("func.call", "memref.copy") or any(
            origins[value].arguments or origins[value].obstacle for value in shaped
        )
        if matters or has_written:
            values = {operand: run[operand] for operand in op.operands}
            values.update(zip(op.results, results, strict=True))
            step = _Step(op, origins.function, values, run.context, bool(run.scope), self._memory)
            self.steps.append(step)
        return results


class Regions:
    """Where the values of a finished run lie. A tensor is predicted; a memref is looked up."""

    def __init__(self, trace: Trace, outcome: Outcome, pair: Pair) -> None:
        self.prediction, self.outcome, self._run = trace.prediction, outcome, outcome.run
        self.arguments = self.prediction.program.function.body.arguments
        self._outs = self.arguments[len(pair.source.function.body.arguments) :]
        self.writes: list[Write] = []
        self._tensors: dict[Value, list[Region]] = {}
        self._buffers: dict[Allocation, list[tuple[MemRef, Region]]] = {}
        self._copied: dict[Allocation, list[Region]] = {}
        given = zip(self.arguments, outcome.arguments.values(), strict=False)
        memrefs = {name: value for name, value in given if isinstance(value, MemRef)}
        for argument, memref in memrefs.items():
            holders = self._buffers.setdefault(memref.places[0].allocation, [])
            holders.append((memref, Region(argument)))
        memory = outcome.initial
        for step in trace.steps:
            self._follow(step)
            if trace.with_writes and step.memory and not step.is_repeated:
                self.writes += self._stores(step, memrefs, memory)
                memory = step.memory

    def value_of(self, argument: Value) -> Leaf:
        return [*self.outcome.arguments.values()][self.arguments.index(argument)]

    def of_tensor(self, origins: Origins, value: Value) -> list[Region]:
        if origins[value].obstacle is None and not origins[value].arguments:
            return []
        if value in origins.function.body.arguments:
            return [Region(value)]
        if origins.uses.is_argument(value) and (init := origins.init_of(value)):
            return self.of_tensor(origins, init.value)
        return self._tensors.get(value, [])

    def of_memref(self, memref: MemRef) -> list[Region]:
        return [
            region.narrowed(self._within(memref, place, whole), place.guard)
            for place in memref.places
            for whole, region in self._buffers.get(place.allocation, ())
        ]

    def of_originals(self, memref: MemRef) -> list[Region]:
        """The regions that a clone, or an out-parameter, was copied from."""
        found: list[Region] = []
        for place in memref.places:
            found += self._copied.get(place.allocation, ())
            original = place.allocation.clone_of
            if original is not None and original.rank == memref.rank:
                guard = place.guard & same_shape(original.shape, memref.shape)
                regions = self.of_memref(original) + self.of_originals(original)
                found += [region.narrowed(guard=guard) for region in regions]
        return found

    def _within(self, view: MemRef, place: Place, whole: MemRef) -> Embedding:
        run = self._run

        def embedding(memref: MemRef, at: Place) -> Embedding:
            found = run.embedding_of(memref, at)
            if found is None:
                raise Inexpressible("a reinterpreted view has no inverse")
            return found

        def outward(index: Index) -> Index:
            cell = cells_of(run, view, place, index)[0]
            is_inside, found = embedding(whole, whole.places[0]).inward(cell)
            return [ite(is_inside, i, -ONE) for i in found]

        def inward(index: Index) -> tuple[Term, Index]:
            return embedding(view, place).inward(embedding(whole, whole.places[0]).outward(index))

        return Embedding(outward, inward)

    def _follow(self, step: _Step) -> None:
        op, origins = step.op, self.prediction.of(step.function)
        buffers = [value for value in step.values.values() if isinstance(value, MemRef)]
        if op.name == "bufferization.to_tensor":
            self._tensors[op.results[0]] = self.of_memref(buffers[0])
        elif op.name == "bufferization.to_buffer":
            regions = self.of_tensor(origins, op.operands[0])
            self._buffers[buffers[0].places[0].allocation] = [(buffers[0], r) for r in regions]
        elif op.name == "memref.copy":
            if step.context is TRUE and op.operands[1] in self._outs:
                source, out = buffers[0], buffers[-1].places[0].allocation
                self._copied[out] = self.of_memref(source) + self.of_originals(source)
        elif op.name == "func.call":
            self._return_from(step, origins)
        else:
            for result in filter(is_tensor, op.results):
                aliases = origins.uses.backward.get(result, [])
                self._tensors[result] = [r for a in aliases for r in self._via(step, origins, a)]
                if any(origins.uses.writes(alias.use) for alias in aliases):
                    self._note_write(step, origins, result)

    def _note_write(self, step: _Step, origins: Origins, result: Value) -> None:
        contents = step.values[result]
        assert isinstance(contents, Tensor)
        for region in self.of_tensor(origins, result):
            written = region.narrowed(guard=step.context)
            self.writes.append(Write(step.op, written, contents, step.is_repeated))

    def _via(self, step: _Step, origins: Origins, alias: Alias) -> list[Region]:
        op, use, guard = step.op, alias.use, TRUE
        if use in origins.copies:
            return []
        if op.name in ("scf.if", "arith.select"):
            condition = step.values[op.operands[0]]
            assert isinstance(condition, Scalar)
            is_first = use.op in op.body.operations if op.regions else use.number == 1
            guard = condition.truth if is_first else ~condition.truth
        if guard is FALSE:
            return []
        embedding = _view(step) if alias.relation == "view" else IDENTITY
        return [region.narrowed(embedding, guard) for region in self.of_tensor(origins, use.value)]

    def _return_from(self, step: _Step, origins: Origins) -> None:
        """Restates in the caller's terms what was found in the callee's."""
        call, callee = step.op, self.prediction.callee(step.op)
        if not has_body(callee):
            return
        inner, names = self.prediction.of(callee), callee.body.arguments

        def lifted(region: Region) -> list[Region]:
            if region.argument not in names:
                return [region]
            use = Use(call, names.index(region.argument))
            outer = [] if use in origins.copies else self.of_tensor(origins, use.value)
            return [each.narrowed(region.embedding, region.guard) for each in outer]

        for result, returned in zip(call.results, inner.returned or (), strict=False):
            if is_tensor(result):
                regions = self.of_tensor(inner, returned)
                self._tensors[result] = [each for region in regions for each in lifted(region)]
        self.writes = [evolve(w, region=region) for w in self.writes for region in lifted(w.region)]

    def _stores(
        self, step: _Step, memrefs: dict[Value, MemRef], before: dict[str, Tensor]
    ) -> Iterator[Write]:
        memory = self._run.memory
        for argument, memref in memrefs.items():
            slot = memref.places[0].allocation.slot
            if step.memory[slot] is not before[slot]:
                final, memory.slots = memory.slots, step.memory
                contents = contents_of(self._run, memref)
                memory.slots = final
                yield Write(step.op, Region(argument, guard=step.context), contents, False)


def _view(step: _Step) -> Embedding:
    op = step.op
    source, result = step.values[op.operands[0]], step.values[op.results[0]]
    assert isinstance(source, Tensor) and isinstance(result, Tensor)
    if op.name == "tensor.reshape":
        return indexing.reshaped(result.shape, source.shape)
    if op.name == "tensor.expand_shape":
        return indexing.expanded(op.integer_groups("reassociation"), result.shape)
    if has_trait(op.name, "TensorReshape"):
        return indexing.collapsed(op.integer_groups("reassociation"), source.shape)

    scalars = {name: v.term for name, v in step.values.items() if isinstance(v, Scalar)}

    def terms(entries: Sequence[int | Value]) -> tuple[Term, ...]:
        return tuple(scalars[e] if isinstance(e, Value) else integer(e) for e in entries)

    fields = zip(("offsets", "sizes", "strides"), op.operand_groups()[1:], strict=True)
    offsets, sizes, strides = [op.mixed(f"static_{name}", dynamic) for name, dynamic in fields]
    static = tuple(size if isinstance(size, int) else None for size in sizes)
    kept = kept_axes(static, shape_of(op.results[0].type)) or ()
    return Window(terms(offsets), terms(sizes), terms(strides), kept).embedding
