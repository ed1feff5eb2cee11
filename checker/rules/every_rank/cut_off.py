"""Deciding a formula about any number of axes, by looking at a few.

An `every` that is false is false on some axis, and one that is true is true on any of them. So if
the formula has a model, it has one with a first axis and one more for each `every`. Axes are added
only as models call for them, which is sound as each question says less than the whole.
"""

from collections.abc import Sequence

from attrs import evolve

from mlir_prove.checker.proof.identities import local_identities
from mlir_prove.checker.proof.prover import stronger_precisions
from mlir_prove.checker.rules.every_rank.axes import Axes
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.node import FALSE, Term, walk
from mlir_prove.semantics.terms.substitution import Substitution


def is_impossible(axes: Axes, formulas: Sequence[Term], solver: Solver, budget: Budget) -> bool:
    """`formulas` are closed. No means only that it was not shown."""
    assert not any(map(axes.is_open, formulas))
    few = _FewAxes(axes, formulas)
    if few.has_no_model(Precision(), solver, budget.share(0.5)):
        return True
    precisions = stronger_precisions(few.formulas)
    if any(precision.floats != "opaque" for precision in precisions):
        identities = local_identities(few.formulas, solver, budget.share(0.5))
        few.formulas += identities
        precisions = [Precision()] * bool(identities) + precisions
    return any(
        few.has_no_model(precision, solver, budget.share(1 / (len(precisions) - number)))
        for number, precision in enumerate(precisions)
    )


class _FewAxes:
    def __init__(self, axes: Axes, formulas: Sequence[Term]) -> None:
        self._axes, self.formulas = axes, list(formulas)
        # For each `every` that matters, what it claims of each axis so far.
        self._instances: dict[Term, list[Term]] = {}
        self._count = 0
        pending = list(formulas)
        while found := [t for t in walk(pending) if t in axes.claims and t not in self._instances]:
            self._instances |= {truth: [] for truth in found}
            pending = [axes.claims[truth] for truth in found]
        self._witnessed: set[Term] = set()
        self._add_axis()

    def _add_axis(self) -> None:
        self._count += 1

        def on_axis(symbol: Term) -> Term:
            key = evolve(symbol.args[0].data, axis=self._count, part="size")
            return arrays.read(arrays.unknown(key, symbol.sort, symbol.lo, symbol.hi))

        put = Substitution({symbol: on_axis(symbol) for symbol in self._axes.open_symbols})
        for truth, instances in self._instances.items():
            instances.append(put(self._axes.claims[truth]))
            self.formulas.append(implies(truth, instances[-1]))

    def has_no_model(self, precision: Precision, solver: Solver, budget: Budget) -> bool:
        while True:
            wanted = [t for truth, found in self._instances.items() for t in (truth, *found)]
            wanted = [term for term in dict.fromkeys(wanted) if not term.is_constant]
            answer = solver.check(self.formulas, precision, budget, wanted=wanted)
            if answer.status != "sat":
                return answer.status == "unsat"
            false = {FALSE, *[term for term, value in answer.values.items() if value is FALSE]}
            lacking = [
                truth
                for truth, found in self._instances.items()
                if truth in false and truth not in self._witnessed and false.isdisjoint(found)
            ]
            if not lacking:
                return False
            self._add_axis()
            self._witnessed.add(lacking[0])
            self.formulas.append(lacking[0] | ~self._instances[lacking[0]][-1])
