"""What concrete runs can show. Importing this does not load NumPy."""

from typing import TYPE_CHECKING

from attrs import frozen

from mlir_prove.checker.observations import Observation
from mlir_prove.checker.outcome import Outcome
from mlir_prove.checker.pair import Pair
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shown import Shown
from mlir_prove.semantics.state.records import Freedom

if TYPE_CHECKING:
    from mlir_prove.semantics.kernels.numbers import Array
    from mlir_prove.semantics.replay.run import Broken, Variation
    from mlir_prove.semantics.replay.valuation import Valuation


@frozen(eq=False, repr=False)
class Difference(Shown):
    """How the target fails on `valuation`: by a `fault`, or in an `observation`.

    `where` marks the differing elements. It is `None` if the shapes differ. If only some
    elements were compared, it has an entry for each of their indices, `spots`.
    """

    pair: Pair
    valuation: "Valuation"
    variation: "Variation"
    source: Outcome
    target: Outcome | None
    fault: "Broken | None" = None
    observation: Observation | None = None
    where: "Array | None" = None
    spots: "Array | None" = None


@frozen(repr=False)
class OpaqueDifference(Shown):
    """The sides differ, but perhaps not with the true meaning of the unknown op `step`."""

    step: Operation


@frozen(repr=False)
class Agreement(Shown):
    """`excuses` names what explained away a difference: `reduction`, `library` and so on."""

    excuses: frozenset[Freedom] = frozenset()
    has_poison: bool = False
    is_trivial: bool = False


@frozen(repr=False)
class Excluded(Shown):
    """The source is undefined on these inputs, or the model leaves them out."""

    fault: "Broken"


@frozen(repr=False)
class SourceRan(Shown):
    """The source, run alone, ended well."""


@frozen(repr=False)
class RunFailed(Shown):
    reason: str
