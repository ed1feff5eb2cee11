"""Verdicts that a project has accepted, so that only new failures and weaker verdicts fail.

An entry names a file, a function and a pass, but no line. Namesakes (in other chunks of the file,
or under a repeated pass) have an entry each, and are matched to results by verdict.
"""

import json
import os
from collections import Counter, defaultdict
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.results import Problem, Report, Result, Verdict
from mlir_prove.checker.storage import replace_file
from mlir_prove.checker.usage import UsageError

_HEADER = "# mlir-prove baseline, format "
_FORMAT = "1"
_INPUT_ERROR, _COMPILER_ERROR = "input-error", "compiler-error"

# A file, a function and a pass.
_Key = tuple[str, str, str]


class Baseline:
    def __init__(self, path: Path, *, may_be_new: bool) -> None:
        self._path = path
        self._entries: dict[_Key, list[str]] = {}
        if path.exists():
            self._read()
        elif not may_be_new:
            raise UsageError(f"there is no baseline {path}; --update-baseline creates it")

    def update(self, report: Report, *, partly: bool) -> None:
        """Keeps the entries of other files and, if files were only `partly` checked, functions."""
        fresh = defaultdict(list)
        for result in report.results:
            if result.is_judged:
                fresh[self._key(result)].append(result.verdict.value)
        for error in report.errors:
            fresh[self._key(error)].append(_kind(error))
        width = 2 if partly else 1
        findings: list[Result | Problem] = [*report.results, *report.errors]
        seen = {self._key(found)[:width] for found in findings}
        self._entries = fresh | {
            key: verdicts
            for key, verdicts in self._entries.items()
            if key[:width] not in seen and (self._folder / key[0]).exists()
        }
        lines = [
            json.dumps([*key, verdict])
            for key, verdicts in sorted(self._entries.items())
            for verdict in sorted(verdicts)
        ]
        replace_file(self._path.resolve(), "\n".join([_HEADER + _FORMAT, *lines, ""]))

    def applied_to(self, report: Report) -> Report:
        results = list(report.results)
        namesakes = defaultdict(list)
        for number, result in enumerate(results):
            if result.is_judged:
                namesakes[self._key(result)].append(number)
        for key, numbers in namesakes.items():
            accepted = [Verdict(word) for word in self._entries.get(key, ()) if word in _VERDICTS]
            judged = _judged([results[number] for number in numbers], accepted)
            for number, result in zip(numbers, judged, strict=True):
                results[number] = result
        left = Counter((key, word) for key, words in self._entries.items() for word in words)
        errors = []
        for error in report.errors:
            left[entry := (self._key(error), _kind(error))] -= 1
            errors.append(evolve(error, known=left[entry] >= 0))
        report = evolve(report, results=tuple(results), errors=tuple(errors))
        excused = sum(r.known and report.falls_short(r) for r in results)
        line = (
            f"baseline: {excused + sum(error.known for error in errors)} known, "
            f"{sum(r.weakened for r in results)} weakened, "
            f"{sum(report.fails(r) and not r.weakened for r in results)} new"
        )
        return evolve(report, summary=(*report.summary, line))

    @property
    def _folder(self) -> Path:
        return self._path.parent.resolve()

    def _key(self, found: Result | Problem) -> _Key:
        """Files are named from the baseline's folder, so the working directory does not matter."""
        name = found.before if isinstance(found, Result) else found.file
        if name != "<stdin>":
            name = os.path.relpath(Path(name).parent.resolve() / Path(name).name, self._folder)
        if isinstance(found, Problem):
            return name, "", ""
        return name, found.function, found.pass_name or ""

    def _read(self) -> None:
        try:
            header, *lines = self._path.read_text(encoding="utf-8-sig").split("\n")
        except UnicodeDecodeError:
            raise UsageError(f"{self._path} is not a baseline: it is not UTF-8 text") from None
        if not header.startswith(_HEADER):
            raise UsageError(f"{self._path} is not a baseline: it must start '{_HEADER}{_FORMAT}'")
        if (found := header.removeprefix(_HEADER).strip()) != _FORMAT:
            raise UsageError(f"{self._path} has format {found}; this version reads {_FORMAT}")
        for number, line in enumerate(lines, 2):
            if line.strip() and not line.lstrip().startswith("#"):
                key, word = self._entry(line, number)
                self._entries.setdefault(key, []).append(word)

    def _entry(self, line: str, number: int) -> tuple[_Key, str]:
        try:
            match json.loads(line):
                case [str(file), str(function), str(pass_name), str(word)] if word in _WORDS:
                    return (file, function, pass_name), word
        except ValueError:
            pass
        raise UsageError(f'{self._path}:{number}: expected ["FILE", "FUNCTION", "PASS", "VERDICT"]')


_VERDICTS = frozenset(verdict.value for verdict in Verdict)
_WORDS = _VERDICTS | {_INPUT_ERROR, _COMPILER_ERROR}


def _kind(error: Problem) -> str:
    return _COMPILER_ERROR if error.is_compiler_failure else _INPUT_ERROR


def _rank(verdict: Verdict) -> int:
    return 0 if verdict.is_failure else verdict.strength


def _judged(results: list[Result], accepted: list[Verdict]) -> list[Result]:
    """From the worst up, each result takes the best entry that it lives up to."""
    judged, left = list(results), sorted(accepted, key=_rank, reverse=True)
    order = sorted(range(len(results)), key=lambda number: _rank(results[number].verdict))
    for number in order:
        met = [verdict for verdict in left if _rank(verdict) <= _rank(results[number].verdict)]
        if met:
            left.remove(met[0])
            judged[number] = evolve(results[number], known=True)
    for number in order:
        result = judged[number]
        if not result.known and left and _rank(left[0]) > _rank(result.verdict):
            notes = (*result.notes, f"the baseline has '{left.pop(0)}'")
            judged[number] = evolve(result, weakened=True, notes=notes)
    return judged
