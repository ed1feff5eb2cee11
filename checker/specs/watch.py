"""Checking specs again whenever they are saved."""

import time
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import TextIO

import watchfiles

from mlir_prove.checker.results import Problem
from mlir_prove.checker.specs.checking import Outcome
from mlir_prove.checker.specs.display import write_findings, write_totals
from mlir_prove.checker.specs.request import Finding, Request
from mlir_prove.checker.specs.spec import Spec

# An editor's save is several events; this much quiet, in milliseconds, ends it.
_QUIET = 15


class Watcher:
    def __init__(self, request: Request, stream: TextIO) -> None:
        self._request, self._stream = request, stream
        self._files: dict[Path, list[Finding]] = {}
        self._outcomes: dict[Path, dict[Hashable, Outcome]] = {}

    def run(self) -> None:
        """Until it is interrupted."""
        for saved in self._saves():
            self.update(saved)

    def _saves(self) -> Iterator[set[Path]]:
        paths = [path.resolve() for path in self._request.paths]
        # Editors often save by replacing a file, which only its folder gets to see.
        folders = {path if path.is_dir() else path.parent for path in paths}
        changes = watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=any(path.is_dir() for path in paths),
            step=_QUIET,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        # The first check waits until the watch is set, so that no save falls between the two.
        next(changes)
        yield set()
        yield from ({Path(name) for _, name in batch} for batch in changes if batch)

    def update(self, saved: set[Path]) -> None:
        """Checks the files that are new or `saved`, but only the specs in them that changed."""
        started, files = time.monotonic(), self._request.files()
        stale = [file for file in files if file not in self._files or file.resolve() in saved]
        if not stale and len(files) == len(self._files):
            return
        fresh = [finding for file in stale for finding in self._refresh(file)]
        self._files = {file: self._files[file] for file in files}
        write_findings(fresh, self._stream)
        write_totals([found for group in self._files.values() for found in group], self._stream)
        checked = sum(isinstance(finding, Outcome) for finding in fresh)
        seconds = time.monotonic() - started
        self._stream.write(f"checked {checked} in {seconds:.2f} s; watching for changes\n\n")
        self._stream.flush()

    def _refresh(self, file: Path) -> list[Finding]:
        """The findings that are news."""
        old, kept = self._outcomes.get(file, {}), {}
        findings: list[Finding] = []
        fresh: list[Finding] = []
        for spec in self._request.specs_in(file):
            if not isinstance(spec, Problem) and spec.content in old:
                finding: Finding = old[spec.content]
            else:
                finding = spec if isinstance(spec, Problem) else self._checked(spec)
                fresh.append(finding)
            if isinstance(finding, Outcome) and not isinstance(spec, Problem):
                kept[spec.content] = finding
            findings.append(finding)
        self._files[file] = findings
        # A syntax error hides the file's specs for a while, but they need no new check after it.
        self._outcomes[file] = kept or old
        return fresh

    def _checked(self, spec: Spec) -> Finding:
        try:
            return self._request.finding(spec)
        except Exception as error:
            message = f"internal error: {type(error).__name__}: {error}"
            return Problem(spec.position.source.name, message, spec.position.line)
