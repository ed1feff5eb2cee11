"""Turning lit tests into traces, and keeping count of all that is left out."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from mlir_prove.checker.batch.checks import Settings
from mlir_prove.checker.drivers.chunks import chunks_of, expects_error
from mlir_prove.checker.drivers.directives import Directive, adjusted, directives_in
from mlir_prove.checker.drivers.discovery import LitTest
from mlir_prove.checker.drivers.lit import Recipe, accounts
from mlir_prove.checker.drivers.named_tools import NamedTools
from mlir_prove.checker.drivers.run_lines import run_lines, with_additions
from mlir_prove.checker.drivers.tool import Tool
from mlir_prove.checker.drivers.trace import Trace
from mlir_prove.checker.modules import Text
from mlir_prove.checker.reports.counts import counted
from mlir_prove.checker.results import Problem, Skip
from mlir_prove.ir.errors import InputError

_LISTED_PLACES = 3
_LISTED_REASONS = 15


@frozen
class Request:
    """What the command line says of every test. `binaries` are as for `NamedTools`."""

    binaries: Mapping[str, Tool | None]
    seconds: float
    substitutions: Sequence[tuple[str, str]]
    features: Sequence[str]
    settings: Settings


class Survey:
    def __init__(self, request: Request, scratch: Path) -> None:
        self._request, self._scratch = request, scratch
        self._counts: Counter[str] = Counter()
        self._skipped_lines: list[Skip] = []
        self._erring_chunks: list[Skip] = []
        # Several RUN lines may meet one comment.
        self._opt_outs: dict[Skip, None] = {}
        self._unexcused: set[str] = set()
        self.traces: list[Trace] = []
        self.problems: list[Problem] = []
        # The files that tests read besides themselves, as other tests may too.
        self.shared_inputs: set[str] = set()

    @property
    def skips(self) -> list[Skip]:
        return [*self._skipped_lines, *self._erring_chunks, *self._opt_outs]

    @property
    def is_all_excused(self) -> bool:
        """Whether each test says why it is not checked. A wrong `--tool` is no excuse."""
        return bool(self.skips) and not self._unexcused

    def add(self, test: LitTest) -> None:
        self._counts["files"] += 1
        name = str(test.path)
        try:
            text = Text.read(test.path)
        except InputError as error:
            # A suite's other suffixes may stand for files that are rightly not text.
            if test.configuration and test.path.suffix != ".mlir" and test.path.is_file():
                self._counts["not text"] += 1
            else:
                self.problems.append(Problem.of_file(error))
            return
        try:
            self._add(test, text)
        except InputError as error:
            self.problems.append(Problem.of(error))
        except ValueError as error:
            self.problems.append(Problem(name, f"cannot read the RUN lines: {error}"))

    def _add(self, test: LitTest, text: Text) -> None:
        request, directives = self._request, directives_in(text)
        if self._opts_out([directive for directive in directives if directive.is_for_file]):
            return
        flags = [directive for directive in directives if not directive.skip_reason]
        # A mistake in a comment is reported once, and even if no chunk gets as far as using it.
        adjusted(request.settings.options, flags)
        self._counts["own flags"] += bool(flags)
        configuration = with_additions(test.configuration, request.substitutions, request.features)
        lines = run_lines(text, configuration, self._scratch)
        tools = NamedTools(request.binaries, request.seconds, text, test.configuration)
        excuses = len(self._opt_outs)
        for account in accounts(lines, tools, self._scratch):
            self._counts["run" if account.recipes else "skipped"] += 1
            if account.skipped:
                self._skipped_lines.append(Skip(text.name, account.line, account.skipped))
            for recipe in account.recipes:
                try:
                    self.traces += self._traces(recipe, text, directives)
                except InputError as error:
                    line = f":{error.position.line}" * bool(error.position.source.text)
                    message = f"{recipe.file}{line}: {error.message}"
                    self.problems.append(Problem(text.name, message, account.line))
        if lines and excuses == len(self._opt_outs) and not any(each.is_excused for each in lines):
            self._unexcused.add(text.name)

    def _traces(self, recipe: Recipe, test: Text, directives: list[Directive]) -> Iterator[Trace]:
        is_test = recipe.file == os.path.abspath(test.name)
        file = test if is_test else Text.read(Path(os.path.relpath(recipe.file)))
        self.shared_inputs.update([] if is_test else [file.name])
        setup, stages = recipe.stages[: recipe.checked], recipe.stages[recipe.checked :]
        settings = self._request.settings
        for chunk in chunks_of(file, recipe.stages[0]):
            own = [directive for directive in directives if directive.applies_to(chunk)]
            if self._opts_out(own):
                continue
            if expects_error(chunk, recipe.stages):
                self._erring_chunks.append(
                    Skip(chunk.name, chunk.first_line, "it expects an error")
                )
                continue
            options, required = adjusted(settings.options, own)
            yield Trace(chunk, stages, settings.under(options), setup, required)

    def _opts_out(self, directives: list[Directive]) -> bool:
        skips = [
            Skip(directive.position.source.name, directive.position.line, reason, opted_out=True)
            for directive in directives
            if (reason := directive.skip_reason)
        ]
        self._opt_outs |= dict.fromkeys(skips)
        return bool(skips)

    def lines(self) -> Iterator[str]:
        counts = self._counts
        run, skipped, files = counts["run"], counts["skipped"], counted(counts["files"], "file")
        yield f"RUN lines: {run + skipped} in {files}, {run} run, {skipped} skipped"
        yield from _by_reason(self._skipped_lines)
        asides = {
            "files left out because they are not UTF-8 text": counts["not text"],
            "chunks left out because they expect an error": len(self._erring_chunks),
            "tests that set flags of their own": counts["own flags"],
            "tests and chunks that opt out": len(self._opt_outs),
        }
        yield from (f"{what}: {count}" for what, count in asides.items() if count)
        yield from _by_reason(list(self._opt_outs))


def _by_reason(skips: Sequence[Skip]) -> Iterator[str]:
    places = defaultdict(list)
    for skip in skips:
        places[skip.reason].append(f"{skip.file}:{skip.line}")
    ranked = sorted(places.items(), key=lambda item: -len(item[1]))
    for reason, found in ranked[:_LISTED_REASONS]:
        more = ", ..." if len(found) > _LISTED_PLACES else ""
        yield f"{len(found):6}  {reason}: {', '.join(found[:_LISTED_PLACES])}{more}"
    if rest := sum(len(found) for _, found in ranked[_LISTED_REASONS:]):
        yield f"{rest:6}  for other reasons, which --format json lists"
