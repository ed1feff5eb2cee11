"""The first op at which the two sides part, found by watching both run."""

import contextlib
from collections.abc import Hashable, Iterable
from zlib import crc32

import numpy as np
from attrs import evolve

from mlir_prove.checker.counterexample.data import Counterexample, Location, Sides, View
from mlir_prove.checker.counterexample.grids import cells_of, view_of
from mlir_prove.checker.lowering import uses_pointers
from mlir_prove.checker.observations import contents_of
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.search.replay import Replayer
from mlir_prove.ir.llvm.layout import is_llvm_type
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import I1, INDEX
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.dialects.linalg.structured import POSITION
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.replay.run import Broken, ConcreteRun
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.terms.node import TRUE
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor
from mlir_prove.semantics.values.memrefs import MemRef

_IDLE = ("arith.constant", "func.func", "llvm.mlir.constant", "memref.extract_strided_metadata")


class _Watcher:
    """Notes what each op yields, as something that can be compared across the sides."""

    def __init__(self) -> None:
        self.values: dict[Hashable, Operation] = {}
        self.views: dict[Operation, View] = {}
        self.poisoners: list[Operation] = []
        self._poisoned: set[Value] = set()

    def __call__(self, run: Run, op: Operation, results: list[AnyValue]) -> list[AnyValue]:
        assert isinstance(run, ConcreteRun)
        if run.scope or run.is_in_adapter or run.ambient.get(POSITION) is not None:
            return results
        # The base of a pointer is no view that the source could have.
        pairs = zip(op.results, results, strict=True)
        declared = [(value, whole) for value, whole in pairs if not is_llvm_type(value.type)]
        for value, result in [(v, leaf) for v, whole in declared for leaf in whole.leaves()]:
            if isinstance(result, MemRef):
                view = self.views[op] = view_of(run, value.name, result)
                # Where a side keeps its own buffers is its own affair.
                if view.buffer in run.memory.shared:
                    self.values.setdefault((view.buffer, view.sizes, view.covers), op)
            elif not self._note(run, op, result):
                self._poisoned.add(value)
                if self._poisoned.isdisjoint(op.operands) and not op.regions:
                    self.poisoners.append(op)
        if not results and op.name != "memref.dealloc":
            # Such an op acts on its last buffer.
            buffers = [v for v in run.operands(op.operands) if isinstance(v, MemRef)]
            for buffer in buffers[-1:]:
                self._note(run, op, contents_of(run, buffer))
        return results

    def _note(self, run: ConcreteRun, op: Operation, value: Scalar | Tensor) -> bool:
        """Notes a value and says so, unless it holds poison."""
        if isinstance(value, Scalar):
            key: Hashable = value.term
            is_clean = value.poison is not TRUE
        else:
            cells = cells_of(run, value)
            # A reshape makes no new value.
            with np.errstate(invalid="ignore"):  # Widening a signalling NaN warns.
                key = (cells.values.size, crc32(np.asarray(cells.values, np.float64).tobytes()))
            is_clean = not cells.poison.any()
        if is_clean:
            self.values.setdefault(key, op)
        return is_clean


def _forms(program: Program, numbers: dict[Hashable, int]) -> dict[Operation, int]:
    """Ops get the same number if they do the same to operands that have the same numbers."""
    forms: dict[Operation, int] = {}
    known: dict[Value, Hashable] = {}
    for op in program.operations:
        operands = tuple(known.get(operand) for operand in op.operands)
        attributes = tuple(sorted(op.attributes.items())) if op.name != "func.func" else ()
        form = (op.name, attributes, operands, tuple(result.type for result in op.results))
        forms[op] = numbers.setdefault(form, len(numbers))
        inner = [a for region in op.regions for block in region.blocks for a in block.arguments]
        known |= {value: (forms[op], n) for n, value in enumerate((*op.results, *inner))}
    return forms


def _is_index(op: Operation) -> bool:
    return any(result.type in (INDEX, I1) for result in op.results)


def _healed(ops: Iterable[Operation], agreed: set[Operation]) -> set[Operation]:
    """The ops that lead to a value which both sides have: steps that the rewrite fused or split."""
    healed, harmless = set[Operation](), set[Value]()
    for op in reversed(list(ops)):
        if (op in agreed and not _is_index(op)) or not harmless.isdisjoint(op.results):
            healed.add(op)
            harmless.update(op.operands)
    return healed


def _first_apart(
    own: dict[Operation, int], other: dict[Operation, int], seen: _Watcher, other_seen: _Watcher
) -> tuple[Operation, bool] | None:
    """The first op with a new value, data before indices; or else the first that is new at all."""
    shared = set(other.values())
    changed = [op for op, form in own.items() if form not in shared and op.name not in _IDLE]
    apart = [op for key, op in seen.values.items() if key not in other_seen.values]
    apart = [op for op in apart if op.name not in _IDLE and (op in changed or op.regions)]
    data = [op for op in apart if op.operands and not _is_index(op)]
    healed = _healed(own, {op for key, op in seen.values.items() if key in other_seen.values})
    data = [op for op in data if op not in healed] or data
    if data or apart:
        return (data or apart)[0], True
    return (changed[0], False) if changed else None


def with_parting(
    found: Counterexample, difference: Difference, replayer: Replayer, budget: Budget
) -> Counterexample:
    # A lowering leaves no op as it was.
    is_lowering = uses_pointers(difference.pair.target) > uses_pointers(difference.pair.source)
    if difference.fault is not None or is_lowering:
        return found
    old, new, pair = _Watcher(), _Watcher(), difference.pair
    with contextlib.suppress(Broken):
        replayer.run("source", difference.valuation, budget, observer=old)
        replayer.run("target", difference.valuation, budget, difference.variation, new)
    numbers: dict[Hashable, int] = {}
    before, after = _forms(pair.source, numbers), _forms(pair.target, numbers)
    firsts = _first_apart(before, after, old, new), _first_apart(after, before, new, old)
    locations = []
    for first, side, other in zip(firsts, ("before", "after"), ("after", "before"), strict=True):
        if first is not None:
            says = f"first value that {other} lacks" if first[1] else f"first op that {other} lacks"
            locations.append(Location.of(first[0], f"{side}: the {says}"))
    if found.kind == "poison" and not found.locations and new.poisoners:
        locations.append(Location.of(new.poisoners[0], "after: the first op that makes poison"))
    views = [
        w.views.get(first[0]) if first else None
        for w, first in zip((old, new), firsts, strict=True)
    ]
    if not found.views.present() and all(views):
        found = evolve(found, views=Sides(*views))
    return evolve(found, locations=(*locations, *found.locations))
