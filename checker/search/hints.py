"""Turning a failed proof into inputs that are worth trying."""

from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.checker.proof.prover import Query
from mlir_prove.checker.search.models import (
    Model,
    ModelFinder,
    is_size,
    key_of,
    model_of,
    nested_strides,
)
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.terms.node import walk
from mlir_prove.semantics.values.memrefs import MemRef


def hint(
    attempt: Attempt, query: Query, budget: Budget, tiny: bool = False, busy: bool = False
) -> Model | None:
    """The smallest inputs on which the solver's picture of the two sides differs.

    `busy` ones have no extent below 2, so that loops do some work.
    """
    facts = attempt.knowledge.about(query.formulas, everything=True)
    formulas = list(dict.fromkeys([*query.formulas, *attempt.equations, *facts]))
    finder = ModelFinder(formulas, query.precision, attempt.knowledge.solver, budget)
    sides = [side for side in (attempt.source, attempt.target) if side]
    views = [v for side in sides for v in side.arguments.values() if isinstance(v, MemRef)]
    nested = [nested_strides(view.descriptor) for view in views]
    if not (finder.wish_small(*nested, tiny=tiny) or (nested and finder.wish_small(tiny=tiny))):
        return None
    finder.wish_plain_data()
    sizes = [read for read in finder.reads if is_size(read)]
    extents = [read for read in sizes if key_of(read).part == "size"]
    if busy and not finder.wish(*[extent >= 2 for extent in extents]):
        return None
    # Each halving would be a search among bits, and shrinking by runs is quicker.
    if not (tiny and finder.is_narrowed):
        finder.minimise(extents)
        layout = ("offset", "stride", "base", "capacity")
        finder.minimise([read for read in sizes if key_of(read).part in layout])
    assert finder.values is not None
    return model_of(finder.values, finder.reads, attempt.pair)


def may_idle(model: Model, query: Query) -> bool:
    """Whether the solver may have made up what a loop computes, and then given it no trips."""
    is_empty = any(key.part == "size" and not size for key, size in model.numbers.items())
    return is_empty and any(term.op == "fold" for term in walk(query.formulas))
