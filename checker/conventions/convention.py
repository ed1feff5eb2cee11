"""How two signatures correspond."""

from collections.abc import Callable, Sequence
from typing import Literal, Self

from attrs import evolve, frozen

from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Leaf


class CannotCorrespond(Exception):
    """No convention relates the two signatures."""


class LostResult(CannotCorrespond):
    """The target has no place for one of the source's results."""


@frozen
class Delivery:
    """Where the target leaves one result of the source: as its own result, or in a parameter."""

    by: Literal["result", "argument", "out"]
    position: int


@frozen
class Convention:
    """It maps inputs forward and results back. This one maps each to itself.

    Parameters list the function's arguments, then the mutable globals that either side uses. Those
    of one name stand for one input.
    """

    source_parameters: tuple[Parameter, ...]
    target_parameters: tuple[Parameter, ...]
    deliveries: tuple[Delivery, ...]

    def forward(self, source: RunState, results: Sequence[Leaf]) -> dict[InputKey, Term]:
        """The inputs of the target that its caller chooses, knowing the source's `results`."""
        return {}

    def back(self, arguments: Sequence[Leaf], results: Sequence[Leaf]) -> list[Leaf]:
        """What the target, called with `arguments`, gives for each result of the source."""
        return list(results)

    def copies(self, number: int) -> bool:
        """Whether that result is copied out, so that only its contents count."""
        return self.deliveries[number].by == "out"

    def with_parameters(self, change: Callable[[Parameter], Parameter]) -> Self:
        source, target = (
            tuple(map(change, s)) for s in (self.source_parameters, self.target_parameters)
        )
        return evolve(self, source_parameters=source, target_parameters=target)
