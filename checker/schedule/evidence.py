"""What a step can find out. Each piece stays true whatever is found later."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import frozen

from mlir_prove.checker.search.findings import (
    Agreement,
    Difference,
    OpaqueDifference,
    RunFailed,
    SourceRan,
)
from mlir_prove.ir.shown import Shown

T = TypeVar("T")


@frozen(repr=False)
class Proof(Shown):
    """The target refines the source within `limits`.

    Unless the solver found the source `is_defined` on one of those inputs, it takes a run to show
    that this says anything. A proof `is_general` if it allows aliasing and loops of any length.
    """

    is_defined: bool
    is_general: bool = True
    assumptions: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@frozen(repr=False)
class OpenGoal(Shown):
    """What an attempt left unproved. It `is_general` as a proof is."""

    reason: str
    is_general: bool = True


@frozen(repr=False)
class NoAttempt(Shown):
    """One way of modelling the pair cannot express it."""

    reason: str


@frozen(repr=False)
class UnmatchedLayer(Shown):
    """A layer of a large function was not shown to be the source's, so a test is worth its time."""


@frozen(repr=False)
class SourceDefined(Shown):
    """The solver found an input on which the source is defined."""


@frozen(repr=False)
class NeverDefined(Shown):
    reason: str


@frozen(repr=False)
class NarrowedToNothing(Shown):
    """The inputs that proofs have left out may be the only ones on which the source is defined."""


@frozen(repr=False)
class Unfinished(Shown):
    """The budget ran out with something left to try."""


Evidence = (
    Proof
    | OpenGoal
    | NoAttempt
    | UnmatchedLayer
    | SourceDefined
    | NeverDefined
    | NarrowedToNothing
    | Difference
    | OpaqueDifference
    | Agreement
    | SourceRan
    | RunFailed
    | Unfinished
)


def of_kind(kind: type[T], evidence: Sequence[Evidence]) -> list[T]:
    return [piece for piece in evidence if isinstance(piece, kind)]


def applicable_proofs(evidence: Sequence[Evidence]) -> list[Proof]:
    """Those that are known to cover some input."""
    has_run = any(isinstance(piece, Agreement | SourceRan) for piece in evidence)
    is_defined = bool(of_kind(SourceDefined, evidence))
    proofs = of_kind(Proof, evidence)
    return [p for p in proofs if p.is_defined or has_run or (is_defined and not p.limits)]
