"""Concrete values for the inputs of a run, by key."""

from collections.abc import Callable

import numpy as np
from attrs import define, evolve, field, frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.concrete.memo import Memo
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.terms.input_keys import InputKey

# Entries of `numbers`: the ordinal of a call that does not return; and, if present, that external
# functions write nothing and give each time what they gave first.
LAST_CALL = InputKey("last call")
STEADY_CALLS = InputKey("steady calls")


@frozen(eq=False)
class Cells:
    """The elements of a scalar, a tensor or a buffer. Integers are signed, so `true` is -1.

    Many elements may repeat with a `period`, in row-major order.
    """

    values: Array
    poison: Array = field(factory=lambda: np.asarray(False))
    period: int | None = None


def _no_value(key: InputKey, type: Type, shape: tuple[int, ...]) -> Cells:
    raise Inexpressible(f"no value is given for {key}")


@define
class Valuation:
    """`numbers` holds extents, offsets and strides; `cells` holds contents.

    A buffer has its `contents` by index, or its `memory` by address, under the first argument in
    the allocation. What a call returns is `at` the number of calls that have come before.
    What is missing is drawn on first use and kept, so a valuation ends up complete.
    """

    numbers: dict[InputKey, int] = field(factory=dict)
    cells: dict[InputKey, Cells] = field(factory=dict)
    draw: Callable[[InputKey, Type, tuple[int, ...]], Cells] = _no_value
    # The buffers whose contents by index `draw` has something to say about.
    suggested: frozenset[InputKey] = frozenset()
    # Whether runs leave costly tensors as terms, of which only a few elements are compared.
    probes: bool = False
    memo: Memo = field(factory=Memo, eq=False, repr=False)

    @property
    def has_poison(self) -> bool:
        return any(cells.poison.any() for cells in self.cells.values())

    def copy(self) -> "Valuation":
        """For a run that may draw more."""
        return evolve(self, numbers=dict(self.numbers), cells=dict(self.cells))

    def contents(self, key: InputKey, type: Type, shape: tuple[int, ...]) -> Cells:
        if key not in self.cells or self.cells[key].values.shape != shape:
            self.cells[key] = self.draw(key, type, shape)
        return self.cells[key]
