"""Small inputs on which the source is defined. They measure how much a condition allows."""

import contextlib
from collections.abc import Sequence
from random import Random

from mlir_prove.checker.options import Options
from mlir_prove.checker.outcome import modelling_for
from mlir_prove.checker.pair import readings
from mlir_prove.checker.plugins import with_meanings
from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.checker.rules.expressions import LIMITS, Expression, value
from mlir_prove.checker.rules.rewrite import Rewrite
from mlir_prove.checker.rules.scope import limit_of
from mlir_prove.checker.search.models import input_reads, key_of
from mlir_prove.checker.specs.pairs import program_named
from mlir_prove.checker.specs.suggest.points import Point, as_read, measures
from mlir_prove.checker.specs.suggest.vocabulary import Vocabulary
from mlir_prove.checker.unranked import ranked
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import Type
from mlir_prove.semantics.budget import Budget, OverBudget
from mlir_prove.semantics.errors import Inexpressible, TooLarge
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, Term, integer
from mlir_prove.semantics.terms.substitution import Substitution
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor
from mlir_prove.semantics.values.memrefs import MemRef

_WALKS = 6
_STEPS = 300
_LARGEST = 200
_SHARE_OF_EDGES = 0.7


def sample(
    rewrite: Rewrite, extents: Sequence[Expression], vocabulary: Vocabulary, options: Options
) -> list[Point]:
    """Half of the walks keep to inputs on which each of `extents` is at least 2."""
    types = rewrite.scope.parameters
    terms, facts = _source_conditions(rewrite.module, list(types), options)
    data = {q: types[str(q.datum)] for q in vocabulary.integers if q in terms}
    edges = {terms[q]: _edges(type, vocabulary.numbers) for q, type in data.items()}
    random = Random(options.seed)
    formulas = {term: _Formula(term) for term in [*terms.values(), *facts]}
    inputs = list(dict.fromkeys(read for term in terms.values() for read in formulas[term].reads))
    roomy = [_Formula(terms[e] >= 2) for e in extents if e in terms and not terms[e].is_constant]
    points: list[Point] = []
    for walk in range(_WALKS):
        wanted = [formulas[fact] for fact in facts] + roomy * (walk % 2)
        for state in _walk(inputs, wanted, edges, random):
            values = {key: formulas[term].at(state) for key, term in terms.items()}
            point = {key: found.value for key, found in values.items() if found.is_constant}
            points.append(point | {q: as_read(point[q], data[q]) for q in data if q in point})
    return points


def _edges(type: Type, numbers: Sequence[int]) -> list[int]:
    """Values on each side of where a range may end, so that ranges can be told apart."""
    ends = [*numbers, *[limit_of(type, limit) for limit in LIMITS], 0, -2, 4, 16, 64]
    return [end + step for end in ends for step in (-1, 0, 1)]


def _source_conditions(
    module: Operation, names: Sequence[str], options: Options
) -> tuple[dict[Expression, Term], list[Term]]:
    """The term of each quantity, and what the source requires of them."""
    source, target = [with_meanings(program_named(name, module)) for name in ("src", "tgt")]
    pair = ranked(readings(source, target)[0])[0][0]
    with contextlib.suppress(Inexpressible, TooLarge, OverBudget):
        attempt = Attempt(pair, modelling_for(pair, options), Solver(), Budget(options.timeout))
        terms: dict[Expression, Term] = {}
        for name, argument in zip(names, attempt.source.arguments.values(), strict=False):
            terms |= _quantities(name, argument)
        reads = input_reads(facts := list(attempt.knowledge.facts))
        settled = {read: FALSE for read in reads if read.sort == BOOL and len(read.args) == 1}
        settled |= {read: integer(2**40) for read in reads if key_of(read).part == "capacity"}
        return terms, list(map(Substitution(settled), facts))
    return {}, []


def _quantities(name: str, argument: AnyValue) -> dict[Expression, Term]:
    if isinstance(argument, Scalar):
        return {value(name): argument.term} if argument.term.sort == INT else {}
    fields = {"size": argument.shape} if isinstance(argument, Tensor | MemRef) else {}
    if isinstance(argument, MemRef):
        fields |= {"stride": argument.descriptor.strides, "offset": (argument.descriptor.offset,)}
    entries = [entry for field in fields.values() for entry in field]
    return dict(zip(measures(name, **fields), entries, strict=True))


class _Formula:
    """A term that remembers its values, as a walk comes back to the same ones."""

    def __init__(self, term: Term) -> None:
        self._term = term
        self.reads = [r for r in input_reads([term]) if r.sort == INT and len(r.args) == 1]
        self._values: dict[tuple[int | None, ...], Term] = {}

    def at(self, state: dict[Term, int]) -> Term:
        key = tuple([state.get(read) for read in self.reads])
        if key not in self._values:
            given = {read: integer(state[read]) for read in self.reads if read in state}
            self._values[key] = Substitution(given)(self._term)
        return self._values[key]


def _walk(
    inputs: list[Term], wanted: list[_Formula], edges: dict[Term, list[int]], random: Random
) -> list[dict[Term, int]]:
    """Takes each random step that breaks no more of `wanted`, and notes where none is broken."""

    def broken(state: dict[Term, int]) -> int:
        return sum(formula.at(state) is FALSE for formula in wanted)

    state = {read: min(max(random.randint(1, 4), read.lo), read.hi) for read in inputs}
    faults, visited = broken(state), []
    for _ in range(_STEPS if inputs else 0):
        changed = dict(state)
        for read in random.choices(inputs, k=random.choice((1, 1, 2))):
            is_edge = read in edges and random.random() < _SHARE_OF_EDGES
            found = random.choice(edges[read]) if is_edge else _next_value(changed, read, random)
            changed[read] = min(max(found, read.lo), read.hi)
        if (count := broken(changed)) <= faults:
            state, faults = changed, count
            visited += [state] * (not faults)
    return visited


def _next_value(state: dict[Term, int], read: Term, random: Random) -> int:
    """Values that others have, or make, come up often: conditions tend to be about those."""
    a, b = random.choices(list(state.values()), k=2)
    small = [0, 1, 2, random.randint(-1, 5), random.randint(0, 12), state[read] + 1]
    found = random.choice([*small, a, b, a + b, a * b, a - b])
    return found if abs(found) <= _LARGEST else 1
