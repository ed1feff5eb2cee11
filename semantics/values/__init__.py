"""What an SSA value holds."""

from mlir_prove.semantics.values.composites import (
    AnyValue,
    Leaf,
    as_leaf,
    leaves_of,
    map_leaves,
    regrouped,
)
from mlir_prove.semantics.values.machine import index_width, largest_extent
from mlir_prove.semantics.values.scalars import (
    Scalar,
    choose,
    derived,
    domain_of,
    element_of,
    from_parts,
    holds_floats,
    index_value,
    literal,
    parts_of,
    poison,
    truth_value,
    width_of,
    zero,
)
from mlir_prove.semantics.values.shapes import (
    Index,
    has_elements,
    is_moderate,
    same_shape,
)
from mlir_prove.semantics.values.tensors import Tensor, boxed

__all__ = [
    "AnyValue",
    "Index",
    "Leaf",
    "Scalar",
    "Tensor",
    "as_leaf",
    "boxed",
    "choose",
    "derived",
    "domain_of",
    "element_of",
    "from_parts",
    "has_elements",
    "holds_floats",
    "index_value",
    "index_width",
    "is_moderate",
    "largest_extent",
    "leaves_of",
    "literal",
    "map_leaves",
    "parts_of",
    "poison",
    "regrouped",
    "same_shape",
    "truth_value",
    "width_of",
    "zero",
]
