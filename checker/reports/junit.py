"""The JUnit XML report: a suite for each file, and a case for each result or error."""

import re
from collections import Counter
from typing import Any, TextIO

import junitparser

from mlir_prove.checker.reports import text
from mlir_prove.checker.results import Problem, Report, Result, Skip

# XML 1.0 has no way to write these.
_FORBIDDEN = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

_junit: Any = junitparser


class _Case(junitparser.TestCase):
    file = _junit.Attr("file")
    line = _junit.IntAttr("line")


def write(report: Report, stream: TextIO) -> None:
    cases = [_case_of_result(result, report) for result in report.results]
    cases += [_case_of_problem(problem) for problem in report.errors]
    cases += [_case_of_opt_out(skip) for skip in report.skipped if skip.opted_out]
    suites: dict[str, Any] = {}
    seen: Counter[tuple[str, str]] = Counter()
    for case in cases:
        # Viewers merge cases of one name.
        seen[key := (case.file, case.name)] += 1
        case.name += f" #{seen[key]}" if seen[key] > 1 else ""
        suites.setdefault(case.file, []).append(case)
    document = _junit.JUnitXml("mlir-prove")
    for file, members in suites.items():
        suite = _junit.TestSuite(file)
        suite.add_testcases(members)
        document.add_testsuite(suite)
    document.update_statistics()
    # Character references keep the document right whatever the stream's encoding.
    stream.write(document.tostring().decode().encode("ascii", "xmlcharrefreplace").decode() + "\n")


def _legal(words: str) -> str:
    return _FORBIDDEN.sub(lambda found: found[0].encode("unicode_escape").decode(), words)


def _case(name: str, file: str, line: int | None, seconds: float = 0.0) -> Any:
    case: Any = _Case(_legal(name), _legal(file), round(seconds, 3))
    case.file = _legal(file)
    if line:
        case.line = line
    return case


def _outcome(kind: Any, message: str, type: str, details: str) -> Any:
    outcome = kind(_legal(message), type)
    outcome.text = _legal(details)
    return outcome


def _case_of_result(result: Result, report: Report) -> Any:
    name = f"@{result.function}" + (f" ({result.pass_name})" if result.pass_name else "")
    case = _case(name, result.before, result.line, result.seconds)
    details = text.plain(result)
    message = ": ".join(filter(None, [result.verdict, result.reason, *result.limits]))
    if report.fails(result):
        case.result = [_outcome(_junit.Failure, message, result.verdict.value, details)]
    elif result.verdict.is_unchecked or report.falls_short(result):
        case.result = [_outcome(_junit.Skipped, message, result.verdict.value, details)]
    else:
        case.system_out = _legal(details)
    return case


def _case_of_opt_out(skip: Skip) -> Any:
    case = _case("opted out", skip.file, skip.line)
    case.result = [_outcome(_junit.Skipped, skip.reason, "opted out", "")]
    return case


def _case_of_problem(problem: Problem) -> Any:
    name = "compiler" if problem.is_compiler_failure else "input"
    case, details = _case(name, problem.file, problem.line), text.plain(problem)
    kind = _junit.Skipped if problem.known else _junit.Error
    case.result = [_outcome(kind, problem.message.partition("\n")[0], name, details)]
    return case
