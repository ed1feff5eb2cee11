"""The report for GitHub Actions: workflow commands that annotate the lines that fail."""

import os
from pathlib import Path
from typing import TextIO

from mlir_prove.checker.reports import text
from mlir_prove.checker.reports.counts import tally, totals
from mlir_prove.checker.results import Report

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def write(report: Report, stream: TextIO) -> None:
    """Every line is a command, so no text of the user's can start one."""
    # GitHub shows only the first few annotations, so the worst go first.
    failing = sorted(filter(report.fails, report.results), key=lambda r: r.verdict.strength)
    unchecked = []
    for result in failing:
        if result.verdict.is_unchecked and not result.weakened:
            unchecked.append(result)
            continue
        title = f"{result.verdict} @{result.function}"
        title += f" (pass {result.pass_name})" if result.pass_name else ""
        place = {"file": _from_workspace(result.before), "line": result.line}
        stream.write(_command("error", text.plain(result), **place, title=title))
    for error in report.errors:
        if not error.known:
            title = "the compiler failed" if error.is_compiler_failure else "cannot check"
            place = {"file": _from_workspace(error.file), "line": error.line, "col": error.column}
            stream.write(_command("error", error.message, **place, title=title))
    if unchecked:
        place = {"file": _from_workspace(unchecked[0].before), "line": unchecked[0].line}
        message = f"{text.plain_list(unchecked)}With --require none, only wrong code fails."
        stream.write(_command("error", message, **place, title=tally(unchecked)))
    closing = [*([totals(report.results)] if report.results else []), *report.summary]
    if closing:
        stream.write(_command("notice", "\n".join(closing), title="mlir-prove"))


def _command(name: str, message: str, **properties: str | int | None) -> str:
    given = [f"{key}={str(v).translate(_IN_PROPERTY)}" for key, v in properties.items() if v]
    return f"::{name} {','.join(given)}::{message.strip().translate(_IN_MESSAGE)}\n"


def _from_workspace(file: str) -> str:
    """GitHub finds a file by its path from the root of the checkout."""
    root, path = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve(), Path(file).resolve()
    return str(path.relative_to(root)) if path.is_relative_to(root) else file
