"""The ub dialect."""

from ir.verifier.kinds import ANY
from ir.verifier.rules import rule

rule("ub.poison", [], [ANY])
rule("ub.unreachable", is_terminator=True)
