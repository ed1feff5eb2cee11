"""What MLIR leaves to the implementation: signs of zeros, orders of loops, relaxed floats."""

from collections import Counter
from collections.abc import Callable

from mlir_prove.semantics.state.context import Side as Side
from mlir_prove.semantics.state.hooks import Hooks
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms import arrays, floats
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import BOOL, HUGE, INT, TRUE, Term
from mlir_prove.semantics.values import Index

_LIKE_THE_TARGET = ("folded", "paired", "exact", "merged")

# The indices that an unordered nest takes on its trips, given those and its counts.
Order = Callable[[Index, Index], Index]


class Chooser(Hooks):
    """`choices` counts those of each kind that have been made.

    `departures` are those that some op could have taken.
    """

    choices: Counter[str]
    departures: set[str]

    def departs(self, way: str) -> bool:
        """Whether to take the other of two results that are both allowed. Proofs try each."""
        self.departures.add(way)
        return way in self.modelling.departures

    def choice(self, kind: str, plain: Term, first: Term, second: Term) -> Term:
        """A truth that this execution of the op may choose, such as the sign of a zero.

        The target may choose anything. The source chooses as `modelling.choices` says: like an op
        of the target, as `plain` hardware would, or after its `first` or `second` operand.
        """
        number = self.choice_number(kind)
        policy = self.modelling.choices if self.side == "source" else "paired"
        if not self.chooses_plainly:
            key = InputKey(f"{kind}{number * (policy != 'merged')}", "choice")
            return arrays.read(arrays.unknown(key, BOOL), self.execution)
        return {"plain": plain, "first": first, "second": second, "negative": ~plain}[policy]

    def order(self) -> Order | None:
        """The order that this execution of an unordered loop chooses, unless it is the usual one.

        A proof takes any function of the trip, and so every permutation.
        """
        number, outer = self.choice_number("order"), self.execution

        def index(axis: int, trips: Index, counts: Index) -> Term:
            key = InputKey(f"order {number}, axis {axis} of {len(counts)}", "choice")
            indices = arrays.unknown(key, INT, 0, max(min(counts[axis].hi, HUGE), 1))
            return arrays.read(indices, [*outer, *trips, *counts]) % counts[axis]

        if self.chooses_plainly:
            return None
        return lambda trips, counts: [index(axis, trips, counts) for axis in range(len(counts))]

    @property
    def execution(self) -> Index:
        """What tells apart the executions that one visit to an op stands for."""
        return [index for index in self.scope if not index.is_constant]

    def choice_number(self, kind: str) -> int:
        self.choices[kind] += 1
        return self.choices[kind] - 1

    @property
    def chooses_plainly(self) -> bool:
        return self.side == "source" and self.modelling.choices not in _LIKE_THE_TARGET

    def relaxed(self, exact: Term, licence: str, *operands: Term, is_fastmath: bool = True) -> Term:
        """What this execution of an op gives, if `licence` lets it depart from `exact`."""
        key = InputKey(f"relaxation {self.choice_number('relaxation')}", "choice")
        policy = self.modelling.choices if self.side == "source" else "paired"
        is_folded = all(term.is_constant for term in (exact, *operands))
        is_exact = is_folded if policy == "folded" else policy not in ("paired", "merged")
        if is_exact or self.is_replaying:
            return exact
        if not (self.modelling.lenient and is_fastmath):
            chosen = arrays.read(arrays.unknown(key, INT, 0, HUGE), self.execution)
            return floats.relaxed(exact, licence, *operands, chosen)
        if self.side == "target":
            self.narrow(Narrowing.FASTMATH, TRUE)
        return floats.relaxed(exact, licence, *operands)
