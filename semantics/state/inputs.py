"""The inputs of a run. Both sides ask for them by the same keys."""

from collections.abc import Mapping

from attrs import evolve

from mlir_prove.ir.types import Type
from mlir_prove.semantics.state.context import Context
from mlir_prove.semantics.state.context import Side as Side
from mlir_prove.semantics.state.store import Store
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, domain_of, largest_extent


def size_input(key: InputKey, lo: int) -> Term:
    return arrays.unknown(key, INT, lo, largest_extent())


class Inputs(Context):
    """Each input is an unknown, unless `fixed` gives a value for it."""

    fixed: Mapping[Term, Term]
    memory: Store

    def input_size(self, key: InputKey, lo: int, default: Term | int, at: Index = ()) -> Term:
        """An extent, offset or stride of an input. `at` tells apart the results of calls."""
        return self._input(size_input(key, lo), at)

    def input_tensor(self, key: InputKey, type: Type, shape: Index, at: Index = ()) -> Tensor:
        values = arrays.unknown(key, *domain_of(type))
        poisons = arrays.unknown(evolve(key, facet="poison"), BOOL)
        # Packing spreads poison to the other elements of a byte.
        is_clean = self.modelling.clean_inputs or self.leans_on_packing()
        is_clean &= key not in self.memory.left_by_calls

        def element(index: Index) -> Scalar:
            is_poison = FALSE if is_clean else self._input(poisons, [*at, *index])
            return Scalar(type, self._input(values, [*at, *index]), is_poison)

        return self.tabulate(shape, element)

    def input_pointer(self, key: InputKey, at: Index = (), is_fresh: bool = False) -> Term:
        """An empty buffer from elsewhere may have a null pointer."""
        return arrays.read(arrays.unknown(key, INT, int(is_fresh), 2**48), at)

    def _input(self, array: Term, index: Index) -> Term:
        term = arrays.read(array, index)
        return self.fixed.get(term, term)
