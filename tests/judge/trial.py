"""One program and its mutants: each verdict against runs of the compiled code."""

import json
from typing import NamedTuple

from tests.judge import comparison
from tests.judge.harness import Harness
from tests.judge.inputs import Input, witness_input
from tests.judge.layout import Run
from tests.judge.notes import UNDEFINED, Note
from tests.judge.runner import DidNotRun, outcomes
from tests.judge.trees import names_in
from tests.judge.versions import add_version

PROOFS = ("proved", "bounded")
WRONG_PROOF, FALSE_ALARM = "wrong proof", "false alarm"

_TARGET_FUEL = 3000
_UNORDERED = {"scf.parallel", "scf.forall", "affine.parallel"}
# What these do is not settled by the arguments, or not by one run.
_OPEN = _UNORDERED | {"arith.maxnumf", "arith.minnumf", "ub.poison", "vector.reduction"}


class Ruling(NamedTuple):
    """`outcome` says what became of the verdict, and `input` is the one that showed it."""

    outcome: str
    symptom: str = ""
    details: str = ""
    input: Input | None = None

    @property
    def is_finding(self):
        return self.outcome in (WRONG_PROOF, FALSE_ALARM)


def _has_orders(module):
    return any(name in _UNORDERED or name.startswith("linalg.") for name in names_in(module))


def _inputs_for(source, result, inputs):
    if result["verdict"] in (*PROOFS, "vacuous") and not comparison.unknown_conditions(result):
        return inputs
    witness = (result.get("counterexample") or {}).get("witness")
    found = witness and witness_input(source, witness)
    return [found] if found else []


def _runs(source, cases):
    """For each case and each of its inputs: two outcomes of the source, and those of the target."""
    runs = {}
    for version, (module, inputs) in enumerate(cases, 1):
        for input in inputs:
            for way in (False, True):
                runs[0, id(input), way] = Run(0, input, way)
                if not way or _has_orders(module):
                    runs[version, id(input), way] = Run(version, input, way, _TARGET_FUEL)
    harness = Harness()
    for module in (source, *[module for module, _ in cases]):
        add_version(harness, module)
    try:
        found = dict(zip(runs, outcomes(harness, list(runs.values())), strict=True))
    except DidNotRun as failure:
        if len(cases) == 1:
            return [failure]
        return _runs(source, cases[: len(cases) // 2]) + _runs(source, cases[len(cases) // 2 :])

    def of(version, input):
        keys = [(version, id(input), way) for way in (False, True)]
        return [found[key] for key in keys if key in found]

    return [
        [(input, of(0, input), of(version, input)) for input in inputs]
        for version, (_, inputs) in enumerate(cases, 1)
    ]


def _on_proof(modules, result, runs):
    is_exact, is_tried = "float-reassociation" not in result["assumptions"], False
    for input, sources, targets in runs:
        for target in targets if comparison.is_defined(*sources) else ():
            if comparison.is_covered(result, input, sources[0], target):
                is_tried = True
                if found := comparison.difference(sources[0], target, modules, is_exact):
                    return Ruling(WRONG_PROOF, *found, input)
    return Ruling("upheld" if is_tried else "no input suits it")


def _must_show(modules, counterexample, outcomes):
    """Whether compiled code has no way to hide this difference."""
    has_external = any(op.regions and not op.regions[0].blocks for op in modules[0].body.operations)
    kind = counterexample["kind"]
    # A failure of memory that names no element is one of lifetime.
    is_of_element = kind in ("value", "memory") and counterexample["elements"]["before"] is not None
    return (
        (kind == "shape" or is_of_element)
        and "poison" not in json.dumps([counterexample["witness"], counterexample["values"]])
        and not has_external
        and _OPEN.isdisjoint(names_in(*modules))
        and not any(outcome.notes - UNDEFINED - {Note.LARGE_BOUNDS} for outcome in outcomes)
    )


def _on_refutation(modules, result, runs):
    ((input, sources, targets),) = runs
    is_defined = comparison.is_defined(*sources)
    if is_defined and any(comparison.difference(sources[0], run, modules) for run in targets):
        return Ruling("confirmed")
    if _must_show(modules, result["counterexample"], [*sources, *targets]):
        if is_defined:
            return Ruling(FALSE_ALARM, "the witness shows nothing", result["reason"], input)
        if sources[0].notes & UNDEFINED:
            return Ruling(FALSE_ALARM, "the source is undefined", result["reason"], input)
    return Ruling("not seen")


def _on_vacuity(modules, result, runs):
    leaves_out_exits = "where its calls return" in result["reason"]
    for input, sources, _ in runs:
        if comparison.is_defined(*sources) and not (
            leaves_out_exits and "exit" in sources[0].lines
        ):
            return Ruling(FALSE_ALARM, "the source is defined", result["reason"], input)
    return Ruling("upheld")


_JUDGES = {**dict.fromkeys(PROOFS, _on_proof), "refuted": _on_refutation, "vacuous": _on_vacuity}


def rulings(source, modules, results, inputs):
    """One for each module, from the checker's result for it."""
    cases = [
        (module, _inputs_for(source, result, inputs))
        for module, result in zip(modules, results, strict=True)
    ]
    tried = [case for case in cases if case[1]]
    found = iter(_runs(source, tried) if tried else ())
    for (module, own_inputs), result in zip(cases, results, strict=True):
        if not own_inputs:
            unknown = result["verdict"] in PROOFS and comparison.unknown_conditions(result)
            yield Ruling(f"unknown condition: {unknown[0]}" if unknown else "not judged")
        elif isinstance(runs := next(found), DidNotRun):
            yield Ruling("MLIR cannot run it", details=str(runs))
        else:
            yield _JUDGES[result["verdict"]]((source, module), result, runs)
