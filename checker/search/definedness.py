"""Whether any input leaves the source defined, from its facts alone."""

from collections.abc import Callable

from mlir_prove.checker.outcome import execute
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.proof.constants import holds_of_constants
from mlir_prove.checker.search.models import ModelFinder, input_reads, is_size, key_of
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.knowledge import Fact, Knowledge
from mlir_prove.semantics.state.modelling import Modelling
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.comparisons import inhabited
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, TRUE, Term, variables
from mlir_prove.semantics.terms.substitution import Substitution
from mlir_prove.semantics.values import Index

_MOST_ROUNDS = 6


def is_ever_defined(facts: list[Term], solver: Solver, budget: Budget) -> bool | None:
    """`None` if it takes a concrete run to tell.

    Instances of the facts are solved; the model is then checked against the whole facts, and an
    index at which one fails gives the next instance.
    """
    facts = [fact for fact in facts if not holds_of_constants(fact, budget)]
    if _all_hold(_filled(facts, {}, lambda read: 1), None, budget) is True:
        return True
    whole = [Fact(fact) for fact in facts]
    instances = [instance for fact in whole for instance in fact.instances((), ())]
    for _ in range(_MOST_ROUNDS):
        finder = ModelFinder(instances, Precision(), solver, budget)
        if not (finder.wish_small() or finder.wish()):
            return False if finder.is_impossible else None
        finder.wish_no_aliasing()
        values = finder.values or {}
        scalars = {read: value for read, value in values.items() if len(read.args) == 1}
        modelled = {
            key_of(r): v.value for r, v in values.items() if r.op == "read" and r.sort == INT
        }
        fills: list[Callable[[Term], int]] = [lambda r, known=modelled: known.get(key_of(r), 1)]  # type: ignore[misc]
        fills += [lambda read: 0, lambda read: 1]
        found = [_all_hold(_filled(facts, scalars, fill), solver, budget) for fill in fills[:1]]
        if found[0] is True or any(
            _all_hold(_filled(facts, scalars, fill), solver, budget) is True for fill in fills[1:]
        ):
            return True
        if not isinstance(found[0], tuple):
            return None
        number, point = found[0]
        by_name = {index.data: value for index, value in point.items()}
        at = tuple([by_name.get(index.data) for index in whole[number].variables])
        if whole[number].instance(at) in instances:
            return None
        instances.append(whole[number].instance(at))
    return None


def _filled(
    facts: list[Term], scalars: dict[Term, Term], fill: Callable[[Term], int]
) -> list[Term]:
    """The facts on inputs that have no poison, and the same element all through each array."""
    reads = input_reads(facts)
    put = Substitution({read: scalars.get(read, _filling(read, fill(read))) for read in reads})
    return [put(fact) for fact in facts]


def _filling(read: Term, number: int) -> Term:
    if read.sort == INT:
        number = -1 if read.hi == 0 and number else min(max(number, read.lo), read.hi)
        is_capacity = is_size(read) and key_of(read).part == "capacity"
        number = min(2**40, read.hi) if is_capacity else number
    return arrays.constant(0 if read.sort == BOOL else number, read.sort)


class _RunOnOnes(Run):
    """Its numbers and extents are all 1, so that nothing about an address needs the solver."""

    def _input(self, array: Term, index: Index) -> Term:
        read = arrays.read(array, index)
        return read if index or read.op != "read" else _filling(read, 1)


def is_defined_on_ones(pair: Pair, modelling: Modelling, solver: Solver, budget: Budget) -> bool:
    """For a source that is too large to run. Its loops are summarised as in a proof."""
    knowledge = Knowledge(solver, budget)
    execute(_RunOnOnes(pair.source, "source", modelling, knowledge), pair)
    return _all_hold(_filled(list(knowledge.facts), {}, lambda _: 1), solver, budget) is True


def _all_hold(
    facts: list[Term], solver: Solver | None, budget: Budget
) -> bool | tuple[int, dict[Term, Term]]:
    """True, or a fact and indices at which it may fail; False if there is nothing to go on."""
    if solver is None:
        return all_of(facts) is TRUE
    for number, fact in enumerate(facts):
        if fact is FALSE:
            return number, {}
        if fact is not TRUE:
            formulas, indices = [~fact, inhabited(fact)], variables(fact)
            answer = solver.check(
                formulas, Precision("nonlinear"), budget.share(0.3), wanted=indices
            )
            if answer.status != "unsat":
                return (number, answer.values) if answer.status == "sat" else False
    return True
