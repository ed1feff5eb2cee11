"""The points at which a run on concrete inputs departs from a symbolic one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mlir_prove.ir.types import Type
from mlir_prove.semantics.state.context import Context
from mlir_prove.semantics.state.context import Side as Side
from mlir_prove.semantics.state.race_freedom import RACE, race_freedom
from mlir_prove.semantics.state.records import CertainAccess, Change
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import TRUE, UNBOUNDED, Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose, poison
from mlir_prove.semantics.values.indexing import Embedding
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef, Place

if TYPE_CHECKING:
    from mlir_prove.semantics.terms.nests import Nest


class Hooks(Context):
    """What a symbolic run does at each. `ConcreteRun` overrides them."""

    # While a nest of loops is traced: the indices at which one element of an array was replaced.
    traced_cells: dict[tuple[Term, ...], None] | None = None

    @property
    def is_replaying(self) -> bool:
        return False

    @property
    def lets_calls_write(self) -> bool:
        return True

    @property
    def perturbs_reductions(self) -> bool:
        return False

    @property
    def perturbs_floats(self) -> bool:
        """Whether `approximate` asks for errors."""
        return False

    def decided(self, term: Term) -> Term:
        """`term` as a constant, if this run can tell its value."""
        return term

    def updated(self, tensor: Tensor, index: Index, element: Scalar, where: Term = TRUE) -> Tensor:
        return self.tabulate(
            tensor.shape, lambda i: choose(where & all_equal(i, index), element, tensor[i])
        )

    def uninitialised(self, type: Type) -> Scalar:
        return poison(type)

    def keeps_grid(self, descriptor: Descriptor, is_read_only: bool = False) -> bool:
        """Whether a new allocation is indexed by coordinates."""
        return is_read_only or not self.modelling.flat

    def flat_extent(self, capacity: Term) -> Term:
        return UNBOUNDED

    def check_distinct(self, name: str, descriptor: Descriptor) -> None:
        """An input never overlaps itself. A grid implies it; proofs by address do without."""

    def returns_from_call(self, ordinal: Term) -> None:
        """A concrete run ends here if the call does not return. In a proof, `here` sees to that."""

    def unstable(self, value: Term, where: Callable[[], Term]) -> Term:
        """A float that another implementation may take to be anything, `where()` it overflows."""
        return value

    def note_exceptional(self, where: Callable[[], Term]) -> None:
        """The op may give anything `where()` holds, and so may all that depends on it."""

    def doubtful_unless(self, condition: Callable[[], Term]) -> None:
        """The source may be undefined unless it holds. No proof gains, but no run refutes there."""
        if self.side == "source":
            self.note_exceptional(lambda: ~condition())

    def approximate(self, value: Term, error: Callable[[], Term], is_fixed: bool = True) -> Term:
        """A float that another implementation may compute up to `error()` away.

        If it `is_fixed`, equal values are off alike. Otherwise each execution has its own error.
        """
        return value

    def iterates(self, count: Term) -> bool:
        """Whether a loop of `count` trips is run trip by trip."""
        return count.is_constant and count.value <= self.modelling.unroll

    @property
    def may_trace(self) -> bool:
        """Whether `results_of` could run a loop that starts here."""
        return False

    @contextmanager
    def tracing(self) -> Iterator[None]:
        self.traced_cells = {}
        try:
            yield
        finally:
            self.traced_cells = None

    def results_of(self, nest: "Nest") -> Change:
        """Runs `nest`, and gives what puts its results for their names."""
        raise NotImplementedError

    def embedding_of(self, memref: MemRef, place: Place) -> Embedding | None:
        return place.embedding

    def forbid_races(self, threads: Sequence[tuple[Term, Sequence[CertainAccess]]]) -> None:
        for claim, *_ in race_freedom(threads, self.scope):
            self.state_of_all(claim, "hard", RACE, topic=RACE)
