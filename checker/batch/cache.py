"""Verdicts kept between runs, one file each.

A verdict is filed under both functions with all that they use, so it outlives edits around them.
It is also filed under the two whole texts, which spares parsing them; one that quotes lines or
names of values is filed only that way.

No key can hold all that a Python plugin imports and reads, or why a check ran out of memory or met
the watchdog. So no verdict that leans on such a plugin is kept, and no `unknown`.
"""

import contextlib
import hashlib
import platform
import re
import sys
from collections.abc import Collection, Sequence
from importlib import metadata
from pathlib import Path

from attrs import asdict, evolve, frozen

from mlir_prove.checker.batch.encoding import decoded, encoded
from mlir_prove.checker.modules import Task
from mlir_prove.checker.options import Options
from mlir_prove.checker.plugins import is_mlir
from mlir_prove.checker.results import Result, Verdict
from mlir_prove.checker.storage import replace_file
from mlir_prove.ir.fingerprint import fingerprint
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.plugins import ENTRY_POINT_GROUP

_FORMAT = "v1"
_PACKAGES = ("ir", "semantics", "checker")
_LIBRARIES = ("attrs", "cattrs", "lark", "ml_dtypes", "numpy", "z3-solver")
_QUOTES_THE_TEXT = re.compile(r"\bline \d|:\d|%")


@frozen
class Cache:
    """`context` stands for all that a verdict depends on besides the programs.

    Only plugins in Python count for `has_plugins`.
    """

    folder: Path
    context: str
    has_plugins: bool

    @staticmethod
    def at(folder: Path, options: Options, memory: int, more_plugins: Sequence[Path]) -> "Cache":
        options = evolve(options, plugins=(*options.plugins, *more_plugins))
        (folder / _FORMAT).mkdir(parents=True, exist_ok=True)
        is_installed = bool(metadata.entry_points(group=ENTRY_POINT_GROUP))
        has_plugins = is_installed or not all(map(is_mlir, options.plugins))
        return Cache(folder.resolve() / _FORMAT, _digest((_context(options), memory)), has_plugins)

    def under(self, options: Options) -> "Cache":
        """For checks with other options, but the same plugins."""
        return evolve(self, context=_digest((self.context, _settings(options))))

    def functions_of(self, *subject: object) -> Sequence[Result] | None:
        return self._get("functions", *subject)

    def keep_functions(self, labels: Sequence[Result], *subject: object) -> None:
        if not self.has_plugins:
            self._put(labels, "functions", *subject)

    def result_for(self, subject: tuple[object, ...]) -> Result | None:
        """The `repr` of `subject` must hold the whole text of the programs."""
        return next(iter(self._get(*subject) or ()), None)

    def keep(self, subject: tuple[object, ...], result: Result, ops: Collection[str]) -> None:
        """`ops` holds every op of the programs."""
        if result.verdict is not Verdict.UNKNOWN and not self._leans_on_plugins(result, ops):
            self._put([evolve(result, seconds=0.0)], *subject)

    def result_for_task(self, task: Task) -> Result | None:
        return self.result_for(("task", _content(task)))

    def keep_for_task(self, task: Task, result: Result) -> None:
        words = " ".join([result.reason or "", *result.limits, *result.notes])
        # A plugin's op may use symbols of the module that the functions do not name.
        is_whole = task.op_names.isdisjoint(registry.in_force())
        if result.verdict is Verdict.PROVED and is_whole and not _QUOTES_THE_TEXT.search(words):
            self.keep(("task", _content(task)), result, task.op_names)

    def _leans_on_plugins(self, result: Result, ops: Collection[str]) -> bool:
        if not self.has_plugins:
            return False
        # A plugin may come to define an op that is unknown now.
        return result.verdict is Verdict.UNSUPPORTED or not all(map(registry.is_built_in, ops))

    def _path(self, subject: tuple[object, ...]) -> Path:
        key = _digest((self.context, subject))
        return self.folder / key[:2] / key[2:]

    def _get(self, *subject: object) -> Sequence[Result] | None:
        path = self._path(subject)
        try:
            seal, _, body = path.read_text(encoding="utf-8").partition("\n")
            return decoded(body) if seal == _digest((path.name, body)) else None
        except (OSError, ValueError):
            return None

    def _put(self, results: Sequence[Result], *subject: object) -> None:
        path, body = self._path(subject), encoded(results)
        # A full or read-only cache must not cost the verdict.
        with contextlib.suppress(OSError):
            replace_file(path, f"{_digest((path.name, body))}\n{body}")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _context(options: Options) -> list[object]:
    """Our own source stands for our version, so an edited checkout never reads stale verdicts."""
    root = Path(__file__).parents[2]
    code = [file for package in _PACKAGES for file in _files_under(root / package)]
    plugins = metadata.entry_points(group=ENTRY_POINT_GROUP)
    for plugin in plugins:
        plugin.load()
        code += map(Path, filter(None, [sys.modules[plugin.module].__file__]))
    return [
        _settings(options),
        [(f.name, hashlib.sha256(f.read_bytes()).digest()) for f in code],
        [(str(file), file.read_bytes()) for file in options.plugins],
        sorted((plugin.value, plugin.dist.version if plugin.dist else "") for plugin in plugins),
        [metadata.version(library) for library in _LIBRARIES],
        # The C library gives the values of `math.exp` and its kin.
        (sys.version, sys.platform, platform.machine(), platform.libc_ver()),
    ]


def _settings(options: Options) -> dict[str, object]:
    settings = asdict(evolve(options, plugins=()), recurse=False)
    return {n: sorted(v) if isinstance(v, frozenset) else v for n, v in settings.items()}


def _files_under(folder: Path) -> list[Path]:
    return sorted(f for f in folder.rglob("*") if f.is_file() and "__pycache__" not in f.parts)


def _content(task: Task) -> list[object]:
    """What each side uses, and its namesakes on the other side, which must agree with it."""
    assert task.target is not None
    sides = task.source, task.target
    names = sorted({symbol.string("sym_name") for side in sides for symbol in side.used})
    symbols = [side.symbols.get(name) for side in sides for name in names]
    symbols += [side.written for side in sides if side.written not in symbols]
    return [task.name, *[symbol and fingerprint([symbol]) for symbol in symbols]]
