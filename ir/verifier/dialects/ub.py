"""The ub dialect."""

from mlir_prove.ir.verifier.kinds import ANY
from mlir_prove.ir.verifier.rules import rule

rule("ub.poison", [], [ANY])
rule("ub.unreachable", is_terminator=True)
