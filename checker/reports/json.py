"""The JSON report. `docs/json.md` describes it."""

import json
from typing import TYPE_CHECKING, Any, TextIO

from attrs import asdict, filters

from mlir_prove.checker.results import Report, Result

if TYPE_CHECKING:
    from mlir_prove.checker.counterexample import Counterexample

SCHEMA = 1


def entry_of(result: Result) -> dict[str, Any]:
    return {
        "before": result.before,
        "after": result.after,
        "function": result.function,
        "line": result.line,
        "pass": result.pass_name,
        "steps": result.steps,
        "verdict": result.verdict.value,
        "reason": result.reason,
        "assumptions": result.assumptions,
        "limits": result.limits,
        "notes": result.notes,
        "unchanged": result.unchanged,
        "known": result.known,
        "weakened": result.weakened,
        "ir_before": result.ir_before,
        "ir_after": result.ir_after,
        "seconds": round(result.seconds, 3),
        "counterexample": result.counterexample and _counterexample(result.counterexample),
    }


def _counterexample(found: "Counterexample") -> dict[str, Any]:
    fields = asdict(found, filter=filters.exclude("witness", "code", "reproducer"))
    return fields | {"witness": found.witness}


def write(report: Report, stream: TextIO) -> None:
    errors = [
        {"file": e.file, "line": e.line, "column": e.column, "message": e.message}
        for e in report.errors
    ]
    results = [entry_of(result) for result in report.results]
    skipped = [asdict(skip) for skip in report.skipped]
    document = {"schema": SCHEMA, "results": results, "errors": errors, "skipped": skipped}
    json.dump(document, stream, indent=1, allow_nan=False)
    stream.write("\n")
