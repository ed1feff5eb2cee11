from mlir_prove.semantics.values.scalars import *  # noqa: F403
