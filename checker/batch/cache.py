"""Verdicts kept between runs, one file each.

A verdict is filed under both functions with all that they use, so it outlives edits around them.
It is also filed under the two whole texts, which spares parsing them; one that quotes lines or
names of values is filed only that way.
"""

import contextlib
import hashlib
import json
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from attrs import asdict, evolve, frozen

from checker.batch.encoding import decoded, encoded
from checker.modules import Task, Text
from checker.options import Options
from checker.results import Result, Verdict
from checker.storage import replace_file
from ir.operation import Operation
from semantics.plugins import ENTRY_POINT_GROUP

_FORMAT = "v1"
_PACKAGES = ("ir", "semantics", "checker")
_LIBRARIES = ("z3-solver", "numpy", "ml_dtypes")
_QUOTES_THE_TEXT = re.compile(r"\bline \d|:\d|%")


@frozen
class Cache:
    """`context` stands for all that a verdict depends on besides the programs."""

    folder: Path
    context: str

    @staticmethod
    def at(folder: Path, options: Options, more_plugins: Sequence[Path] = ()) -> "Cache":
        options = evolve(options, plugins=(*options.plugins, *more_plugins))
        (folder / _FORMAT).mkdir(parents=True, exist_ok=True)
        return Cache(folder.resolve() / _FORMAT, _digest(_context(options)))

    def functions_of(self, before: Text, after: Text, only: str | None) -> Sequence[Result] | None:
        labels: Sequence[Result] | None = self._get("functions", before, after, only)
        return labels

    def keep_functions(
        self, before: Text, after: Text, only: str | None, labels: Sequence[Result]
    ) -> None:
        self._put(tuple(labels), "functions", before, after, only)

    def result_for(self, subject: tuple[object, ...]) -> Result | None:
        """The `repr` of `subject` must hold the whole text of the programs."""
        result: Result | None = self._get(*subject)
        return result

    def keep(self, subject: tuple[object, ...], result: Result) -> None:
        if result.verdict is not Verdict.UNKNOWN:
            self._put(evolve(result, seconds=0.0), *subject)

    def result_for_task(self, task: Task) -> Result | None:
        return self.result_for(("task", _content(task)))

    def keep_for_task(self, task: Task, result: Result) -> None:
        words = " ".join([result.reason or "", *result.limits, *result.notes])
        passes = result.verdict.strength >= Verdict.TESTED.strength
        if passes and not _QUOTES_THE_TEXT.search(words):
            self.keep(("task", _content(task)), result)

    def _path(self, subject: tuple[object, ...]) -> Path:
        key = _digest((self.context, subject))
        return self.folder / key[:2] / key[2:]

    def _get(self, *subject: object) -> Any:
        path = self._path(subject)
        try:
            seal, _, body = path.read_text(encoding="utf-8").partition("\n")
            return decoded(json.loads(body)) if seal == _digest((path.name, body)) else None
        except (OSError, ValueError, TypeError):
            return None

    def _put(self, value: object, *subject: object) -> None:
        path, body = self._path(subject), json.dumps(encoded(value))
        # A full or read-only cache must not cost the verdict.
        with contextlib.suppress(OSError):
            replace_file(path, f"{_digest((path.name, body))}\n{body}")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _context(options: Options) -> list[object]:
    """Our own source stands for our version, so an edited checkout never reads stale verdicts."""
    root = Path(__file__).parents[2]
    code = [file for package in _PACKAGES for file in _code_under(root / package)]
    plugins = metadata.entry_points(group=ENTRY_POINT_GROUP)
    for plugin in plugins:
        plugin.load()
        code += map(Path, filter(None, [sys.modules[plugin.module].__file__]))
    settings = asdict(evolve(options, plugins=()), recurse=False)
    return [
        {n: sorted(v) if isinstance(v, frozenset) else v for n, v in settings.items()},
        [hashlib.sha256(file.read_bytes()).digest() for file in (*code, *options.plugins)],
        sorted((plugin.value, plugin.dist.version if plugin.dist else "") for plugin in plugins),
        [metadata.version(library) for library in _LIBRARIES],
    ]


def _code_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.suffix in (".py", ".lark"))


def _content(task: Task) -> list[object]:
    """What each side uses, and its namesakes on the other side, which must agree with it."""
    assert task.target is not None
    sides = task.source, task.target
    names = sorted({symbol.string("sym_name") for side in sides for symbol in side.used})
    symbols = [side.symbols.get(name) for side in sides for name in names]
    return [task.name, *[symbol and _structure(symbol) for symbol in symbols]]


def _structure(symbol: Operation) -> list[object]:
    """All but positions and the names of values."""
    numbers: dict[object, int] = {}

    def values(group: Sequence[Any]) -> list[object]:
        return [(numbers.setdefault(value, len(numbers)), value.type) for value in group]

    return [
        (
            op.name,
            values(op.operands),
            values(op.results),
            sorted(op.attributes.items()),
            op.successors,
            [[(values(b.arguments), len(b.operations)) for b in r.blocks] for r in op.regions],
        )
        for op in symbol.walk()
    ]
