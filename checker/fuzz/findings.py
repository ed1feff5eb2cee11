"""Saving what a campaign found, and reporting it."""

import hashlib
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.fuzz.campaign import Campaign, Group
from mlir_prove.checker.fuzz.trial import CRASHED, REFUSED, UNCHANGED
from mlir_prove.checker.results import Problem, Report
from mlir_prove.checker.storage import saving


def save(group: Group, command: Sequence[str], parent: Path) -> Path:
    """The name comes from the content, so later campaigns add to a folder and lose nothing."""
    trial, line = group.example, shlex.join([*command, "before.mlir"])
    digest = hashlib.sha256(f"{line}\n{trial.before}".encode()).hexdigest()[:8]
    folder = parent / f"{trial.outcome}-{digest}"
    notes = f"{line}\n{trial.outcome}: {trial.message}\n"
    files = {"before.mlir": trial.before, "after.mlir": trial.after, "finding.txt": notes}
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            if text is not None:
                (folder / name).write_text(text, encoding="utf-8")
    return folder


def report(campaign: Campaign, folders: Mapping[int, Path], flags: str) -> Report:
    """`folders` has the folder of each group, by the group's number."""
    results, errors, summary = [], [], []
    for group in campaign.groups.values():
        if group.number not in folders:
            continue
        trial, folder = group.example, folders[group.number]
        before, after = str(folder / "before.mlir"), str(folder / "after.mlir")
        if trial.result:
            placed = evolve(trial.result, before=before, after=after, pass_name=flags)
            results.append(evolve(placed, ir_before=trial.before, ir_after=trial.after))
        else:
            is_crash = trial.outcome == CRASHED
            errors.append(Problem(before, trial.message, is_compiler_failure=is_crash))
        summary.append(f"{folder}: found in {group.count} of the programs")
    outcomes = campaign.outcomes
    if outcomes.keys() <= {REFUSED, UNCHANGED}:
        refusal = campaign.last_refusal
        reason = f"; the last refusal was: {refusal.message}" if refusal else ""
        errors.append(Problem(flags, f"the passes changed no program, so none was checked{reason}"))
    tally = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    summary.append(f"{outcomes.total()} programs: {tally}")
    return Report(tuple(results), tuple(errors), tuple(summary))
