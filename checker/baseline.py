"""Verdicts that a project has accepted, so that only new failures and weaker verdicts fail.

An entry names a file, a function and a pass, but no line. Namesakes (in other chunks of the file,
or under a repeated pass) have an entry each, and are matched to results by verdict.
"""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from mlir_prove.checker.results import Problem, Report, Result, Verdict
from mlir_prove.checker.storage import locked, replace_file, saving
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.syntax.source import require_utf8

_HEADER = "# mlir-prove baseline, format "
_FORMAT = "1"
_SECTION = "# shard "
_INPUT_ERROR, _COMPILER_ERROR = "input-error", "compiler-error"

# A file, a function and a pass.
_Key = tuple[str, str, str]


class _Entry(NamedTuple):
    """`shard` is the one that recorded it, if its file is divided among shards."""

    shard: str
    key: _Key
    word: str


class Baseline:
    def __init__(self, path: Path, *, may_be_new: bool) -> None:
        self._path, self._folder = path, path.parent.resolve()
        self._names: dict[str, str] = {}
        self._divided: set[str] = set()
        self._shard, self._is_selective = "", False
        if not path.exists() and not may_be_new:
            raise UsageError(f"there is no baseline {path}; --update-baseline creates it")
        self._entries = self._read()

    def divide(self, files: Iterable[str], shard: tuple[int, int], is_selective: bool) -> None:
        """Other shards may hold namesakes in these files, so each keeps its entries apart.

        A run that `is_selective` checks only some functions of its share.
        """
        self._is_selective = is_selective
        self._divided, self._shard = set(map(self._name, files)), "{}/{}".format(*shard)

    def update(self, report: Report, *, partly: bool) -> None:
        """Keeps the entries of other files and, if files were only `partly` checked, functions."""
        path = self._path.resolve()
        with saving(self._path), locked(path.parent):
            # Another run may have updated it since this one began.
            entries = self._merged(self._read(), report, partly)
            lines = [_HEADER + _FORMAT]
            for shard, group in groupby(sorted(entries), lambda entry: entry.shard):
                lines += [_SECTION + shard] * bool(shard)
                lines += [json.dumps([*entry.key, entry.word]) for entry in group]
            replace_file(path, "\n".join([*lines, ""]))
            self._entries = entries

    def _merged(self, old: list[_Entry], report: Report, partly: bool) -> list[_Entry]:
        words = [(self._key(r), r.verdict.value) for r in report.results if r.is_judged]
        words += [(self._key(error), _kind(error)) for error in report.errors]
        width = 2 if partly else 1
        findings: list[Result | Problem] = [*report.results, *report.errors]
        seen = {self._key(found)[:width] for found in findings}
        existing = {file for file in {e.key[0] for e in old} if (self._folder / file).exists()}

        def stays(entry: _Entry) -> bool:
            is_unseen = entry.key[:width] not in seen
            is_alike = entry.shard.partition("/")[2] == self._shard.partition("/")[2]
            if entry.key[0] in self._divided and is_alike:
                return entry.shard != self._shard or (is_unseen and self._is_selective)
            return is_unseen

        fresh = [_Entry(self._shard * (key[0] in self._divided), key, word) for key, word in words]
        return fresh + [entry for entry in old if entry.key[0] in existing and stays(entry)]

    def applied_to(self, report: Report) -> Report:
        results, words = list(report.results), defaultdict(list)
        for entry in self._entries:
            words[entry.key].append(entry.word)
        namesakes = defaultdict(list)
        for number, result in enumerate(results):
            if result.is_judged:
                namesakes[self._key(result)].append(number)
        for key, numbers in namesakes.items():
            accepted = [Verdict(word) for word in words[key] if word in _VERDICTS]
            judged = _judged([results[number] for number in numbers], accepted)
            for number, result in zip(numbers, judged, strict=True):
                results[number] = result
        left = Counter((entry.key, entry.word) for entry in self._entries)
        errors = []
        for error in report.errors:
            # Release 0.1.0 recorded a compiler's garbage as an input error.
            kinds = [(self._key(error), word) for word in (_kind(error), _INPUT_ERROR)]
            met = [kind for kind in kinds if left[kind]][:1]
            left.subtract(met)
            errors.append(evolve(error, known=bool(met)))
        report = evolve(report, results=tuple(results), errors=tuple(errors))
        excused = sum(r.known and report.falls_short(r) for r in results)
        line = (
            f"baseline: {excused + sum(error.known for error in errors)} known, "
            f"{sum(r.weakened for r in results)} weakened, "
            f"{sum(report.fails(r) and not r.weakened for r in results)} new"
        )
        return evolve(report, summary=(*report.summary, line))

    def _name(self, file: str) -> str:
        """Files are named from the baseline's folder, so the working directory does not matter."""
        if file not in self._names:
            real = Path(file).parent.resolve() / Path(file).name
            self._names[file] = file if file == "<stdin>" else os.path.relpath(real, self._folder)
        return self._names[file]

    def _key(self, found: Result | Problem) -> _Key:
        if isinstance(found, Problem):
            return self._name(found.file), "", ""
        return self._name(found.before), found.function, found.pass_name or ""

    def _read(self) -> list[_Entry]:
        if not self._path.exists():
            return []
        text = self._path.read_text(encoding="utf-8-sig", errors="surrogateescape")
        require_utf8(text, str(self._path))
        (header, *lines), entries, shard = text.split("\n"), [], ""
        if not header.startswith(_HEADER):
            raise UsageError(f"{self._path} is not a baseline: it must start '{_HEADER}{_FORMAT}'")
        if (found := header.removeprefix(_HEADER).strip()) != _FORMAT:
            raise UsageError(f"{self._path} has format {found}; this version reads {_FORMAT}")
        for number, line in enumerate(lines, 2):
            if section := re.fullmatch(rf"{_SECTION}(\d+/\d+)\s*", line):
                shard = section[1]
            elif line.strip() and not line.lstrip().startswith("#"):
                entries.append(_Entry(shard, *self._entry(line, number)))
        return entries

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
    judged, left = list(results), Counter(sorted(accepted, key=_rank, reverse=True))
    order = sorted(range(len(results)), key=lambda number: _rank(results[number].verdict))
    for number in order:
        met = [verdict for verdict in +left if _rank(verdict) <= _rank(results[number].verdict)]
        if met:
            left[met[0]] -= 1
            judged[number] = evolve(results[number], known=True)
    for number in order:
        result, best = judged[number], next(iter(+left), None)
        if not result.known and best and _rank(best) > _rank(result.verdict):
            left[best] -= 1
            notes = (*result.notes, f"the baseline has '{best}'")
            judged[number] = evolve(result, weakened=True, notes=notes)
    return judged
