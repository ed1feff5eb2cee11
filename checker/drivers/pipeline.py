"""Following one file through one command line of an opt tool."""

import os
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from mlir_prove.checker.batch.checks import Settings
from mlir_prove.checker.batch.jobs import RunsJobs
from mlir_prove.checker.drivers.blame import guilty_passes
from mlir_prove.checker.drivers.chunks import chunks_of, expects_error
from mlir_prove.checker.drivers.custom_form import with_guilty_ir
from mlir_prove.checker.drivers.passes import Invocation, flags_in
from mlir_prove.checker.drivers.spans import add_spans
from mlir_prove.checker.drivers.tool import ToolFailure, find_tool
from mlir_prove.checker.drivers.trace import Snapshot, Trace
from mlir_prove.checker.modules import Text
from mlir_prove.checker.results import Problem
from mlir_prove.checker.usage import UsageError


@frozen
class Checked:
    """`groups` has what each trace found, and `findings` all of that as it is reported."""

    groups: Sequence[Sequence[object]]
    findings: Sequence[object]

    @property
    def summary(self) -> list[str]:
        return guilty_passes(self.findings)

    @property
    def passes(self) -> tuple[tuple[int, str], ...]:
        snapshots = [found for found in self.findings if isinstance(found, Snapshot)]
        return tuple(sorted({(snapshot.step, snapshot.name) for snapshot in snapshots}))


def invocation_of(binary: str | None, seconds: float, flags: Sequence[str]) -> Invocation:
    """Raises `UsageError`."""
    tool = find_tool(binary, seconds)
    invocation = Invocation(tool, tuple(flags_in(flags, tool)))
    if stray := invocation.flag(""):
        raise UsageError(f"'{stray.value}' is not a flag; the input goes before the tool's flags")
    return invocation


def traces_of(
    file: Text, invocation: Invocation, settings: Settings
) -> list[tuple[int | None, Trace]]:
    """Each chunk that should compile, with its number if the file has several."""
    chunks = chunks_of(file, invocation)
    return [
        (
            number if len(chunks) > 1 else None,
            Trace(chunk, (invocation,), settings, keeps_snapshots=True),
        )
        for number, chunk in enumerate(chunks, 1)
        if not expects_error(chunk, [invocation])
    ]


def files_written_by(invocation: Invocation) -> list[Path]:
    return [path for path in invocation.outputs() if str(path) not in ("-", os.devnull)]


def write_files(invocation: Invocation, file: Text, findings: Sequence[object]) -> str | None:
    """Runs the tool as it was called, for the files that it writes. The checks leave those out.

    Gives the cause of a failure that `findings` do not explain.
    """
    if files_written_by(invocation):
        try:
            invocation.tool.run(invocation.as_given(), file.text)
        except ToolFailure as failure:
            if not any(isinstance(found, Problem) for found in findings):
                return str(failure)
    return None


def check_traces(runner: RunsJobs, traces: Sequence[Trace]) -> Checked:
    groups = runner.run(traces)
    add_spans(runner, traces, groups)
    return Checked(groups, with_guilty_ir(runner, traces, groups))
