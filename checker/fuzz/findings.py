"""Saving what a campaign found, and reporting it."""

import hashlib
import shlex
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.fuzz.campaign import UNREAD, Campaign, Group
from mlir_prove.checker.fuzz.trial import CRASHED, REFUSED, UNCHANGED
from mlir_prove.checker.results import Problem, Report
from mlir_prove.checker.storage import saving


def save(group: Group, tool: str, parent: Path) -> Path:
    """The name comes from the content, so later campaigns add to a folder and lose nothing."""
    trial = group.example
    line = shlex.join([tool, *trial.passes.flags, "before.mlir"])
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


def report(campaign: Campaign, folders: Mapping[int, Path]) -> Report:
    """`folders` has the folder of each group, by the group's number."""
    results, errors, summary = [], [], []
    for group in campaign.groups:
        if group.number not in folders:
            continue
        trial, folder = group.example, folders[group.number]
        before, after = str(folder / "before.mlir"), str(folder / "after.mlir")
        if trial.result:
            flags = shlex.join(trial.passes.flags)
            placed = evolve(trial.result, before=before, after=after, pass_name=flags)
            results.append(evolve(placed, ir_before=trial.before, ir_after=trial.after))
        else:
            is_crash = trial.outcome == CRASHED
            errors.append(Problem(before, trial.message, is_compiler_failure=is_crash))
        summary.append(f"{folder}: found in {group.count} of the programs")
    progress = campaign.progress
    if progress.outcomes.keys() <= {REFUSED, UNCHANGED, UNREAD}:
        subject = shlex.join(campaign.plan.flags) or campaign.plan.tool.name
        reason = f"; the last refusal was: {campaign.last_refusal}" * bool(campaign.last_refusal)
        message = f"the passes changed no program, so none was checked{reason}"
        errors.append(Problem(subject, message))
    summary += [f"{int(progress.processor_seconds)} s of processor time", str(progress)]
    return Report(tuple(results), tuple(errors), tuple(summary))
