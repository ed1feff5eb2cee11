"""Concrete values for the inputs of a run, by name."""

from collections.abc import Callable

import numpy as np
from attrs import define, field, frozen

from mlir_prove.ir.types import Type
from mlir_prove.semantics.concrete.memo import Memo
from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.kernels.numbers import Array

# Entries of `numbers`: the ordinal of a call that does not return; and, if present, that external
# functions write nothing and give each time what they gave first.
LAST_CALL = "last call"
STEADY_CALLS = "steady calls"


@frozen(eq=False)
class Cells:
    """The elements of a scalar, a tensor or a buffer. Integers are signed, so `true` is -1."""

    values: Array
    poison: Array = field(factory=lambda: np.asarray(False))


def _no_value(name: str, type: Type, shape: tuple[int, ...]) -> Cells:
    raise Inexpressible(f"no value is given for {name}")


@define
class Valuation:
    """`numbers` holds extents, offsets and strides, such as `%a.size0`; `cells` holds contents.

    A buffer's contents are `%m` by index, or `%m.memory` by address, under the first argument in
    the allocation. What a call returns has ` #N` after its name, N calls having come before.
    What is missing is drawn on first use and kept, so a valuation ends up complete.
    """

    numbers: dict[str, int] = field(factory=dict)
    cells: dict[str, Cells] = field(factory=dict)
    draw: Callable[[str, Type, tuple[int, ...]], Cells] = _no_value
    # The buffers whose contents by index `draw` has something to say about.
    suggested: frozenset[str] = frozenset()
    memo: Memo = field(factory=Memo, eq=False, repr=False)

    @property
    def has_poison(self) -> bool:
        return any(cells.poison.any() for cells in self.cells.values())

    def contents(self, name: str, type: Type, shape: tuple[int, ...]) -> Cells:
        if name not in self.cells or self.cells[name].values.shape != shape:
            self.cells[name] = self.draw(name, type, shape)
        return self.cells[name]
