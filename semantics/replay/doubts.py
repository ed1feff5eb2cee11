"""Claims that end no concrete run, but keep it from refuting if one fails."""

from collections.abc import Callable

from mlir_prove.semantics.concrete import compiled
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.knowledge import Knowledge
from mlir_prove.semantics.state.records import DOUBT, Condition
from mlir_prove.semantics.terms.nests import Check, Nest
from mlir_prove.semantics.terms.node import TRUE, Term, mentions_state


class Doubts:
    """They are decided on demand, as one may cost a whole tensor or a second run of a loop."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._open: list[Term | Nest] = []

    def add(self, claim: Term) -> None:
        if claim is not TRUE:
            self._open.append(claim)

    def taken_from(self, nest: Nest) -> Nest:
        """The nest without its doubts, which are kept here."""
        if (plain := nest.without(_is_doubt)) is not nest:
            self._open.append(nest)
        return plain

    def all_hold(self, is_valid: Callable[[Term], bool]) -> bool:
        while self._open and self._holds(self._open[-1], is_valid):
            self._open.pop()
        return not self._open

    def _holds(self, claim: Term | Nest, is_valid: Callable[[Term], bool]) -> bool:
        if isinstance(claim, Term):
            return self._knowledge.shows(claim, TRUE) if mentions_state(claim) else is_valid(claim)
        try:
            compiled.run_nest(claim, self._knowledge.budget)
        except (compiled.CheckFailed, Inexpressible):
            return False
        return True


def _is_doubt(check: Check) -> bool:
    return isinstance(check.reason, Condition) and check.reason.topic == DOUBT
