"""A nest of folds over one accumulator, as a flat list of loops that can be rearranged."""

from collections.abc import Callable, Iterator
from itertools import islice, permutations

from attrs import evolve, frozen

from mlir_prove.semantics.control.tiles import joined
from mlir_prove.semantics.terms.binders import Fold, State, open_fold
from mlir_prove.semantics.terms.comparisons import maximum
from mlir_prove.semantics.terms.node import ZERO, Term, fresh_name, variable
from mlir_prove.semantics.terms.polynomials import product, split
from mlir_prove.semantics.terms.substitution import Substitution, at, substitute
from mlir_prove.semantics.values.indexing import delinearize

_ORDER_FREE = ("fmax", "fmin", "fmaxnum", "fminnum", "min", "bit_and", "bit_or", "bit_xor", "or")
_MOST_ORDERS = 6


@frozen(eq=False)
class Nest:
    """`state.step` is the innermost step."""

    counters: tuple[Term, ...]
    state: State

    @staticmethod
    def of(loop: Fold) -> "Nest | None":
        if len(loop.states) > 1 or loop.states[0].shape:
            return None
        counters, state = [loop.counter], loop.states[0]
        while state.step.op == "fold":
            inner = open_fold(state.step)
            (first, *others), array = inner.states, state.array
            if others or first.shape or first.initial is not state.current:
                break
            if array in first.step.free | inner.count.free:
                break
            counters.append(inner.counter)
            state = evolve(state, step=Substitution({first.array: array})(first.step))
        return Nest(tuple(counters), state)

    @property
    def is_rectangular(self) -> bool:
        return all(c.args and c.args[0].free.isdisjoint(self.counters) for c in self.counters)

    def as_one_loop(self) -> Fold:
        counts = [maximum(counter.args[0], ZERO) for counter in self.counters]
        trip = variable(fresh_name(), product(counts))
        step = substitute(self.state.step, at(self.counters, delinearize(trip, counts)))
        return Fold(product(counts), trip, (evolve(self.state, step=step),))

    def order_free_operation(self) -> str | None:
        """The step's operation, if it is `acc op f` and any order of the trips gives the same.

        For `fadd` and `fmul` that holds only up to rounding.
        """
        return _operation(self.state.step, self.state)

    def with_tiles_joined(self, knows: Callable[[Term], bool]) -> "Nest":
        for outer, tile in enumerate(self.counters):
            for inner in self.counters[outer + 1 :]:
                rest = [counter for counter in self.counters if counter not in (tile, inner)]
                if any(not counter.free.isdisjoint((tile, inner)) for counter in rest):
                    continue
                if (whole := joined(knows, tile, inner, [self.state.step])) is not None:
                    counters = [
                        whole[0] if c is inner else c for c in self.counters if c is not tile
                    ]
                    nest = Nest(tuple(counters), evolve(self.state, step=whole[1][0]))
                    return nest.with_tiles_joined(knows)
        return self

    def matchings(self, other: "Nest") -> Iterator[tuple[Term, ...]]:
        """Orders of `other`'s counters whose trip counts may be those of this nest's."""

        def may_match(order: tuple[Term, ...]) -> bool:
            pairs = zip(self.counters, order, strict=True)
            return all(
                (a.args[0] - b.args[0]).lo <= 0 <= (a.args[0] - b.args[0]).hi for a, b in pairs
            )

        if len(self.counters) == len(other.counters) <= _MOST_ORDERS:
            yield from islice(filter(may_match, permutations(other.counters)), _MOST_ORDERS)


def _operation(step: Term, state: State) -> str | None:
    current, array = state.current, state.array
    if step.op == "ite" and array not in step.args[0].free and current in step.args[1:]:
        return _operation(step.args[1 if step.args[2] is current else 2], state)
    if step.op == "wrap":
        if array not in (step.args[0] - current).free:
            return "add"
        is_scaled = step.args[0].op == "product" and step.args[0].args.count(current) == 1
        others = [factor for factor in step.args[0].args if factor is not current]
        return "multiply" if is_scaled and all(array not in f.free for f in others) else None
    if step.op == "sum" and split(-step)[0] == 0 and (-step).op == "min":
        step, current = -step, -current
    others = [arg for arg in step.args if arg is not current]
    if len(others) != len(step.args) - 1 or any(array in other.free for other in others):
        return None
    return step.op if step.op in (*_ORDER_FREE, "fadd", "fmul") else None
