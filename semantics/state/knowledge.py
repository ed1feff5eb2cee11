"""What may be assumed: the conditions under which the source is defined.

A fact holds for every value of its variables. Z3 is never given a quantifier, only instances of
the facts at the indices that a question mentions.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, product

from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.encoder import operations
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.race_freedom import is_second_thread
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.comparisons import inhabited, within
from mlir_prove.semantics.terms.connectives import all_of, conjuncts, implies
from mlir_prove.semantics.terms.node import FALSE, TRUE, ZERO, Term, variables, walk
from mlir_prove.semantics.terms.substitution import Substitution, substitute

_MOST_INSTANCES = 12

# With more facts than this, those about nothing but the question are tried alone first.
_FEW_FACTS = 16

# In Z3's steps: some tens of milliseconds.
_LINEAR_EFFORT = 150_000
_NONLINEAR_EFFORT = 40_000


class Fact:
    """It holds for every value of its variables, but for the present value of a `pinned` one."""

    def __init__(self, term: Term, pinned: Collection[Term] = ()) -> None:
        self.term = term
        self.variables = [index for index in variables(term) if index not in pinned]
        self.reads = [part for part in walk([term]) if part.op == "read" and len(part.args) > 1]
        self.subjects = subjects([term])
        self._instances: dict[tuple[Term | None, ...], Term] = {}

    def instance(self, values: tuple[Term | None, ...]) -> Term:
        """The fact at `values`, one for each variable; `None` stands for its last index."""
        if values not in self._instances:
            chosen: dict[Term, Term] = {}
            guards = []
            for index, value in zip(self.variables, values, strict=True):
                extent = substitute(index.args[0], chosen)
                chosen[index] = extent - 1 if value is None else value
                guards += [within(chosen[index], extent), inhabited(chosen[index])]
            self._instances[values] = implies(all_of(guards), Substitution(chosen)(self.term))
        return self._instances[values]

    def instances(self, indices: Sequence[Term], reads: Sequence[Term]) -> list[Term]:
        if not self.variables:
            return [self.term]
        found = [tuple([end] * len(self.variables)) for end in (ZERO, None)]
        for fixed in (*self._matches(reads), {}):
            options: list[list[Term | None]] = [
                [fixed[v]] if v in fixed else _like(v, indices) for v in self.variables
            ]
            # An index with nothing to match is tried at its ends: both ways for each of a few.
            ends: list[list[Term | None]] = [[ZERO], [None]]
            if sum(not o for o in options) <= 2:
                ends = [[ZERO, None]]
            for end in ends:
                found += islice(product(*[option or end for option in options]), _MOST_INSTANCES)
        return [self.instance(values) for values in dict.fromkeys(found)]

    def _matches(self, reads: Sequence[Term]) -> Iterator[dict[Term, Term]]:
        """Values that make one of the fact's reads one of `reads`."""
        pairs = [(a, b) for a in self.reads for b in reads if a.args[0] is b.args[0]]
        for own, other in islice(pairs, _MOST_INSTANCES):
            fixed = {}
            for pattern, index in zip(own.args[1:], other.args[1:], strict=False):
                for candidate in variables(pattern):
                    if candidate in self.variables and not (pattern - candidate).free:
                        fixed[candidate] = index - (pattern - candidate)
            yield fixed


def _like(index: Term, indices: Sequence[Term]) -> list[Term | None]:
    if index in indices:
        return [index]
    return [other for other in indices if other.data == index.data or other.args == index.args]


def subjects(terms: Iterable[Term]) -> frozenset[Term]:
    found: set[Term] = set()
    for term in walk(terms):
        if term.op in ("input", "variable"):
            found.add(term)
        elif term.op in BINDERS:
            found |= term.data.reads
    return frozenset(found)


