"""The verdict, as a function of the evidence alone. More evidence never makes it weaker."""

from collections.abc import Sequence

from mlir_prove.checker.opaque import unsupported
from mlir_prove.checker.options import Options
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.schedule.evidence import (
    Evidence,
    NeverDefined,
    NoAttempt,
    OpenGoal,
    Proof,
    Unfinished,
    applicable_proofs,
    of_kind,
)
from mlir_prove.checker.search.findings import Agreement, Difference, OpaqueDifference, RunFailed

_RAN_OUT = "the budget that --timeout sets ran out"
_ROUNDING = "floats differed, but by no more than MLIR allows"
_EXCUSES = {
    "unordered reducer": "the source's result depends on the order of a parallel loop",
    "dependent iterations": (
        "on overlapping arguments, the result depends on the order of linalg iterations"
    ),
    "exceptional operands": "results differed where an op may give anything",
    "hoisting": "a hoisted loop or branch is undefined if an argument is poison",
}


def verdict(evidence: Sequence[Evidence], options: Options) -> Result | Difference:
    if differences := of_kind(Difference, evidence):
        # A witness that needs no poison is the more convincing one.
        return min(differences, key=lambda difference: difference.valuation.has_poison)
    assumed = tuple(sorted(options.assume))
    agreements = of_kind(Agreement, evidence)
    excuses = {excuse for run in agreements for excuse in run.excuses}
    notes = tuple(sorted({_EXCUSES.get(excuse, _ROUNDING) for excuse in excuses}))
    if proofs := applicable_proofs(evidence):
        proof = min(proofs, key=lambda proof: (len(proof.limits), not proof.is_general))
        return Result(
            verdict=Verdict.BOUNDED if proof.limits else Verdict.PROVED,
            assumptions=(*assumed, *proof.assumptions),
            limits=proof.limits,
            notes=(*proof.notes, *(notes if proof.limits else ())),
        )
    if opaque := of_kind(OpaqueDifference, evidence):
        cause = unsupported(opaque[0].step)
        reason = f"{cause}, and the rewrite is not right for every meaning that it may have"
        return Result(verdict=Verdict.UNSUPPORTED, reason=reason, unsupported=cause.subject)
    runs = [run for run in agreements if not run.is_trivial]
    runs = runs or [run for run in agreements if run.has_poison]
    if runs and options.engine != "smt":
        used = ["float-reassociation"] * any("reduction" in run.excuses for run in runs)
        used += ["source-poison"] * any(run.has_poison for run in runs)
        return Result(
            verdict=Verdict.TESTED,
            reason=None if options.engine == "numpy" else f"not proved: {_why(evidence, 'smt')}",
            assumptions=(*assumed, *used),
            limits=(f"{len(runs)} concrete run{'s' * (len(runs) > 1)}",),
            notes=notes,
        )
    if never := of_kind(NeverDefined, evidence):
        return Result(verdict=Verdict.VACUOUS, reason=never[0].reason)
    return Result(verdict=Verdict.UNKNOWN, reason=_why(evidence, options.engine))


def _why(evidence: Sequence[Evidence], engine: str) -> str:
    """What stood in the way of `engine`."""
    reasons = []
    if of_kind(Proof, evidence):
        reasons.append("no input was found on which the source is defined")
    elif engine != "numpy":
        goals, failed = of_kind(OpenGoal, evidence), of_kind(NoAttempt, evidence)
        obstacles: list[OpenGoal | NoAttempt] = [*[goal for goal in goals if goal.is_general]]
        reasons += [obstacle.reason for obstacle in (*obstacles, *failed, *goals)][:1]
    is_unfinished = bool(of_kind(Unfinished, evidence))
    if engine != "smt" and (failures := of_kind(RunFailed, evidence)):
        reasons.append(failures[-1].reason)
    elif engine != "smt" and not is_unfinished and not of_kind(Proof, evidence):
        reasons.append("no input was found on which the source gives anything to compare")
    reasons += [_RAN_OUT] * is_unfinished
    return ", and ".join(dict.fromkeys(reasons)) or "no input suits a proof with bounded loops"
