"""One program and its mutants: each verdict against runs of the compiled code."""

import json
from typing import NamedTuple

from mlir_prove.ir.syntax import print_op
from tests.judge import comparison
from tests.judge.harness import Harness
from tests.judge.inputs import Input, witness_input
from tests.judge.layout import Run
from tests.judge.linking import is_lowered, returns_pointers, with_buffers
from tests.judge.notes import UNDEFINED, Note
from tests.judge.runner import DidNotRun, outcomes
from tests.judge.trees import names_in
from tests.judge.versions import add_version

PROOFS = ("proved", "bounded")
WRONG_PROOF, FALSE_ALARM, BREAKDOWN = "wrong proof", "false alarm", "breakdown"

_TARGET_FUEL = 3000
_UNORDERED = {"scf.parallel", "scf.forall", "affine.parallel"}
# What these do is not settled by the arguments, or not by one run.
_OPEN = _UNORDERED | {"arith.maxnumf", "arith.minnumf", "ub.poison", "vector.reduction"}
_OPEN |= {"memref.extract_aligned_pointer_as_index"}
_OPEN |= {f"llvm.{name}" for name in ("intr.maxnum", "intr.minnum", "intr.fmuladd", "mlir.undef")}


class Ruling(NamedTuple):
    """`outcome` says what became of the verdict, and `input` is the one that showed it."""

    outcome: str
    symptom: str = ""
    details: str = ""
    input: Input | None = None

    @property
    def is_finding(self):
        return self.outcome in (WRONG_PROOF, FALSE_ALARM, BREAKDOWN)


def _has_orders(module):
    return any(name in _UNORDERED or name.startswith("linalg.") for name in names_in(module))


def _inputs_for(origin, source, result, inputs):
    """And the interface that they are inputs of."""
    if result["verdict"] in (*PROOFS, "vacuous") and not comparison.unknown_conditions(result):
        return origin, inputs
    witness = (result.get("counterexample") or {}).get("witness")
    is_of_pointers = witness and is_lowered(source)
    interface = with_buffers(origin, source, result["counterexample"]) if is_of_pointers else origin
    found = witness and interface and witness_input(interface, witness)
    return (interface, [found]) if found else (origin, [])


def _runs(interface, source, cases):
    """For each case and each of its inputs: two outcomes of the source, and those of the target."""
    runs = {}
    for version, (module, inputs) in enumerate(cases, 1):
        for input in inputs:
            for way in (False, True):
                runs[0, id(input), way] = Run(0, input, way)
                if not way or _has_orders(module):
                    runs[version, id(input), way] = Run(version, input, way, _TARGET_FUEL)
    harness = Harness(shows_descriptors=is_lowered(cases[0][0]))
    for module in (source, *[module for module, _ in cases]):
        add_version(harness, module, interface)
    try:
        found = dict(zip(runs, outcomes(harness, list(runs.values())), strict=True))
    except DidNotRun as failure:
        if len(cases) == 1:
            return [failure]
        halves = cases[: len(cases) // 2], cases[len(cases) // 2 :]
        return [found for half in halves for found in _runs(interface, source, half)]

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
    has_external = any(op.regions and not op.regions[0].blocks for op in modules[2].body.operations)
    kind = counterexample["kind"]
    # A failure of memory that names no element is one of lifetime.
    is_of_element = kind in ("value", "memory") and counterexample["elements"]["before"] is not None
    return (
        (kind == "shape" or is_of_element)
        and "poison" not in json.dumps([counterexample["witness"], counterexample["values"]])
        and not has_external
        and (kind == "memory" or not returns_pointers(modules[0]))
        and _OPEN.isdisjoint(names_in(*modules))
        and not any(outcome.notes - UNDEFINED - {Note.LARGE_BOUNDS} for outcome in outcomes)
    )


def _on_refutation(modules, result, runs):
    ((input, sources, targets),) = runs
    is_defined = comparison.is_defined(*sources)
    if is_defined and any(comparison.difference(sources[0], run, modules) for run in targets):
        return Ruling("confirmed")
    # A source that shows fresh memory has no one output, but still must not be made undefined.
    if all(map(comparison.is_clean, sources)) and any(run.notes & UNDEFINED for run in targets):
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


def rulings(source, modules, results, inputs, origin=None):
    """One for each module, from the checker's result for it. `origin` is what was lowered."""
    origin, groups, found = origin or source, {}, {}
    for number, (module, result) in enumerate(zip(modules, results, strict=True)):
        interface, own_inputs = _inputs_for(origin, source, result, inputs)
        if own_inputs:
            _, cases = groups.setdefault(print_op(interface), (interface, {}))
            cases[number] = module, own_inputs
    for interface, cases in groups.values():
        found.update(zip(cases, _runs(interface, source, list(cases.values())), strict=True))
    for number, (module, result) in enumerate(zip(modules, results, strict=True)):
        if number not in found:
            unknown = result["verdict"] in PROOFS and comparison.unknown_conditions(result)
            yield Ruling(f"unknown condition: {unknown[0]}" if unknown else "not judged")
        elif isinstance(runs := found[number], DidNotRun):
            yield Ruling("MLIR cannot run it", details=str(runs))
        else:
            yield _JUDGES[result["verdict"]]((source, module, origin), result, runs)