class Knowledge:
    def __init__(self, solver: Solver, budget: Budget) -> None:
        self.solver, self.budget = solver, budget
        self.facts: dict[Term, Fact] = {}
        self.open_claims = 0
        self._pinned: list[Term] = []
        self._subjects: dict[Term, frozenset[Term]] = {}
        self._shown: set[Term] = set()
        self._not_shown: dict[Term, tuple[int, int]] = {}

    def add(self, fact: Term) -> None:
        for part in conjuncts(fact):
            if part not in self.facts:
                self.facts[part] = Fact(part, self._pinned)

    @contextmanager
    def one_trip(self, counter: Term) -> Iterator[None]:
        """New facts speak of this trip alone until the block ends well.

        They hold of later trips only if an invariant does, so they must not help to prove it.
        """
        first, outer = len(self.facts), self._pinned
        self._pinned = [*outer, *variables(counter)]
        try:
            yield
        except BaseException:
            self.keep_first(first)
            raise
        finally:
            self._pinned = outer
        for term in list(islice(self.facts, first, None)):
            self.facts[term] = Fact(term, outer)
        self._not_shown.clear()

    def first(self, count: int) -> "Knowledge":
        """A copy that has only the first `count` facts."""
        copy = Knowledge(self.solver, self.budget)
        copy.facts = dict(islice(self.facts.items(), count))
        return copy

    def keep_first(self, count: int) -> None:
        if count < len(self.facts):
            self.facts = dict(islice(self.facts.items(), count))
            self._shown.clear()
            self._not_shown.clear()

    def is_stated(self, claim: Term, context: Term) -> bool:
        if claim in self.facts or implies(context, claim) in self.facts:
            return True
        return claim in conjuncts(context) or implies(context, claim) is TRUE

    def shows(self, claim: Term, context: Term, effort: int = 1) -> bool:
        """Whether `claim` follows in `context`, for little effort. No means only "not shown"."""
        rest = all_of([part for part in conjuncts(claim) if not self.is_stated(part, context)])
        if rest is TRUE or rest is FALSE:
            return rest is TRUE
        breach = context & ~rest & inhabited(rest, context)
        if breach in self._shown:
            return True
        if self._not_shown.get(breach) != (len(self.facts), effort):
            if self._is_impossible(breach, effort):
                self._shown.add(breach)
                return True
            self._not_shown[breach] = len(self.facts), effort
        self.open_claims += 1
        return False

    def _is_impossible(self, breach: Term, effort: int) -> bool:
        self.budget.check()
        facts = self.about([breach])
        if len(facts) > _FEW_FACTS:
            own = subjects([breach])
            near = [fact for fact in facts if self._subjects_of(fact) <= own]
            if len(near) < len(facts) / 2 and self._is_refuted([breach, *near], 1):
                return True
        formulas = [breach, *facts]
        if self._is_refuted(formulas, effort):
            return True
        if "nonlinear" not in operations([breach]):
            return False
        precision, budget = Precision("nonlinear"), self.budget.share(0.1, 1)
        answer = self.solver.check(formulas, precision, budget, effort=_NONLINEAR_EFFORT * effort)
        return answer.status == "unsat"

    def _is_refuted(self, formulas: list[Term], effort: int) -> bool:
        answer = self.solver.check(
            formulas, Precision(), self.budget, effort=_LINEAR_EFFORT * effort
        )
        return answer.status == "unsat"

    def _subjects_of(self, fact: Term) -> frozenset[Term]:
        if fact not in self._subjects:
            self._subjects[fact] = subjects([fact])
        return self._subjects[fact]

    def about(self, terms: Sequence[Term], everything: bool = False) -> list[Term]:
        """Instances of the facts that bear on `terms`."""
        if not self.facts:
            return []
        indices = variables(*terms)
        reads = [part for part in walk(terms) if part.op == "read" and len(part.args) > 1]
        facts = list(self.facts.values()) if everything else self._connected(set(subjects(terms)))
        if not everything and not any(map(is_second_thread, indices)):
            facts = [fact for fact in facts if not any(map(is_second_thread, fact.variables))]
        found = [instance for fact in facts for instance in fact.instances(indices, reads)]
        return [instance for instance in dict.fromkeys(found) if instance is not TRUE]

    def _connected(self, topics: set[Term]) -> list[Fact]:
        chosen: dict[Term, Fact] = {}
        size = -1
        while size != len(topics):
            size = len(topics)
            for term, fact in self.facts.items():
                if term not in chosen and not topics.isdisjoint(fact.subjects):
                    chosen[term] = fact
                    topics |= {subject for subject in fact.subjects if subject.op == "input"}
        return list(chosen.values())
