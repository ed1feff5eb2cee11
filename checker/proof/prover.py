"""Proving one goal: first cheaply, then with more lemmas and more exact theories."""

import math
from collections.abc import Iterator, Sequence

from attrs import define, evolve, frozen

from mlir_prove.checker.proof.identities import local_identities
from mlir_prove.checker.proof.lemmas import Lemmas
from mlir_prove.checker.proof.poison import is_input_poison
from mlir_prove.ir.shown import Shown
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.encoder import operations
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.terms.comparisons import inhabited
from mlir_prove.semantics.terms.node import TRUE, Term, walk

_BIT_OPERATIONS = {"bit_and", "bit_or", "bit_xor", "shift_left", "shift_right"}
_CONVERSIONS = {"from_integer", "to_integer", "to_bits", "of_bits", "part"}
_DEEPEST = 24
_QUICK_SECONDS = 0.4


@frozen(eq=False, repr=False)
class Goal(Shown):
    """`claim` must hold. `source` and `target` say which side each of its binders is from.

    `suspicion` says what it rules out, if no counterexample could show that. `subject` says what
    it shows.
    """

    claim: Term
    source: tuple[Term, ...] = ()
    target: tuple[Term, ...] = ()
    suspicion: str | None = None
    subject: str = "the target is defined"

    @property
    def why_open(self) -> str:
        if self.suspicion:
            return f"it could not be ruled out that {self.suspicion}"
        return f"it could not be shown that {self.subject}"


@frozen(eq=False, repr=False)
class Query(Shown):
    """Formulas that Z3 did not refute. A model of them is a hint at a counterexample."""

    formulas: tuple[Term, ...]
    precision: Precision
    is_undecided: bool = False


@define
class Prover:
    """With `clean_inputs`, goals need hold only for inputs that have no poison."""

    knowledge: Knowledge
    reassociates: bool = False
    clean_inputs: bool = False
    has_reassociated: bool = False

    def quickly(self, goal: Goal, budget: Budget) -> Query | None:
        """`None` means proved."""
        query = self._with_lemmas(goal, budget, thorough=False)
        if (
            query is not None
            and not self.clean_inputs
            and "nonlinear" in operations(list(query.formulas))
        ):
            brief = budget.share(1, _QUICK_SECONDS)
            query = evolve(query, precision=Precision("nonlinear"))
            return None if self._status(query, brief) == "unsat" else query
        return query

    def with_identities(self, query: Query, budget: Budget) -> Query | None:
        identities = local_identities(query.formulas, self.knowledge.solver, budget.share(0.7))
        query = evolve(query, formulas=(*query.formulas, *identities))
        return None if identities and self._status(query, budget) == "unsat" else query

    def thoroughly(self, goal: Goal, query: Query, budget: Budget) -> Iterator[Query | None]:
        """Each stronger try at a goal whose quick `query` stayed open, until one proves it."""
        remaining = self.with_identities(query, budget.share(0.5, 10 * _QUICK_SECONDS))
        if remaining is None:
            yield None
            return
        queries = [remaining]
        if query.is_undecided:
            found = self._with_lemmas(goal, budget.share(0.4), thorough=False)
            if found is None:
                yield None
                return
        if any(term.op in ("fold", "exists") for term in walk([goal.claim])):
            for reassociates in (False, True) if self.reassociates else (False,):
                found = self._with_lemmas(goal, budget.share(0.4), True, reassociates)
                if found is None:
                    yield None
                    return
                queries.append(found)
        # Lemmas that reassociate are left out, as the proof would then need the assumption.
        attempts = [
            Query(formulas, precision)
            for formulas in dict.fromkeys(found.formulas for found in queries[:2])
            for precision in stronger_precisions(formulas)
        ]
        for most in (_QUICK_SECONDS, math.inf):
            pending = []
            for number, attempt in enumerate(attempts):
                share = budget.share(1 / (len(attempts) - number), most)
                status = self._status(attempt, share)
                if status == "unsat":
                    yield None
                    return
                if status == "sat":
                    yield attempt
                else:
                    pending.append(attempt)
            attempts = pending

    def _with_lemmas(
        self, goal: Goal, budget: Budget, thorough: bool, reassociates: bool = False
    ) -> Query | None:
        if goal.claim is TRUE or self.knowledge.is_stated(goal.claim, TRUE):
            return None
        negation = [~goal.claim, inhabited(goal.claim)]
        facts = self.knowledge.about(negation)
        source, target = [*goal.source, *facts], goal.target or (goal.claim,)
        lemmas = Lemmas(source, target, self._knows, budget, thorough, reassociates)
        has_more = lemmas.deepen()
        for depth in range(_DEEPEST):
            formulas = [*negation, *lemmas.formulas]
            formulas += self.knowledge.about(formulas) if lemmas.formulas else facts
            if self.clean_inputs:
                formulas += [~term for term in walk(formulas) if is_input_poison(term)]
            query = Query(tuple(formulas), Precision())
            status = self._status(query, budget.share(0.5))
            query = evolve(query, is_undecided=status == "unknown")
            if status == "unsat":
                self.has_reassociated |= lemmas.has_reassociated
                return None
            # Nests are seldom settled half-way down, so rounds come in growing batches.
            has_more = has_more and sum(lemmas.deepen() for _ in range(depth + 1)) > 0
            if not has_more or budget.is_spent():
                break
        return query

    def _knows(self, claim: Term) -> bool:
        return self.knowledge.shows(claim, TRUE)

    def _status(self, query: Query, budget: Budget) -> str:
        return self.knowledge.solver.check(query.formulas, query.precision, budget).status


def stronger_precisions(formulas: Sequence[Term]) -> list[Precision]:
    """The theories that can say more about `formulas` than linear arithmetic does."""
    used = operations(list(formulas))
    integers = ["nonlinear" if "nonlinear" in used else "linear"]
    if used & (_BIT_OPERATIONS | _CONVERSIONS):
        integers = ["bits", *integers]
    elif "wrap" in used:
        integers.append("bits")
    found = [
        Precision(theory, floats)  # type: ignore[arg-type]
        for floats in (("opaque", "ordered", "exact") if "float" in used else ("opaque",))
        for theory in integers
    ]
    return [precision for precision in found if precision != Precision()]
