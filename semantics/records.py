"""What a run writes down as it goes. A record inside a loop stands for every iteration."""

from collections.abc import Callable
from typing import Literal

from attrs import evolve, frozen

from ir.operation import Operation
from semantics.terms.node import Term
from semantics.values import Scalar, Tensor

Change = Callable[[Term], Term]

# `hard` is undefined behaviour, and `soft` a fault that the target may turn into poison.
# `assumed` is asked of the source alone. `given` holds of the world, whatever the side.
Severity = Literal["hard", "soft", "assumed", "given"]


@frozen(eq=False)
class Condition:
    """`claim` must hold for every value of its variables; `failure` says what it means if not."""

    claim: Term
    severity: Severity
    failure: str
    op: Operation

    def mapped(self, change: Change) -> "Condition":
        return evolve(self, claim=change(self.claim))


@frozen
class Access:
    """A read or write of `cell` in the memory `slot`, made where `context` holds."""

    slot: str
    cell: tuple[Term, ...]
    context: Term
    is_write: bool

    def mapped(self, change: Change) -> "Access":
        return evolve(self, cell=tuple(map(change, self.cell)), context=change(self.context))


@frozen(eq=False)
class Call:
    """The call of an external function that comes after `ordinal` others.

    A memref argument is recorded as its contents. `visible` has the other buffers that the callee
    could look at.
    """

    callee: str
    ordinal: Term
    context: Term
    arguments: tuple[Scalar | Tensor, ...]
    visible: tuple[Tensor, ...]
    op: Operation

    def mapped(self, change: Change) -> "Call":
        return evolve(
            self,
            ordinal=change(self.ordinal),
            context=change(self.context),
            arguments=tuple(argument.mapped(change) for argument in self.arguments),
            visible=tuple(contents.mapped(change) for contents in self.visible),
        )
