"""One TOSA program and its mutants: each verdict against runs of Arm's reference model."""

import json
import math
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from attrs import evolve

from mlir_prove.ir.syntax import print_op
from mlir_prove.ir.types import IntegerType
from tests.judge import comparison
from tests.judge.inputs import witness_input
from tests.judge.runner import DidNotRun
from tests.judge.tosa_runs import Graph, generic_forms, stored_type
from tests.judge.trees import Edit, edited, function_of, names_in, used_by, written
from tests.judge.trial import FALSE_ALARM, PROOFS, WRONG_PROOF, Ruling

# Each run is a process.
_INPUTS = 6
# The model gives one of the results that the specification allows, as a proof takes it to.
_INEXACT = {"tosa-tolerance", "float-reassociation"}
_OF_PLAIN_INPUTS = {"float-reassociation", "finite-convolutions"}
_KNOWN = {*_INEXACT, *_OF_PLAIN_INPUTS, "source-poison", "speculation", "empty-results"}


def _live(module):
    """The model stops at a broken `REQUIRE`, where a target only has poison that may go unused."""
    while True:
        used = used_by(module)
        dead = [op for op in module.walk() if op.results and used.isdisjoint(op.results)]
        if not dead:
            return module
        module = edited(module, Edit(dict.fromkeys(dead, ())))


def _with_own_results(module):
    """The model names a tensor once, so each result must be a new one."""
    last = function_of(module).body.operations[-1]
    copies = [written("%r = tosa.identity %x : (!x) -> !x", x=x)[0] for x in last.operands]
    new = evolve(last, operands=tuple(copy.results[0] for copy in copies))
    return edited(module, Edit({last: [*copies, new]}))


def _arrays(module, input):
    for argument, view in zip(function_of(module).body.arguments, input.views, strict=True):
        element, type = argument.type.element, stored_type(argument.type.element)
        cells = np.array(input.buffers[view.buffer].cells[: math.prod(view.sizes)], np.uint64)
        if element == IntegerType(48):
            cells = ((cells << np.uint64(16)).view(np.int64) >> 16).view(np.uint64)
        yield cells.astype(f"uint{8 * type.itemsize}").view(type).reshape(view.sizes)


def _difference(olds, news, is_exact=True):
    if news is None:
        return "broken condition", "the target breaks a REQUIRE"
    for number, (old, new) in enumerate(zip(olds, news, strict=True)):
        if old.dtype.kind in "bi":
            is_alike = np.array_equal(old, new)
        else:
            # A signalling NaN would warn.
            with np.errstate(invalid="ignore"):
                old, new, slack = old.astype(float), new.astype(float), 0.02 * (not is_exact)
            is_alike = np.allclose(old, new, rtol=slack, atol=slack, equal_nan=True)
        if not is_alike:
            return "results differ", f"result {number}: {old.ravel()} became {new.ravel()}"
    return None


def _has_other_zero(old, new):
    return ((old == 0) & (np.signbit(old) != np.signbit(new))).any()


def _on_proof(result, inputs, source, target):
    conditions, is_tried = set(comparison.conditions_of(result)), False
    for input in inputs:
        if conditions & _OF_PLAIN_INPUTS and not input.is_plain:
            continue
        if (olds := source(input)) is not None:
            news, is_tried = target(input), True
            if news is None and "speculation" in conditions:
                continue
            # A source that rounds inexactly allows the exact result too.
            allowed = olds, source(input, rounds_exactly=True)
            found = [_difference(own, news, _INEXACT.isdisjoint(conditions)) for own in allowed]
            if all(found):
                return Ruling(WRONG_PROOF, *found[0], input)
    return Ruling("upheld" if is_tried else "no input suits it")


def _on_refutation(result, input, source, target, names):
    counterexample = result["counterexample"]
    # Variables are inputs and outputs too, and the runs set and show none.
    must_show = "tosa.variable" not in names and "poison" not in json.dumps(
        [counterexample["witness"], counterexample["values"]]
    )
    if (olds := source(input)) is None:
        found = Ruling(FALSE_ALARM, "the source is undefined", result["reason"], input)
    elif _difference(olds, news := target(input)) or any(map(_has_other_zero, olds, news)):
        return Ruling("confirmed")
    elif counterexample["witness"]["choices"]:
        # The model makes its own choice among the results that are allowed.
        return Ruling("not seen")
    else:
        found = Ruling(FALSE_ALARM, "the witness shows nothing", result["reason"], input)
    return found if must_show else Ruling("not seen")


def _ruling(result, modules, inputs, source, target):
    if result["verdict"] in PROOFS:
        unknown = [c for c in comparison.conditions_of(result) if c not in _KNOWN]
        if unknown:
            return Ruling(f"unknown condition: {unknown[0]}")
        return _on_proof(result, inputs, source, target)
    if result["verdict"] == "vacuous":
        if defined := next((input for input in inputs if source(input) is not None), None):
            return Ruling(FALSE_ALARM, "the source is defined", result["reason"], defined)
        return Ruling("upheld")
    witness = (result.get("counterexample") or {}).get("witness")
    if witness and (input := witness_input(modules[0], witness)):
        return _on_refutation(result, input, source, target, names_in(*modules))
    return Ruling("not judged")


def _runner(module, generic, folder):
    """A function from an input to the results. Nothing is compiled until it is called."""
    folder.mkdir()
    graph, known = cache(lambda: Graph(generic, folder)), {}
    # Both modes have the same conditions, and the model checks them only for the exact one.
    exact = generic.replace("INEXACT_ROUND", "SINGLE_ROUND")
    run_exactly = exact != generic and _runner(module, exact, folder / "exact")

    def run(input, rounds_exactly=False):
        if run_exactly and (rounds_exactly or run_exactly(input) is None):
            return run_exactly(input)
        if id(input) not in known:
            known[id(input)] = input, graph().results(list(_arrays(module, input)))
        return known[id(input)][1]

    return run


def rulings(source, modules, results, inputs, origin=None):
    """As `trial.rulings`."""
    versions = [source, *map(_live, modules)]
    generics = generic_forms([print_op(_with_own_results(module)) for module in versions])
    with tempfile.TemporaryDirectory() as root:
        run_source, *run_targets = [
            _runner(module, generic, Path(root, str(number)))
            for number, (module, generic) in enumerate(zip(versions, generics, strict=True))
        ]
        for module, result, run_target in zip(modules, results, run_targets, strict=True):
            try:
                yield _ruling(result, (source, module), inputs[:_INPUTS], run_source, run_target)
            except DidNotRun as failure:
                yield Ruling("the reference model cannot run it", details=str(failure))
