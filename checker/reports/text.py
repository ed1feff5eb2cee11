"""The report for a terminal."""

from typing import TextIO

from checker.results import Report


def write(report: Report, stream: TextIO) -> None:
    for result in report.results:
        print(
            result.verdict, f"@{result.function}", result.reason or "", *result.limits, file=stream
        )
        for line in result.counterexample.inputs if result.counterexample else ():
            print(" ", line, file=stream)
    for error in report.errors:
        print(f"{error.file}:{error.line}:{error.column}: error: {error.message}", file=stream)
