"""One pair under examination: the evidence so far, and what its steps share."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from mlir_prove.checker.options import Options
from mlir_prove.checker.outcome import modelling_for
from mlir_prove.checker.pair import Pair
from mlir_prove.checker.proof.attempt import Attempt
from mlir_prove.checker.schedule.evidence import (
    Evidence,
    NarrowedToNothing,
    applicable_proofs,
    of_kind,
)
from mlir_prove.ir.shapes import shape_of
from mlir_prove.semantics.smt.solver import Solver
from mlir_prove.semantics.state.modelling import Modelling

if TYPE_CHECKING:
    from mlir_prove.checker.search.testing import Tester

T = TypeVar("T")

_SECONDS_FOR_A_RUN = 2.5
_SECONDS_FOR_A_LARGE_RUN = 100
_PROBED_SPACE = 2**15


class Case:
    """`attempts` have had their goals tried. `first` has run the source, at least."""

    def __init__(self, pair: Pair, options: Options, solver: Solver) -> None:
        self.pair, self.options, self.solver = pair, options, solver
        self.evidence: list[Evidence] = []
        self.attempts: dict[Modelling, Attempt] = {}
        self.first: Attempt | None = None
        self._asked = modelling_for(pair, options)

    def found(self, kind: type[T]) -> list[T]:
        return of_kind(kind, self.evidence)

    @property
    def base(self) -> Modelling:
        return evolve(self._asked, lenient=not self.found(NarrowedToNothing))

    def is_general(self, modelling: Modelling) -> bool:
        return modelling.aliasing == self._asked.aliasing and not modelling.bound

    @property
    def is_large(self) -> bool:
        """Whether one concrete run takes so long that the solver should go first."""
        return self.first is not None and self.first.source.run.is_large

    @property
    def is_worth_probing(self) -> bool:
        """Whether a few elements of the results cost far less than all of them."""
        shapes = [shape_of(parameter.type) for parameter in self.pair.source_parameters]
        sizes = [math.prod(filter(None, shape)) for shape in shapes]
        return (
            max(*sizes, self.first.source.run.largest_space if self.first else 0, 0) > _PROBED_SPACE
        )

    @property
    def tester(self) -> "Tester":
        """Beside a restricted proof, tests are worth less."""
        patience = _SECONDS_FOR_A_LARGE_RUN if self.is_large else _SECONDS_FOR_A_RUN
        self._tester.seconds_for_a_run = 0.5 if applicable_proofs(self.evidence) else patience
        return self._tester

    @cached_property
    def _tester(self) -> "Tester":
        from mlir_prove.checker.search.testing import Tester

        facts = self.first.facts if self.first else []
        return Tester(self.pair, self.options, self.solver, facts, self.is_large)
