"""What a run writes down as it goes. A record inside a loop stands for every iteration."""

from collections.abc import Callable, Hashable, Mapping
from enum import Enum
from typing import Literal, Self

from attrs import evolve, field, frozen

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shown import Shown
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Scalar, Tensor

Change = Callable[[Term], Term]

Severity = Literal[
    # Undefined behaviour.
    "hard",
    # The same, in an op that MLIR runs ahead of time all the same.
    "hoistable",
    # The source is undefined, but the target only yields poison.
    "soft",
    # The source is outside what the semantics covers.
    "assumed",
    # Perhaps undefined. The target must be free of it, but it excludes no input and never refutes.
    "possible",
    # The same, but the target may break it on an input where the source breaks one of its topic.
    "promise",
    # The input is not one of those asked about, whatever the side.
    "outside",
]

# What the source's defined inputs are sure to satisfy, and what the target must be proved to.
FACTS: frozenset[Severity] = frozenset({"hard", "hoistable", "soft", "assumed", "outside"})
OBLIGATIONS: frozenset[Severity] = frozenset({"hard", "hoistable", "possible"})

# What another implementation may do otherwise than a run did.
Freedom = Literal[
    "choice",
    "repeated choice",
    "library",
    "fastmath",
    "exceptional operands",
    "reduction",
    "unordered sum",
    "unordered calls",
    "unordered reducer",
    "dependent iterations",
    "overlapping views",
    "hoisting",
]


# With an argument's name, the topic of the promise not to write it, which a verdict may waive.
WRITES = "writes"
# The topic of a claim that ends no concrete run, but keeps it from refuting if it fails.
DOUBT = "doubt"


class Narrowing(Enum):
    """Each way in which a proof may cover less than was asked. A verdict names those it used."""

    TRIPS = "at most {bound} trips in each loop of unknown length"
    VISITS = "at most {bound} returns to each block of a loop made of branches"
    THREADS = "no other thread takes part in an atomic update"
    LOOP_BOUNDS = "moderate-loop-bounds"
    AFFINE_PRODUCTS = "moderate-affine-products"
    REASSOCIATION = "float-reassociation"
    FASTMATH = "uniform-fastmath"
    COMPLEX_FORMULAS = "complex-formulas"
    FINITE_CONVOLUTIONS = "finite-convolutions"
    TOSA_TOLERANCE = "tosa-tolerance"
    PACKING = "packed-elements"
    WRITABLE = "writable-arguments"

    @property
    def is_limit(self) -> bool:
        """Whether it makes the verdict `bounded`."""
        return self in (Narrowing.TRIPS, Narrowing.VISITS, Narrowing.THREADS)


@frozen
class Timing:
    """The topic of a promise about a loop. Only one with the same calls or results shares it.

    The parts may mention indices, so the source excuses the target only at the same ones.
    """

    subject: Hashable
    parts: tuple[tuple[Term, ...], ...]

    def mapped(self, change: Change) -> "Timing":
        return Timing(self.subject, tuple([tuple(map(change, part)) for part in self.parts]))


@frozen(eq=False, repr=False)
class Condition(Shown):
    """`claim` must hold for every value of its variables; `failure` says what it means if not."""

    claim: Term
    severity: Severity
    failure: str
    op: Operation
    topic: Hashable = None

    @property
    def suspicion(self) -> str | None:
        """What to tell of it, if a proof fails there and no counterexample ever could."""
        if self.severity not in ("possible", "promise"):
            return None
        return f"{self.failure} ('{self.op.name}', line {self.op.position.line})"

    def ends_run_of(self, side: str) -> bool:
        """Whether a concrete run stops where it fails."""
        is_uncertain = self.severity in ("possible", "promise")
        return not is_uncertain and (self.severity != "soft" or side == "source")

    def mapped(self, change: Change) -> "Condition":
        topic = self.topic.mapped(change) if isinstance(self.topic, Timing) else self.topic
        return evolve(self, claim=change(self.claim), topic=topic)


@frozen(repr=False)
class _Touch(Shown):
    """A read or write of `cell` in the memory `slot`, where `context` holds.

    `after` tells which calls must return first, in a modelling that `stops`.
    """

    slot: str
    cell: tuple[Term, ...]
    context: Term
    is_write: bool
    after: tuple[Term, ...] = field(default=(), kw_only=True)

    def mapped(self, change: Change) -> Self:
        cell, after = tuple(map(change, self.cell)), tuple(map(change, self.after))
        return evolve(self, cell=cell, context=change(self.context), after=after)


@frozen(repr=False)
class CertainAccess(_Touch):
    """One that is made. Only two of these are a race that leaves an input out."""


@frozen(repr=False)
class PossibleAccess(_Touch):
    """One that may be made. With a `topic`, a race on it is a promise."""

    topic: Hashable = None


Access = CertainAccess | PossibleAccess


@frozen(eq=False, repr=False)
class Handed(Shown):
    """What a callee can tell of a buffer besides its elements.

    `places` has, for each slot that the caller can see too, whether the buffer lies there and
    where. `overlaps` has, for each earlier argument, whether the two overlap and how far apart.
    `allocated` is poison where it leaves its allocation, if it may.
    """

    is_usable: Term
    is_writable: Term
    may_write: bool
    layout: tuple[Term, ...]
    alignments: tuple[tuple[Term, Term, int], ...]
    places: Mapping[str, tuple[Term, ...]]
    overlaps: Mapping[int, tuple[Term, Term]]
    allocated: Tensor | None
    is_distinct: Term

    def mapped(self, change: Change) -> "Handed":
        return Handed(
            change(self.is_usable),
            change(self.is_writable),
            self.may_write,
            tuple(map(change, self.layout)),
            tuple([(change(guard), change(base), n) for guard, base, n in self.alignments]),
            {slot: tuple(map(change, where)) for slot, where in self.places.items()},
            {other: (change(a), change(b)) for other, (a, b) in self.overlaps.items()},
            None if self.allocated is None else self.allocated.mapped(change),
            change(self.is_distinct),
        )


@frozen(eq=False, repr=False)
class Call(Shown):
    """An effect that comes after `ordinal` others, once for each value of `scope`.

    A memref argument is recorded as its contents, and under its position in `buffers`. `visible`
    has the other memory that the callee could look at.
    """

    callee: str
    ordinal: Term
    scope: tuple[Term, ...]
    context: Term
    arguments: tuple[Scalar | Tensor, ...]
    buffers: Mapping[int, Handed]
    visible: Mapping[str, Tensor]
    op: Operation

    def mapped(self, change: Change) -> "Call":
        return evolve(
            self,
            ordinal=change(self.ordinal),
            scope=tuple(map(change, self.scope)),
            context=change(self.context),
            arguments=tuple(argument.mapped(change) for argument in self.arguments),
            buffers={position: seen.mapped(change) for position, seen in self.buffers.items()},
            visible={slot: contents.mapped(change) for slot, contents in self.visible.items()},
        )
