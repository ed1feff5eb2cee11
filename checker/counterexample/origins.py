"""Where an element comes from: a run that takes the witness's path, on symbolic contents."""

from collections.abc import Iterator, Sequence

import numpy as np
from attrs import evolve

from mlir_prove.checker.counterexample.data import Counterexample, Sides
from mlir_prove.checker.counterexample.grids import float_text
from mlir_prove.checker.counterexample.inputs import Given
from mlir_prove.checker.observations import observations
from mlir_prove.checker.outcome import execute
from mlir_prove.checker.search.findings import Difference
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import I1, INDEX, Type
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.concrete import evaluate
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.replay.run import ConcreteRun
from mlir_prove.semantics.state.context import Side
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.records import CertainAccess, Condition
from mlir_prove.semantics.terms import arrays, floats
from mlir_prove.semantics.terms.binders import open_fold
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, TRUE, Term, integer
from mlir_prove.semantics.terms.substitution import Substitution, substitute
from mlir_prove.semantics.values import Index, Leaf, Scalar, Tensor, domain_of

_MOST_TRIPS = 32
_LONGEST_FORMULA = 170
_MOST_LEAVES = 6
_INFIX = {"fadd": "+", "fsub": "-", "fmul": "*", "fdiv": "/", "product": "*"}


class _Tracer(ConcreteRun):
    """Indices and truths are concrete. Other inputs, and each source of poison, are named."""

    def __init__(self, difference: Difference, side: Side, budget: Budget) -> None:
        model, pair = difference.source.run, difference.pair
        program = pair.source if side == "source" else pair.target
        knowledge = Knowledge(model.knowledge.solver, budget)
        valuation, variation = difference.valuation, difference.variation
        super().__init__(program, side, model.modelling, knowledge, valuation, variation)
        self.actual: dict[Term, Term] = {}
        self.blanks: dict[Term, Operation] = {}

    def record(self, condition: Condition) -> None:
        """The concrete run has checked them."""

    def forbid_races(self, threads: Sequence[tuple[Term, Sequence[CertainAccess]]]) -> None:
        """The concrete run has done so."""

    def input_tensor(self, key: InputKey, type: Type, shape: Index, at: Index = ()) -> Tensor:
        known = super().input_tensor(key, type, shape, at)
        if type in (INDEX, I1) and not shape:
            return known
        key = self._key(key, at)
        array, values = arrays.unknown(key, *domain_of(type)), self.valuation.cells[key].values
        if not values.size:
            return known
        self.actual[array] = arrays.table(arrays.Computed(values), *domain_of(type))
        return evolve(known, element=evolve(known.element, term=arrays.read(array, known.indices)))

    def uninitialised(self, type: Type) -> Scalar:
        flag = arrays.read(arrays.unknown(f"blank {self.side} {len(self.blanks)}", BOOL))
        self.actual[flag], self.blanks[flag] = TRUE, self.op
        return evolve(super().uninitialised(type), poison=flag)

    def knows(self, condition: Term, context: Term = TRUE, effort: int = 1) -> bool:
        claim = substitute(implies(self.context & context, condition), self.actual)
        return super().knows(claim)

    def decided(self, term: Term) -> Term:
        if term.is_constant or term.free:
            return term
        return evaluate.constant_of(substitute(term, self.actual), self.knowledge.budget)

    def with_faults(self, result: Leaf) -> Leaf:
        result = Run.with_faults(self, result)
        if isinstance(result, Scalar) and result.type in (INDEX, I1):
            return result.mapped(self.decided)
        return result

    def materialised(self, tensor: Tensor) -> Tensor:
        return tensor

    def updated(self, tensor: Tensor, index: Index, element: Scalar, where: Term = TRUE) -> Tensor:
        return Run.updated(self, tensor, index, element, where)

    def operands_of(self, term: Term) -> tuple[Term, list[Term]]:
        """`term` with its branch taken or its short loop unrolled, and the operands of that."""
        self.knowledge.budget.check()
        if term.op == "ite":
            return self.operands_of(term.args[1 if self.decided(term.args[0]) is TRUE else 2])
        if term.op == "wrap":
            return self.operands_of(term.args[0])
        if term.op == "fold" and (trips := self.decided(term.args[0]).value) <= _MOST_TRIPS:
            loop = open_fold(term)
            if not any(state.shape for state in loop.states):
                now = {state.current: state.initial for state in loop.states}
                for trip in range(trips):
                    step = Substitution({**now, loop.counter: integer(trip)})
                    now = {state.current: step(state.step) for state in loop.states}
                return self.operands_of(now[loop.states[0].current])
        return term, [] if term.op == "read" else list(term.args)

    def leaves(self, root: Term) -> Iterator[Term]:
        pending, seen = [root], {root}
        while pending:
            term, operands = self.operands_of(pending.pop())
            if term.op == "read":
                yield term
            elif term.op == "fold":
                yield from term.data.reads
            pending += [operand for operand in reversed(operands) if operand not in seen]
            seen.update(operands)


