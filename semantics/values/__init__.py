"""What an SSA value holds."""

from mlir_prove.semantics.values.composites import (
    AnyValue,
    Leaf,
    as_leaf,
    leaves_of,
    map_leaves,
    regrouped,
)
from mlir_prove.semantics.values.scalars import (
    INDEX_WIDTH,
    Scalar,
    choose,
    derived,
    domain_of,
    element_of,
    index_value,
    literal,
    poison,
    truth_value,
    width_of,
    zero,
)
from mlir_prove.semantics.values.shapes import (
    LARGEST_EXTENT,
    Index,
    has_elements,
    is_moderate,
    same_shape,
)
from mlir_prove.semantics.values.tensors import Tensor, boxed

__all__ = [
    "INDEX_WIDTH",
    "LARGEST_EXTENT",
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
    "has_elements",
    "index_value",
    "is_moderate",
    "leaves_of",
    "literal",
    "map_leaves",
    "poison",
    "regrouped",
    "same_shape",
    "truth_value",
    "width_of",
    "zero",
]
