"""A nest of loops as a program over terms, for a concrete run that has no closed form of it."""

from collections.abc import Callable, Hashable

from attrs import evolve, frozen

from mlir_prove.semantics.terms.node import Term


@frozen(eq=False)
class Patch:
    """A new value for a state: the array `base` with some cells replaced, each by one term.

    With no `base`, the one cell has no index and stands for every element.
    """

    base: Term | None
    cells: tuple[tuple[tuple[Term, ...], Term], ...]


@frozen(eq=False)
class Carried:
    """A loop's trips read the state `array`, and what follows the loop reads `result`."""

    array: Term
    result: Term
    shape: tuple[int, ...]
    initial: Patch
    step: Patch


@frozen(eq=False)
class Check:
    """The run ends unless `claim` holds. `reason` is handed back then."""

    claim: Term
    reason: Hashable


@frozen(eq=False)
class Nest:
    count: Term
    counter: Term
    carried: tuple[Carried, ...]
    body: "tuple[Check | Nest, ...]"

    def without(self, is_dropped: Callable[[Check], bool]) -> "Nest":
        """Itself, if it has no such check at any depth."""
        kept = [part for part in self.body if isinstance(part, Nest) or not is_dropped(part)]
        body = tuple(
            [part.without(is_dropped) if isinstance(part, Nest) else part for part in kept]
        )
        return self if body == self.body else evolve(self, body=body)
