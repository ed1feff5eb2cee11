"""Whether poison can arise in a function, as opposed to coming in with its inputs."""

from mlir_prove.semantics.terms.binders import BINDERS
from mlir_prove.semantics.terms.node import BOOL, FALSE, Term


def is_input_poison(term: Term) -> bool:
    array = term.args[0] if term.op == "read" else term
    return term.op == "read" and array.op == "input" and array.data.facet == "poison"


class PoisonTracer:
    """`operands` says, inside a binder, which of its operands may hold."""

    def __init__(
        self, operands: tuple[bool, ...] = (), bodies: dict[object, bool] | None = None
    ) -> None:
        self._operands, self._bodies = operands, {} if bodies is None else bodies
        self._seen: dict[Term, bool] = {}

    def may_arise(self, poison: Term) -> bool:
        """False if `poison` plainly holds only where an input is poison."""
        if poison not in self._seen:
            self._seen[poison] = self._traced(poison)
        return self._seen[poison]

    def _traced(self, poison: Term) -> bool:
        if poison.op in ("or", "and"):
            parts = [self.may_arise(part) for part in poison.args]
            return any(parts) if poison.op == "or" else all(parts)
        if poison.op == "ite":
            return self.may_arise(poison.args[1]) or self.may_arise(poison.args[2])
        if poison.op in BINDERS:
            body, captured = poison.data, poison.args[1 + poison.data.rank :]
            operands = tuple([term.sort != BOOL or self.may_arise(term) for term in captured])
            if (body, operands) not in self._bodies:
                inner = PoisonTracer(operands, self._bodies)
                parts = [inner.may_arise(term) for term in body.terms if term.sort == BOOL]
                self._bodies[body, operands] = any(parts)
            return self._bodies[body, operands]
        slot = poison.args[0] if poison.op == "read" else poison
        if slot.op in ("slot", "array_slot"):
            # A loop's own state holds only what its start or its steps put there.
            return isinstance(slot.data, int) and self._operands[slot.data]
        return not (poison is FALSE or is_input_poison(poison))
