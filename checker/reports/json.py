"""The JSON report."""

import json
from typing import Any, TextIO

from attrs import asdict

from checker.results import Report, Result

SCHEMA = 1


def entry_of(result: Result) -> dict[str, Any]:
    return {
        "before": result.before,
        "after": result.after,
        "function": result.function,
        "pass": result.pass_name,
        "verdict": result.verdict.value,
        "reason": result.reason,
        "assumptions": result.assumptions,
        "limits": result.limits,
        "notes": result.notes,
        "seconds": round(result.seconds, 3),
        "counterexample": result.counterexample and asdict(result.counterexample),
    }


def write(report: Report, stream: TextIO) -> None:
    errors = [
        {"file": e.file, "line": e.line, "column": e.column, "message": e.message}
        for e in report.errors
    ]
    results = [entry_of(result) for result in report.results]
    json.dump({"schema": SCHEMA, "results": results, "errors": errors}, stream, indent=1)
    stream.write("\n")
