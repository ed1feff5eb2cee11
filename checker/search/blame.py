"""Which differences refute although unknown ops ran, whose meaning the compiler may know."""

from collections import Counter
from functools import cached_property

from mlir_prove.checker.observations import Observation, contents_of
from mlir_prove.checker.opaque import steps_of
from mlir_prove.checker.outcome import Outcome
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.search.comparison import Comparison
from mlir_prove.ir.opaque import OPAQUE
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.state.program import Program
from mlir_prove.semantics.state.records import Call
from mlir_prove.semantics.terms.node import TRUE


class _Influence:
    """The `values` that come of unknown ops. If that `spreads` to memory or control, all may."""

    def __init__(self, program: Program) -> None:
        calls = [op for op in program.operations if op.name == "func.call"]
        steps = {op for op in calls if OPAQUE in program.resolve(op, "callee").attributes}
        self.values: set[Value] = {result for op in steps for result in op.results}
        users: set[Operation] = set()
        branches = [op for op in program.operations if op.name == "scf.if"]
        # What an arm yields is a result of its branch, and does nothing else.
        yields = {b.operations[-1]: op for op in branches for r in op.regions for b in r.blocks}
        while more := {op for op in program.operations if self.reaches(op)} - users:
            users |= more
            self.values.update(result for op in more for result in yields.get(op, op).results)
        self.returns = [op for op in program.function.walk() if op.name == "func.return"]
        acting = [op for op in users - steps - {*self.returns, *yields} if not _only_computes(op)]
        self.spreads = bool(acting) or any(map(_has_buffers, steps))

    def reaches(self, op: Operation) -> bool:
        return not self.values.isdisjoint(op.operands)


def _has_buffers(op: Operation) -> bool:
    return any(isinstance(value.type, MemRefType) for value in op.operands)


def _only_computes(op: Operation) -> bool:
    acts = has_trait(op.name, "ActsWithoutMemRef") or has_trait(op.name, "Terminator")
    return not (acts or op.regions or _has_buffers(op))


class _Traces:
    """The callees of two runs, compared once, as each of thousands of calls may differ.

    `known` has the source's that are no unknown op.
    """

    def __init__(self, source: Outcome, target: Outcome, steps: dict[str, Operation]) -> None:
        self.sides = source, target
        traces = [[call.callee for call in side.run.calls] for side in self.sides]
        if "unordered calls" in source.run.notes:
            traces = [sorted(trace) for trace in traces]
        ran = [name for trace in traces for name in trace if name in steps]
        before, after = map(Counter, traces)
        unequal = [name for name in ran if before[name] != after[name]]
        self.suspect = steps[(unequal or ran)[0]] if ran else None
        self.known, others = [[name for name in trace if name not in steps] for trace in traces]
        self.differ, self.known_differ = traces[0] != traces[1], self.known != others


class Blame:
    """Each method gives the unknown op that may explain a difference, or `None` if that refutes."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        steps = [*steps_of(pair.source), *steps_of(pair.target)]
        self._steps = {f"@{step.string('sym_name')}": step for step in steps}
        self._traces: _Traces | None = None

    @cached_property
    def _influences(self) -> list[_Influence]:
        return [_Influence(self._pair.source), _Influence(self._pair.target)]

    @property
    def _spreads(self) -> bool:
        return any(influence.spreads for influence in self._influences)

    def for_fault(self, op: Operation, source: Outcome) -> Operation | None:
        """The target is undefined at `op`."""
        first = next(iter(self._steps.values()), None)
        if first is None or source.has_stopped or self._spreads:
            return first
        # What an external function gives depends on how many steps came before.
        may_shift = any(call.callee not in self._steps for call in source.run.calls)
        return first if may_shift or self._influences[1].reaches(op) else None

    def for_observation(
        self, seen: Observation, source: Outcome, target: Outcome
    ) -> Operation | None:
        if self._traces is None or self._traces.sides != (source, target):
            self._traces = _Traces(source, target, self._steps)
        suspect, known = self._traces.suspect, self._traces.known
        if suspect is None or source.has_stopped:
            return suspect
        if self._traces.differ:
            if self._traces.known_differ:
                return suspect if self._spreads or seen.kind != "call" else None
            if known or seen.kind == "call":
                return suspect
        if seen.calls and (step := self._steps.get(seen.calls[0].callee)):
            return None if _is_handed_another_value(*seen.calls, source, target) else step
        return suspect if self._spreads or self._is_influenced(seen.result) else None

    def _is_influenced(self, result: int | None) -> bool:
        source, target = self._influences
        if result is None:
            # A result may be left in memory only by an op that spreads what it is given.
            return False
        delivery = self._pair.convention.deliveries[result]
        given = [op.operands[delivery.position] for op in target.returns if delivery.by == "result"]
        is_in_source = any(op.operands[result] in source.values for op in source.returns)
        return is_in_source or not target.values.isdisjoint(given)


def _is_handed_another_value(old: Call, new: Call, source: Outcome, target: Outcome) -> bool:
    """In any order of its operands, since the op may commute."""

    def are_usable(call: Call, side: Outcome) -> bool:
        return all(side.run.decided(seen.is_usable) is TRUE for seen in call.buffers.values())

    if not are_usable(old, source) or not are_usable(new, target):
        return are_usable(old, source)
    before, after = [[contents_of(source.run, x) for x in call.arguments] for call in (old, new)]
    matches = [
        [
            a.element.type == b.element.type
            and not Comparison(Observation("call", "", a, b), source, target).differs
            for b in after
        ]
        for a in before
    ]
    return not (all(map(any, matches)) and all(map(any, zip(*matches, strict=True))))
