"""Finding tests as lit does, by running the configuration of their suite."""

import inspect
import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import lit.formats
from attrs import evolve, frozen
from lit import discovery
from lit.LitConfig import LitConfig

from mlir_prove.checker.batch.jobs import Lost
from mlir_prove.checker.batch.pool import run_each

_SUFFIX = ".mlir"
# Most suites exclude the folders of this name.
_INPUTS = "Inputs"
_NEVER_ENTERED = ("Output", ".svn", ".git")


@frozen
class Configuration:
    """What a suite says about the tests of one folder, whose commands start in `folder`.

    `substitutions` replace regular expressions, up to `expansions` times over.
    """

    folder: Path
    substitutions: tuple[tuple[str, Any], ...]
    expansions: int | None
    features: frozenset[str]
    is_unsupported: bool
    search_path: str | None


@frozen
class LitTest:
    path: Path
    configuration: Configuration | None = None


@frozen
class Unconfigured:
    """The tests in `folder` are read as if it had no configuration, since that failed."""

    folder: Path
    cause: str


def discover(paths: Sequence[Path], seconds: float) -> tuple[list[LitTest], list[Unconfigured]]:
    """A configuration may print, exit, hang or change folder, so it gets a process of its own."""
    (found,) = run_each([partial(_configured, paths)], seconds)
    if isinstance(found, Lost):
        return plain_tests(paths), [Unconfigured(paths[0], found.reason)]
    failures = {each.cause: each for each in reversed(found) if isinstance(each, Unconfigured)}
    tests = [each for each in found if isinstance(each, LitTest)]
    return _each_once(tests), sorted(failures.values(), key=lambda failure: failure.folder)


def plain_tests(paths: Sequence[Path]) -> list[LitTest]:
    """The tests of folders that have no configuration."""
    finder = _Finder(reads_configurations=False)
    return _each_once([t for path in paths for t in finder.find(path) if isinstance(t, LitTest)])


def _configured(paths: Sequence[Path]) -> list[LitTest | Unconfigured]:
    # Configurations look this name up when they run, and this process ends with them.
    lit.formats.ShTest = _ShTest
    finder = _Finder(reads_configurations=True)
    return [found for path in paths for found in finder.find(path)]


def _each_once(tests: Sequence[LitTest]) -> list[LitTest]:
    firsts = {test.path.resolve(): test for test in reversed(tests)}
    return sorted(firsts.values(), key=lambda test: test.path)


class _ShTest(lit.formats.ShTest):  # type: ignore[misc]
    """No shell runs here, so a suite may ask for the external one, which lit 23 refuses."""

    def __init__(self, execute_external: bool = False, *rest: Any, **named: Any) -> None:
        super().__init__(False, *rest, **named)


class _LitConfig(LitConfig):  # type: ignore[misc]
    # Suites written for older releases set this, and no test is timed here.
    maxIndividualTestTime = 0

    def __init__(self) -> None:
        flags = "useValgrind", "valgrindLeakCheck", "noExecute", "debug", "isWindows"
        given: dict[str, object] = dict.fromkeys(flags, False)
        given |= {"progname": "lit", "path": [], "valgrindArgs": [], "order": None, "params": {}}
        # Releases differ in how they are told to be quiet.
        given |= {"quiet": True, "diagnostic_level": "error"}
        taken = inspect.signature(LitConfig).parameters
        super().__init__(**{name: value for name, value in given.items() if name in taken})

    def fatal(self, message: str) -> NoReturn:
        raise SystemExit(message)


