"""Judging the mutants of one program after another, and saving what is found."""

import json
import re
from collections import Counter
from itertools import islice
from random import Random
from typing import NamedTuple

from attrs import evolve

from mlir_prove.checker.fuzz.generate import whole_program
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.types import FloatType
from tests.judge import comparison, each_op, tosa_trial, trial
from tests.judge.branches import lowered_family
from tests.judge.inputs import edge_inputs, parameters, width, wrapped
from tests.judge.lowered import displaced, llvm_family
from tests.judge.mutants import mutants
from tests.judge.runner import accepted
from tests.judge.shrink import shrunk
from tests.judge.trees import names_in
from tests.judge.trial import BREAKDOWN, Ruling
from tests.judge.verdicts import save_pair

KINDS = ("structured", "branches", "llvm", "ops", "tosa")

_MUTANTS, _INPUTS = 10, 20
# Programs for each start of the checker.
_BATCH = 10


class Family(NamedTuple):
    seed: int
    source: object
    mutants: list
    inputs: list
    origin: object = None


def family(seed, kind="structured"):
    random, origin, is_of_one_op = Random(seed), None, kind in ("ops", "tosa")
    if is_of_one_op:
        source, arguments = each_op.program(seed, kind == "tosa")
    else:
        program = whole_program(str(seed), has_llvm=kind == "llvm")
        source, arguments = parse(program.text), program.arguments
    if is_of_one_op:
        found = each_op.mutants_of(source, random, _MUTANTS)
    elif kind == "llvm":
        origin, (source, found) = source, llvm_family(source, random, _MUTANTS)
    elif kind == "branches":
        names = list(parameters(source))
        source, found = lowered_family(source, random, _MUTANTS)
        # `mlir-opt` gives the arguments new names.
        names = dict(zip(names, parameters(source), strict=True))
        arguments = [evolve(argument, name=names[argument.name]) for argument in arguments]
    else:
        found = mutants(source, random, _MUTANTS)
    is_valid = accepted([print_op(module) for module in (source, *[m.module for m in found])])
    valid = [mutant for mutant, fits in zip(found, is_valid[1:], strict=True) if fits]
    inputs = edge_inputs(origin or source, arguments, random, _INPUTS)
    if origin:
        inputs[::2] = [displaced(origin, input) for input in inputs[::2]]
    return Family(seed, source, valid if is_valid[0] else [], inputs, origin)


def _number(bits, type):
    if isinstance(type, FloatType):
        return FORMATS[type.name].decode(bits)
    return wrapped(bits, width(type))


def _breakdown(result):
    """MLIR accepts both sides, so the checker must read them, and must not fail on them."""
    if found := re.search(r'internal error[^"]*|the worker[^"]*', json.dumps(result)):
        return Ruling(BREAKDOWN, found[0][:60], found[0])
    if result["verdict"] in ("error", "invalid"):
        return Ruling(BREAKDOWN, result["verdict"], result["reason"])
    return None


def _described(input):
    for number, view in enumerate(input.views):
        buffer = input.buffers[view.buffer]
        cells = [_number(cell, buffer.element) for cell in buffer.cells]
        yield (
            f"  parameter {number}: sizes {list(view.sizes)}, strides {list(view.strides)},"
            f" from element {view.base + view.offset} of {'read-only ' * buffer.is_read_only}buffer"
            f" {view.buffer} = {cells}"
        )


class Campaign:
    """Findings with the same changes and symptom are counted, and only the first is saved."""

    def __init__(self, checker, out, shrinks=True, kind="structured"):
        self.checker, self.out, self.shrinks, self.kind = checker, out, shrinks, kind
        self.tally, self.findings, self.dialects = Counter(), Counter(), Counter()
        self.refusals = Counter()
        self._rulings = tosa_trial.rulings if kind == "tosa" else trial.rulings

    def run(self, seeds):
        """Gives each seed when its program is done."""
        seeds = iter(seeds)
        while families := [family(seed, self.kind) for seed in islice(seeds, _BATCH)]:
            pairs = [(f.source, mutant.module) for f in families for mutant in f.mutants]
            results = iter(self.checker.results(pairs))
            for found in families:
                self.judge(found, list(islice(results, len(found.mutants))))
                yield found.seed

    def judge(self, family, results):
        modules = [mutant.module for mutant in family.mutants]
        rulings = self._rulings(family.source, modules, results, family.inputs, family.origin)
        for mutant, result, ruling in zip(family.mutants, results, rulings, strict=True):
            ruling = ruling if ruling.is_finding else _breakdown(result) or ruling
            self.tally[result["verdict"], ruling.outcome] += 1
            if "cannot run" in ruling.outcome:
                self.refusals[re.sub(r"\d+", "N", ruling.details)[:200]] += 1
            if ruling.outcome in ("upheld", "confirmed"):
                self.dialects.update({name.partition(".")[0] for name in names_in(mutant.module)})
            if ruling.is_finding:
                # These have little to do with the changes.
                is_general = result["verdict"] == "vacuous" or ruling.outcome == BREAKDOWN
                changes = () if is_general else mutant.changes
                words = " ".join([ruling.outcome, *changes, ruling.symptom])
                folder = self.out / re.sub(r"\W+", "-", words).replace("_", "-")
                self.findings[folder] += 1
                if not folder.exists():
                    self._save(folder, family, mutant, result, ruling)

    def _save(self, folder, family, mutant, result, ruling):
        pair = family.source, mutant.module
        # The two sides of a lowering have no op in common to cut.
        if self.shrinks and ruling.input and not family.origin:
            pair, result, ruling = shrunk(self.checker, self._rulings, pair, result, ruling)
        save_pair(folder, *pair)
        lines = [
            f"{ruling.outcome}: {ruling.symptom}; {ruling.details}",
            f"verdict: {', '.join([result['verdict'], *comparison.conditions_of(result)])}",
            f"seed {family.seed}, changed by: {', '.join(mutant.changes)}",
        ]
        lines += ["input:", *_described(ruling.input)] if ruling.input else []
        (folder / "why.txt").write_text("\n".join(lines) + "\n")

    def summary(self):
        rows = sorted(self.tally.items())
        lines = [f"{count:6} {verdict}: {outcome}" for (verdict, outcome), count in rows]
        lines += [f"{count:6} like {folder}" for folder, count in sorted(self.findings.items())]
        lines += [f"{count:6} not run: {why!r}" for why, count in self.refusals.most_common(8)]
        shares = ", ".join(f"{name} {count}" for name, count in sorted(self.dialects.items()))
        lines.append(f"Upheld or confirmed, by dialect: {shares}")
        return "\n".join(
            [*lines, f"{self.tally.total()} mutants, {self.findings.total()} findings"]
        )
