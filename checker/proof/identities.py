"""Small identities of scalar arithmetic, proved apart from the goal that needs them.

Bit-blasting a whole goal drags in its index arithmetic and every float op that both sides share.
The parts that differ are usually a few ops over the same operands.
"""

from collections.abc import Iterator, Sequence

from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.logic import equal
from mlir_prove.semantics.terms.node import BOOL, INT, Term, walk
from mlir_prove.semantics.terms.substitution import substitute

_MOST_OPERANDS = 3
_MOST_IDENTITIES = 16


def local_identities(formulas: Sequence[Term], solver: Solver, budget: Budget) -> list[Term]:
    found, answers = [], dict[Term, bool]()
    for lhs, rhs in _compared(formulas):
        for a, b, leaves in _counterparts(lhs, rhs):
            claim = _generalised(equal(a, b), leaves)
            if claim not in answers and len(answers) < _MOST_IDENTITIES:
                answer = solver.check([~claim], Precision("bits", "exact"), budget.share(0.4))
                answers[claim] = answer.status == "unsat"
            if answers.get(claim):
                found.append(equal(a, b))
    return found


def _compared(formulas: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    for term in walk(formulas):
        if term.op == "equal" and term.args[0].sort != BOOL:
            yield term.args[0], term.args[1]
        elif term.op == "zero" and term.args[0].op == "sum" and term.args[0].data == (0, (1, -1)):
            yield term.args[0].args[0], term.args[0].args[1]


def _counterparts(lhs: Term, rhs: Term) -> Iterator[tuple[Term, Term, list[Term]]]:
    """The largest part of each side that is computed from one small set of operands."""
    shared = {*walk([lhs])} & {*walk([rhs])}

    def is_leaf(term: Term) -> bool:
        is_index_test = term.op in ("nonnegative", "zero") and bool(term.free)
        return term in shared or term.op in ("read", "variable", *BINDERS) or is_index_test

    def parts(root: Term) -> dict[tuple[str, frozenset[Term]], Term]:
        operands: dict[Term, frozenset[Term]] = {}
        for term in walk([root], lambda part: not is_leaf(part)):
            if is_leaf(term):
                operands[term] = frozenset([] if term.is_constant or term.sort == BOOL else [term])
            else:
                operands[term] = frozenset().union(*[operands[arg] for arg in term.args])
        small = [term for term in operands if 0 < len(operands[term]) <= _MOST_OPERANDS]
        return {(term.sort, operands[term]): term for term in small}

    first, second = parts(lhs), parts(rhs)
    for key in sorted([key for key in first if key in second], key=lambda key: len(key[1])):
        a, b = first[key], second[key]
        if a is not b and (a.sort != INT or len(key[1]) < _MOST_OPERANDS):
            terms = walk([a, b], lambda part: not is_leaf(part))
            yield a, b, [term for term in terms if is_leaf(term) and not term.is_constant]


def _generalised(claim: Term, leaves: list[Term]) -> Term:
    """The claim for any operands at all."""
    unknowns = [arrays.unknown(f"operand {n}", x.sort, x.lo, x.hi) for n, x in enumerate(leaves)]
    return substitute(claim, dict(zip(leaves, map(arrays.read, unknowns), strict=True)))