class _Finder:
    """Goes folder by folder, so that a configuration which fails costs only its own."""

    def __init__(self, *, reads_configurations: bool) -> None:
        self._reads_configurations = reads_configurations
        self._lit, self._start = _LitConfig(), Path.cwd()
        self._suites: dict[object, object] = {}
        self._locals: dict[object, object] = {}

    def find(self, path: Path) -> Iterator[LitTest | Unconfigured]:
        """What lies under `path` is named from it, and anything else from the working folder."""
        root = Path(os.path.normpath(self._start / path))

        def named(file: Path) -> Path:
            if file.is_relative_to(root):
                return path / file.relative_to(root)
            return Path(os.path.relpath(file, self._start))

        for found in self._from(root) if self._reads_configurations else self._plain(root):
            if isinstance(found, LitTest):
                yield evolve(found, path=named(found.path))
            else:
                yield evolve(found, folder=named(found.folder))

    def _from(
        self, path: Path, outer: Any = None, source: Path | None = None
    ) -> Iterator[LitTest | Unconfigured]:
        """The tests of the suite that `path` is in, unless that is `outer`.

        `source` has the tests, if `path` is its counterpart in a build.
        """
        try:
            suite, inside = discovery.getTestSuite(str(path), self._lit, self._suites)
        except (Exception, SystemExit) as error:
            yield from self._despite(error, source or path)
            return
        if suite is None:
            yield from self._plain(path)
        elif suite is not outer:
            yield from self._within(suite, inside)

    def _within(self, suite: Any, inside: tuple[str, ...]) -> Iterator[LitTest | Unconfigured]:
        source = Path(suite.getSourcePath(inside))
        folder = inside if source.is_dir() else inside[:-1]
        try:
            local = discovery.getLocalConfig(suite, folder, self._lit, self._locals)
            configuration = _configuration(local, Path(suite.getExecPath(folder)))
            files = self._files(suite, inside, local) if source.is_dir() else [source]
        except (Exception, SystemExit) as error:
            yield from self._despite(error, source)
            return
        yield from (LitTest(file, configuration) for file in files)
        # A configuration that finds no build may stop early, before it has set anything.
        excludes = (*_NEVER_ENTERED, *local.excludes, *([] if local.test_format else [_INPUTS]))
        for child in _folders_in(source):
            if child.name in excludes:
                continue
            places = Path(suite.getExecPath((*inside, child.name))), child
            if nested := next(filter(self._starts_suite, places), None):
                yield from self._from(nested, suite, child)
            else:
                yield from self._within(suite, (*inside, child.name))

    def _files(self, suite: Any, inside: tuple[str, ...], local: Any) -> list[Path]:
        format = local.test_format or _ShTest()
        # Other formats have no RUN lines, and may run programs to list their tests.
        if not isinstance(format, lit.formats.FileBasedTest):
            return []
        if local.standalone_tests or not (local.suffixes or local.test_format):
            local.suffixes = {_SUFFIX}
        tests = format.getTestsInDirectory(suite, inside, self._lit, local)
        return [Path(test.getSourcePath()) for test in tests]

    def _despite(self, error: BaseException, path: Path) -> Iterator[LitTest | Unconfigured]:
        # lit's message is a whole traceback, which ends in the cause.
        cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
        yield Unconfigured(path if path.is_dir() else path.parent, cause)
        yield from self._plain(path)

    def _plain(self, path: Path) -> Iterator[LitTest | Unconfigured]:
        if not path.is_dir():
            yield LitTest(path)
            return
        yield from (LitTest(file) for file in path.glob(f"*{_SUFFIX}") if not file.is_dir())
        for child in _folders_in(path):
            if child.name != _INPUTS and not child.is_symlink():
                yield from self._from(child) if self._starts_suite(child) else self._plain(child)

    def _starts_suite(self, folder: Path) -> bool:
        return self._reads_configurations and bool(
            discovery.dirContainsTestSuite(str(folder), self._lit)
        )


def _folders_in(path: Path) -> list[Path]:
    return sorted(child for child in path.glob("*") if child.is_dir())


def _configuration(local: Any, folder: Path) -> Configuration:
    pairs = *getattr(local.test_format, "extra_substitutions", ()), *local.substitutions
    return Configuration(
        folder,
        tuple((pattern, value) for pattern, value in pairs),
        local.recursiveExpansionLimit,
        frozenset(local.available_features),
        bool(local.unsupported),
        local.environment.get("PATH"),
    )
