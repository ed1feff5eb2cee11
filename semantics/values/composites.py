"""Any value."""

from mlir_prove.semantics.values.memrefs import MemRef
from mlir_prove.semantics.values.scalars import Scalar
from mlir_prove.semantics.values.tensors import Tensor

AnyValue = Scalar | Tensor | MemRef