class _Writer:
    def __init__(self, run: _Tracer, givens: list[Given]) -> None:
        self._run, self._givens, self._room = run, givens, _LONGEST_FORMULA

    def text(self, term: Term) -> str:
        formula = self._formula(term, is_inner=False)
        if self._room >= 0 and len(formula) <= _LONGEST_FORMULA:
            return formula
        names = sorted({self._leaf(leaf) for leaf in self._run.leaves(term)})
        more = f" and {len(names) - _MOST_LEAVES} more" * (len(names) > _MOST_LEAVES)
        return f"a computation on {', '.join(names[:_MOST_LEAVES]) or 'constants'}{more}"

    def _formula(self, term: Term, is_inner: bool = True) -> str:
        term, operands = self._run.operands_of(term)
        self._room -= _LONGEST_FORMULA * 2 if term.op in ("fold", "exists") else 2
        if self._room < 0 or not operands:
            return "" if self._room < 0 else self._leaf(term)
        parts = [self._formula(operand) for operand in operands]
        if term.op == "sum":
            constant, factors = term.data
            scaled = [{1: "", -1: "-"}.get(f, f"{f} * ") for f in factors]
            parts = sorted(map(str.__add__, scaled, parts)) + [str(constant)] * bool(constant)
        elif term.op == "fneg":
            return f"-{parts[0]}"
        elif term.op not in _INFIX:
            return f"{term.data if term.op == 'library' else term.op}({', '.join(parts)})"
        parts = sorted(parts) if term.op == "product" else parts
        text = f" {_INFIX.get(term.op, '+')} ".join(parts).replace("+ -", "- ")
        return f"({text})" if is_inner and term.op != "product" else text

    def _leaf(self, term: Term) -> str:
        if term.op == "input":
            return str(
                evolve(term.data, part="contents") if term.data.part == "memory" else term.data
            )
        if term.op == "table":
            return "a constant"
        if term.op != "read" or term.args[0] not in self._run.actual:
            value = self._run.decided(term)
            is_whole = value.sort in (INT, BOOL)
            return str(value.data) if is_whole else float_text(floats.value_of(value), value.sort)
        key, index = term.args[0].data, [self._run.decided(i).value for i in term.args[1:]]
        if key.part == "memory":
            buffer = key.name
            for view in [given.view for given in self._givens if given.view]:
                if view.buffer == buffer and index[0] in view.covers:
                    at = list(map(int, np.unravel_index(view.covers.index(index[0]), view.sizes)))
                    return f"{view.name}{at}"
            return f"(address {index[0]} in the allocation of {buffer})"
        return f"{key}{index or ''}"


def with_origins(
    found: Counterexample, difference: Difference, givens: list[Given], budget: Budget
) -> Counterexample:
    seen, pair = difference.observation, difference.pair
    if (
        seen is None
        or seen.failure is not None
        or found.index is None
        or difference.spots is not None
        or difference.source.run.is_large
    ):
        return found
    before, after = _Tracer(difference, "source", budget), _Tracer(difference, "target", budget)
    outcomes = execute(before, pair), execute(after, pair)
    before.actual = after.actual = before.actual | after.actual
    again = next(
        other
        for other in observations(pair, *outcomes)
        if (other.kind, other.subject, other.failure) == (seen.kind, seen.subject, None)
    )
    index = [integer(i) for i in found.index]
    old, new = again.expected[index], again.actual[index]
    first = _Writer(before, givens).text(old.term)
    if after.decided(new.poison) is FALSE:
        second = _Writer(after, givens).text(new.term)
        # Such constants are the values again, and tell nothing.
        is_idle = before.operands_of(old.term)[0].is_constant and second == found.elements.after
        return found if is_idle else evolve(found, origins=Sides(first, second))
    blank = next((after.blanks[t] for t in after.leaves(new.poison) if t in after.blanks), None)
    if blank is None:
        return evolve(found, origins=Sides(first))
    second = f"the uninitialised contents of '{blank.name}' (line {blank.position.line})"
    return evolve(found, origins=Sides(first, second))
