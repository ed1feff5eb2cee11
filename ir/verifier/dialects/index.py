"""The index dialect."""

from mlir_prove.ir.verifier.dialects.arith import check_index_cast
from mlir_prove.ir.verifier.rules import checks_of

checks = checks_of("index")

checks("casts castu")(check_index_cast)
